import { topFrame } from '../../browser/tab/frames.js';
import { PRESETS, type Viewport } from '../../browser/tab/viewport.js';
import type { PageFinding } from '../../diagnose/finding.js';
import type { FindingKind } from '../../diagnose/rules/index.js';
import { asCode } from '../../report/draft.js';
import { problemOf } from '../../report/problems.js';
import { describeFinding, detailOf, draftExplanation } from '../../report/wording.js';
import type { SourceEdit } from '../../sources/splice.js';
import { groupBy } from '../../util/group-by.js';
import { BUDGET, RESERVE } from '../../util/limits.js';
import type { View } from '../gatherer.js';
import { atOtherSizes, resizeTo, settleAfterResize } from '../other-sizes.js';
import { picturePage } from '../picture/in-page.js';
import type { Picture } from '../picture/picture.js';
import { shootViewport } from '../picture/screenshot.js';
import { causeAndFix, type Section, under } from '../section.js';
import { oneForEachCause, type Ranged } from './fixes.js';
import { atWidth, responsivePage, type Sweep, sweepWidths } from './sweep.js';
import { rangesOf } from './widths.js';

export interface ResponsiveFinding {
  kind: FindingKind;
  selector: string;
  detail: string;
  fromWidth: number;
  toWidth: number;
  other?: string;
  source?: string;
  rule?: string;
  /** CSS that was tried across the range, and that leaves other widths as they are. */
  fix?: string;
  edits?: SourceEdit[];
  /** How many elements share the cause. */
  count?: number;
}

/** A finding at the narrowest width of its range. */
type RangedFinding = PageFinding & Ranged & { count: number };

type Hidden = Pick<ResponsiveFinding, 'kind' | 'selector' | 'detail' | 'fromWidth' | 'toWidth'>;

interface Swept {
  faults: RangedFinding[];
  hidden: Hidden[];
  pictures: Picture[];
}

async function faultRows(input: View, { samples, findings, followed, passing }: Sweep): Promise<RangedFinding[]> {
  const frame = await topFrame(input.tab);
  const ranges = [...followed].flatMap(([key, names]) =>
    rangesOf(samples, (facts) => facts.has(key)).map((range, rank) => ({ key, names, range, rank })),
  );
  const rows: RangedFinding[] = [];
  // Every element's first range comes before any element's second, so that one widget cannot fill the list.
  for (const { key, names, range } of ranges.sort((a, b) => a.rank - b.rank)) {
    const [fromWidth, toWidth] = range;
    const found = findings.get(fromWidth);
    const finding = found?.get(key);
    if (!found || !finding || (names.onlyIfPassing && finding.onlyIfPassing && !passing.has(key))) continue;
    const alike = [...found].filter(([, { likeness }]) => likeness === finding.likeness).map(([other]) => other);
    const isLastFollowed = alike.findLast((other) => followed.has(other)) === key;
    const more = isLastFollowed ? alike.filter((other) => !followed.has(other)).length : 0;
    rows.push({
      ...finding,
      selector: names.selector,
      other: names.other,
      detail: `at ${fromWidth} px: ${finding.detail}`,
      count: more + 1,
      fromWidth,
      toWidth,
    });
  }
  const causes = await oneForEachCause(input, rows, [...samples.keys()]);
  return Promise.all(
    causes.map(async (row, at) =>
      at < BUDGET.responsiveFaults ? { ...row, source: await input.tracing.element({ frame, ref: row.ref }) } : row,
    ),
  );
}

async function hiddenRows({ tab, call }: View, { samples, parts }: Sweep): Promise<Hidden[]> {
  const page = responsivePage(await tab.world());
  const gapsOf = (key: string) => rangesOf(samples, (facts) => !facts.has(key));
  const absences = [...parts.values()].flatMap(({ key, parent, landmark }) => {
    const withParent = parent === undefined ? [] : gapsOf(parent).map(String);
    return gapsOf(key)
      .filter((gap) => !withParent.includes(String(gap)))
      .map((gap) => ({ key, gap, landmark }));
  });

  // The links of one menu come and go together, so they make one row.
  const groups = [...groupBy(absences, ({ gap, landmark }) => `${String(gap)} ${landmark}`).values()];
  const widestShowing = ([{ key }]: (typeof groups)[number]) =>
    rangesOf(samples, (facts) => facts.has(key)).at(-1)?.[1] ?? 0;
  const rows: Hidden[] = [];
  for (const [width, shown] of groupBy(groups, widestShowing)) {
    if (!call.allow(1, RESERVE.pictures)) break;
    await resizeTo(tab, atWidth(width));
    const described = await page.describeGroups(shown.map((group) => group.map(({ key }) => key)));
    for (const [at, { selector, label }] of described.entries()) {
      const [fromWidth = 0, toWidth = 0] = shown[at]?.[0].gap ?? [];
      if (label) rows.push({ kind: 'hidden', selector, detail: `not shown: ${label}`, fromWidth, toWidth });
    }
  }
  return rows;
}

/** At the presets, and at the width with the most faults. */
async function takePictures({ tab, call, request, hold }: View, { findings }: Sweep): Promise<Picture[]> {
  const world = await tab.world();
  const [worstWidth = 0, atWorst] = [...findings].sort(([a, ofA], [b, ofB]) => ofB.size - ofA.size || a - b)[0] ?? [];
  const [worst] = atWorst?.values() ?? [];
  const alreadyShown = ({ width, height }: Viewport) =>
    width === request.viewport.width && height === request.viewport.height && !request.selector;
  const presets = [PRESETS.mobile, PRESETS.tablet, PRESETS.desktop].filter((preset) => !alreadyShown(preset));
  const pictures: Picture[] = [];
  for (const viewport of [...presets, ...(worst ? [atWidth(worstWidth)] : [])]) {
    const plain = { ...viewport, scale: 1 };
    await tab.host.resize(plain);
    await picturePage(world).finishMotion();
    await settleAfterResize(tab, call);
    if (worst && !presets.includes(viewport)) await picturePage(world).reveal(hold.in(world), worst.ref);
    pictures.push({ ...(await shootViewport(tab, call, plain)), area: undefined });
  }
  return pictures;
}

/** The widths at which each fault appears. */
export const responsive: Section<'responsive', Swept, ResponsiveFinding[]> = {
  name: 'responsive',
  stage: 'resizes',
  empty: [],
  async read(input) {
    const { tab, call, request, hold } = input;
    // This page is used again.
    const sparesScripts = (request.live || tab.host.isShared) && (await responsivePage(tab.world()).hasState());
    if (sparesScripts)
      call.gap(
        "To keep this page's state, its scripts were not told of the other widths, so responsive covers what CSS lays out. A look without live covers the rest.",
        'layout',
      );
    return atOtherSizes(tab, hold, { sparesScripts, isLastUse: input.isLastUse }, async () => {
      const sweep = await sweepWidths(input, sparesScripts);
      if (!(await responsivePage(tab.world()).hasViewportMeta()))
        call.aside(
          'The page has no viewport meta tag, so phones shrink it to fit. The widths in responsive are those of a desktop window.',
        );
      const [faults, hidden] = [await faultRows(input, sweep), await hiddenRows(input, sweep)];
      const pictures =
        request.screenshot && (await call.optional("responsive's pictures", () => takePictures(input, sweep)));
      return { faults, hidden, pictures: pictures || [] };
    });
  },
  picturesOf: ({ pictures }) => pictures,
  toReply({ faults, hidden }, cuts) {
    const [mostFaults, mostHidden] = [cuts.room(BUDGET.responsiveFaults), cuts.room(BUDGET.responsiveHidden)];
    if (faults.length > mostFaults || hidden.length > mostHidden)
      cuts.notice(`responsive is cut; the sweep found ${faults.length} faults and ${hidden.length} hidden parts.`);
    return [...faults.slice(0, mostFaults), ...hidden.slice(0, mostHidden)].map((row) => ({
      kind: asCode(row.kind),
      selector: asCode(row.selector),
      detail: detailOf(row),
      fromWidth: row.fromWidth,
      toWidth: row.toWidth,
      ...draftExplanation({ other: undefined, ...row }),
    }));
  },
  // A part that is hidden at some widths is most often meant to be.
  toProblems: ({ faults }) =>
    faults.map(({ fromWidth, toWidth, ...row }) => ({
      ...problemOf.finding({
        ...row,
        box: undefined,
        detail: `from ${fromWidth} to ${toWidth} px wide; ${row.detail}`,
      }),
      foundBy: 'responsive',
    })),
  toText: (rows) => ({
    Responsive: rows.map((row) =>
      under(`${row.fromWidth}-${row.toWidth} px ${describeFinding(row)}`, row.source, ...causeAndFix(row)),
    ),
  }),
};
