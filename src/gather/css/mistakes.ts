import { isTokenString, isTokenURL, tokenize } from '@csstools/css-tokenizer';
import { CssSyntaxError, parse, type Root } from 'postcss';
import parseLeniently from 'postcss-safe-parser';
import { validateLocalUrl } from '../../guard/allowlist.js';
import { collapse, cut } from '../../util/text.js';
import { type Probe, probesOf } from './probes.js';

/** A notice names so many parts, by so many characters of each. */
const NAMED = { parts: 5, characters: 70 };

/** The parts to try in the browser, and a notice if the text as a whole is malformed. */
export function readCss(css: string): { probes: Probe[]; malformed?: string } {
  // Otherwise PostCSS reads whatever file a sourceMappingURL comment names.
  const options = { map: false };
  try {
    return { probes: probesOf(parse(css, options)) };
  } catch (error) {
    if (!(error instanceof CssSyntaxError)) throw error;
    const reason = cut(error.reason, NAMED.characters);
    const malformed = `css does not parse at line ${error.line}, column ${error.column} (${reason}), so the browser may have left out what follows.`;
    return { probes: probesOf(parseLeniently(css, options) as Root), malformed };
  }
}

/** Names the outermost parts that were dropped. */
export function droppedNotice(probes: Probe[], dropped: boolean[]): string | undefined {
  const isInDropped = ({ parent }: Probe): boolean =>
    parent !== undefined && (dropped[parent] === true || isInDropped(probes[parent] as Probe));
  const parts = probes.filter((probe, at) => dropped[at] && !isInDropped(probe));
  if (!parts.length) return undefined;
  const named = parts
    .slice(0, NAMED.parts)
    .map(({ part, line }) => `${JSON.stringify(cut(collapse(part), NAMED.characters))} (line ${line})`);
  const more = parts.length > named.length ? ` and ${parts.length - named.length} more` : '';
  const imports = parts.some(({ part }) => /^@import/i.test(part)) ? ' css cannot use @import.' : '';
  return `The browser could not parse these parts of css, and left them out: ${named.join(', ')}${more}.${imports}`;
}

/** Whether it holds an address off the allowlist. Any string counts, since `image-set()` loads one, even from a variable. */
export const namesOutsideAddress = (css: string): boolean =>
  tokenize({ css }).some(
    (token) =>
      (isTokenURL(token) || isTokenString(token)) &&
      // `http:host` is relative under the one scheme and absolute under the other.
      ['http://localhost', 'https://localhost'].some((base) => {
        const url = URL.parse(token[4].value, base);
        return url !== null && /^https?:$/.test(url.protocol) && !validateLocalUrl(url.href).ok;
      }),
  );
