// For a page that runs right to left, whose styles name a side.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { chain, GUTTER, isOutOfFlow, isScreenTall } from '../../../layout/tree.js';
import { heightOf, widthOf } from '../../../util/geometry.js';
import { shareLine } from '../../controls.js';
import type { Fault } from '../../rule.js';
import { type Declarations, isSet, LOGICAL, NEUTRAL, type Remedy, replace } from '../remedy.js';

const SPACING = ['margin', 'padding'];
/** In px. So wide a margin makes room for a side bar, however far above the fault it is. */
const BAR_ROOM = 100;
const NEAR = 3;

/** The same length, on the side that the writing direction chooses. Another on the opposite side would beat it, and so goes first too. */
export function mirrored(node: Measured, property: string): Remedy[] {
  const opposite = property.replace(/left|right/, (side) => (side === 'left' ? 'right' : 'left'));
  if (!isSet(node, property) || node.live.css(property) === node.live.css(opposite)) return [];
  // The sides are cleared first, since of two names for one side the later wins.
  const turned = (names: string[]): Declarations => ({
    ...Object.fromEntries(names.map((name) => [name, NEUTRAL[name] ?? '0'])),
    ...Object.fromEntries(names.map((name) => [LOGICAL[name] ?? name, node.live.css(name).replace(/^0px$/, '0')])),
  });
  const sides = isSet(node, opposite) ? [[property, opposite], [property]] : [[property]];
  return sides.map((names) => ({ node, set: turned(names), blames: { node, property } }));
}

/** An icon takes along the padding that was left for it, in its box or in what it lies on. A translation would still go the old way. */
function mirroredPlace(node: Measured, side: string): Remedy[] {
  const { parent } = node;
  if (!parent || !isOutOfFlow(node) || node.moving) return [];
  const host = parent.children.find(
    (at) => !isOutOfFlow(at) && shareLine(at, node) && parseFloat(at.live.css(`padding-${side}`)) >= widthOf(node.rect),
  );
  // It would land on a field's other icon.
  const hasField = parent.children.some(({ role }) => role === 'field');
  if (hasField && parent.children.some((at) => at !== node && isOutOfFlow(at) && shareLine(at, node))) return [];
  const [alone, paddings] = [mirrored(node, side), mirrored(host ?? parent, `padding-${side}`)];
  const padded = paddings.flatMap((needs) => alone.map((remedy) => ({ ...remedy, needs })));
  return host && padded.length ? padded : [...alone, ...padded];
}

/** A side bar takes along the room that the page keeps for it. */
function mirroredBar(page: MeasuredPage, bar: Measured, side: string): Remedy[] {
  if (!isOutOfFlow(bar) || !isScreenTall(bar, page)) return [];
  const isItsRoom = (at: Measured, property: string) =>
    Math.abs(parseFloat(at.live.css(property)) - widthOf(bar.rect)) <= 2 * GUTTER;
  const [needs] = page.nodes
    .filter((at) => widthOf(at.rect) > page.width / 2 && heightOf(at.rect) > page.height / 2)
    .flatMap((at) =>
      SPACING.map((name) => `${name}-${side}`).flatMap((property) =>
        isItsRoom(at, property) ? mirrored(at, property) : [],
      ),
    );
  return needs ? mirrored(bar, side).map((remedy) => ({ ...remedy, needs })) : [];
}

/** A heading that stays on its side has left its column's figures. */
const alignedByDirection = (node: Measured, side: string): Remedy[] =>
  node.tag === 'th' && node.live.css('text-align') === side
    ? [replace(node, 'text-align', side === 'left' ? 'start' : 'end')]
    : [];

export function followDirection({ node, other, saysWhy }: Fault, page: MeasuredPage): Remedy[] {
  if (!page.rightToLeft || saysWhy) return [];
  const paths = [node, other].map((at) => (at ? chain(at) : []));
  const near = new Set(paths.flatMap((path) => path.slice(0, NEAR)));
  return [...new Set(paths.flat())].flatMap((at) =>
    ['left', 'right'].flatMap((side) => [
      ...(near.has(at)
        ? [...mirroredBar(page, at, side), ...mirroredPlace(at, side), ...alignedByDirection(at, side)]
        : []),
      ...SPACING.map((name) => `${name}-${side}`)
        .filter((property) => near.has(at) || parseFloat(at.live.css(property)) >= BAR_ROOM)
        .flatMap((property) => mirrored(at, property)),
    ]),
  );
}
