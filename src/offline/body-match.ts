// Compares a request's body with what a HAR kept of one.
import { isUtf8 } from 'node:buffer';
import type { Question } from '../browser/answer.js';
import type { SentBody } from '../project/har.js';
import { fieldsIn, type FormField, multipartFields } from '../util/form.js';

/** From worst to best. In the middle three, nothing that could be compared differs. */
export const MATCH = { none: 0, unknown: 1, length: 2, part: 3, whole: 4 };

/** A HAR holds text, and each exporter spoils the other bytes in its own way. */
function matchBytes(asked: Buffer, recorded: string): number {
  if (isUtf8(asked)) return asked.toString() === recorded ? MATCH.whole : MATCH.none;
  const printable = (text: string) => text.replace(/[^ -~]/g, '');
  return recorded && printable(asked.toString()) === printable(recorded) ? MATCH.part : MATCH.none;
}

function matchFields(asked: FormField[] | undefined, recorded: FormField[] | undefined): number {
  if (!asked || asked.length !== recorded?.length) return MATCH.none;
  return asked.reduce((worst, { name, fileName, content }, at) => {
    const other = recorded[at];
    if (other?.name !== name || (other.fileName ?? '') !== (fileName ?? '')) return MATCH.none;
    const fileIsLeftOut = fileName && !(content.length && other.content.length);
    return Math.min(worst, fileIsLeftOut ? MATCH.part : matchBytes(content, other.content.toString()));
  }, MATCH.whole);
}

/** Rates recorded bodies against this request's. */
export async function bodyMatcher({ headers, body }: Question): Promise<(sent: SentBody) => Promise<number>> {
  const type = headers['content-type'] ?? '';
  const isForm = /^(multipart\/form-data|application\/x-www-form-urlencoded)/i.test(type);
  const asked = isForm ? await fieldsIn(body, type) : undefined;

  return async ({ text, fields, bytes }) => {
    if (text !== undefined) {
      const recorded = asked && (await multipartFields(text));
      return recorded ? matchFields(asked, recorded) : matchBytes(body, text);
    }
    if (fields && asked) {
      const read = (decode: (text: string) => string) =>
        fields.map(({ name, value, fileName }) => ({
          name: decode(name),
          fileName: fileName ?? undefined,
          content: Buffer.from(decode(value ?? '')),
        }));
      // Exporters disagree on whether fields are saved decoded.
      const decoded = read((text) => new URLSearchParams(`=${text}`).get('') ?? '');
      return Math.max(matchFields(asked, read(String)), matchFields(asked, decoded));
    }
    if (!bytes && !fields && !body.length) return MATCH.whole;
    return bytes === body.length ? MATCH.length : MATCH.unknown;
  };
}
