// What the keyboard meets at each stop.
import {
  attribute,
  clientRect,
  focusedElement,
  isVisible,
  lineage,
  matches,
  nextFrame,
  OVERLAYS,
  queryDeep,
  screenRect,
  tagOf,
} from '../../../browser/page/nodes.js';
import { elementOf, type Ref, refOf } from '../../../browser/page/refs.js';
import { rememberScrolls } from '../../../browser/page/scroll-state.js';
import { selectorOf } from '../../../browser/page/selector.js';
import { labelTextOf, nameOf } from '../../../browser/targets/page/text.js';
import { modalOf } from '../../../diagnose/layers.js';
import { coverAtPoint } from '../../../layout/page/covers.js';
import { measure } from '../../../layout/page/measure.js';
import { isClear } from '../../../layout/page/paint.js';
import { intersect, isEmpty, middleOf, NOWHERE } from '../../../util/geometry.js';
import { collapse } from '../../../util/text.js';
import { finishAnimations, type HoldId, onRelease } from '../../picture/page/stillness.js';

const LOOKS =
  'outline box-shadow border-color border-width background color text-decoration-line opacity transform'.split(' ');
const TABBABLE = 'a[href],button,input:not([type=hidden]),select,textarea,summary,iframe,[tabindex],[contenteditable]';
const HAS_CARET =
  'textarea,[contenteditable],input:is(:not([type]),[type=text],[type=search],[type=email],[type=password],[type=url],[type=tel],[type=number],[type=date],[type=time])';
const MAX_LABEL = 30;
/** A box over this share of the screen listens on behalf of what it holds. */
const DELEGATE_SHARE = 0.25;

/** A ring may be drawn on a wrapper, on a label or on a part. */
function looksOf(element: Element): string {
  finishAnimations();
  const [, parent, grandparent] = lineage(element);
  const near = [
    element,
    parent,
    grandparent,
    element.nextElementSibling,
    element.firstElementChild,
    ...((element as HTMLInputElement).labels ?? []),
  ];
  const styles = near.flatMap((at) =>
    at ? [null, '::before', '::after'].map((part) => getComputedStyle(at, part)) : [],
  );
  const drawn = (style: CSSStyleDeclaration, name: string) =>
    name === 'outline' && (style.outlineStyle === 'none' || isClear(style.outlineColor))
      ? ''
      : style.getPropertyValue(name);
  return styles.flatMap((style) => LOOKS.map((name) => drawn(style, name))).join();
}

function openModal(): Element | undefined {
  const dialogs = queryDeep(':modal,[aria-modal=true],[role=dialog],[role=alertdialog]').filter(isVisible);
  const isModal = (dialog: Element) =>
    matches(dialog, ':modal,[aria-modal=true]') || (dialogs.length > 0 && modalOf(measure('frame').page) !== undefined);
  return dialogs.findLast(isModal);
}

let walk: { modal?: Element; focusedLooks: Map<Element, string> } = { focusedLooks: new Map() };

/** Starts at the page's top, or stays in the open dialog. Returns that dialog. */
export function begin(hold: HoldId): Ref | null {
  const [focused, modal] = [focusedElement(), openModal()];
  walk = { modal, focusedLooks: new Map() };
  onRelease(hold, rememberScrolls().scrollBack);
  onRelease(hold, () => {
    const now = focusedElement();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    else if (now instanceof HTMLElement) now.blur();
  });
  if (!modal && !document.body.hasAttribute('tabindex')) {
    document.body.tabIndex = -1;
    document.body.focus({ preventScroll: true });
    document.body.removeAttribute('tabindex');
  }
  return modal ? refOf(modal) : null;
}

export interface Stop {
  ref: Ref;
  name: string;
  isOutside: boolean;
  /** Tab moves on within it. */
  hasParts: boolean;
  obstacle?: string;
}

function obstacleAt(element: Element): string | undefined {
  // A drawn checkbox stands for a hidden one.
  const drawn = [element, ...((element as HTMLInputElement).labels ?? [])].find(
    (at) => clientRect(at).width > 1 && at.checkVisibility({ opacityProperty: true }),
  );
  if (!drawn) return matches(element, 'input,select') ? undefined : 'it takes focus, but cannot be seen';
  const part = intersect([...drawn.getClientRects()][0] ?? NOWHERE, screenRect());
  if (isEmpty(part)) return 'it takes focus off the screen';
  const { x, y } = middleOf(part);
  const cover = coverAtPoint(drawn, x, y);
  if (!cover || cover.closest(OVERLAYS) || getComputedStyle(drawn).pointerEvents === 'none') return undefined;
  if (lineage(drawn).includes(cover)) return 'it takes focus where a box around it hides it';
  const isSolid = lineage(cover).some((at) => !at.contains(drawn) && !isClear(getComputedStyle(at).backgroundColor));
  return isSolid ? `it takes focus behind ${selectorOf(cover)}` : undefined;
}

/** Where focus is now. Nothing if it has left the page, and 'tool' in a dev server's panel. */
export async function stopNow(): Promise<Stop | 'tool' | null> {
  await nextFrame();
  const element = focusedElement();
  if (!element) return null;
  if (lineage(element).some((at) => matches(at, OVERLAYS))) return 'tool';
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  walk.focusedLooks.set(element, looksOf(element));
  const label =
    nameOf(element) ||
    collapse((element as HTMLInputElement).labels?.[0]?.innerText ?? '') ||
    (matches(element, 'select,textarea') ? '' : labelTextOf(element));
  const kind = attribute(element, 'role') ?? { a: 'link' }[tagOf(element)] ?? tagOf(element);
  return {
    ref: refOf(element),
    name: label
      ? `${kind} "${label.length > MAX_LABEL ? label.slice(0, label.lastIndexOf(' ', MAX_LABEL) + 1) + '…' : label}"`
      : kind,
    isOutside: !!walk.modal && !lineage(element).includes(walk.modal),
    hasParts: matches(
      element,
      'iframe,audio,video,input[type^=date],input[type=time],input[type=month],input[type=week]',
    ),
    obstacle: obstacleAt(element),
  };
}

/** Of the stops, those that look the same without focus. */
export function unmarked(): Ref[] {
  (focusedElement() as HTMLElement | null)?.blur();
  const isUnmarked = ([element, looks]: [Element, string]) =>
    element.isConnected && !matches(element, `${HAS_CARET},iframe`) && looksOf(element) === looks;
  return [...walk.focusedLooks].filter(isUnmarked).map(([element]) => refOf(element));
}

/** Whether the page has controls that the walk has not reached. */
export const hasUnreached = (): boolean =>
  queryDeep(TABBABLE).some(
    (at) =>
      (at as HTMLElement).tabIndex >= 0 &&
      !matches(at, ':disabled,[inert] *,[type=radio]') &&
      isVisible(at) &&
      !at.closest(OVERLAYS) &&
      !walk.focusedLooks.has(at),
  );

/** Of the elements that listen for clicks, those that no key reaches. */
export const mouseOnly = (listening: Ref[]): Ref[] =>
  listening.filter((ref) => {
    const element = elementOf(ref);
    // The document listens too, for a click outside a menu.
    if (!(element instanceof Element)) return false;
    const { width, height } = clientRect(element);
    const isControl = getComputedStyle(element).cursor === 'pointer' || matches(element, '[role=button],a');
    const hasKeys =
      element.closest(`${TABBABLE},label,[role=option],[role^=menuitem],[role=tab],[aria-hidden=true],${OVERLAYS}`) ??
      element.querySelector(TABBABLE);
    const isInUse = isVisible(element) && (!walk.modal || walk.modal.contains(element));
    return isControl && !hasKeys && isInUse && width * height < innerWidth * innerHeight * DELEGATE_SHARE;
  });
