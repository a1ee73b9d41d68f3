import { BUDGET } from '../../util/limits.js';
import { isAnonymous, namesOf, roleOf } from './names.js';
import { allRoots, childrenOf, parentNodeOf, rootOf, tagOf } from './nodes.js';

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

/** For a stylesheet of the element's own document or shadow root. */
export const selectorInRoot = (element: Element): string =>
  rootOf(element) === document ? selectorOf(element) : withinRoot(element, rootOf(element));

let known = new WeakMap<Element, string>();

/** After an edit, an element may have a better selector than the one that still matches it. */
export const forgetSelectors = (): void => void (known = new WeakMap());

/** A short selector that matches this element alone. */
export function selectorOf(element: Element): string {
  const root = rootOf(element);
  if (!(root instanceof Document || root instanceof ShadowRoot)) return known.get(element) ?? tagOf(element);
  const cached = known.get(element);
  if (cached && root === document && isOnly(root, cached, element)) return cached;
  let selector = withinRoot(element, root);
  if (root instanceof ShadowRoot) {
    // `>>>` also reaches the host's light children and deeper roots; `>>>>` only this root.
    const others = [
      root.host,
      ...allRoots(root).slice(1),
      ...allRoots(rootOf(root.host)).filter(
        (other) => other instanceof ShadowRoot && other !== root && root.host.contains(other.host),
      ),
    ];
    const ambiguous = others.some((scope) => scope.querySelector(selector));
    selector = `${selectorOf(root.host)} ${ambiguous ? '>>>>' : '>>>'} ${selector}`;
  }
  known.set(element, selector);
  return selector;
}
