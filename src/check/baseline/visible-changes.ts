// Why a page looks different: the elements that changed where its pixels did.
import { type ElementRef, targetOf, topFrame } from '../../browser/tab/frames.js';
import { elementsAt } from '../../compare/design.js';
import type { ElementChange } from '../../compare/elements.js';
import type { StyleChange } from '../../compare/styles.js';
import type { TreeNode } from '../../compare/tree.js';
import type { View } from '../../gather/gatherer.js';
import { type Elements, isPseudo } from '../../layout/elements.js';
import { describeChange, nameAsItWas } from '../../report/changes.js';
import { placed, type Problem } from '../../report/problems.js';
import { runWith, spanOfClass } from '../../sources/find-class.js';
import type { CssRule, Place } from '../../sources/place.js';
import { positionAt } from '../../sources/search.js';
import { Tracing } from '../../sources/tracing.js';
import { classesIn } from '../../util/class-names.js';
import { grow, intersect, isEmpty, type Rect, toBox, toRect, union } from '../../util/geometry.js';
import { TIME } from '../../util/limits.js';
import { goOnWithout } from '../../util/swallow.js';
import { plural } from '../../util/text.js';
import { within } from '../../util/waiting.js';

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

/** The rule that now decides the first of the changes that just one rule decides, and the line that gives it to the element. */
async function ruleFor(
  tracing: Tracing,
  element: ElementRef,
  { classes }: TreeNode,
  changes: StyleChange[],
): Promise<{ rule: CssRule; origin?: Place } | undefined> {
  const winners = [...(await tracing.styles.winners(element))];
  for (const change of changes) {
    const [first, ...rest] = winners.filter(([longhand]) => sets(longhand, change)).map(([, winner]) => winner);
    if (!first || rest.some(({ source }) => source !== first.source)) continue;
    const rule = await tracing.styles.ruleOf(first.source, [first.declaration]);
    const own: string[] = classes?.match(/\S+/g) ?? [];
    const name =
      rule.origin === 'utility class' || !rule.place?.line
        ? classesIn(rule.selector ?? '').find((at) => own.includes(at))
        : undefined;
    const run = name && runWith(name, await tracing.tags(element), own);
    const origin = run
      ? { path: run.file.path, line: positionAt(run.file.text, spanOfClass(run, name).start).line }
      : rule.place;
    return { rule, origin: origin?.line ? origin : undefined };
  }
}

/** Whether a change can be what was painted differently in `cells`. Of one edit to many elements, one that shows it is named. */
function shownIn(cells: Rect[], change: ElementChange): ElementChange[] {
  const { before, after, styles, alike } = change;
  const touches = (node?: TreeNode) =>
    !!node && cells.some((cell) => !isEmpty(intersect(cell, grow(toRect(node.box), REACH))));
  const isIdle =
    change.change === 'style' &&
    styles.every(({ property }) => SIZING.test(property)) &&
    String(before?.box) === String(after?.box);
  if (isIdle) return [];
  if (touches(after) || touches(before)) return [change];
  return alike
    .filter(touches)
    .slice(0, 1)
    .map((other) => ({ ...change, after: other }));
}

async function visibleChange(
  { tab, tracing }: View,
  node: TreeNode,
  detail: string,
  change?: ElementChange,
): Promise<Problem> {
  const element = change?.change === 'removed' ? undefined : { frame: await topFrame(tab), ref: node.ref };
  const selector = (element && (await targetOf(element).catch(goOnWithout('selector')))) ?? nameAsItWas(node);
  const styles = isPseudo(node) ? [] : (change?.styles ?? []);
  const { rule, origin } =
    (element &&
      styles.length &&
      (await within(TIME.sources, ruleFor(tracing, element, node, styles)).catch(goOnWithout('rule')))) ||
    {};
  return {
    category: 'visual',
    message: `visible change ${selector}: ${detail}`,
    kind: change?.change ?? 'style',
    selector,
    ...placed(element && (await tracing.element(element)), rule),
    box: element && node.box,
    origin,
    isSideEffect: !styles.length && change?.change !== 'text',
  };
}

/** The changes that lie in `cells`. A box that only moved or grew most often follows from one whose style changed. */
export async function causesIn(view: View, changes: ElementChange[], cells: Rect[]): Promise<Problem[]> {
  const causes = changes
    .flatMap((change) => shownIn(cells, change))
    .sort((a, b) => Number(!a.styles.length) - Number(!b.styles.length));
  const problems: Problem[] = [];
  for (const [at, change] of causes.slice(0, MAX_CAUSES).entries()) {
    const more = at === MAX_CAUSES - 1 ? causes.length - MAX_CAUSES : 0;
    const detail = `${LEADS[change.change] ?? `${change.change} `}${describeChange(change)}${more ? ` (and ${plural(more, 'more change')})` : ''}`;
    const node = change.after ?? change.before;
    if (node) problems.push(await visibleChange(view, node, detail, change));
  }
  return problems;
}

/** For pixels that no element's box, text or style explains: the element that holds them. */
export async function unexplainedIn(view: View, elements: Elements, cells: Rect[]): Promise<Problem[]> {
  const all = cells.reduce(union);
  const [holder] = elementsAt([all], elements);
  const [x, y, width, height] = toBox(all);
  const detail = `${width}x${height} px at ${x}, ${y} are painted differently, and no element there was found to differ; it may be a picture, a canvas or a font`;
  return holder
    ? [await visibleChange(view, holder.node, detail)]
    : [{ category: 'visual', message: `visible change: ${detail}` }];
}
