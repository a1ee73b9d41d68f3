// Why a page looks different: the elements that changed where its pixels did.
import { type ElementRef, targetOf, topFrame } from '../browser/tab/frames.js';
import type { Ref } from '../browser/tab/page/refs.js';
import type { SnapshotNode } from '../findings/finding.js';
import type { Reading } from '../look/rider.js';
import type { Problem } from '../report/problems.js';
import type { Box } from '../report/shape.js';
import { type Difference, diffElements } from '../sections/changes/elements.js';
import type { StyleChange } from '../sections/changes/styles.js';
import { areaOf, grow, intersect, isEmpty, type Rect, toBox, toRect, union } from '../util/geometry.js';
import { TIME } from '../util/limits.js';
import { goOnWithout } from '../util/swallow.js';
import { plural } from '../util/text.js';
import { within } from '../util/waiting.js';
import { type Elements, fromStored } from './elements.js';

const MAX_CAUSES = 8;
/** A shadow or an outline reaches so many px beyond its box. */
const REACH = 24;
/** These paint nothing, so they are no cause where the box is as it was. */
const SIZING = /^((min-|max-)?(width|height)|flex|box-sizing|pointer-events)$/;
const SIDES = ['top', 'right', 'bottom', 'left'];
/** The shorthands that a snapshot holds, and the longhands that set them. */
const LONGHANDS: Record<string, RegExp> = {
  margin: /^margin-/,
  padding: /^padding-/,
  inset: /^(top|right|bottom|left|inset-.*)$/,
  gap: /-gap$/,
  flex: /^flex-(grow|shrink|basis)$/,
  overflow: /^overflow-[xy]$/,
  'white-space': /^(white-space-collapse|text-wrap-mode)$/,
  'background-position': /^background-position-/,
  ...Object.fromEntries(
    ['width', 'style', 'color', 'radius'].map((part) => [`border-${part}`, new RegExp(`^border-(?!image).+-${part}$`)]),
  ),
};

/** An element also leaves a snapshot when it is hidden or pushed out of sight. */
const LEADS: Record<string, string> = { style: '', added: 'newly shown, ', removed: 'no longer shown, ' };

const boxOf = (node: SnapshotNode) => node.slice(4) as Box;

function bySide(value: string): string[] {
  const [top = '', right = top, bottom = top, left = right] = value.split(/ (?![^(]*\))/);
  return [top, right, bottom, left];
}

/** Whether a longhand has a part in a change. Of a shorthand for four sides, only those that changed have. */
function sets(longhand: string, { property, before, after }: StyleChange): boolean {
  if (longhand === property) return true;
  if (!LONGHANDS[property]?.test(longhand)) return false;
  const side = property === 'border-radius' ? -1 : SIDES.findIndex((name) => longhand.includes(name));
  return side < 0 || bySide(before)[side] !== bySide(after)[side];
}

/** The rule that now decides the first of the changes that just one rule decides. */
async function ruleFor({ tracing }: Reading, element: ElementRef, changes: StyleChange[]): Promise<string | undefined> {
  const winners = [...(await tracing.styles.winners(element))];
  for (const change of changes) {
    const [first, ...rest] = winners.filter(([longhand]) => sets(longhand, change)).map(([, winner]) => winner);
    if (first && rest.every(({ source }) => source === first.source))
      return tracing.styles.describe(first.source, [first.declaration]);
  }
}

/** For pixels that no element's box, text or style explains: the smallest element that holds the first of them. */
function holderOf(nodes: readonly SnapshotNode[], cells: Rect[]): Difference[] {
  const all = cells.reduce(union, cells[0] ?? toRect([0, 0, 0, 0]));
  const holds = (node: SnapshotNode) => areaOf(intersect(grow(toRect(boxOf(node)), REACH), all)) >= areaOf(all);
  const size = (node: SnapshotNode) => areaOf(toRect(boxOf(node)));
  const [, ref, name = 'body'] =
    nodes
      .filter(holds)
      .reverse()
      .sort((a, b) => size(a) - size(b))[0] ??
    nodes[0] ??
    [];
  const [x, y, width, height] = toBox(all);
  const detail = `${width}x${height} px at ${x}, ${y} are painted differently, and no element there was found to differ; it may be a picture, a canvas, a font or a pseudo-element`;
  return [{ change: 'style', ref, name, detail }];
}

export interface Change {
  before: Elements;
  now: Elements;
  /** The page's own ref for each of `now`'s elements. */
  refs: Ref[];
  masked: Ref[];
  cells: Rect[];
  /** `cells` are not pixels that differ, but a part of the page that no picture shows. */
  isUnpictured: boolean;
}

export async function findCauses(
  reading: Reading,
  { before, now, refs, masked, cells, isUnpictured }: Change,
): Promise<Problem[]> {
  const [old, present] = [fromStored(before), fromStored(now)];
  const skipped = masked.map((ref) => refs.indexOf(ref));
  const isInChange = (node: SnapshotNode) => {
    const rect = grow(toRect(boxOf(node)), REACH);
    return cells.some((cell) => !isEmpty(intersect(cell, rect)));
  };
  const shows = ({ ref, detail }: Difference) => {
    const node = ref === undefined ? undefined : present.nodes[ref];
    // Of an element that is gone, a difference gives only the size.
    const isIt = (gone: SnapshotNode) => `${detail} `.startsWith(`${gone[6]}x${gone[7]} `);
    return node ? isInChange(node) : old.nodes.some((gone) => isIt(gone) && isInChange(gone));
  };
  const oldBoxes = new Set(old.nodes.map((node) => String([node[2], boxOf(node)])));
  const isIdle = ({ change, ref = -1, name, styles = [] }: Difference, node = present.nodes[ref]) =>
    change === 'style' &&
    styles.every(({ property }) => SIZING.test(property)) &&
    !!node &&
    oldBoxes.has(String([name, boxOf(node)]));
  const differences = (setOf: readonly number[]) =>
    diffElements(old.nodes, present.nodes, skipped, { before: old.styles, after: { ...present.styles, setOf } }).filter(
      (difference) => !isIdle(difference),
    );
  // One edit to many elements is told on the first of them, which must be one that shows it.
  const inChange = present.nodes.map((node, at) => (isInChange(node) ? (present.styles.setOf[at] ?? -1) : -1));
  // A box that only moved or grew most often follows from one whose style changed.
  const near = differences(inChange)
    .filter(shows)
    .sort((a, b) => Number(!a.styles) - Number(!b.styles));
  // What changed elsewhere may have pushed these pixels, or may have nothing to do with them.
  const elsewhere = () =>
    differences(present.styles.setOf).map((at) => ({
      ...at,
      detail: `${at.detail} (away from the pixels that differ)`,
    }));
  const causes = near.length || isUnpictured ? near : [...holderOf(present.nodes, cells), ...elsewhere()];

  const frame = await topFrame(reading.tab);
  const problems: Problem[] = [];
  for (const { change, ref: index, name, detail, styles } of causes.slice(0, MAX_CAUSES)) {
    const [node, ref] = index === undefined ? [] : [present.nodes[index], refs[index]];
    const element = ref === undefined ? undefined : { frame, ref };
    const selector = (element && (await targetOf(element).catch(goOnWithout('selector')))) ?? name;
    const rule =
      element && styles && within(TIME.sources, ruleFor(reading, element, styles)).catch(goOnWithout('rule'));
    const more = problems.length === MAX_CAUSES - 1 ? causes.length - MAX_CAUSES : 0;
    problems.push({
      category: 'visual',
      message: `visible change ${selector}: ${LEADS[change] ?? `${change} `}${detail}${more ? ` (and ${plural(more, 'more change')})` : ''}`,
      kind: change,
      selector,
      rule: await rule,
      source: element && (await reading.tracing.element(element)),
      box: node && boxOf(node),
    });
  }
  return problems;
}
