// Decides what a DOM over budget spends its characters on. Pure.
import { type Detail, DETAIL, shortenTags } from './detail.js';
import { Excerpt, type ExcerptItem } from './excerpt.js';
import { type Piece, PLACE } from './piece.js';

/** A mark on each of these cuts would cost as much as the cut saves. */
const NOTE = '<!-- Abridged: attributes, wrappers and empty elements may be left out anywhere. -->';
const LABELS_NOTE = '<!-- Tags followed by the same cN comment have the same class list, printed on the first. -->';
/** Under this, the notes would be all that is printed. */
const SMALL_BUDGET = 1000;
const SHORT_NOTE = '<!-- Abridged -->';
/** One long piece that does not fit should not end a step, and a thousand tries would only gather crumbs. */
const MAX_MISSES = 10;
/** The share of a brief DOM's budget up to which more than the screen's content is added. */
const BRIEF_SHARE = 0.85;
/** Of what the screen's content leaves, the share that may say where components begin. */
const MARKS_SHARE = 0.6;
const LANDMARK = /^(main|nav|header|footer|aside|form|table|dialog)$/;

interface Ranked {
  entry: ExcerptItem;
  /** Low for the first few and the last of any list, so that a long table cannot crowd out what is beside it. */
  turn: number;
  /** The level of the heading that it is in. */
  heading?: number;
}

function inTurn(root: ExcerptItem): Ranked[] {
  const all: Ranked[] = [];
  const visit = (entry: ExcerptItem, turn: number, outerHeading?: number) => {
    const { tag, isFar } = entry.piece;
    if (isFar) return;
    const heading = tag.length === 2 && /h[1-3]/.test(tag) ? Number(tag[1]) : outerHeading;
    if (entry !== root) all.push({ entry, turn, heading });
    if (!entry.children.length) return;
    // Siblings queue by place, so the first row on screen is first however far the list is scrolled.
    const totals = [0, 0, 0, 0];
    const seen = [0, 0, 0, 0];
    for (const { best } of entry.counted) totals[best] = (totals[best] ?? 0) + 1;
    for (const child of entry.children) {
      const at = seen[child.best] ?? 0;
      if (child.index >= 0) seen[child.best] = at + 1;
      const isLast = at + 1 === totals[child.best];
      visit(child, Math.max(turn, isLast ? Math.min(at, 1) : at), heading);
    }
  };
  visit(root, 0);
  return all.sort((a, b) => a.turn - b.turn);
}

/** Text, a control or other content, rather than a box around those or decoration. */
const isItem = ({ piece, index, counted }: ExcerptItem) => piece.kind === 'control' || (index >= 0 && !counted.length);
const isOnScreen = ({ piece }: ExcerptItem) => piece.place <= PLACE.screen;
const hasHandles = ({ attributes }: ExcerptItem) => attributes.some(({ detail }) => detail === DETAIL.handles);

/** The first element of each look, as its classes or else its inline style give it. */
function firstOfEachLook(entries: ExcerptItem[]): ExcerptItem[] {
  const looks = new Set(['']);
  return entries.filter(({ piece, classList, attributes }) => {
    if (piece.tag === 'svg' && piece.kind === 'box') return false;
    const look = classList || (attributes.find(({ name }) => name === 'style')?.markup ?? '');
    return !looks.has(look) && looks.add(look);
  });
}

/** Prints as much of `top` as fits `budget`, the screen first. If `isBrief`, only the screen's content may use all of that. */
export function fitOutline(
  top: Piece,
  budget: number,
  isBrief = false,
  marks = new Map<Node | undefined, string>(),
): string {
  if (isBrief) shortenTags(top);
  const isSmall = budget < SMALL_BUDGET;
  let room = budget - (isSmall ? SHORT_NOTE : NOTE + LABELS_NOTE).length;
  const excerpt = new Excerpt(top);
  /** Spends at most `share` of what is left, and says whether all fitted. */
  const spend = (entries: ExcerptItem[], detail: Detail, share = 1) => {
    const limit = excerpt.length + (room - excerpt.length) * share;
    let misses = 0;
    for (const entry of entries) if (!excerpt.add(entry, detail, limit) && ++misses > MAX_MISSES) break;
    return !misses;
  };

  const ranked = inTurn(excerpt.root);
  const all = ranked.map(({ entry }) => entry);
  const itemsAt = (place: number) => all.filter((entry) => entry.piece.place === place && isItem(entry));
  const shown = () => all.filter((entry) => entry.included || isOnScreen(entry));
  const visible = all.filter(({ best }) => best !== PLACE.hidden);
  const offScreen = itemsAt(PLACE.page);
  const headings = ranked
    .filter(({ entry, heading }) => heading && entry.piece.place === PLACE.page && isItem(entry))
    .sort((a, b) => (a.heading ?? 0) - (b.heading ?? 0))
    .map(({ entry }) => entry);
  const landmarks = visible.filter(({ piece }) => LANDMARK.test(piece.tag));

  spend(excerpt.root.children.slice(0, 1), DETAIL.meaning);
  spend(itemsAt(PLACE.popup), DETAIL.meaning);
  if (spend(itemsAt(PLACE.screen), DETAIL.meaning)) {
    const marksEnd = excerpt.length + (room - excerpt.length) * MARKS_SHARE;
    for (const entry of all) excerpt.mark(entry, marks.get(entry.piece.node) ?? '', marksEnd);
    if (isBrief) room *= BRIEF_SHARE;
    // Each of these could use up everything on some page, so each leaves a part to the next.
    spend([...headings, ...landmarks], DETAIL.meaning, 1 / 2);
    const controlsFirst = shown().sort(
      (a, b) => Number(b.piece.kind === 'control') - Number(a.piece.kind === 'control'),
    );
    spend(controlsFirst.filter(hasHandles), DETAIL.handles, 1 / 3);
    spend(offScreen, DETAIL.meaning, 1 / 3);
    // A small budget has no room to explain labels, so it repeats no class list.
    spend(firstOfEachLook(shown().sort((a, b) => Number(isOnScreen(b)) - Number(isOnScreen(a)))), DETAIL.all);
    if (!isSmall) {
      spend(shown(), DETAIL.classes);
      spend(all.filter(isOnScreen), DETAIL.all, 1 / 2);
    }
    if (isSmall) spend(offScreen, DETAIL.meaning);
    else if (spend(visible, DETAIL.classes) && spend(visible, DETAIL.all)) spend(all, DETAIL.all);
  }
  return excerpt.print(isSmall ? SHORT_NOTE : NOTE + (excerpt.hasLabels ? LABELS_NOTE : ''));
}
