// Schemas that read a value as a model means it: "true", "500", "Mobile", a list as JSON text, "" for "not given".
import * as z from 'zod';

type Reader = (value: unknown) => unknown;

const MAX_TEXT = 2000;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function fromJson(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

export const asWord: Reader = (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value);
const asScalar: Reader = (value) => fromJson(asWord(value));
export const asText: Reader = (value) =>
  typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
export const asBody: Reader = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
export const asList: Reader = (value) => {
  const parsed = fromJson(value);
  if (typeof parsed === 'string') return parsed.split(/[\s,]+/).filter(Boolean);
  return isRecord(parsed) ? [parsed] : parsed;
};

export const optional = <T extends z.ZodType>(read: Reader, schema: T) =>
  z.preprocess((value) => (value === '' || value == null ? undefined : read(value)), schema.optional());
export const anInteger = (min: number, max: number) => optional(asScalar, z.int().min(min).max(max));
export const aSwitch = () => optional(asScalar, z.boolean());
export const aText = () => optional(asText, z.string().max(MAX_TEXT));
export const oneOf = <const Word extends string>(words: readonly Word[]) => z.preprocess(asWord, z.enum(words));

export function isTimeZone(timeZone: string): boolean {
  try {
    return !!new Intl.DateTimeFormat('en', { timeZone });
  } catch {
    return false;
  }
}
