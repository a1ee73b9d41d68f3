import { attribute, attributeNames, queryDeep, textOf } from '../../../browser/page/nodes.js';
import { type Ref, refOf } from '../../../browser/page/refs.js';
import { collapse } from '../../../util/text.js';
import type { Link } from '../addresses.js';

const MAX_LINKS = 2000;
const MAX_URL = 2000;
const MAX_LABEL = 100;
/** A link's icon is among its first elements. */
const MAX_PARTS = 5;
/** Rails, Turbo, htmx and Livewire turn a click on such a link into a request that changes something, or ask first. */
const ACTS = /^(data-(turbo-)?method|(data-)?hx-(post|put|patch|delete))$|confirm/;

const acts = (link: Element) =>
  attributeNames(link).some((name) => {
    const value = attribute(link, name) ?? '';
    return ACTS.test(name) ? !/^get$/i.test(value) : /confirm\w*\s*\(/i.test(value);
  });

/** The links to the page's own origin, shown or not: a closed menu's are pages too. */
export function links(): { isHtml: boolean; links: (Link & { ref: Ref })[] } {
  const all = queryDeep('a[href],area[href]').flatMap((element) => {
    const url = URL.parse(attribute(element, 'href') ?? '', document.baseURI);
    if (url?.origin !== location.origin || url.protocol === 'blob:' || url.href.length > MAX_URL) return [];
    const parts = [element, ...[...element.querySelectorAll('*')].slice(0, MAX_PARTS)];
    const read = (...names: string[]) => parts.flatMap((part) => names.flatMap((name) => attribute(part, name) ?? []));
    const names = [textOf(element), ...read('aria-label', 'title', 'alt')];
    return {
      url: url.href,
      labels: names.flatMap((name) => collapse(name ?? '').slice(0, MAX_LABEL) || []),
      marks: read('id', 'class', 'data-icon', 'data-lucide').join(' ').slice(0, MAX_URL),
      acts: acts(element),
      downloads: attribute(element, 'download') !== null,
      ref: refOf(element),
    };
  });
  return { isHtml: /html/.test(document.contentType), links: all.slice(0, MAX_LINKS) };
}
