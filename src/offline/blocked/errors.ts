// Tells the errors that follow from a blocked script from the app's own. In doubt, an error is the app's. Pure.
import { BUDGET } from '../../util/limits.js';
import { cut } from '../../util/text.js';
import { globalsOf } from './globals.js';

const MARK = ' [follows from the blocked script ';

/** Each gives the name that is missing. */
const MISSING = [
  /\bReferenceError: ([\w$]+) is not defined/,
  /\bTypeError: Cannot destructure property '[^']*' of 'window\.([\w$]+)' as it is undefined/,
  /\bTypeError: window\.([\w$]+) is not a (?:function|constructor)/,
  // A plugin of a library that did load.
  /\bTypeError: (?:(?:\$|jQuery)(?:\(\.\.\.\))?(?:\.\w+\(\.\.\.\))*|THREE|L|d3|firebase)(\.\w+) is not a (?:function|constructor)/,
  /\brequires? (jQuery|Popper)\b/,
];
const READ_OF_UNDEFINED = /\bTypeError: Cannot read properties of undefined \(reading '([\w$]+)'\)/;
const NEVER_INITIALISED = /\bReferenceError: Cannot access '[\w$]+' before initialization/;

const fileOf = (text: string) => /\n\s+at (?:.* \()?(\S+):\d+:\d+/.exec(text)?.[1];

export interface BlockedScripts {
  /** The blocked scripts' URLs. */
  scripts: readonly string[];
  /** Each `window.NAME.PROPERTY` that the page's inline scripts read. */
  reads: readonly (readonly [name: string, property: string])[];
}

function causeOf(text: string, { scripts, reads }: BlockedScripts): string | undefined {
  const [message = ''] = text.split(/\n\s+at /, 1);
  if (/dynamically imported module|importScripts|(load|fetch)\w* (the )?script/i.test(message))
    return scripts.find((url) => message.includes(url));
  const property = READ_OF_UNDEFINED.exec(message)?.[1];
  const names = [
    ...MISSING.flatMap((pattern) => pattern.exec(message)?.[1] ?? []),
    ...reads.flatMap(([name, read]) => (read === property ? name : [])),
  ];
  return names.map((name) => scripts.find((url) => globalsOf(url).includes(name))).find(Boolean);
}

/** The errors, in the order they came, with a mark on those that follow from a blocked script. */
export function markErrors(texts: readonly string[], context: BlockedScripts): string[] {
  const stopped = new Map<string | undefined, string>();
  return texts.map((text) => {
    // A script that was stopped never initialises the variables further down.
    const cause = causeOf(text, context) ?? (NEVER_INITIALISED.test(text) ? stopped.get(fileOf(text)) : undefined);
    if (!cause) return text;
    stopped.set(fileOf(text), cause);
    return text.replace(/$/m, () => `${MARK}${cut(cause, BUDGET.url / 2)}]`);
  });
}

export const followsFromBlocked = (text: string): boolean => text.includes(MARK);
