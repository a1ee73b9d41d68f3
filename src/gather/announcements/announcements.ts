import { framesOf } from '../../browser/tab/frames.js';
import { pageScript } from '../../browser/tab/page-scripts.js';
import type { Tab } from '../../browser/tab/tab.js';
import { type World, WORLD_NAME } from '../../browser/tab/world.js';
import { LOAD, TIME } from '../../util/limits.js';
import { goOnWithout, ifRefused, unattended } from '../../util/swallow.js';
import { collapse } from '../../util/text.js';
import { within } from '../../util/waiting.js';
import { type Heard, LISTENER, TELL } from './names.js';
import { withAnnouncement } from './transcript.js';

const inEach = (worlds: readonly World[], method: 'read' | 'stop') =>
  Promise.all(
    worlds.map((world) => world.run(`globalThis.${LISTENER}?.${method}()`).catch(goOnWithout('announcements'))),
  );

/** What the alerts, status regions and dialogs of a tab and its windows have said since they were last asked. */
export class Announcements {
  #texts: string[] = [];
  #stoppedForm = false;

  /** Until the tab closes. Unless `inPresentDocument`, it begins with the next document. */
  listenTo({ cdp }: Tab, inPresentDocument: boolean): Promise<void> {
    cdp.on('Runtime.bindingCalled', ({ name, payload }) => {
      if (name === TELL) this.#add(JSON.parse(payload) as Heard);
    });
    cdp.on('Page.javascriptDialogOpening', ({ message }) =>
      this.#add({ text: collapse(message.slice(0, LOAD.rawText)) }),
    );
    const source = `(()=>{${pageScript('listener')};bundle.install()})()`;
    const sent = [
      cdp.send('Runtime.addBinding', { name: TELL, executionContextName: WORLD_NAME }),
      cdp.send('Page.addScriptToEvaluateOnNewDocument', {
        source,
        worldName: WORLD_NAME,
        runImmediately: inPresentDocument,
      }),
    ];
    return unattended(Promise.all(sent), ifRefused);
  }

  /** Has these frames tell at once what they would tell after a pause. */
  async catchUp(worlds: readonly World[]): Promise<void> {
    await within(TIME.horizon, inEach(worlds, 'read'));
  }

  take(): { texts: string[]; stoppedForm: boolean } {
    const taken = { texts: this.#texts, stoppedForm: this.#stoppedForm };
    this.#texts = [];
    this.#stoppedForm = false;
    return taken;
  }

  /** A caller's page lives on, so our listeners are taken out of it. */
  async dispose(tab: Tab): Promise<void> {
    if (!tab.host.isShared) return;
    const stop = async () =>
      inEach(
        (await framesOf(tab)).map(({ world }) => world),
        'stop',
      );
    await within(TIME.close, unattended(stop(), ifRefused));
  }

  #add({ text, invalid }: Heard): void {
    if (text) this.#texts = withAnnouncement(this.#texts, text);
    this.#stoppedForm ||= invalid === true;
  }
}
