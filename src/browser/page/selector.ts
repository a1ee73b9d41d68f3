import { BUDGET } from '../../util/limits.js';
import { only } from '../../util/only.js';
import { collapse } from '../../util/text.js';
import { holdsText } from '../targets/page/text.js';
import { isAnonymous, isPlainText, namesOf, roleOf } from './names.js';
import { allRoots, childrenOf, lineage, parentNodeOf, rootOf, tagOf, textOf } from './nodes.js';

type Root = Document | ShadowRoot;

/** How far up a telling ancestor is looked for, and how long a path down from it is still easy to read. */
const MAX_CLIMB = 20;
const SHORT_PATH = 3;
const BARE_WRAPPER = /^(div|span)$/;

function isOnly(root: Root, selector: string, element: Element): boolean {
  const found = root.querySelectorAll(selector);
  return found.length === 1 && found[0] === element;
}

function stepFromParent(element: Element, parent: Node | null): string {
  const tag = tagOf(element);
  const children = parent instanceof Element ? childrenOf(parent) : (parent as Root | null)?.children;
  const alike = [...(children ?? [])].filter((sibling) => tagOf(sibling) === tag);
  return CSS.escape(tag) + roleOf(element) + (alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : '');
}

/** The nearest ancestor that a telling name picks out, and the steps from it down to `element`. */
function tellingAncestor(element: Element, root: Root): { anchor: string; below: Element[] } | undefined {
  const below = [element];
  for (let at = parentNodeOf(element); at instanceof Element && below.length <= MAX_CLIMB; at = parentNodeOf(at)) {
    const ancestor = at;
    const anchor = namesOf(ancestor).telling.find((name) => !BARE_WRAPPER.test(name) && isOnly(root, name, ancestor));
    if (anchor) return { anchor, below };
    below.unshift(ancestor);
  }
  return undefined;
}

/** Selectors that may match `element` alone, best first. */
function* candidates(element: Element, root: Root): Generator<string> {
  const { telling, looks } = namesOf(element);
  yield* telling;
  // Of a bare <div>, its classes say more than its position does.
  if (isAnonymous(element)) yield* looks;
  const { anchor, below = [] } = tellingAncestor(element, root) ?? {};
  if (anchor) yield* telling.map((name) => `${anchor} ${name}`);
  if (anchor && below.length <= SHORT_PATH)
    yield [anchor, ...below.map((step) => stepFromParent(step, parentNodeOf(step)))].join(' > ');
  if (!isAnonymous(element)) yield* looks;
  if (anchor) yield* looks.map((name) => `${anchor} ${name}`);
}

function allNames(element: Element): string[] {
  const { telling, looks } = namesOf(element);
  return [...telling, ...looks];
}

function withinRoot(element: Element, root: Root): string {
  for (const selector of candidates(element, root)) if (isOnly(root, selector, element)) return selector;

  const tails = allNames(element).slice(0, 3);
  let path = '';
  for (let at = element, climbed = 0; path.length < BUDGET.selector; climbed++) {
    const parent = parentNodeOf(at);
    path = stepFromParent(at, parent) + (path && ` > ${path}`);
    if (!(parent instanceof Element))
      return isOnly(root, path, element) ? path : path.replace(/^[^ ]+/, '$&:not(* > *)');
    const anchor = allNames(parent).find((name) => isOnly(root, name, parent));
    if (anchor) {
      const short = tails.map((tail) => `${anchor} ${tail}`).find((selector) => isOnly(root, selector, element));
      return short ?? `${anchor} > ${path}`;
    }
    if (climbed >= 3 && isOnly(root, path, element)) return path;
    at = parent;
  }
  return path;
}

/** Words that pass through masking and Puppeteer's parser unchanged. */
const OPENING_WORDS = /^[\p{L}\d][\p{L}\d .'&-]{1,29}(?<! )(?= |$)/u;
/** Each is searched for the text. */
const MAX_NAMESAKES = 300;

function firstTextIn(element: Element): string {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let read = 0, text; read < MAX_CLIMB && (text = texts.nextNode()); read++)
    if (textOf(text).trim()) return collapse(textOf(text));
  return '';
}

/** `tr:has-text("Order 7")`, if no other element of its kind has the words that this one starts with. */
function byText(element: Element): string | undefined {
  const words = OPENING_WORDS.exec(firstTextIn(element))?.[0];
  if (!words || !isPlainText(words)) return undefined;
  const holds = holdsText(words);
  const kind = allNames(element).find((name) => {
    const namesakes = document.querySelectorAll(name);
    return namesakes.length <= MAX_NAMESAKES && only([...namesakes].filter(holds)) === element;
  });
  return kind && `${kind}:has-text("${words}")`;
}

/** By its text, or as the only one of its kind in an ancestor that has a telling text. */
function asPeopleSay(element: Element): string | undefined {
  for (const at of lineage(element).slice(0, 2 * SHORT_PATH)) {
    const tail =
      at === element ? '' : allNames(element).find((name) => only([...at.querySelectorAll(name)]) === element);
    const anchor = tail === undefined || rootOf(at) !== document ? undefined : byText(at);
    if (anchor) return `${anchor} ${tail}`.trim();
  }
}

/** Text is no name while it is not the page's own. */
export const naming = { byText: true };

let known = new WeakMap<Element, string>();

/** After an edit, an element may have a better selector than the one that still matches it. */
export const forgetSelectors = (): void => void (known = new WeakMap());

/** Plain CSS, for a stylesheet of the element's own document or shadow root. */
export function selectorInRoot(element: Element): string {
  const [root, cached] = [rootOf(element), known.get(element)];
  const selector = cached && isOnly(root, cached, element) ? cached : withinRoot(element, root);
  known.set(element, selector);
  return selector;
}

/** A short target that matches this element alone. */
export function selectorOf(element: Element): string {
  const root = rootOf(element);
  if (!(root instanceof Document || root instanceof ShadowRoot)) return known.get(element) ?? tagOf(element);
  const selector = selectorInRoot(element);
  if (root instanceof Document)
    return (naming.byText && selector.includes(':nth-of-type') && asPeopleSay(element)) || selector;
  // `>>>` also reaches the host's light children and deeper roots; `>>>>` only this root.
  const others = [
    root.host,
    ...allRoots(root).slice(1),
    ...allRoots(rootOf(root.host)).filter(
      (other) => other instanceof ShadowRoot && other !== root && root.host.contains(other.host),
    ),
  ];
  const ambiguous = others.some((scope) => scope.querySelector(selector));
  const host = rootOf(root.host) === document ? selectorInRoot(root.host) : selectorOf(root.host);
  return `${host} ${ambiguous ? '>>>>' : '>>>'} ${selector}`;
}
