import type { Message } from '../browser/record/console.js';
import type { Diagnostics } from '../browser/record/diagnostics.js';
import { parseStack } from '../browser/record/stack.js';
import type { Place } from './place.js';
import { traceLocation, type Tracer, traceStacks } from './text.js';

/** A message or an error, with the project's places in its stack. `place` is the first of them. */
export interface Traced {
  text: string;
  place?: Place;
  count: number;
}

export type TracedMessage = Traced & Pick<Message, 'level'>;

/** What the page logged and threw. */
export interface Logged {
  readonly consoleLogs: readonly TracedMessage[];
  readonly uncaughtPageErrors: readonly Traced[];
}

/** Turns the places in messages and errors into places in the project. */
export async function traceDiagnostics(
  { messages, exceptions }: Diagnostics,
  trace: Tracer,
  withLogs: boolean,
): Promise<Logged> {
  const uncaughtPageErrors: Traced[] = [];
  for (const [text, count] of exceptions)
    uncaughtPageErrors.push({
      text: await traceStacks(trace, text),
      place: await traceLocation(trace, parseStack(text)),
      count,
    });
  const consoleLogs: TracedMessage[] = [];
  for (const { level, text, frames, count } of messages)
    if (withLogs || level === 'error' || level === 'warning')
      consoleLogs.push({
        level,
        text: await traceStacks(trace, text),
        place: await traceLocation(trace, frames),
        count,
      });
  return { consoleLogs, uncaughtPageErrors };
}

/** A dev server's error overlay. */
export interface Overlay {
  /** It stands in the page's place. */
  isWholePage?: boolean;
  tool: string;
  message: string;
  source?: string;
}

export type TracedOverlay = Omit<Overlay, 'source'> & { place?: Place };
