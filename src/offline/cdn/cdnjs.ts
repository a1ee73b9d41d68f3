// Which files of which npm package a cdnjs library holds. Its name is no guide: on npm, `ace` is someone else's. Pure.
import picomatch from 'picomatch';
import satisfies from 'semver/functions/satisfies.js';
import { LIBRARIES } from './cdnjs-libraries.js';

/** Files that a CDN copies from a package's `folder`, which is empty or ends with a slash. */
export interface Shelf {
  folder: string;
  holds: (file: string) => boolean;
}

/** Google's names for the same builds. */
const GOOGLE = new Map(Object.entries({ threejs: 'three.js', angularjs: 'angular.js', d3js: 'd3' }));

function shelfIn(text: string): Shelf {
  const [folder = '', ...globs] = text.split(/:? /);
  return { folder: folder === '.' ? '' : `${folder}/`, holds: picomatch(globs) };
}

export function cdnjsLibrary(
  asked: string,
  version: string,
): { name: string; range: string; shelves: Shelf[] } | undefined {
  const wanted = GOOGLE.get(asked) ?? asked;
  const range = wanted === 'three.js' ? version.replace(/^r?(\d+)$/, '0.$1') : version;
  for (const line of LIBRARIES.trim().split('\n')) {
    const [head = '', ...shelves] = line.split(' | ');
    const [, library, versions, name = ''] = /^([^@ ]+)(?:@(\S+))? (\S+)$/.exec(head) ?? [];
    if (library === wanted && (!versions || satisfies(range, versions, { includePrerelease: true })))
      return { name, range, shelves: shelves.map(shelfIn) };
  }
}
