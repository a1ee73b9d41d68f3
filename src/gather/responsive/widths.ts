// The search behind the responsive sweep, over any function from a width to what is true there.

export const NARROWEST = 320;
const WIDEST = 1920;
const GRID = 80;
const MAX_BREAKPOINTS = 30;

/** Both sides of each breakpoint, then an even grid, closer where layouts are tight. */
export function firstWidths(breakpoints: number[]): number[] {
  const inRange = (width: number) => width >= NARROWEST && width <= WIDEST;
  const edges = [...new Set(breakpoints.map(Math.round))].filter(inRange).slice(0, MAX_BREAKPOINTS);
  const grid = [];
  for (let width = NARROWEST; width < WIDEST; width += width < 1280 ? GRID / 2 : GRID) grid.push(width);
  return [...new Set([...grid, WIDEST, ...edges.flatMap((edge) => [edge - 1, edge, edge + 1])])]
    .filter(inRange)
    .sort((a, b) => a - b);
}

export type Samples = Map<number, Set<string>>;

const inOrder = (samples: Samples) => [...samples].sort(([a], [b]) => a - b);

/** A width between two neighbours that disagree, until every edge is exact. */
export function nextWidth(samples: Samples): number | undefined {
  const ordered = inOrder(samples);
  for (const [at, [width, facts]] of ordered.entries()) {
    const [next, nextFacts] = ordered[at + 1] ?? [width, facts];
    const disagree = facts.size !== nextFacts.size || [...facts].some((fact) => !nextFacts.has(fact));
    if (disagree && next - width > 1) return Math.floor((width + next) / 2);
  }
}

/** The runs of sampled widths at which `holds`. */
export function rangesOf(samples: Samples, holds: (facts: Set<string>) => boolean): [from: number, to: number][] {
  const ranges: [number, number][] = [];
  let open: [number, number] | undefined;
  for (const [width, facts] of inOrder(samples)) {
    if (!holds(facts)) open = undefined;
    else if (open) open[1] = width;
    else ranges.push((open = [width, width]));
  }
  return ranges;
}

interface Range {
  fromWidth: number;
  toWidth: number;
}

/** Of the sampled widths, those around each range's ends and each breakpoint, and enough between them. */
export function widthsToRecheck(sampled: number[], ranges: Range[]): number[] {
  const all = new Set(sampled);
  const ends = new Set(ranges.flatMap(({ fromWidth, toWidth }) => [fromWidth - 1, fromWidth, toWidth, toWidth + 1]));
  const kept: number[] = [];
  for (const width of sampled.toSorted((a, b) => a - b)) {
    // A breakpoint was sampled with both of its neighbours.
    const isBesideBreakpoint = [1, -1].some(
      (step) => all.has(width + step) && all.has(width + 2 * step) && !all.has(width - step),
    );
    if (ends.has(width) || isBesideBreakpoint || width === WIDEST || width - (kept.at(-1) ?? 0) >= 2 * GRID)
      kept.push(width);
  }
  return kept;
}

/** A range as a media query. The sweep's own ends are open. */
export const limitTo = ({ fromWidth, toWidth }: Range): string =>
  [fromWidth > NARROWEST && `(min-width: ${fromWidth}px)`, toWidth < WIDEST && `(max-width: ${toWidth}px)`]
    .filter(Boolean)
    .join(' and ');

/** Runs of ranges that touch or overlap. */
export function touching<T extends Range>(ranges: readonly T[]): (Range & { members: [T, ...T[]] })[] {
  const runs: (Range & { members: [T, ...T[]] })[] = [];
  for (const range of ranges.toSorted((a, b) => a.fromWidth - b.fromWidth)) {
    const last = runs.at(-1);
    if (last && range.fromWidth <= last.toWidth + 1) {
      last.toWidth = Math.max(last.toWidth, range.toWidth);
      last.members.push(range);
    } else runs.push({ fromWidth: range.fromWidth, toWidth: range.toWidth, members: [range] });
  }
  return runs;
}
