import type { Frame } from 'puppeteer-core';
import { LensError, messageOf } from '../model/errors.js';
import { LOAD } from '../model/limits.js';
import { ignore } from '../model/waiting.js';
import { type Element, type Place, placesOf } from './frames.js';
import type { Scene } from './scene.js';

const PUPPETEER_SYNTAX = />>>|::-p-|^(aria|xpath|pierce|text)\//;
const RETRY_MS = 40;

export interface Matches {
  elements: Element[];
  count: number;
}

function invalid(target: string): LensError {
  return new LensError(
    'INVALID_ARGUMENT',
    `${JSON.stringify(target)} is not a valid target.`,
    'Use a CSS selector, text=Save, or Puppeteer syntax (>>>, ::-p-text(), ::-p-aria()).',
  );
}

async function frameOf(scene: Scene, { owner }: Place): Promise<Frame | undefined> {
  const page = await scene.tab.host.page();
  if (!owner) return page.mainFrame();
  const { backendNodeId } = await owner.place.world.nodeOf(owner.ref);
  for (const frame of (await frameOf(scene, owner.place))?.childFrames() ?? [])
    if ((await (await frame.frameElement())?.backendNodeId()) === backendNodeId) return frame;
}

async function inPlace(scene: Scene, place: Place, target: string): Promise<Matches> {
  if (target.startsWith('text=') || !PUPPETEER_SYNTAX.test(target)) {
    const found = await place.world.call('query', target);
    if (!found) throw invalid(target);
    return { elements: found.refs.map((ref) => ({ place, ref })), count: found.matches };
  }
  const frame = await frameOf(scene, place);
  const handles = await frame?.$$(target, { isolate: false }).catch((error) => {
    if (/not a valid|SyntaxError|Unknown selector|Multiple deep/i.test(messageOf(error))) throw invalid(target);
    return [];
  });
  const first = handles?.slice(0, LOAD.targetMatches) ?? [];
  const refs = await Promise.all(first.map(async (handle) => place.world.refOf(await handle.backendNodeId())));
  for (const handle of handles ?? []) handle.dispose().catch(ignore);
  return { elements: refs.map((ref) => ({ place, ref })), count: handles?.length ?? 0 };
}

/** `frame >>> inside`, which Puppeteer's own `>>>` does not cross. */
async function throughFrame(scene: Scene, places: Place[], from: Place, target: string): Promise<Matches | undefined> {
  for (const { index, 0: sign } of target.matchAll(/>>>>?/g)) {
    const [outer, inner] = [target.slice(0, index).trim(), target.slice(index + sign.length).trim()];
    const owners = outer ? (await inPlace(scene, from, outer).catch(ignore))?.elements : [];
    const place = places.find(({ owner }) => owners?.some((at) => at.place === owner?.place && at.ref === owner.ref));
    if (place) return (await throughFrame(scene, places, place, inner)) ?? inPlace(scene, place, inner);
  }
}

/** The matches in the first frame that has any. */
export async function findTarget(scene: Scene, target: string): Promise<Matches> {
  const places = await placesOf(scene);
  for (const place of places) {
    const framed = places.length > 1 ? await throughFrame(scene, places, place, target) : undefined;
    const found = framed ?? (await inPlace(scene, place, target));
    if (found.count) return found;
  }
  return { elements: [], count: 0 };
}

export async function firstVisible({ elements }: Matches): Promise<Element | undefined> {
  for (const element of elements) if (await element.place.world.call('isVisible', element.ref)) return element;
}

/** Runs `attempt` until it gives a value, across navigations. */
export async function keepTrying<T>(
  { call }: Scene,
  ms: number,
  attempt: () => Promise<T | undefined>,
): Promise<T | undefined> {
  const deadline = performance.now() + call.allow(ms);
  for (;;) {
    const value = await call.race(attempt()).catch((error: unknown) => {
      if (error instanceof LensError) throw error;
    });
    if (value !== undefined || performance.now() >= deadline) return value ?? undefined;
    await call.sleep(RETRY_MS);
  }
}

export const waitForVisible = (scene: Scene, target: string, ms: number): Promise<Element | undefined> =>
  keepTrying(scene, ms, async () => firstVisible(await findTarget(scene, target)));

export const nearestTargets = async ({ tab }: Scene, target: string): Promise<string[]> =>
  (await tab.world()).call('nearest', target);
