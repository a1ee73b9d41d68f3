import { escapeRegExp, MASK, stripInvisible } from '../model/text.js';

const SECRET_NAME =
  '(?:token|api[_-]?key|access[_-]?key|private[_-]?key|secret(?:[_-]?key)?|passw(?:or)?d|pwd|sess(?:ion)?[_-]?id|connect\\.sid|signature|credential)';

// Every quantifier that can backtrack is bounded, so masking stays linear in the text.
const PATTERNS: [RegExp, string][] = [
  [/\b(Bearer(?: |%20))(?=[\w.~+/-]{0,40}[\d._-][\w.~+/-]|[\w.~+/-]{16})[\w.~+/=-]{6,}/gi, `$1${MASK}`],
  [/\b(authorization["']?\s?[:=]\s?["']?(?:Bearer|Basic|Token|Digest) )[^\s"'<]+/gi, `$1${MASK}`],
  [/(?<![\w-])eyJ[\w-]{8,}(?:\.[\w-]*){0,4}/g, MASK],
  // A key has a long unbroken run or mixed case; CSS classes such as sk-fading-circle have neither.
  [/(?<![\w-])sk-(?=[\w-]{0,60}(?:[a-zA-Z\d]{16}|[A-Z]|\d{4}))[\w-]{10,}/g, MASK],
  [/\b(?:[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza)[\w-]{10,}/g, MASK],
  [/\b(?:(?:npm|hf)_[a-zA-Z\d]{30,}|A[KS]IA[A-Z\d]{16})/g, MASK],
  [/(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\w\s+/=\\]*/g, `$1${MASK}`],
  [/\b([a-z]{2,12}:\/\/[^\s/:@]{0,100}:)[^\s/@]{1,200}@/gi, `$1${MASK}@`],
  [new RegExp(`(${SECRET_NAME}(?:=|%3D))[^\\s&"'<>;,#)]+`, 'gi'), `$1${MASK}`],
  [new RegExp(`(${SECRET_NAME}\\\\?["']?\\s?[:=]\\s{0,4}(\\\\?["']))(?:(?!\\2)[^\\n])+`, 'gi'), `$1${MASK}`],
  [/([?&](?:amp;)?(?:key|auth|sig|sid|session)=)[^\s&"'<>#]{8,}/gi, `$1${MASK}`],
  [/\b(cookies?["']?\s?[:=]\s?["']?[\w.-]{1,60}=)[^\n"'<]+/gi, `$1${MASK}`],
];

/** Attributes that selectors are made of. A password that happens to read "password" must not garble them. */
const STRUCTURAL = /^(id|class|type|name|for|role|data-(test.*|cy|qa))$/;

export interface Masker {
  text(value: string): string;
  dom(html: string): string;
}

/** Masks well-known shapes of secret, and the exact values in `secrets`. */
export function createMasker(secrets: string[]): Masker {
  const forms = secrets
    .map((secret) => stripInvisible(secret).slice(0, 2000))
    .filter((secret) => secret.length >= 4)
    .flatMap((secret) => [secret, encodeURIComponent(stripInvisible(secret)), JSON.stringify(secret).slice(1, -1)])
    .flatMap((form) => [form, form.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')])
    .sort((a, b) => b.length - a.length)
    // A short value is masked only as a whole word, and a long one even when a cut took its end.
    .map((form) => {
      if (form.length > 40) return `${escapeRegExp(form.slice(0, 40))}[^\\s"'<>&;]*`;
      return form.length < 8 ? `(?<![a-zA-Z\\d])${escapeRegExp(form)}(?![a-zA-Z\\d])` : escapeRegExp(form);
    });
  const exact = forms.length ? new RegExp([...new Set(forms)].join('|'), 'g') : undefined;
  const byShape = (value: string) => PATTERNS.reduce((text, [pattern, to]) => text.replace(pattern, to), value);
  const text = (value: string) => {
    const visible = stripInvisible(value);
    return byShape(exact ? visible.replace(exact, MASK) : visible);
  };
  const tag = (markup: string) =>
    markup.replace(
      / ([^\s=]+)="([^"]*)"/g,
      (_, name: string, value: string) => ` ${name}="${STRUCTURAL.test(name) ? byShape(value) : text(value)}"`,
    );
  return {
    text,
    dom: (html) =>
      stripInvisible(html).replace(/<[^>]*>?|[^<]+/g, (part) => (part[0] === '<' ? tag(part) : text(part))),
  };
}
