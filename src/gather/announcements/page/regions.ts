import { isVisible, matches, OVERLAYS, queryDeep, renderedChildren, rootOf } from '../../../browser/page/nodes.js';
import { collapse } from '../../../util/text.js';

/** These are read out whole when any part of them changes. The others only add to what they said. */
const ATOMIC = '[role=alert],[role=status],output';
const REGIONS = `${ATOMIC},[role=alertdialog],[role=dialog],dialog[open],[aria-live=polite],[aria-live=assertive]`;
/** Routers repeat each page's title in these. */
const ROUTE_ANNOUNCERS =
  '#__next-route-announcer__,#svelte-announcer,#gatsby-announcer,.nuxt-route-announcer *,.astro-route-announcer';
/** What is typed or chosen in a dialog is not what the dialog says. */
const UNSAID = `script,style,noscript,template,select,textarea,svg,[contenteditable]:not([contenteditable=false]),${OVERLAYS}`;
/** Bounds on one reading. A text is kept longer than a reply shows it, so that a secret at the cut is still known. */
const MOST = { regions: 100, nodes: 1000, chars: 2000 };

/** Each block of text by the element that holds it, so that a second toast counts even if it reads like the first. */
type Lines = Map<Element, string>;

let said = new Map<Element, Lines>();

/** The text on show, without that of inner regions, which speak for themselves. It needs no layout. */
function linesOf(region: Element): Lines {
  const lines: Lines = new Map();
  let nodes = 0;
  const read = (element: Element, block: Element) => {
    const { display, visibility } = getComputedStyle(element);
    if (display === 'none') return;
    const own = /^(inline|contents)$/.test(display) ? block : element;
    const add = (text: string) => lines.set(own, ((lines.get(own) ?? '') + text).slice(0, MOST.chars));
    if (element instanceof HTMLBRElement) add(' ');
    for (const node of renderedChildren(element)) {
      if (++nodes > MOST.nodes) return;
      if (node instanceof Text && visibility === 'visible' && (lines.has(own) || node.data.trim())) add(node.data);
      else if (node instanceof Element && !matches(node, `${UNSAID},${REGIONS}`)) read(node, own);
    }
  };
  read(region, region);
  return lines;
}

function isShown(region: Element): boolean {
  const root = rootOf(region);
  if (matches(region, `${ROUTE_ANNOUNCERS},:is(${OVERLAYS}) *,[aria-hidden=true]`)) return false;
  if (root instanceof ShadowRoot && matches(root.host, 'next-route-announcer')) return false;
  return Element.prototype.checkVisibility.call(region) || isVisible(region);
}

/** What the regions say now that they did not say when last asked. */
export function newTexts(roots: (Document | ShadowRoot)[]): string[] {
  const before = said;
  const regions = queryDeep(REGIONS, roots).filter(isShown).slice(-MOST.regions);
  said = new Map(regions.map((region) => [region, linesOf(region)]));
  return [...said].flatMap(([region, lines]) => {
    const added = [...lines].filter(([block, text]) => before.get(region)?.get(block) !== text);
    const spoken = added.length && matches(region, ATOMIC) ? [...lines] : added;
    return collapse(spoken.map(([, text]) => text).join(' ')).slice(0, MOST.chars) || [];
  });
}
