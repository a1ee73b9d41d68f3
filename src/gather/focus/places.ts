import type { ElementRef } from '../../browser/tab/frames.js';
import { type Block, selectorOfBlock } from '../../sources/cascade.js';
import type { CssRule, Declaration } from '../../sources/place.js';
import type { Styles } from '../../sources/styles.js';
import type { Call } from '../../util/call.js';
import { RESERVE, TIME } from '../../util/limits.js';
import { unnest } from '../../util/selectors.js';
import { goOnWithout } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import type { Unapplied } from './page/unapplied.js';

/** Finds where rules were written. They share one time for it, after which they are given without. */
export class Places {
  #deadline?: number;

  constructor(
    readonly styles: Styles,
    private readonly call: Call,
  ) {}

  ofMatched(source: Block, declarations: Declaration[]): Promise<CssRule> {
    const named =
      typeof source === 'string'
        ? { origin: source }
        : { selector: unnest(selectorOfBlock(source), source.rule.nestingSelectors ?? []) };
    return this.#inTime(() => this.styles.ruleOf(source, declarations), { ...named, declarations });
  }

  ofUnapplied({ frame }: ElementRef, rule: Unapplied, declarations: Declaration[]): Promise<CssRule> {
    const { selector, parents, layers, sheet, at, count } = rule;
    const name = sheet.url
      ? { url: sheet.url }
      : sheet.owner === undefined
        ? undefined
        : { owner: { frame, ref: sheet.owner } };
    return this.#inTime(() => this.styles.unmatchedRule({ selector, parents, layers, declarations }, name, at, count), {
      selector: unnest(selector, parents),
      declarations,
    });
  }

  async #inTime(trace: () => Promise<CssRule>, unplaced: CssRule): Promise<CssRule> {
    this.#deadline ??= performance.now() + this.call.allow(TIME.sources, RESERVE.tracing);
    const left = this.#deadline - performance.now();
    const placed =
      left > 0 &&
      (await within(
        left,
        trace().catch((error) => goOnWithout('place')(error) ?? unplaced),
      ));
    if (!placed) this.call.aside('Tracing to source ran out of time, so some places are missing or are as served.');
    return placed || unplaced;
  }
}
