import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { PROBE_URL } from '../settle/probe-names.js';

type Name =
  | 'world'
  | 'probe'
  | 'markers'
  | 'listener'
  | 'component'
  | 'clock'
  | 'vitals'
  | 'axe'
  | `tailwind-${'play' | 'compiler'}`;

const sources = new Map<string, string>();

/** The text of a script that the build made from the page/ folders. */
export function pageScript(name: Name): string {
  const source = sources.get(name) ?? readFileSync(createRequire(import.meta.url).resolve(`#page/${name}.js`), 'utf8');
  sources.set(name, source);
  return source;
}

export const probeScript = (ownPage: boolean): string =>
  `(()=>{${pageScript('probe')};bundle.install(${ownPage})})()\n//# sourceURL=${PROBE_URL}`;
