// Which of the app's functions the time went to. Pure.
import type { Protocol } from 'puppeteer-core';
import { type Frame, frameOf, frameText, isLibrary } from '../../browser/record/stack.js';
import { memoize } from '../../util/memoize.js';

export interface Cost {
  frame: Frame;
  /** In the function itself, and in the library's and the browser's code that it calls. */
  ms: number;
  /** React called it, to render. */
  isComponent: boolean;
}

const RENDERS = /^(renderWithHooks|react[-_]stack[-_]bottom[-_]frame|callComponentInDEV)$/;
/** What is neither a script's doing nor of anyone's choosing. */
const NO_SCRIPT = /^\((idle|program|garbage collector|root)\)$/;

/** Costliest first. */
export function costsIn({ nodes, samples = [], timeDeltas = [] }: Protocol.Profiler.Profile): Cost[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const parents = new Map(nodes.flatMap((node) => (node.children ?? []).map((id) => [id, node] as const)));
  const costs = new Map<string, Cost>();
  const costFor = memoize((id: number): Cost | undefined => {
    const [{ callFrame } = {}, parent] = [byId.get(id), parents.get(id)];
    if (!callFrame || NO_SCRIPT.test(callFrame.functionName)) return undefined;
    if (!callFrame.url || isLibrary(callFrame.url)) return parent && costFor(parent.id);
    const frame = frameOf(callFrame);
    // A callback with no name, as of `map`, is part of the function that it stands in.
    const around = parent && !frame.name ? costFor(parent.id) : undefined;
    if (around?.frame.url === frame.url && around.frame.line <= frame.line) return around;
    const cost = costs.get(frameText(frame)) ?? { frame, ms: 0, isComponent: false };
    cost.isComponent ||= RENDERS.test(parent?.callFrame.functionName ?? '');
    costs.set(frameText(frame), cost);
    return cost;
  });
  for (const [at, id] of samples.entries()) {
    const cost = costFor(id);
    if (cost) cost.ms += (timeDeltas[at + 1] ?? 0) / 1000;
  }
  return [...costs.values()].sort((a, b) => b.ms - a.ms);
}
