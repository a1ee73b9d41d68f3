import { PROBE_URL } from '../../browser/settle/probe-names.js';
import { pageScript } from '../../browser/tab/page-scripts.js';
import type { Gatherer } from '../../gather/gatherer.js';

/** Holds the page's clock at `time`, and seeds its randomness. Under the probe's name, its frames stay out of stacks. */
export const stillClock = (time: number): Gatherer => ({
  name: 'The clock',
  beforeLoad: ({ tab }) =>
    tab.cdp.send('Page.addScriptToEvaluateOnNewDocument', {
      source: `(()=>{${pageScript('clock')};bundle.install(${time})})()\n//# sourceURL=${PROBE_URL}`,
    }),
});
