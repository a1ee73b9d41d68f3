// Waits for a step's target, and says why when it does not come.
import { type ElementRef, selectorPrefix, toParent } from '../../browser/tab/frames.js';
import type { Tab } from '../../browser/tab/tab.js';
import { findTarget, firstVisible, keepTrying, type Matches, nearestTargets } from '../../browser/targets/targets.js';
import type { Call } from '../../util/call.js';
import { type Point, toRect } from '../../util/geometry.js';
import { TIME } from '../../util/limits.js';
import { PageSwitched, StepFailure, type StepInput } from './action.js';
import { stepsPage } from './in-page.js';

export type Aim =
  | { point: Point }
  | {
      obstacle: 'hidden' | 'disabled' | 'moving' | 'covered' | 'cut' | 'turned' | 'deaf' | 'outside';
      cover?: string;
      over?: Point;
    };

const outOfReach = (box?: string) => `cut off by ${box}, which hides its overflow, so that nobody can scroll to it`;

async function missing(tab: Tab, target: string): Promise<StepFailure> {
  if ((await findTarget(tab, target)).count) return new StepFailure('It matches, but is not visible.');
  const { nearest, texts } = await nearestTargets(tab, target);
  const listed = nearest.map((selector, at) => (texts[at] ? `${selector} ("${texts[at]}")` : selector));
  return new StepFailure(`Nothing matches. Nearest: ${listed.join(' | ') || 'none'}`);
}

/** Tries `pick` on the target's matches until it gives a value, and notes how many there were. */
function waitFor<T>(
  tab: Tab,
  call: Call,
  { target, windows, notes }: StepInput,
  ms: number,
  pick: (found: Matches) => Promise<T | undefined>,
): Promise<T | undefined> {
  return keepTrying(call, ms, async () => {
    if (windows.current !== tab) throw new PageSwitched();
    const found = await findTarget(tab, target);
    notes.matches = found.count;
    return pick(found);
  });
}

/** Carries a point out through each frame, any of which may itself be covered. */
async function aimAt(tab: Tab, { frame, ref }: ElementRef, needsEnabled: boolean, at?: Point): Promise<Aim> {
  const aim = await stepsPage(frame.world).aim(ref, needsEnabled, at ?? null);
  // Some lists scroll only under the mouse.
  if ('over' in aim && aim.over && !frame.owner)
    await tab.cdp.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...aim.over });
  if ('obstacle' in aim) return { ...aim, cover: aim.cover && (await selectorPrefix(frame)) + aim.cover };
  let { point } = aim;
  for (let inner = frame; inner.owner; inner = inner.owner.frame) {
    const { owner } = inner;
    if (await stepsPage(owner.frame.world).isTurned(owner.ref)) return { obstacle: 'turned' };
    const { left, top } = (await toParent(inner))(toRect([point.x, point.y, 0, 0]));
    point = { x: left, y: top };
    const cover = await stepsPage(owner.frame.world).coverAt(owner.ref, point);
    if (cover) return { obstacle: 'covered', cover: (await selectorPrefix(owner.frame)) + cover };
  }
  return { point };
}

/** Waits until the target is in the page, and gives its first visible match, or else its first. */
export async function present(tab: Tab, call: Call, step: StepInput): Promise<ElementRef> {
  const pick = async (found: Matches) => (await firstVisible(found)) ?? found.elements[0];
  const element = await waitFor(tab, call, step, TIME.target, pick);
  if (!element) throw await missing(tab, step.target);
  return element;
}

export async function visible(tab: Tab, call: Call, step: StepInput, ms: number): Promise<ElementRef> {
  const element = await waitFor(tab, call, step, ms, firstVisible);
  if (!element) throw await missing(tab, step.target);
  return element;
}

export async function scrollTo(tab: Tab, call: Call, step: StepInput): Promise<void> {
  const { frame, ref } = await visible(tab, call, step, TIME.target);
  let cutBy: string | null = null;
  const isThere = await keepTrying(
    call,
    TIME.target,
    async () => !(cutBy = await stepsPage(frame.world).scrollIntoView(ref)) || undefined,
  );
  if (!isThere)
    throw new StepFailure(
      cutBy ? `It is ${outOfReach((await selectorPrefix(frame)) + String(cutBy))}.` : 'It is gone.',
    );
}

/** Waits until the target is visible, enabled, still and uncovered. */
export async function usable(
  tab: Tab,
  call: Call,
  step: StepInput,
  { mayBeDisabled = false, at }: { mayBeDisabled?: boolean; at?: Point } = {},
): Promise<ElementRef & { point: Point }> {
  const last: { aim?: Aim } = {};
  const ready = await waitFor(tab, call, step, TIME.target, async (found) => {
    const first = await firstVisible(found);
    last.aim = first && (await aimAt(tab, first, !mayBeDisabled, at));
    if (first && last.aim && 'point' in last.aim) return { ...first, point: last.aim.point };
  });
  if (ready) return ready;
  if (!last.aim || 'point' in last.aim) throw await missing(tab, step.target);
  const { obstacle, cover } = last.aim;
  const reasons = {
    covered: `covered by ${cover}`,
    cut: outOfReach(cover),
    turned: 'in a frame that is rotated, skewed or mirrored, where the mouse cannot be aimed',
    deaf: `deaf to the mouse, since ${cover}`,
    outside: `only ${cover} px, so that position is not in it`,
    disabled: 'disabled',
    moving: 'still moving',
    hidden: 'out of view',
  };
  throw new StepFailure(`It is ${reasons[obstacle]}.`);
}
