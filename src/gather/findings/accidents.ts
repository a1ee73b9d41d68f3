// Tells what an edit asked for from what it did by accident.
import type { Ref } from '../../browser/page/refs.js';
import { Tab } from '../../browser/tab/tab.js';
import { brokenRelations } from '../../compare/compare.js';
import { compareElements, type ElementChange } from '../../compare/elements.js';
import { compareProblems } from '../../compare/problems.js';
import { type TreeNode, withAllInside } from '../../compare/tree.js';
import type { Layout, PageFinding } from '../../diagnose/finding.js';
import { PAINTS } from '../../diagnose/rule.js';
import { type FindingKind, ruleOf } from '../../diagnose/rules/index.js';
import { overhang } from '../../layout/tree.js';
import { heightOf, intersect, isEmpty, toRect } from '../../util/geometry.js';
import { LOAD } from '../../util/limits.js';
import { memoize } from '../../util/memoize.js';
import { keptFinding, type KeptLook } from '../changes/kept-look.js';
import { diagnosePage } from './read.js';

const WRAPS: FindingKind[] = ['stray-wrap', 'wrapped-label'];
/** Any other fault is apt to bring these. */
const ECHOES: FindingKind[] = ['misaligned', 'crowded', 'stray-scrollbar'];

/** New words, or a new background, change the outline of so many boxes around them. */
const REACH = 4;

const withHolders = (node: TreeNode | undefined, levels: number): Ref[] =>
  node && levels ? [node.ref, ...withHolders(node.parent, levels - 1)] : [];

const hasNewGround = (styles: ElementChange['styles']) =>
  styles.some(({ property }) => property === 'background-color');

/** Whether a weak fault is an accident of these changes: its element was there before, and no changed style asks for it. */
export function accidentTest(changes: readonly ElementChange[]): (finding: PageFinding) => boolean {
  const added = new Set(
    changes.flatMap(({ change, after }) => (change === 'added' && after ? withAllInside(after) : [])),
  );

  const asked = changes.flatMap(({ change, after, alike, styles }) => [
    {
      properties: styles.map(({ property }) => property),
      refs: [after ?? [], alike]
        .flat()
        .flatMap((node) => [node, ...node.children])
        .map(({ ref }) => ref),
    },
    {
      properties: PAINTS.filter((name) => styles.some(({ property }) => property === name)),
      // A new ground also gives edges to the boxes on it that had its old colour.
      refs: [
        ...withHolders(after, REACH),
        ...(hasNewGround(styles) ? [after ?? [], alike].flat().flatMap(withAllInside) : []),
      ],
    },
    ...(change === 'added' ? [{ properties: ['children'], refs: withHolders(after?.parent, 1) }] : []),
    ...(change === 'text' ? [{ properties: [change], refs: withHolders(after, REACH) }] : []),
  ]);
  return ({ kind, ref, otherRef = ref, isMild, askedBy }) => {
    const asks = (property: string) => ruleOf(kind).askedBy?.test(property) === true || askedBy?.includes(property);
    const isAsked = asked.some(({ properties, refs }) =>
      refs.includes(ref)
        ? properties.some(asks)
        : refs.includes(otherRef) && properties.some((name) => askedBy?.includes(name)),
    );
    // No relation held with a neighbour that was not there.
    const { category, excusesNewcomers = category === 'polish' } = ruleOf(kind);
    const hasNewNeighbour = added.has(otherRef) && excusesNewcomers;
    return changes.length > 0 && !isMild && !added.has(ref) && !isAsked && !hasNewNeighbour;
  };
}

/** Weak findings, ready to be told. */
export async function named(tab: Tab, weak: readonly PageFinding[]): Promise<PageFinding[]> {
  const told = weak.filter(({ isMild }) => !isMild).slice(0, LOAD.shortSelectors);
  const names = told.length
    ? await diagnosePage(tab.world()).namesFor(told.map(({ ref, otherRef }) => ({ ref, otherRef })))
    : [];
  return told.map((finding, at) => ({ ...finding, ...names[at] }));
}

/** The weak findings that the earlier look shows to be faults. */
export function accidentsSince(
  tab: Tab,
  before: KeptLook | undefined,
  { weak = [], elements, findings }: Layout,
  hasActed: boolean,
): Promise<PageFinding[]> {
  const isAccident = memoize(() => accidentTest(before && !hasActed ? compareElements(before.elements, elements) : []));
  // A repair makes room by wrapping, and to call that a fault would ask for the repair to be undone.
  const mended = before ? compareProblems(before.problems, findings.map(keptFinding)).fixed : [];
  const hasMadeRoom = mended.some(
    ({ finding }) => finding && !finding.onlyIfPassing && ruleOf(finding.kind).variesWithWidth,
  );
  // Nor does a page owe anything to the state in which it was broken.
  const excused = [...(hasMadeRoom ? WRAPS : []), ...(mended.some(({ finding }) => finding) ? ECHOES : [])];
  const counts = (finding?: PageFinding) =>
    !!finding && !excused.includes(finding.kind) && isAccident(undefined)(finding);
  const broken = before ? brokenRelations(before, weak.map(keptFinding), ({ finding }) => counts(finding)) : [];
  return named(
    tab,
    withoutEchoes(
      broken.flatMap(({ finding }) => finding ?? []),
      findings,
    ),
  );
}

/** Those of a layout's weak findings that are not among `told`. */
export const untoldIn = ({ weak }: Layout, told: readonly PageFinding[]): PageFinding[] | undefined =>
  weak?.filter(
    ({ kind, ref, isMild }) => !!isMild || !told.some((finding) => finding.kind === kind && finding.ref === ref),
  );

/** Text that cannot be seen at all has lost its contrast too, and what spills also crowds its neighbours. Each is told once. */
export function withoutEchoes(weak: readonly PageFinding[], strong: readonly PageFinding[]): PageFinding[] {
  const told: PageFinding[] = [];
  for (const finding of weak) {
    const { kind, ref, cause, box, likeness } = finding;
    const isSame = (other: PageFinding) => other.ref === ref || (cause !== undefined && other.cause === cause);
    const isThere = (other: PageFinding) =>
      !other.isMild &&
      other.likeness !== likeness &&
      ruleOf(other.kind).variesWithWidth &&
      !isEmpty(intersect(toRect(box), toRect(other.box)));
    const isExplained = (other: PageFinding) =>
      ruleOf(other.kind).explainsInside && overhang(toRect(box), toRect(other.box)) <= 0;
    const isItsRow = (other: PageFinding) =>
      kind === 'hidden' &&
      other.kind === 'viewport-overflow' &&
      heightOf(intersect(toRect(box), toRect(other.box))) > 0;
    if ([isSame, isExplained, isItsRow].some((tells) => strong.some(tells))) continue;
    if (kind === 'hidden' && [...strong, ...told].some((other) => other.ref === finding.otherRef)) continue;
    if (!(ECHOES.includes(kind) && [...strong, ...told].some(isThere))) told.push(finding);
  }
  return told;
}

/** The same page has such a finding in one load and not in the next, and its element is as it was. */
export const isByChance = (finding: PageFinding | undefined, changes: readonly ElementChange[]): boolean =>
  !!finding &&
  !!ruleOf(finding.kind).dependsOnTiming &&
  !changes.some(({ after, alike }) => [after ?? [], alike].flat().flatMap(withAllInside).includes(finding.ref));
