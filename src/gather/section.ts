import type { Cuts, Draft } from '../report/draft.js';
import type { Problem } from '../report/problems.js';
import type { Finding } from '../report/shape.js';
import { describeEdit } from '../report/wording.js';
import type { Asked, Gatherer } from './gatherer.js';
import type { Picture } from './picture/picture.js';

/** One optional key of the reply. `Data` is all that it found, and `Json` what the reply holds of that. */
export interface Section<Name extends string = string, Data = unknown, Json = unknown> extends Gatherer<Data> {
  name: Name;
  /** For a section that another argument than `include` brings. */
  askedBy?(request: Asked): boolean;
  /** What the reply holds when nothing could be gathered. */
  empty?: Json;

  picturesOf?(data: Data): readonly Picture[];
  toReply(data: Data, cuts: Cuts): Draft<Json>;
  /** Lines for a terminal, by heading. */
  toText(this: void, json: Json): Record<string, string[]>;
  /** What `check` lists of it. */
  toProblems?(data: Data): Problem[];
}

/** Lines that belong together, all but the first indented. */
export const under = (...parts: (string | undefined)[]): string =>
  parts.filter(Boolean).join('\n').replaceAll('\n', '\n    ');

/** An edit says all that its fix does. */
export const causeAndFix = ({ rule, fix, edits }: Pick<Finding, 'rule' | 'fix' | 'edits'>): (string | undefined)[] => [
  rule && `rule: ${rule}`,
  ...(edits?.map((edit) => `edit: ${describeEdit(edit)}`) ?? [fix && `fix: ${fix}`]),
];
