import { distance } from 'fastest-levenshtein';

const MAX_NAME = 200;

const sharedStart = (a: string, b: string) => [...a].findIndex((sign, at) => sign !== b[at]) >>> 0;

/** Of equally near names, the one that starts most alike. */
export function nearestTo(name: string, names: Iterable<string>, maxEdits: number): string | undefined {
  if (name.length > MAX_NAME) return undefined;
  return [...names]
    .map((other) => ({ other, edits: distance(name, other) }))
    .filter(({ edits }) => edits <= maxEdits)
    .sort((a, b) => a.edits - b.edits || sharedStart(name, b.other) - sharedStart(name, a.other))[0]?.other;
}
