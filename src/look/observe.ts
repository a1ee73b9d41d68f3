import { resolve } from 'node:path';
import { attachTab } from '../browser/tab/attach.js';
import { defaultRoots } from '../project/default-roots.js';
import { maskError } from '../report/draft.js';
import { Call } from '../util/call.js';
import { LensError } from '../util/errors.js';
import { TIME } from '../util/limits.js';
import { startDebugLog } from '../util/log.js';
import { toldElsewhere } from '../util/swallow.js';
import { within } from '../util/waiting.js';
import { Looks } from './history.js';
import { OpenTab } from './open-tab.js';
import { lookAt } from './pipeline.js';
import { withReference } from './reference.js';
import type { Reply } from './reply.js';
import { CAPTURE_ARGUMENTS, type CaptureOptions, readArguments, toRequest } from './request.js';

/** A Puppeteer `Page`, described by shape so that any version from 24 on fits. */
export interface ObservablePage {
  createCDPSession(): Promise<unknown>;
  url(): string;
}

export interface Observer {
  /** Looks at the page as it is now. Diagnostics cover everything since `observe`. */
  capture(options?: CaptureOptions): Promise<Reply>;
  /** Detaches, and leaves the page as it was found. */
  dispose(): Promise<void>;
}

/**
 * Attaches to a page that you own and drive. No guard is installed: its network stays yours.
 * Await it before navigating, so that the first requests are seen.
 */
export function observe(page: ObservablePage): Observer & Promise<Observer> {
  if (/^(1|true|yes|on)$/i.test(process.env.VIBELENS_DEBUG ?? '')) startDebugLog();
  const attaching = attachTab(page).then((tab) => new OpenTab(tab));
  const history = new Looks();
  let turn: Promise<unknown> = Promise.resolve();
  let disposing: Promise<void> | undefined;

  async function look(given: CaptureOptions): Promise<Reply> {
    const { options, notices } = readArguments(CAPTURE_ARGUMENTS, { ...given, url: page.url() });
    const open = await attaching;
    const viewport = await within(TIME.target, open.tab.host.viewport());
    if (!viewport)
      throw new LensError(
        'TIMEOUT',
        'The page does not answer.',
        'Close any open dialog, and look for an endless loop.',
      );
    const request = { ...toRequest(options), viewport };
    const roots = process.env.VIBELENS_ROOT ? [resolve(process.env.VIBELENS_ROOT)] : await defaultRoots();
    const call = new Call();
    for (const notice of notices) call.aside(notice);
    const { report, images } = await withReference({ call, request, roots, history }, (visit) =>
      lookAt(open, visit, { refresh: () => open.stay(call, visit.request).then(() => true) }),
    ).finally(() => call.end());
    return { report, images };
  }

  const observer: Observer = {
    capture(options = {}) {
      if (disposing)
        return Promise.reject(
          new LensError('INVALID_ARGUMENT', 'This observer is disposed.', 'Call observe(page) again.'),
        );
      // Captures scroll and resize the one page, so they take turns.
      const reply = turn.then(() => look(options)).catch((error) => Promise.reject(maskError(error)));
      turn = reply.catch(toldElsewhere);
      return reply;
    },
    dispose: () => (disposing ??= turn.then(async () => (await attaching.catch(toldElsewhere))?.close())),
  };
  const ready = attaching.then(() => observer);
  // A caller who does not await this learns of a failure from `capture`.
  ready.catch(toldElsewhere);
  return Object.assign(ready, observer);
}
