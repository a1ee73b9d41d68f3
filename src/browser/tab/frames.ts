import type { Protocol } from 'puppeteer-core';
import { type Box, heightOf, type Rect, ROUNDING, shift, toBox, toRect, widthOf } from '../../util/geometry.js';
import { LOAD } from '../../util/limits.js';
import { ifRefused } from '../../util/swallow.js';
import type { Ref } from '../page/refs.js';
import type * as Api from './page/api.js';
import type { Tab } from './tab.js';
import { pageApi, type World } from './world.js';

const inPage = pageApi<typeof Api>('tab');

/** A frame's world, and the element that holds it in its parent. */
export interface LocalFrame {
  readonly world: World;
  readonly owner?: ElementRef;
}

/** An element that our script holds for us. It lasts as long as its document, and no longer than the call. */
export interface ElementRef {
  readonly frame: LocalFrame;
  readonly ref: Ref;
}

export const topFrame = async (tab: Tab): Promise<LocalFrame> => ({ world: await tab.world() });

/** The main frame, then the local frames below it, parents first. */
export async function framesOf(tab: Tab): Promise<[LocalFrame, ...LocalFrame[]]> {
  const [top, { frameTree }] = await Promise.all([topFrame(tab), tab.cdp.send('Page.getFrameTree')]);
  const found: [LocalFrame, Protocol.Page.FrameTree][] = [[top, frameTree]];
  for (const [parent, tree] of found)
    for (const child of tree.childFrames ?? []) {
      const { id, url, unreachableUrl } = child.frame;
      if (unreachableUrl || !tab.allows(url)) continue;
      if (found.length > LOAD.frames) {
        tab.call?.gap(`Only the first ${LOAD.frames} frames were read.`, 'layout');
        break;
      }
      const open = async () => {
        const { backendNodeId } = await tab.cdp.send('DOM.getFrameOwner', { frameId: id });
        return { world: await tab.world(id), owner: { frame: parent, ref: await parent.world.refOf(backendNodeId) } };
      };
      const frame = await open().catch(ifRefused);
      if (frame) found.push([frame, child]);
    }
  return [top, ...found.slice(1).map(([frame]) => frame)];
}

/** What goes before a selector of this frame, to make it a target from the main frame. */
export const selectorPrefix = async ({ owner }: LocalFrame): Promise<string> =>
  owner ? `${await targetOf(owner)} >>> ` : '';

/** A target that matches this element alone. */
export async function targetOf({ frame, ref }: ElementRef): Promise<string> {
  return (await selectorPrefix(frame)) + (await inPage(frame.world).selectorAt(ref));
}

/** Gives a rectangle of one viewport in the px of another. */
export type Projection = (rect: Rect) => Rect;

/** From a frame's viewport to the one that holds it, which may scale or zoom it. */
export async function toParent({ world, owner }: LocalFrame): Promise<Projection> {
  if (!owner) return (rect) => rect;
  const [drawn, own] = await Promise.all([
    inPage(owner.frame.world).frameContent(owner.ref),
    inPage(world).screenRect(),
  ]);
  // A frame's own size is rounded.
  const scale = (to: number, from: number) => (from && Math.abs(to - from) >= ROUNDING ? to / from : 1);
  const [x, y] = [scale(widthOf(drawn), widthOf(own)), scale(heightOf(drawn), heightOf(own))];
  return ({ left, top, right, bottom }) =>
    shift({ left: left * x, top: top * y, right: right * x, bottom: bottom * y }, { x: drawn.left, y: drawn.top });
}

/** From a frame's viewport to the main frame's. */
export async function toTop(frame: LocalFrame): Promise<Projection> {
  if (!frame.owner) return (rect) => rect;
  const [own, outer] = await Promise.all([toParent(frame), toTop(frame.owner.frame)]);
  return (rect) => outer(own(rect));
}

/** Turns a frame's selectors and boxes into those of the whole page. */
export async function seenFromTop(tab: Tab, frame: LocalFrame) {
  const betweenPages = async (): Promise<Projection> => {
    const [project, inner, outer] = await Promise.all([
      toTop(frame),
      inPage(frame.world).view(),
      inPage(tab.world()).view(),
    ]);
    return (rect) => shift(project(shift(rect, { x: -inner.left, y: -inner.top })), { x: outer.left, y: outer.top });
  };
  const [prefix, project] = await Promise.all([selectorPrefix(frame), frame.owner && betweenPages()]);
  return {
    selector: (selector: string): string => prefix + selector,
    box: (box: Box): Box => (project ? toBox(project(toRect(box))) : box),
  };
}

export const deviceOf = ({ owner }: LocalFrame, mobile: boolean) => (owner ? 'frame' : mobile ? 'phone' : 'desktop');
