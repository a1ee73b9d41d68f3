import type { Measured, MeasuredPage } from '../../../layout/measurements.js';
import { defineRule, type Fault } from '../../rule.js';
import {
  blockInSentence,
  iconAbove,
  leftOutOfCentre,
  leftOutOfColumn,
  lopsided,
  offCentre,
  offCentreInField,
  offCentreInTile,
  offCentreOnScreen,
} from './centres.js';
import { offItsFrame, partedHalves } from './pairs.js';
import { partedEdges, partedMiddles, shortField, staggeredColumns } from './rows.js';
import { bareList, liftedFooter, partedSides, unevenGap } from './stacks.js';
import { brokenBox, offTheme, paleBorder, shortBackground, splitChip, squareCorner, unstyled } from './surfaces.js';
import { driftingRow, headingsAcross, unpaintedCell } from './tables.js';

function judgeNode(page: MeasuredPage, node: Measured): (Fault | undefined)[] {
  if (node.distorted || node.moving) return [];
  const ofSurface = [
    offTheme(page, node),
    paleBorder(page, node),
    squareCorner(page, node),
    shortBackground(page, node),
    brokenBox(node) ?? splitChip(node),
    offItsFrame(node),
    unstyled(node),
  ];
  if (node.tag === 'table') return [...ofSurface, ...headingsAcross(page, node)];
  if (node.tag === 'tr') return [...ofSurface, unpaintedCell(node)];
  const ofContent = [
    offCentreInTile(page, node) ?? offCentre(page, node) ?? iconAbove(page, node) ?? blockInSentence(page, node),
    partedMiddles(page, node),
    lopsided(page, node) ?? leftOutOfColumn(node) ?? leftOutOfCentre(page, node),
    offCentreOnScreen(page, node),
    ...offCentreInField(page, node),
    liftedFooter(page, node),
  ];
  if (node.children.length < 2) return [...ofSurface, ...ofContent];
  const ofItems = [
    shortField(node) ?? staggeredColumns(page, node) ?? partedEdges(page, node),
    driftingRow(node),
    partedHalves(page, node),
    unevenGap(page, node),
    bareList(page, node),
    ...partedSides(page, node),
  ];
  return [...ofSurface, ...ofContent, ...ofItems];
}

/** One element breaks a line, a size or a colour that its siblings keep. */
export const misaligned = defineRule({
  kind: 'misaligned',
  category: 'polish',
  scope: 'element',
  variesWithWidth: false,
  askedBy: /^(text|flex-direction|grid-template-columns)$/,
  find: (page) => page.nodes.flatMap((node) => judgeNode(page, node).filter((fault) => !!fault)),
  remedies: () => [],
});
