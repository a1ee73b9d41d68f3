import type { Rule } from '../rule.js';
import { blankPage } from './blank-page.js';
import { brokenImage } from './broken-image.js';
import { brokenPosition } from './broken-position.js';
import { brokenText } from './broken-text.js';
import { clippedPopup } from './clipped-popup.js';
import { clippedText } from './clipped-text.js';
import { collapsed } from './collapsed.js';
import { containerOverflow } from './container-overflow/index.js';
import { coveredControl } from './covered-control.js';
import { coveredText } from './covered-text.js';
import { crowded } from './crowded/index.js';
import { deadPage } from './dead-page.js';
import { distortedImage } from './distorted-image.js';
import { hidden } from './hidden.js';
import { invisibleText } from './invisible-text.js';
import { layoutShift } from './layout-shift.js';
import { lostContrast } from './lost-contrast.js';
import { lostFocus } from './lost-focus.js';
import { misaligned } from './misaligned/index.js';
import { missingViewportMeta } from './missing-viewport-meta.js';
import { overlap } from './overlap.js';
import { requestLoop } from './request-loop.js';
import { strayScrollbar } from './stray-scrollbar.js';
import { strayWrap } from './stray-wrap.js';
import { unknownClass } from './unknown-class.js';
import { unmirrored } from './unmirrored.js';
import { viewportOverflow } from './viewport-overflow.js';
import { wrappedLabel } from './wrapped-label.js';

/** Worst kind first. */
export const RULES = [
  blankPage,
  deadPage,
  requestLoop,
  missingViewportMeta,
  clippedPopup,
  brokenPosition,
  collapsed,
  viewportOverflow,
  coveredControl,
  containerOverflow,
  coveredText,
  overlap,
  invisibleText,
  clippedText,
  brokenText,
  brokenImage,
  distortedImage,
  lostFocus,
  layoutShift,
  hidden,
  strayWrap,
  wrappedLabel,
  lostContrast,
  unmirrored,
  crowded,
  misaligned,
  strayScrollbar,
  unknownClass,
] as const;

export type FindingKind = (typeof RULES)[number]['kind'];

const BY_KIND = Object.fromEntries(RULES.map((rule) => [rule.kind, rule])) as Record<FindingKind, Rule>;

export const ruleOf = (kind: FindingKind): Rule => BY_KIND[kind];
