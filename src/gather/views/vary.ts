// The page as it was reached, under one condition after another.
import { compareProblems } from '../../compare/problems.js';
import { identityInDocument, type Layout, type PageFinding } from '../../diagnose/finding.js';
import { type FindingKind, ruleOf } from '../../diagnose/rules/index.js';
import { problemOf } from '../../report/problems.js';
import { LensError } from '../../util/errors.js';
import { RESERVE } from '../../util/limits.js';
import { memoize } from '../../util/memoize.js';
import { goOnWithout } from '../../util/swallow.js';
import { keptFinding, type KeptLook } from '../changes/kept-look.js';
import { named, withoutEchoes } from '../findings/accidents.js';
import type { Setting, View } from '../gatherer.js';
import { atOtherSizes, becomeDevice, resizeTo, settleAfterResize } from '../other-sizes.js';
import { Hold } from '../picture/hold.js';
import { picturePage } from '../picture/in-page.js';
import { responsivePage } from '../responsive/sweep.js';
import { type Condition, CONDITIONS } from './conditions.js';
import type { Variation } from './names.js';
import { asViewPicture, failedView, type OtherView, readView } from './view.js';

/** No condition brings about a fault of the source, or a shift that happened as the page loaded. */
const NEVER_MET: FindingKind[] = ['unknown-class', 'layout-shift'];

/** Those that the plain page lacks. A script may have made an element anew for another size, so they are paired as after an edit. */
function lackedByPlain({ findings: plain, looks: { now } }: View, findings: readonly PageFinding[]): PageFinding[] {
  const known = [
    ...plain.map(keptFinding),
    ...now.problems.filter(({ finding }) => finding && !plain.includes(finding)),
  ];
  return compareProblems(known, findings.map(keptFinding)).introduced.flatMap(({ finding }) => finding ?? []);
}

async function newUnder(
  view: View,
  { minds, excuses = [], viewport }: Condition,
  layout: Layout,
): Promise<PageFinding[]> {
  const {
    tab,
    sieve,
    findings: plain,
    looks: { now },
    observation,
  } = view;
  // Another box may now cut the same text, or another part spill from the same box.
  const isNew = ({ kind, ref, otherRef }: PageFinding) =>
    !plain.some((at) => at.kind === kind && (at.ref === ref || (otherRef !== undefined && at.otherRef === otherRef)));
  // A preference may make a sign count that the plain page has, just as it is.
  const isAsInPlain = ({ kind, ref, detail }: PageFinding) =>
    observation.layout?.weak?.some((at) => at.kind === kind && at.ref === ref && at.detail === detail);
  // Another size has all the findings that a look at that size would.
  const strong = lackedByPlain(view, layout.findings).filter(
    (finding) => !isAsInPlain(finding) && (viewport || !finding.isSlight),
  );
  const shown = new Set(now.elements.nodes.map(({ ref }) => ref));
  const wasWeak = new Set(observation.layout?.weak?.flatMap((at) => [identityInDocument(at), `${at.kind} ${at.ref}`]));
  const weak = (now.weak ? (layout.weak ?? []) : []).filter(
    (finding) =>
      minds(finding) &&
      !finding.isSlight &&
      shown.has(finding.ref) &&
      !wasWeak.has(identityInDocument(finding)) &&
      !wasWeak.has(`${finding.kind} ${finding.ref}`),
  );
  const all = [...strong, ...(await named(tab, withoutEchoes(weak, layout.findings)))];
  return sieve.keep(
    all.filter(
      (finding) => isNew(finding) && !finding.isBehindModal && ![...NEVER_MET, ...excuses].includes(finding.kind),
    ),
    problemOf.finding,
  );
}

/** An app may pick its layout or its theme as it loads, and then nobody meets what a switch leaves behind. The view that a load gives, if that is so. */
async function asLoaded(
  view: View,
  name: string,
  setting: Setting,
  found: PageFinding[],
): Promise<OtherView | undefined> {
  const load = async (isTold: boolean) => view.loadedOn?.(setting, isTold).catch(goOnWithout('a second load'));
  const faultsOf = (look?: KeptLook) =>
    lackedByPlain(view, look?.problems.flatMap(({ finding }) => finding ?? []) ?? []).filter(
      ({ kind }) => !ruleOf(kind).isEvent,
    );
  const loaded = found.length ? await load(false) : undefined;
  if (!loaded?.weak || !compareProblems([...loaded.problems, ...loaded.weak], found.map(keptFinding)).introduced.length)
    return undefined;
  const told = (faultsOf(loaded).length ? await load(true) : undefined) ?? loaded;
  const findings = view.sieve.keep(faultsOf(told), problemOf.finding);
  const [picture] = findings.length ? told.pictures : [];
  return { name, findings, errors: [], secrets: told.secrets, picture: picture && asViewPicture(picture, name) };
}

/** A script that has not heard of the condition has not laid its parts out for it, as it would for a person. */
async function withoutStale({ tab }: View, found: PageFinding[], condition: Condition, sparesScripts: boolean) {
  const page = responsivePage(tab.world());
  const meetings = found.map(({ kind, ref, otherRef }) =>
    condition.apply && otherRef !== undefined && ruleOf(kind).exclusiveGroup === 'placement' ? [ref, otherRef] : [],
  );
  const [isUnresized, isUnmoved] = await Promise.all([
    sparesScripts ? page.areLaidOutByScript(found.map(({ ref }) => ref)) : [],
    meetings.flat().length ? page.haveOnePlacedByScript(meetings) : [],
  ]);
  return found.filter((_, at) => !isUnresized[at] && !isUnmoved[at]);
}

async function under(view: View, name: Variation, sparesScripts: boolean): Promise<OtherView> {
  const { tab, call, request } = view;
  const [condition, hold] = [CONDITIONS[name], new Hold()];
  const { viewport = request.viewport } = condition;
  const undo = memoize(async () => {
    await hold.release();
    await condition.undo?.(view);
  });
  try {
    if (!call.allow(1, RESERVE.pictures)) throw new LensError('TIMEOUT', 'The call ran out of time.', '');
    await (condition.viewport && !sparesScripts ? becomeDevice(tab, call, viewport) : resizeTo(tab, viewport));
    const applied = await condition.apply?.(view, hold.in(await tab.world()));
    if (typeof applied === 'string') return { name, findings: [], errors: [applied] };
    const setting = condition.viewport ? { viewport } : applied;
    await picturePage(tab.world()).finishMotion();
    await settleAfterResize(tab, call);
    // A script that has waited for the resize to end may only now have set a transition off.
    await picturePage(tab.world()).finishAnimations();

    const choose = async (layout: Layout) => {
      const found = await newUnder(view, condition, layout);
      const loaded = setting && (await asLoaded(view, name, setting, found));
      if (loaded) return loaded;
      return withoutStale(view, found, condition, sparesScripts);
    };
    return await readView(view, { name, viewport, choose, undo: condition.apply && (() => undo(undefined)) });
  } catch (error) {
    if (call.cancelled) throw error;
    call.gap(`The page was not looked at under ${name}; see views.`, 'layout');
    return failedView(name, error);
  } finally {
    await tab.whenRestored(undo(undefined));
  }
}

export async function varied(view: View): Promise<OtherView[]> {
  const { tab, call, request, hold } = view;
  if (!request.vary.length) return [];
  const obstacle = view.observation.overlay
    ? 'an error covers the page'
    : tab.watchdog.stopped && "the page's scripts were stopped";
  if (obstacle) return request.vary.map((name) => ({ name, findings: [], errors: [`Not tried, since ${obstacle}.`] }));
  // This page is used again.
  const sparesScripts = request.live && (await responsivePage(tab.world()).hasState());
  if (sparesScripts && request.vary.some((name) => CONDITIONS[name].viewport))
    call.remind(
      "To keep this page's state, its scripts were not told of the other sizes, so vary covers what CSS lays out.",
    );
  // Another size may close what the steps have opened, so sizes come last.
  const inTurn = request.vary.toSorted((a, b) => Number(!!CONDITIONS[a].viewport) - Number(!!CONDITIONS[b].viewport));
  const views = await atOtherSizes(tab, hold, { sparesScripts, isLastUse: view.isLastUse }, async () => {
    const seen = new Map<Variation, OtherView>();
    for (const name of inTurn) seen.set(name, { ...(await under(view, name, sparesScripts)), isCondition: true });
    return seen;
  });
  if (request.live) await settleAfterResize(tab, call);
  return request.vary.flatMap((name) => views.get(name) ?? []);
}
