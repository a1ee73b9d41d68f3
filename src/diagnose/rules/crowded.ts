import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, holds, isControl, isOutOfFlow, px } from '../../layout/tree.js';
import { heightOf, intersect, ROUNDING, widthOf } from '../../util/geometry.js';
import { isBoxedControl, isWhole, labelOfControl, lineCountOf } from '../controls.js';
import { add, type Remedy, replace } from '../fixes/remedy.js';
import { defineRule, type Fault } from '../rule.js';

/** A corner of so many px is rounded. Joined controls have square ones where they meet. */
const ROUNDED = 3;
/** A label that is nearer than this many px to both edges fills its button. */
const LEAST_PADDING = 2;
const MAX_CONTROLS = 400;
const PLAIN_WORD = /^\p{Lu}?[\p{Script=Latin}\p{Script=Cyrillic}]{4,14}$/u;

const isRounded = ({ live }: Measured, ...corners: string[]) =>
  corners.every((corner) => parseFloat(live.css(`border-${corner}-radius`)) >= ROUNDED);

/** Only controls whose outline shows all round can be seen to touch. */
const isOutlined = (node: Measured) => node.live.css('border-left-width') !== '0px' || node.solid;

function touch(a: Measured, b: Measured): Fault | undefined {
  const shared = intersect(a.rect, b.rect);
  const isAbove = Math.abs(b.rect.top - a.rect.bottom) < ROUNDING && widthOf(shared) > widthOf(a.rect) / 2;
  const isBeside = Math.abs(b.rect.left - a.rect.right) < ROUNDING && heightOf(shared) > heightOf(a.rect) / 2;
  if (
    (!isAbove && !isBeside) ||
    a.pinned !== b.pinned ||
    popupLayerOf(a) !== popupLayerOf(b) ||
    !isWhole(a) ||
    !isWhole(b)
  )
    return undefined;
  const areApart = isAbove
    ? isRounded(a, 'bottom-left', 'bottom-right') && isRounded(b, 'top-left', 'top-right')
    : isRounded(a, 'top-right', 'bottom-right') && isRounded(b, 'top-left', 'bottom-left');
  // The items of a menu or of a strip of tabs lie end to end.
  const isStrip = [a, b].some((at) => at.role === 'link' || at.live.inBar) && !(a.solid && b.solid);
  if (!areApart || isStrip || !isOutlined(a) || !isOutlined(b) || (!a.hasText && a.role !== 'field')) return undefined;
  return {
    node: b,
    other: a,
    detail: `it touches the control ${isAbove ? 'above' : 'beside'} it, with no gap`,
    size: isAbove ? widthOf(shared) : heightOf(shared),
  };
}

const popupLayerOf = (node: Measured) => chain(node).find(isOutOfFlow);

function filledButton(page: MeasuredPage, control: Measured): Fault | undefined {
  const label = labelOfControl(page, control);
  const [line] = label?.lines ?? [];
  if (!label || !line || label.text.length < 2 || !isOutlined(control) || chain(label, control).some(isOutOfFlow))
    return undefined;
  const room = Math.max(line.left - control.rect.left, control.rect.right - line.right);
  if (room >= LEAST_PADDING || control.overflowX !== 'visible' || !control.live.sizedBy) return undefined;
  return {
    node: control,
    detail: `its label is ${px(widthOf(line))} wide, and ${room < 0 ? 'spills from' : 'fills'} its ${px(widthOf(control.rect))}`,
    size: LEAST_PADDING - room,
  };
}

function brokenWord(node: Measured): Fault | undefined {
  if (
    node.lines.length < 2 ||
    lineCountOf(node) < 2 ||
    // One letter a line is a label written down a spine.
    lineCountOf(node) >= node.text.length ||
    !PLAIN_WORD.test(node.text) ||
    node.distorted ||
    node.live.css('hyphens') === 'auto'
  )
    return undefined;
  return node.inline && node.parent?.text
    ? undefined
    : { node, detail: 'its one word is broken over two lines, for want of room', size: 1 };
}

function findCrowded(page: MeasuredPage): Fault[] {
  const controls = page.nodes.filter(isBoxedControl).slice(0, MAX_CONTROLS);
  const pairs = controls.slice(1).flatMap((control, at) => {
    const earlier = controls[at] ?? control;
    return touch(earlier, control) ?? touch(control, earlier) ?? [];
  });
  return [
    ...pairs,
    ...controls.flatMap((control) => filledButton(page, control) ?? []),
    ...page.nodes.flatMap((node) => brokenWord(node) ?? []),
  ];
}

function makeRoom({ node, other }: Fault): Remedy[] {
  if (!other)
    return isControl(node)
      ? [
          replace(node, 'width', 'auto'),
          replace(node, 'width', 'auto', { 'padding-left': '8px', 'padding-right': '8px' }),
        ]
      : [];
  const holder = chain(node).find((at) => holds(at, other));
  const isAbove = node.rect.top >= other.rect.bottom - ROUNDING;
  return holder && /flex|grid/.test(holder.display)
    ? [add(holder, { gap: '8px' }, 'has no gap')]
    : [add(node, { [isAbove ? 'margin-top' : 'margin-left']: '8px' }, 'has no margin')];
}

/** Controls that touch, a label that fills its button, or a word that is broken for want of room. */
export const crowded = defineRule({
  kind: 'crowded',
  category: 'polish',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  find: findCrowded,
  remedies: makeRoom,
});
