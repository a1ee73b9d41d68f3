// What Node and the listener in the page must agree on. Both are globals of our isolated world, which the page cannot see.

/** The function by which the page tells Node of a text. */
export const TELL = '__vibelensHeard';
export const LISTENER = '__vibelensListener';

export interface Heard {
  text: string;
  /** It is a field's complaint, with which the browser stopped a form. */
  invalid?: true;
}
