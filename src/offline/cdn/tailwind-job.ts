/** What Tailwind's compiler is given: plain data, and the short names of its own plugins. */
export interface TailwindJob {
  config: Record<string, unknown>;
  css: string;
  classes: string[];
  plugins: string[];
}

/** The styles, or the compiler's complaint about the page's CSS or config. */
export interface Compiled {
  css?: string;
  error?: string;
}
