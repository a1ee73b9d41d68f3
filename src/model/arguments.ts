import * as z from 'zod';
import { LensError } from './errors.js';
import { BUDGET, LOAD, TIME } from './limits.js';
import type { InspectOptions, Step } from './options.js';
import { cut, stripInvisible } from './text.js';

type Reader = (value: unknown) => unknown;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function fromJson(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

const asWord: Reader = (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value);
const asScalar: Reader = (value) => fromJson(asWord(value));
const asText: Reader = (value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : value);
const asBody: Reader = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
const asList: Reader = (value) => {
  const parsed = fromJson(value);
  if (typeof parsed === 'string') return parsed.split(/[\s,]+/).filter(Boolean);
  return isRecord(parsed) ? [parsed] : parsed;
};

// Models send "" and null for "not given".
const optional = <T extends z.ZodType>(read: Reader, schema: T) =>
  z.preprocess((value) => (value === '' || value == null ? undefined : read(value)), schema.optional());
const integer = (min: number, max: number) => optional(asScalar, z.int().min(min).max(max));
const flag = () => optional(asScalar, z.boolean());
const text = () => optional(asText, z.string().max(2000));

function missingFromStep({ action, target, value }: Step): string | undefined {
  if (['click', 'hover', 'type', 'select'].includes(action) && !target) return 'a target';
  if ((action === 'type' || action === 'select') && value === undefined) return 'a value';
  if (['press', 'wait', 'goto'].includes(action) && !target && !value) return 'a target or a value';
}

const step = z
  .object({
    action: z.preprocess(asWord, z.enum(['click', 'type', 'select', 'press', 'hover', 'scroll', 'wait', 'goto'])),
    target: text(),
    // "" is a real value here: typing it clears a field.
    value: z.preprocess((value) => asText(value ?? undefined), z.string().max(20_000).optional()),
  })
  .superRefine((given, context) => {
    const missing = missingFromStep(given);
    if (missing) context.addIssue({ code: 'custom', message: `${given.action} needs ${missing}` });
  });

const mock = z.object({
  url: z.string().min(1).max(2000),
  status: integer(200, 599),
  body: optional(asBody, z.string().max(2_000_000)),
  contentType: optional(asText, z.string().regex(/^[ -~]{1,200}$/, 'expected a media type')),
});

const section = z.preprocess(asWord, z.enum(['accessibility', 'network', 'logs', 'responsive', 'changes']));

export const LOOK_ARGUMENTS = z.object({
  url: z.preprocess(asText, z.string()).describe('Local page, e.g. localhost:3000/cart or 5173'),
  viewport: optional(asWord, z.enum(['desktop', 'tablet', 'mobile'])).describe(
    'desktop 1920x1080 (default), tablet 820x1180, mobile 390x844',
  ),
  delay: integer(0, TIME.maxWait).describe('Fixed ms to wait after load. Omit to return when the page is done'),
  fullPage: flag().describe('Picture the whole scrollable page'),
  width: integer(200, 3840).describe("Overrides the viewport's"),
  height: integer(200, 3840).describe("Overrides the viewport's"),
  selector: text().describe('Target to crop to and explain: box, styles, CSS rules, source'),
  waitFor: text().describe('Target that must be visible first'),
  colorScheme: optional(asWord, z.enum(['light', 'dark'])),
  include: optional(asList, z.array(section)).describe(
    'Extra sections. changes: diff with the last look; responsive: faults at every width; logs: all console levels',
  ),
  session: text().describe('Calls with the same name share cookies and storage'),
  screenshot: flag().describe('Default true'),
  maxDomChars: integer(0, BUDGET.maxDom).describe(`Default ${BUDGET.dom}; 0 leaves the DOM out`),
});

export const INTERACT_ARGUMENTS = LOOK_ARGUMENTS.extend({
  steps: optional(asList, z.array(step).max(LOAD.steps)).describe(
    'Run in order. value: text (type), label or value (select), key (press), px or bottom (scroll), ms (wait), URL (goto)',
  ),
  mocks: optional(asList, z.array(mock).max(LOAD.mocks)).describe(
    'Canned answers to requests. url: a path or URL, * matches anything',
  ),
});

export const CAPTURE_ARGUMENTS = LOOK_ARGUMENTS.omit({
  viewport: true,
  width: true,
  height: true,
  colorScheme: true,
  session: true,
});

export type ArgumentSchema = typeof LOOK_ARGUMENTS | typeof INTERACT_ARGUMENTS | typeof CAPTURE_ARGUMENTS;

function unknownNames(given: Record<string, unknown>, known: object, prefix = ''): string[] {
  return Object.keys(given)
    .filter((name) => !Object.hasOwn(known, name) && given[name] !== undefined)
    .map((name) => prefix + name);
}

function unknownNotices(schema: ArgumentSchema, given: Record<string, unknown>): string[] {
  const names = unknownNames(given, schema.shape);
  const needsInteract = schema === LOOK_ARGUMENTS && names.some((name) => name === 'steps' || name === 'mocks');
  for (const [list, item] of Object.entries({ steps: step, mocks: mock })) {
    const items = list in schema.shape ? asList(given[list]) : [];
    if (Array.isArray(items))
      names.push(...items.filter(isRecord).flatMap((entry) => unknownNames(entry, item.shape, `${list}[].`)));
  }
  if (!names.length) return [];
  const listed = cut([...new Set(names)].map((name) => JSON.stringify(stripInvisible(name))).join(', '), 300);
  const hint = needsInteract ? ' Steps and mocks belong to interact_localhost_ui.' : '';
  return [`Ignored unknown arguments: ${listed}.${hint}`];
}

/** Reads arguments as a model means them. */
export function readArguments(schema: ArgumentSchema, given: unknown): { options: InspectOptions; notices: string[] } {
  const record = isRecord(given) ? given : {};
  const parsed = schema.safeParse(record);
  if (parsed.success) return { options: parsed.data, notices: unknownNotices(schema, record) };
  const problems = parsed.error.issues.slice(0, 5).map(({ path, message }) => {
    const missing = path[0] === 'url' && record.url == null;
    return `${z.core.toDotPath(path)}: ${missing ? 'required' : message.replace(/^Invalid (input|option): /, '')}`;
  });
  throw new LensError(
    'INVALID_ARGUMENT',
    `${problems.join('; ')}.`,
    'Correct that and call again. Only url is required, as in {"url": "localhost:3000"}.',
  );
}
