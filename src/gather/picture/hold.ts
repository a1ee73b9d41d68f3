import type { Tab } from '../../browser/tab/tab.js';
import type { World } from '../../browser/tab/world.js';
import { unattended } from '../../util/swallow.js';
import { picturePage } from './in-page.js';
import type { HoldId } from './page/stillness.js';

let holds = 0;

/** What we have done to a page for the sake of a picture, in however many frames, to be undone together. */
export class Hold {
  readonly #id: HoldId = ++holds;
  readonly #worlds = new Set<World>();

  /** Its name for the functions of a frame that is about to be changed. */
  in(world: World): HoldId {
    this.#worlds.add(world);
    return this.#id;
  }

  release(): Promise<void> {
    return unattended(Promise.all([...this.#worlds].map((world) => picturePage(world).release(this.#id))));
  }
}

/** Runs `work` with the caret and endless animations in a fixed state, so that two looks at one page are the same. */
export async function whileStill<T>(tab: Tab, work: (hold: Hold) => Promise<T>): Promise<T> {
  const [hold, world] = [new Hold(), await tab.world()];
  try {
    await picturePage(world).freeze(hold.in(world));
    return await work(hold);
  } finally {
    await tab.whenRestored(hold.release());
  }
}
