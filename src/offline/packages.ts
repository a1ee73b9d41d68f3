// Finds a package: in the project first, then in the vendor cache.
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import { isInside, isTopOrHome } from '../project/paths.js';
import { readInside } from '../project/read-inside.js';
import { LOAD } from '../util/limits.js';
import { ifMissing } from '../util/swallow.js';
import type { Supplier } from './cdn/lookup.js';
import { type Package, readPackage, type VendorCache } from './vendor/cache.js';
import type { Spec } from './vendor/spec.js';
import type { Tool } from './vendor/tools.js';

export type Found = Package & { from: Supplier };

/** Where a package manager keeps what it downloaded, pnpm's store included. */
const INSTALLED = /[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+$/;

/** A file of a package. No path and no link leads outside it. */
export const readFrom = async ({ folder }: Package, path: string): Promise<Buffer | undefined> =>
  (await readInside(folder, `./${path}`, LOAD.packageFileBytes))?.bytes;

/** The folder and those above it, where a monorepo hoists its packages. */
function upFrom(start: string): string[] {
  const parent = dirname(start);
  return [start, ...(isTopOrHome(start, homedir()) || isTopOrHome(parent, homedir()) ? [] : upFrom(parent))];
}

async function installedIn(folder: string, name: string): Promise<Package | undefined> {
  const modules = await realpath(join(folder, 'node_modules')).catch(ifMissing);
  const found = modules ? await readPackage(name, join(modules, name)) : undefined;
  // A link to a workspace leads to the user's own files, which are not on any CDN.
  return modules && found && (isInside(modules, found.folder) || INSTALLED.test(found.folder)) ? found : undefined;
}

export class Packages {
  readonly #folders: Set<string>;
  readonly #given = new Map<string, Found>();
  readonly #tools = new Map<Tool, string | undefined>();
  /** Absent while there is none that can be used. */
  cache?: VendorCache;

  constructor(roots: string[]) {
    this.#folders = new Set(roots.flatMap(upFrom));
  }

  async inProject({ name, range }: Spec): Promise<Found | undefined> {
    for (const folder of this.#folders) {
      const found = await installedIn(folder, name);
      if (!found || (range !== 'latest' && !satisfies(found.version, range))) continue;
      // Its dependencies lie in it or, under pnpm, beside it.
      this.#folders.add(found.folder).add(found.folder.replace(INSTALLED, ''));
      return { ...found, from: 'node_modules' };
    }
  }

  async toolFolder(tool: Tool): Promise<string | undefined> {
    if (!this.#tools.get(tool)) this.#tools.set(tool, await this.cache?.findTool(tool));
    return this.#tools.get(tool);
  }

  async inCache(spec: Spec): Promise<Found | undefined> {
    const found = await this.cache?.find(spec);
    return found && { ...found, from: 'the vendor cache' };
  }

  /** A version that the page already has comes first, or one that another page vendored would give it a second React. */
  async forModule(spec: Spec): Promise<Found | undefined> {
    const given = this.#given.get(spec.name);
    if (given && satisfies(given.version, spec.range)) return given;
    const found = (await this.inProject(spec)) ?? (await this.inCache(spec));
    if (found && !given) this.#given.set(spec.name, found);
    return found;
  }
}
