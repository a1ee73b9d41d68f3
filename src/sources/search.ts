// What the searches of source text share. Each answers only when exactly one place fits: a wrong line is worse than none.

export interface SourceFile {
  path: string;
  text: string;
  /** On disk, its lines end in CRLF. */
  hasCrlf?: boolean;
  /** The project keeps it out of git. */
  isIgnored?: boolean;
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

/** An edited line is looked for between unchanged ones that are at most so far away. */
const ANCHOR_REACH = 6;

/** Where a line stands that has been edited since it was served, if the lines around it have stayed as far apart. */
export function findEditedLine(source: string, served: string, line: number): number | undefined {
  const shiftAt = (step: number) => {
    for (let at = line + step; Math.abs(at - line) <= ANCHOR_REACH; at += step) {
      const same = findSameLine(source, served, at);
      if (same) return same - at;
    }
  };
  const shift = shiftAt(-1);
  const firstWord = (text: string, at: number) => /^\s*\S*/.exec(linesOf(text)[at - 1] ?? '')?.[0];
  if (shift === undefined || shift !== (shiftAt(1) ?? shift)) return undefined;
  return firstWord(source, line + shift) === firstWord(served, line) ? line + shift : undefined;
}

export const isScript = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);
