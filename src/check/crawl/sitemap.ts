import { gunzipSync } from 'node:zlib';
import { DomUtils, parseDocument } from 'htmlparser2';
import { decodeText } from '../../project/text-file.js';
import { goOnWithout } from '../../util/swallow.js';

const USUAL = ['/sitemap.xml', '/sitemap.xml.gz', '/sitemap.txt'];
const MAX_FILES = 50;
/** The most that the protocol allows, unpacked. */
const MAX_BYTES = 52_428_800;
const MAX_PAGES = 10_000;

/** A sitemap most often names the production site. Then its paths are taken; nothing is asked of another origin. */
function onOrigin(addresses: string[], origin: string): string[] {
  const urls = addresses.flatMap((address) => URL.parse(address.trim(), origin) ?? []);
  const site = urls.some((url) => url.origin === origin) ? origin : urls[0]?.origin;
  return urls
    .filter((url) => url.origin === site && url.protocol.startsWith('http'))
    .map(({ pathname, search, hash }) => origin + pathname + search + hash);
}

function locationsIn(xml: string, entry: 'url' | 'sitemap'): string[] {
  return DomUtils.getElementsByTagName(entry, parseDocument(xml, { xmlMode: true })).flatMap(({ children }) =>
    DomUtils.getElementsByTagName('loc', children, false, 1).map(DomUtils.textContent),
  );
}

/** Nothing for a file that is missing or cannot be unpacked. */
function textOf(bytes?: Buffer): string | undefined {
  try {
    const isGzip = bytes?.[0] === 0x1f && bytes[1] === 0x8b;
    return bytes && decodeText(isGzip ? gunzipSync(bytes, { maxOutputLength: MAX_BYTES }) : bytes, { fatal: true });
  } catch (error) {
    return goOnWithout('sitemap')(error);
  }
}

/** What a sitemap in XML or in text lists. Nothing for another file, such as the page that an app serves for any path. */
function parseSitemap(text = ''): { pages: string[]; files: string[] } | undefined {
  if (/<(urlset|sitemapindex)\b/.test(text))
    return { pages: locationsIn(text, 'url'), files: locationsIn(text, 'sitemap') };
  return /^\s*https?:\/\//i.test(text) ? { pages: text.match(/^ *https?:\/\/.+/gim) ?? [], files: [] } : undefined;
}

export interface Sitemap {
  pages: string[];
  /** The files that should have been sitemaps, and gave no page. */
  unread: string[];
}

/** The pages in the usual sitemaps, in those that `/robots.txt` names, and in those that they list. */
export async function readSitemap(
  origin: string,
  load: (url: string) => Promise<Buffer | undefined>,
): Promise<Sitemap> {
  const robots = textOf(await load(`${origin}/robots.txt`)) ?? '';
  const named = new Set(onOrigin(robots.match(/(?<=^ *sitemap *:).+/gim) ?? [], origin));
  const files = new Set([...named, ...USUAL.map((path) => origin + path)]);
  const unread: string[] = [];
  let [pages, read]: [string[], number] = [[], 0];
  for (const file of files) {
    if (++read > MAX_FILES || pages.length >= MAX_PAGES) break;
    const bytes = await load(file);
    const text = textOf(bytes);
    const listed = parseSitemap(text);
    const isAppsPage = /^\s*<(!doctype html|html)/i.test(text ?? '');
    if (!listed && (named.has(file) || (bytes?.length && !isAppsPage))) unread.push(file);
    for (const inner of onOrigin(listed?.files ?? [], origin)) for (const set of [files, named]) set.add(inner);
    pages = pages.concat(onOrigin(listed?.pages ?? [], origin));
  }
  return { pages: pages.slice(0, MAX_PAGES), unread };
}
