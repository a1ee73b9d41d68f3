import type { Protocol } from 'puppeteer-core';
import type { Ref } from '../../browser/page/refs.js';
import type { Exchange } from '../../browser/record/exchange.js';
import { targetOf, topFrame } from '../../browser/tab/frames.js';
import { pageScript } from '../../browser/tab/page-scripts.js';
import { Tab } from '../../browser/tab/tab.js';
import { pageApi, WORLD_NAME } from '../../browser/tab/world.js';
import { viteBaseIn } from '../../project/paths.js';
import { asCode, type Draft, upTo } from '../../report/draft.js';
import { asSource } from '../../report/wording.js';
import { traceLocation } from '../../sources/text.js';
import { Call } from '../../util/call.js';
import { BUDGET, TIME } from '../../util/limits.js';
import { ifRefused, unattended } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import type { View } from '../gatherer.js';
import type { Section } from '../section.js';
import { chainsIn } from './chains.js';
import type * as Api from './page/api.js';
import { type Cost, costsIn } from './profile.js';

const inPage = pageApi<typeof Api>('performance');

interface Placed {
  selector?: string;
  source?: string;
}

export interface Performance {
  vitals: {
    lcp?: { ms: number } & Placed;
    cls: number;
    slowestInteraction?: { ms: number; type?: string } & Placed;
    /** The longest that one frame kept input waiting. */
    blockedMs: number;
  };
  shifts: ({ px: number } & Placed)[];
  slow: { function: string; ms: number; during: 'load' | 'steps'; source?: string }[];
  /** The React components that took longest to render during the steps. */
  rendered?: { component: string; ms: number; source?: string }[];
  chains: { ms: number; requests: string[]; source?: string }[];
  pictures?: ({ size: string; shownAt: string; bytes: number } & Placed)[];
}

type Phase = 'load' | 'steps';

/** One call's profiles, and the one that is being taken. */
interface Recording {
  tab: Tab;
  script: string;
  phase?: Phase;
  profiles: Partial<Record<Phase, Protocol.Profiler.Profile>>;
}

const recordings = new WeakMap<Call, Recording>();

const SAMPLE_MICROSECONDS = 500;
/** In ms. Less than this is not felt. */
const LEAST = { load: 50, steps: 16, rendered: 5 };
const HEAVY_BYTES = 50_000;
const MAX_CHAIN = 4;

async function turnTo(recording: Recording | undefined, phase?: Phase): Promise<void> {
  if (!recording) return;
  const { tab, profiles, phase: last } = recording;
  recording.phase = phase;
  if (last) profiles[last] = (await tab.cdp.send('Profiler.stop').catch(ifRefused))?.profile;
  if (phase) await tab.cdp.send('Profiler.start');
}

async function placed({ tab, tracing }: View, ref?: Ref): Promise<Draft<Placed>> {
  const element = ref === undefined ? undefined : { frame: await topFrame(tab), ref };
  return element ? { selector: asCode(await targetOf(element)), source: asSource(await tracing.element(element)) } : {};
}

/** The costliest that the source map shows to be the app's own. */
async function traced({ tracing }: View, costs: Cost[], least: number) {
  const tracedCosts = await Promise.all(
    costs
      .filter(({ ms }) => ms >= least)
      .slice(0, 2 * BUDGET.performanceRows)
      .map(async ({ frame, ms }) => {
        const place = await traceLocation(tracing.frame, [frame]);
        const name = frame.name ?? (frame.line === 1 && frame.column === 1 ? '(module)' : '(anonymous)');
        return place
          ? [
              {
                name: asCode(name, BUDGET.findingText),
                ms: Math.round(ms),
                source: asSource({ ...place, column: undefined }),
              },
            ]
          : [];
      }),
  );
  return tracedCosts.flat().slice(0, BUDGET.performanceRows);
}

async function functionsIn(
  view: View,
  { load, steps }: Recording['profiles'],
): Promise<Draft<Pick<Performance, 'slow' | 'rendered'>>> {
  const [ofLoad, ofSteps] = [load ? costsIn(load) : [], steps ? costsIn(steps) : []];
  const rowsOf = async (costs: Cost[], during: Phase) =>
    (await traced(view, costs, LEAST[during])).map(({ name, ms, source }) => ({ function: name, ms, during, source }));
  const slow = [...(await rowsOf(ofSteps, 'steps')), ...(await rowsOf(ofLoad, 'load'))].slice(
    0,
    BUDGET.performanceRows,
  );
  const rendered = await traced(
    view,
    ofSteps.filter(({ isComponent }) => isComponent),
    LEAST.rendered,
  );
  return {
    slow,
    rendered: rendered.length ? rendered.map(({ name, ...rest }) => ({ component: name, ...rest })) : undefined,
  };
}

const isDevelopment = (exchanges: readonly Exchange[]) =>
  exchanges.some(({ isDevServers, url }) => isDevServers === true || viteBaseIn(url) !== undefined);

/** The figures of the load and the steps, and what in the app is behind them. */
export const performanceSection: Section<'performance', Draft<Performance>, Performance> = {
  name: 'performance',
  stage: 'timed',

  async beforeLoad({ tab, call }) {
    const source = `(()=>{${pageScript('vitals')};bundle.install()})()`;
    const { identifier } = await tab.cdp.send('Page.addScriptToEvaluateOnNewDocument', {
      source,
      worldName: WORLD_NAME,
      runImmediately: true,
    });
    await tab.cdp.send('Profiler.enable');
    await tab.cdp.send('Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS });
    recordings.set(call, { tab, script: identifier, profiles: {} });
    await turnTo(recordings.get(call), 'load');
  },
  async beforeSteps({ tab, call, request }) {
    await inPage(tab.world()).setOver(false).catch(ifRefused);
    if (request.steps.length) await turnTo(recordings.get(call), 'steps');
  },
  async beforeRead({ tab, call, request, isFinal }) {
    if (!isFinal) return;
    await turnTo(recordings.get(call));
    const hasInteracted = request.steps.some(({ action }) => /click|press/.test(action));
    await inPage(tab.world()).setOver(true, hasInteracted);
  },
  async read(view) {
    const { tab, call, tracing, observation } = view;
    const { exchanges } = observation.diagnostics;
    const { lcp, cls, interaction, blockedMs, shifts, oversized } = await inPage(tab.world()).readVitals();
    const first = <T>(rows: T[]) => rows.slice(0, BUDGET.performanceRows);
    if (isDevelopment(exchanges))
      call.aside(
        'This is a development build, so its load and its functions take several times as long as they will in production. What is slowest stays so.',
      );
    const bytesOf = (url: string) => exchanges.find((exchange) => exchange.url === url)?.bytes ?? 0;
    const heavy = oversized
      .map(({ url, ...picture }) => ({ ...picture, bytes: bytesOf(url) }))
      .filter(({ bytes }) => bytes >= HEAVY_BYTES)
      .sort((a, b) => b.bytes - a.bytes);
    const chains = first(chainsIn(exchanges)).map(async ({ requests, ms }) => ({
      ms: Math.round(ms),
      requests: requests
        .slice(0, MAX_CHAIN)
        .map(({ url }) => upTo(url.replace(new URL(observation.url).origin, ''), BUDGET.findingText)),
      source: asSource(await traceLocation(tracing.frame, requests[1]?.sentBy ?? [])),
    }));
    return {
      vitals: {
        lcp: lcp && { ms: Math.round(lcp.ms), ...(await placed(view, lcp.ref)) },
        cls: Number(cls.toFixed(3)),
        slowestInteraction: interaction && {
          ms: Math.round(interaction.ms),
          type: asCode(interaction.type),
          ...(await placed(view, interaction.ref)),
        },
        blockedMs: Math.round(blockedMs),
      },
      shifts: await Promise.all(
        first(shifts.sort((a, b) => b.by - a.by)).map(async ({ ref, by }) => ({
          px: Math.round(by),
          ...(await placed(view, ref)),
        })),
      ),
      ...(await functionsIn(view, recordings.get(call)?.profiles ?? {})),
      chains: await Promise.all(chains),
      pictures: heavy.length
        ? await Promise.all(
            first(heavy).map(async ({ ref, ...picture }) => ({ ...picture, ...(await placed(view, ref)) })),
          )
        : undefined,
    };
  },
  async afterLook({ call }) {
    const { tab, script: identifier } = recordings.get(call) ?? {};
    if (!tab || !identifier) return;
    const sent = [
      tab.cdp.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }),
      tab.cdp.send('Profiler.disable'),
    ];
    await within(TIME.close, unattended(Promise.all(sent), ifRefused));
  },
  toReply: (draft) => draft,
  toText: (json) => ({ Performance: Object.entries(json).map(([name, value]) => `${name}: ${JSON.stringify(value)}`) }),
};
