/** A scheme, a port, or a first part that is a host rather than a folder or a page's file. */
const NAMES_HOST = /^(\/\/|[^/?#]*:|(\d+|localhost)([/?#]|$)|[^/?#.]+\.(?!(html?|php|aspx?)([?#]|$)))/i;

/** A path is added to `base`, after the path that `base` has. Anything else is left as it is. */
export function withBase(given: string, base?: string): string {
  const path = given.trim();
  if (!base || NAMES_HOST.test(path)) return given;
  const { origin, pathname, hash } = new URL(base);
  const start = origin + pathname + (hash.startsWith('#/') ? hash : '');
  return `${start.replace(/\/$/, '')}/${path.replace(/^\.?\//, '')}`;
}
