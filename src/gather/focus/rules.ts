// An element's rules: those that win, those that lose, and those that do nothing.
import type { ElementRef } from '../../browser/tab/frames.js';
import { isBrowsers, winnersOf } from '../../sources/cascade.js';
import type { CssRule, Declaration } from '../../sources/place.js';
import { groupBy } from '../../util/group-by.js';
import { BUDGET } from '../../util/limits.js';
import { focusPage } from './in-page.js';
import { idleOf } from './inactive.js';
import { type Longhand, physical, toEntries } from './longhands.js';
import { isUniversal, type Loss, lossesOf } from './overridden.js';
import type { Unapplied } from './page/unapplied.js';
import type { Places } from './places.js';
import { whyRefused } from './pseudo-elements.js';

export interface Inactive<Rule = CssRule> {
  rule: Rule;
  why: string;
  /** Set when this is true of only these longhands of a shorthand. */
  properties?: string[];
}

export interface Overridden<Rule = CssRule> extends Inactive<Rule> {
  winner?: Rule;
}

/** The start of a list, and how long all of it is. */
export interface Start<Row> {
  rows: Row[];
  total: number;
}

export interface Rules {
  winning: CssRule[];
  overridden: Start<Overridden>;
  inactive: Start<Inactive>;
}

/** A row's place is looked up only if the reply has room for it. */
type Lazy<Row> = () => Promise<Row>;

/** So many losses come before the rules whose query does not match, so that neither fills the list. */
const LEADING_LOSSES = 8;
const ABOUT_SIZE = /width|height|size|orientation|aspect-ratio/;

const startOf = async <Row>(rows: Lazy<Row>[], max: number): Promise<Start<Row>> => ({
  rows: await Promise.all(rows.slice(0, max).map((row) => row())),
  total: rows.length,
});
const squeezed = (text: string) => text.replace(/\s/g, '');

/** The conditions that keep a rule off the element. A container query holds if Chrome matched any rule under it. */
function unmetBy({ conditions }: Unapplied, entries: readonly Longhand[], hasContainer: boolean): string | undefined {
  const held = entries
    .flatMap(({ source }) => (typeof source === 'string' ? [] : (source.rule.containerQueries ?? [])))
    .map(({ conditionText, name = '', text }) => squeezed(`@container ${conditionText ?? name + text}`));
  const failed = conditions.filter(({ isContainer }) => !isContainer);
  const unmet = failed.length ? failed : conditions.filter(({ text }) => !held.includes(squeezed(text)));
  if (!unmet.length) return undefined;
  const query = unmet.map(({ text }) => text).join(' with ');
  const lacksContainer = !failed.length && !hasContainer && ABOUT_SIZE.test(query);
  return `${query} does not match${lacksContainer ? ': no ancestor has a container-type' : ''}`;
}

function refusalsOf({
  pseudo = '',
  declarations,
  lacksContent,
}: Unapplied): { declarations: Declaration[]; why: string }[] {
  if (lacksContent && !declarations.some(({ name }) => name === 'content'))
    return [{ declarations, why: `${pseudo} is not drawn until it has a content, such as content: ""` }];
  const refused = groupBy(declarations, ({ name }) => whyRefused(pseudo, name));
  return [...refused].flatMap(([why, some]) => (why ? { declarations: some, why } : []));
}

export async function explainRules(places: Places, element: ElementRef): Promise<Rules> {
  const { frame, ref } = element;
  const page = focusPage(frame.world);
  const declared = await places.styles.declared(element);
  const [{ readings, flow }, context, animated, { rules: unapplied, hasContainer }] = await Promise.all([
    page.readDeclarations(
      ref,
      declared.map(({ declaration }) => declaration),
    ),
    page.contextOf(ref),
    page.animated(ref),
    page.unapplied(ref),
  ]);
  const entries = toEntries(declared, readings, flow);
  const winners = winnersOf(entries);
  const describe = ({ source, declaration }: Longhand) => places.ofMatched(source, [declaration]);

  const losses = lossesOf(entries, winners, new Map(animated.map(([name, by]) => [physical(name, flow), by])));
  const lost = (isWanted: (loss: Loss) => boolean): Lazy<Overridden>[] =>
    losses.filter(isWanted).map(({ loser, winner, why, properties }) => async () => ({
      rule: await describe(loser),
      winner: winner && (await describe(winner)),
      why,
      properties,
    }));
  const unmet = (aboutSize: boolean): Lazy<Overridden>[] =>
    unapplied.toReversed().flatMap((rule) => {
      const why = unmetBy(rule, entries, hasContainer);
      if (!why || ABOUT_SIZE.test(why) !== aboutSize) return [];
      return rule.declarations.map((declaration) => async () => {
        const winner = winners.get(physical(declaration.longhand ?? '', flow));
        return {
          rule: await places.ofUnapplied(element, rule, [declaration]),
          winner: winner && (await describe(winner)),
          why,
        };
      });
    });
  const whole = lost(({ routine, properties }) => !routine && !properties);
  const overridden = [
    ...whole.slice(0, LEADING_LOSSES),
    ...unmet(true),
    ...whole.slice(LEADING_LOSSES),
    ...lost(({ routine, properties }) => !routine && !!properties),
    ...unmet(false),
    ...lost(
      ({ routine, loser }) => routine && !isUniversal(loser.source) && !loser.declaration.name.startsWith('--tw-'),
    ),
  ];
  const inactive: Lazy<Inactive>[] = [
    ...idleOf(entries, winners, context ?? undefined).map(({ entry, ...rest }) => async () => ({
      rule: await describe(entry),
      ...rest,
    })),
    ...unapplied.flatMap((rule) =>
      refusalsOf(rule).map(({ declarations, why }) => async () => ({
        rule: await places.ofUnapplied(element, rule, declarations),
        why,
      })),
    ),
  ];

  const shown = [...new Set(winners.values())].filter(
    (at) => !isBrowsers(at.source) && !at.declaration.name.startsWith('--'),
  );
  const strongest = [...groupBy(shown, ({ source }) => source)].reverse().slice(0, BUDGET.focusRules);
  const [winning, ...starts] = await Promise.all([
    Promise.all(
      strongest.map(([source, won]) =>
        places.ofMatched(
          source,
          won.map(({ declaration }) => declaration),
        ),
      ),
    ),
    startOf(overridden, BUDGET.focusOverridden),
    startOf(inactive, BUDGET.focusInactive),
  ]);
  return { winning, overridden: starts[0], inactive: starts[1] };
}

/** The rule that sets the first of `properties` that the author set at all. */
export async function ruleFor(places: Places, element: ElementRef, properties: string[]): Promise<CssRule | undefined> {
  const winners = properties.length ? await places.styles.winners(element) : undefined;
  const winner = properties
    .map((name) => winners?.get(name))
    .find((at) => at && !/^visible/.test(at.declaration.value));
  return winner && places.ofMatched(winner.source, [winner.declaration]);
}
