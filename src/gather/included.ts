// Apart from the sections, so that `tools/list` is answered before their code is loaded.
import type { SECTIONS } from './sections.js';

/** `logs` only widens `consoleLogs`, and `selector` brings `focus`. */
type Included = Exclude<(typeof SECTIONS)[number]['name'], 'focus' | 'views'> | 'logs';

/** The values of `include`, with help where the name does not say enough. */
export const INCLUDED = Object.entries({
  responsive: 'faults at every width',
  changes: 'diff with the last look',
  keyboard: 'tab order and its faults',
  performance: 'what lags or jumps',
  accessibility: '',
  network: '',
  logs: 'all console levels',
} satisfies Record<Included, string>) as [name: Included, help: string][];
