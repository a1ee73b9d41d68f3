// A box that scrolls, written around a table. Unlike `display: block`, it leaves the table its width where that fits. Pure.
import { textIn } from '../../sources/splice.js';
import type { WrittenTag } from '../../sources/written-tags.js';
import type { Fix, Patient } from '../fixes/diagnosis.js';
import { isJsx } from './in-classes.js';
import { spaceBefore } from './in-styles.js';
import type { Placement } from './placement.js';
import { prefixed } from './tailwind.js';
import type { Theme } from './theme.js';

const END_TAG = '</table>';
/** These tie a tag to its place among its siblings. */
const OF_PLACE = /\s(v-(if|else|for)|\*ng|key=|slot=)/;

export const scrollsTable = ({ set, patients, isUndo }: Fix): boolean =>
  !isUndo && set.display === 'block' && 'overflow-x' in set && patients.every(({ tag }) => tag === 'table');

function scrollerFor(tag: WrittenTag, theme: Theme): string {
  const name = theme.scroller ?? (theme.framework === 'tailwind' ? prefixed('overflow-x-auto', theme) : undefined);
  if (name) return `<div ${isJsx(tag) ? 'className' : 'class'}="${name}">`;
  return isJsx(tag) ? "<div style={{ overflowX: 'auto' }}>" : '<div style="overflow-x: auto">';
}

export function aroundTable({ ref }: Patient, tag: WrittenTag, { set }: Fix, theme: Theme): Placement | undefined {
  const { span, file, name } = tag;
  if (!span || name !== 'table' || OF_PLACE.test(textIn(span))) return undefined;
  const length = file.text.slice(span.end).indexOf(END_TAG);
  const end = span.end + length + END_TAG.length;
  if (length < 0 || file.text.slice(span.end, end).includes('<table')) return undefined;
  const space = /^\n.*/.exec(spaceBefore(span))?.[0] ?? '';
  return {
    tag: span,
    isForAllWidths: true,
    reaches: [{ ref, set, where: {} }],
    write: () => [
      { ...span, end: span.start, text: scrollerFor(tag, theme) + space },
      { file, start: end, end, text: `${space}</div>` },
    ],
  };
}
