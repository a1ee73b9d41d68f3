import type { Overlay } from '../diagnostics.js';
import type { Framework } from './framework.js';
import { headed, join, read } from './overlay-text.js';

const FILE = 'data-astro-source-file';
const PLACE = 'data-astro-source-loc';
/** Where an element keeps those two once Astro's toolbar has taken them off. */
const KEPT = Symbol.for('vibelens.astro');

type Marked = Element & { [KEPT]?: Record<string, string> };

const IN_DEVELOPMENT = `[${FILE}],style[data-vite-dev-id*=".astro?"],script[src*=".astro?"],meta[name=generator][content^=Astro]`;

export const astro: Framework = {
  name: 'Astro',
  locate(element: Marked) {
    const [file, place] = [FILE, PLACE].map((name) => element.getAttribute(name) ?? element[KEPT]?.[name]);
    const [line, column] = place?.split(':').map(Number) ?? [];
    if (!file) return undefined;
    return { tags: [{ file, line, column, content: { hasElements: element.children.length > 0 } }] };
  },
};

const overlayOf = () => document.querySelector<HTMLElement>('vite-error-overlay');
const isAstros = (overlay: Element) => Boolean(overlay.shadowRoot?.querySelector('#message-content'));
const isServerError = (entry: PerformanceEntry) => (entry as PerformanceResourceTiming).responseStatus >= 500;

/** When a page throws after its first bytes were sent, Astro ends it with a second copy of Vite's client. */
const brokeOff = () => Boolean(document.querySelector('body script[src$="/@vite/client"]:last-child'));

/** What Astro serves in place of a page that failed: a title and Vite's client. */
const isErrorPage = () =>
  Boolean(document.querySelector('head > title:first-child + script[src$="/@vite/client"]:last-child')) &&
  performance.getEntriesByType('navigation').some(isServerError);

/** The error itself follows over Vite's socket, some 200 ms after the page. */
const ERROR_DUE_MS = 900;

function watch(): void {
  let hasFailed = isErrorPage() || brokeOff();
  // A look waits for a short timer.
  const due = hasFailed ? setTimeout(() => {}, ERROR_DUE_MS) : undefined;
  // Astro sends each error to every open page, or to the next that opens.
  const hideOthersError = () => {
    const overlay = overlayOf();
    if (!overlay || !isAstros(overlay)) return;
    overlay.style.display = hasFailed ? '' : 'none';
    clearTimeout(due);
  };
  const requests = new PerformanceObserver((entries) => {
    hasFailed ||= entries.getEntries().some(isServerError);
    hideOthersError();
  });
  for (const type of ['navigation', 'resource']) requests.observe({ type, buffered: true });
  new MutationObserver((changes) => {
    for (const { target, attributeName, oldValue } of changes)
      if (attributeName && oldValue) ((target as Marked)[KEPT] ??= {})[attributeName] = oldValue;
    hideOthersError();
  }).observe(document, { subtree: true, childList: true, attributeFilter: [FILE, PLACE], attributeOldValue: true });
}

/** Runs before the page's scripts. Modules, Astro's toolbar among them, start once the document is parsed. */
export function watchAstro(): void {
  const start = () => {
    if (!document.querySelector('script[src$="/@vite/client"]')) return;
    if (isErrorPage() || document.querySelector(IN_DEVELOPMENT)) watch();
  };
  document.addEventListener('readystatechange', start, { once: true });
}

/** Whether a stack runs through the file of a page that cannot be the one at `pathname`. */
export function isOtherPage(stack: string, pathname: string): boolean {
  const route = /\bsrc\/pages(\/[\w/-]*?)(?:(?<=\/)index)?\.astro\b/.exec(stack.replaceAll('\\', '/'))?.[1];
  const trimmed = (path: string) => path.replace(/(\/|\.html)$/, '');
  // A name that starts with an underscore is no page's.
  return route !== undefined && !route.includes('/_') && !trimmed(pathname).endsWith(trimmed(route));
}

const UNTOLD: Overlay = {
  tool: 'astro',
  message:
    "Astro could not render this page, and its error has not arrived. Look at this page alone with a delay, or see the dev server's terminal.",
};

export function astroOverlay(): Overlay | undefined {
  const overlay = overlayOf();
  const root = overlay?.shadowRoot;
  if (!root) return isErrorPage() ? UNTOLD : undefined;
  if (!isAstros(overlay) || overlay.style.display === 'none') return undefined;
  const shown = root.querySelector<HTMLElement>('#code h2')?.title ?? '';
  // Of two pages that fail at once, both are left with the later error.
  if (isOtherPage(`${shown} ${read(root, '#stack-content')}`, location.pathname)) return UNTOLD;
  const message = read(root, '#message-content').replace(/ \(The stacktrace appears to be[^]*/, '');
  return {
    tool: 'astro',
    message: join(headed(read(root, '#name'), message), read(root, '#hint-content'), read(root, '.error-line')),
    // Its columns count from 0 or from 1, or only mark the start of the line.
    source: shown.replace(/(:\d+):\d+$/, '$1') || undefined,
  };
}
