import { deviceOf, type ElementRef, type LocalFrame, seenFromTop } from '../../browser/tab/frames.js';
import type { Tab } from '../../browser/tab/tab.js';
import { pageApi } from '../../browser/tab/world.js';
import type { Frames, Layout, PageFinding } from '../../diagnose/finding.js';
import type * as Api from '../../diagnose/page/api.js';
import { ruleOf, RULES } from '../../diagnose/rules/index.js';
import type { Call } from '../../util/call.js';
import { LOAD, TIME } from '../../util/limits.js';
import { ifRefused } from '../../util/swallow.js';
import { withoutDoubtful } from '../blocked/blocked.js';
import type { Picture } from '../picture/picture.js';
import { confirmFindings } from './confirm.js';

export const diagnosePage = pageApi<typeof Api>('diagnose');

export interface LayoutSubject {
  frames: Frames;
  mobile: boolean;
  showsOverlay: boolean;
  focus?: ElementRef;
  /** The look's own picture of the viewport, if it takes one. */
  picture?: Promise<Picture | undefined>;
}

const rankOf = ({ kind }: PageFinding) => RULES.findIndex((rule) => rule.kind === kind);

/** One frame's layout, with selectors and boxes that hold from the main frame. */
async function readFrame(tab: Tab, call: Call, subject: LayoutSubject, frame: LocalFrame): Promise<Layout> {
  const { frames, focus, mobile } = subject;
  const device = deviceOf(frame, mobile);
  const layout = await diagnosePage(frame.world).readLayout(
    device,
    focus?.frame.world === frame.world ? focus.ref : null,
  );
  // An empty frame is no blank page.
  const claimed = layout.findings.filter(({ kind }) => !frame.owner || ruleOf(kind).scope === 'element');
  if (!claimed.length) return { ...layout, findings: [] };
  const confirmed = await confirmFindings(tab, call, { ...subject, frame }, claimed);
  const fromTop = await seenFromTop(tab, frame);
  const findings = (await withoutDoubtful(tab, call, frame, device, confirmed)).map((finding) => ({
    ...finding,
    frame: frames.findIndex(({ world }) => world === frame.world),
    selector: fromTop.selector(finding.selector),
    box: fromTop.box(finding.box),
    other: finding.other && fromTop.selector(finding.other),
    identity: { ...finding.identity, place: fromTop.selector(finding.identity.place) },
  }));
  return { ...layout, findings };
}

/** The findings of the page and of the local frames on show in it, or of `focus` and what is in it. */
export async function readFindings(tab: Tab, call: Call, subject: LayoutSubject): Promise<Layout> {
  const [top, ...inner] = subject.frames;
  const { focus } = subject;
  const main = await readFrame(tab, call, subject, top);
  const layouts = focus?.frame.owner ? [await readFrame(tab, call, subject, focus.frame)] : [main];
  const judged = new Set([(focus?.frame ?? top).world]);
  for (const frame of inner) {
    const { owner } = frame;
    if (!owner || !judged.has(owner.frame.world)) continue;
    const within = focus?.frame.world === owner.frame.world ? focus.ref : null;
    if (!(await diagnosePage(owner.frame.world).showsFrame(owner.ref, within))) continue;
    const layout = await readFrame(tab, call, subject, frame).catch(ifRefused);
    if (!layout) call.gap('A frame changed while it was measured, so it has no findings.', 'layout');
    else if (judged.add(frame.world)) layouts.push(layout);
  }
  const complete = layouts.every((layout) => layout.complete);
  if (!complete)
    call.gap(
      `Findings cover only part of this page: measuring stops at ${LOAD.measuredElements} elements, ${LOAD.domDepth} levels or ${TIME.walk / 1000} s.`,
      'layout',
    );
  const findings = layouts.flatMap((layout) => layout.findings).sort((a, b) => rankOf(a) - rankOf(b));
  // `changes` compares the elements of the main frame, whichever frame is in focus.
  return { ...main, findings, complete };
}
