// What a page does over time, as far as every look watches it.
import type { Ref } from '../../browser/page/refs.js';
import type { Exchange } from '../../browser/record/exchange.js';
import { askProbe } from '../../browser/settle/settle.js';
import { DENIED } from '../../browser/tab/permissions.js';
import { pageApi } from '../../browser/tab/world.js';
import { steady } from '../../compare/steady.js';
import type { PageFinding } from '../../diagnose/finding.js';
import { BUDGET } from '../../util/limits.js';
import { cut } from '../../util/text.js';
import type { Gatherer, Occasion } from '../gatherer.js';
import type * as Api from '../page/api.js';
import { loopsIn } from './loops.js';

const inPage = pageApi<typeof Api>('gather');

function loopFinding(rounds: [Exchange, ...Exchange[]], ref: Ref): PageFinding {
  const [{ method, url }] = rounds;
  const request = `${method} ${cut(url, BUDGET.url)}`;
  return {
    kind: 'request-loop',
    selector: 'html',
    detail: `${request} was sent ${rounds.length} times with no pause, and goes on`,
    box: [0, 0, 0, 0],
    ref,
    identity: { name: 'html', content: steady(request), twin: [0, 1], place: steady(request) },
    likeness: request,
    sentBy: rounds.at(-1)?.sentBy,
  };
}

async function noticeRefusals({ tab, call }: Occasion): Promise<void> {
  const asked = tab.host.isShared ? '' : await askProbe(tab, 'takeRefusals()');
  const names = DENIED.filter((name) => String(asked).split(',').includes(name));
  if (names.length)
    call.aside(`The page asked for ${names.join(' and ')}, which VibeLens refuses. What needs that is missing here.`);
}

export const behaviour: Gatherer = {
  name: 'behaviour',
  beforeRead: ({ tab }) => inPage(tab.world()).pauseEvents(),
  async amend(occasion, observation) {
    const { layout, diagnostics } = observation;
    if (!layout || occasion.call.signal.aborted) return observation;
    await noticeRefusals(occasion);
    const loops = loopsIn(diagnostics.exchanges, performance.now());
    const findings = [
      ...loops.slice(0, BUDGET.alike).map((rounds) => loopFinding(rounds, layout.elements.nodes[0]?.ref ?? 0)),
      ...layout.findings,
    ];
    return loops.length ? { ...observation, layout: { ...layout, findings } } : observation;
  },
};
