import { Attachment } from './browser/observer.js';
import { History } from './compare/history.js';
import { CAPTURE_ARGUMENTS, readArguments } from './model/arguments.js';
import { Call } from './model/call.js';
import { asLensError, LensError } from './model/errors.js';
import { BUDGET, TIME } from './model/limits.js';
import type { CaptureOptions } from './model/options.js';
import type { Reply } from './model/report.js';
import { toRequest } from './model/request.js';
import { ignore, within } from './model/waiting.js';
import { answer } from './report/answer.js';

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
  const attaching = page.createCDPSession().then((session) => Attachment.open(page, session));
  const history = new History();
  let turn: Promise<unknown> = Promise.resolve();
  let disposing: Promise<void> | undefined;

  async function look(given: CaptureOptions): Promise<Reply> {
    const { options, notices } = readArguments(CAPTURE_ARGUMENTS, { ...given, url: page.url() });
    const attachment = await attaching;
    const viewport = await within(TIME.target, attachment.viewport());
    if (!viewport)
      throw new LensError(
        'TIMEOUT',
        'The page does not answer.',
        'Close any open dialog, and look for an endless loop.',
      );
    const request = { ...toRequest(options, BUDGET.dom, notices), viewport };
    const call = new Call();
    const roots = [process.env.VIBELENS_ROOT || process.cwd()];
    const { report, images } = await answer(request, call, (output) =>
      attachment.look(request, call, { ...output, history }, roots),
    );
    return { report, images };
  }

  const observer: Observer = {
    capture(options = {}) {
      if (disposing)
        return Promise.reject(
          new LensError('INVALID_ARGUMENT', 'This observer is disposed.', 'Call observe(page) again.'),
        );
      // Captures scroll and resize the one page, so they take turns.
      const reply = turn.then(() => look(options)).catch((error) => Promise.reject(asLensError(error)));
      turn = reply.catch(ignore);
      return reply;
    },
    dispose: () => (disposing ??= turn.then(async () => (await attaching.catch(ignore))?.close())),
  };
  const ready = attaching.then(() => observer);
  ready.catch(ignore); // A caller who does not await this learns of a failure from `capture`.
  return Object.assign(ready, observer);
}
