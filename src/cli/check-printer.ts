import { problemLines } from '../check/formats.js';
import { pageOf, type Result, viewOf } from '../check/problems.js';
import { standingOf, totalsOf } from '../check/summary.js';
import { forTerminal } from './render.js';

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

  count(): void {
    this.#done++;
    this.#print([]);
  }

  result(result: Result, raw: string[]): void {
    const { outcome, durationMs, problems, baseline, error } = result;

    const [label, colour] = LABELS[outcome];
    const details = error
      ? [[`[${error.code}] ${error.problem}`, error.nextStep]]
      : [
          ...problems
            .filter(({ accepted }) => !accepted)
            .map((problem) => problemLines({ ...problem, message: `${problem.category}: ${problem.message}` })),
          ...(baseline?.fixed ?? []).map(({ message }) => [`fixed: ${message}`]),
        ];
    const heading = `${pageOf(result)} (${viewOf(result)}, ${durationMs} ms) ${standingOf(result)}`.trim();
    this.#print([
      `${this.#colour ? `\u001b[${colour}m${label}\u001b[0m` : label} ${forTerminal(heading)}`,
      ...details.map((lines) => forTerminal(`  ${lines.join('\n').replaceAll('\n', '\n      ')}`)),
      ...raw,
    ]);
  }

  finish(results: Result[], notes: string[], reportPath: string | undefined): void {
    this.#print([
      `\n${totalsOf(results)}`,
      ...notes.map(forTerminal),
      ...(reportPath ? [`Report: ${reportPath}`] : []),
    ]);
  }

  #print(lines: string[]): void {
    const status = this.#live && this.#done < this.total ? `Checking… ${this.#done} of ${this.total}` : '';
    this.stream.write((this.#live ? '\r\u001b[K' : '') + lines.map((line) => `${line}\n`).join('') + status);
  }
}
