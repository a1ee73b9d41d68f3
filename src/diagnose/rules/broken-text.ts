import type { Measured, MeasuredPage } from '../../layout/measurements.js';
import { chain, perPage } from '../../layout/tree.js';
import { cut } from '../../util/text.js';
import { LABEL_DEPTH } from '../controls.js';
import { defineRule, type Fault } from '../rule.js';

/** What a program prints when it lacks a value, and what a template engine should have replaced. */
const LEAK =
  /\[object [A-Z]\w+\]|\bInvalid [Dd]ate\b(?![ ,]*[a-z])|(?<![A-Za-z])NaN(?=px|[^A-Za-z]|$)|\bundefined\b|(?<=\w: )null$|\b1\.\d+e\+308\b|(?<![\d.])(?!0\.0{6})\d+\.(?=\d{13,17}(?![\d.]))\d*(?:0{6}[1-9]|9{6}\d)\d?(?!\d)|\b0001(?=-01-01\b)|(?<=\b(?:0?1 Jan\w*|Jan\w* 0?1),? )0001\b|\{\{[^{}]{1,60}\}\}|\$\{[^{}]{1,60}\}|<%[=-][^%]{1,60}%>|\{%[^%]{1,60}%\}/;
/** Text that is still in the form in which it was stored or sent, with why. */
const UNDECODED: [sign: RegExp, cause: string][] = [
  [
    /<(a|b|i|u|p|em|strong|span|code|mark|sup|sub|small|div|h\d)\b(?=[^<>]{0,200}>[^<>]{1,200}<\/\1>)|<br(?= ?\/?>\S)|&(amp|lt|gt|quot|apos|nbsp|#\d{2,5}|#x[\da-f]{2,4});/,
    'markup is printed as text. If it comes from a user, it must stay so',
  ],
  [/%(?<=^[^/?=]*\p{L}%)([C-E][\dA-F](%[89AB][\dA-F])+|20(?=\p{L}))(?=[^/?=]*$)/u, 'a part of a URL was not decoded'],
  [
    /(?<=\p{Ll})Ã[\x80-\xbf]|Ã[\x80-\xbf](?=\p{Ll})|â[€\x80][\x80-\xbf“”˜™œ¦¢]|(?:[ÐÑÎÏ][\x80-\xbf]){2}|Â[©®°£·]/u,
    'UTF-8 was read as Latin-1, as it is where a page or a response names no charset',
  ],
];
/** Words of people who are writing about programs. */
const SHOP_TALK =
  /\b(javascript|typescript|js|python|function|variable|returns?|property|typeof|null|boolean|string|array|operator|syntax|exception|compiler|parameter|argument|behaviou?r|placeholders?|templates?|merge tags?|insert|IEEE)\b/i;
/** Where "undefined" is the English word. */
const AS_ADJECTIVE =
  /\b(is|are|was|were|be|been|an|as|left|remains?|still|yet|or|and|the|with|largely) undefined\b|\bundefined (terms?|roles?|goals?|period)\b/i;
const ABOUT_MARKUP =
  /\b(html|xml|tags?|elements?|entit(y|ies)|escap\w+|(en|de)cod\w+|urls?|script|onerror|errors?|markup|markdown)\b/i;
const AMOUNT = /^[-+]? ?(\p{Sc} ?NaN|NaN ?[%\p{Sc}])/u;
const KEY = /^[a-z][a-zA-Z_-]{2,}(\.[a-zA-Z][\w-]+){1,5}$/;
const HOST_OR_FILE = /\.([a-z\d]{2,3}|json|yaml|html|toml|conf|jpeg|webp|docx|xlsx|local|test)$/;
/** A user's name or a setting has dots too, but none of these parts. */
const OF_A_MESSAGE = /(^|\.)(buttons?|btn|labels?|text|title|actions?|common|placeholder)(\.|$)/;
const QUOTES = /["'`‘’“”]/;
const MAX_QUOTE = 80;
const MIN_CODE_QUOTES = 3;
const CAUSES: [sign: RegExp, cause: string][] = [
  [/^NaN/, 'a sum or a conversion was given something that is no number'],
  [/^undefined/, 'the code read a field or a variable that has no value'],
  [/^null/, 'the code read a field that is empty'],
  [/^1.*e\+/, 'a division by zero gave the largest number there is'],
  [/^\d+\./, 'a number was printed with its rounding error'],
  [/^0001/, 'a date that was never set is printed as the first day of year 1'],
  [/^\[object/, 'a whole object was put into the text, rather than one of its fields'],
  [/^Invalid/, 'a Date was made from a missing or unreadable value'],
];

/** Its texts are Markdown that nobody has rendered, with names in backticks. */
const quotesCode = perPage(({ nodes }) => nodes.filter(({ text }) => /`[^`]+`/.test(text)).length >= MIN_CODE_QUOTES);

function judgeText(page: MeasuredPage, node: Measured): Fault | undefined {
  const typed = node.role === 'field' ? node.live.typed : undefined;
  const text = typed && !typed.isPlaceholder ? typed.text : node.text;
  const leak = text ? LEAK.exec(text) : null;
  // Figures are often set in a monospace, and nobody writes about a price of NaN.
  const isAmount = AMOUNT.test(text);
  if (!leak || (node.live.isCode && !isAmount)) return undefined;
  const { 0: value, index } = leak;
  const passage = typed ? text : node.live.passage;
  const isQuoted = QUOTES.test(text[index - 1] ?? '') && QUOTES.test(text[index + value.length] ?? '');
  // An error's own message is shown on purpose, and so is a template in the field where it is written.
  const isMessage = /Error\b|Cannot read/.test(passage) || (typed !== undefined && /^[{$<]/.test(value));
  if (
    isQuoted ||
    isMessage ||
    (SHOP_TALK.test(passage.replaceAll(': null', '')) && !isAmount) ||
    (value === 'undefined' && AS_ADJECTIVE.test(passage))
  )
    return undefined;
  // A page with code samples also has these in its headings and tables.
  if (!isAmount && !value.startsWith('[') && (page.aboutCode || quotesCode(page))) return undefined;
  // The rest of a word that is cut at its start could not be known for a secret.
  const from = index - MAX_QUOTE / 2;
  const start = from > 0 ? Math.min(index, text.indexOf(' ', from) + 1 || index) : 0;
  const [, cause = 'nothing filled in this template'] = CAUSES.find(([sign]) => sign.test(value)) ?? [];
  const detail = `it shows ${value}${text === value ? '' : `, in "${cut(text.slice(start), MAX_QUOTE)}"`}. Cause: ${cause}`;
  return { node, detail, size: 1 };
}

function judgeUndecoded(node: Measured): Fault | undefined {
  const [pattern, cause] = UNDECODED.find(([sign]) => sign.test(node.text)) ?? [];
  const [sign] = pattern?.exec(node.text) ?? [];
  if (!sign || node.live.isCode || ABOUT_MARKUP.test(node.live.passage) || node.text === sign) return undefined;
  return { node, detail: `it shows ${sign.replace(/^<.*/, '$&>')}. Cause: ${cause}`, size: 0 };
}

/** A control's label is worded for people, so a key there is a message that no catalogue has. */
function judgeKey(page: MeasuredPage, node: Measured): Fault | undefined {
  const isKey = KEY.test(node.text) && OF_A_MESSAGE.test(node.text) && !HOST_OR_FILE.test(node.text);
  if (!isKey || page.aboutCode || node.live.isCode) return undefined;
  const isLabel = chain(node)
    .slice(0, LABEL_DEPTH + 1)
    .some(({ tag, role }) => tag === 'label' || role === 'button');
  return isLabel ? { node, detail: `it shows ${node.text}. Cause: no translation has this key`, size: 0 } : undefined;
}

/** A program's value in the prose. */
export const brokenText = defineRule({
  kind: 'broken-text',
  category: 'layout',
  scope: 'element',
  variesWithWidth: false,
  find: (page) =>
    page.nodes.flatMap((node) => judgeText(page, node) ?? judgeUndecoded(node) ?? judgeKey(page, node) ?? []),
});
