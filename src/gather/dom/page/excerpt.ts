// A part of a sanitized tree that grows one piece at a time, and always knows how long it will print. Pure.
import { type Attribute, attributesOf, type Detail, DETAIL } from './detail.js';
import { type Piece, PLACE, type ScreenPlace } from './piece.js';

/** More siblings than this are a list, in which even an empty one counts. */
const FEW = 8;
/** A shorter ` class="…"` is as cheap to repeat as to refer to. */
const SHARED_CLASS_LENGTH = 32;

export class ExcerptItem {
  readonly piece: Piece;
  readonly parent: ExcerptItem | undefined;
  readonly children: ExcerptItem[];
  /** The children whose absence must be marked in place. The others are decoration, such as icons and spacers. */
  readonly counted: ExcerptItem[];
  /** This one's index in its parent's `counted`, or -1. */
  index = -1;
  /** The best place of anything in it. */
  readonly best: ScreenPlace;
  readonly hasText: boolean;
  /** In the excerpt, though with `detail` none only for what it holds. */
  included = false;
  detail: Detail = DETAIL.none;
  /** A comment that goes before it. */
  mark = '';
  #attributes: Attribute[] | undefined;

  constructor(piece: Piece, parent?: ExcerptItem) {
    this.piece = piece;
    this.parent = parent;
    this.children = (piece.isFar ? [] : piece.children).map((child) => new ExcerptItem(child, this));
    // Without the <br> or the icon between them, two texts would read as one.
    const allCount = this.children.length > FEW || this.children.filter((child) => !child.piece.tag).length > 1;
    this.counted = this.children.filter(
      (child) => allCount || child.piece.isFar || child.piece.kind !== 'box' || child.counted.length,
    );
    this.counted.forEach((child, index) => (child.index = index));
    this.best = this.counted.reduce((best, child) => (child.best < best ? child.best : best), piece.place);
    this.hasText = !piece.tag || this.children.some((child) => child.hasText);
  }

  get attributes(): Attribute[] {
    return (this.#attributes ??= this.piece.tag ? attributesOf(this.piece, this.hasText) : []);
  }

  get classList(): string {
    return this.attributes.find(({ name }) => name === 'class')?.markup ?? '';
  }

  get #isPlain(): boolean {
    const { tag, kind } = this.piece;
    const saysNothing = () => this.attributes.every(({ detail }) => detail > DETAIL.meaning);
    return (tag === 'div' || tag === 'span') && kind === 'box' && saysNothing();
  }

  /** Whether what it holds stays apart from its neighbours without it. */
  get isSpareWrapper(): boolean {
    if (!this.#isPlain || !this.counted.length || !this.parent?.parent) return false;
    if (this.parent.counted.length === 1) return true;
    let { counted } = this;
    while (counted.length === 1 && counted[0] && counted[0].#isPlain) counted = counted[0].counted;
    return counted.length === 1 && Boolean(counted[0]?.piece.tag);
  }
}

const likeness = ({ piece }: ExcerptItem) => piece.tag && piece.tag + (/ class="[^ "]*/.exec(piece.open)?.[0] ?? '');
const alikeMark = (count: number) => `<!-- ${count} more like this -->`;
const cutMark = (count: number) => `<!-- ${count} cut -->`;
const classMark = (label: number) => `<!--c${label}-->`;

/** The longest mark that a gap among this entry's children can get. */
const markRoom = ({ counted: { length } }: ExcerptItem) => (length > FEW ? alikeMark : cutMark)(length).length;

function gapMark(gap: ExcerptItem[], before: ExcerptItem | undefined, parent: ExcerptItem): string {
  const like = parent.counted.length > FEW && gap.length > 1 && before && likeness(before);
  const isRun =
    like && gap.every((entry) => entry.best <= Math.max(before.best, PLACE.page) && likeness(entry) === like);
  return (isRun ? alikeMark : cutMark)(gap.length);
}

export class Excerpt {
  readonly root: ExcerptItem;
  /** No less than the length of `print()`. */
  length: number;
  /** The long class lists in use. One gets a label with its second use. */
  readonly #labels = new Map<string, number | undefined>();
  #lastLabel = 0;

  /** `top` is a piece with no markup of its own. */
  constructor(top: Piece) {
    this.root = new ExcerptItem(top);
    this.root.included = true;
    this.length = markRoom(this.root);
  }

  /** Includes `entry` at `detail`, with the way down to it, unless that takes the length over `limit`. */
  add(entry: ExcerptItem, detail: Detail, limit: number): boolean {
    if (entry.detail >= detail || (entry.detail && !entry.piece.tag)) return true;
    const changes: [ExcerptItem, Detail][] = [[entry, detail]];
    for (let at = entry.parent; at && !at.included; at = at.parent)
      changes.push([at, at.isSpareWrapper ? DETAIL.none : DETAIL.meaning]);
    const shared = entry.detail < DETAIL.classes && detail >= DETAIL.classes ? this.#sharedList(entry) : '';
    const length = changes.reduce(
      (sum, [at, to]) => sum + this.#tagLength(at, to) - this.#tagLength(at, at.detail) + this.#markGrowth(at),
      this.length + (shared ? this.#listLength(shared) : 0),
    );
    if (length > limit) return false;
    this.length = length;
    for (const [at, to] of changes) {
      at.included = true;
      at.detail = to;
    }
    if (shared)
      this.#labels.set(shared, this.#labels.has(shared) ? (this.#labels.get(shared) ?? ++this.#lastLabel) : undefined);
    return true;
  }

  /** Puts a comment before an entry that is in the excerpt, unless that takes the length over `limit`. */
  mark(entry: ExcerptItem, comment: string, limit: number): void {
    if (!entry.included || this.length + comment.length > limit) return;
    entry.mark = comment;
    this.length += comment.length;
  }

  get hasLabels(): boolean {
    return this.#lastLabel > 0;
  }

  /** `note` goes inside the first tag, where it is read before what it explains. */
  print(note: string): string {
    const parts: string[] = [];
    const printedLists = new Set<string>();
    const visit = (entry: ExcerptItem) => {
      const { piece, detail } = entry;
      const list = detail >= DETAIL.classes ? this.#sharedList(entry) : '';
      const label = this.#labels.get(list);
      parts.push(entry.mark);
      if (detail)
        parts.push(this.#openTag(entry, detail, !printedLists.has(list)), label ? classMark(label) : '', piece.state);
      if (list) printedLists.add(list);
      if (entry === this.root.children[0]) parts.push(note);
      let gap: ExcerptItem[] = [];
      let before: ExcerptItem | undefined;
      for (const child of entry.children) {
        if (child.index >= 0 && !child.included) gap.push(child);
        else if (child.index >= 0) {
          if (gap.length) parts.push(gapMark(gap, before, entry));
          [gap, before] = [[], child];
        }
        if (child.included) visit(child);
      }
      if (gap.length) parts.push(gapMark(gap, before, entry));
      if (detail) parts.push(piece.close);
    };
    visit(this.root);
    return parts.join('');
  }

  #sharedList({ classList }: ExcerptItem): string {
    return classList.length >= SHARED_CLASS_LENGTH ? classList : '';
  }

  /** What one more use of a shared class list adds. */
  #listLength(list: string): number {
    if (!this.#labels.has(list)) return list.length;
    const label = this.#labels.get(list);
    return label ? classMark(label).length : 2 * classMark(this.#lastLabel + 1).length;
  }

  #openTag(entry: ExcerptItem, detail: Detail, withSharedList: boolean): string {
    const { tag, open } = entry.piece;
    if (!tag) return open;
    const left = withSharedList ? '' : this.#sharedList(entry);
    const kept = entry.attributes.filter((attribute) => attribute.detail <= detail && attribute.markup !== left);
    return `<${tag}${kept.map(({ markup }) => markup).join('')}>`;
  }

  /** Without a shared class list, which is counted apart. */
  #tagLength(entry: ExcerptItem, detail: Detail): number {
    if (!detail) return 0;
    const { tag, open, state, close } = entry.piece;
    let length = open.length + state.length + close.length;
    if (!tag) return length;
    for (const attribute of entry.attributes) if (attribute.detail > detail) length -= attribute.markup.length;
    return detail >= DETAIL.classes ? length - this.#sharedList(entry).length : length;
  }

  /** A new entry starts as one gap of its own, and closes, shortens or splits the gap that it was in. */
  #markGrowth(entry: ExcerptItem): number {
    const { parent, index, included, counted } = entry;
    if (included || !parent || index < 0) return 0;
    const cutNeighbours =
      Number(parent.counted[index - 1]?.included === false) + Number(parent.counted[index + 1]?.included === false);
    return (counted.length && markRoom(entry)) + (cutNeighbours - 1) * markRoom(parent);
  }
}
