// Chooses for each cause the edit to propose: one that is taken back, or its fix in the project's words.
import { isDeepStrictEqual } from 'node:util';
import { deviceOf } from '../../browser/tab/frames.js';
import type { Span } from '../../sources/splice.js';
import { RESERVE } from '../../util/limits.js';
import { goOnWithout } from '../../util/swallow.js';
import { Editor, type Proposal } from '../edits/editor.js';
import type { Reversal } from '../edits/placement.js';
import { Undoer } from '../edits/undoer.js';
import type { PageFinding } from '../finding.js';
import { type Case, casesOf, type TrialSetting } from './cases.js';
import type { Diagnosis, Fix } from './diagnosis.js';

/** A remedy that cannot be written in the project gives way to another for the same cause, so many times. */
const ROUNDS = 3;
const MAX_EDITED = 8;
/** A length that the browser worked out, and nobody wrote. */
const COMPUTED = /\d\.\d+px/;

interface Tools {
  editor: Editor;
  undoer: Undoer<PageFinding>;
}

const isAtEdit = ({ placements }: Proposal, edited: Span[]) =>
  placements
    .flatMap((placement) => placement.write() ?? [])
    .some((own) =>
      edited.some(({ file, start, end }) => file.path === own.file.path && start <= own.end && own.start <= end),
    );

/** An edit that is taken back in its own words comes first, unless it would take back more than the fix does. */
async function proposalFor(
  { frames: [frame], viewport, undo, since }: TrialSetting,
  { editor, undoer }: Tools,
  { findings, diagnosis: { fix } }: Case,
  others: PageFinding[],
  isFirstTry: boolean,
) {
  const subjectsOf = (some: PageFinding[]) => some.map(({ kind, ref }) => ({ kind, ref }));
  const where = [
    subjectsOf(findings),
    subjectsOf(others.filter((at) => !findings.includes(at))),
    deviceOf(frame, viewport.mobile),
    undo ? Infinity : viewport.width,
  ] as const;
  const reversals = isFirstTry && findings.some((finding) => undoer.fresh.includes(finding)) ? undoer.reversals : [];
  const isNoMore = ({ lost, isIndivisible }: Reversal) => {
    const own = lost.filter(({ ref }) => fix?.patients.some((patient) => patient.ref === ref));
    return (
      own.length > 0 && (isIndivisible || own.every(({ set }) => Object.keys(set).every((name) => fix?.set[name])))
    );
  };
  const isSayable = fix?.isUndo && !Object.values(fix.set).some((value) => COMPUTED.test(value));
  const exact = isSayable ? reversals.filter(isNoMore) : reversals;
  const taken = await undoer.takeBack(exact, findings);
  if (taken) return taken;
  const own = fix && (isSayable || !fix.isUndo) ? await editor.propose(fix, ...where) : undefined;
  const rest = reversals.filter((at) => !exact.includes(at));
  const places = rest.flatMap(({ splices }) => splices);
  // An undo that is written away from the edit would only lie on top of it.
  if (own && (!own.isUndo || isAtEdit(own, places))) return own;
  // And a colour there may be another theme's.
  const [edited = [], setsColour] = [since?.edited, Object.keys(fix?.colours ?? {}).length > 0];
  const isAstray = own && setsColour && edited.length > 0 && !isAtEdit(own, edited);
  return (await undoer.takeBack(rest, findings)) ?? (isAstray ? undefined : own);
}

/** An undo may have no place where a new declaration has one, a colour no name where another has, and a scroller no line where its table has. */
const hasOtherWays = ({ isUndo, colours, set }: Fix) =>
  isUndo ?? (Object.keys(colours).length > 0 || 'overflow-x' in set);

/** Once a trial has shown the cause, a remedy for anything else treats a symptom. */
const mayStandIn = ({ blames }: Diagnosis, earlier?: Diagnosis) =>
  earlier?.fix?.isUndo ?? isDeepStrictEqual(blames, earlier?.blames);

/** Cases that can be written as edits, for the findings of `first`. One line may also make others of `all`, which its edit then cures. */
export async function withProposals(
  setting: TrialSetting,
  tools: Tools,
  first: Case[],
  all: PageFinding[],
): Promise<Case[]> {
  const {
    frames: [frame],
    call,
    since,
  } = setting;
  const [written, passOver]: [Case[], string[]] = [[], []];
  const mayBeEdited = ({ diagnosis, findings }: Case) =>
    diagnosis.fix ?? findings.some((finding) => since?.isNew(finding));
  for (
    let round = 1, open = first.filter(mayBeEdited).slice(0, MAX_EDITED);
    open.length && call.allow(1, RESERVE.pictures);
    round++
  ) {
    const left = new Map<PageFinding, Diagnosis>();
    for (const each of open) {
      const { diagnosis } = each;
      const unwritten = all.filter((finding) => !written.some(({ findings }) => findings.includes(finding)));
      if (!each.findings.some((finding) => unwritten.includes(finding))) continue;
      const proposal = await proposalFor(setting, tools, each, unwritten, round === 1).catch(goOnWithout('edits'));
      const isCured = ({ kind, ref }: PageFinding) =>
        (proposal?.cures ?? proposal?.subjects)?.some((at) => at.kind === kind && at.ref === ref);
      const findings = [
        ...new Set([...(proposal?.subjects.length ? [] : each.findings), ...unwritten.filter(isCured)]),
      ];
      // A fix that was found by trying is not the repair that taking back an edit makes.
      if (proposal)
        written.push({ findings, diagnosis: proposal.isUndo && !diagnosis.fix?.isUndo ? {} : diagnosis, proposal });
      else if (diagnosis.fix && hasOtherWays(diagnosis.fix) && round < ROUNDS) {
        passOver.push(diagnosis.remedy ?? '');
        for (const finding of findings) left.set(finding, diagnosis);
      }
    }
    // The last round is left to new declarations.
    const next = round + 1 < ROUNDS ? setting : { ...setting, since: undefined };
    const others = left.size ? await casesOf(next, frame, [...left.keys()], passOver) : [];
    open = others.filter(({ findings, diagnosis }) => findings.some((at) => mayStandIn(diagnosis, left.get(at))));
  }
  return written;
}
