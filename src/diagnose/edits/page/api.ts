// Tries what an edit will really do: on every element that its rule or its line makes.
import { attribute, classesOf, clientRect, lineage, matches } from '../../../browser/page/nodes.js';
import { elementOf, type Ref, refOf } from '../../../browser/page/refs.js';
import { allRules } from '../../../browser/page/style-rules.js';
import type { Measured } from '../../../layout/measurements.js';
import type { Device } from '../../../layout/page/measure.js';
import { toHex } from '../../../util/colour.js';
import { type Rect, toBox, widthOf } from '../../../util/geometry.js';
import { groupBy } from '../../../util/group-by.js';
import { only } from '../../../util/only.js';
import { unnest } from '../../../util/selectors.js';
import type { Patient, Subject } from '../../fixes/diagnosis.js';
import { strainIn, swellsFurther } from '../../fixes/harm.js';
import { Laboratory } from '../../fixes/page/laboratory.js';
import { withTrials } from '../../fixes/page/sandbox.js';
import { forced } from '../../fixes/page/write-css.js';
import { type Declarations, isLogical } from '../../fixes/remedy.js';
import type { Reach } from '../placement.js';
import { patientOf } from './patient.js';

export { readTheme } from './theme.js';

const MAX_REACHED = 500;
/** An element that gets back less than this share of its width is still squeezed. */
const MOST_OF_IT = 0.75;
const MAX_HOSTS = 8;
/** A rule under one of these would reach pages that were not tried. */
const WHOLE_APP = 'html,body,#app,#root,#__next,#__nuxt';
/** Boxes stay where they are, and yet another may be covered. */
const RESTACKS = /^(z-index|position|overflow.*|pointer-events)$/;

/** What is to stick is meant to at any width, and the others act only where room is short. */
const FOR_ANY_WIDTH = /^(position|flex-shrink|overflow-(wrap|x)|word-break)$/;

/** What such an edit changes on a wider page is wanted there too. */
function isMeantForAnyWidth(set: Declarations, subjects: Subject[]): boolean {
  const names = Object.keys(set);
  // A picture is to keep its shape also where another of its sources has yet to load.
  const isOfShape = subjects.every(({ kind }) => kind === 'distorted-image');
  const isFluid =
    set['grid-template-columns']?.includes('auto-fi') ?? (set['max-width'] === '100%' && names.length === 1);
  const givesWay = 'text-overflow' in set || ('overflow-x' in set && !('display' in set));
  return isOfShape || isFluid || givesWay || names.every((name) => FOR_ANY_WIDTH.test(name));
}

function elementsIn({ selector, tagName = '*', classes = [], hasNoOthers, inside, ref, set, where }: Reach): Element[] {
  const patient = elementOf(ref);
  const byLine = classes.length ? [tagName, ...classes].map((name) => CSS.escape(name)).join('.') : undefined;
  const matched = selector ?? byLine;
  // With no class to go by, a line that is repeated makes siblings.
  const all = (matched ? [...document.querySelectorAll(matched)] : [patient]).filter(
    (element) => !hasNoOthers || element.classList.length === patient.classList.length,
  );
  // A colour that was chosen for one box would be wrong for what another may come to hold, or for one with a colour of its own.
  const property = inside ? 'backgroundColor' : 'color';
  const isUnlike = (other: Element) => getComputedStyle(other)[property] !== getComputedStyle(patient)[property];
  if ('color' in set && (inside || !('color' in where)) && all.some(isUnlike)) return [];
  if (inside) return all.flatMap((host) => [...host.querySelectorAll(`:scope ${inside}`)]).slice(0, MAX_REACHED);
  const hasOldValues = (element: Element) =>
    Object.entries(where).every(([name, value]) => String(element.computedStyleMap().get(name)) === value);
  return all.slice(0, MAX_REACHED).filter(hasOldValues);
}

/** The classes under which so many rules style bare tags are those of prose. */
const PROSE_RULES = 5;

function proseClasses(): Set<string> {
  const selectors = allRules().rules.flatMap((rule) =>
    rule instanceof CSSStyleRule
      ? unnest(rule.selectorText, rule.parentRule instanceof CSSStyleRule ? [rule.parentRule.selectorText] : [])
      : [],
  );
  const names = selectors.flatMap(
    (text) =>
      /(?:^| )\.([\w-]+) (?:> )?(?::where\()?(?:p|li|ul|ol|h\d|table|blockquote|pre|code)\b/.exec(text)?.[1] ?? [],
  );
  return new Set(
    [...groupBy(names, (name) => name)].flatMap(([name, { length }]) => (length >= PROSE_RULES ? name : [])),
  );
}

export interface Host extends Patient {
  /** The class under which it styles the tags of its prose, and a paragraph or a heading that shows where. */
  prose?: { name: string; sample: Patient };
  /** Of its children, the element alone has its tag. */
  isSoleParent?: boolean;
}

/** An element's ancestors that have a name to be styled by and hold `others` too: one that styles its prose, and then the nearest. */
export function hostsOf(ref: Ref, others: Ref[], set: Declarations): Host[] {
  const known = proseClasses();
  const hostOf = (element: Element): Host => {
    const name = classesOf(element).find((at) => known.has(at));
    const namesakes = [...element.children].filter(({ localName }) => localName === elementOf(ref).localName);
    if (name === undefined) return { ...patientOf(element, set), isSoleParent: only(namesakes) === elementOf(ref) };
    const sample = patientOf(element.querySelector('h2') ?? element.querySelector('p') ?? elementOf(ref), set);
    return { ...patientOf(element, set), prose: { name, sample } };
  };
  return lineage(elementOf(ref))
    .slice(1)
    .filter((at) => (classesOf(at).length || attribute(at, 'id')) && !matches(at, WHOLE_APP))
    .filter((at) => others.every((other) => at.contains(elementOf(other))))
    .slice(0, MAX_HOSTS)
    .map(hostOf)
    .sort((a, b) => Number(!a.prose) - Number(!b.prose));
}

/** Where a theme's variables are declared. */
export const roots = (): Ref[] => [document.documentElement, document.body].map((element) => refOf(element));

export interface Try {
  reaches: Reach[];
  subjects: Subject[];
}

export interface Tried {
  /** One of its subjects is at fault at this width. */
  isNeeded: boolean;
  /** For each subject. Null for one that is not at fault. */
  cured: (boolean | null)[];
  /** For each subject, the nearest element that the edit restyles. */
  through: Ref[];
  /** How many of the elements that it restyles have other classes than those that it was written for. */
  strays: number;
  /** Half or more of the texts that it restyles lie on other backgrounds than those that it cures. */
  meetsOtherGrounds: boolean;
  /** It leaves an element far from the size that it had before. */
  fallsShort: boolean;
  changes: boolean;
  harms: boolean;
}

/** Its own box, its children's and its lines of text. */
function boxesIn(element: Element): Rect[] {
  const range = new Range();
  range.selectNodeContents(element);
  return [clientRect(element), ...[...range.getClientRects()].slice(0, MAX_REACHED)];
}

const boxesOf = (elements: Element[]) => JSON.stringify(elements.flatMap(boxesIn).map(toBox));

function nearestOf(elements: Element[], subject: Element): Element {
  for (const around of lineage(subject)) {
    const found = elements.find((element) => around.contains(element));
    if (found) return found;
  }
  return subject;
}

/** At the present width. The page is measured only if an edit changes something here, or `mustCure`. */
export function tryEdits(device: Device, tries: Try[], mustCure: boolean): Tried[] {
  const styled = tries.map(({ reaches, subjects }) => {
    const reached = reaches
      .map((reach) => [elementsIn(reach), reach.set] as const)
      .filter(([elements]) => elements.length);
    // A side that one declaration gives up may be the one that another now names, so those are said once more.
    const logical = reached.map(
      ([elements, set]) =>
        [elements, Object.fromEntries(Object.entries(set).filter(([name]) => isLogical(name)))] as const,
    );
    const css = [...reached, ...logical]
      .map(([elements, set]) => (Object.keys(set).length ? forced(elements, set) : ''))
      .join('');
    const restacks = reached.some(([, set]) => Object.keys(set).some((name) => RESTACKS.test(name)));
    const isForAnyWidth = isMeantForAnyWidth(
      Object.assign({}, ...reached.map(([, set]) => set)) as Declarations,
      subjects,
    );
    return { subjects, reaches, css, restacks, isForAnyWidth, elements: reached.flatMap(([elements]) => elements) };
  });
  const moves = mustCure
    ? []
    : withTrials((trial) =>
        styled.map(({ css, elements }) => boxesOf(elements) !== trial(css, document, () => boxesOf(elements))),
      );
  const isDue = styled.map(({ restacks }, at) => mustCure || restacks || moves[at]);
  const idle = {
    isNeeded: false,
    cured: [],
    through: [],
    strays: 0,
    meetsOtherGrounds: false,
    fallsShort: false,
    changes: false,
    harms: false,
  };
  if (!isDue.includes(true)) return tries.map(() => idle);
  const lab = new Laboratory(device);
  return lab.session(() =>
    styled.map(({ subjects, reaches, css, elements, isForAnyWidth }, at) => {
      if (!isDue[at]) return idle;
      const faults = subjects.map((subject) => lab.faultOf(subject));
      const nodes = elements.flatMap((element) => lab.nodeOf(element) ?? []);
      const effect = lab.effectOf(css, nodes);
      const cured = faults.map((fault) => (fault ? !!effect?.cured.includes(fault) : null));
      // A row that may not wrap squeezes its labels long before it spills.
      const isEased = (node: Measured) => !!effect && effect.strainIn(node) < strainIn(lab.before.page, node);
      const isNeeded =
        faults.some(Boolean) ||
        !!effect?.cured.some(({ onlyIfPassing }) => !onlyIfPassing) ||
        (reaches.some(({ set }) => set['flex-wrap'] === 'wrap') && nodes.some(isEased));
      const through = mustCure ? subjects.map(({ ref }) => refOf(nearestOf(elements, elementOf(ref)))) : [];
      const kinds = new Set(reaches.map(({ ref }) => attribute(elementOf(ref), 'class')));
      const strays = elements.filter((element) => !kinds.has(attribute(element, 'class'))).length;
      const groundOf = ({ backdrop }: Measured) => toHex(backdrop.colour);
      const mended = effect?.cured.filter((fault) => !fault.onlyIfPassing || faults.includes(fault)) ?? [];
      const grounds = mended.map(({ node }) => groundOf(node));
      const texts = nodes.filter(({ hasText }) => hasText);
      const meetsOtherGrounds =
        texts.filter((node) => !grounds.includes(groundOf(node))).length >= Math.max(1, texts.length / 2);
      const fallsShort = reaches.some(({ ref, box }) => {
        const node = lab.nodeOf(elementOf(ref));
        const tried = node && effect?.rectOf(node);
        return !!tried && !!box && (widthOf(tried) < box[2] * MOST_OF_IT || swellsFurther(box, node.rect, tried));
      });
      return {
        isNeeded,
        cured,
        through,
        strays,
        meetsOtherGrounds,
        fallsShort,
        changes: !!moves[at] && !isForAnyWidth,
        harms: !effect,
      };
    }),
  );
}
