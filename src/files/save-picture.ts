import type { Tab } from '../browser/tab/tab.js';
import type { Visit } from '../look/judge.js';
import type { Observation } from '../look/observation.js';
import { goOnWithout } from '../util/swallow.js';
import { shootFullSize } from './full-size.js';
import { pictureFile, writePicture } from './picture-file.js';

/** Does what `saveTo` asks. A failure is a notice, since the steps have run and their evidence must not be lost. */
export async function savePicture(tab: Tab, { call, request, roots }: Visit, { focus }: Observation): Promise<void> {
  const { saveTo } = request;
  if (saveTo === undefined) return;
  let cause = 'the page gave no picture';
  try {
    const { format } = await pictureFile(saveTo, roots);
    const data = await call.optional('saveTo', () => shootFullSize(tab, call, request, focus, format));
    if (data) {
      // Judged again at the last moment, since anything may have happened to the folder meanwhile.
      const file = await pictureFile(saveTo, roots);
      await writePicture(file, data);
      return call.aside(`The picture was saved to ${JSON.stringify(file.route)}.`);
    }
  } catch (error) {
    goOnWithout('saved picture')(error);
    cause = `the file could not be written (${String(Reflect.get(Object(error) as object, 'code'))})`;
  }
  call.gap(`Nothing was saved to ${JSON.stringify(saveTo)}: ${cause}. Call again, or give another path.`);
}
