// Nuxt's elements are Vue's. What is its own is the page and the overlay that it shows for an error.
import { LOAD } from '../../util/limits.js';
import type { Overlay } from '../diagnostics.js';
import { placeInScript } from '../in-script.js';
import { headed, join, read } from './overlay-text.js';

/** The overlay that later versions of Nuxt 4 draw in the page. Earlier ones use a frame that cannot be read. */
function drawn(): Overlay | undefined {
  const root = document.querySelector('nuxt-error-overlay')?.shadowRoot;
  const message = root && read(root, '.mb-message');
  if (!message) return undefined;
  const { file, line, column } = root.querySelector<HTMLElement>('.mb-source .mb-loc')?.dataset ?? {};
  const inScript = file && placeInScript(file, line, column, message);
  const code = inScript ? '' : read(root, '.mb-line-active .mb-src').replace(/\s*\^$/, '');
  return {
    tool: 'nuxt',
    message: join(headed(read(root, '.mb-name'), message), code),
    source: inScript ?? (file && [file, line, column].filter(Boolean).join(':')),
  };
}

/**
 * The server's error in a page's payload: a list in which values refer to each other by index, and an object is
 * either itself or `null` followed by its keys and values. Only in development does it have a stack.
 */
export function errorInPayload(payload: string, pathname: string): Overlay | undefined {
  let values: unknown[];
  try {
    values = [JSON.parse(payload)].flat();
  } catch {
    return undefined;
  }
  for (const value of values) {
    const parts: unknown[] = Array.isArray(value) ? value : Object.entries(value ?? {}).flat();
    const field = (key: string) => (parts.includes(key) ? values[Number(parts[parts.indexOf(key) + 1])] : undefined);
    const [message, stack, url] = [field('message'), field('stack'), field('url')];
    if (typeof message !== 'string' || typeof stack !== 'string' || !stack || !(Number(field('statusCode')) >= 500))
      continue;
    // The payload stays when the app moves on to another page.
    if (typeof url === 'string' && !url.replace(/\?.*/s, '').endsWith(pathname)) continue;
    // The lines are those of the compiled code.
    const files = [...stack.slice(0, LOAD.rawText).matchAll(/\(([^()\n]+?):\d+:\d+\)/g)].map(([, file]) => file);
    const source = files.find((file) => !/node_modules|^node:|\.nuxt/.test(file ?? ''));
    return { tool: 'nuxt', message: message.slice(0, LOAD.rawText), source };
  }
}

export function nuxtOverlay(): Overlay | undefined {
  const payload = document.querySelector('script#__NUXT_DATA__')?.textContent;
  return drawn() ?? (payload?.includes('"stack"') ? errorInPayload(payload, location.pathname) : undefined);
}
