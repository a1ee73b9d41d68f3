import type { Evidence } from '../../model/evidence.js';
import { BUDGET, LOAD, TIME } from '../../model/limits.js';
import { ignore, within } from '../../model/waiting.js';
import { type Element, type Place, qualify } from '../frames.js';
import { pageScript } from '../page-scripts.js';
import type { Scene } from '../scene.js';
import type { Tracing } from '../tracing.js';
import { toOutline } from './ax-outline.js';

export async function addAccessibility(
  scene: Scene,
  evidence: Evidence,
  tracing: Tracing,
  focus: Element | undefined,
): Promise<void> {
  const { call, tab, watchdog } = scene;
  const place: Place = focus?.place ?? { world: await tab.world() };
  const { world } = place;
  if (((await world.call('query', '*'))?.matches ?? 0) > LOAD.auditedElements)
    return call.gap(`accessibility was skipped: the page has over ${LOAD.auditedElements} elements.`);

  const { nodes } = await tab.cdp.send('Accessibility.getFullAXTree', { frameId: world.frameId });
  const root = focus && (await world.nodeOf(focus.ref)).backendNodeId;
  const section: NonNullable<Evidence['accessibility']> = (evidence.accessibility = {
    tree: toOutline(nodes, root),
    violations: [],
  });
  if (watchdog.stopped) return call.gap('axe-core was skipped, because it cannot run once scripts are stopped.');

  watchdog.paused = true;
  const auditing = world.run(`${pageScript('axe')};0`).then(() => world.call('audit', focus?.ref ?? null));
  const violations = await within(call.allow(TIME.section, 4000), auditing).finally(() => (watchdog.paused = false));
  if (!violations) {
    if (tab.owned) await tab.cdp.send('Runtime.terminateExecution').catch(ignore);
    return call.gap('axe-core ran out of time, so no violations are listed. Narrow it with selector.');
  }
  if (violations.length > BUDGET.violations)
    call.notice(`violations shows the worst ${BUDGET.violations} of ${violations.length}.`);
  for (const { id, impact, help, selectors, refs, total } of violations.slice(0, BUDGET.violations)) {
    const sources: (string | null)[] = [];
    for (const ref of refs) sources.push((await tracing.element({ place, ref })) ?? null);
    section.violations.push({
      id,
      impact,
      help: total > refs.length ? `${help} (${refs.length} of ${total} elements listed)` : help,
      selectors: await Promise.all(selectors.map((selector) => qualify(place, selector))),
      sources: sources.some(Boolean) ? sources : undefined,
    });
  }
}
