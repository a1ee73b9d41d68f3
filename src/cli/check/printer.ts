import { forTerminal } from '../render.js';
import { linesOf } from './formats.js';
import { type Result, tally } from './problems.js';

const LABELS = { passed: ['PASS', 32], failed: ['FAIL', 31], error: ['ERROR', 33] } as const;

/** Results as they come: with a live count on a terminal, as plain lines elsewhere. */
export class Printer {
  readonly #live: boolean;
  readonly #colour: boolean;
  #done = 0;

  constructor(
    private readonly stream: NodeJS.WriteStream,
    private readonly total: number,
  ) {
    this.#live = stream.isTTY && process.env.TERM !== 'dumb';
    this.#colour = this.#live && !process.env.NO_COLOR;
    this.#print([]);
  }

  result({ url, viewport, outcome, durationMs, problems, error }: Result, raw: string[]): void {
    this.#done++;
    const [label, colour] = LABELS[outcome];
    const details = error
      ? [[`[${error.code}] ${error.problem}`, error.nextStep]]
      : problems.map((problem) => linesOf({ ...problem, message: `${problem.category}: ${problem.message}` }));
    this.#print([
      `${this.#colour ? `\u001b[${colour}m${label}\u001b[0m` : label} ${forTerminal(`${url} (${viewport}, ${durationMs} ms)`)}`,
      ...details.map((lines) => forTerminal(`  ${lines.join('\n').replaceAll('\n', '\n      ')}`)),
      ...raw,
    ]);
  }

  finish(results: Result[], reportPath: string | undefined): void {
    const { passed, failed, error } = tally(results);
    this.#print([
      `\nChecked ${results.length}: ${passed} passed, ${failed} failed, ${error} not inspected.`,
      ...(reportPath ? [`Report: ${reportPath}`] : []),
    ]);
  }

  #print(lines: string[]): void {
    const status = this.#live && this.#done < this.total ? `Checking… ${this.#done} of ${this.total}` : '';
    this.stream.write((this.#live ? '\r\u001b[K' : '') + lines.map((line) => `${line}\n`).join('') + status);
  }
}
