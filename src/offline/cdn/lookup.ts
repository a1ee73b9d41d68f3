import type { Answer } from '../../browser/answer.js';
import type { Spec } from '../vendor/spec.js';
import type { Tool } from '../vendor/tools.js';

/** What `vibelens vendor` can install. */
export type Want = Spec | Tool;

export type Supplier = 'node_modules' | 'the vendor cache';

export interface Answered {
  answer: Answer;
  /** Absent for an answer that only leads to another, and is not counted. */
  from?: Supplier;
  /** How it differs from what the CDN would have done. */
  notice?: string;
}

export interface Unanswered {
  wants?: Want[];
  /** Why installing will not help. */
  reason?: string;
  notice?: string;
}

/** What came of looking for a CDN's file among the packages. */
export type Lookup = Answered | Unanswered;
