// Paths that a caller names. They are judged as they are written, before any file call, and again once links are followed.
import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { LensError } from '../util/errors.js';
import { ifMissing } from '../util/swallow.js';
import { routeTo, routeWithin } from './paths.js';

/** A place under a root, where there need be no file yet. */
export interface ProjectPath {
  /** With every link followed. */
  real: string;
  /** From the root, as it was named. */
  route: string;
}

export const badPath = (argument: string, problem: string, nextStep: string): LensError =>
  new LensError('INVALID_ARGUMENT', `${argument}: ${problem}`, nextStep);

const isHidden = (route: string) => route.split('/').some((name) => name.startsWith('.'));

/** Follows the links in as much of `path` as exists. A link that leads nowhere gives nothing. */
async function follow(path: string): Promise<string | undefined> {
  if (await lstat(path).catch(ifMissing)) return realpath(path).catch(ifMissing);
  const folder = dirname(path) === path ? undefined : await follow(dirname(path));
  return folder && join(folder, basename(path));
}

/** Where `name` lies in each root that may hold it. Throws, for `argument`, when none may. */
export async function placesOf(
  argument: string,
  name: string,
  roots: readonly string[],
): Promise<[ProjectPath, ...ProjectPath[]]> {
  const places: ProjectPath[] = [];
  let [hasRoot, problem] = [false, 'is not a path under the project root'];
  for (const given of roots) {
    const root = await realpath(given).catch(ifMissing);
    hasRoot ||= root !== undefined;
    const route = root && routeWithin([given, root], name);
    if (!route) continue;
    const real = await follow(join(root, route));
    const realRoute = real && routeTo(root, real);
    if (isHidden(route) || isHidden(realRoute ?? '')) problem = 'is a dotfile, or lies in a dot folder';
    else if (!realRoute) problem = 'goes through a link that leads to no place under the project root';
    else places.push({ real, route });
  }
  const [first, ...others] = places;
  if (first) return [first, ...others];
  if (!hasRoot)
    throw badPath(
      argument,
      'no project root is known, so no file may be used.',
      "Start VibeLens with --root DIR, naming the project's folder.",
    );
  throw badPath(
    argument,
    `${JSON.stringify(name)} ${problem}.`,
    `Give a path under ${roots.join(' or ')} in which no name starts with a dot. --root sets that folder.`,
  );
}
