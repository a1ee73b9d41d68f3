// What the searches of source text share. Each answers only when exactly one place fits: a wrong line is worse than none.

export interface SourceFile {
  path: string;
  text: string;
}

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

export function positionAt(text: string, offset: number): { line: number; column: number } {
  const before = linesOf(text.slice(0, offset));
  return { line: before.length, column: (before.at(-1)?.length ?? 0) + 1 };
}

/** Where each line starts. */
export const lineOffsets = (text: string): number[] => [
  0,
  ...[...text.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length),
];

/** Where line number `line` of `served` stands in `source`, which may have lines added or removed. */
export function findSameLine(source: string, served: string, line: number): number | undefined {
  const servedLines = linesOf(served.replace(/^\ufeff/, ''));
  const wanted = servedLines[line - 1];
  if (!wanted?.trim()) return undefined;
  const places = (lines: string[]) => lines.flatMap((text, at) => (text === wanted ? [at + 1] : []));
  const [inSource, inServed] = [places(linesOf(source)), places(servedLines)];
  return inSource.length === inServed.length ? inSource[inServed.indexOf(line)] : undefined;
}
