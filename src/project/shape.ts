import type * as z from 'zod';
import { toDotPath } from 'zod/v4/core';

/** Parses `value`, or throws an Error that names the first place where it is not `what`. */
export function readShape<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path = [], message = '' } = parsed.error.issues[0] ?? {};
  const place = path.length ? `at ${toDotPath(path)}, ` : '';
  throw new Error(`it is not ${what} (${place}${message.replace(/^Invalid input: /, '')})`);
}
