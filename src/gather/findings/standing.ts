// A finding that an edit has left as it was need not be tried again, which would slow every look at its page.
import { hash } from 'node:crypto';
import type { ElementChange } from '../../compare/elements.js';
import type { Explanation, PageFinding } from '../../diagnose/finding.js';
import { isUrl } from '../../project/paths.js';
import { Project } from '../../sources/project.js';

export type Tried = Pick<Explanation, 'rule' | 'because' | 'fix' | 'edits' | 'curedBy'>;

const filesOf = ({ rule, edits = [] }: Explanation) => [
  ...new Set([rule?.place?.path ?? [], ...edits.map(({ file }) => file)].flat()),
];

/** Equal for as long as the files that an explanation names stay as they are. */
export async function basisOf(project: Project, explanation: Explanation): Promise<string> {
  const files = await Promise.all(
    filesOf(explanation).map(async (path) => (isUrl(path) ? undefined : project.at(path))),
  );
  return hash('sha1', JSON.stringify(files.map((file) => file?.text)));
}

/** What trials found in an earlier look, for each finding that is just as it was on a page whose styles and elements are. */
export async function standingExplanations(
  project: Project,
  earlier: readonly PageFinding[],
  findings: readonly PageFinding[],
  changes: readonly ElementChange[],
): Promise<Map<PageFinding, Tried & Pick<PageFinding, 'basis'>>> {
  const isOnlyText = changes.every(
    ({ change, styles }) => !styles.length && change !== 'added' && change !== 'removed',
  );
  const keyOf = ({ kind, selector, detail, box }: PageFinding) => JSON.stringify([kind, selector, detail, box]);
  const known = new Map(isOnlyText ? earlier.map((finding) => [keyOf(finding), finding]) : []);
  const standing = await Promise.all(
    findings.map(async (finding) => {
      const old = known.get(keyOf(finding));
      if (!old?.basis || old.basis !== (await basisOf(project, old))) return [];
      const { rule, because, fix, edits, curedBy, basis } = old;
      return [[finding, { rule, because, fix, edits, curedBy, basis }] as const];
    }),
  );
  // One repair may cure several, so they stand or are tried together.
  return new Map(standing.every(({ length }) => length) ? standing.flat() : []);
}
