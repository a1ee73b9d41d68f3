// Apart from the conditions, so that `tools/list` is answered before their code is loaded.

/** The values of `vary`. */
export const VARIATIONS = ['mobile', 'tablet', 'desktop', 'dark', 'rtl', 'long-text', 'large-text'] as const;

export type Variation = (typeof VARIATIONS)[number];
