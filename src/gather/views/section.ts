import { steady } from '../../compare/steady.js';
import { asCode, upTo } from '../../report/draft.js';
import { draftFindings } from '../../report/parts.js';
import { findingProblems, type Problem } from '../../report/problems.js';
import type { Finding } from '../../report/shape.js';
import { describeFinding } from '../../report/wording.js';
import { BUDGET } from '../../util/limits.js';
import { briefChanges, type Changes, type ChangesData } from '../changes/section.js';
import type { View } from '../gatherer.js';
import { causeAndFix, type Section, under } from '../section.js';
import { varied } from './vary.js';
import { isWorthAPicture, type OtherView } from './view.js';

export interface ViewReport {
  name: string;
  url?: string;
  /** Under a condition, only those that the plain page lacks. */
  findings?: Finding[];
  changes?: Changes;
  errors?: string[];
}

/** What the page's own look has reported already would be the same on every page. */
const withoutShared = ({ looks }: View, view: OtherView): OtherView => {
  const shared = new Set(looks.now.problems.map(({ message }) => steady(message)));
  return { ...view, errors: view.errors.filter((error) => !shared.has(steady(error))) };
};

const hasNews = ({ elements, fixed = [], introduced = [] }: ChangesData) =>
  [elements, fixed, introduced].flat().length > 0;

/** The `look` steps, the conditions of `vary`, and the pages of `also`. */
export const views: Section<'views', OtherView[], ViewReport[]> = {
  name: 'views',
  stage: 'resizes',
  askedBy: ({ vary, also, steps }) => vary.length + also.length > 0 || steps.some(({ action }) => action === 'look'),
  async read(view) {
    const [toured = [], conditions] = [view.toured, await varied(view)];
    const others = (await view.elsewhere)?.map((page) => withoutShared(view, page)) ?? [];
    const all = [
      ...toured,
      ...conditions,
      ...others.map((page) => (isWorthAPicture(page) ? page : { ...page, picture: undefined })),
    ];
    const pictured = all.filter(({ picture }) => picture);
    if (pictured.length > BUDGET.viewPictures)
      view.call.aside(`Only the first ${BUDGET.viewPictures} views with a picture have it.`);
    return all.map((at) => (pictured.indexOf(at) < BUDGET.viewPictures ? at : { ...at, picture: undefined }));
  },
  picturesOf: (all) => all.flatMap(({ picture }) => picture ?? []),
  toReply: (all, cuts) =>
    all.map(({ name, url, findings, changes, errors }) => ({
      name: asCode(name, BUDGET.url),
      url: upTo(url, BUDGET.url),
      findings: draftFindings(findings, cuts, BUDGET.viewFindings, 'A view'),
      changes: changes && hasNews(changes) ? briefChanges.toReply(changes, { ...cuts, notice: () => {} }) : undefined,
      errors: errors.length
        ? cuts.first("A view's errors", errors, BUDGET.viewFindings).map((error) => upTo(error, BUDGET.responseBody))
        : undefined,
    })),
  toText: (all) => ({
    Views: all.map(({ name, findings = [], changes, errors = [] }) => {
      const lines = findings.map((finding) => under(describeFinding(finding), finding.source, ...causeAndFix(finding)));
      return under(
        name + (lines.length + errors.length ? '' : ': sound'),
        ...errors,
        ...lines,
        changes && JSON.stringify(changes),
      );
    }),
  }),
  toProblems: (all) =>
    all.flatMap(({ name, isCondition, findings, errors }) => [
      ...findingProblems(
        findings.map((finding) => ({
          ...finding,
          detail: `${isCondition ? 'under' : 'in'} ${name}, ${finding.detail}`,
        })),
      ).map((problem) => ({
        ...problem,
        box: undefined,
        foundBy: isCondition ? `vary ${name}` : 'views',
      })),
      ...(isCondition ? [] : errors).map((error): Problem => ({
        category: 'errors',
        foundBy: 'views',
        message: `in ${name}, ${error}`,
      })),
    ]),
};
