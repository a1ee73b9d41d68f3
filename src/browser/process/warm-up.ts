// Compiles, in the next call's renderer, what that call will probably need. No server is asked and none of it runs.
import type { Protocol } from 'puppeteer-core';
import { debug } from '../../util/log.js';
import { toldElsewhere, unattended } from '../../util/swallow.js';
import { until } from '../../util/waiting.js';
import type { Library } from '../network/library-cache.js';
import { disableCache } from '../tab/blank-tab.js';
import type { MainFrame } from '../tab/main-frame.js';
import { Subscriptions } from '../tab/subscriptions.js';

/** Under one import that fails, the others are compiled but not run. V8 does not reuse what `modulepreload` compiled. */
function importing(libraries: Library[]): string {
  const imports = ['/missing', ...libraries.map(({ url }) => url)].map((url) => `import ${JSON.stringify(url)};`);
  return `<script type="module">${imports.join('').replaceAll('<', '\\u003c')}</script>`;
}

function answer({ cdp }: MainFrame, libraries: Library[], event: Protocol.Fetch.RequestPausedEvent): Promise<unknown> {
  const { requestId, request, resourceType } = event;
  const fulfil = (responseHeaders: Protocol.Fetch.HeaderEntry[], body: string) =>
    cdp.send('Fetch.fulfillRequest', { requestId, responseCode: 200, responseHeaders, body });
  if (resourceType === 'Document')
    return fulfil([{ name: 'content-type', value: 'text/html' }], Buffer.from(importing(libraries)).toString('base64'));
  const library = libraries.find(({ url }) => url === request.url);
  return library
    ? fulfil(library.headers, library.body)
    : cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
}

/** Puts one origin's libraries into the renderer's memory cache. A frame does it, so that the tab gains no history. */
async function preload(main: MainFrame, origin: string, libraries: Library[], signal: AbortSignal): Promise<void> {
  const subscriptions = new Subscriptions();
  const answered = new Promise<void>((done, failed) => {
    // The frame's document and the failing import come too.
    let left = libraries.length + 2;
    let queue = Promise.resolve();
    // One at a time, so that a call which comes meanwhile waits for one at most.
    subscriptions.on(main.cdp, 'Fetch.requestPaused', (event) => {
      queue = queue
        .then(async () => {
          if (!signal.aborted) await answer(main, libraries, event);
          if (--left === 0) done();
        })
        .catch(failed);
    });
  });
  answered.catch(toldElsewhere);
  try {
    const [world] = await Promise.all([main.world(), disableCache(main.cdp, false)]);
    await world.run(`document.head.appendChild(document.createElement('iframe')).src = ${JSON.stringify(origin)}`);
    debug(`preloading ${libraries.length} of Vite's libraries`);
    // Requests that are left must not reach the call's own listeners.
    await until(signal, answered).catch(() => world.run(`document.querySelector('iframe').remove()`));
  } finally {
    subscriptions.dispose();
  }
}

/** V8 compiles a function when it is first called. */
async function rehearseReading(main: MainFrame): Promise<void> {
  const world = await main.world();
  const calls = {
    'gather.facts': [],
    'dom.sanitize': [100, null, [], null, []],
    'diagnose.readLayout': ['desktop', null],
  };
  await Promise.all(Object.entries(calls).map(([name, args]) => world.call(name, args)));
}

/** Stops early when `signal` aborts. Returns the origin whose libraries the tab holds, which leaves its cache on. */
export async function warmUp(main: MainFrame, libraries: Library[], signal: AbortSignal): Promise<string | undefined> {
  const origin = libraries[0] && !signal.aborted ? new URL(libraries[0].url).origin : undefined;
  if (origin) await preload(main, origin, libraries, signal);
  if (!signal.aborted) await rehearseReading(main);
  return origin;
}

/** Turns the cache off again: at once, or, for a page that wants the libraries, when it has its static imports. */
export async function endPreloading({ cdp }: MainFrame, wanted: boolean): Promise<void> {
  if (wanted) cdp.once('Page.domContentEventFired', () => void unattended(disableCache(cdp)));
  else await disableCache(cdp);
}
