// The families of remedies, in the order in which each kind of fault tries them.
import type { MeasuredPage } from '../../../layout/measurements.js';
import { chain, holds } from '../../../layout/tree.js';
import { ROUNDING } from '../../../util/geometry.js';
import { barEdge, popupAround } from '../../layers.js';
import type { Fault } from '../../rule.js';
import { spillsOf } from '../../spills.js';
import { isCodeSample, isRigid, type Remedy } from '../remedy.js';
import { freeHeight, freeInnerHeights, scrollDown, shrinkPanes } from './height.js';
import { missingAround } from './missing.js';
import { limitPictures, shrinkIcons } from './pictures.js';
import { blamePosition, dropHanging, dropIndent, keepClear, pullInside, putBackAround } from './placement.js';
import { breakRows, lineUp } from './rows.js';
import { fillLayers, flattenBar, layerAround, makeRoomForBar, raise } from './stacking.js';
import { freeWidth, makeFit, resetBoxSizing, scrollSideways, scrollWideTable, truncateTitle } from './width.js';

export type Remedies = (fault: Fault, page: MeasuredPage) => Remedy[];

export const inTurn =
  (...families: Remedies[]): Remedies =>
  (fault, page) =>
    families.flatMap((family) => family(fault, page));

/** For a fault of the element that is out of place, where the finding names its victim. */
const ofIntruder =
  (remedies: Remedies): Remedies =>
  (fault, page) =>
    fault.other ? remedies({ ...fault, node: fault.other, other: fault.node }, page) : [];

/** What covers a menu is not at fault for being where the menu opens, nor is content for its shape when a side bar or a tab bar lies on it. */
const unlessMeantThere =
  (remedies: Remedies): Remedies =>
  (fault, page) => {
    const { node, other } = fault;
    const isMeant =
      other &&
      ((popupAround(page, node) && !popupAround(page, other)) || /side|bottom/.test(barEdge(page, other) ?? ''));
    return isMeant ? [] : remedies(fault, page);
  };

/** For what a box cuts, which may lie deep in it. */
const ofCutPart =
  (remedies: Remedies): Remedies =>
  (fault, page) =>
    fault.other && holds(fault.node, fault.other)
      ? remedies({ ...fault, node: fault.other, other: undefined }, page)
      : [];

export const forTooTall = inTurn(
  limitPictures,
  lineUp,
  truncateTitle,
  shrinkPanes,
  freeHeight,
  freeInnerHeights,
  missingAround,
  breakRows,
  scrollDown,
);

/** The lines of a formula or of a code sample mean something, so they are neither broken nor shrunk. */
const sparingLines =
  (remedies: Remedies): Remedies =>
  (fault, page) =>
    remedies(fault, page).filter(({ node, set }) => {
      const lined = chain(node).findLast(
        (at) => isRigid(at) && at.tag !== 'table' && (at.tag !== 'pre' || isCodeSample(at)),
      );
      return !lined || (node === lined && !('white-space' in set || 'overflow-wrap' in set));
    });

export const forTooWide = inTurn(
  scrollWideTable,
  sparingLines(
    inTurn(
      limitPictures,
      dropIndent,
      dropHanging,
      freeWidth,
      resetBoxSizing,
      putBackAround,
      missingAround,
      makeFit,
      ofCutPart(inTurn(freeWidth, makeFit)),
      pullInside,
    ),
  ),
  scrollSideways,
);

export const forOverflow: Remedies = (fault, page) =>
  (fault.direction === 'down' ? forTooTall : forTooWide)(fault, page);

/** Text that has left its own column lies under the next through no fault of that. */
const ifSpilt: Remedies = (fault, page) => {
  const { node, other } = fault;
  const spill = spillsOf(page).find((at) => at.node === node && at.rect.right > at.room.right);
  if (!spill || !other || other.rect.left < spill.room.right - ROUNDING) return [];
  return forTooWide(
    { ...fault, other: undefined, direction: 'sideways', size: spill.rect.right - spill.room.right },
    page,
  );
};

export const forCover = inTurn(
  ifSpilt,
  (fault, page) => (layerAround(page, fault.node) ? raise(fault, page) : []),
  ofIntruder(limitPictures),
  missingAround,
  putBackAround,
  keepClear,
  raise,
  flattenBar,
  makeRoomForBar,
  unlessMeantThere(inTurn(ofIntruder(inTurn(freeHeight, freeWidth)), breakRows, blamePosition)),
);

export const forCollision = inTurn(
  (fault, page) =>
    fault.direction === 'down' ? freeHeight(fault, page) : fault.direction ? freeWidth(fault, page) : [],
  shrinkIcons,
  putBackAround,
  missingAround,
  limitPictures,
  keepClear,
  fillLayers,
  resetBoxSizing,
  makeFit,
  makeRoomForBar,
  blamePosition,
);
