// A form's fields shadow its properties, even in an isolated world: <input name="children"> hides
// `form.children`. Code that may meet a form reads through the prototypes.
import { type Rect, shift } from '../../util/geometry.js';

function getter<T extends object, K extends keyof T>(prototype: T, key: K): (node: T) => T[K] {
  const descriptor: TypedPropertyDescriptor<T[K]> | undefined = Object.getOwnPropertyDescriptor(prototype, key);
  return (node) => descriptor?.get?.call(node) as T[K];
}

export const firstChildOf = getter(Node.prototype, 'firstChild');
export const nextSiblingOf = getter(Node.prototype, 'nextSibling');
export const parentNodeOf = getter(Node.prototype, 'parentNode');
export const tagOf = getter(Element.prototype, 'localName');
export const shadowOf = getter(Element.prototype, 'shadowRoot');
export const childrenOf = getter(Element.prototype, 'children');
const slotOf = getter(Element.prototype, 'assignedSlot');
const textContentOf = getter(Node.prototype, 'textContent');

export const attribute = (element: Element, name: string): string | null =>
  Element.prototype.getAttribute.call(element, name);
export const attributeNames = (element: Element): string[] => Element.prototype.getAttributeNames.call(element);
export const matches = (element: Element, selector: string): boolean =>
  Element.prototype.matches.call(element, selector);
export const clientRect = (element: Element): DOMRect => Element.prototype.getBoundingClientRect.call(element);
export const rootOf = (node: Node) => Node.prototype.getRootNode.call(node) as Document | ShadowRoot;
export const classesOf = (element: Element): string[] => attribute(element, 'class')?.match(/\S+/g) ?? [];
export const textOf = (node: Node): string => (textContentOf(node) ?? '').slice(0, 2000);

export function plainRect({ left, top, right, bottom }: Rect): Rect {
  return { left, top, right, bottom };
}

export const screenRect = (): Rect => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

export const pageRect = (element: Element): Rect => shift(clientRect(element), { x: scrollX, y: scrollY });

function childNodesOf(parent: Node): Node[] {
  const nodes: Node[] = [];
  for (let node = firstChildOf(parent); node; node = nextSiblingOf(node)) nodes.push(node);
  return nodes;
}

/** Children as rendered, through shadow roots and slots. */
export function renderedChildren(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : childNodesOf(shadowOf(element) ?? element);
}

function renderedParent(element: Element): Element | null {
  const parent = slotOf(element) ?? parentNodeOf(element);
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** `element` and its rendered ancestors, innermost first. */
export function lineage(element: Element): Element[] {
  const elements: Element[] = [];
  for (let at: Element | null = element; at; at = renderedParent(at)) elements.push(at);
  return elements;
}

/** What dev servers and dev tools add to the page: no part of the app. */
export const OVERLAYS = [
  'vite-error-overlay,nextjs-portal,#webpack-dev-server-client-overlay',
  '.tsqd-parent-container,.TanStackRouterDevtools,[data-testid=tanstack_devtools]',
  'astro-dev-toolbar,#svelte-inspector-host,vercel-live-feedback',
  '#nuxt-devtools-container,nuxt-devtools-inspect-panel,#vue-tracer-overlay',
  'nuxt-error-overlay,#storybook-highlights-root',
  '.sb-wrapper:is(.sb-preparing-story,.sb-preparing-docs,.sb-errordisplay)',
  '#__vue-devtools-container__,#vue-inspector-container',
].join();

/** The document and every open shadow root below `root`. */
export function allRoots(root: Document | ShadowRoot = document): (Document | ShadowRoot)[] {
  const roots = [root];
  for (const at of roots)
    for (const element of at.querySelectorAll('*')) {
      const shadow = shadowOf(element);
      if (shadow && !matches(element, OVERLAYS)) roots.push(shadow);
    }
  return roots;
}

export const queryDeep = (selector: string, roots = allRoots()): Element[] =>
  roots.flatMap((root) => [...root.querySelectorAll(selector)]);

export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (let inner; hit && (inner = shadowOf(hit)?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
  return hit;
}

export function focusedElement(): Element | null {
  let focused = document.activeElement;
  for (let inner; focused && (inner = shadowOf(focused)?.activeElement);) focused = inner;
  return focused === document.body || focused === document.documentElement ? null : focused;
}

/** The element itself, or if it is a wrapper with no size, the first thing in it that shows. */
export function shownPartOf(element: Element): Element | undefined {
  const [{ display, overflow }, { width, height }] = [getComputedStyle(element), clientRect(element)];
  if (display !== 'contents') {
    if (!Element.prototype.checkVisibility.call(element, { visibilityProperty: true })) return undefined;
    if (width > 0 && height > 0) return element;
    if (overflow !== 'visible') return undefined;
  }
  for (const child of childrenOf(element)) {
    const part = shownPartOf(child);
    if (part) return part;
  }
}

export const isVisible = (element: Element): boolean => shownPartOf(element) !== undefined;

/** The layout viewport. Under mobile emulation `innerWidth` grows to fit the overflow, so it cannot be used. */
export function viewportSize(): { width: number; height: number } {
  const root = document.scrollingElement ?? document.documentElement;
  return { width: root?.clientWidth ?? 0, height: root?.clientHeight ?? 0 };
}

/** Once a frozen page's scripts are stopped, no timer fires, not even ours. */
export const scriptsStopped = (): boolean => matchMedia('(scripting: none)').matches;

/** Resolves after the next frame's callbacks and observers have run, or soon anyway if no frame comes. */
export function nextFrame(): Promise<void> {
  if (scriptsStopped()) return Promise.resolve();
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 250);
  });
}
