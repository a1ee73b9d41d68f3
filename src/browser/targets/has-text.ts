// The syntax of Playwright's :has-text(). Pure.

export const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
/** A string elsewhere in the selector is matched too, so that it is passed over. */
export const HAS_TEXT = new RegExp(String.raw`:has-text\(\s*(${QUOTED}|[^"'()]+?)\s*\)|${QUOTED}`, 'gs');

export const unquoted = (text: string) => (/^["']/.test(text) ? text.slice(1, -1).replace(/\\(.)/gs, '$1') : text);

/** What stands before the first `:has-text()`, its text, and the rest. */
export function splitAtHasText(selector: string): [before: string, text: string, after: string] | undefined {
  const found = [...selector.matchAll(HAS_TEXT)].find(([, given]) => given !== undefined);
  return (
    found && [selector.slice(0, found.index), unquoted(found[1] ?? ''), selector.slice(found.index + found[0].length)]
  );
}
