import type { Protocol } from 'puppeteer-core';
import { Subscriptions } from '../../../browser/tab/subscriptions.js';
import type { Tab } from '../../../browser/tab/tab.js';
import type { Call } from '../../../util/call.js';
import { ifGone } from '../../../util/swallow.js';
import { within } from '../../../util/waiting.js';
import { type Action, StepFailure, type StepInput } from '../action.js';
import { stepsPage } from '../in-page.js';
import { filesToUpload } from '../upload-file.js';
import { present, usable } from '../usable.js';
import { clickAt } from './click.js';

/** A click opens a chooser at once, or after a little work of the page's. */
const CHOOSER_MS = 2000;

/** Clicks the target, and gives the input whose chooser that opened. */
async function inputBehind(tab: Tab, call: Call, step: StepInput): Promise<number> {
  const { point } = await usable(tab, call, step);
  const subscriptions = new Subscriptions();
  const opened = new Promise<Protocol.Page.FileChooserOpenedEvent>((resolve) =>
    subscriptions.on(tab.cdp, 'Page.fileChooserOpened', resolve),
  );
  try {
    await tab.cdp.send('Page.setInterceptFileChooserDialog', { enabled: true });
    await clickAt(tab, point);
    const chooser = await call.race(within(CHOOSER_MS, opened));
    if (chooser?.backendNodeId) return chooser.backendNodeId;
    const problem = chooser
      ? 'It opens showOpenFilePicker(), which cannot be answered'
      : 'Clicking it opened no file chooser';
    throw new StepFailure(`${problem}. Use input[type=file] as the target, even if it is hidden.`);
  } finally {
    subscriptions.dispose();
    await tab.cdp.send('Page.setInterceptFileChooserDialog', { enabled: false }).catch(ifGone);
  }
}

export const upload: Action<'upload'> = {
  name: 'upload',
  needs: { target: true, value: true },
  valueHelp: 'project files',
  check: filesToUpload,
  async run(tab, call, step) {
    // A file input is most often hidden behind a button of the page's own.
    const { frame, ref } = await present(tab, call, step);
    const input = await stepsPage(frame.world).fileInputFor(ref);
    if (input?.disabled) throw new StepFailure('It is disabled.');
    const backendNodeId = input
      ? (await frame.world.nodeOf(input.ref)).backendNodeId
      : await inputBehind(tab, call, step);
    const files = await filesToUpload(step.value, step.roots);
    const { attributes = [] } = (await tab.cdp.send('DOM.describeNode', { backendNodeId })).node;
    if (files.length > 1 && !attributes.includes('multiple')) throw new StepFailure('It takes only one file.');
    await tab.cdp.send('DOM.setFileInputFiles', { backendNodeId, files });
  },
};
