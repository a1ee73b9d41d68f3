import { randomUUID } from 'node:crypto';
import { access, constants, mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputFile } from '../../project/text-file.js';
import { LensError, messageOf } from '../../util/errors.js';
import { replaceFile, scratchFolder, scratchIsFull } from '../../util/files.js';
import { ifMissing, toldElsewhere } from '../../util/swallow.js';
import { type Entry, NewerFormat, parseEntry, printEntry } from './format.js';
import { ENTRY_FILE, type Key, stemOf } from './key.js';

const MAX_BYTES = 50_000_000;
const RESTORE = 'Restore it from version control, or store the page again with --update.';

const unusable = (path: string, cause: string, nextStep: string) =>
  new LensError('INVALID_ARGUMENT', `Cannot use --baseline ${path}: ${cause}.`, nextStep);

/**
 * A baseline's folder: for each page and view, one JSON file and its pictures. There is no index, so shards and
 * branches never write the same file. No path is ever read from a file.
 */
export class Store {
  /** What `commit` will do, in order. The new files wait outside the folder until then. */
  readonly #pending: (() => Promise<unknown>)[] = [];
  #scratch?: Promise<string>;

  private constructor(private readonly folder: string) {}

  static async open(folder: string, update: boolean): Promise<Store> {
    const nextStep = update ? 'Name a folder that can be written.' : 'Make it with --update, and commit it.';
    try {
      if (update) await mkdir(folder, { recursive: true }).then(() => access(folder, constants.W_OK));
      const names = await readdir(folder);
      if (!update && !names.some((name) => ENTRY_FILE.test(name))) throw new Error('it holds no stored page');
    } catch (error) {
      const cause = messageOf(error)
        .replace(/^ENOENT.*/, 'there is no such folder')
        .replace(/^(ENOTDIR|EEXIST).*/, 'it is not a folder');
      throw unusable(folder, cause, nextStep);
    }
    return new Store(folder);
  }

  /** With `replacing`, a damaged entry counts as none. One from a newer release is never given up. */
  read(key: Key, replacing: boolean): Promise<Entry | undefined> {
    return this.#read(stemOf(key), replacing);
  }

  async picture(key: Key, at: number): Promise<Buffer> {
    const path = this.#picturePath(stemOf(key), at);
    const size = (await stat(path).catch(ifMissing))?.size ?? 0;
    const bytes = size <= MAX_BYTES ? await readFile(path).catch(ifMissing) : undefined;
    if (!bytes) throw unusable(path, size > MAX_BYTES ? 'it is too large' : 'the picture is missing', RESTORE);
    if (bytes.toString('latin1', 0, 23) === 'version https://git-lfs')
      throw unusable(path, 'it is a Git LFS pointer, not the picture', 'Check the repository out with LFS.');
    return bytes;
  }

  damagedPicture(key: Key, at: number): LensError {
    return unusable(this.#picturePath(stemOf(key), at), 'it is not a sound PNG', RESTORE);
  }

  pathOf(key: Key): string {
    return this.#entryPath(stemOf(key));
  }

  /** A picture that is left out stays as it is. The entry goes last, so it never names a picture that is not there. */
  async write(entry: Entry, pictures: (Buffer | undefined)[] = []): Promise<void> {
    const stem = stemOf(entry);
    for (const [at, bytes] of pictures.entries()) if (bytes) await this.#stage(this.#picturePath(stem, at), bytes);
    await this.#stage(this.#entryPath(stem), printEntry(entry));
    this.#pending.push(() => this.#removePictures(stem, entry.screens.length));
  }

  remove(key: Key): void {
    const stem = stemOf(key);
    this.#pending.push(
      () => rm(this.#entryPath(stem), { force: true }),
      () => this.#removePictures(stem, 0),
    );
  }

  /** Until this is called, `write` and `remove` change nothing in the folder. */
  async commit(): Promise<void> {
    for (const change of this.#pending.splice(0)) await change();
  }

  /** The entries of other pages than `keys`, one at a time. What cannot be read cannot be known for ours. */
  async *entriesBut(keys: Key[]): AsyncGenerator<Entry> {
    const stems = new Set(keys.map(stemOf));
    for (const name of (await readdir(this.folder)).sort()) {
      const stem = ENTRY_FILE.exec(name)?.[1];
      const entry = stem && !stems.has(stem) && (await this.#read(stem, false).catch(toldElsewhere));
      if (entry && stemOf(entry) === stem) yield entry;
    }
  }

  async #read(stem: string, replacing: boolean): Promise<Entry | undefined> {
    const path = this.#entryPath(stem);
    if (!(await stat(path).catch(ifMissing))) return undefined;
    let newer: string | undefined;
    const parse = (text: string) => {
      try {
        return parseEntry(text);
      } catch (error) {
        if (error instanceof NewerFormat) newer = error.message;
        throw error;
      }
    };
    try {
      return await new InputFile(path, { flag: '--baseline', maxBytes: MAX_BYTES, nextStep: RESTORE, parse }).read();
    } catch (error) {
      if (newer) throw unusable(path, newer, 'Upgrade VibeLens.');
      if (!replacing) throw error;
    }
  }

  #entryPath(stem: string): string {
    return join(this.folder, `${stem}.json`);
  }

  #picturePath(stem: string, at: number): string {
    return join(this.folder, `${stem}${at ? `.${at + 1}` : ''}.png`);
  }

  async #removePictures(stem: string, from: number): Promise<void> {
    for (let at = from; await stat(this.#picturePath(stem, at)).catch(ifMissing); at++)
      await rm(this.#picturePath(stem, at), { force: true });
  }

  async #stage(path: string, data: string | Buffer): Promise<void> {
    const staged = join(await (this.#scratch ??= scratchFolder()), randomUUID());
    await writeFile(staged, data).catch(scratchIsFull);
    this.#pending.push(async () =>
      replaceFile(path, await readFile(staged)).catch((error: unknown) => {
        throw unusable(path, messageOf(error), 'Name a folder that can be written, on a disk that has room.');
      }),
    );
  }
}
