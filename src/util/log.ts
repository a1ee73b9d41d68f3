// Lines on stderr. They are masked as a reply is, with the secrets that the process has met.
import { BUDGET } from './limits.js';
import { createMasker, type Masker } from './mask.js';
import { Secrets } from './secrets.js';
import { collapse, cut } from './text.js';

let verbose = false;
const secrets = new Secrets();
let masker: Masker | undefined;

export function startDebugLog(): void {
  verbose = true;
}

export function hideFromLog(values: readonly string[], from: 'caller' | 'page'): void {
  if (!values.length) return;
  secrets.forgetOldest();
  secrets.add(values, from);
  masker = undefined;
}

export function warn(text: string): void {
  masker ??= createMasker(secrets.all);
  process.stderr.write(`vibelens: ${cut(collapse(masker.text(text)), BUDGET.text)}\n`);
}

export function debug(text: string): void {
  if (verbose) warn(text);
}
