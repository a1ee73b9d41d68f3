import type { ElementRef } from '../../browser/tab/frames.js';
import { selectorOf, type Source } from '../../sources/cascade.js';
import { blockOf, type Declaration, unnest } from '../../sources/rule.js';
import type { Styles } from '../../sources/styles.js';
import type { Call } from '../../util/call.js';
import { RESERVE, TIME } from '../../util/limits.js';
import { goOnWithout } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import type { Unapplied } from './page/unapplied.js';

/** Puts rules into words. They share one time for finding their places, after which they are given without. */
export class Places {
  #deadline?: number;

  constructor(
    readonly styles: Styles,
    private readonly call: Call,
  ) {}

  ofMatched(source: Source, declarations: Declaration[]): Promise<string> {
    const selector =
      typeof source === 'string' ? source : unnest(selectorOf(source), source.rule.nestingSelectors ?? []);
    return this.#inTime(() => this.styles.describe(source, declarations), `${selector} ${blockOf(declarations)}`);
  }

  ofUnapplied({ frame }: ElementRef, rule: Unapplied, declarations: Declaration[]): Promise<string> {
    const { selector, parents, layers, sheet, at, count } = rule;
    const name = sheet.url
      ? { url: sheet.url }
      : sheet.owner === undefined
        ? undefined
        : { owner: { frame, ref: sheet.owner } };
    return this.#inTime(
      () => this.styles.describeUnmatched({ selector, parents, layers, declarations }, name, at, count),
      `${unnest(selector, parents)} ${blockOf(declarations)}`,
    );
  }

  async #inTime(describe: () => Promise<string>, unplaced: string): Promise<string> {
    this.#deadline ??= performance.now() + this.call.allow(TIME.sources, RESERVE.tracing);
    const left = this.#deadline - performance.now();
    const placed =
      left > 0 &&
      (await within(
        left,
        describe().catch((error) => goOnWithout('place')(error) ?? unplaced),
      ));
    if (!placed) this.call.aside('Tracing to source ran out of time, so some places are missing or are as served.');
    return placed || unplaced;
  }
}
