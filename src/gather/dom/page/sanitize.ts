import {
  attribute,
  attributeNames,
  firstChildOf,
  focusedElement,
  matches,
  nextSiblingOf,
  OVERLAYS,
  shadowOf,
  tagOf,
} from '../../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../../browser/page/refs.js';
import type { Dom, LastDom } from '../../../report/shape.js';
import { BUDGET, LOAD, TIME } from '../../../util/limits.js';
import { collapse, CUT_MARK, escapeMarkup, head, stripInvisible } from '../../../util/text.js';
import { compareWithLast } from './follow-up.js';
import { openTag } from './open-tag.js';
import { fitOutline } from './outline.js';
import { type Piece, PLACE, printWhole, sizeOf, textPiece } from './piece.js';
import { findPlaces } from './places.js';

const words = (list: string) => new Set(list.split(' '));
const DROPPED = words('script style noscript template link meta base title next-route-announcer');
const EMPTIED = words('svg canvas iframe object embed video audio map picture');
const VOID = words('area br col hr img input source track wbr');
const CONTROL_TAGS = words('a button input select textarea summary');
const CONTROL_ROLES = words(
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem combobox textbox ' +
    'searchbox slider spinbutton',
);
const CONTENT_TAGS = words('img picture canvas video audio iframe object embed progress meter td th');
const CONTENT_ROLES = words('img progressbar meter cell gridcell columnheader rowheader');
/** Room for the closing mark, and for masks that are longer than what they hide. */
const RESERVE = 100;

const escapeText = (text: string) => escapeMarkup(text).replaceAll('&quot;', '"');

function addText(parent: Piece, raw: string, wasLonger: boolean, node: Node): void {
  const spaced = stripInvisible(raw).replace(/\s+/g, ' ');
  const text = spaced.trim();
  if (!text) return;
  const kept = text.length > BUDGET.textNode || wasLonger ? head(text, BUDGET.textNode) + CUT_MARK : text;
  const before = spaced[0] === ' ' && parent.children.length ? ' ' : '';
  parent.children.push(textPiece(before + escapeText(kept) + (spaced.endsWith(' ') ? ' ' : ''), node));
}

/** A mark is kept like text on screen. */
const addMark = (parent: Piece, mark: string) => parent.children.push({ ...textPiece(mark), place: PLACE.screen });

function kindOf(element: Element, tag: string, names: string[]): Piece['kind'] {
  const role = (names.includes('role') && attribute(element, 'role')) || '';
  if (CONTROL_TAGS.has(tag) || CONTROL_ROLES.has(role) || names.includes('contenteditable')) return 'control';
  if (CONTENT_TAGS.has(tag) || CONTENT_ROLES.has(role) || names.includes('aria-label')) return 'content';
  return names.includes('tabindex') && attribute(element, 'tabindex') !== '-1' ? 'content' : 'box';
}

type Sanitized = Dom & { complete: boolean };

/** One list of siblings under way. `ends` is false where they go to the piece of an ancestor. */
interface Level {
  next: Node | null;
  piece: Piece;
  depth: number;
  ends: boolean;
}

/** Walks the live tree, since a clone would rerun custom elements' constructors and lose shadow roots. */
class Walk {
  readonly top = textPiece('');
  complete = true;
  readonly #stack: Level[] = [];
  readonly #focused = focusedElement();
  readonly #devTools = new Set<Node>(document.querySelectorAll(OVERLAYS));
  /** In an SVG document the drawing is the page, and its titles are text. */
  readonly #isDrawing = document.documentElement instanceof SVGElement;

  constructor(
    root: Element,
    private readonly frames: Map<Element, string>,
  ) {
    this.#enter(root, this.top, 0);
    const deadline = performance.now() + TIME.walk;
    for (let seen = 0, level; (level = this.#stack.at(-1));) {
      const node = this.complete ? level.next : null;
      if (!node) {
        this.#leave(level);
        continue;
      }
      level.next = nextSiblingOf(node);
      if (node instanceof Text)
        addText(level.piece, node.substringData(0, LOAD.rawText), node.length > LOAD.rawText, node);
      else if (node instanceof Element && !this.#devTools.has(node)) this.#enter(node, level.piece, level.depth);
      if (++seen >= LOAD.domNodes || (seen % 1024 === 0 && performance.now() > deadline)) this.complete = false;
    }
  }

  #enter(element: Element, parent: Piece, depth: number): void {
    const tag = tagOf(element);
    const isDrawn = this.#isDrawing && (tag === 'svg' || tag === 'title');
    if (DROPPED.has(tag) && !isDrawn) return;
    const next = (EMPTIED.has(tag) && !isDrawn) || tag === 'textarea' ? null : firstChildOf(element);
    // Past the depth limit the wrappers go and their content stays, which keeps every later pass shallow.
    if (depth >= LOAD.domDepth && next) {
      if (depth === LOAD.domDepth) addMark(parent, '<!-- deeper wrappers cut -->');
      this.#stack.push({ next, piece: parent, depth: depth + 1, ends: false });
      return;
    }
    const piece = this.#pieceOf(element, tag);
    parent.children.push(piece);
    if (element instanceof HTMLTextAreaElement) addText(piece, element.value.slice(0, LOAD.rawText), false, element);
    const framed = this.frames.get(element);
    if (framed) parent.children.push(textPiece(`<#frame>${framed}</#frame>`, element));
    this.#stack.push({ next, piece, depth: depth + 1, ends: true });

    const shadow = shadowOf(element);
    if (!shadow) return;
    for (const panel of shadow.querySelectorAll(OVERLAYS)) this.#devTools.add(panel);
    const root: Piece = { ...textPiece('<#shadow-root>'), tag: '#shadow-root', close: '</#shadow-root>', kind: 'box' };
    piece.children.push(root);
    this.#stack.push({ next: firstChildOf(shadow), piece: root, depth: depth + 2, ends: true });
  }

  #pieceOf(element: Element, tag: string): Piece {
    const names = attributeNames(element);
    // Comments, since a made-up attribute would end up in a selector.
    const state =
      (names.includes('popover') && matches(element, ':popover-open') ? '<!-- popover open -->' : '') +
      (element === this.#focused ? '<!-- focused -->' : '');
    const kind = kindOf(element, tag, names);
    return {
      tag,
      open: openTag(element, tag, names),
      state,
      close: VOID.has(tag) ? '' : `</${tag}>`,
      children: [],
      kind: state && kind === 'box' ? 'content' : kind,
      place: PLACE.page,
      isFar: false,
      node: element,
    };
  }

  #leave({ next, piece, ends }: Level): void {
    if (next) addMark(piece, '<!-- rest not read -->');
    const last = piece.children.at(-1);
    if (ends && last && !last.tag) last.open = last.open.trimEnd();
    this.#stack.pop();
  }
}

/** Chrome shows JSON and plain text as one `<pre>`. That text is the whole page, so the budget is its only cap. */
function textDocument(max: number): Sanitized | undefined {
  const raw = /html|xml/.test(document.contentType) ? undefined : document.querySelector('body > pre')?.textContent;
  if (raw === undefined) return undefined;
  const wrap = (text: string) => `<body><pre>${text}</pre></body>`;
  // Indentation collapses, so more is read than can be printed.
  const read = head(raw, BUDGET.maxDom * 10);
  const text = escapeText(collapse(stripInvisible(read)));
  const fullLength = wrap(text).length + raw.length - read.length;
  if (fullLength <= max) return { html: wrap(text), fullLength, complete: true };
  const kept = head(text, max - RESERVE - wrap(CUT_MARK).length).replace(/&\w*$/, '');
  return { html: wrap(kept + CUT_MARK), fullLength, complete: true };
}

/** `at` counts the document's elements, which may have changed since. */
export interface ComponentMark {
  at: number;
  tag: string;
  label: string;
}

function markComments(marks: ComponentMark[]): Map<Node | undefined, string> {
  const elements = document.getElementsByTagName('*');
  const comment = (label: string) => `<!-- ${stripInvisible(label).replace(/--+/g, '-')} -->`;
  return new Map(
    marks.flatMap(({ at, tag, label }) => (elements[at]?.localName === tag ? [[elements[at], comment(label)]] : [])),
  );
}

/** With no `max`, a DOM is whole if it fits the usual budget, and else is abridged to a smaller one. */
export const sanitize = (
  max: number | null,
  rootRef: Ref | null,
  frames: [frame: Ref, html: string][],
  last: LastDom | null,
  marks: ComponentMark[],
): Sanitized => {
  const asText = rootRef === null && textDocument(max ?? BUDGET.dom);
  if (asText) return asText;
  const pageRoot = document.documentElement instanceof SVGElement ? document.documentElement : document.body;
  const root = rootRef === null ? pageRoot : elementOf(rootRef);
  if (!root) return { html: '<!-- no <body> found -->', fullLength: 0, complete: true };
  const { top, complete } = new Walk(root, new Map(frames.map(([frame, html]) => [elementOf(frame), html])));
  const size = sizeOf(top);
  const fullLength = size + (complete ? 0 : 1);
  const { reading, changes } = last && complete ? compareWithLast(top, last.reading, size > BUDGET.dom) : {};
  const isShorter = changes !== undefined && changes.length < Math.min(size, BUDGET.abridgedDom - RESERVE);
  if (last?.suffices && isShorter) return { html: changes, fullLength: 0, complete, reading };
  if (size <= (max ?? BUDGET.dom)) return { html: printWhole(top), fullLength, complete, reading };
  const budget = max ?? BUDGET.abridgedDom;
  findPlaces(top, budget, rootRef === null ? undefined : root);
  const html = fitOutline(top, budget - RESERVE, max === null, markComments(marks));
  return { html, fullLength, complete, budget, reading };
};
