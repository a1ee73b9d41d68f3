import { LOAD } from './limits.js';
import { UNKNOWN_SECRETS } from './mask.js';

/** The exact values to mask. None that a look may meet is ever dropped. */
export class Secrets {
  /** From the caller, who does not give them again. */
  readonly #given = new Set<string>();
  /** From the page, latest last. Those that it still holds are found again at each look. */
  readonly #found = new Set<string>();

  get all(): string[] {
    return [...this.#given, ...this.#found];
  }

  add(values: readonly string[], from: 'caller' | 'page'): void {
    for (const value of values)
      if (from === 'caller') this.#given.add(value);
      else if (!this.#given.has(value)) {
        this.#found.delete(value);
        this.#found.add(value);
      }
  }

  /** For a moment between looks. */
  forgetOldest(): void {
    this.#found.delete(UNKNOWN_SECRETS);
    for (const oldest of this.#found) if (this.#found.size > LOAD.keptSecrets) this.#found.delete(oldest);
  }
}
