import type { Ref } from '../../browser/page/refs.js';
import type { ElementRef, LocalFrame } from '../../browser/tab/frames.js';
import { pageApi, type World } from '../../browser/tab/world.js';
import type { Dom } from '../../report/shape.js';
import { BUDGET, LOAD } from '../../util/limits.js';
import { memoize } from '../../util/memoize.js';
import { goOnWithout, ifRefused } from '../../util/swallow.js';
import type { Occasion } from '../gatherer.js';
import { componentMarks } from './components.js';
import type * as Api from './page/api.js';

const inPage = pageApi<typeof Api>('dom');
/** The share of the budget that all frames get together. */
const FRAMES_SHARE = 0.5;

/** The sanitized DOM of `focus`, or of the first of `frames`, with each frame's content written into its parent. */
export async function readDom(
  occasion: Occasion,
  frames: [LocalFrame, ...LocalFrame[]],
  focus?: ElementRef,
): Promise<Dom> {
  const { call, request } = occasion;
  const { maxDomChars, lastDom } = request;
  const max = maxDomChars ?? BUDGET.dom;
  const root = focus?.frame ?? frames[0];
  const contents = memoize<World, [Ref, string][]>(() => []);
  const share = Math.floor((max * FRAMES_SHARE) / (frames.length - 1));
  let cutFromFrames = 0;
  for (const { world, owner } of frames.toReversed()) {
    if (!owner || world === root.world) continue;
    const framed = await inPage(world).sanitize(share, null, contents(world), null, []).catch(ifRefused);
    if (!framed || framed.html === '<body></body>') continue;
    cutFromFrames += Math.max(0, framed.fullLength - framed.html.length);
    contents(owner.frame.world).push([owner.ref, framed.html]);
  }
  const mayBeAbridged = maxDomChars === undefined && !lastDom?.suffices && !root.owner;
  const marks = mayBeAbridged ? await componentMarks(occasion).catch(goOnWithout('components')) : [];
  const reading = inPage(root.world).sanitize(
    maxDomChars ?? null,
    focus?.ref ?? null,
    contents(root.world),
    (!focus && lastDom) || null,
    marks ?? [],
  );
  const { fullLength, complete, ...dom } = await reading;
  if (!complete)
    call.aside(
      `The page is too large to read whole (the limit is ${LOAD.domNodes} nodes). Use selector for the part that you need.`,
    );
  return { ...dom, fullLength: fullLength && fullLength + (focus ? 0 : cutFromFrames) };
}
