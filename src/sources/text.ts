import { type Frame, isLibrary, isStackLine, parseFrame, stackLine } from '../browser/record/stack.js';
import { BUDGET } from '../util/limits.js';
import type { Origin } from './maps.js';
import { asServed, barePlace, type Place, placeText } from './place.js';

/** Gives `undefined` for library code. */
export type Tracer = (frame: Frame) => Promise<Origin | undefined>;

/** Leaves places as they were served. */
export const untraced: Tracer = (frame) => Promise.resolve(isLibrary(frame.url) ? undefined : asServed(frame));

/** The first of `frames` that is the app's own. */
export async function traceLocation(trace: Tracer, frames: Frame[]): Promise<Place | undefined> {
  for (const frame of frames) {
    const origin = await trace(frame);
    if (origin) return barePlace(origin);
  }
}

/** `text` with its stack lines pointing at the project, and those of libraries dropped. */
export async function traceStacks(trace: Tracer, text: string): Promise<string> {
  const lines: string[] = [];
  let frames = 0;
  for (const line of text.split('\n')) {
    if (!isStackLine(line)) {
      lines.push(line);
      continue;
    }
    const frame = frames < BUDGET.stackFrames ? parseFrame(line) : undefined;
    const origin = frame && (await trace(frame));
    if (!origin) continue;
    frames++;
    lines.push(stackLine(frame.name, placeText(origin)));
  }
  return lines.join('\n');
}
