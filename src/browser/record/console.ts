import type { CDPSession, Protocol } from 'puppeteer-core';
import { LOAD } from '../../util/limits.js';
import { FLOOD_MARK, floodKey } from '../settle/probe-names.js';
import type { Subscriptions } from '../tab/subscriptions.js';
import type { Diagnostics } from './diagnostics.js';
import { formatArguments, formatValue } from './format.js';
import { type Frame, framesIn, frameText, isLibrary, isStackLine, stackLine } from './stack.js';

export type Level = 'error' | 'warning' | 'log' | 'info' | 'debug';

export interface Message {
  level: Level;
  text: string;
  frames: Frame[];
  count: number;
}

const LEVELS: Record<string, Level> = {
  ...{ error: 'error', assert: 'error', warning: 'warning', info: 'info', debug: 'debug', verbose: 'debug' },
  ...Object.fromEntries('log dir table trace count timeEnd'.split(' ').map((type) => [type, 'log'])),
};
/** What the browser logs about requests, which are reported as such, and about our own set-up. */
const REPORTED_ELSEWHERE =
  /^(Access to \w+( \w+)* at |WebSocket connection to |Failed to establish a connection to )|software WebGL|GL Driver Message/;

/** A frame that may run no scripts complains of those that we add to each document. They have no line but the first. */
const isOurScriptInSandbox = (text: string, lineNumber = 0) =>
  !lineNumber && text.startsWith('Blocked script execution in ');

const appFrames = (trace?: Protocol.Runtime.StackTrace) => framesIn(trace, (url) => !isLibrary(url));

/** Console messages and uncaught errors, with repeats grouped. */
export class ConsoleCollector {
  readonly messages = new Map<string, Message>();
  /** Text with its stack, and how often it was thrown. */
  readonly exceptions = new Map<string, number>();
  readonly totals: Record<Level | 'uncaught', number> = {
    error: 0,
    warning: 0,
    log: 0,
    info: 0,
    debug: 0,
    uncaught: 0,
  };
  readonly #groups = { error: 0, warning: 0, log: 0, info: 0, debug: 0 };
  readonly #byFloodKey = new Map<string, Message>();
  readonly #thrown = new Map<string, string>();

  constructor(private readonly isOurDoing: (text: string) => boolean = () => false) {}

  /** Whether distinct errors came that there was no room for. */
  get overflowed(): boolean {
    return Math.max(this.#groups.error, this.exceptions.size + 1) > LOAD.consoleGroups;
  }

  /** Forgets what a look has reported, or with no argument everything. */
  forget(told?: Pick<Diagnostics, 'messages' | 'exceptions'>): void {
    for (const { level, text, count } of told?.messages ?? this.messages.values()) {
      const message = this.messages.get(`${level} ${text}`);
      if (message && (message.count -= count) <= 0) this.messages.delete(`${level} ${text}`);
    }
    for (const [text, count] of told?.exceptions ?? [...this.exceptions])
      if (this.exceptions.has(text)) this.#countException(text, -count);
    for (const level of Object.keys(this.#groups) as Level[]) this.totals[level] = this.#groups[level] = 0;
    for (const { level, count } of this.messages.values()) {
      this.totals[level] += count;
      this.#groups[level]++;
    }
    this.totals.uncaught = [...this.exceptions.values()].reduce((sum, count) => sum + count, 0);
    this.#byFloodKey.clear();
    this.#thrown.clear();
  }

  listen(cdp: CDPSession, subscriptions: Subscriptions): void {
    const thrown = this.#thrown;
    subscriptions.on(cdp, 'Runtime.consoleAPICalled', (event) => this.#called(event));
    subscriptions.on(cdp, 'Log.entryAdded', ({ entry: { source, level, text, url, lineNumber, stackTrace } }) => {
      if (source === 'network' || source === 'worker' || REPORTED_ELSEWHERE.test(text.slice(0, 300))) return;
      if (this.isOurDoing(text) || isOurScriptInSandbox(text, lineNumber)) return;
      const place = url && lineNumber !== undefined ? [{ url, line: lineNumber + 1, column: 1 }] : [];
      this.#add(LEVELS[level] ?? 'log', text.slice(0, LOAD.rawText), stackTrace ? appFrames(stackTrace) : place);
    });
    subscriptions.on(cdp, 'Runtime.exceptionThrown', ({ exceptionDetails }) => {
      const text = describeException(exceptionDetails);
      this.#countException(text, 1);
      if (thrown.size < LOAD.requests) thrown.set(`${cdp.id()} ${exceptionDetails.exceptionId}`, text);
    });
    // A rejection that gets its handler late was not uncaught after all.
    subscriptions.on(cdp, 'Runtime.exceptionRevoked', ({ exceptionId }) => {
      const text = thrown.get(`${cdp.id()} ${exceptionId}`);
      if (text !== undefined) this.#countException(text, -1);
    });
  }

  #countException(text: string, change: number): void {
    this.totals.uncaught += change;
    const count = (this.exceptions.get(text) ?? 0) + change;
    if (count <= 0) this.exceptions.delete(text);
    else if (this.exceptions.has(text) || this.exceptions.size < LOAD.consoleGroups) this.exceptions.set(text, count);
  }

  #called({ type, args, stackTrace }: Protocol.Runtime.ConsoleAPICalledEvent): void {
    const level = LEVELS[type];
    if (!level) return;
    if (args[0]?.value === FLOOD_MARK) return this.#addHeld(String(args[1]?.value));
    const text = (type === 'assert' ? 'Assertion failed: ' : '') + formatArguments(args);
    const message = this.#add(level, text, appFrames(stackTrace));
    const key = floodKey(
      level,
      args.map(({ value }) => value as unknown),
    );
    if (message && this.#byFloodKey.size < LOAD.requests) this.#byFloodKey.set(key, message);
  }

  #add(level: Level, text: string, frames: Frame[]): Message | undefined {
    this.totals[level]++;
    const key = `${level} ${text}`;
    // Each level has its own room, so that warnings never crowd out errors.
    if (!this.messages.has(key) && this.#groups[level]++ < LOAD.consoleGroups)
      this.messages.set(key, { level, text, frames, count: 0 });
    const message = this.messages.get(key);
    if (message) message.count++;
    return message;
  }

  #addHeld(json: string): void {
    for (const [, key = '', count] of json.matchAll(/[{,]("(?:[^"\\]|\\.){1,2000}"):(\d{1,9})/g)) {
      const level = key === '"uncaught"' ? 'uncaught' : LEVELS[/\w+/.exec(key)?.[0] ?? ''];
      if (typeof level !== 'string') continue;
      this.totals[level] += Number(count);
      const message = this.#byFloodKey.get(parseKey(key));
      if (message) message.count += Number(count);
    }
  }
}

function parseKey(json: string): string {
  try {
    return JSON.parse(json) as string;
  } catch {
    return ''; // The page can log the mark itself.
  }
}

function describeException({
  text,
  exception,
  stackTrace,
  url,
  lineNumber,
  columnNumber,
}: Protocol.Runtime.ExceptionDetails): string {
  const value = exception ? formatValue(exception) : '';
  const message = exception?.subtype === 'error' ? value : `${text} ${value}`.trim().slice(0, LOAD.rawText);
  if (message.split('\n').some(isStackLine)) return message;
  const frames = appFrames(stackTrace);
  // An error that the browser itself raised, with no script running, is given the very start of the document.
  if (!frames.length && url && (lineNumber || columnNumber || !text.includes('in promise')))
    frames.push({ url, line: lineNumber + 1, column: columnNumber + 1 });
  return [message, ...frames.map((frame) => stackLine(frame.name, frameText(frame)))].join('\n');
}
