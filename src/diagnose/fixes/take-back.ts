// Finds the cases that the least part of an edit cures when it is taken back. They need no search.
import type { LocalFrame } from '../../browser/tab/frames.js';
import { textIn } from '../../sources/splice.js';
import { only } from '../../util/only.js';
import type { Reversal } from '../edits/placement.js';
import { asProposal, type Undoer } from '../edits/undoer.js';
import type { PageFinding } from '../finding.js';
import { type Case, fixesPage, type Losses } from './cases.js';

const propertiesOf = ({ lost }: Reversal) => [...new Set(lost.flatMap(({ set }) => Object.keys(set)))];

/** An edit that only added utilities to one string comes apart into one for each that gives one property. */
async function partsOf(frame: LocalFrame, reversal: Reversal, earlier: Losses['classes']): Promise<Reversal[]> {
  const [splice, ref, properties] = [only(reversal.splices), reversal.lost[0]?.ref, propertiesOf(reversal)];
  if (!splice || splice.text || ref === undefined || properties.length < 2) return [];
  const makers = await fixesPage(frame.world).gainedUtilities({ ref, classes: earlier.get(ref) }, properties);
  const words = [...textIn(splice).matchAll(textIn(splice).startsWith(' ') ? / \S+/g : /\S+ /g)];
  if (makers.includes(null) || words.length < 2) return [];
  return properties.flatMap((name, at) => {
    const word = words.find(([text]) => text.trim() === makers[at]);
    if (!word || !only(makers.filter((maker) => maker === makers[at]))) return [];
    const start = splice.start + word.index;
    const lost = reversal.lost.flatMap(({ ref, set }) => (set[name] ? { ref, set: { [name]: set[name] } } : []));
    return { ...reversal, splices: [{ ...splice, start, end: start + word[0].length }], lost, isAll: false };
  });
}

/** The parts of an edit that can be taken back, smallest first. */
export async function reversalsIn(frame: LocalFrame, { reversals = [], classes }: Losses): Promise<Reversal[]> {
  const parts = await Promise.all(reversals.map((reversal) => partsOf(frame, reversal, classes)));
  return reversals.flatMap((whole, at) => [...(parts[at] ?? []), whole]);
}

/** A change of one property is the least that can be taken back. */
export async function casesTakenBack(
  frame: LocalFrame,
  undoer: Undoer<PageFinding>,
  earlier?: Losses['classes'],
): Promise<Case[]> {
  const least = undoer.reversals.filter((reversal) => only(propertiesOf(reversal)));
  await undoer.tryAll(least);
  const cures = await Promise.all(
    least.map(async (reversal) => (undoer.fallsShort(reversal) ? [] : undoer.curedBy(reversal))),
  );
  const cases = least.map(async (reversal, at) => {
    const findings = (cures[at] ?? []).filter((finding) => !cures.slice(0, at).flat().includes(finding));
    const [[first], [property]] = [findings, propertiesOf(reversal)];
    if (!first || !property) return [];
    const changed = reversal.lost.map(({ ref }) => ({ ref, classes: earlier?.get(ref) }));
    const diagnosis = await fixesPage(frame.world).blameChange(first.ref, changed, property);
    return { findings, diagnosis, proposal: asProposal(reversal) };
  });
  return (await Promise.all(cases)).flat();
}
