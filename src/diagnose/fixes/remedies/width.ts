// For what is too wide for its place, or has been left too little room.
import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { blockOf, chain, holds, isInSentence, isOutOfFlow, overhang } from '../../../layout/tree.js';
import { heightOf, ROUNDING, widthOf } from '../../../util/geometry.js';
import { only } from '../../../util/only.js';
import { labelOfControl, lineCountOf } from '../../controls.js';
import { barEdge } from '../../layers.js';
import type { Fault } from '../../rule.js';
import {
  add,
  type Declarations,
  inside,
  isRigid,
  isSet,
  originOf,
  type Remedy,
  replace,
  undo,
  upFrom,
} from '../remedy.js';
import { fewerColumns } from './columns.js';
import { breakRows, holdWidth, inFlow, isRow, isTopRow } from './rows.js';

const MAX_EACH = 3;
const MAX_TWINS = 11;
/** An address or a key, which has no place to break at. Words and most e-mail addresses are shorter. */
export const UNBROKEN = /\S{32}/;
/** A narrower box, in px, has been squeezed, and its words are not too long. */
const MIN_COLUMN = 240;
/** A column of so many px has room for an ordinary name. */
const MIN_ROOMY_COLUMN = 200;
/** A shorter text is a label, which means nothing once it is cut short. */
const MAX_LABEL = 24;
/** A longer one is a name from the data, for which no box should grow. */
const MAX_WIDENING_LABEL = 36;
/** A box that is held to this many px was made for one line. */
const MAX_STRIP = 56;
/** The share of a table that has no room. */
const FAR_TOO_WIDE = 0.4;

const LONG_NAME = /^\S{24,}$/;

export const widestFirst = (nodes: Measured[]) => nodes.toSorted((a, b) => widthOf(b.rect) - widthOf(a.rect));

const sharesRow = (text: Measured) =>
  upFrom(blockOf(text))
    .slice(0, MAX_EACH)
    .some(
      ({ parent }) => parent && isRow(parent) && parent.live.css('flex-wrap') === 'nowrap' && inFlow(parent).length > 1,
    );

/** It fits its own place, and no width would do for every address that it may hold. */
const holdsLongWord = (page: MeasuredPage, node: Measured) =>
  overhang(node.rect, (node.parent ?? node).rect) <= ROUNDING &&
  inside(page, node).some(
    ({ text, lines }) => UNBROKEN.test(text) && lines.some(({ right }) => right > node.rect.right),
  );

/** Where a parent is as wide as what it holds, a twin with the same size keeps it so. */
function freeSize(node: Measured, property: string): Remedy[] {
  const isTwin = (at: Measured) =>
    at !== node && at.name === node.name && at.live.css(property) === node.live.css(property);
  const also = node.parent?.children.filter(isTwin).slice(0, MAX_TWINS) ?? [];
  return undo(node, property).flatMap((remedy) => (also.length ? [remedy, { ...remedy, also }] : remedy));
}

/** Turns off what fixes a box's width, or its text's. */
export function freeWidth({ node, other }: Fault, page: MeasuredPage): Remedy[] {
  const { sizedBy } = node.live;
  // A badge or a cell that holds one label may grow with it, where a column may not.
  const label = other && holds(other, node) && other.live.sizedBy === 'width' ? labelOfControl(page, other) : undefined;
  const holdsOneLabel = other && label?.lines.length === 1 && label.text.length <= MAX_WIDENING_LABEL;
  const hasMarginsBesideAll =
    node.live.css('width') === '100%' && (isSet(node, 'margin-left') || isSet(node, 'margin-right'));
  const outgrowsLimit =
    node.text.length <= MAX_LABEL && node.lines.some((line) => widthOf(line) > widthOf(node.rect) + ROUNDING);
  const isPadded = node.live.css('box-sizing') === 'content-box' && /%$/.test(node.live.css('width'));

  return [
    ...(node.ignoresScrollbar && sizedBy
      ? [
          {
            ...replace(node, sizedBy, '100%'),
            also: inside(page, node).filter((at) => at !== node && at.ignoresScrollbar),
          },
        ]
      : []),
    ...(sizedBy && node.role !== 'media' && !holdsLongWord(page, node) ? freeSize(node, sizedBy) : []),
    ...(outgrowsLimit ? undo(node, 'max-width') : []),
    ...(hasMarginsBesideAll ? undo(node, 'width') : []),
    ...(isPadded ? [add(node, { 'box-sizing': 'border-box' }, 'has its padding added to its width')] : []),
    ...(holdsOneLabel ? undo(other, 'width') : []),
    ...letWrap(page, node, false),
  ];
}

/** One text of a bar or a row was kept on its line on purpose, so `isLabel` comes after all else. One with an ellipsis stays so. */
function letWrap(page: MeasuredPage, node: Measured, isLabel: boolean): Remedy[] {
  const unbroken = inside(page, node).filter((at) => {
    const hasEllipsis = () =>
      at.elides || at.innerClip.x?.elides === true || at.live.css('text-overflow') === 'ellipsis';
    const value = at.text && !hasEllipsis() ? at.live.css('white-space') : '';
    return /^(nowrap|pre)$/.test(value) && (value === 'nowrap' && (at.live.inBar || sharesRow(at))) === isLabel;
  });
  return widestFirst(unbroken)
    .slice(0, MAX_EACH)
    .flatMap((at) =>
      at.live.css('white-space') === 'pre'
        ? replace(originOf(at, 'white-space'), 'white-space', 'pre-wrap')
        : undo(at, 'white-space'),
    );
}

/** A page whose boxes were sized with the usual reset in mind, which it lacks. */
export function resetBoxSizing({ node }: Fault, { nodes: [body] }: MeasuredPage): Remedy[] {
  const isPadded = (at: Measured) =>
    at.live.css('box-sizing') === 'content-box' && parseFloat(at.live.css('padding-left')) > 0;
  if (!body || !isPadded(node) || body.live.css('box-sizing') !== 'content-box') return [];
  const because = 'and all in it have their padding added to their widths, for want of a box-sizing reset';
  return [{ ...add(body, { 'box-sizing': 'border-box' }, because), everywhere: true }];
}

const isItem = (at: Measured) => !isOutOfFlow(at) && (isRow(at.parent) || !!at.parent?.display.includes('grid'));

const unshrinkingItems = (node: Measured) =>
  upFrom(node)
    .filter((at) => isItem(at) && at.live.css('min-width') === 'auto')
    .slice(0, MAX_EACH);

const shrink = (item: Measured) =>
  add(
    item,
    { 'min-width': '0' },
    `is a ${isRow(item.parent) ? 'flex' : 'grid'} item, which does not shrink below its content`,
  );

function shrinkItems(node: Measured): Remedy[] {
  const items = unshrinkingItems(node);
  const [first, ...outer] = items;
  return [...items.map(shrink), ...(first && outer.length ? [{ ...shrink(first), also: outer }] : [])];
}

/** A text field asks for the room of twenty letters, whatever its column has. */
function fitFields(page: MeasuredPage, row: Measured): Remedy[] {
  const isUnsized = (at: Measured) => at.tag === 'input' && at.live.takesText && at.live.css('width') === 'auto';
  const field = row.display.includes('grid') ? only(inside(page, row).filter(isUnsized)) : undefined;
  return field ? [add(field, { width: '100%' }, "has no width, so it keeps the browser's")] : [];
}

/** A name in a row, or a text that may not wrap, is cut short, where a paragraph's would be broken. */
function truncate(text: Measured): Remedy[] {
  const block = blockOf(text);
  const isStrip = /px$/.test(block.live.css('height')) && heightOf(block.rect) <= MAX_STRIP;
  const isOneLine = (sharesRow(text) && !isInSentence(text)) || isStrip || text.live.css('white-space') === 'nowrap';
  const holdsControl = block.role === 'link' ? block.children.some(({ hasControl }) => hasControl) : block.hasControl;
  if (!isOneLine || holdsControl || lineCountOf(text) > 1 || /flex|grid/.test(block.display)) return [];
  return withEllipsis(block);
}

function withEllipsis(block: Measured, more: Declarations = {}): Remedy[] {
  const set = { overflow: 'hidden', 'text-overflow': 'ellipsis', ...more };
  const cut = add(block, set, 'has a text that is too long, and no ellipsis');
  const outer = block.parent ? unshrinkingItems(block.parent) : [];
  return [cut, ...outer.map((item, at) => ({ ...cut, needs: { ...shrink(item), also: outer.slice(0, at) } }))];
}

/** A bar has room for one line of its title. */
export function truncateTitle({ node }: Fault, page: MeasuredPage): Remedy[] {
  const titles =
    isTopRow(node) || barEdge(page, node) === 'top' ? inside(page, node).filter((at) => lineCountOf(at) > 1) : [];
  return titles.slice(0, 1).flatMap((title) => withEllipsis(blockOf(title), { 'white-space': 'nowrap' }));
}

/** An ellipsis that was asked for does nothing until its box has a limit. */
function limitEllipses(page: MeasuredPage, node: Measured): Remedy[] {
  const isIdle = (at: Measured) =>
    !!at.text &&
    !!at.parent &&
    widthOf(at.rect) > widthOf(blockOf(at.parent).rect) + ROUNDING &&
    at.live.css('text-overflow') === 'ellipsis';
  return inside(page, node)
    .filter(isIdle)
    .slice(0, MAX_EACH)
    .map((at) =>
      add(at, at.inline ? { display: 'block' } : { 'max-width': '100%' }, 'has an ellipsis, and no limit to cut it at'),
    );
}

/** Any paragraph, item or heading of an article may come to hold a long word, so the article is told to break it. */
function proseAround(block: Measured): Measured[] {
  const holder = upFrom(block).find(({ tag, live }) => live.classes.length > 0 || /^(article|main)$/.test(tag));
  const isOneOfMany = /^(p|li|h\d)$/.test(block.tag) && (block.parent?.children.length ?? 0) > 1;
  return isOneOfMany && holder?.parent && holder !== block ? [holder] : [];
}

/** What to add so that a wide thing fits. */
export function makeFit(fault: Fault, page: MeasuredPage): Remedy[] {
  const { node } = fault;
  const around = upFrom(node);
  const reachesEnd = (at: Measured) =>
    at.lines.some(({ right }) => right >= Math.min(at.rect.right, blockOf(at).rect.right) - ROUNDING);
  const unbroken = inside(page, node).filter(reachesEnd);
  const longWords = unbroken.filter(({ text }) => UNBROKEN.test(text));

  const inProse = unbroken.filter(
    (at) => widthOf(blockOf(at).rect) >= MIN_COLUMN && at.live.css('white-space') === 'normal',
  );
  const longNames = unbroken.filter(
    ({ text, live }) => LONG_NAME.test(text) || (text.length > MAX_LABEL && live.css('white-space') === 'nowrap'),
  );
  const tooWide = around.filter((at) => at.parent && widthOf(at.rect) > widthOf(at.parent.rect) + ROUNDING);
  return [
    ...limitEllipses(page, node),
    ...shrinkItems(node),
    ...fitFields(page, node),
    // No number of columns has room for any address, nor does one long name call for wider ones.
    ...(longWords.length || longNames.some((at) => widthOf(blockOf(at).rect) >= MIN_ROOMY_COLUMN)
      ? []
      : fewerColumns(fault, page)),
    ...longNames.slice(0, MAX_EACH).flatMap(truncate),
    // Only a word that is wider than the whole column is broken by this.
    ...inProse
      .slice(0, 1)
      .flatMap((at) => [...proseAround(blockOf(at)), blockOf(at)])
      .map((at) => add(at, { 'overflow-wrap': 'break-word' }, 'may not break a word that is wider than its lines')),
    ...longWords
      .slice(0, MAX_EACH)
      .map((at) => add(at, { 'overflow-wrap': 'anywhere' }, 'has a word that is too long, and may not break it')),
    ...tooWide
      .filter((at) => !isSet(at, 'max-width') && at.role !== 'media')
      .map((at) => add(at, { 'max-width': '100%' }, 'has no max-width, so it grows past its parent')),

    ...holdWidth(fault, page),
    ...breakRows(fault, page),
    ...letWrap(page, node, true),
    ...(isRow(node.parent) ? undo(node, 'flex-shrink', 'flex-basis') : []),
  ];
}

const rigidAt = (page: MeasuredPage, node: Measured) => [...upFrom(node), ...inside(page, node)].find(isRigid);

/** For a table, a formula or a code sample, which cannot be made narrower. */
export function scrollSideways({ node }: Fault, page: MeasuredPage): Remedy[] {
  const rigid = rigidAt(page, node);
  if (!rigid) return [];
  const isNarrower = (at: Measured) => widthOf(at.rect) < widthOf(rigid.rect) - ROUNDING;
  const holder = rigid.tag === 'table' ? (upFrom(rigid).find(isNarrower) ?? rigid.parent) : rigid;
  if (!holder) return [];
  const because = 'cannot hold its content, and does not scroll';
  const isWrapper =
    holder.parent &&
    chain(rigid, holder.parent)
      .slice(1)
      .every(({ children }) => children.length <= 1);
  return [
    ...(isWrapper ? [add(holder, { 'overflow-x': 'auto' }, because)] : []),
    // A formula's exponents stand out of its box, where a scroller would cut them.
    ...(/^(table|pre)$/.test(rigid.tag)
      ? []
      : [add(holder, { 'overflow-x': 'auto', 'padding-block': '8px' }, because)]),
    add(rigid, { display: 'block', 'max-width': '100%', 'overflow-x': 'auto' }, 'cannot be narrower than its content'),
  ];
}

/** Nothing that is done to its cells would make such a table fit. */
export function scrollWideTable(fault: Fault, page: MeasuredPage): Remedy[] {
  const table = rigidAt(page, fault.node);
  const isTooFull =
    table?.tag === 'table' && table.live.sizedBy !== 'width' && fault.size > widthOf(table.rect) * FAR_TOO_WIDE;
  return isTooFull ? scrollSideways(fault, page) : [];
}

export const widen = ({ node }: Fault): Remedy[] => undo(node, 'max-width');
