// What a crawl makes of a URL before it goes there. Pure.

export interface Link {
  url: string;
  /** Its text, and the names that stand in for it. */
  labels: string[];
  /** Its id and classes, and those of its icon. */
  marks?: string;
  /** A script would turn a click on it into more than a navigation, or asks first. */
  acts: boolean;
  downloads: boolean;
}

const HASH_ROUTE = /^#!?(\/[^?#]*)(\?[^#]*)?/;
const TRACKING = /^(utm_.*|gclid|fbclid)$/;

const tidyPath = (path: string) => path.replace(/\/index\.html?$/, '').replace(/\/+$/, '');

function tidyQuery(search = ''): string {
  const pairs = new URLSearchParams([...new URLSearchParams(search)].filter(([name]) => !TRACKING.test(name)));
  pairs.sort();
  return pairs.size ? `?${pairs.toString()}` : '';
}

/** The URL without a fragment that only scrolls. */
export const withoutAnchor = (url: string): string =>
  HASH_ROUTE.test(new URL(url).hash) ? url : url.replace(/#.*/s, '');

/** Equal for two spellings of one page. */
export function pageKey(address: string): string {
  const { origin, pathname, search, hash } = new URL(address);
  const [, path = '', query] = HASH_ROUTE.exec(hash) ?? [];
  const route = tidyPath(path) + tidyQuery(query);
  return origin + tidyPath(pathname) + tidyQuery(search) + (route && `#${route}`);
}

/** A number, a date, a hash or a slug that ends in one; not `v2` or `oauth2`. */
const ID = /^\d|[-_]\d+(\.\w+)?$|\d{3}|^(?=.*\d)[\w-]{16,}$/;

/** Equal for pages that are most likely one template with other data, such as `/orders/1` and `/orders/2`. */
export function shapeOf(key: string): string {
  const { origin } = new URL(key);
  const rest = key.slice(origin.length).replace(/=[^&#]*/g, '=');
  return origin + rest.replace(/(?<=\/)[^/?#]+/g, (segment) => (ID.test(segment) ? '*' : segment));
}

/** The folder that holds a page, unless that is the top one. */
export function folderOf(shape: string): string | undefined {
  return /^(\w+:\/\/[^/#]+(?:#?\/[^/?#]+)+)\/[^/?#]+$/.exec(shape)?.[1];
}
