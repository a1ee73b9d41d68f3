// Answers the CDNs that serve a package's files as they are.
import { readdir, stat } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import mime from 'mime/lite';
import parse from 'semver/functions/parse.js';
import { answerWith } from '../../browser/answer.js';
import { ifMissing } from '../../util/swallow.js';
import { type Found, type Packages, readFrom } from '../packages.js';
import { type Spec, specLabel } from '../vendor/spec.js';
import type { Answered, Lookup } from './lookup.js';
import type { CopyRoute, MirrorRoute } from './routes.js';
import { unpkgEntry } from './unpkg.js';

/** How many major versions back to look for a file that jsDelivr would take from an older release. */
const OLDER_MAJORS = 4;
const NOT_IN_PACKAGE =
  'A CDN URL names a file that the CDN does not have in that version, so it got the 404 that the CDN would give.';

/** jsDelivr and cdnjs minify what the package did not. */
const orUnminified = (path: string) => [...new Set([path, path.replace(/\.min(\.(?:m?js|css))$/, '$1')])];

async function firstOf(found: Found | undefined, paths: string[]): Promise<Answered | undefined> {
  if (!found) return undefined;
  for (const path of paths) {
    const body = await readFrom(found, path);
    const type = mime.getType(path.replace(/\.cjs$/, '.js')) ?? 'application/octet-stream';
    if (body)
      return {
        from: found.from,
        answer: answerWith(200, type.startsWith('text/') ? `${type}; charset=utf-8` : type, body),
      };
  }
}

const lacking = ({ name, version }: Found): Lookup => ({
  reason: `${specLabel({ name, range: version })} has no such file`,
});

/** With no answer, it gives the cache's package, provided that npm would choose no later one. */
async function lookIn(packages: Packages, spec: Spec, paths: string[]): Promise<Lookup | Found> {
  const own = await firstOf(await packages.inProject(spec), paths);
  if (own) return own;
  const cached = await packages.inCache(spec);
  return (
    (await firstOf(cached, paths)) ?? (cached && (await packages.cache?.choiceFor(spec)) ? cached : { wants: [spec] })
  );
}

const notFound = (found: Found, path: string): Lookup =>
  /\.(m?js|css)$/.test(path)
    ? { from: found.from, notice: NOT_IN_PACKAGE, answer: answerWith(404, 'text/plain', Buffer.from('Not found')) }
    : lacking(found);

export async function fromCopy(packages: Packages, { spec, file, shelves, isComplete }: CopyRoute): Promise<Lookup> {
  // Today's folder comes first, since a package may leave a stub in its old one.
  const paths = shelves.flatMap(({ folder, holds }) =>
    orUnminified(file).flatMap((name) => (holds(name) ? folder + name : [])),
  );
  const result = await lookIn(packages, spec, paths);
  if (!('folder' in result)) return result;
  // A package may lack a build that the CDN took from elsewhere, and an old release may be laid out in another way.
  const files = isComplete && !paths.length ? await readdir(result.folder, { recursive: true }) : [];
  const isShelved = (path: string) =>
    shelves.some(({ folder, holds }) => path.startsWith(folder) && holds(path.slice(folder.length)));
  return files.some((path) => isShelved(path.replaceAll(sep, '/'))) ? notFound(result, file) : lacking(result);
}

/** The file that a package's manifest names for this URL, if that is another. */
function entryOf({ cdn, path }: MirrorRoute, { manifest }: Found): string | undefined {
  const byField = () =>
    ['jsdelivr', 'browser', 'main', 'style'].map((field) => manifest[field]).find((value) => typeof value === 'string');
  const named = cdn === 'unpkg' ? unpkgEntry(manifest, path) : path ? undefined : byField();
  const entry = posix.join('/', named ?? path).replace(/^\/$/, '/index.js');
  return entry === posix.join('/', path) ? undefined : entry;
}

/** A redirect, so that the file's relative imports resolve beside it. */
function redirectTo(entry: string, { cdn, spec }: MirrorRoute, url: string): Lookup {
  const location = `${new URL(url).origin}${cdn === 'unpkg' ? '' : '/npm'}/${encodeURI(specLabel(spec) + entry)}`;
  return { answer: { status: 302, headers: [{ name: 'Location', value: location }], body: Buffer.alloc(0) } };
}

async function fromOlder(packages: Packages, latest: Found, paths: string[]): Promise<Lookup> {
  let newer = latest;
  for (let tries = 0; tries < OLDER_MAJORS; tries++) {
    const { major = 0 } = parse(newer.version) ?? {};
    if (major <= 1) break;
    const spec = { name: latest.name, range: `<${major}` };
    if (!(await packages.cache?.choiceFor(spec))) return { wants: [spec] };
    const result = await lookIn(packages, spec, paths);
    if (!('folder' in result)) return result;
    newer = result;
  }
  return lacking(latest);
}

export async function fromMirror(packages: Packages, route: MirrorRoute, url: string): Promise<Lookup> {
  const { cdn, spec, path } = route;
  const found = (await packages.inProject(spec)) ?? (await packages.inCache(spec));
  if (!found) return { wants: [spec] };
  const entry = entryOf(route, found);
  if (entry) return redirectTo(entry, route, url);
  const paths = [...(cdn === 'unpkg' ? [path] : orUnminified(path)), `${path}.js`, `${path}/index.js`];
  const result = await lookIn(packages, spec, paths);
  if (!('folder' in result)) return result;
  if (await stat(join(result.folder, posix.join('/', path.replaceAll('\\', '/')))).catch(ifMissing))
    return { reason: 'it is a folder, or too large' };
  // Unless the version is exact, jsDelivr goes back to a release that had the file.
  if (cdn === 'jsdelivr' && !parse(spec.range))
    return spec.range === 'latest' ? fromOlder(packages, result, paths) : lacking(result);
  return notFound(result, path);
}
