import { allRoots, classesOf } from '../../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../../browser/page/refs.js';
import { allRules } from '../../../browser/page/style-rules.js';
import { classesIn } from '../../../util/class-names.js';
import { nearestTo } from './nearest.js';

export interface UnmatchedClass {
  name: string;
  nearest?: string;
}

/** As in `[class*="col-"]`. */
const CLASS_PART = /\[class[~|^$*]?=\s*["']?([^"'\]]+)/gi;
/** A name that differs in more than this share of its characters is another name, and no slip. */
const MAX_DIFFERENCE = 0.5;
/** Each is compared with every class of the page. */
const MAX_CLASSES = 100;

function isClosed(sheet: CSSStyleSheet): boolean {
  try {
    return !sheet.cssRules;
  } catch {
    return true;
  }
}

/** The addresses of the sheets from another origin, which scripts may not read. */
export function closedSheets(): string[] {
  const imported = allRules().rules.flatMap((rule) => (rule instanceof CSSImportRule && rule.styleSheet) || []);
  const sheets = [...allRoots().flatMap((root) => [...root.styleSheets]), ...imported];
  return sheets.filter(isClosed).flatMap(({ href }) => href ?? []);
}

/** `closed` holds the text of the sheets that cannot be read here. */
export function unmatchedClasses(ref: Ref, closed: string[]): UnmatchedClass[] {
  const selectors = allRules().rules.flatMap((rule) =>
    rule instanceof CSSStyleRule ? rule.selectorText : rule instanceof CSSScopeRule ? `${rule.start} ${rule.end}` : [],
  );
  const text = [...selectors, ...closed].join('\n');
  const fold = (name: string) => (document.compatMode === 'BackCompat' ? name.toLowerCase() : name);
  const known = new Set(classesIn(text).map(fold));
  const parts = [...text.matchAll(CLASS_PART)].flatMap(([, part = '']) => part.match(/\S+/g) ?? []);
  return [...new Set(classesOf(elementOf(ref)))]
    .filter((name) => !known.has(fold(name)) && !parts.some((part) => name.includes(part)))
    .slice(0, MAX_CLASSES)
    .map((name) => ({ name, nearest: nearestTo(name, known, Math.ceil(name.length * MAX_DIFFERENCE)) }));
}
