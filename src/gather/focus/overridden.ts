// Which declarations lose the cascade, to what, and why.
import { type Block, inSameLayer, inSameTree, isBrowsers, layerName, selectorOfBlock } from '../../sources/cascade.js';
import { groupBy } from '../../util/group-by.js';
import type { Longhand } from './longhands.js';

export interface Loss {
  loser: Longhand;
  /** Absent when an animation is what wins. */
  winner?: Longhand;
  why: string;
  /** Set when it loses only these of its longhands here. */
  properties?: string[];
  /** It would change nothing by winning, or it is a reset or a variable, which exist to be overridden. */
  routine: boolean;
}

/** A rule for every element. */
export const isUniversal = (source: Block): boolean => /^\*(,|$)/.test(selectorOfBlock(source));

function specificityOf(source: Block): string {
  if (typeof source === 'string') return '';
  const all = source.matchingSelectors.flatMap((at) => source.rule.selectorList.selectors[at]?.specificity ?? []);
  const [most] = all.sort((x, y) => y.a - x.a || y.b - x.b || y.c - x.c);
  return most ? `(${most.a},${most.b},${most.c})` : '';
}

const scopeOf = (source: Block) =>
  typeof source === 'string' ? '' : (source.rule.scopes ?? []).map(({ text }) => `@scope ${text}`).join(' ');

function byLayer({ source: lost }: Longhand, { source: won, important }: Longhand): string {
  const [losing, winning] = [layerName(lost), layerName(won)];
  if (important)
    return `among !important declarations layers count in reverse, so @layer ${winning} beats ${losing ? `@layer ${losing}` : 'a rule outside any layer'}`;
  if (!winning) return `a rule outside any layer beats one in @layer ${losing}, whatever its specificity`;
  return `@layer ${winning} ranks above @layer ${losing}, whatever the specificity`;
}

/** The first step of the cascade that tells the two apart. */
function stepOf(loser: Longhand, winner: Longhand): string {
  const [lost, won] = [loser.source, winner.source];
  if (isBrowsers(won)) return "!important: the browser's own rule cannot be overridden";
  if (winner.important && !loser.important) return '!important: the winner has it';
  if (lost === 'attribute') return 'attribute: any CSS beats a presentational attribute';
  if (!inSameTree(lost, won))
    return `shadow root: ${winner.important ? 'an !important rule from inside beats one from outside' : 'a rule from outside beats one from inside'}`;
  if (lost === won) return 'order: the winner comes later in the same block';
  if (won === 'inline style') return 'inline style: it beats any selector';
  if (!inSameLayer(lost, won)) return `layer: ${byLayer(loser, winner)}`;
  // Declarations in a nested at-rule have no selector, and so no specificity of their own.
  if (!specificityOf(lost) || !specificityOf(won)) return 'order or specificity: one of them is nested in an at-rule';
  if (specificityOf(lost) !== specificityOf(won))
    return `specificity: ${specificityOf(won)} beats ${specificityOf(lost)}`;
  if (scopeOf(won) && scopeOf(won) !== scopeOf(lost)) return `scope: the root of ${scopeOf(won)} is at least as near`;
  return 'order: the specificity is the same, and the winner comes later';
}

function whyOf(loser: Longhand, winner: Longhand): string {
  const [lost, won] = [loser.declaration.name, winner.declaration.name];
  const step = stepOf(loser, winner);
  if (lost === won) return step;
  if (winner.longhands.length > 1) return `${step}; ${won} is a shorthand that covers it`;
  return loser.longhands.length > 1 ? step : `${step}; here ${won} and ${lost} are one property`;
}

const unprefixed = ({ declaration: { name } }: Longhand) => name.replace(/^-\w+-/, '');
const hasPrefix = ({ declaration: { name, value } }: Longhand) =>
  /(^|[\s(])-(webkit|moz|ms|o)-/.test(`${name} ${value}`);

/** Written for older browsers, and meant to lose in this one. */
const isFallback = (loser: Longhand, winner: Longhand) =>
  loser.source === winner.source && unprefixed(loser) === unprefixed(winner) && (hasPrefix(loser) || hasPrefix(winner));

/** Strongest loser first. `animated` names the CSS animation that sets each longhand, if one does. */
export function lossesOf(
  entries: readonly Longhand[],
  winners: ReadonlyMap<string, Longhand>,
  animated: ReadonlyMap<string, string>,
): Loss[] {
  const beaterOf = (loser: Longhand, longhand: string) => {
    const winner = winners.get(longhand);
    if (winner === loser) return loser.important ? undefined : animated.get(longhand);
    // This value hands the property back to an earlier declaration, which may be the loser.
    return winner && !/^revert-(layer|rule)/.test(winner.declaration.value) && !isFallback(loser, winner)
      ? winner
      : undefined;
  };
  return entries
    .filter(({ source, declaration }) => !isBrowsers(source) && declaration.name !== 'all')
    .reverse()
    .flatMap((loser) =>
      [...groupBy(loser.longhands, (longhand) => beaterOf(loser, longhand))].flatMap(([winner, lost]): Loss[] => {
        const properties = lost.length < loser.longhands.length ? lost : undefined;
        if (typeof winner === 'string')
          return [{ loser, why: `animation: @keyframes ${winner} sets it`, properties, routine: false }];
        if (!winner) return [];
        const isSame = (name: string) =>
          (loser.values.get(name) || loser.declaration.value) === (winner.values.get(name) || winner.declaration.value);
        const routine = lost.every(isSame) || isUniversal(loser.source) || loser.declaration.name.startsWith('--');
        return [{ loser, winner, why: whyOf(loser, winner), properties, routine }];
      }),
    );
}
