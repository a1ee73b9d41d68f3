import { framesOf } from '../../browser/tab/frames.js';
import type { Tab } from '../../browser/tab/tab.js';
import type { Call } from '../../util/call.js';
import { TIME } from '../../util/limits.js';
import { ifRefused, unattended } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import { Hold } from './hold.js';
import { picturePage } from './in-page.js';

async function forceState({ cdp }: Tab, backendNodeIds: number[], forcedPseudoClasses: string[]): Promise<void> {
  const { nodeIds } = await cdp.send('DOM.pushNodesByBackendIdsToFrontend', { backendNodeIds });
  await Promise.all(nodeIds.map((nodeId) => cdp.send('CSS.forcePseudoState', { nodeId, forcedPseudoClasses })));
}

/** Runs `work`, which scrolls the page and scrolls it back, with whatever is hovered now hovered throughout. */
export async function keepingHover<T>(tab: Tab, call: Call, work: () => Promise<T>): Promise<T> {
  if (!(await picturePage(tab.world()).hovered()).length) return work();
  const worlds = (await framesOf(tab)).map(({ world }) => world);
  const [muting, hiding] = [new Hold(), new Hold()];
  const inEach = <R>(task: (world: (typeof worlds)[number]) => Promise<R>) =>
    Promise.all(worlds.map((world) => task(world).catch(ifRefused)));
  let ids: number[] = [];
  try {
    const nodes = await inEach(async (world) => {
      await picturePage(world).muteMouse(muting.in(world));
      const refs = await picturePage(world).hovered();
      return Promise.all(refs.map(async (ref) => (await world.nodeOf(ref)).backendNodeId));
    });
    ids = nodes.flatMap((found) => found ?? []);
    const forcing = tab.css.use(muting).then(() => forceState(tab, ids, ['hover']));
    await within(call.allow(TIME.target), forcing).catch(ifRefused);
    await inEach((world) => picturePage(world).hideFromMouse(hiding.in(world)));
    return await work();
  } finally {
    const showing = inEach((world) => picturePage(world).showToMouse(hiding.in(world)));
    if ((await within(TIME.close, showing))?.includes(true))
      call.aside(
        "To keep the hover, the page's scroll listeners were not run for the picture. What they would add is missing; look without hover to see it.",
      );
    const undone = [forceState(tab, ids, []).finally(() => tab.css.release(muting)), muting.release()];
    await within(TIME.close, unattended(Promise.all(undone), ifRefused));
  }
}
