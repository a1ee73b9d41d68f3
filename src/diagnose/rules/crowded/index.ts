import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { isBoxedControl } from '../../controls.js';
import { makeFit } from '../../fixes/remedies/width.js';
import { defineRule } from '../../rule.js';
import { againstEdges, boxAgainstEdge, hangingMarkers } from './edges.js';
import {
  brokenWord,
  filledButton,
  overPadded,
  splitLabel,
  splitProse,
  squeezed,
  tangledLines,
  tornSentence,
} from './labels.js';
import { lostSpace, runOnCells, runOnEnds } from './run-on.js';
import { strayMarkers, touchingControls, touchingItems } from './touching.js';

const judgeNode = (page: MeasuredPage, node: Measured) => [
  isBoxedControl(node) ? filledButton(page, node) : undefined,
  tangledLines(node) ?? brokenWord(node) ?? splitProse(node) ?? splitLabel(node) ?? squeezed(page, node),
  tornSentence(node),
  lostSpace(node),
  strayMarkers(page, node) ??
    hangingMarkers(page, node) ??
    runOnCells(page, node) ??
    runOnEnds(page, node) ??
    touchingItems(page, node),
  boxAgainstEdge(page, node),
  overPadded(page, node),
];

/** Things that touch, and text that lacks room. */
export const crowded = defineRule({
  kind: 'crowded',
  category: 'polish',
  scope: 'element',
  variesWithWidth: true,
  exclusiveGroup: 'placement',
  askedBy: /^(text|font-size|font-family)$/,
  find: (page) => [
    ...touchingControls(page),
    ...page.nodes.flatMap((node) => judgeNode(page, node).filter((fault) => !!fault)),
    ...againstEdges(page),
  ],
  remedies: (fault, page) => (fault.remedies ? [] : makeFit(fault, page)),
});
