// A page's elements as plain data, which outlasts the page and can be stored.
import type { Ref } from '../browser/page/refs.js';
import type { Box } from '../util/geometry.js';

/** One thing that is rendered. A pseudo-element or the text of an SVG is a child of its element. */
export interface ElementNode {
  /** The index of its parent, or -1. */
  readonly parent: number;
  readonly ref: Ref;
  /** Tag, id and classes, or `::before` or `::after`. */
  readonly name: string;
  /** Its whole class list, of which `name` has only the start. A baseline does not keep it. */
  readonly classes?: string;
  readonly text: string;
  readonly box: Box;
  /** An index into `styleSets`. */
  readonly style: number;
  /** It was read in the middle of a transition. */
  readonly isInFlux?: boolean;
}

export interface Elements {
  /** In document order. */
  readonly nodes: readonly ElementNode[];
  readonly properties: readonly string[];
  /** Each distinct list of values, in the order of `properties`. A value is '' where the property does not apply. */
  readonly styleSets: readonly (readonly string[])[];
  /** False when the page has more elements than are kept. */
  readonly complete: boolean;
}

export const isPseudo = ({ name }: Pick<ElementNode, 'name'>): boolean => name.startsWith('::');

/** An element, by what an edit elsewhere leaves alone. It holds page text, so it is never printed. */
export interface ElementIdentity {
  /** The id or test id that its author gave it. */
  label?: string;
  /** Its tag and its classes, without generated ones. */
  name: string;
  /** The start of its text, or the address that it shows or leads to. */
  content: string;
  /** Which of the page's elements with this name and content it is, and how many there are. */
  twin: [index: number, count: number];
  /** Its tags and their positions, from the root down. */
  place: string;
}
