import { classesOf, tagOf } from '../../../browser/page/nodes.js';
import { refOf } from '../../../browser/page/refs.js';
import type { Patient } from '../../fixes/diagnosis.js';
import type { Declarations } from '../../fixes/remedy.js';

export const patientOf = (element: Element, set: Declarations): Patient => ({
  ref: refOf(element),
  tag: tagOf(element),
  classes: classesOf(element),
  values: Object.fromEntries(Object.keys(set).map((name) => [name, String(element.computedStyleMap().get(name))])),
});
