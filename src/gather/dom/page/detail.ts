// How much of an opening tag is printed when the DOM is over budget. Pure.
import { isMadeUpId } from '../../../util/class-names.js';
import type { Piece } from './piece.js';

/** Each level adds to the one before: what it is and its state, what to select it by, its classes, everything. */
export const DETAIL = { none: 0, meaning: 1, handles: 2, classes: 3, all: 4 } as const;
export type Detail = (typeof DETAIL)[keyof typeof DETAIL];

export interface Attribute {
  name: string;
  /** With its leading space. */
  markup: string;
  detail: Detail;
}

const MEANING =
  /^(role|type|alt|placeholder|value|label|hidden|disabled|checked|selected|open|(col|row)span|data-(state|highlighted)|aria-(label|expanded|selected|checked|pressed|current|invalid|disabled|sort|valuenow))$/;
/** Values that say no more than their absence does. */
const USUAL =
  /^ (role="(none|presentation|(grid)?cell)"|type="button"|(col|row)span="1"|alt=""|data-state="(closed|inactive|unchecked|off)"|aria-(?!label)\w+="(false|none)")$/;
const HANDLES = /^(id|name|href|for|data-(test|cy|qa).*)$/;

function detailOf(name: string, markup: string, { children, kind }: Piece, hasText: boolean): Detail {
  if (name === 'class') return DETAIL.classes;
  // A tooltip is the only name of many an icon button.
  if (name === 'title' && !hasText && (kind !== 'box' || !children.length)) return DETAIL.meaning;
  if (MEANING.test(name)) return USUAL.test(markup) ? DETAIL.classes : DETAIL.meaning;
  return HANDLES.test(name) ? DETAIL.handles : DETAIL.all;
}

/** The attributes in `piece.open`, whose values hold no raw quote. */
export function attributesOf(piece: Piece, hasText: boolean): Attribute[] {
  return (piece.open.match(/ [^\s=>]+(?:="[^"]*")?/g) ?? []).map((markup) => {
    const name = markup.slice(1, markup.includes('=') ? markup.indexOf('=') : undefined);
    return { name, markup, detail: detailOf(name, markup, piece, hasText) };
  });
}

/** A utility for a state, such as `hover:` or `data-[open]:`, rather than for a screen, a theme or a direction. */
const isForAState = (name: string) =>
  name
    .replace(/^((max-)?(sm|md|lg|\d?xl)|dark|rtl|ltr):/, '')
    .replace(/\[.*?\]/g, '[]')
    .includes(':');

/** A tag without what says nothing of the page as it is now: such utilities, and ids that a library made up. */
export const briefTag = (open: string): string =>
  open
    .replace(/ class="([^"]*:[^"]*)"/, (_, list: string) => {
      const kept = list
        .replace(/\S+(?=…\[truncated\]$)/, '')
        .split(' ')
        .filter((name) => !isForAState(name));
      return kept.length ? ` class="${kept.join(' ')}"` : '';
    })
    .replace(/ id="([^"]*)"/, (markup, id: string) => (isMadeUpId(id) ? '' : markup));

export function shortenTags(piece: Piece): void {
  if (piece.isFar) return;
  if (piece.tag) piece.open = briefTag(piece.open);
  piece.children.forEach(shortenTags);
}
