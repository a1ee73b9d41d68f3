import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LensError, messageOf } from '../util/errors.js';
import type { FlagValues } from './settings.js';

/** Runs `work`, which writes to the `--out` folder. */
export const writingTo = <T>(folder: string, work: () => Promise<T>): Promise<T> =>
  work().catch((error: unknown) => {
    const problem = `Cannot use --out ${folder}: ${messageOf(error)}.`;
    throw new LensError('INVALID_ARGUMENT', problem, 'Name a folder that can be written, on a disk that has room.');
  });

/** Makes and tries the `--out` folder before any work, so that a bad one costs nothing. */
export async function outputFolder({ out }: FlagValues): Promise<string | undefined> {
  if (typeof out !== 'string') return undefined;
  const trial = join(out, `.trial-${process.pid}`);
  await writingTo(out, async () => {
    await mkdir(out, { recursive: true });
    await writeFile(trial, 'room').finally(() => rm(trial, { force: true }));
  });
  return out;
}
