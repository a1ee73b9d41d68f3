import { causesOf, factsOfCause } from '../check/causes.js';
import { linesWith } from '../check/formats.js';
import { pageOf, type Result, viewOf } from '../check/problems.js';
import { fixedProblems, standingOf, titleOf, totalsOf } from '../check/summary.js';
import { plural } from '../util/text.js';
import { forTerminal } from './render.js';

const LABELS = { passed: ['PASS', 32], failed: ['FAIL', 31], error: ['ERROR', 33] } as const;

const block = (lines: string[]) => forTerminal(`  ${lines.join('\n').replaceAll('\n', '\n      ')}`);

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

  result(result: Result): void {
    const { outcome, durationMs, problems, error } = result;
    const [label, colour] = LABELS[outcome];
    const news = problems.filter(({ accepted }) => !accepted).length;
    const facts = [news && plural(news, 'problem'), standingOf(result)].filter(Boolean).join(', ');
    const heading = `${pageOf(result)} (${viewOf(result)}, ${durationMs} ms) ${facts}`.trim();
    this.#print([
      `${this.#colour ? `\u001b[${colour}m${label}\u001b[0m` : label} ${forTerminal(heading)}`,
      ...(error ? [block([`[${error.code}] ${error.problem}`, error.nextStep])] : []),
    ]);
  }

  /** `raw` are a CI runner's commands. */
  finish(results: Result[], notes: string[], reportPath: string | undefined, raw: string[]): void {
    const causes = causesOf(results);
    const listed = (['failing', 'reported'] as const).flatMap((kind) => {
      const own = causes.filter(({ standing }) => standing === kind);
      const lines = own.map((cause) =>
        block(
          linesWith(
            `${cause.problem.category}: ${cause.problem.message}`,
            factsOfCause(cause).slice(0, results.length > 1 ? undefined : -1),
          ),
        ),
      );
      return own.length ? [`\n${titleOf(kind, results)}: ${plural(own.length, 'cause')}`, ...lines] : [];
    });
    this.#print([
      ...listed,
      ...fixedProblems(results).map(({ message }) => block([`fixed: ${message}`])),
      ...raw,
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
