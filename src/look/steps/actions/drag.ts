// Real mouse events, from which Chrome itself starts an HTML5 drag where the element is draggable.
import { type ElementRef, toTop } from '../../../browser/tab/frames.js';
import type { Tab } from '../../../browser/tab/tab.js';
import { middleOf, type Point } from '../../../util/geometry.js';
import { TIME } from '../../../util/limits.js';
import { ifGone } from '../../../util/swallow.js';
import { type Action, StepFailure } from '../action.js';
import { stepsPage } from '../in-page.js';
import { usable, visible } from '../usable.js';

/** Libraries start a drag after a press of up to 250 ms, or after a move of up to 10 px. */
const START = { holdMs: 300, px: 12 };
const MOVES = 8;
/** A list ignores the pointer while its rows slide, which takes up to this long. */
const SLIDE_MS = 250;

async function dropPoint({ frame, ref }: ElementRef, mayScroll: boolean): Promise<Point | undefined> {
  const part = await stepsPage(frame.world).partInView(ref, mayScroll);
  return part ? middleOf((await toTop(frame))(part)) : undefined;
}

const along = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** Moves with a frame after each part of the way, in which the page works out what lies under the pointer. */
async function glide(tab: Tab, from: Point, to: Point, moves: number): Promise<void> {
  const { mouse } = await tab.host.page();
  for (let move = 1; move <= moves; move++) {
    const { x, y } = along(from, to, move / moves);
    await mouse.move(x, y);
    await stepsPage(tab.world()).nextFrame();
  }
}

export const drag: Action<'drag'> = {
  name: 'drag',
  needs: { target: true, value: true },
  valueHelp: 'target to drop on',
  async run(tab, call, step) {
    const dropStep = { ...step, target: step.value, notes: { ...step.notes } };
    const destination = await visible(tab, call, dropStep, TIME.target).catch((error: unknown) => {
      throw error instanceof StepFailure ? new StepFailure(`The target to drop on: ${error.message}`) : error;
    });
    const { matches = 1 } = dropStep.notes;
    if (matches > 1) call.aside(`A drag's value matched ${matches} elements, and the first was dropped on.`);
    const { point: start } = await usable(tab, call, step);
    // Measured before the drag moves it aside: its place is where the dragged element is meant to end up.
    const place = await dropPoint(destination, false);
    const heading = place ?? { x: start.x, y: start.y + START.px };
    const lifted = along(start, heading, Math.min(1, START.px / Math.hypot(heading.x - start.x, heading.y - start.y)));

    const { mouse } = await tab.host.page();
    await mouse.move(start.x, start.y);
    await mouse.down();
    try {
      await call.sleep(START.holdMs);
      await glide(tab, start, lifted, 2);
      const end = place ?? (await dropPoint(destination, true));
      if (!end) {
        await tab.cdp.send('Input.cancelDragging');
        await glide(tab, lifted, start, 1);
        throw new StepFailure('The target to drop on could not be brought into view.');
      }
      const near = { x: end.x, y: end.y - Math.sign(end.y - lifted.y) };
      await glide(tab, lifted, near, MOVES);
      await call.sleep(SLIDE_MS);
      await glide(tab, near, end, 2);
      await call.sleep(SLIDE_MS);
    } finally {
      await mouse.up().catch(ifGone);
    }
  },
};
