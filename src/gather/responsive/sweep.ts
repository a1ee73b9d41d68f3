import { topFrame } from '../../browser/tab/frames.js';
import type { Viewport } from '../../browser/tab/viewport.js';
import { pageApi } from '../../browser/tab/world.js';
import { identityInDocument, type PageFinding } from '../../diagnose/finding.js';
import { groupBy } from '../../util/group-by.js';
import { BUDGET, LOAD, RESERVE, TIME } from '../../util/limits.js';
import { thresholdsIn } from '../../util/media-widths.js';
import { withoutDoubtful } from '../blocked/blocked.js';
import { confirmFindings } from '../findings/confirm.js';
import type { View } from '../gatherer.js';
import { resizeTo, settleAfterResize } from '../other-sizes.js';
import type * as Api from './page/api.js';
import { firstWidths, NARROWEST, nextWidth, type Samples } from './widths.js';

export const responsivePage = pageApi<typeof Api>('responsive');

const SWEEP_HEIGHT = 800;

const MAX_CONTAINER_THRESHOLDS = 10;
/** Each followed fault costs several samples for each of its edges. */
const MAX_FOLLOWED = 60;
const PROGRESS_EVERY = 8;

export const atWidth = (width: number): Viewport => ({
  name: 'worst width',
  width,
  height: SWEEP_HEIGHT,
  scale: 1,
  mobile: false,
});

export interface Sweep {
  /** By width: the followed faults, the parts on show, and the state of the container queries. */
  samples: Samples;
  /** By width, and then by identity. */
  findings: Map<number, Map<string, PageFinding>>;
  /** The faults whose edges were looked for, with their selectors. The rest look like one of these. */
  followed: Map<string, PageFinding>;
  /** The followed faults whose element was on show without them at some width. */
  passing: Set<string>;
  parts: Map<string, Api.PagePart>;
}

/** Of each run of look-alikes, those that bring the number followed at this width up to what a reply shows. */
function worthFollowing(found: Map<string, PageFinding>, followed: Sweep['followed']): [string, PageFinding][] {
  const fresh = [...groupBy(found, ([, { likeness }]) => likeness).values()].flatMap((group) => {
    const others = group.filter(([key]) => !followed.has(key));
    return others.slice(0, Math.max(0, BUDGET.alike - (group.length - others.length)));
  });
  return fresh.slice(0, MAX_FOLLOWED - followed.size);
}

/** Resizes the loaded page until the widths at which each fault appears are known. */
export async function sweepWidths({ tab, call, tracing }: View, sparesScripts: boolean): Promise<Sweep> {
  const frame = await topFrame(tab);
  const page = responsivePage(frame.world);
  const [media, { conditions, containers }] = await Promise.all([
    tracing.styles.mediaQueries(),
    page.containerQueries(),
  ]);
  await tracing.styles.dispose();
  const thresholds = thresholdsIn(conditions).slice(0, MAX_CONTAINER_THRESHOLDS);
  const queue = firstWidths(thresholdsIn(media));
  const planned = queue.length;
  const deadline = performance.now() + call.allow(TIME.section, RESERVE.pictures);
  const sweep: Sweep = {
    samples: new Map(),
    findings: new Map(),
    followed: new Map(),
    passing: new Set(),
    parts: new Map(),
  };
  const { samples, followed } = sweep;
  const take = async () => {
    const sample = await page.sample(containers, thresholds, [...followed.keys()]);
    const confirmed = await confirmFindings(tab, call, { frame, showsOverlay: false }, sample.findings);
    const certain = await withoutDoubtful(tab, call, frame, 'sweep', confirmed);
    const byScript = sparesScripts ? await page.areLaidOutByScript(certain.map(({ ref }) => ref)) : [];
    const found = new Map(
      certain.filter((_, at) => !byScript[at]).map((finding) => [identityInDocument(finding), finding]),
    );
    return { ...sample, found, fresh: worthFollowing(found, followed) };
  };

  for (let width; (width = queue.shift() ?? nextWidth(samples));) {
    if (performance.now() > deadline || samples.size >= LOAD.sweepSamples) {
      const covered = `The responsive sweep ran out of time: it covered ${NARROWEST} to ${Math.max(NARROWEST, ...samples.keys())} px`;
      if (samples.size < planned) call.gap(`${covered}, and no wider.`, 'layout');
      else call.aside(`${covered}, but some edges are not exact.`);
      break;
    }
    await resizeTo(tab, atWidth(width));
    let sample = await take();
    // A fault that a script is about to lay out again is not one.
    if (sample.fresh.length) {
      await settleAfterResize(tab, call);
      await resizeTo(tab, atWidth(width));
      sample = await take();
    }
    for (const [key, finding] of sample.fresh) followed.set(key, finding);
    const gone = [...followed].filter(
      ([key, { onlyIfPassing }]) => onlyIfPassing && !sweep.passing.has(key) && !sample.found.has(key),
    );
    const shown = gone.length ? await page.onShow(gone.map(([, { ref }]) => ref)) : [];
    for (const [at, [key]] of gone.entries()) if (shown[at]) sweep.passing.add(key);
    for (const part of sample.shown) if (!sweep.parts.has(part.key)) sweep.parts.set(part.key, part);
    sweep.findings.set(width, sample.found);
    samples.set(width, new Set([...sample.shown.map(({ key }) => key), `containers ${sample.containers}`]));
    // One that is followed only from now on may have been there at earlier widths too.
    for (const [at, found] of sweep.findings)
      for (const key of followed.keys()) if (found.has(key)) samples.get(at)?.add(key);
    // The first half of the progress is the steps'.
    if (samples.size % PROGRESS_EVERY === 1)
      call.progress((1 + samples.size / (samples.size + planned / 2)) / 2, `Checked ${samples.size} widths`);
  }
  return sweep;
}
