// Lengthens a page's text as a translation and real data would.
import { attribute, lineage, queryDeep, tagOf } from '../../../browser/page/nodes.js';
import { naming } from '../../../browser/page/selector.js';
import { groupBy } from '../../../util/group-by.js';
import { type HoldId, onRelease } from '../../picture/page/stillness.js';

const LABELS =
  'button,a,label,th,legend,summary,h1,h2,h3,h4,h5,h6,[role=tab],[role=button],[role^=menuitem],[role=columnheader]';
/** Not words of a language, or not translated. */
const UNTRANSLATED =
  'code,pre,kbd,script,style,svg,[translate=no],[class*=material-],[class*=logo i],[class*=brand i]:not([class*=-brand-])';
const MAX_LABEL = 40;
const MAX_TEXTS = 5000;
const LONG_NAME = 'Anna-Katharina Featherstonehaugh';
const LONG_ADDRESS = 'anna.katharina.featherstonehaugh@accounts.example.com';
const NAME = /^\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+$/u;
const ADDRESS = /^\S+@\S+\.\w+$/;
/** So many like siblings are a list of data. */
const REPEATED = 3;
const ROW_DEPTH = 6;

/** Short labels grow most, by about a half, and longer ones by a third. Doubled vowels keep the words legible. */
function translated(label: string): string {
  const share = label.length <= 10 ? 0.5 : 0.35;
  return label.replace(/\p{L}{3,}/gu, (word) => {
    let more = word === word.toUpperCase() ? 0 : Math.round(word.length * share);
    const longer = word.replace(/[aeiou]/g, (vowel) => (more-- > 0 ? vowel + vowel : vowel));
    return longer + 'en'.repeat(word.length).slice(0, Math.max(0, more));
  });
}

/** The list in which an element's row stands. */
function listAround(element: Element): Element | undefined {
  const isRepeated = (row: Element) =>
    [...(row.parentElement?.children ?? [])].filter(
      (other) =>
        tagOf(other) === tagOf(row) && tagOf(row) !== 'td' && attribute(other, 'class') === attribute(row, 'class'),
    ).length >= REPEATED;
  return lineage(element).slice(0, ROW_DEPTH).find(isRepeated)?.parentElement ?? undefined;
}

export function lengthenText(hold: HoldId): void {
  const texts = queryDeep('body *')
    .slice(0, MAX_TEXTS)
    .flatMap((element) =>
      element.closest(UNTRANSLATED) ? [] : [...element.childNodes].filter((node) => node instanceof Text),
    );
  const data = texts.flatMap((node) => {
    const long = NAME.test(node.data.trim()) ? LONG_NAME : ADDRESS.test(node.data.trim()) ? LONG_ADDRESS : undefined;
    const list =
      long && node.parentElement && !node.parentElement.closest(`nav,${LABELS}`) && listAround(node.parentElement);
    return list ? { node, long, list } : [];
  });
  // A list of people has a name and an address in its rows, and one row with long ones is enough. A status repeats.
  const longer = new Map<Text, string>();
  for (const inList of groupBy(data, ({ list }) => list).values())
    for (const [long, alike] of groupBy(inList, (at) => at.long))
      if (new Set(alike.map(({ node }) => node.data.trim())).size >= REPEATED) longer.set(alike[0].node, long);
  for (const node of texts) {
    const { data: old, parentElement } = node;
    const isLabel = old.trim().length <= MAX_LABEL && !/[@\d]/.test(old) && parentElement?.closest(LABELS);
    const text = longer.get(node) ?? (isLabel ? translated(old) : old);
    if (text === old) continue;
    node.data = text;
    // The app may have written it again meanwhile.
    onRelease(hold, () => node.data === text && (node.data = old));
  }
  naming.byText = false;
  onRelease(hold, () => (naming.byText = true));
}
