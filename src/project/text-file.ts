import { readFile, stat } from 'node:fs/promises';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { LensError, messageOf } from '../util/errors.js';

/** UTF-8, or UTF-16 with a BOM, with any line ending. Other bytes become U+FFFD, or with `fatal` an error. */
export const decodeText = (bytes: Uint8Array, { fatal = false } = {}): string =>
  new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal })
    .decode(bytes)
    .replace(/^\ufeff+/, '')
    .replace(/\r\n?/g, '\n');

const NOT_TEXT = 'it is neither UTF-8 nor UTF-16 with a BOM (save it as UTF-8, or unpack it if it is an archive)';

export interface Format<T> {
  /** The flag that names such a file. */
  flag: string;
  maxBytes: number;
  nextStep: string;
  /** Throws an Error whose message is the cause. It must not quote the text, which may hold secrets. */
  parse(text: string): T;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position && text.slice(0, Number(position)).split('\n').length;
    throw new Error(`it is not valid JSON${line ? ` (line ${line})` : ''}`, { cause: error });
  }
}

/** A file that a flag names, parsed again whenever it changes. */
export class InputFile<T> {
  #latest?: { stamp: string; value: T };

  constructor(
    private readonly path: string,
    private readonly format: Format<T>,
  ) {}

  /** The same object for as long as the file is unchanged. */
  async read(): Promise<T> {
    const { flag, maxBytes, nextStep } = this.format;
    try {
      const stats = await stat(this.path);
      if (!stats.isFile()) throw new Error('it is not a regular file');
      if (stats.size > maxBytes) throw new Error(`it is over the limit of ${maxBytes / 1e6} MB`);
      const stamp = `${stats.ino} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}`;
      if (this.#latest?.stamp === stamp) return this.#latest.value;
      const text = decodeText(await readFile(this.path), { fatal: true });
      if (!text.trim()) throw new Error('it is empty');
      if (text.includes('\0')) throw new Error(NOT_TEXT);
      this.#latest = { stamp, value: this.format.parse(text) };
      return this.#latest.value;
    } catch (error) {
      const cause = messageOf(error)
        .replace(/^ENOENT.*/, 'there is no such file')
        .replace(/^The encoded data was not valid.*/, NOT_TEXT)
        .replace(/^EACCES.*/, 'permission to read it is denied');
      throw new LensError('INVALID_ARGUMENT', `Cannot use ${flag} ${this.path}: ${cause}.`, nextStep);
    }
  }
}
