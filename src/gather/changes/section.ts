import { targetOf } from '../../browser/tab/frames.js';
import { World } from '../../browser/tab/world.js';
import { compare } from '../../compare/compare.js';
import { type ElementInRegions, elementsAt } from '../../compare/design.js';
import type { ElementChange } from '../../compare/elements.js';
import type { ProblemChanges } from '../../compare/problems.js';
import { describeChange, nameAsItWas } from '../../report/changes.js';
import { asCode } from '../../report/draft.js';
import { foldAlike } from '../../report/fold.js';
import { detailOf } from '../../report/wording.js';
import { Call } from '../../util/call.js';
import { toBox } from '../../util/geometry.js';
import { BUDGET, LOAD } from '../../util/limits.js';
import type { Section } from '../section.js';
import { compareDesign } from './compare-design.js';
import { type KeptLook, type KeptProblem, showSamePart } from './kept-look.js';
import { changesPage, diffPictures, type PixelDifference } from './pictures.js';

export interface Changes {
  baseline: boolean;
  changedPercent?: number;
  elements?: { change: ElementChange['change'] | 'differs'; selector: string; detail: string }[];
  fixed?: string[];
  introduced?: string[];
}

/** A picture has no problems to compare, and tells only where it differs. */
interface ChangesData extends Partial<ProblemChanges<KeptProblem>> {
  pixels?: PixelDifference;
  elements: { selector: string; found: ElementChange | ElementInRegions }[];
}

function linesOf(problems: KeptProblem[]): string[] {
  const findings = foldAlike(problems.flatMap(({ finding }) => finding ?? []));
  return [
    ...new Set(problems.filter(({ finding }) => !finding).map(({ message }) => message)),
    ...findings.map((finding) => `${finding.kind}: ${finding.selector} ${detailOf(finding)}`),
  ];
}

function withSelectors(world: World, all: (ElementChange | ElementInRegions)[]): Promise<ChangesData['elements']> {
  const nameOf = async (found: (typeof all)[number], at: number) => {
    const node = 'node' in found ? found.node : found.after;
    if (node) return at < BUDGET.changedElements ? targetOf({ frame: { world }, ref: node.ref }) : node.name;
    return 'before' in found && found.before ? nameAsItWas(found.before) : '';
  };
  return Promise.all(all.map(async (found, at) => ({ found, selector: await nameOf(found, at) })));
}

function rowOf({ selector, found }: ChangesData['elements'][number]) {
  if (!('regions' in found))
    return { change: asCode(found.change), selector: asCode(selector), detail: describeChange(found) };
  const [first, ...others] = found.regions;
  const detail = `differs from the picture in [${toBox(first).join(', ')}]${others.length ? ` and ${others.length} more` : ''}`;
  return { change: asCode('differs'), selector: asCode(selector), detail };
}

function noticeLimits(call: Call, before: KeptLook, now: KeptLook): void {
  if (!showSamePart(before, now))
    call.aside('Pixels were not compared: both looks need a screenshot, and the same fullPage and selector.');
  if (before.selector !== now.selector) call.aside('Findings were not compared: both looks need the same selector.');
  if (!before.elements.complete || !now.elements.complete)
    call.aside(`Only the first ${LOAD.snapshotElements} elements were compared.`);
  if ([before, now].some(({ hasAll }) => !hasAll.lines || !hasAll.faults))
    call.aside('A look had more than could be read, so fixed and introduced list only what is certain.');
}

/** What differs from the last look at the same page in the same state, or from what `compareWith` names. */
export const changes: Section<'changes', ChangesData, Changes> = {
  name: 'changes',
  empty: { baseline: false },
  async read(view) {
    const { tab, call, looks } = view;
    const { before, now, design } = looks;
    if (!before && !design)
      return void call.aside(
        `There was no earlier look at this URL, viewport, scheme, session, steps and mocks. ${now.isTrial ? 'Look once without css first.' : 'This one is now the baseline.'}`,
      );
    const world = await tab.world();
    const moving = await changesPage(world).findMoving();
    if (design || !before) {
      const pixels = await compareDesign(view, design ?? '', moving.areas);
      return pixels && { pixels, elements: await withSelectors(world, elementsAt(pixels.regions, now.elements)) };
    }

    noticeLimits(call, before, now);
    // Findings under another selector are of another part of the page.
    const comparable = (look: KeptLook) => ({
      ...look,
      hasAll: { ...look.hasAll, faults: look.hasAll.faults && before.selector === now.selector },
    });
    const difference = compare(comparable(before), comparable(now), moving.refs);
    const pixels = showSamePart(before, now)
      ? await diffPictures(world, before.pictures, now.pictures, moving.areas)
      : undefined;
    return { ...difference, pixels, elements: await withSelectors(world, difference.elements) };
  },
  picturesOf: ({ pixels }) => (pixels?.marked ? [pixels.marked] : []),
  toReply: ({ pixels, elements, fixed, introduced }, cuts) => ({
    baseline: true,
    changedPercent: pixels?.percent,
    elements: cuts.first('changes.elements', elements, BUDGET.changedElements).map(rowOf),
    fixed: fixed && cuts.first('changes.fixed', linesOf(fixed), BUDGET.changedProblems),
    introduced: introduced && cuts.first('changes.introduced', linesOf(introduced), BUDGET.changedProblems),
  }),
  toText: (json) => ({ Changes: [JSON.stringify(json)] }),
};
