// Where a property has no effect. Each row is true of Chrome, which differs here and there from other browsers.

/** How an element is laid out. */
export interface Context {
  /** Computed, so a float or a flex item is already a block. */
  display: string;
  position: string;
  /** Of the box that lays it out, which is past any parent with `display: contents`. */
  parentDisplay: string;
  floated: boolean;
  /** An image, a frame, a form control and the like: the browser draws the inside, and sizes it even when inline. */
  replaced: boolean;
  /** A replaced element that `object-fit` applies to. */
  hasObject: boolean;
  /** A `<select>` that the browser keeps at a normal line height. */
  isNativeSelect: boolean;
  /** Its scrolling is the viewport's, or may be. */
  isRoot: boolean;
  scrolls: boolean;
  overflowsVisibly: boolean;
  vertical: boolean;
  hasColumns: boolean;
  inColumns: boolean;
  inGrid: boolean;
  hasInset: boolean;
  collapsesBorders: boolean;
  /** It is or holds a table or a cell, which inherited table properties reach. */
  holdsTable: boolean;
  /** Its parent is a plain block that takes its height from its content. */
  parentHeightIsAuto: boolean;
  /** Lines of text, if it holds nothing but one run of them. */
  lines: number;
  /** The sides whose `border-style` is `none`. */
  unbordered: string[];
}

interface Row {
  /** Physical longhands. */
  properties: RegExp;
  value?: RegExp;
  /** Why they do nothing here, if they do not. */
  why(context: Context, property: string): string | false;
}

/** Chrome balances no block of more lines. */
const BALANCED_LINES = 6;

/** `-webkit-box` takes some of flexbox's properties, so nothing is claimed of it. */
const isFlex = (display: string) => /flex|box$/.test(display);
const isFlexOrGrid = (display: string) => isFlex(display) || display.includes('grid');
const isOutOfFlow = ({ position }: Context) => position === 'absolute' || position === 'fixed';
const isItem = (at: Context) => isFlexOrGrid(at.parentDisplay) && !isOutOfFlow(at);
const isInline = (at: Context) => /^(inline|ruby|ruby-text)$/.test(at.display) && !at.replaced;
const isTable = ({ display }: Context) => /^(inline-)?table$/.test(display);
const isTrack = (at: Context) => /^table-(row|column|header|footer)/.test(at.display) && !at.replaced;
const isTablePart = (at: Context) => isTrack(at) || (at.display === 'table-cell' && !at.replaced);
const isRow = (at: Context) => isTrack(at) && !at.display.includes('column');

const own = ({ display }: Context, needed: string) => `it needs ${needed}, and this element is display: ${display}`;
const asChild = (at: Context, needed: string) =>
  isOutOfFlow(at) && isFlexOrGrid(at.parentDisplay)
    ? `position: ${at.position} takes this element out of its parent's layout`
    : `it needs a parent with ${needed}, and this element's is display: ${at.parentDisplay}`;
const asInline = (at: Context) => isInline(at) && own(at, 'a box such as inline-block or block');
const ignoredBy = ({ display }: Context) => `a box with display: ${display} ignores it`;

const ROWS: Row[] = [
  {
    properties:
      /^((min-|max-)?(width|height)$|margin-|padding-|background-|border-.*-(width|radius)|overflow-[xy]|transform$|opacity|position$|anchor-name|content-visibility)/,
    why: ({ display }) => display === 'contents' && 'display: contents leaves this element with no box of its own',
  },
  {
    properties: /^flex-(direction|wrap)$/,
    why: (at) => !isFlex(at.display) && !at.replaced && own(at, 'display: flex'),
  },
  {
    properties: /^flex-(grow|shrink|basis)$/,
    why: (at) =>
      (!isFlex(at.parentDisplay) || (isOutOfFlow(at) && at.parentDisplay.includes('flex'))) &&
      asChild(at, 'display: flex'),
  },
  { properties: /^grid-(auto|template)-/, why: (at) => !at.display.includes('grid') && own(at, 'display: grid') },
  {
    properties: /^grid-(row|column)-(start|end)$/,
    why: (at) => !at.parentDisplay.includes('grid') && !(isOutOfFlow(at) && at.inGrid) && asChild(at, 'display: grid'),
  },
  {
    properties: /^justify-items$/,
    why: (at) => at.display.includes('flex') && 'a flex container ignores it; justify-content places its items',
  },
  {
    properties: /^justify-self$/,
    why: (at) =>
      isItem(at) && at.parentDisplay.includes('flex') && 'a flex item ignores it; an auto margin moves one item',
  },
  { properties: /^justify-self$/, why: asInline },
  { properties: /^order$/, why: (at) => !isFlexOrGrid(at.parentDisplay) && asChild(at, 'display: flex or grid') },
  {
    properties: /^align-self$/,
    why: (at) => !isFlexOrGrid(at.parentDisplay) && !isOutOfFlow(at) && asChild(at, 'display: flex or grid'),
  },
  {
    properties: /^(align-items|justify-content)$/,
    why: (at) => !isFlexOrGrid(at.display) && own(at, 'display: flex or grid'),
  },
  {
    properties: /^align-content$/,
    why: (at) => (isInline(at) || isTrack(at)) && own(at, 'a block, flex or grid container'),
  },
  {
    properties: /^(row|column)-gap$/,
    why: (at) => !isFlexOrGrid(at.display) && !at.hasColumns && own(at, 'display: flex or grid, or columns'),
  },
  {
    properties: /^column-(fill|rule-)/,
    why: (at) => !at.hasColumns && !isFlexOrGrid(at.display) && 'it needs column-count or column-width',
  },
  { properties: /^column-span$/, why: (at) => !at.inColumns && 'no ancestor has columns' },
  {
    properties: /^vertical-align$/,
    why: (at) =>
      /^(block|flex|grid|flow-root|list-item|table)$/.test(at.display) &&
      (isItem(at) ? 'a flex or grid item ignores it; align-self places one' : own(at, 'an inline box or a table cell')),
  },
  { properties: /^((min-|max-)?(width|height)|box-sizing|aspect-ratio|overflow-[xy])$/, why: asInline },
  { properties: /^(transform|translate|rotate|scale)$/, why: asInline },
  { properties: /^margin-(top|bottom)$/, why: (at) => !at.vertical && asInline(at) },
  { properties: /^(min-|max-)?width$/, why: (at) => !at.vertical && isRow(at) && `${ignoredBy(at)}; size its cells` },
  {
    properties: /^(min-|max-)?height$/,
    why: (at) => !at.vertical && isTrack(at) && !isRow(at) && `${ignoredBy(at)}; size its cells`,
  },
  {
    properties: /^height$/,
    value: /^[\d.]+%$/,
    why: (at) =>
      at.parentHeightIsAuto &&
      !at.vertical &&
      !isOutOfFlow(at) &&
      !isTablePart(at) &&
      "a percentage needs a parent with a height, and this element's has height: auto, so it acts as auto",
  },
  {
    properties: /^display$/,
    value: /^(inline|inline-block|table-(?!caption).+)$/,
    why: (at) => at.floated && at.display === 'block' && 'a float is always a block',
  },
  {
    properties: /^(float|clear)$/,
    why: (at) => isItem(at) && !at.parentDisplay.endsWith('box') && 'a flex or grid item ignores it',
  },
  { properties: /^float$/, why: (at) => isOutOfFlow(at) && `position: ${at.position} turns floating off` },
  { properties: /^clear$/, why: (at) => at.display.startsWith('inline') && !at.replaced && own(at, 'a block') },
  { properties: /^shape-/, why: (at) => !at.floated && 'it needs float: left or right' },
  {
    properties: /^(top|right|bottom|left)$/,
    why: (at) =>
      at.position === 'static' && 'it needs a position such as relative or absolute, and this element is static',
  },
  {
    properties: /^z-index$/,
    why: (at) =>
      at.position === 'static' && !isItem(at) && 'it needs a position such as relative, and this element is static',
  },
  {
    properties: /^position$/,
    value: /sticky/,
    why: (at) => !at.hasInset && 'it sticks to no edge until top, bottom, left or right is set',
  },
  { properties: /^object-(fit|position)$/, why: (at) => !at.hasObject && 'it belongs on the <img> or <video> itself' },
  {
    properties: /^text-overflow$/,
    why: (at) =>
      !at.replaced &&
      (isInline(at) || /flex|grid/.test(at.display)
        ? own(at, 'a block that holds the text itself')
        : at.overflowsVisibly && 'it needs overflow: hidden'),
  },
  {
    properties: /^content-visibility$/,
    why: (at) => (isInline(at) || isTable(at) || isTrack(at)) && ignoredBy(at),
  },
  {
    properties: /^margin-/,
    why: (at) => isTablePart(at) && `${ignoredBy(at)}; use padding on cells, or border-spacing`,
  },
  { properties: /^padding-/, why: (at) => isTrack(at) && `${ignoredBy(at)}; pad its cells` },
  {
    properties: /^line-height$/,
    value: /^[\d.]/,
    why: (at) => at.isNativeSelect && 'a <select> ignores it without appearance: none',
  },
  { properties: /^table-layout$/, why: (at) => !isTable(at) && own(at, 'a table') },
  {
    properties: /^(border-collapse|empty-cells|.*border-.*spacing)$/,
    why: (at) => !at.holdsTable && own(at, 'a table'),
  },
  {
    properties: /border-.*spacing$/,
    why: (at) => isTable(at) && at.collapsesBorders && 'border-collapse: collapse leaves no space between cells',
  },
  {
    properties: /^border-image-/,
    why: (at) => isTablePart(at) && at.collapsesBorders && 'collapsed table borders take no image',
  },
  {
    properties: /^border-(top|right|bottom|left)-width$/,
    value: /^[\d.]/,
    why: (at, property) => at.unbordered.includes(property.split('-')[1] ?? '') && 'border-style is none',
  },
  {
    properties: /^(scroll-padding-|resize$)/,
    why: (at) => !at.scrolls && !at.isRoot && !at.replaced && 'it needs overflow: auto, scroll or hidden',
  },
  {
    properties: /^text-wrap-style$/,
    value: /balance/,
    why: ({ lines }) =>
      lines > BALANCED_LINES && `Chrome balances up to ${BALANCED_LINES} lines, and this text has ${lines}`,
  },
];

/** Why this value of a physical longhand has no effect in `context`, if it has none. */
export function whyInert(property: string, value: string, context: Context): string | undefined {
  for (const row of ROWS) {
    const why = row.properties.test(property) && (row.value?.test(value) ?? true) && row.why(context, property);
    if (why) return why;
  }
}
