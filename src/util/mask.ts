import { isPlainWord, KnownSecrets, MIN_SECRET } from './known-secrets.js';
import { isOpaque, maskShapes } from './secret-shapes.js';
import { MASK, stripInvisible } from './text.js';

/** Attributes that selectors are made of. */
const STRUCTURAL = /^(id|class|type|name|for|role|data-(test.*|cy|qa))$/;

export interface Masker {
  text(value: string): string;
  /** For what the page shows its visitors. */
  shown(value: string): string;
  /** For selectors, paths and our own words. A password that is a plain word, such as "admin", is there by chance. */
  code(value: string): string;
  dom(html: string): string;
}

/** Among the known secrets, this says that some could not be learnt. Whatever could be one is then masked. */
export const UNKNOWN_SECRETS = 'vibelens:unknown-secrets';
const COULD_BE_SECRET = /[\w%+=-]{8,}/g;

function maskerOf(secrets: string[]): (value: string, isShown?: boolean) => string {
  const known = new KnownSecrets(secrets);
  const isBlind = secrets.includes(UNKNOWN_SECRETS);
  return (value, isShown) => {
    const masked = maskShapes(known.mask(stripInvisible(value)), isShown);
    return isBlind ? masked.replace(COULD_BE_SECRET, (word) => (isOpaque(word) ? MASK : word)) : masked;
  };
}

/** Masks well-known shapes of secret, and the values in `known`, however they are encoded. */
export function createMasker(known: readonly string[]): Masker {
  const secrets = [...new Set(known.map(stripInvisible))].filter((secret) => secret.length >= MIN_SECRET);
  const mask = maskerOf(secrets);
  const maskCode = secrets.some(isPlainWord) ? maskerOf(secrets.filter((secret) => !isPlainWord(secret))) : mask;
  const shown = (value: string) => mask(value, true);
  const code = (value: string) => maskCode(value, true);
  const tag = (markup: string) =>
    markup.replace(
      / ([^\s=]+)="([^"]*)"/g,
      (_, name: string, value: string) => ` ${name}="${STRUCTURAL.test(name) ? code(value) : shown(value)}"`,
    );
  return {
    text: (value) => mask(value),
    shown,
    code,
    dom: (html) =>
      stripInvisible(html).replace(/<[^>]*>?|[^<]+/g, (part) => (part[0] === '<' ? tag(part) : shown(part))),
  };
}
