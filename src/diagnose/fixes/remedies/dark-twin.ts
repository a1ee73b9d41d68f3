// A project on Tailwind gives one light shade the same dark one wherever it uses it.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { blend, toHex } from '../../../util/colour.js';
import { groupBy } from '../../../util/group-by.js';
import { type Remedy, replace } from '../remedy.js';

const SHADE = /^(bg|text)-(white|black|[a-z]+-\d{2,3})$/;

/** For an element that has only the light shade: the `dark:` class that most others have beside it. */
export function darkTwin(page: MeasuredPage, node: Measured, property: 'color' | 'background-color'): Remedy[] {
  const prefix = property === 'color' ? 'text-' : 'bg-';
  const twinOf = ({ live }: Measured) => live.classes.find((name) => name.startsWith(`dark:${prefix}`));
  const shade = node.live.classes.find((name) => name.startsWith(prefix) && SHADE.test(name));
  if (!page.wantsDark || !shade || twinOf(node)) return [];
  const paired = page.nodes.filter((at) => at.live.classes.includes(shade) && twinOf(at));
  // A card is like other cards, and not like the buttons that have its colour.
  const alike = paired.filter(({ tag }) => tag === node.tag);
  const [commonest] = [...groupBy(alike.length ? alike : paired, twinOf)].sort(([, a], [, b]) => b.length - a.length);
  if (!commonest) return [];
  const [twin, [{ backdrop, live }]] = commonest;
  const colour = property === 'color' ? blend(live.textColour, backdrop.colour) : backdrop.colour;
  return [{ ...replace(node, property, toHex(colour)), className: twin?.replace('dark:', '') }];
}
