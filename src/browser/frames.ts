import type { Protocol } from 'puppeteer-core';
import type { Point } from '../model/geometry.js';
import { LOAD } from '../model/limits.js';
import type { Ref } from '../model/page-api.js';
import { ignore } from '../model/waiting.js';
import type { Scene } from './scene.js';
import type { World } from './world.js';

/** A frame's world, and the element that holds it in its parent. */
export interface Place {
  world: World;
  owner?: Element;
}

export interface Element {
  place: Place;
  ref: Ref;
}

/** The main frame, then the local frames below it, parents first. */
export async function placesOf({ call, tab, recorder }: Scene): Promise<Place[]> {
  const [world, { frameTree }] = await Promise.all([tab.world(), tab.cdp.send('Page.getFrameTree')]);
  const found: [Place, Protocol.Page.FrameTree][] = [[{ world }, frameTree]];
  for (const [parent, tree] of found)
    for (const child of tree.childFrames ?? []) {
      const { id, url, unreachableUrl } = child.frame;
      if (unreachableUrl || !recorder.allows(url)) continue;
      if (found.length > LOAD.frames) {
        call.notice(`Only the first ${LOAD.frames} frames were read.`);
        break;
      }
      const open = async () => {
        const { backendNodeId } = await tab.cdp.send('DOM.getFrameOwner', { frameId: id });
        return { world: await tab.world(id), owner: { place: parent, ref: await parent.world.refOf(backendNodeId) } };
      };
      const place = await open().catch(ignore);
      if (place) found.push([place, child]);
    }
  return found.map(([place]) => place);
}

/** A target that matches this element from the main frame. */
export async function qualify({ owner }: Place, selector: string): Promise<string> {
  return owner
    ? qualify(owner.place, `${await owner.place.world.call('selectorOf', owner.ref)} >>> ${selector}`)
    : selector;
}

/** Where a frame's viewport starts in the main frame's. */
export async function originOf({ owner }: Place): Promise<Point> {
  if (!owner) return { x: 0, y: 0 };
  const [own, outer] = await Promise.all([owner.place.world.call('frameOrigin', owner.ref), originOf(owner.place)]);
  return { x: own.x + outer.x, y: own.y + outer.y };
}
