import type { Protocol } from 'puppeteer-core';
import { CDN_URL } from '../../util/cdn-hosts.js';
import { PROBE_URL } from '../settle/probe-names.js';

/** Lines and columns count from 1. */
export interface Frame {
  name?: string;
  url: string;
  line: number;
  column: number;
}

const LIBRARY =
  /node_modules|\/@vite\/|\/@react-refresh|\/\.vite\/deps\/|\/_next\/static\/chunks\/(\w*next_dist|turbopack|webpack|main-app|%5Bturbopack)|webpack\/(runtime|bootstrap)|\[turbopack\]|^(node|pptr):|^https:\/\/(unpkg\.com|cdn\.jsdelivr\.net)\//;

export const isLibrary = (url: string): boolean => url === PROBE_URL || LIBRARY.test(url) || CDN_URL.test(url);

export const isStackLine = (line: string): boolean => /^\s{2,}at \S/.test(line);

/** One line of a V8 stack. */
export function parseFrame(text: string): Frame | undefined {
  const [, rest = '', line, column] = /^\s+at (?:async )?(.*):(\d{1,9}):(\d{1,9})\)?$/.exec(text) ?? [];
  if (!line || rest.includes('(eval at ')) return undefined;
  const open = rest.indexOf(' (');
  const place = { line: Number(line), column: Number(column) };
  return open < 0 ? { url: rest, ...place } : { name: rest.slice(0, open), url: rest.slice(open + 2), ...place };
}

export const parseStack = (stack: string): Frame[] => stack.split('\n').flatMap((line) => parseFrame(line) ?? []);

export const frameText = ({ url, line, column }: Frame): string => `${url}:${line}:${column}`;

export const stackLine = (name: string | undefined, place: string): string =>
  name ? `    at ${name} (${place})` : `    at ${place}`;

const MAX_FRAMES = 30;

/** The protocol counts from 0. */
export const frameOf = ({ functionName, url, lineNumber, columnNumber }: Protocol.Runtime.CallFrame): Frame => ({
  name: functionName || undefined,
  url,
  line: lineNumber + 1,
  column: columnNumber + 1,
});

export function framesIn(stack?: Protocol.Runtime.StackTrace, keeps: (url: string) => boolean = () => true): Frame[] {
  const own = stack?.callFrames.filter(({ url }) => url && keeps(url)).map(frameOf) ?? [];
  return [...own, ...(stack?.parent ? framesIn(stack.parent, keeps) : [])].slice(0, MAX_FRAMES);
}
