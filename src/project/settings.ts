import { LensError } from '../util/errors.js';
import { BUDGET, TIME } from '../util/limits.js';

export interface Settings {
  browser?: string;
  sandbox: boolean;
  timeoutMs: number;
  idleMs: number;
  /** The same after a call whose live page or session the browser holds. */
  stateIdleMs: number;
  only: string[];
  readOnly: boolean;
  allowEvaluate: boolean;
  storageState?: string;
  har?: string;
  headers: { name: string; value: string }[];
  locale: string;
  timezone: string;
  root?: string;
  vendorDir?: string;
  maxDomChars?: number;
  debug: boolean;
}

/** Each is a flag and a `VIBELENS_*` variable. One with no `value` is a switch. */
export const SETTING_FLAGS = {
  browser: { value: 'PATH', help: 'Chrome, Chromium or Edge to run (also PUPPETEER_EXECUTABLE_PATH)' },
  'no-sandbox': { help: "Turn Chrome's sandbox off" },
  timeout: { value: 'MS', help: `Bound on navigation (${TIME.navigation})` },
  'idle-timeout': { value: 'SECONDS', help: `Close an idle browser (${TIME.idle / 1000}); 0 is one per call` },
  only: { value: 'HOST[:PORT],…', help: 'Narrow the allowlist to these', multiple: true },
  'read-only': { help: 'Leave out interact_localhost_ui' },
  'allow-evaluate': { help: 'Let evaluate steps run scripts in the page' },
  'storage-state': { value: 'FILE', help: 'Seed cookies and storage from a saved login' },
  har: { value: 'FILE', help: 'Answer off-list requests from a HAR file' },
  header: { value: '"NAME: VALUE"', help: 'Send to the inspected origin only; repeatable', multiple: true },
  locale: { value: 'TAG', help: 'Browser locale (en-US)' },
  timezone: { value: 'ZONE', help: 'Browser time zone (UTC)' },
  root: { value: 'DIR', help: "Project folder (the host's roots, else the working directory)" },
  'vendor-dir': { value: 'DIR', help: 'Where `vendor` keeps packages (~/.cache/vibelens/vendor)' },
  'max-dom-chars': { value: 'N', help: 'Give the whole DOM within this budget, unless a call says otherwise' },
  debug: { help: 'Log each phase, its time and every swallowed error to stderr' },
} as const;

type Name = keyof typeof SETTING_FLAGS;
export type FlagValues = Record<string, string | boolean | (string | boolean)[] | undefined>;

const variableOf = (name: Name) => `VIBELENS_${name.toUpperCase().replaceAll('-', '_')}`;

function invalid(name: Name, expected: string): never {
  throw new LensError(
    'INVALID_ARGUMENT',
    `--${name} (or ${variableOf(name)}) must be ${expected}.`,
    'Correct it; `vibelens --help` lists the settings.',
  );
}

function readHeader(line: string): Settings['headers'][number] {
  const [, name, value] = /^\s*([\w!#$%&'*+.^`|~-]+)\s*:([\t -~]*)$/.exec(line) ?? [];
  if (!name || value === undefined) invalid('header', 'in the form "Name: value", in ASCII');
  if (/^(host|content-length|connection|upgrade|transfer-encoding|te|trailer|keep-alive|proxy-.*)$/i.test(name))
    invalid('header', `a header that a browser may set, which ${name} is not`);
  return { name, value: value.trim() };
}

/** A flag wins over its variable. */
export function readSettings(flags: FlagValues, env: Record<string, string | undefined>): Settings {
  const all = (name: Name): string[] =>
    [flags[name] ?? env[variableOf(name)]?.split(/\r?\n/) ?? []].flat().map(String).filter(Boolean);
  const one = (name: Name) => all(name).at(-1);
  const on = (name: Name) => {
    const value = one(name)?.trim() ?? '0';
    if (!/^(1|true|yes|on|0|false|no|off)$/i.test(value)) invalid(name, '1 or 0');
    return /^(1|true|yes|on)$/i.test(value);
  };
  const number = (name: Name, min: number, max: number, fallback: number) => {
    const value = Number(one(name) ?? fallback);
    return value >= min && value <= max ? value : invalid(name, `a number from ${min} to ${max}`);
  };
  const checked = (name: Name, fallback: string, expected: string, canonical: (value: string) => string) => {
    const value = one(name);
    try {
      return value === undefined ? fallback : canonical(value);
    } catch {
      return invalid(name, expected);
    }
  };
  const only = all('only').flatMap((list) => list.split(/[\s,]+/).filter(Boolean));
  if (!only.length && (flags.only !== undefined || all('only').length)) invalid('only', 'a list of host[:port]');

  return {
    browser: one('browser') ?? (env.PUPPETEER_EXECUTABLE_PATH || undefined),
    sandbox: !on('no-sandbox'),
    timeoutMs: number('timeout', 1, 3_600_000, TIME.navigation),
    idleMs: number('idle-timeout', 0, 86_400, TIME.idle / 1000) * 1000,
    stateIdleMs: number('idle-timeout', 0, 86_400, TIME.session / 1000) * 1000,
    only,
    readOnly: on('read-only'),
    allowEvaluate: on('allow-evaluate'),
    storageState: one('storage-state'),
    har: one('har'),
    headers: all('header').map(readHeader),
    locale: checked('locale', 'en-US', 'a language tag such as de-DE', (tag) =>
      new Intl.Locale(tag.replace('_', '-')).toString(),
    ),
    timezone: checked(
      'timezone',
      'UTC',
      'an IANA zone such as Europe/Berlin',
      (timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone,
    ),
    root: one('root'),
    vendorDir: one('vendor-dir'),
    maxDomChars:
      one('max-dom-chars') === undefined ? undefined : Math.floor(number('max-dom-chars', 0, BUDGET.maxDom, 0)),
    debug: on('debug'),
  };
}
