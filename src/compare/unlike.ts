// How a region of a page differs from its design. Pure.
import type { Rgb } from '../util/colour.js';
import { grow, intersect, type Rect, rectOf } from '../util/geometry.js';
import type { Pixels } from './pixels.js';

export type Unlike =
  | { kind: 'only in design' | 'only on page' | 'shape' }
  | { kind: 'shift'; by: number }
  | { kind: 'colour'; design: Rgb; page: Rgb };

/** Of 255. Colours that are nearer than this are one, to a JPEG. */
const NEAR = 10;
/** What stands out by less than this is no ink. */
const LEAST_INK = 40;

const apart = (a: Rgb, b: Rgb) => Math.max(...a.map((channel, at) => Math.abs(channel - (b[at] ?? 0))));

/** A region's commonest colour, and the one that stands out most from that. */
function coloursIn({ data, width, height }: Pixels, region: Rect): { ground: Rgb; ink: Rgb } {
  const { left, top, right, bottom } = intersect(region, rectOf({ width, height }));
  const counts = new Map<number, number>();
  for (let y = top; y < bottom; y++)
    for (let x = left, at = 4 * (y * width + x); x < right; x++, at += 4) {
      const colour = ((data[at] ?? 0) << 16) | ((data[at + 1] ?? 0) << 8) | (data[at + 2] ?? 0);
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
  const colours = [...counts]
    .sort(([, a], [, b]) => b - a)
    .map(([colour]): Rgb => [colour >> 16, (colour >> 8) & 255, colour & 255]);
  const [ground = [0, 0, 0] as const] = colours;
  return { ground, ink: colours.reduce((most, at) => (apart(at, ground) > apart(most, ground) ? at : most), ground) };
}

export function howUnlike(design: Pixels, page: Pixels, region: Rect): Unlike {
  // With a margin, a filled shape is ink on what lies around it.
  const [theirs, ours] = [coloursIn(design, grow(region, 3)), coloursIn(page, grow(region, 3))];
  const [hasTheirs, hasOurs] = [theirs, ours].map(({ ground, ink }) => apart(ground, ink) >= LEAST_INK);
  if (hasTheirs !== hasOurs) return { kind: hasTheirs ? 'only in design' : 'only on page' };
  if (apart(theirs.ground, ours.ground) > NEAR / 2) return { kind: 'colour', design: theirs.ground, page: ours.ground };
  // Thin letters lose much of their colour to smoothing.
  return apart(theirs.ink, ours.ink) > 2 * LEAST_INK
    ? { kind: 'colour', design: theirs.ink, page: ours.ink }
    : { kind: 'shape' };
}
