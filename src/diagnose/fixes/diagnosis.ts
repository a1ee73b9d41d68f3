import type { Ref } from '../../browser/page/refs.js';
import type { CssRule } from '../../sources/place.js';
import type { Box } from '../../util/geometry.js';
import type { FindingKind } from '../rules/index.js';
import type { Declarations } from './remedy.js';

/** A finding, as the page can find it again. */
export interface Subject {
  kind: FindingKind;
  ref: Ref;
  /** It is new since a look from which the page has lost these. */
  lost?: Lost[];
}

/** An element that a fix is for, as it is without the fix. */
export interface Patient {
  ref: Ref;
  tag: string;
  classes: string[];
  /** Of the properties that the fix sets. */
  values: Declarations;
  /** It fills its line unless it is given a width. */
  isBlock?: boolean;
  /** It is out of the flow. */
  floats?: boolean;
  /** It has a like fault elsewhere, so the fix does not need it. */
  isApart?: boolean;
  /** The fix makes it wider. */
  widens?: boolean;
}

export interface ColourName {
  className?: string;
  variable?: string;
  /** Those of the two that are the same in the page's other theme, whatever their names suggest. */
  fixed?: string[];
  isDark: boolean;
  /** What it is read on does not change with the theme. */
  isForAllThemes?: boolean;
}

/** CSS that cured a finding in a trial. */
export interface Fix {
  css: string;
  selector: string;
  set: Declarations;
  /** None if no edit of an element's own styles could say it. */
  patients: Patient[];
  /** What other elements need for it to work. `css` has that too. */
  needs?: Pick<Fix, 'set' | 'patients'>;
  /** It puts back what an earlier look had. */
  isUndo?: boolean;
  /** What the project calls each colour that it sets, by property. */
  colours: Partial<Record<string, ColourName>>;
}

/** What trials showed about one cause. */
export interface Diagnosis {
  /** Equal for the findings that one remedy cures, and by which a search is told to pass that remedy over. */
  remedy?: string;
  blames?: { ref: Ref; property: string };
  /** The rule of `blames`, where that is known with no cascade. */
  rule?: CssRule;
  /** A sentence that names what is missing, or the element to change. */
  because?: string;
  fix?: Fix;
}

/** Styles that an element had in an earlier look, and has no longer. */
export interface Lost {
  ref: Ref;
  set: Declarations;
  /** Its box as it was then. */
  box?: Box;
}
