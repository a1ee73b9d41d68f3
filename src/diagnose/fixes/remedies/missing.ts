// A declaration that does nothing by itself tells which other one its author meant to write.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { GUTTER, holds, isOutOfFlow } from '../../../layout/tree.js';
import { ROUNDING } from '../../../util/geometry.js';
import type { Fault } from '../../rule.js';
import { add, inside, isSet, type Remedy, upFrom } from '../remedy.js';

const INSETS = ['top', 'right', 'bottom', 'left'];
const FLEX_DEFAULTS = {
  'flex-direction': 'row',
  'flex-wrap': 'nowrap',
  'align-items': 'normal',
  'justify-content': 'normal',
};
/** Frameworks keep z-indexes from here up for what stays on screen. */
const OVERLAY_Z = 1000;
const SAMPLE = 12;

/** The insets that do nothing, for want of a position. */
export const idleInsets = (node: Measured): string[] =>
  node.position === 'static' ? INSETS.filter((side) => isSet(node, side)) : [];

function position(node: Measured): Remedy[] {
  if (node.position !== 'static' || !node.parent) return [];
  const insets = idleInsets(node);
  const set = (value: string, what: string) =>
    add(node, { position: value }, `sets ${what}, which does nothing without a position`);
  if (!insets.length) return isSet(node, 'z-index') ? [set('relative', 'z-index')] : [];
  const values = Number(node.live.css('z-index')) >= OVERLAY_Z ? ['fixed', 'absolute'] : ['absolute', 'fixed'];
  const isHolder = node.children.some((child) => child.position === 'absolute') && values[0] !== 'fixed';
  return (isHolder ? ['relative', ...values] : [...values, 'relative']).map((value) =>
    set(value, insets.join(' and ')),
  );
}

/** The flow has put a menu just where it belongs. */
function hangsFromButton(node: Measured): boolean {
  const button = node.parent?.children[node.parent.children.indexOf(node) - 1];
  return node.role === 'popup' && !!button?.hasControl && Math.abs(node.rect.top - button.rect.bottom) <= GUTTER;
}

function anchor(node: Measured): Remedy[] {
  if (!isOutOfFlow(node)) return [];
  const { parent } = node;
  const { anchors } = node.live;
  const loose = (side: string, opposite: string) =>
    add(node, { [side]: '0' }, `has no ${side} or ${opposite}, so it stays where the flow would have put it`);
  // An inline box would hold it against its own words.
  const boxes = upFrom(parent).filter(
    (at) => !/^inline(-block)?$/.test(at.display) || !at.text || at.position !== 'static',
  );
  const holders = node.position === 'absolute' ? boxes.slice(0, 2) : [];
  const firstPositioned = holders.findIndex((at) => at.position !== 'static' || !at.parent);
  return [
    ...holders
      .slice(0, firstPositioned < 0 ? undefined : firstPositioned)
      .map((at) =>
        add(at, { position: 'relative' }, 'is not positioned, so what is absolute in it is placed from further out'),
      ),
    ...(anchors.top || anchors.bottom || hangsFromButton(node) ? [] : [loose('top', 'bottom')]),
    ...(anchors.left || anchors.right ? [] : [loose('left', 'right')]),
  ];
}

function display(node: Measured, { direction }: Fault): Remedy[] {
  if (/flex|grid|table/.test(node.display) || !node.children.length) return [];
  const children = node.children.slice(0, SAMPLE);
  const [own] = Object.entries(FLEX_DEFAULTS).find(([name, value]) => node.live.css(name) !== value) ?? [];
  const lacks = (value: string, why: string) => [add(node, { display: value }, why)];
  if (node.live.css('grid-template-columns') !== 'none')
    return lacks('grid', 'sets grid-template-columns, which does nothing without display: grid');
  if (own) return lacks('flex', `sets ${own}, which does nothing without display: flex`);
  // A lone child fills a block's width anyway.
  if (
    (children.length > 1 || direction !== 'sideways') &&
    children.some((child) => child.live.css('flex-grow') !== '0')
  )
    return lacks('flex', 'is no flex container, so the flex of its children does nothing');
  return [];
}

/** The nearest named box around each float that hangs out of its parent. */
function holdFloats(page: MeasuredPage, box: Measured): Remedy[] {
  const hangsOut = ({ rect, parent, live }: Measured) =>
    !!parent && rect.bottom > parent.rect.bottom + ROUNDING && live.floated;
  const mayHold = (at: Measured) => at.display === 'block' && !at.live.floated && !isOutOfFlow(at);
  return inside(page, box)
    .filter(hangsOut)
    .slice(0, SAMPLE)
    .flatMap((float) => {
      const holders = upFrom(float.parent).filter(mayHold);
      const holder = holders.find((at) => at === box || at.name !== at.tag) ?? holders[0];
      return holder ? add(holder, { display: 'flow-root' }, 'does not grow around its floats') : [];
    });
}

/** The positions and display types that the elements around a fault lack. */
export function missingAround(fault: Fault, page: MeasuredPage): Remedy[] {
  const { node, other } = fault;
  const around = upFrom(node, other);
  const within = [node, other].flatMap((at) => (at ? inside(page, at).slice(1, SAMPLE) : []));
  // To take the box around both out of the flow would only hide the fault from the rules.
  const mayPart = ({ node: box, set }: Remedy) =>
    set.position === 'relative' || !other || !holds(box, node) || !holds(box, other);
  const remedies = [
    ...around.flatMap(position).filter(mayPart),
    ...[...around, ...within].flatMap((at) => display(at, fault)),
    ...[node, other ?? [], node.parent ?? []].flat().flatMap((at) => holdFloats(page, at)),
    ...around.flatMap(anchor),
  ];
  return remedies.map((remedy) => ({ ...remedy, reflows: 'display' in remedy.set }));
}
