// Answers the CDNs that serve a package's files as they are.
import { stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import mime from 'mime/lite';
import parse from 'semver/functions/parse.js';
import { answerWith } from '../../browser/answer.js';
import { ifMissing } from '../../util/swallow.js';
import { type Found, type Packages, readFrom } from '../packages.js';
import { type Spec, specLabel } from '../vendor/spec.js';
import type { Answered, Lookup } from './lookup.js';
import type { CopyRoute, MirrorRoute } from './routes.js';

/** How many major versions back to look for a file that jsDelivr would take from an older release. */
const OLDER_MAJORS = 4;
const NOT_IN_PACKAGE =
  'A CDN URL names a file that its package does not have in that version, so it got the 404 that the CDN would give.';

/** CDNs minify what the package did not. */
const withUnminified = (paths: string[]) =>
  new Set([...paths, ...paths.map((path) => path.replace(/\.min(\.(?:m?js|css))$/, '$1'))]);

async function firstOf(found: Found | undefined, paths: string[]): Promise<Answered | undefined> {
  if (!found) return undefined;
  for (const path of withUnminified(paths)) {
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

export async function fromCopy(packages: Packages, { spec, paths }: CopyRoute): Promise<Lookup> {
  const result = await lookIn(packages, spec, paths);
  return 'folder' in result ? lacking(result) : result;
}

/** A redirect, so that the file's relative imports resolve beside it. */
async function toDefaultFile(packages: Packages, { cdn, spec }: MirrorRoute, url: string): Promise<Lookup> {
  const found = (await packages.inProject(spec)) ?? (await packages.inCache(spec));
  if (!found) return { wants: [spec] };
  const entry = [cdn, 'browser', 'main', 'style']
    .map((field) => found.manifest[field])
    .find((value) => typeof value === 'string');
  const base = `${new URL(url).origin}${cdn === 'unpkg' ? '' : '/npm'}/`;
  const location =
    base + encodeURI(specLabel(spec) + posix.join('/', entry ?? 'index.js').replace(/^\/$/, '/index.js'));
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
  if (!path) return toDefaultFile(packages, route, url);
  const paths = [path, `${path}.js`, `${path}/index.js`];
  const result = await lookIn(packages, spec, paths);
  if (!('folder' in result)) return result;
  if (await stat(join(result.folder, posix.join('/', path.replaceAll('\\', '/')))).catch(ifMissing))
    return { reason: 'it is a folder, or too large' };
  // Unless the version is exact, jsDelivr goes back to a release that had the file.
  if (cdn === 'jsdelivr' && !parse(spec.range))
    return spec.range === 'latest' ? fromOlder(packages, result, paths) : lacking(result);
  if (!/\.(m?js|css)$/.test(path)) return lacking(result);
  return { from: result.from, notice: NOT_IN_PACKAGE, answer: answerWith(404, 'text/plain', Buffer.from('Not found')) };
}
