// A rule for one element, written under another that holds it.
import { type Declared, layerName, SPECIFICITY, specificityOf } from '../../sources/cascade.js';
import { isStable, isUtility, outlastsEdits } from '../../util/class-names.js';
import { only } from '../../util/only.js';
import type { Patient } from '../fixes/diagnosis.js';
import { addClass } from './in-classes.js';
import { afterRule } from './in-styles.js';
import { Styling } from './place.js';
import type { Change, Placement } from './placement.js';

/** These say nothing of what an element is. */
const PLAIN_TAG = /^(div|span)$/;

/** The selector by which its makers' documentation would name it. */
export function innerName({ tag, classes }: Patient): string | undefined {
  const lasting = classes.filter((at) => isStable(at) && outlastsEdits(at));
  // A library's prefix may look like a utility's.
  const name = lasting.find((at) => !isUtility(at)) ?? only(lasting.filter((at) => at.split('-').length > 3));
  return name ? `.${name}` : PLAIN_TAG.test(tag) ? undefined : tag;
}

/** `host` styles the patient of `around`, which holds `guest`. The new declarations must beat `rivals`. */
export async function placeInside(
  around: Pick<Change, 'patient' | 'fix' | 'theme'>,
  host: Styling,
  guest: Patient & { isForeign: boolean },
  rivals: Declared[],
): Promise<Placement[] | undefined> {
  const [inside = '', { theme, fix }] = [innerName(guest), around];
  const changes = Object.entries(fix.set).map(([property, value]) => ({ ...around, property, value }));
  const weight = inside.startsWith('.') ? SPECIFICITY.class : SPECIFICITY.tag;
  const wins = (specificity: number, layer?: string) =>
    rivals.every(({ source, important }) => {
      const theirs = layerName(source);
      if (important || source === 'inline style') return false;
      return theirs === layer
        ? specificity + weight > specificityOf(source)
        : !!theirs && (layer ?? 'utilities') === 'utilities';
    });

  for await (const { source, text } of host.ownRules())
    if (wins(specificityOf(source), layerName(source))) {
      const placement = afterRule(changes, text, inside, guest.isForeign);
      if (placement) return [placement];
    }
  const run = theme.framework === 'tailwind' ? host.classRun() : undefined;
  // In Tailwind's brackets an underscore is a space.
  if (!run || inside.includes('_') || !wins(SPECIFICITY.class, theme.hasAnySpacing ? 'utilities' : undefined))
    return undefined;
  const placements = changes.map((change) => addClass({ ...change, inside }, run));
  return placements.every((placement) => !!placement) ? placements : undefined;
}
