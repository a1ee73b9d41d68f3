import { attribute, classesOf, clientRect, lineage, matches, renderedChildren } from '../../browser/page/nodes.js';
import { blend, type Rgba } from '../../util/colour.js';
import { heightOf, intersect, middleOf, type Rect, ROUNDING, widthOf } from '../../util/geometry.js';
import { BUDGET, LOAD } from '../../util/limits.js';
import { memoize } from '../../util/memoize.js';
import { only } from '../../util/only.js';
import { collapse, cut } from '../../util/text.js';
import type { Corner, Geometry, Live, Measured, ScrollRoom, Side, Unfinished } from '../measurements.js';
import { chain } from '../tree.js';
import { withheldBy } from './collapse.js';
import { lacksGlyph } from './glyphs.js';
import { bareLabels } from './labels.js';
import { alphaAt, HIDING_ALPHA, isClear, isDarkScheme, readColour } from './paint.js';
import { sizedBy } from './traits.js';

const MAX_SHAPES = 8;
const MAX_PASSAGE = 600;
const WORD = /(?<=^|\s)\p{Lu}?[\p{Ll}]{2,14}(?=[\s.,!?]|$)/gu;
/** Each of these makes an element the containing block of its fixed descendants, with the values that do. */
const HOLDS_FIXED: Record<string, RegExp> = {
  transform: /^(?!none)/,
  translate: /^(?!none)/,
  rotate: /^(?!none)/,
  scale: /^(?!none)/,
  perspective: /^(?!none)/,
  filter: /^(?!none)/,
  'backdrop-filter': /^(?!none)/,
  contain: /layout|paint|strict|content/,
  'content-visibility': /auto/,
  'will-change': /transform|translate|rotate|scale|perspective|filter/,
};
/** Icon fonts put their glyphs here. U+F8FF is left out: it is Apple's logo, which only a Mac has. */
const PRIVATE_USE = /[\ue000-\uf8fe]/;

const TEXT_INPUT = /^(text|search|email|url|tel|number)$/;

const ruler = memoize(() => new OffscreenCanvas(1, 1).getContext('2d'));

const pixelsOf = (value?: CSSStyleValue) => (value instanceof CSSUnitValue && value.unit === 'px' ? value.value : 0);

/** Reads an element's slow traits when they are asked for. */
class LiveElement implements Live {
  constructor(
    private readonly element: Element,
    private readonly node: Measured,
  ) {}

  private get style(): CSSStyleDeclaration {
    return getComputedStyle(this.element);
  }

  /** Unlike computed styles, these keep `auto` and percentages. */
  private get declared(): StylePropertyMapReadOnly {
    return Element.prototype.computedStyleMap.call(this.element);
  }

  private isIn(selector: string): boolean {
    return Element.prototype.closest.call(this.element, selector) !== null;
  }

  /** Inside its borders and padding. */
  private get contentBox(): Rect {
    const [style, { left, top, right, bottom }] = [this.style, this.node.rect];
    const edge = (side: string) =>
      parseFloat(style.getPropertyValue(`padding-${side}`)) +
      parseFloat(style.getPropertyValue(`border-${side}-width`));
    return {
      left: left + edge('left'),
      top: top + edge('top'),
      right: right - edge('right'),
      bottom: bottom - edge('bottom'),
    };
  }

  css(property: string): string {
    return String(this.declared.get(property));
  }

  get contentHeight(): number {
    return this.element.scrollHeight;
  }

  get sizedBy(): Live['sizedBy'] {
    return sizedBy(this.element, this.node.rect);
  }

  get square(): number | undefined {
    const [width, height] = ['width', 'height'].map((name) => pixelsOf(this.declared.get(name)));
    return width && width === height ? width : undefined;
  }

  get round(): boolean {
    return /^(50|100)%$/.test(this.style.borderRadius);
  }

  get floated(): boolean {
    return this.style.float !== 'none';
  }

  /** The style of the sign that an icon font draws in an empty box. */
  private get glyph(): CSSStyleDeclaration | undefined {
    const { children, text } = this.node;
    const style = children.length || text ? undefined : getComputedStyle(this.element, '::before');
    return style && /^"[^\0-~]/.test(style.content) ? style : undefined;
  }

  get isPicture(): boolean {
    return this.node.tag === 'img' || this.node.tag === 'svg' || !!this.glyph;
  }

  get lostGlyph(): string | undefined {
    const { text } = this.node;
    const style = getComputedStyle(this.element, PRIVATE_USE.test(text) ? null : '::before');
    const [glyph] = PRIVATE_USE.exec(text) ?? PRIVATE_USE.exec(style.content) ?? [];
    if (!glyph || style.display === 'none' || !Number(style.opacity) || document.fonts.status !== 'loaded')
      return undefined;
    return lacksGlyph(style, glyph) ? glyph : undefined;
  }

  get iconColour(): Live['iconColour'] {
    const style = this.node.tag === 'svg' ? this.style : this.glyph;
    const isMark = () => this.isIn('label,[aria-checked],[aria-pressed],[aria-selected]');
    return style && !isMark() ? readColour(style.color) : undefined;
  }

  get backgroundIconColour(): Live['backgroundIconColour'] {
    const { backgroundImage, filter } = this.style;
    if (filter !== 'none' || !backgroundImage.startsWith('url("data:image/svg+xml,')) return undefined;
    const paints = [...backgroundImage.matchAll(/(?:fill|stroke)=(?:'|%27)(?!none)(.*?)(?:'|%27)/g)];
    const paint = only([...new Set(paints.map(([, value = '']) => value.replace('%23', '#')))]);
    return paint && /^#|^(black|white)$/.test(paint) ? readColour(paint) : undefined;
  }

  private get shapes(): Element[] {
    return [...this.element.querySelectorAll('path,circle,rect,line,polyline,polygon,ellipse')].slice(0, MAX_SHAPES);
  }

  get emptyAtRight(): number {
    const { right, width } = clientRect(this.element);
    if (this.element instanceof HTMLImageElement) return alphaAt(this.element, 1, 0.5) >= HIDING_ALPHA ? 0 : width;
    const ends = this.shapes.map((shape) => clientRect(shape).right);
    return ends.length ? right - Math.max(...ends) : 0;
  }

  get strokeColour(): Live['strokeColour'] {
    const paints = this.shapes.map((shape) => getComputedStyle(shape)).flatMap(({ fill, stroke }) => [fill, stroke]);
    const paint = only([...new Set(paints)].filter((value) => value !== 'none'));
    return paint && !paint.startsWith('url') ? readColour(paint) : undefined;
  }

  labelsIn(isWanted: (colour: Rgba) => boolean): ReturnType<Live['labelsIn']> {
    return bareLabels(this.element, isWanted);
  }

  get optionColours(): Live['optionColours'] {
    const select = this.element;
    const option = select instanceof HTMLSelectElement && !select.disabled && select.options[select.options.length - 1];
    if (!option || select.size > 1 || select.multiple) return undefined;
    const [own, { colorScheme, backgroundColor }] = [getComputedStyle(option), this.style];
    // The browser draws the list on its own surface, and not on the page.
    const surface = blend(readColour(backgroundColor), isDarkScheme(colorScheme) ? [59, 59, 59] : [255, 255, 255]);
    return { text: readColour(own.color), behind: blend(readColour(own.backgroundColor), surface) };
  }

  get travel(): Live['travel'] {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.element;
    const bar = getComputedStyle(this.element, '::-webkit-scrollbar');
    const isHidden = this.style.scrollbarWidth === 'none' || bar.display === 'none' || bar.width === '0px';
    return isHidden ? undefined : { x: scrollWidth - clientWidth, y: scrollHeight - clientHeight };
  }

  get stretch(): Live['stretch'] {
    const element = this.element;
    const from =
      element instanceof HTMLImageElement
        ? { width: element.naturalWidth, height: element.naturalHeight }
        : element instanceof HTMLCanvasElement && (element.hasAttribute('width') || element.hasAttribute('height'))
          ? { width: element.width, height: element.height }
          : undefined;
    const { objectFit } = this.style;
    if (!from || !/^(fill|contain)$/.test(objectFit)) return undefined;
    const box = this.contentBox;
    const url = element instanceof HTMLImageElement ? element.currentSrc.slice(0, LOAD.rawText) : undefined;
    const [to, alt] = [{ width: widthOf(box), height: heightOf(box) }, attribute(element, 'alt') ?? ''];
    return {
      from,
      to,
      url,
      alt,
      keepsShape: objectFit === 'contain',
      heightInTag: Number(attribute(element, 'height')),
    };
  }

  get withheld(): string | undefined {
    const { rect, overflowX, overflowY, inline, role } = this.node;
    if (inline && role !== 'media') return undefined;
    if (heightOf(rect) < ROUNDING) return withheldBy(this.element, 'height', overflowY !== 'visible');
    return widthOf(rect) < ROUNDING ? withheldBy(this.element, 'width', overflowX !== 'visible') : undefined;
  }

  get typed(): Live['typed'] {
    const field = this.element;
    const isLine = field instanceof HTMLInputElement && TEXT_INPUT.test(field.type);
    if (!isLine && !(field instanceof HTMLTextAreaElement)) return undefined;
    const text = (field.value || field.placeholder).slice(0, BUDGET.textNode).trim();
    const [style, box, context] = [this.style, this.contentBox, ruler(undefined)];
    const fromRight = style.direction === 'rtl';
    const isAtStart = ['start', fromRight ? 'right' : 'left'].includes(style.textAlign);
    const { color, opacity, visibility } = field.value ? style : getComputedStyle(field, '::placeholder');
    if (!text || !context || !isAtStart || isClear(color) || !Number(opacity) || visibility !== 'visible')
      return undefined;
    context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const [indent, size] = [parseFloat(style.textIndent) || 0, parseFloat(style.fontSize)];
    const top = isLine ? middleOf(box).y - size / 2 : box.top;
    const { width } = context.measureText(text);
    const left = fromRight ? box.right - indent - width : box.left + indent;
    const rect = intersect(box, { left, top, right: left + width, bottom: top + size });
    const cut = Math.max(0, indent + width - widthOf(box));
    return { text, rect, cut, isPlaceholder: !field.value, colour: readColour(color) };
  }

  get belowLetters(): number {
    const [{ fontWeight, fontSize, fontFamily, textTransform }, context] = [this.style, ruler(undefined)];
    if (!context) return Infinity;
    context.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const { text } = this.node;
    const { fontBoundingBoxDescent, actualBoundingBoxDescent } = context.measureText(
      textTransform === 'uppercase' ? text.toUpperCase() : text,
    );
    return fontBoundingBoxDescent - actualBoundingBoxDescent;
  }

  border(side: Side): ReturnType<Live['border']> {
    const style = this.style;
    const width = parseFloat(style.getPropertyValue(`border-${side}-width`));
    const colour = width ? readColour(style.getPropertyValue(`border-${side}-color`)) : undefined;
    return colour?.[3] ? { width, colour } : undefined;
  }

  radius(corner: Corner): number {
    const [value, { rect }] = [this.style.getPropertyValue(`border-${corner}-radius`), this.node];
    const side = Math.min(widthOf(rect), heightOf(rect));
    return Math.min(side / 2, parseFloat(value) * (value.endsWith('%') ? side / 100 : 1));
  }

  isOpaqueAt(corner: Corner): boolean {
    const image = this.element;
    const [across, down] = [corner.endsWith('left') ? 0 : 1, corner.startsWith('top') ? 0 : 1];
    return (
      image instanceof HTMLImageElement &&
      /fill|cover/.test(this.style.objectFit) &&
      image.naturalWidth > 0 &&
      alphaAt(image, across, down) >= HIDING_ALPHA
    );
  }

  get takesText(): boolean {
    return !matches(this.element, '[type=checkbox],[type=radio],[type=range],[type=color],[type=file]');
  }

  get textColour(): Rgba {
    return readColour(this.style.color);
  }

  get hasPseudoLayer(): boolean {
    return ['::before', '::after'].some((pseudo) => {
      const { content, position, backgroundColor, backgroundImage } = getComputedStyle(this.element, pseudo);
      return content !== 'none' && position === 'absolute' && (!isClear(backgroundColor) || backgroundImage !== 'none');
    });
  }

  get marker(): Live['marker'] {
    const style = getComputedStyle(this.element, '::before');
    if (style.content === 'none' || style.position !== 'absolute' || style.display === 'none') return undefined;
    const isPlain = [
      style.transform,
      style.translate,
      style.scale,
      style.rotate,
      style.maskImage,
      style.clipPath,
    ].every((value) => value === 'none');
    const isOpaque =
      readColour(style.backgroundColor)[3] * Number(style.opacity) >= HIDING_ALPHA &&
      style.visibility === 'visible' &&
      style.mixBlendMode === 'normal';
    const [holder, level] = [
      chain(this.node).find((at) => at.position !== 'static' || at.transformed),
      Number(style.zIndex) || 0,
    ];
    if (!isPlain || !isOpaque || !holder || holder.inline || level < 0) return undefined;
    const sum = (...names: string[]) =>
      names.reduce((total, name) => total + parseFloat(style.getPropertyValue(name)), 0);
    const around = (...sides: string[]) =>
      style.boxSizing === 'border-box'
        ? 0
        : sum(...sides.flatMap((side) => [`padding-${side}`, `border-${side}-width`]));
    const { clientLeft, clientTop, scrollLeft, scrollTop } = (holder.live as LiveElement).element;
    const left = holder.rect.left + clientLeft - scrollLeft + sum('left', 'margin-left');
    const top = holder.rect.top + clientTop - scrollTop + sum('top', 'margin-top');
    return {
      rect: {
        left,
        top,
        right: left + sum('width') + around('left', 'right'),
        bottom: top + sum('height') + around('top', 'bottom'),
      },
      level,
    };
  }

  get fillAlpha(): number {
    const { backgroundColor, backgroundImage } = this.style;
    return backgroundImage === 'none' ? readColour(backgroundColor)[3] : 1;
  }

  get splitsWord(): boolean {
    const range = new Range();
    for (const text of renderedChildren(this.element))
      for (const { 0: word, index } of text instanceof Text ? text.substringData(0, MAX_PASSAGE).matchAll(WORD) : []) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        if (range.getClientRects().length > 1) return true;
      }
    return false;
  }

  get hasFocus(): boolean {
    return matches(this.element, ':focus-within');
  }

  get passage(): string {
    const block = lineage(this.element).find((at) => !getComputedStyle(at).display.startsWith('inline'));
    return collapse(block instanceof HTMLElement ? block.innerText.slice(0, MAX_PASSAGE) : '');
  }

  get isCode(): boolean {
    return this.isIn('code,pre,kbd,samp,var,tt,textarea,[contenteditable]') || /mono/i.test(this.style.fontFamily);
  }

  get muted(): boolean {
    return this.isIn(
      ':disabled,[aria-disabled="true"],.disabled,[aria-hidden="true"],[inert],label:has(:disabled,+ :disabled)',
    );
  }

  get popup(): Live['popup'] {
    if (this.node.role !== 'popup' || matches(this.element, '[role=alert],[role=status]')) return undefined;
    return this.node.isBareDialog || matches(this.element, 'dialog,[role$=dialog]') ? 'dialog' : 'menu';
  }

  get inert(): boolean {
    return matches(this.element, '[inert]');
  }

  get modal(): boolean {
    return this.node.isBareDialog ?? matches(this.element, ':modal,[aria-modal="true"]');
  }

  controls(popup: Measured): boolean {
    const opened = [...this.element.querySelectorAll('[aria-expanded="true"]')].map(
      (at) => attribute(at, 'aria-controls') ?? attribute(at, 'aria-owns'),
    );
    return opened.some((id) => !id || popup.name.includes(`#${id}`));
  }

  get discloses(): boolean {
    return matches(this.element, 'summary,[aria-expanded]');
  }

  get opened(): boolean {
    return matches(this.element, '[aria-expanded="true"] + *');
  }

  get inBar(): boolean {
    return this.isIn('nav,header,footer,[role=navigation],[role=toolbar],[role=tablist],[role=menubar]');
  }

  get classes(): string[] {
    return classesOf(this.element);
  }

  get scrollRoom(): ScrollRoom {
    return scrollRoomOf(this.element);
  }

  get anchors(): Live['anchors'] {
    const isSet = (side: string) => String(this.declared.get(side)) !== 'auto';
    const scripted = /\b(top|left|inset|transform|translate):/.test(attribute(this.element, 'style') ?? '');
    return { top: isSet('top'), bottom: isSet('bottom'), left: isSet('left'), right: isSet('right'), scripted };
  }

  get holder(): Live['holder'] {
    const { position, parent } = this.node;
    if (position === 'fixed' && matches(this.element, ':modal,:popover-open')) return undefined;
    for (let node = parent; node; node = node.parent) {
      const declaration = (node.live as LiveElement).holds(position);
      if (declaration) return { node, declaration };
    }
  }

  /** The declaration by which it holds descendants of this position. */
  private holds(position: string): string | undefined {
    const style = this.style;
    const written = (name: string) => `${name}: ${cut(String(this.declared.get(name)), BUDGET.style)}`;
    if (position === 'fixed') {
      const name = Object.keys(HOLDS_FIXED).find((key) => HOLDS_FIXED[key]?.test(style.getPropertyValue(key)));
      return name && written(name);
    }
    // The body's overflow passes to the viewport, unless the root has one of its own.
    const isViewport = !this.node.parent && getComputedStyle(document.documentElement).overflow === 'visible';
    if (position !== 'sticky' || isViewport || !/hidden|auto|scroll/.test(style.overflow)) return undefined;
    return written(
      style.overflowX === style.overflowY ? 'overflow' : style.overflowX === 'auto' ? 'overflow-y' : 'overflow-x',
    );
  }
}

export function scrollRoomOf({ scrollTop, scrollHeight, clientHeight }: Element): ScrollRoom {
  return { up: Math.max(0, scrollTop), down: Math.max(0, scrollHeight - clientHeight - scrollTop) };
}

const WITH_LIVE = {
  get live(): Live {
    const node = this as Measured & { element: Element };
    return new LiveElement(node.element, node);
  },
};

/** Copying so many fields onto an instance would make every later read of them slow. */
export const toMeasured = (geometry: Geometry & { element: Element }): Unfinished =>
  Object.setPrototypeOf(geometry, WITH_LIVE) as Unfinished;
