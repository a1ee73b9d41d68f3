// From what a caller gave to what the pipeline works with.
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { PRESETS, type Viewport } from '../browser/tab/viewport.js';
import type { LastDom } from '../report/shape.js';
import { LensError } from '../util/errors.js';
import { TIME } from '../util/limits.js';
import { cut, stripInvisible } from '../util/text.js';
import { asList, isRecord } from './argument-types.js';
import { type Argument, ARGUMENT_LIST, type ArgumentName, type ARGUMENTS } from './arguments.js';

type Value<Name extends ArgumentName> = NonNullable<z.output<(typeof ARGUMENTS)[Name]['schema']>>;
type NamesWith<Trait> = { [Name in ArgumentName]: (typeof ARGUMENTS)[Name] extends Trait ? Name : never }[ArgumentName];
type Given<Names extends ArgumentName> = { [Name in Names]?: Value<Name> };
type Defaulted = NamesWith<{ default: unknown }>;

/** The arguments of the two tools. */
export interface InspectOptions extends Given<Exclude<ArgumentName, 'url'>> {
  url: string;
}

/** What to take from a page that is already open. */
export type CaptureOptions = Given<Exclude<ArgumentName, 'url' | NamesWith<{ acts: true } | { setsUpTab: true }>>>;

/** One call, with its defaults filled in. */
export type LookRequest = Readonly<
  Omit<InspectOptions, Defaulted | 'viewport' | 'width' | 'height'> &
    Required<Given<Defaulted>> & { viewport: Viewport; lastDom?: LastDom; givesMocks: boolean }
>;

export type ArgumentSchema = z.ZodObject;

/** An error names so many mistakes, and a notice so many characters of unknown names. */
const MAX_ISSUES = 5;
const MAX_NAMES = 300;

function schemaOf(takes: (argument: Argument) => boolean): ArgumentSchema {
  const taken = ARGUMENT_LIST.filter(([, argument]) => takes(argument));
  return z.object(
    Object.fromEntries(
      taken.map(([name, { schema, description }]) => [name, description ? schema.describe(description) : schema]),
    ),
  );
}

export const LOOK_ARGUMENTS = schemaOf(({ acts }) => !acts);
export const INTERACT_ARGUMENTS = schemaOf(() => true);
export const CAPTURE_ARGUMENTS = schemaOf(({ acts, setsUpTab }) => !acts && !setsUpTab);

const unknownNames = (given: Record<string, unknown>, known: object) =>
  Object.keys(given).filter((name) => !Object.hasOwn(known, name) && given[name] !== undefined);

function unknownNotices(schema: ArgumentSchema, given: Record<string, unknown>): string[] {
  const names = unknownNames(given, schema.shape);
  const acting = ARGUMENT_LIST.filter(([name, { acts }]) => acts && schema === LOOK_ARGUMENTS && names.includes(name));
  for (const [list, { item }] of ARGUMENT_LIST) {
    const entries = list in schema.shape ? asList(given[list]) : [];
    for (const entry of Array.isArray(entries) ? entries.filter(isRecord) : [])
      names.push(...(item ? unknownNames(entry, item.shape) : []).map((name) => `${list}[].${name}`));
  }
  if (!names.length) return [];
  const listed = cut([...new Set(names)].map((name) => JSON.stringify(stripInvisible(name))).join(', '), MAX_NAMES);
  const hint = acting.length ? ` Only interact_localhost_ui takes ${acting.map(([name]) => name).join(' and ')}.` : '';
  return [`Ignored unknown arguments: ${listed}.${hint}`];
}

/** Reads arguments as a model means them. */
export function readArguments(schema: ArgumentSchema, given: unknown): { options: InspectOptions; notices: string[] } {
  const record = isRecord(given) ? given : {};
  const parsed = schema.safeParse(record);
  if (parsed.success)
    return { options: parsed.data as unknown as InspectOptions, notices: unknownNotices(schema, record) };
  const problems = parsed.error.issues.slice(0, MAX_ISSUES).map(({ path, message }) => {
    const missing = path[0] === 'url' && record.url == null;
    return `${toDotPath(path)}: ${missing ? 'required' : message.replace(/^Invalid (input|option): /, '')}`;
  });
  throw new LensError(
    'INVALID_ARGUMENT',
    `${problems.join('; ')}.`,
    'Correct that and call again. Only url is required, as in {"url": "localhost:3000"}.',
  );
}

export function toRequest(options: InspectOptions): LookRequest {
  const preset = PRESETS[options.viewport ?? 'desktop'];
  const filled = ARGUMENT_LIST.map(([name, argument]) => [name, options[name] ?? argument.default]);
  const viewport = { ...preset, width: options.width ?? preset.width, height: options.height ?? preset.height };
  return { ...(Object.fromEntries(filled) as LookRequest), viewport, givesMocks: options.mocks !== undefined };
}

/** What must be equal for two looks to be of the same thing. */
export const stateOf = (request: LookRequest): unknown[] =>
  ARGUMENT_LIST.filter(([, { identifies }]) => identifies).map(([name]): unknown => Reflect.get(request, name));

/** With a `delay`, only load and the network are waited for. */
export const horizonOf = ({ delay }: LookRequest): number => (delay === undefined ? TIME.horizon : 0);
