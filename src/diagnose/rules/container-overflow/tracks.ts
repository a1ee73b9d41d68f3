// A knob or a bar that has left its track.
import type { Measured } from '../../../layout/measurements.js';
import { px } from '../../../layout/tree.js';
import { heightOf, ROUNDING, widthOf } from '../../../util/geometry.js';
import { only } from '../../../util/only.js';
import { shareLine } from '../../controls.js';
import { add } from '../../fixes/remedy.js';
import { type Fault } from '../../rule.js';
import { MIN_BOX, TOLERANCE } from './sides.js';

/** A switch is no taller, in px. */
const MAX_TRACK = 40;

/** A switch's knob that has left its track. A knob may be the larger, but its middle stays on the track. */
export function judgeKnob(track: Measured): Fault | undefined {
  const knob = only(track.children);
  const [width, height] = [widthOf(track.rect), heightOf(track.rect)];
  if (
    !knob?.filled ||
    !track.edged ||
    track.hasText ||
    height > MAX_TRACK ||
    width < height * 1.4 ||
    width > height * 3
  )
    return undefined;
  const past = Math.max(knob.rect.right - track.rect.right, track.rect.left - knob.rect.left);
  const isKnob =
    Math.abs(widthOf(knob.rect) - heightOf(knob.rect)) <= ROUNDING &&
    heightOf(knob.rect) >= height / 2 &&
    shareLine(knob, track);
  if (!isKnob || past <= widthOf(knob.rect) / 2) return undefined;
  return {
    node: knob,
    other: track,
    detail: `the knob stands ${px(past)} outside its track`,
    size: past,
    direction: 'sideways',
  };
}

/** A thin progress bar that shows more than all. A thicker one spills as any box does. */
export function judgeProgress(track: Measured): Fault | undefined {
  const bar = only(track.children);
  const height = heightOf(track.rect);
  if (!bar?.filled || !track.filled || track.overflowX !== 'visible' || height >= MIN_BOX.height || bar.moving)
    return undefined;
  const past = bar.rect.right - track.rect.right;
  const liesOnIt = Math.abs(bar.rect.left - track.rect.left) + Math.abs(heightOf(bar.rect) - height) <= ROUNDING;
  if (!liesOnIt || height < ROUNDING || past <= TOLERANCE || widthOf(track.rect) < MIN_BOX.width) return undefined;
  const remedies = () => [add(bar, { 'max-width': '100%' }, 'has no max-width, so it grows past its track')];
  return {
    node: bar,
    other: track,
    detail: `the bar runs ${px(past)} past its track`,
    size: past,
    direction: 'sideways',
    remedies,
  };
}
