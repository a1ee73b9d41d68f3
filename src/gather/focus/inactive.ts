// Which declarations lose to nothing, and still do nothing.
import { isBrowsers } from '../../sources/cascade.js';
import { groupBy } from '../../util/group-by.js';
import { type Context, whyInert } from './contexts.js';
import type { Longhand } from './longhands.js';
import { isUniversal } from './overridden.js';

export interface Idle {
  entry: Longhand;
  why: string;
  /** Set when only these of its longhands do nothing. */
  properties?: string[];
}

/** Whoever writes one of these asks for no effect. */
const NEUTRAL = /^(0(px|%)?|auto|none|normal|initial|unset|revert.*|baseline|visible|static|transparent)$/;
/** For another browser. The `*` and `_` are for Internet Explorer. */
const FOREIGN = /^[*_]|^(zoom|filter|behavior|speak)\b|(^|[\s(])-(webkit|moz|ms|o|khtml)-|\\[09]/;

function whyInvalid({ declaration: { name }, unset, invalid }: Longhand): string | undefined {
  const outcome = `${name} acts as unset`;
  const hint = unset?.nearest ? `; the nearest that has one is ${unset.nearest}` : '';
  if (unset) return `the variable ${unset.name} has no value here, so ${outcome}${hint}`;
  if (invalid === '') return `its variable is empty here, so ${outcome}`;
  return invalid === undefined ? undefined : `its variables make it "${invalid}", which is not valid, so ${outcome}`;
}

function isMistake(entry: Longhand, entries: readonly Longhand[]): boolean {
  const { name, value } = entry.declaration;
  const hasFallback = entries.some(
    (at) => at.source === entry.source && at.declaration.name === name && at.longhands.length,
  );
  return !hasFallback && !FOREIGN.test(`${name} ${value}`);
}

/** Strongest first. With no `context`, only what does not depend on layout. */
export function idleOf(
  entries: readonly Longhand[],
  winners: ReadonlyMap<string, Longhand>,
  context?: Context,
): Idle[] {
  return entries
    .filter(({ source }) => !isBrowsers(source) && source !== 'attribute')
    .reverse()
    .flatMap((entry): Idle[] => {
      const { longhands, values, declaration } = entry;
      if (!longhands.length)
        return isMistake(entry, entries) ? [{ entry, why: 'the browser cannot parse this property or value' }] : [];
      const won = longhands.filter((name) => winners.get(name) === entry);
      if (!won.length) return [];
      // A variable may be left without a value on purpose. Whatever needs it is reported.
      const invalid = declaration.name.startsWith('--') ? undefined : whyInvalid(entry);
      if (invalid) return [{ entry, why: invalid }];
      if (!context || isUniversal(entry.source) || declaration.name === 'all') return [];
      const reasons = groupBy(won, (name) => whyInert(name, values.get(name) ?? '', context));
      return [...reasons].flatMap(([why, inert]) =>
        why && !inert.every((name) => NEUTRAL.test(values.get(name) ?? ''))
          ? [{ entry, why, properties: inert.length < longhands.length ? inert : undefined }]
          : [],
      );
    });
}
