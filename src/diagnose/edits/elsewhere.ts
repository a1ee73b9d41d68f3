// Where an edit would also restyle pages that were not tried, and so must go somewhere narrower. Pure.
import type { Declared } from '../../sources/cascade.js';
import type { ClassRun } from '../../sources/find-class.js';
import type { WrittenTag } from '../../sources/written-tags.js';
import { isLogical } from '../fixes/remedy.js';
import type { Change } from './placement.js';

/** Each is chosen for the other, which such a class gives. */
const PAIRED: Partial<Record<string, { other: string; given: RegExp }>> = {
  color: { other: 'background-color', given: /(^|:)bg-/ },
  'background-color': { other: 'color', given: /(^|:)text-(?!xs|sm|base|lg|\d?xl|left|right|center)/ },
};
const TAG_OF_ANY_PAGE = /^(table|t[dh]|[ou]l|li|p|form|h\d)$/;
const REDESIGNS = /^(display|position|flex-direction|color)$/;

/** With tailwind-merge, a class that a component is given replaces its own. */
export const mergesClasses = ({ file }: ClassRun): boolean => /\b(cn|twMerge|tv)\(/.test(file.text);

const isShared = ({ file }: ClassRun, use?: WrittenTag) => !!use && use.file.path !== file.path;

/** shadcn/ui and its ports put their components in `ui/`. */
export const isOfKit = (run: ClassRun, use?: WrittenTag): boolean =>
  isShared(run, use) && /(^|\/)ui\//.test(run.file.path) && mergesClasses(run);

/** A shared component's class suits its other uses if this one has repainted it with what it has `given`, or if it is a kit's stock class. */
export function suitsOtherUses(
  { property, fix, theme }: Change,
  { run, name }: { run: ClassRun; name: string },
  use: WrittenTag | undefined,
  given: string[] = [],
): boolean {
  const namesSide = property === 'text-align' || Object.keys(fix.set).some(isLogical);
  if (fix.isUndo || namesSide || !isShared(run, use)) return false;
  const pair = PAIRED[property];
  const isOfOneUse = pair ? !theme.isDark : fix.patients.length === 1;
  return given.some((at) => pair?.given.test(at)) || (isOfOneUse && isOfKit(run, use) && !name.includes('['));
}

/** A rule gives a colour and a background that go together. This declaration has replaced the other of the two. */
export function repainterOf(
  { property, fix }: Change,
  winner: Declared,
  declared: Declared[],
  winners: Map<string, Declared>,
): Declared | undefined {
  const other = PAIRED[property]?.other ?? '';
  const repainter = winners.get(other);
  const gaveBoth = declared.some((at) => at.source === winner.source && at.longhands.includes(other));
  if (!repainter || !gaveBoth || fix.isUndo || repainter.source === winner.source) return undefined;
  // One that wins by `!important` alone is in a rule where a new declaration would lose.
  return !winner.important && declared.indexOf(repainter) > declared.indexOf(winner) ? repainter : undefined;
}

export const redesignsEveryPage = ({ fix }: Change, selector: string): boolean =>
  !fix.isUndo && TAG_OF_ANY_PAGE.test(selector) && Object.keys(fix.set).some((name) => REDESIGNS.test(name));
