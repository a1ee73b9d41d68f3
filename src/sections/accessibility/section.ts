import { type LocalFrame, selectorPrefix, topFrame } from '../../browser/tab/frames.js';
import { pageScript } from '../../browser/tab/page-scripts.js';
import type { Ref } from '../../browser/tab/page/refs.js';
import { pageApi } from '../../browser/tab/world.js';
import { asCode, asShown } from '../../report/draft.js';
import { problemOf } from '../../report/problems.js';
import { BUDGET, LOAD, RESERVE, TIME } from '../../util/limits.js';
import { ifRefused } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import { type Section, type SectionInput, under } from '../section.js';
import { toOutline } from './outline.js';
import type * as Api from './page/api.js';

const inPage = pageApi<typeof Api>('accessibility');

export interface Violation {
  id: string;
  impact: string;
  help: string;
  selectors: string[];
  /** In the order of `selectors`, with `null` where the source is not certain. */
  sources?: (string | null)[];
}

export interface Accessibility {
  tree: string;
  violations: Violation[];
}

/** One of axe-core's rules, with the elements that break it and how many more there are. */
interface Broken extends Pick<Violation, 'id' | 'impact' | 'help'> {
  elements: { selector: string; source?: string }[];
  unlisted: number;
}

const toProblem = problemOf.violation;

async function runAxe(input: SectionInput, frame: LocalFrame): Promise<Broken[]> {
  const { tab, call, observation, tracing, sieve, listsAll } = input;
  const skip = (why: string) => (call.gap(why, 'accessibility'), []);
  if (tab.watchdog.stopped) return skip('axe-core was skipped, because it cannot run once scripts are stopped.');
  const perRule = listsAll ? LOAD.shortSelectors : BUDGET.violationSelectors;
  const audit = async () => {
    await frame.world.run(`${pageScript('axe')};0`);
    return inPage(frame.world).audit(observation.focus?.ref ?? null, perRule);
  };
  const found = await tab.watchdog.whileOursRuns(within(call.allow(TIME.section, RESERVE.audit), audit()));
  if (!found) {
    if (tab.owned) await tab.cdp.send('Runtime.terminateExecution').catch(ifRefused);
    return skip('axe-core ran out of time, so no violations are listed. Narrow it with selector.');
  }
  const prefix = await selectorPrefix(frame);
  const broken: Broken[] = [];
  for (const { listed, ...rule } of found) {
    const all: Broken['elements'] = [];
    for (const { selector, ref } of listed)
      all.push({ selector: prefix + selector, source: await tracing.element({ frame, ref }) });
    const elements = sieve.keep(all, ({ selector, source }) => toProblem(rule, selector, source));
    if (elements.length) broken.push({ ...rule, elements });
  }
  return broken;
}

export const accessibility: Section<'accessibility', { tree: string; broken: Broken[] }, Accessibility> = {
  name: 'accessibility',
  empty: { tree: '', violations: [] },
  async gather(input) {
    const { tab, call, observation } = input;
    const frame = observation.focus?.frame ?? (await topFrame(tab));
    if ((await inPage(frame.world).countElements()) > LOAD.auditedElements)
      return void call.gap(
        `accessibility was skipped: the page has over ${LOAD.auditedElements} elements.`,
        'accessibility',
      );
    const { nodes } = await tab.cdp.send('Accessibility.getFullAXTree', { frameId: frame.world.frameId });
    const idOf = async (ref: Ref) => (await frame.world.nodeOf(ref)).backendNodeId;
    const root = observation.focus && (await idOf(observation.focus.ref));
    const panels = await Promise.all((await inPage(frame.world).devToolPanels()).map(idOf));
    const own = nodes.filter(({ backendDOMNodeId = -1 }) => !panels.includes(backendDOMNodeId));
    return {
      tree: toOutline(own, root),
      broken: (await call.optional('axe-core', () => runAxe(input, frame))) ?? [],
    };
  },
  toReply: ({ tree, broken }, cuts) => ({
    tree: asShown(tree, BUDGET.accessibilityTree),
    violations: cuts.first('violations', broken, BUDGET.violations).map(({ id, impact, help, elements, unlisted }) => {
      const [shown, total] = [elements.slice(0, BUDGET.violationSelectors), elements.length + unlisted];
      return {
        id: asCode(id),
        impact: asCode(impact),
        help: asCode(total > shown.length ? `${help} (${shown.length} of ${total} elements listed)` : help),
        selectors: shown.map(({ selector }) => asCode(selector)),
        sources: shown.some(({ source }) => source) ? shown.map(({ source }) => asCode(source ?? null)) : undefined,
      };
    }),
  }),
  toText: ({ violations, tree }) => ({
    'Accessibility violations': violations.map(({ id, impact, help, selectors }) =>
      under(`${impact} ${id}: ${help}`, ...selectors),
    ),
    'Accessibility tree': tree.split('\n'),
  }),
  toProblems: ({ violations }) =>
    violations.flatMap((violation) =>
      violation.selectors.map((selector, at) => toProblem(violation, selector, violation.sources?.[at] ?? undefined)),
    ),
};
