// Keeps a page whose assets were blocked from misleading. The work is loaded only for such a page.
import type { LocalFrame } from '../../browser/tab/frames.js';
import type { Tab } from '../../browser/tab/tab.js';
import type { PageFinding } from '../../diagnose/finding.js';
import type { Device } from '../../layout/page/measure.js';
import type { Unanswered } from '../../offline/cdn/lookup.js';
import { standInsOf } from '../../offline/stand-ins.js';
import type { Call } from '../../util/call.js';
import type { Gatherer, Occasion } from '../gatherer.js';

/** Its page may stay open after its requests are forgotten. */
const affected = new WeakSet<Tab>();

async function workFor(tab: Tab) {
  if ([...tab.recorder.network.failures.values()].some(({ blocked }) => blocked)) affected.add(tab);
  return affected.has(tab) ? import('./allowances.js') : undefined;
}

/** Each URL that the guard stopped, with what could answer it. */
export function blockedIn(tab: Tab): ReadonlyMap<string, Unanswered> {
  const urls = [...tab.recorder.network.failures.values()].flatMap(({ url, blocked }) => (blocked ? url : []));
  return new Map([...urls.map((url) => [url, {}] as const), ...(standInsOf(tab)?.cdn?.unanswered ?? [])]);
}

/** Holds back the findings that a blocked asset may have caused. */
export async function withoutDoubtful<T extends PageFinding>(
  tab: Tab,
  call: Call,
  frame: LocalFrame,
  device: Device,
  findings: T[],
): Promise<T[]> {
  return (findings.length ? await workFor(tab) : undefined)?.holdBack(tab, call, frame, device, findings) ?? findings;
}

const fillIn = async ({ tab, call }: Occasion) => (await workFor(tab))?.fillIn(tab, call);

/** Gives blocked fonts a fallback and blocked pictures their size, and marks the errors that follow from a blocked script. */
export const blockedAssets: Gatherer = {
  name: 'Allowing for blocked assets',
  // A font that came only afterwards would move the text that a step has scrolled to.
  beforeSteps: (occasion) => (occasion.request.steps.length ? fillIn(occasion) : undefined),
  beforeRead: fillIn,
  amend: async (occasion, observation) => (await workFor(occasion.tab))?.explain(occasion, observation) ?? observation,
};
