// What a page is stored under. A change here would lose every stored page.
import { createHash } from 'node:crypto';
import { labelOf } from '../../browser/tab/viewport.js';
import { withoutOrigins } from '../../compare/steady.js';
import { type InspectOptions, toRequest } from '../../look/request.js';
import { createMasker } from '../../util/mask.js';

const MAX_SLUG = 60;

export interface Key {
  page: string;
  view: string;
}

export const shortHash = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 8);

/** `options.url` is canonical. */
export function keyOf(options: InspectOptions, name?: string): Key {
  const { pathname, search, hash } = new URL(options.url);
  const { viewport, colorScheme, fullPage } = toRequest(options);
  const isPreset = labelOf(viewport) === labelOf(toRequest({ url: '', viewport: options.viewport }).viewport);
  const traits = [
    !isPreset && `${viewport.width}x${viewport.height}`,
    colorScheme === 'dark' && 'dark',
    fullPage && 'full',
    ...new Set(options.emulate?.toSorted()),
  ];
  const page = name === undefined ? withoutOrigins(pathname + search + hash) : `scenario ${name}`;
  return { page: createMasker([]).code(page), view: [viewport.name, ...traits.filter(Boolean)].join('-') };
}

/** Readable and safe on any file system. The hash keeps apart what reads alike. */
export function stemOf({ page, view }: Key): string {
  const words = page
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ['index'];
  return `${words.join('-').slice(0, MAX_SLUG)}_${view}_${shortHash(`${page}\n${view}`)}`;
}

export const ENTRY_FILE = /^([a-z\d-]+_[a-z\d-]+_[a-f\d]{8})\.json$/;
