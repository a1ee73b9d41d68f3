// What a live page's DOM has that the last reply's had not.
import { selectorOf } from '../../../browser/page/selector.js';
import { plural } from '../../../util/text.js';
import { briefTag } from './detail.js';
import { type Piece, printWhole } from './piece.js';

const KEPT = '<!-- kept -->';
/** More parts than this are no shorter than the page, and each costs a search for its selector. */
const MAX_PARTS = 100;
const HOW = 'For the whole DOM, give maxDomChars.';

/** A piece without its node, which must be free to go. */
interface Printed extends Pick<Piece, 'tag' | 'open' | 'state'> {
  children: Printed[];
  /** The same for as long as its node is. */
  id?: object;
}

const ids = new WeakMap<Node, object>();
const idOf = (node: Node) => ids.get(node) ?? ids.set(node, {}).get(node);

/** The reading that was last told, and the latest, which may never be. */
const readings = new Map<number | undefined, Printed>();

const toPrinted = ({ tag, open, state, children, node }: Piece): Printed => ({
  tag,
  open,
  state,
  id: node && idOf(node),
  children: children.map(toPrinted),
});

const hasSameTag = (a: Printed, b: Printed) => a.open === b.open && a.state === b.state;

const isSame = (a?: Printed, b?: Printed): boolean =>
  !!a &&
  !!b &&
  hasSameTag(a, b) &&
  a.children.length === b.children.length &&
  a.children.every((child, at) => isSame(child, b.children[at]));

/** What each child was: the same node, or one that a render has made again as it was. */
function earlierSelves({ children: before }: Printed, now: Piece): (Printed | undefined)[] {
  const byId = new Map(before.map((child) => [child.id, child]));
  return now.children.map((child, at) => {
    const [own, inItsPlace] = [child.node && byId.get(idOf(child.node)), before[at]];
    if (own?.tag === child.tag) return own;
    return isSame(inItsPlace, child) || (child.tag === '#shadow-root' && inItsPlace?.tag === child.tag)
      ? inItsPlace
      : undefined;
  });
}

interface Part {
  node?: Node;
  html: string;
}

/** A selector may quote page text, which must not end the comment. */
const withSelector = ({ node, html }: Part) =>
  `<!-- ${node instanceof Element ? selectorOf(node).replace(/--(?=!?>)/g, '-\\-') : 'body'} -->${html}`;

/** Each element whose tag, text or list of children differs. The children that it still has are counted. */
function changedParts(old: Printed, now: Piece, printNew: (piece: Piece) => string, host?: Node): Part[] {
  const earlier = earlierSelves(old, now);
  const node = now.node ?? host;
  const below = now.children.flatMap((child, at) => {
    const self = earlier[at];
    return child.tag && self && !isSame(self, child) ? changedParts(self, child, printNew, node) : [];
  });
  const isInPlace = (child: Piece, at: number) =>
    earlier[at] === old.children[at] && !!earlier[at] && (!!child.tag || isSame(earlier[at], child));
  if (hasSameTag(old, now) && old.children.length === earlier.length && now.children.every(isInPlace)) return below;

  // With another order, a count would not say what stands where.
  const stayed = new Set(earlier.filter(Boolean));
  const inOldOrder = old.children.filter((child) => stayed.has(child));
  const isReordered = [...stayed].some((child, at) => child !== inOldOrder[at]);
  const inside = now.children
    .map((child, at) => (child.tag && earlier[at] && !isReordered ? KEPT : printNew(child)))
    .join('');
  const lost = old.children.filter((child) => child.tag && !stayed.has(child)).length;
  const counted = inside.replace(/(<!-- kept -->)+/g, (run) => `<!-- ${run.length / KEPT.length} kept -->`);
  const part = { node, html: `${now.open}${now.state}${counted}${lost ? `<!-- ${lost} removed -->` : ''}${now.close}` };
  return [part, ...(isReordered ? [] : below)];
}

const printBriefly = ({ tag, open, state, children, close }: Piece): string =>
  (tag ? briefTag(open) : open) + state + children.map(printBriefly).join('') + close;

/** Keeps `top` as a reading. There are `changes` if this document has the reading `last`. */
export function compareWithLast(
  top: Piece,
  last: number | undefined,
  isLarge: boolean,
): { reading?: number; changes?: string } {
  const old = readings.get(last);
  if (isSame(old, top)) return { reading: last, changes: `<!-- The DOM is as in the last look. ${HOW} -->` };
  const reading = Math.random();
  readings.clear();
  readings.set(reading, toPrinted(top));
  if (!old) return { reading };
  readings.set(last, old);
  const parts = changedParts(old, top, isLarge ? printBriefly : printWhole);
  if (parts.length > MAX_PARTS) return { reading };
  return {
    reading,
    changes: `<!-- Only the ${plural(parts.length, 'part')} that changed since the last look. ${HOW} -->${parts.map(withSelector).join('')}`,
  };
}
