// What the dev servers say on their sockets.

/** Angular speaks through Vite, but builds bundles first. */
export type DevServer = 'vite' | 'angular' | 'next' | 'webpack';

export interface HotMessage {
  /** `unchanged` ends a build that may have had nothing to do with an edit. */
  meaning: 'building' | 'updated' | 'restyled' | 'failed' | 'unchanged';
  /** Of a webpack build. The page fetches its update when this changes. */
  hash?: string;
}

interface Frame {
  type?: unknown;
  /** Next's name for `type` before version 16. */
  action?: unknown;
  event?: unknown;
  data?: unknown;
  hash?: unknown;
  errors?: unknown;
  updates?: unknown;
}

const STYLESHEET = /\.(css|s[ac]ss|less|styl)(\?|$)/;
/** Turbopack's hashes are counters. */
const WEBPACK_HASH = /^[\da-f]{16,}$/;

function parse(text: string): Frame {
  try {
    return Object(JSON.parse(text)) as Frame;
  } catch {
    return {};
  }
}

/** The dev server behind a socket, from its address, its protocol and one of its first frames. */
export function toolOf(url: string, protocol: string, text: string): DevServer | undefined {
  if (protocol === 'vite-hmr') return 'vite';
  if (/\/_next\/(webpack-)?hmr\b/.test(url)) return 'next';
  const { type, data } = parse(text);
  return type === 'hash' && WEBPACK_HASH.test(String(data)) ? 'webpack' : undefined;
}

function fromVite({ type, event, updates }: Frame): HotMessage | undefined {
  if (type === 'error') return { meaning: 'failed' };
  const paths = Array.isArray(updates)
    ? updates.map((update) => String(Reflect.get(Object(update) as object, 'path')))
    : [];
  if (paths.length && paths.every((path) => STYLESHEET.test(path))) return { meaning: 'restyled' };
  const isUpdate = /update|reload/.test(String(type === 'custom' ? event : type));
  return isUpdate ? { meaning: 'updated' } : undefined;
}

function fromNext({ type, action = type, event, hash, errors }: Frame): HotMessage | undefined {
  const name = String(action ?? event);
  if (name === 'building') return { meaning: 'building' };
  if (name === 'serverError' || (Array.isArray(errors) && errors.length)) return { meaning: 'failed' };
  if (name === 'built' || name === 'sync')
    return { meaning: 'unchanged', hash: WEBPACK_HASH.test(String(hash)) ? String(hash) : undefined };
  return /Changes$|Page$|^turbopack-message$/.test(name) ? { meaning: 'updated' } : undefined;
}

function fromWebpack({ type, data }: Frame): HotMessage | undefined {
  if (type === 'invalid') return { meaning: 'building' };
  if (type === 'errors') return { meaning: 'failed' };
  if (type === 'hash') return { meaning: 'unchanged', hash: String(data) };
  if (type === 'still-ok' || type === 'ok') return { meaning: 'unchanged' };
  return /^(static|content)-changed$|^full-reload$/.test(String(type)) ? { meaning: 'updated' } : undefined;
}

const READERS = { vite: fromVite, angular: fromVite, next: fromNext, webpack: fromWebpack };

export const readMessage = (tool: DevServer, text: string): HotMessage | undefined => READERS[tool](parse(text));
