import { attribute, classesOf, matches } from '../../browser/page/nodes.js';
import type { Rgba } from '../../util/colour.js';
import { heightOf, ROUNDING, widthOf } from '../../util/geometry.js';
import type { Corner, Geometry, Live, Measured, ScrollRoom, Side, Unfinished } from '../measurements.js';
import { withheldBy } from './collapse.js';
import {
  backgroundIconColourOf,
  emptyAtRightOf,
  paintsCorner,
  stretchOf,
  strokeColourOf,
  unsizedIconOf,
} from './drawings.js';
import { glyphStyleOf, lostGlyphOf } from './glyphs.js';
import { holderOf } from './holders.js';
import { labelsOf } from './labels.js';
import { countTextRuns, optionColoursOf, passageAround, roomBelowLetters, splitsWord, typedIn } from './lettering.js';
import { readColour } from './paint.js';
import { hasPseudoLayer, markerOf } from './pseudo-layers.js';
import { elementBehind, paddingBoxOf, sizedBy } from './traits.js';

const pixelsOf = (value?: CSSStyleValue) => (value instanceof CSSUnitValue && value.unit === 'px' ? value.value : 0);

/** Reads an element's slow traits when they are asked for. */
class LiveElement implements Live {
  #labels?: Live['labels'];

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

  get isPicture(): boolean {
    return this.node.tag === 'img' || this.node.tag === 'svg' || !!glyphStyleOf(this.element, this.node);
  }

  get lostGlyph(): string | undefined {
    return lostGlyphOf(this.element, this.node);
  }

  get iconColour(): Live['iconColour'] {
    const style = this.node.tag === 'svg' ? this.style : glyphStyleOf(this.element, this.node);
    const isMark = () => this.isIn('label,[aria-checked],[aria-pressed],[aria-selected]');
    return style && !isMark() ? readColour(style.color) : undefined;
  }

  get backgroundIconColour(): Live['backgroundIconColour'] {
    return backgroundIconColourOf(this.element);
  }

  get emptyAtRight(): number {
    return emptyAtRightOf(this.element);
  }

  get strokeColour(): Live['strokeColour'] {
    return strokeColourOf(this.element);
  }

  get labels(): Live['labels'] {
    return (this.#labels ??= labelsOf(this.element));
  }

  get optionColours(): Live['optionColours'] {
    return optionColoursOf(this.element);
  }

  get travel(): Live['travel'] {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.element;
    const bar = getComputedStyle(this.element, '::-webkit-scrollbar');
    const isHidden = this.style.scrollbarWidth === 'none' || bar.display === 'none' || bar.width === '0px';
    return isHidden ? undefined : { x: scrollWidth - clientWidth, y: scrollHeight - clientHeight };
  }

  get stretch(): Live['stretch'] {
    return stretchOf(this.element, this.node);
  }

  get withheld(): string | undefined {
    const { overflowX, overflowY, inline, role } = this.node;
    if (inline && role !== 'media') return undefined;
    const rect = overflowY === 'visible' ? this.node.rect : paddingBoxOf(this.style, this.node.rect);
    if (heightOf(rect) < ROUNDING) return withheldBy(this.element, 'height', overflowY !== 'visible');
    return widthOf(rect) < ROUNDING ? withheldBy(this.element, 'width', overflowX !== 'visible') : undefined;
  }

  get typed(): Live['typed'] {
    return typedIn(this.element, this.node);
  }

  get belowLetters(): number {
    return roomBelowLetters(this.element, this.node);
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
    return paintsCorner(this.element, corner);
  }

  get takesText(): boolean {
    return !matches(this.element, '[type=checkbox],[type=radio],[type=range],[type=color],[type=file]');
  }

  get textColour(): Rgba {
    return readColour(this.style.color);
  }

  get hasPseudoLayer(): boolean {
    return hasPseudoLayer(this.element);
  }

  get marker(): Live['marker'] {
    return markerOf(this.element, this.node);
  }

  get fillAlpha(): number {
    const { backgroundColor, backgroundImage } = this.style;
    return backgroundImage === 'none' ? readColour(backgroundColor)[3] : 1;
  }

  get splitsWord(): boolean {
    return splitsWord(this.element);
  }

  get textRuns(): number {
    return countTextRuns(this.element);
  }

  get unsizedIcon(): number | undefined {
    return unsizedIconOf(this.element);
  }

  get isInUse(): boolean {
    return matches(this.element, ':focus-within,:hover');
  }

  get hasFocus(): boolean {
    return matches(this.element, ':focus-within');
  }

  get passage(): string {
    return passageAround(this.element);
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
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    return { up: Math.max(0, scrollTop), down: Math.max(0, scrollHeight - clientHeight - scrollTop) };
  }

  get anchors(): Live['anchors'] {
    const isSet = (side: string) => String(this.declared.get(side)) !== 'auto';
    const scripted = /\b(top|left|inset|transform|translate):/.test(attribute(this.element, 'style') ?? '');
    return { top: isSet('top'), bottom: isSet('bottom'), left: isSet('left'), right: isSet('right'), scripted };
  }

  get holder(): Live['holder'] {
    return holderOf(this.element, this.node);
  }
}

const WITH_LIVE = {
  get live(): Live {
    const node = this as Measured;
    return new LiveElement(elementBehind(node), node);
  },
};

/** Copying so many fields onto an instance would make every later read of them slow. */
export const toMeasured = (geometry: Geometry & { element: Element }): Unfinished =>
  Object.setPrototypeOf(geometry, WITH_LIVE) as Unfinished;
