import type { KeyInput } from 'puppeteer-core';
import type { Guard } from '../guard/guard.js';
import { LensError, messageOf } from '../model/errors.js';
import type { Evidence } from '../model/evidence.js';
import type { Point } from '../model/geometry.js';
import { readChord } from '../model/keys.js';
import { TIME } from '../model/limits.js';
import type { Step } from '../model/options.js';
import type { Aim } from '../model/page-api.js';
import { ignore } from '../model/waiting.js';
import { type Element, qualify } from './frames.js';
import { navigate } from './navigate.js';
import type { Scene } from './scene.js';
import { settleOrRecover } from './settle.js';
import { findTarget, firstVisible, keepTrying, nearestTargets, waitForVisible } from './targets.js';

/** Longer text goes in as one input event, since each key costs a round trip. */
const MAX_KEYED = 200;

class StepFailure extends Error {}

interface Run {
  scene: Scene;
  guard: Guard;
  secrets: string[];
}

async function missing(scene: Scene, target: string): Promise<StepFailure> {
  if ((await findTarget(scene, target)).count) return new StepFailure('It matches, but is not visible.');
  return new StepFailure(`Nothing matches. Nearest: ${(await nearestTargets(scene, target)).join(' | ') || 'none'}`);
}

/** Carries a point out through each frame, any of which may itself be covered. */
async function aimAt({ place, ref }: Element, needsEnabled: boolean): Promise<Aim> {
  const aim = await place.world.call('aim', ref, needsEnabled);
  if ('obstacle' in aim) return { ...aim, cover: aim.cover && (await qualify(place, aim.cover)) };
  let { point } = aim;
  for (let { owner } = place; owner; owner = owner.place.owner) {
    const origin = await owner.place.world.call('frameOrigin', owner.ref);
    point = { x: point.x + origin.x, y: point.y + origin.y };
    const cover = await owner.place.world.call('coverAt', owner.ref, point);
    if (cover) return { obstacle: 'covered', cover: await qualify(owner.place, cover) };
  }
  return { point };
}

/** Waits until the target is visible, enabled, still and uncovered. */
async function usable(scene: Scene, target: string, needsEnabled = true): Promise<Element & { point: Point }> {
  const last: { aim?: Aim } = {};
  const ready = await keepTrying(scene, TIME.target, async () => {
    const matches = await findTarget(scene, target);
    const first = await firstVisible(matches);
    last.aim = first && (await aimAt(first, needsEnabled));
    if (first && last.aim && 'point' in last.aim) return { ...first, point: last.aim.point };
  });
  if (ready) return ready;
  if (!last.aim || 'point' in last.aim) throw await missing(scene, target);
  const { obstacle, cover } = last.aim;
  const reasons = {
    covered: `covered by ${cover}`,
    disabled: 'disabled',
    moving: 'still moving',
    hidden: 'out of view',
  };
  throw new StepFailure(`It is ${reasons[obstacle]}.`);
}

async function click(scene: Scene, { x, y }: Point): Promise<void> {
  await (await scene.tab.host.page()).mouse.click(x, y);
}

async function type({ scene, secrets }: Run, target: string, value: string): Promise<void> {
  const { place, ref } = await usable(scene, target);
  const field = await place.world.call('prepareField', ref, value);
  if (field === 'not-editable') throw new StepFailure('It is not a field that can be typed in.');
  if (field === 'rejected')
    throw new StepFailure('The field rejected the value. Use its wire format, such as 2030-01-31 for a date.');
  if (field === 'password') secrets.push(value);
  if (field === 'set') return;
  const { keyboard } = await scene.tab.host.page();
  if (!value) await keyboard.press('Backspace');
  // Typing a tab or a line break would leave or submit the field.
  else if (value.length > MAX_KEYED || /[\t\n]/.test(value)) await keyboard.sendCharacter(value);
  else await keyboard.type(value);
}

async function select(scene: Scene, target: string, value: string): Promise<void> {
  const { place, ref, point } = await usable(scene, target);
  const { ok, options } = await place.world.call('choose', ref, value);
  if (ok) return;
  if (options) throw new StepFailure(`No option has that label or value. Options: ${options.join(' | ')}`);
  // A custom drop-down is opened and its option clicked, as a person would.
  await click(scene, point);
  const option = await usable(scene, `text=${value}`).catch(ignore);
  if (!option) throw new StepFailure('It is not a <select>, and clicking it showed no such option.');
  await click(scene, option.point);
}

async function press(scene: Scene, target: string | undefined, chord: string): Promise<void> {
  if (target) {
    const { place, ref } = await usable(scene, target);
    await place.world.call('focus', ref);
  }
  const { keyboard } = await scene.tab.host.page();
  const keys = readChord(chord) as KeyInput[];
  try {
    for (const key of keys) await keyboard.down(key);
  } catch (error) {
    if (messageOf(error).startsWith('Unknown key'))
      throw new StepFailure('That is not a key. Use a name such as Enter, ArrowDown or Control+a.');
    throw error;
  } finally {
    for (const key of keys.reverse()) await keyboard.up(key).catch(ignore);
  }
}

async function scroll(scene: Scene, { target, value }: Step): Promise<void> {
  if (target && !value) {
    const element = await waitForVisible(scene, target, TIME.target);
    if (!element) throw await missing(scene, target);
    return void (await element.place.world.call('scrollIntoView', element.ref));
  }
  const screen = scene.request.viewport.height * 0.9;
  const named: Record<string, number> = { top: -1e6, bottom: 1e6, up: -screen, down: screen };
  const deltaY = Number(named[value?.trim().toLowerCase() || 'down'] ?? value?.replace(/px$/, ''));
  if (!Number.isFinite(deltaY)) throw new StepFailure('Give a number of px, or top, bottom, up or down.');
  const point = target
    ? (await usable(scene, target, false)).point
    : await (await scene.tab.world()).call('scrollCentre');
  const { mouse } = await scene.tab.host.page();
  await mouse.move(point.x, point.y);
  await mouse.wheel({ deltaY });
  await (await scene.tab.world()).call('scrollingStopped');
}

async function wait(scene: Scene, given: string): Promise<void> {
  const ms = /^(\d+)\s*(ms)?$/.exec(given.trim())?.[1];
  if (ms === undefined) {
    if (!(await waitForVisible(scene, given, TIME.waitFor))) throw await missing(scene, given);
  } else if (Number(ms) > scene.call.allow(TIME.maxWait))
    throw new StepFailure(`A wait is at most ${TIME.maxWait} ms, and must fit the call's time.`);
  else await scene.call.sleep(Number(ms));
}

async function goto({ scene, guard }: Run, given: string): Promise<void> {
  const current = await (await scene.tab.world()).call('facts');
  const isRelative = /^([/?#.]|[a-z][\w-]*(\.html?)?([/?#]|$))/i.test(given) && !/^localhost\b/i.test(given);
  await navigate(scene, guard.gate(isRelative ? (URL.parse(given, current.url)?.href ?? given) : given));
}

async function perform(run: Run, step: Step): Promise<void> {
  const { scene } = run;
  const { target = '', value = '' } = step;
  switch (step.action) {
    case 'click':
      return click(scene, (await usable(scene, target)).point);
    case 'hover': {
      const { point } = await usable(scene, target, false);
      return (await scene.tab.host.page()).mouse.move(point.x, point.y);
    }
    case 'type':
      return type(run, target, value);
    case 'select':
      return select(scene, target, value);
    case 'press':
      return value ? press(scene, target, value) : press(scene, undefined, target);
    case 'scroll':
      return scroll(scene, step);
    case 'wait':
      return wait(scene, target || value);
    case 'goto':
      return goto(run, (value || target).trim());
  }
}

/** Runs the steps up to the first that fails. */
export async function runSteps(scene: Scene, guard: Guard, evidence: Evidence): Promise<void> {
  const { call, request, interceptor, watchdog } = scene;
  const results = (evidence.steps ??= []);
  // A malformed target must be refused before any step has had its effect.
  if (request.steps.length)
    for (const target of [request.selector, request.waitFor]) if (target) await findTarget(scene, target);
  for (const step of request.steps) {
    const { action, target } = step;
    call.progress((0.5 * results.length) / request.steps.length, `Step ${results.length + 1}: ${action}`);
    try {
      if (watchdog.stopped) throw new StepFailure("The page's scripts had to be stopped.");
      if (!call.allow(1)) throw new StepFailure('The call ran out of time. Go on in another, with the same session.');
      watchdog.acceptDialogs = true;
      if (interceptor) interceptor.holdDocument = false;
      await call.race(perform({ scene, guard, secrets: evidence.secrets }, step));
      evidence.settled = await settleOrRecover(scene, TIME.horizon);
      const blocked = interceptor?.blockedNavigation;
      if (blocked) throw new StepFailure(`It leads off the allowlist, to ${blocked}, and was stopped.`);
      results.push({ action, target, ok: true });
    } catch (error) {
      const reason =
        error instanceof LensError ? `[${error.code}] ${error.message} ${error.nextStep}` : messageOf(error);
      results.push({ action, target, ok: false, error: reason });
      call.notice(`Step ${results.length} of ${request.steps.length} failed, so the run stopped there; see steps.`);
      if (interceptor) interceptor.blockedNavigation = undefined;
      return call.signal.throwIfAborted();
    } finally {
      watchdog.acceptDialogs = false;
    }
  }
}
