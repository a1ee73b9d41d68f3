// Secrets that can be told by how they look, or by what they are called.
// Every quantifier that can backtrack is bounded, so masking stays linear in the text.

import { MASK } from './text.js';

const PASSWORD = '(?:passw(?:or)?d|pwd|passphrase)';
const NAME = `(?:${PASSWORD}|token|api[_-]?key|access[_-]?key|private[_-]?key|secret(?:[_-]?key)?|sess(?:ion)?[_-]?id|connect\\.sid|signature|credential)`;
/** `user[password]`, as forms name nested fields. */
const BRACKET = '(?:\\]|%5D)?';
/** What follows a secret's name in a message about it. Hiding these would hide the fault. */
const NO_VALUE =
  /^(undefined|null|none|unset|true|false|nan|empty|missing|required|invalid|expired|incorrect|wrong|error|failed|string|is|was|must|should|cannot|can|not|no|too|the|this|an?|at|please|enter|\w+Error|\W+|[[{(].*)[:.,]?$/i;

/** Long and not a word, as made-up values are. */
export const looksGenerated = (value: string): boolean =>
  /^(?=.*\d)(?=.*[a-z])\S{8,}$|^\S{24,}$/i.test(value.slice(0, 200));

/** Short or wordlike values are settings, which also appear in the page as ordinary text. */
export const isOpaque = (value: string): boolean => value.length >= (/\d/.test(value) ? 8 : 16);

/** No word that follows a label in a sentence is this long. */
const MIN_UNSPOKEN = 16;

/** `password: hunter2`, where nothing but the name says that a secret follows. */
function maskLabelled(text: string, isShown: boolean): string {
  return text.replace(LABELLED, (whole, prose: string | undefined, label: string, space: string, value: string) => {
    // With no space it may be CSS, such as `.token:hover`. In a sentence, a word after "token:" is most often the next clause.
    const needsProof = isShown || !space || (prose !== undefined && !new RegExp(PASSWORD, 'i').test(label));
    const isSecret = !NO_VALUE.test(value) && (!needsProof || looksGenerated(value) || value.length >= MIN_UNSPOKEN);
    return isSecret ? `${prose ?? ''}${label}${space}${MASK}` : whole;
  });
}

const SHAPES: [RegExp, string][] = [
  [/\b(Bearer(?: |%20))(?=[\w.~+/-]{0,40}[\d._-][\w.~+/-]|[\w.~+/-]{16})[\w.~+/=-]{6,}/gi, `$1${MASK}`],
  [/\b(authorization["']?\s?(?:[:=]|=>)\s?["']?(?:Bearer|Basic|Token|Digest) )[^\s"'<]+/gi, `$1${MASK}`],
  [/(?<![\w-])eyJ[\w-]{8,}(?:\.[\w-]*){0,4}/g, MASK],
  // A key has a long unbroken run or mixed case; CSS classes such as sk-fading-circle have neither.
  [/(?<![\w-])sk-(?=[\w-]{0,60}(?:[a-zA-Z\d]{16}|[A-Z]|\d{4}))[\w-]{10,}/g, MASK],
  [/\b(?:[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza)[\w-]{10,}/g, MASK],
  [/\b(?:(?:npm|hf)_[a-zA-Z\d]{30,}|A[KS]IA[A-Z\d]{16})/g, MASK],
  [/(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\w\s+/=\\]*/g, `$1${MASK}`],
  [/\b([a-z]{2,12}:\/\/[^\s/:@]{0,100}:)[^\s/@]{1,200}@/gi, `$1${MASK}@`],
  [new RegExp(`(${NAME}${BRACKET}(?:=|%3D))[^\\s&"'<>;,#)]+`, 'gi'), `$1${MASK}`],
  // In JSON, an object, a Map, or a list of pairs.
  [new RegExp(`(${NAME}\\]?\\\\?["']?\\s?(?:=>|=&gt;|[:=])\\s{0,4}(\\\\?["']))(?:(?!\\2)[^\\n])+`, 'gi'), `$1${MASK}`],
  [new RegExp(`(\\[(["'])[\\w-]{0,40}${NAME}\\2, ?\\2)(?:(?!\\2)[^\\n]){1,2000}(?=\\2\\])`, 'gi'), `$1${MASK}`],
  // In XML, also where a page shows it as text.
  [
    new RegExp(`(<[\\w:.-]{0,40}${NAME}(?: [^<>]{0,200})?>(?:<!\\[CDATA\\[)?)[^<\\]]+(?=</|\\]\\]>)`, 'gi'),
    `$1${MASK}`,
  ],
  [new RegExp(`(&lt;[\\w:.-]{0,40}${NAME}&gt;)(?:(?!&lt;).){1,2000}(?=&lt;/)`, 'gi'), `$1${MASK}`],
  [/([?&](?:amp;)?(?:key|auth|sig|sid|session)=)[^\s&"'<>#]{8,}/gi, `$1${MASK}`],
  [/\b(cookies?["']?\s?(?:[:=]|=>)\s?["']?[\w.-]{1,60}=)[^\n"'<]+/gi, `$1${MASK}`],
];
/** Not the end of a path, a class or an id, after which a colon starts the message. */
const LABELLED = new RegExp(
  `((?<=[a-z]) )?(?<![\\w/.#-])([\\w-]{0,40}${NAME} ?:)( {0,4})((?:[^\\s"'<,;}]|[,;](?=[^\\s"'<]))+)`,
  'gi',
);
const MENTIONS_NAME = new RegExp(NAME, 'i');

/** `isShown` is for what a page shows its visitors, where "Token: ETH" is a label and no secret. */
export function maskShapes(text: string, isShown = false): string {
  const masked = SHAPES.reduce((rest, [pattern, to]) => rest.replace(pattern, to), text);
  return MENTIONS_NAME.test(masked) ? maskLabelled(masked, isShown) : masked;
}

/** The values of a URL's secret parameters, which the page may repeat with no name beside them. */
export function secretsInUrl(url: string): string[] {
  const { search = '', hash = '' } = URL.parse(url) ?? {};
  const parameters = [search, hash.replace(/^#([^?]*\?)?/, '')].flatMap((query) => [...new URLSearchParams(query)]);
  return parameters
    .filter(([name, value]) => looksGenerated(value) && maskShapes(`?${name}=${'x'.repeat(8)}`).includes(MASK))

    .map(([, value]) => value);
}

const NAMES_A_SECRET = new RegExp(`${NAME}|auth|jwt|bearer|session|(?<![a-z])(sid|key|access|refresh)$`, 'i');
/** One unbroken run, which is no date, number, address or URL. */
const isToken = (value: string) => /^[\w.~+/|=:%-]{8,}$/.test(value) && !/^[\d.:TZ+-]+$|:\/\/|^\//.test(value);
/** Under any name, a token this long is no id or setting. */
const MIN_NAMELESS = { alone: 16, nested: 40 };
const MAX_JSON_DEPTH = 8;

function parsed(text: string): unknown {
  try {
    return /^[[{"]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** The tokens in local or session storage, also inside JSON. The rest of it is the app's data, which it shows. */
export function secretsInStorage(entries: readonly (readonly string[])[]): string[] {
  const search = (name: string, value: unknown, depth: number): string[] => {
    if (depth > MAX_JSON_DEPTH || !value) return [];
    if (typeof value === 'object')
      return Object.entries(value).flatMap(([key, inner]) => search(key, inner, depth + 1));
    if (typeof value !== 'string') return [];
    const inner = parsed(value);
    if (inner !== value) return search(name, inner, depth);
    const token = value.replace(/^(Bearer|Basic|Token) /i, '');
    if (
      MENTIONS_NAME.test(name) &&
      !/type$|url$|_at$/i.test(name) &&
      /^\S{8,}$/.test(token) &&
      !/^[\d.:TZ+-]+$/.test(token)
    )
      return [token];
    const isLong = token.length >= (depth ? MIN_NAMELESS.nested : MIN_NAMELESS.alone);
    return isToken(token) && looksGenerated(token) && (isLong || NAMES_A_SECRET.test(name)) ? [token] : [];
  };
  return entries.flatMap(([name = '', value]) => search(name, value, 0));
}
