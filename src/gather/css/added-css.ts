// The `css` argument: a last stylesheet of the main document, for one look.
import type { Protocol } from 'puppeteer-core';
import { pageScript } from '../../browser/tab/page-scripts.js';
import type { Tab } from '../../browser/tab/tab.js';
import { pageApi } from '../../browser/tab/world.js';
import { ADDED_CSS_MARK } from '../../sources/added-css-mark.js';
import { LensError } from '../../util/errors.js';
import { TIME } from '../../util/limits.js';
import { unattended } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import type { Gatherer, Occasion } from '../gatherer.js';
import type * as Api from './page/api.js';

const inPage = pageApi<typeof Api>('css');

async function refuseOutsideAddress({ tab }: Occasion, css: string): Promise<void> {
  if (!tab.interceptor && (await import('./mistakes.js')).namesOutsideAddress(css))
    throw new LensError(
      'INVALID_ARGUMENT',
      'css holds an address that is not local, and an observed page has no guard to stop it.',
      'Use a local address or a data: URL.',
    );
}

/** Adds `css` to each document from its start, so that scripts and steps meet the page as an edit would leave it. */
export function addedCss(css: string): Gatherer {
  const source = () =>
    `if (self === top) (()=>{${pageScript('world')};bundle.css.add(${JSON.stringify(ADDED_CSS_MARK + css)})})()`;
  let added: { tab: Tab; script: Promise<Protocol.Page.AddScriptToEvaluateOnNewDocumentResponse> } | undefined;
  const remove = async (last: Tab) => {
    if (!added) return;
    const { tab, script } = added;
    // Each by itself, since a window may have closed.
    await unattended(script.then((id) => tab.cdp.send('Page.removeScriptToEvaluateOnNewDocument', id)));
    await Promise.all([...new Set([tab, last])].map((at) => unattended(inPage(at.world()).remove())));
  };
  return {
    name: 'css',
    async beforeLoad(occasion) {
      const { tab, call } = occasion;
      await refuseOutsideAddress(occasion, css);
      const options = { source: source(), worldName: 'vibelens', runImmediately: true };
      added = { tab, script: tab.cdp.send('Page.addScriptToEvaluateOnNewDocument', options) };
      // A page that is too busy to answer still takes its commands in order.
      await within(call.allow(TIME.target), unattended(added.script));
    },
    /** Puts it last again, and tells of the parts that do not parse. */
    async beforeRead({ tab, call }) {
      const page = inPage(tab.world());
      const [{ droppedNotice, readCss }] = await Promise.all([import('./mistakes.js'), page.add(ADDED_CSS_MARK + css)]);
      const { probes, malformed } = readCss(css);
      for (const notice of [malformed, droppedNotice(probes, await page.dropped(css, probes))])
        if (notice) call.aside(notice);
    },
    afterLook: ({ tab }) => within(TIME.close, unattended(remove(tab))),
  };
}
