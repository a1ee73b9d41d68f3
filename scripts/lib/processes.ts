// Reads /proc, so it works on Linux only.
import { readdirSync, readFileSync } from 'node:fs';

function read(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function statOf(pid: number): { alive: boolean; parent: number } {
  const [state = '', parent] = read(pid, 'stat')
    .replace(/^.*\) /s, '')
    .split(' ');
  return { alive: state !== '' && state !== 'Z', parent: Number(parent) };
}

export const isAlive = (pid: number): boolean => statOf(pid).alive;
export const commandOf = (pid: number): string => read(pid, 'cmdline').replaceAll('\0', ' ');

export function descendantsOf(root: number): number[] {
  const all = readdirSync('/proc')
    .map(Number)
    .filter(Boolean)
    .map((pid) => ({ pid, ...statOf(pid) }));
  const found = [root];
  for (const parent of found) found.push(...all.filter((at) => at.alive && at.parent === parent).map(({ pid }) => pid));
  return found.slice(1);
}

/** Proportional set size, which counts shared pages once. */
export const megabytesOf = (pids: number[]): number =>
  Math.round(
    pids.reduce((sum, pid) => sum + Number(/^Pss:\s+(\d+)/m.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0), 0) / 1024,
  );

export function kill(pids: number[], signal: NodeJS.Signals = 'SIGKILL'): void {
  for (const pid of pids)
    try {
      process.kill(pid, signal);
    } catch {
      // It went with its parent.
    }
}
