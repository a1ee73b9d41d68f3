import type { ElementHandle, Frame as PuppeteerFrame } from 'puppeteer-core';
import type { Call } from '../../util/call.js';
import { LensError, messageOf } from '../../util/errors.js';
import { LOAD } from '../../util/limits.js';
import { goOnWithout, ifRefused, unattended } from '../../util/swallow.js';
import { type ElementRef, framesOf, type LocalFrame } from '../tab/frames.js';
import type { Tab } from '../tab/tab.js';
import { pageApi } from '../tab/world.js';
import { splitAtHasText } from './has-text.js';
import type * as Api from './page/api.js';

const inPage = pageApi<typeof Api>('targets');
const PUPPETEER_SYNTAX = />>>|::-p-|^(aria|xpath|pierce|text)\//;
const RETRY_MS = 40;
/** Each costs some round trips. */
const MAX_SEARCHED = 500;

export interface Matches {
  elements: ElementRef[];
  count: number;
}

function invalid(target: string): LensError {
  return new LensError(
    'INVALID_ARGUMENT',
    `${JSON.stringify(target)} is not a valid target.`,
    'Use a CSS selector, text=Save, tr:has-text("Order 7") button, or Puppeteer syntax (>>>, ::-p-text(), ::-p-aria()).',
  );
}

async function puppeteerFrame(tab: Tab, { owner }: LocalFrame): Promise<PuppeteerFrame | undefined> {
  const page = await tab.host.page();
  if (!owner) return page.mainFrame();
  const { backendNodeId } = await owner.frame.world.nodeOf(owner.ref);
  for (const frame of (await puppeteerFrame(tab, owner.frame))?.childFrames() ?? [])
    if ((await (await frame.frameElement())?.backendNodeId()) === backendNodeId) return frame;
}

/** Puppeteer finds what stands before a `:has-text()`, we keep those that hold the text, and it goes on from each. */
async function byPuppeteer(
  scope: PuppeteerFrame | ElementHandle,
  frame: LocalFrame,
  target: string,
): Promise<ElementHandle[]> {
  const [before, text, after] = splitAtHasText(target) ?? [target];
  const all = await scope.$$(text === undefined ? before : before.replace(/(^|[\s>+~])$/, '$1*'), { isolate: false });
  if (text === undefined) return all;
  const refs = await Promise.all(
    all.slice(0, MAX_SEARCHED).map(async (handle) => frame.world.refOf(await handle.backendNodeId())),
  );
  const holding = await inPage(frame.world).haveText(refs, text);
  const kept = all.filter((_, at) => holding[at]);
  const found = after
    ? (await Promise.all(kept.map((handle) => byPuppeteer(handle, frame, `:scope${after}`)))).flat()
    : kept;
  for (const handle of all) if (!found.includes(handle)) void unattended(handle.dispose());
  return found;
}

async function inFrame(tab: Tab, frame: LocalFrame, target: string, named = false): Promise<Matches> {
  if (target.startsWith('text=') || !PUPPETEER_SYNTAX.test(target)) {
    const found = await inPage(frame.world).query(target, named);
    if (!found) throw invalid(target);
    return { elements: found.refs.map((ref) => ({ frame, ref })), count: found.matches };
  }
  const top = await puppeteerFrame(tab, frame);
  const handles = await (top && byPuppeteer(top, frame, target))?.catch((error) => {
    if (/not a valid|SyntaxError|Unknown selector|Multiple deep/i.test(messageOf(error))) throw invalid(target);
    return goOnWithout('match')(error);
  });
  const first = handles?.slice(0, LOAD.targetMatches) ?? [];
  const refs = await Promise.all(first.map(async (handle) => frame.world.refOf(await handle.backendNodeId())));
  for (const handle of handles ?? []) void unattended(handle.dispose());
  return { elements: refs.map((ref) => ({ frame, ref })), count: handles?.length ?? 0 };
}

/** `frame >>> inside`, which Puppeteer's own `>>>` does not cross. */
async function throughFrame(
  tab: Tab,
  frames: LocalFrame[],
  from: LocalFrame,
  target: string,
  named: boolean,
): Promise<Matches | undefined> {
  for (const { index, 0: sign } of target.matchAll(/>>>>?/g)) {
    const [outer, inner] = [target.slice(0, index).trim(), target.slice(index + sign.length).trim()];
    // The sign may stand inside a quoted text, and then what comes before it is no target.
    const owners = outer ? (await inFrame(tab, from, outer).catch(goOnWithout('frame')))?.elements : [];
    const frame = frames.find(({ owner }) => owners?.some((at) => at.frame === owner?.frame && at.ref === owner.ref));
    if (frame) return (await throughFrame(tab, frames, frame, inner, named)) ?? inFrame(tab, frame, inner, named);
  }
}

/** The matches in the first frame that has any. */
async function search(tab: Tab, frames: LocalFrame[], target: string, named: boolean): Promise<Matches> {
  for (const frame of frames) {
    const framed = frames.length > 1 ? await throughFrame(tab, frames, frame, target, named) : undefined;
    const found = framed ?? (await inFrame(tab, frame, target, named));
    if (found.count) return found;
  }
  return { elements: [], count: 0 };
}

/** Where no such text is on show, `text=` falls back to accessible names, as of an icon button. */
export async function findTarget(tab: Tab, target: string): Promise<Matches> {
  const frames = await framesOf(tab);
  const found = await search(tab, frames, target, false);
  if (!/(^|>>>\s*)text=/.test(target) || (await firstVisible(found))) return found;
  const named = await search(tab, frames, target, true);
  return named.count ? named : found;
}

export async function firstVisible({ elements }: Matches): Promise<ElementRef | undefined> {
  for (const element of elements) if (await inPage(element.frame.world).isShown(element.ref)) return element;
}

/** Runs `attempt` until it gives a value, across navigations. */
export async function keepTrying<T>(
  call: Call,
  ms: number,
  attempt: () => Promise<T | undefined>,
): Promise<T | undefined> {
  const deadline = performance.now() + call.allow(ms);
  for (;;) {
    const value = await call.race(attempt()).catch(ifRefused);
    if (value !== undefined || performance.now() >= deadline) return value;
    await call.sleep(RETRY_MS);
  }
}

/** `page` is asked at each try, since a window may close meanwhile. */
export const waitForVisible = (
  page: () => Tab,
  call: Call,
  target: string,
  ms: number,
): Promise<ElementRef | undefined> => keepTrying(call, ms, async () => firstVisible(await findTarget(page(), target)));

/** The selectors of the elements most like a target, and the text of each. */
export async function nearestTargets(tab: Tab, target: string): Promise<{ nearest: string[]; texts: string[] }> {
  const found = await inPage(tab.world()).nearest(target);
  return { nearest: found.map(({ selector }) => selector), texts: found.map(({ text }) => text) };
}
