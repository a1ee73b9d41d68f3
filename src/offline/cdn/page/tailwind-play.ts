// Runs in the page in place of cdn.tailwindcss.com's script. It gathers classes, styles and the config for the compiler.
import type { Compiled } from '../tailwind-job.js';

const STYLES = 'style[type="text/tailwindcss"]';

/** The config as data, and whether that leaves anything out. */
function asData(given: unknown): { config: unknown; leftOut: boolean } {
  let leftOut = false;
  const json = JSON.stringify(given ?? {}, (_, value: unknown) => {
    leftOut ||= typeof value === 'function' || value instanceof RegExp;
    return value;
  });
  const { presets } = Object(given) as { presets?: unknown[] };
  return { config: JSON.parse(json), leftOut: leftOut || !!presets?.length };
}

export function install(endpoint: string, defaults: object): void {
  const Request = XMLHttpRequest;
  const classes = new Set<string>();
  const sheet = document.createElement('style');
  let config: unknown = {};
  let sent = { count: -1, rest: '' };

  /** Synchronous, because the real script has the styles in place before the page's next task measures anything. */
  function compile(job: object): Compiled {
    const request = new Request();
    request.open('POST', endpoint, false);
    try {
      request.send(JSON.stringify(job));
    } catch {
      return {}; // It is listed among the failed requests, and is not the page's error.
    }
    return JSON.parse(request.responseText) as Compiled;
  }

  function update(): void {
    if (!document.body) return;
    const css = [...document.querySelectorAll(STYLES)].map(({ textContent }) => textContent).join('\n');
    const data = { ...asData(config), css };
    const now = { count: classes.size, rest: JSON.stringify(data) };
    if (!sheet.isConnected) document.head.append(sheet);
    if (now.count === sent.count && now.rest === sent.rest) return;
    sent = now;
    const compiled = compile({ ...data, classes: [...classes].sort() });
    if (compiled.error) throw new Error(compiled.error);
    if (compiled.css !== undefined) sheet.textContent = compiled.css;
  }

  function gather(node: Node, deep: boolean): void {
    if (!(node instanceof Element)) return;
    for (const { classList } of [node, ...(deep ? node.querySelectorAll('[class]') : [])])
      for (const name of classList) classes.add(name);
  }

  gather(document.documentElement, true);
  new MutationObserver((records) => {
    // The parser reports each node by itself, so one search of the page is cheaper than one for each.
    if (document.readyState === 'loading') gather(document.documentElement, true);
    else
      for (const { target, addedNodes } of records) {
        gather(target, false);
        for (const node of addedNodes) gather(node, true);
      }
    update();
  }).observe(document.documentElement, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['class'],
  });
  queueMicrotask(update);

  const tailwind = {
    ...defaults,
    get config() {
      return config;
    },
    set config(value) {
      config = value;
      queueMicrotask(update);
    },
  };
  Object.assign(window, { tailwind });
}
