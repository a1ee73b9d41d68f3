// Where things were written. These stay data until the report words them.
import type { Frame } from '../browser/record/stack.js';
import { addressOf } from '../project/paths.js';

/** Lines and columns count from 1. */
export interface Place {
  /** A URL unless it is a file of the project. */
  path: string;
  line?: number;
  column?: number;
}

/** Where an element was written or, failing that, by which component. */
export type Source = Place | { component: string };

export interface ElementSource {
  source?: Source;
  /** The line that uses the component in which `source` lies, where that is in another file. */
  usedAt?: Place;
}

export interface Declaration {
  name: string;
  value: string;
}

/** Some declarations of one rule. */
export interface CssRule {
  /** For one that stands in no stylesheet of the project's. */
  origin?: 'utility class' | "browser's own" | 'css argument' | 'inline style' | 'attribute';
  selector?: string;
  declarations: Declaration[];
  /** As much of it as is certain. */
  place?: Place;
}

/** Without whatever else it came with, such as a file's whole text. */
export const barePlace = ({ path, line, column }: Place): Place => ({ path, line, column });

/** As stack traces and editors write it. */
export const placeText = ({ path, line, column }: Place): string =>
  [path, line, line && column].filter((part) => part !== undefined).join(':');

/** An untraced place. A script may give itself any name, and one like a path must not pass for the project's file. */
export const asServed = ({ url, line, column }: Frame): Place => ({
  path: /[./\\]/.test(url) ? addressOf(url) : url,
  line,
  column,
});
