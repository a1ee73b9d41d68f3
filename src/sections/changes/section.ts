import { targetOf } from '../../browser/tab/frames.js';
import type { World } from '../../browser/tab/world.js';
import type { Picture } from '../../picture/picture.js';
import { asCode } from '../../report/draft.js';
import { foldAlike } from '../../report/fold.js';
import { BUDGET, LOAD } from '../../util/limits.js';
import type { Section, SectionInput } from '../section.js';
import { compareDesign } from './compare-design.js';
import { elementsAt } from './design.js';
import { type Difference, diffElements, type ElementChange } from './elements.js';
import { showSamePart } from './kept-look.js';
import { changesPage, diffPictures } from './pictures.js';
import { compareProblems, type OnlyInOne } from './problems.js';

export interface Changes {
  baseline: boolean;
  changedPercent?: number;
  elements?: ElementChange[];
  fixed?: string[];
  introduced?: string[];
}

interface Comparison {
  pixels?: { percent: number; marked?: Picture };
  elements: ElementChange[];
  /** A picture has no problems to compare. */
  fixed?: OnlyInOne;
  introduced?: OnlyInOne;
}

const linesOf = ({ lines, findings }: OnlyInOne) => [
  ...lines,
  ...foldAlike(findings).map(({ kind, selector, detail }) => `${kind}: ${selector} ${detail}`),
];

const withSelectors = (world: World, differences: Difference[]): Promise<ElementChange[]> =>
  Promise.all(
    differences.map(async ({ change, ref, name, detail }, at) => {
      const isShown = ref !== undefined && at < BUDGET.changedElements;
      return { change, selector: isShown ? await targetOf({ frame: { world }, ref }) : name, detail };
    }),
  );

async function againstDesign(input: SectionInput, design: string): Promise<Comparison | undefined> {
  const world = await input.tab.world();
  const pixels = await compareDesign(input, design, (await changesPage(world).findMoving()).areas);
  if (!pixels) return undefined;
  const found = elementsAt(pixels.regions, input.looks.now.layout.snapshot.nodes);
  return {
    pixels,
    elements: await withSelectors(
      world,
      found.map((at) => ({ ...at, change: 'differs' })),
    ),
  };
}

/** What differs from the last look at the same page in the same state, or from what `compareWith` names. */
export const changes: Section<'changes', Comparison, Changes> = {
  name: 'changes',
  empty: { baseline: false },
  async gather(input) {
    const { tab, call } = input;
    const { before, now, design } = input.looks;
    if (design) return againstDesign(input, design);
    if (!before)
      return void call.aside(
        `There was no earlier look at this URL, viewport, scheme, session, steps and mocks. ${now.isTrial ? 'Look once without css first.' : 'This one is now the baseline.'}`,
      );
    const world = await tab.world();
    const moving = await changesPage(world).findMoving();
    const pixels = showSamePart(before, now)
      ? await diffPictures(world, before.pictures, now.pictures, moving.areas)
      : undefined;
    if (!pixels)
      call.aside('Pixels were not compared: both looks need a screenshot, and the same fullPage and selector.');
    if (before.selector !== now.selector) call.aside('Findings were not compared: both looks need the same selector.');
    if (!before.layout.snapshot.complete || !now.layout.snapshot.complete)
      call.aside(`Only the first ${LOAD.snapshotElements} elements were compared.`);
    if ([before, now].some(({ layout, problemsComplete }) => !layout.complete || !problemsComplete))
      call.aside('A look had more than could be read, so fixed and introduced list only what is certain.');

    const differences = diffElements(before.layout.snapshot.nodes, now.layout.snapshot.nodes, moving.refs, {
      before: before.styles,
      after: now.styles,
    });
    if (!differences.length && pixels?.percent && before.styles?.setOf.includes(-1))
      call.aside('The earlier look kept the styles of only some elements. One that includes changes keeps them all.');
    return { pixels, elements: await withSelectors(world, differences), ...compareProblems(before, now) };
  },
  picturesOf: ({ pixels }) => (pixels?.marked ? [pixels.marked] : []),
  toReply: ({ pixels, elements, fixed, introduced }, cuts) => ({
    baseline: true,
    changedPercent: pixels?.percent,
    elements: cuts
      .first('changes.elements', elements, BUDGET.changedElements)
      .map(({ change, selector, detail }) => ({ change: asCode(change), selector: asCode(selector), detail })),
    fixed: fixed && cuts.first('changes.fixed', linesOf(fixed), BUDGET.changedProblems),
    introduced: introduced && cuts.first('changes.introduced', linesOf(introduced), BUDGET.changedProblems),
  }),
  toText: (json) => ({ Changes: [JSON.stringify(json)] }),
};
