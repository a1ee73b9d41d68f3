// Finds where each declaration of a fix belongs: where its cause was written, or else with the element's own styles.
import {
  type Block,
  type Declared,
  isBrowsers,
  layerName,
  selectorOfBlock,
  SPECIFICITY,
  specificityOf,
  winnersFor,
  winnersOf,
} from '../../sources/cascade.js';
import { colourVariablesOf } from '../../sources/colour-variables.js';
import { findWithClass } from '../../sources/find-by-classes.js';
import { type ClassRun, isConditional, runsIn, runWith } from '../../sources/find-class.js';
import { writtenRule } from '../../sources/rule.js';
import { type Span, textIn } from '../../sources/splice.js';
import { Tracing } from '../../sources/tracing.js';
import type { WrittenTag } from '../../sources/written-tags.js';
import { classesIn, isOfBuild, isStable, isUtility } from '../../util/class-names.js';
import { groupBy } from '../../util/group-by.js';
import { thresholdsIn } from '../../util/media-widths.js';
import { only } from '../../util/only.js';
import { unnest, withoutConditions } from '../../util/selectors.js';
import { NEUTRAL, SHARES } from '../fixes/remedy.js';
import { isOfKit, mergesClasses, redesignsEveryPage, repainterOf, suitsOtherUses } from './elsewhere.js';
import { addClass, addClassAttribute, replaceClass, swapBack } from './in-classes.js';
import { inRule, inStyleAttribute, type RuleText } from './in-styles.js';
import type { Change, Placement } from './placement.js';
import { splitVariants } from './tailwind.js';
import type { Theme } from './theme.js';

/** What a property needs in order to do anything, so that it is written beside that. */
const NEEDS: [property: RegExp, className: RegExp, declared: string][] = [
  [
    /^(flex-(wrap|direction)|(column-|row-)?gap|align-items|justify-content|grid-template)/,
    /^(d-|inline-)?(flex|grid)$/,
    'display',
  ],
  [/^display$/, /^(flex-(col|row|wrap|column)|grid-cols-\d+|(align-)?items-\w+|justify-[\w-]+)$/, 'flex-direction'],
  [/^flex-shrink$/, /^size-/, 'width'],
  [/^(z-index|top|right|bottom|left)$/, /^(position-)?(absolute|fixed|sticky|relative)$/, 'position'],
];
/** A declaration with one of these values says no more than its absence. */
const SAYS_NOTHING = /^(auto|none|0|normal|visible|static|inherit|0 1 auto|transparent)$/;
/** A rule that has only these is an effect, which any element may be given. */
const OF_MOTION = /^(animation|transition|opacity|will-change)/;
/** A rule for the chosen item, or for one theme, may give it a colour, but the others need the same layout. */
const OF_STATE =
  /\.(is-)?(selected|active|current|(theme-)?(dark|light)(-mode|-theme)?)(?![\w-])|\[[\w-]*(theme|scheme|mode)\b/;
const MAX_RULES = 6;
/** A rule with more declarations is a component's, whatever its name looks like. */
const MAX_UTILITY = 4;

/** Whether a placement is in the line that makes the element of these tags. */
export function isMadeBy({ run, tag }: Placement, tags: WrittenTag[], classes: string[] = run?.names ?? []): boolean {
  const isAt = (own?: Span, other?: Span) => !!own && own.file.path === other?.file.path && own.start === other.start;
  return run ? isAt(runWith(run.names[0] ?? '', tags, classes), run) : tags.some(({ span }) => isAt(span, tag));
}

/** All that is known of how one element is styled and written. */
export class Styling {
  readonly #winners: Map<string, Declared>;

  private readonly declared: Declared[];

  constructor(
    private readonly tracing: Tracing,
    private readonly classes: string[],
    all: Declared[],
    private readonly tags: WrittenTag[],
    private readonly setsColour: boolean,
  ) {
    this.declared = all.filter(({ source, declaration }) => !isBrowsers(source) && !declaration.name.startsWith('--'));
    this.#winners = winnersOf(this.declared);
  }

  /** Its own tag is the project's. */
  get isWritten(): boolean {
    return this.tags.some(({ isAround }, at) => !at && !isAround);
  }

  /** It is known to be made by a library's component. */
  get isOfLibrary(): boolean {
    return this.tags.some(({ isAround, span }) => isAround && span);
  }

  /** A rule names it as a child or a sibling, and would miss it in a new box. */
  get dependsOnPlace(): boolean {
    return this.declared.some((at) => /[>+~] ?[^ >+~]+$/.test(servedSelector(at)));
  }

  /** The file in which it, or the use of the library's component that makes it, is written. */
  get file(): string | undefined {
    return this.tags[0]?.file.path;
  }

  /** Where it is given classes: at the one use of a shared component, or in its own tag. */
  classRun(): ClassRun | undefined {
    const outermost = this.#outermostTag();
    const runIn = (tag?: WrittenTag) => tag?.span && runsIn(tag.span, this.classes).find((run) => !isConditional(run));
    // Vue's root takes classes whether or not anyone means to give it some.
    return runIn(outermost) ?? (outermost?.file.path.endsWith('.vue') ? runIn(this.tags[0]) : undefined);
  }

  /** The project's rules for it at any width: those that declare `needed`, and then the strongest. Each beats `rival`. */
  async *ownRules(needed?: string, rival?: Declared): AsyncGenerator<{ source: Block; text: RuleText }> {
    const stronger = rival?.important ? [] : this.declared.slice(rival ? this.declared.indexOf(rival) + 1 : 0);
    const always = stronger.filter(
      ({ source }) => typeof source !== 'string' && !source.rule.media?.some((media) => media.source === 'mediaRule'),
    );
    const named = groupBy(
      always.filter(
        (at) =>
          isNamed(at) &&
          !OF_MOTION.test(at.declaration.name) &&
          (this.setsColour || !OF_STATE.test(servedSelector(at))),
      ),
      ({ source }) => source,
    );
    // A rule is found by one of its declarations, and a mixin may have written the last.
    const ends = [...named.values()].reverse().flatMap((own) => [...new Set([own.at(-1) ?? own[0], own[0]])]);
    const found = new Set<Block>();
    const needing = always.filter(({ declaration }) => declaration.name === needed).reverse();
    for (const declared of [...needing, ...ends].slice(0, 2 * MAX_RULES)) {
      const text = found.has(declared.source) ? undefined : await this.#ruleText(declared);
      if (text) yield { source: declared.source, text };
      if (text) found.add(declared.source);
    }
  }

  /** Whether one of these stands in a rule that the project's author wrote. */
  async hasWritten(some: Declared[]): Promise<boolean> {
    return (await Promise.all(some.map((declared) => this.#ruleText(declared)))).some(Boolean);
  }

  /** What the property falls back to without its declaration, if to take that out is a way to say `value`. */
  without(property: string, value: string): string | undefined {
    const winner = this.winnerFor(property);
    const isInitial =
      SAYS_NOTHING.test(value) || NEUTRAL[property] === value || `${property} ${value}` === 'flex-wrap nowrap';
    if (!winner || !isInitial || !this.#isOnlyFor(winner, property)) return undefined;
    // A class takes all its rules with it, and two stylesheets may each have one.
    const blamed = this.classOf(winner);
    const left = this.declared.filter((at) => at !== winner && (!blamed || this.classOf(at) !== blamed));
    const [next] = winnersFor(winnersOf(left), property);
    if (!next) return 'revert';
    // A reset such as `margin: 0` gives each side its one value.
    const { name, value: fallback } = next.declaration;
    return name === property || (property.startsWith(`${name}-`) && fallback === '0') ? fallback : undefined;
  }

  /** `earlier` are the element's classes in an earlier look. */
  async place(change: Change, earlier = this.classes): Promise<Placement | undefined> {
    const lost = earlier.filter((name) => !this.classes.includes(name));
    const gained = this.classes.filter((name) => !earlier.includes(name));
    // Only the source of before can say how such a class came to the element.
    if (change.fix.isUndo && lost.some(isOfBuild) && !gained.some(isOfBuild)) return undefined;
    const winner = this.winnerFor(change.property, gained);
    const [own] = this.tags;
    if (winner?.source === 'inline style') {
      const spans = this.tags.flatMap(({ span }) => (span && textIn(span).includes('style=') ? span : []));
      return spans.map((span) => inStyleAttribute(change, span)).find(Boolean);
    }
    const asProp = await this.#asProp(change, winner);
    if (asProp) return asProp;
    const blamed = this.classOf(winner);
    if (winner && blamed) {
      const run =
        runWith(blamed, this.tags, this.classes) ?? (await findWithClass(this.tracing.project, blamed, this.classes));
      const isWhole = this.#isOnlyFor(winner, change.property) || change.fix.isUndo || /^col-|(^|:)size-/.test(blamed);
      // tailwind-merge brings a component's own class back when a use of it stops overriding that.
      if (run && change.fix.isUndo && lost.length && this.tags.length > 1 && run.file !== this.tags.at(-1)?.file)
        return undefined;
      if (!run) return undefined;
      if (suitsOtherUses(change, { run, name: blamed }, this.#outermostTag(), this.classRun()?.names)) {
        const overrides = mergesClasses(run) && !change.becomes && change.without === undefined;
        return overrides ? this.#asClass(change, lost) : undefined;
      }
      const takesOutAdded =
        change.fix.isUndo && change.without !== undefined && !lost.length && !earlier.includes(blamed);
      if (isWhole) {
        const replaced = replaceClass(change, run, blamed, earlier);
        return replaced && takesOutAdded ? { ...replaced, isForAllWidths: true } : replaced;
      }
      // The utility for one side comes after the one for all.
      const isPart = change.property.startsWith(`${winner.declaration.name}-`) && change.without === undefined;
      return isPart ? addClass(change, run, blamed) : undefined;
    }
    // A variant that took the place of another, as `fixed-top` does that of `sticky-top`, cannot stay beside it.
    const [variant, former] = change.fix.isUndo ? [only(gained), only(lost)] : [];
    if (winner && variant && former && classesIn(servedSelector(winner)).includes(variant)) {
      const run = runWith(variant, this.tags, this.classes);
      return run && swapBack(change, run, variant, former);
    }
    // What went with a class has no place in a rule that the element always had, which others share.
    const isOldRule = winner && !classesIn(servedSelector(winner)).some((name) => gained.includes(name));
    if (change.fix.isUndo && lost.some(isStable) && isOldRule && (await this.#ruleText(winner))) return undefined;
    const repainter = winner && repainterOf(change, winner, this.declared, this.#winners);
    if (repainter) {
      const text = change.without === undefined ? await this.#ruleText(repainter) : undefined;
      return text && inRule(change, text, false);
    }
    const inOwnRule = winner && (await this.#ruleText(winner));
    // A rule for every picture or list of an article is right for the others, which may be on other pages.
    const isForAllOfTag =
      winner &&
      inOwnRule &&
      !change.fix.isUndo &&
      /(^|[ >])\w+$/.test(servedSelector(winner)) &&
      this.classes.length > 0;
    const apart =
      isForAllOfTag && change.without === undefined && !change.becomes && (await this.#inOwnRule(change, winner));
    if (apart) return apart;
    if (winner && inOwnRule) return inRule(change, inOwnRule, this.#says(winner, change.property));
    if (change.becomes || change.without !== undefined) return undefined;
    // What is new goes beside the declaration that it takes over from, under the same conditions.
    const [partner] = winner ? [] : Object.keys(change.fix.set).flatMap((name) => this.winnerFor(name) ?? []);
    const withPartner = partner && (await this.#ruleText(partner));
    if (withPartner) return inRule(change, withPartner, false);
    const losesToUtility = !winner || isWeakerThanUtility(winner, change.theme);
    // What is to be undone on an element whose classes are as they were was done in a stylesheet.
    const inRuleFirst =
      change.fix.isUndo && earlier.join() === this.classes.join() && (await this.#inOwnRule(change, winner));
    if (inRuleFirst) return inRuleFirst;
    const asClass = own && losesToUtility ? this.#asClass(change, lost) : undefined;
    return asClass ?? this.#inOwnRule(change, winner);
  }

  winnerFor(property: string, fresh: string[] = []): Declared | undefined {
    const all = winnersFor(this.#winners, property);
    // A shorthand takes effect only where it beats each of its parts.
    const strongest = this.#winners.has(property) ? all[0] : this.declared.findLast((at) => all.includes(at));
    return all.find((winner) => fresh.includes(this.classOf(winner) ?? '')) ?? strongest;
  }

  /** Whether a declaration sets the property or a part of it, and nothing else. */
  #says({ declaration: { name, value }, longhands }: Declared, property: string): boolean {
    if (property === 'white-space' && name.startsWith('text-wrap')) return true;
    if (name === 'background' && property === 'background-color')
      return /^(#\w+|\w+|(rgba?|hsla?|var)\([^()]*\))$/.test(value);
    return (
      name === property || name.startsWith(`${property}-`) || (longhands.length === 1 && name.startsWith('inset-'))
    );
  }

  /** A class does more than this if its rule does. */
  #isOnlyFor(winner: Declared, property: string): boolean {
    const isAlone =
      !this.classOf(winner) || this.declared.filter(({ source }) => source === winner.source).length === 1;
    return isAlone && this.#says(winner, property);
  }

  /** The utility class by which a declaration reaches the element. */
  classOf(winner?: Declared): string | undefined {
    if (!winner || typeof winner.source === 'string') return undefined;
    const name = classesIn(servedSelector(winner)).find((at) => this.classes.includes(at));
    const isUtilityRule =
      /^(:where\()?\.(?:[\w-]|\\.)+(:.*)?$/.test(servedSelector(winner)) &&
      isUtility(splitVariants(name ?? '')[1].replace(/^-/, ''));
    const size = this.declared.filter(({ source }) => source === winner.source).length;
    return size <= (isUtilityRule ? MAX_UTILITY : layerName(winner.source) === 'utilities' ? 2 : 0) ? name : undefined;
  }

  async #ruleText(declared: Declared): Promise<RuleText | undefined> {
    if (typeof declared.source === 'string' || isReset(declared) || this.classOf(declared)) return undefined;
    const rule = await this.tracing.styles.ruleOf(declared.source, [declared.declaration]);
    const written = await writtenRule(this.tracing.project, rule);
    if (!written) return undefined;
    const queries = declared.source.rule.media?.map(({ text }) => text) ?? [];
    const upTo = Math.min(...thresholdsIn(queries.filter((text) => /^[^,(]*\(max-width:[^,(]*$/.test(text))));
    const colours = this.setsColour ? await colourVariablesOf(this.tracing.project, written.rule) : undefined;
    return { ...written, selector: servedSelector(declared, true), matched: servedSelector(declared), upTo, colours };
  }

  /** A library's component that is styled by its props. */
  async #asProp(change: Change, rival?: Declared): Promise<Placement | undefined> {
    const { span, name = '' } = this.tags[0] ?? {};
    const [isColumn, isMui] = [/(grid2?|col)$/i.test(name), this.classes.includes(`Mui${name}-root`)];
    if (!span || (!isColumn && !isMui) || change.fix.isUndo) return undefined;
    const { inColumnProp, inSx } = await import('./in-props.js');
    // Emotion gives all that a component is styled with one class, in which only its `className` comes after `sx`.
    const yields = !rival || (/^\.css-[\w-]+$/.test(servedSelector(rival)) && !textIn(span).includes('className='));
    if (isColumn && SHARES.includes(change.property)) return inColumnProp(change, span);
    return isMui && yields ? inSx(change, span) : undefined;
  }

  #outermostTag(): WrittenTag | undefined {
    return this.tags.find(({ takesClasses }) => !takesClasses) ?? this.tags.at(-1);
  }

  /** In the string that has what the property needs, or else with its other classes. */
  #asClass(change: Change, lost: string[]): Placement | undefined {
    const [, needed] = NEEDS.find(([property]) => property.test(change.property)) ?? [];
    const partner = this.classes.find((name) => needed?.test(name));
    const withPartner = partner && runWith(partner, this.tags, this.classes);
    if (withPartner && (change.fix.isUndo || !isOfKit(withPartner, this.#outermostTag())))
      return addClass(change, withPartner, partner, lost);
    const [run, outermost] = [this.classRun(), this.#outermostTag()];
    if (run) return addClass(change, run, undefined, lost);
    return outermost && this.isWritten ? addClassAttribute(change, outermost, lost) : undefined;
  }

  /** In the rule that has what the property needs, or else the strongest of the project's. It must beat `rival`. */
  async #inOwnRule(change: Change, rival?: Declared): Promise<Placement | undefined> {
    const [, , needed] = NEEDS.find(([property]) => property.test(change.property)) ?? [];
    for await (const { text } of this.ownRules(needed, rival))
      if (!redesignsEveryPage(change, text.selector)) return inRule(change, text, false);
  }
}

function servedSelector({ source }: Declared, whole = false): string {
  if (typeof source === 'string') return '';
  const own = whole ? source.rule.selectorList.text : selectorOfBlock(source);
  return unnest(own || '&', source.rule.nestingSelectors ?? []);
}

const isWeakerThanUtility = (declared: Declared, { winsBy }: Theme) =>
  winsBy === 'importance' ||
  layerName(declared.source) !== undefined ||
  (!winsBy && specificityOf(declared.source) < SPECIFICITY.class) ||
  declared.source === 'attribute';

/** A rule for every element, or for every `div`. */
const isReset = (declared: Declared) =>
  typeof declared.source === 'string' || /^(\*|div|span)(,|$)/.test(servedSelector(declared));

/** Its rule is about this kind of element, and not about whatever stands in some place, or about many tags as a reset is. */
function isNamed(declared: Declared): boolean {
  const selector = withoutConditions(servedSelector(declared));
  const isForEveryControl = /^(a(:link|:visited)?|button|label)$/.test(selector);
  const isByPlace = /[+~][^ >]*$|[+~] [^ >]*$|:(first|last|nth|only)[^ >]*$|:(hover|focus)/.test(selector);
  return (
    !isByPlace &&
    !isForEveryControl &&
    /(^|[ >])[\w.#][^ >]*$/.test(selector) &&
    !/^\w+(, ?\w+)+$/.test(servedSelector(declared, true))
  );
}
