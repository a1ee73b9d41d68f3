import { isLibrary } from '../record/stack.js';

/** Without its slashes: with them, Jest would take it for the source map of our own bundle. */
const MAP_MARK = '# sourceMappingURL=data:application/json;base64,';

/** Vite writes these as it serves them, so no page can hold their integrity hash, and their maps are never read. */
export const isViteLibrary = (url: string): boolean =>
  isLibrary(url) && /(\?v=[\da-f]{8}|\/@vite\/client|\/@react-refresh)$/.test(url);

/** A script less the source map on its last line, or `undefined` if it does not end in one. */
export function withoutInlineMap(text: string): string | undefined {
  const at = text.lastIndexOf(MAP_MARK);
  const before = text.slice(0, Math.max(0, at));
  const isLastLine = before.endsWith('\n//') && !/[^\w+/=]/.test(text.slice(at + MAP_MARK.length).trimEnd());
  return isLastLine ? before.slice(0, -2) : undefined;
}
