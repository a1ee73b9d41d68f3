import type { Ref } from '../../browser/page/refs.js';
import { type LocalFrame, selectorPrefix, topFrame } from '../../browser/tab/frames.js';
import { pageScript } from '../../browser/tab/page-scripts.js';
import { pageApi } from '../../browser/tab/world.js';
import type { ElementIdentity } from '../../layout/elements.js';
import { asCode, asShown } from '../../report/draft.js';
import { placed, type Problem } from '../../report/problems.js';
import { asSource } from '../../report/wording.js';
import type { ElementSource } from '../../sources/place.js';
import type { Box } from '../../util/geometry.js';
import { BUDGET, LOAD, RESERVE, TIME } from '../../util/limits.js';
import { ifRefused } from '../../util/swallow.js';
import { plural } from '../../util/text.js';
import { within } from '../../util/waiting.js';
import type { View } from '../gatherer.js';
import { type Section, under } from '../section.js';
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
  /** Likewise, the line that uses each one's component. */
  usedAt?: (string | null)[];
  /** What is wrong with the first. */
  detail?: string;
}

export interface Accessibility {
  tree: string;
  violations: Violation[];
}

/** One of axe-core's rules, with the elements that break it and how many more there are. */
interface Broken extends Pick<Violation, 'id' | 'impact' | 'help'> {
  elements: ({ selector: string; identity: ElementIdentity; advice: string; ref?: Ref; box?: Box } & ElementSource)[];
  unlisted: number;
}

const toProblem = (
  { id, help }: Pick<Broken, 'id' | 'help'>,
  { selector, source, identity, advice, ref, box }: Broken['elements'][number],
): Problem => ({
  category: 'accessibility',
  foundBy: 'accessibility',
  message: `${id} ${selector}: ${help}`,
  kind: id,
  selector,
  ...placed(source),
  element: identity,
  advice: advice || undefined,
  ref,
  box,
});

async function runAxe(input: View, frame: LocalFrame): Promise<Broken[]> {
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
    if (!tab.host.isShared) await tab.cdp.send('Runtime.terminateExecution').catch(ifRefused);
    return skip('axe-core ran out of time, so no violations are listed. Narrow it with selector.');
  }
  const prefix = await selectorPrefix(frame);
  const broken: Broken[] = [];
  for (const { listed, ...rule } of found) {
    const all: Broken['elements'] = [];
    for (const { selector, ref, box, ...rest } of listed)
      all.push({
        selector: prefix + selector,
        ...rest,
        ...(!frame.owner && { ref, box }),
        ...(await tracing.elementAndUse({ frame, ref })),
      });
    const elements = sieve.keep(all, (element) => toProblem(rule, element));
    if (elements.length) broken.push({ ...rule, elements });
  }
  return broken;
}

export const accessibility: Section<'accessibility', { tree: string; broken: Broken[] }, Accessibility> = {
  name: 'accessibility',
  empty: { tree: '', violations: [] },
  async read(input) {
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
        sources: shown.some(({ source }) => source) ? shown.map(({ source }) => asSource(source) ?? null) : undefined,
        usedAt: shown.some(({ usedAt }) => usedAt) ? shown.map(({ usedAt }) => asSource(usedAt) ?? null) : undefined,
        detail: shown[0]?.advice || undefined,
      };
    }),
  }),
  toText: ({ violations, tree }) => ({
    'Accessibility violations': violations.map(({ id, impact, help, detail, selectors }) =>
      under(`${impact} ${id}: ${help}`, detail, ...selectors),
    ),
    'Accessibility tree': tree.split('\n'),
  }),
  toProblems: ({ broken }) =>
    broken.flatMap(({ elements, unlisted, ...rule }): Problem[] => {
      const message = `${rule.id}, on ${plural(unlisted, 'more element')}: ${rule.help}`;
      const rest: Problem = { category: 'accessibility', foundBy: 'accessibility', kind: rule.id, message, unlisted };
      return [...elements.map((element) => toProblem(rule, element)), ...(unlisted ? [rest] : [])];
    }),
};
