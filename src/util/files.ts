import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { LensError, messageOf } from './errors.js';

/** Writes beside the file and then renames, which leaves no half file, and changes none that is hard-linked to it. */
export async function replaceFile(path: string, data: Buffer): Promise<void> {
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);
  try {
    await writeFile(draft, data, { flag: 'wx' });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

export function scratchIsFull(error: unknown): never {
  const problem = `Cannot write to the temporary folder: ${messageOf(error)}.`;
  throw new LensError('INVALID_ARGUMENT', problem, 'Make room there, or set TMPDIR to another folder.');
}

/** A temporary folder that goes when the process does. */
export async function scratchFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'vibelens-scratch-')).catch(scratchIsFull);
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
