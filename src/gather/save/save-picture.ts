import type { Gatherer } from '../gatherer.js';
import { shootFullSize } from './full-size.js';
import { pictureFile, writePicture } from './picture-file.js';

/** Does what `saveTo` asks. A late failure is a notice, since the steps have run and their evidence must not be lost. */
export const savedPicture = (saveTo: string): Gatherer => ({
  name: 'saveTo',
  beforeLoad: ({ roots }) => pictureFile(saveTo, roots),
  async read({ tab, call, request, roots, observation }) {
    const { format } = await pictureFile(saveTo, roots);
    const data = await shootFullSize(tab, call, request, observation.focus, format);
    try {
      // Judged again at the last moment, since anything may have happened to the folder meanwhile.
      const file = await pictureFile(saveTo, roots);
      await writePicture(file, data);
      call.aside(`The picture was saved to ${JSON.stringify(file.route)}.`);
    } catch (error) {
      const code = String(Reflect.get(Object(error) as object, 'code'));
      call.gap(
        `Nothing was saved to ${JSON.stringify(saveTo)}: the file could not be written (${code}). Give another path.`,
      );
    }
  },
});
