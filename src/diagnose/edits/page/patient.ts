import { classesOf, tagOf } from '../../../browser/page/nodes.js';
import { refOf } from '../../../browser/page/refs.js';
import type { Patient } from '../../fixes/diagnosis.js';
import type { Declarations } from '../../fixes/remedy.js';

/** What an element now has for each property of `set`. */
export const presentValues = (element: Element, set: Declarations): Declarations =>
  Object.fromEntries(Object.keys(set).map((name) => [name, String(element.computedStyleMap().get(name))]));

export const patientOf = (element: Element, set: Declarations): Patient => ({
  ref: refOf(element),
  tag: tagOf(element),
  classes: classesOf(element),
  values: presentValues(element, set),
});
