// A rule for one element, written under another that holds it.
import { type Declared, layerName, SPECIFICITY, specificityOf } from '../../sources/cascade.js';
import { isStable, isUtility, outlastsEdits } from '../../util/class-names.js';
import { only } from '../../util/only.js';
import type { Patient } from '../fixes/diagnosis.js';
import { addClass } from './in-classes.js';
import { afterRule, writtenSelector } from './in-styles.js';
import { Styling } from './place.js';
import type { Change, Placement } from './placement.js';

/** These say nothing of what an element is. */
const PLAIN_TAG = /^(div|span)$/;

const LAST_TAG = /(^| ?> ?| )(\w+|:where\(.*)$/;

/** The selector by which its makers' documentation would name it. */
export function innerName({ tag, classes }: Patient): string | undefined {
  // A highlighter's `language-js` would leave out every other sample.
  const lasting = classes.filter((at) => isStable(at) && outlastsEdits(at) && !/^lang(uage)?-/.test(at));
  // A library's prefix may look like a utility's.
  const name =
    lasting.find((at) => !isUtility(at)) ?? only(lasting.filter((at) => at.split('-').length > 3 && !/\d$/.test(at)));
  return name ? `.${name}` : PLAIN_TAG.test(tag) ? undefined : tag;
}

type Around = Pick<Change, 'patient' | 'fix' | 'theme'>;

const changesOf = (around: Around) =>
  Object.entries(around.fix.set).map(([property, value]) => ({ ...around, property, value }));

/** `host` styles the patient of `around`, which holds what has the name `inside`. The new declarations must beat `rivals`. */
export async function placeInside(
  around: Around,
  host: Styling,
  { inside, isForeign }: { inside: string; isForeign: boolean },
  rivals: Declared[],
): Promise<Placement[] | undefined> {
  const { theme } = around;
  const changes = changesOf(around);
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
      const placement = afterRule(changes, text, inside, isForeign);
      if (placement) return [placement];
    }
  const run = theme.framework === 'tailwind' ? host.classRun() : undefined;
  // In Tailwind's brackets an underscore is a space.
  if (!run || /[_ ]/.test(inside) || !wins(SPECIFICITY.class, theme.winsBy === 'layer' ? 'utilities' : undefined))
    return undefined;
  const placements = changes.map((change) => addClass({ ...change, inside }, run));
  return placements.every((placement) => !!placement) ? placements : undefined;
}

/** After the rule for another tag of the same prose, whose class has no rule of its own. `sample` styles that tag. */
export async function placeInProse(
  around: Around,
  sample: Styling,
  name: string,
  guest: Patient,
): Promise<Placement[] | undefined> {
  const inside = innerName(guest);
  if (!inside) return undefined;
  for await (const { text } of sample.ownRules()) {
    // Under a preprocessor's nesting, the tag is all that is written.
    const [selector = '', host = ''] = [text.selector, writtenSelector(text)].map((at) => at.replace(LAST_TAG, ''));
    if (!selector.endsWith(`.${name}`) || selector.includes(',') || (host && !/(&|\.[\w-]+)$/.test(host))) continue;
    const placement = afterRule(changesOf(around), { ...text, selector }, inside, false, host);
    return placement && [placement];
  }
}
