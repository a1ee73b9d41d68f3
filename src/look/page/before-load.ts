// All that runs in a page before its own scripts.
import { installProbe } from '../../browser/settle/page/probe.js';
import { waiveIntegrity } from '../../offline/cdn/page/integrity.js';
import { watchAstro } from '../../sources/frameworks/astro.js';

export const install = (ownPage: boolean): void =>
  installProbe(ownPage, () => {
    watchAstro();
    waiveIntegrity();
  });
