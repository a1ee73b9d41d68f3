import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { ifMissing } from '../util/swallow.js';
import { isTopOrHome } from './paths.js';

/** The project when no one names it: the working directory, unless that would open up all of the user's files. */
export async function defaultRoots(): Promise<string[]> {
  const home = (await realpath(homedir()).catch(ifMissing)) ?? homedir();
  return isTopOrHome(process.cwd(), home) ? [] : [process.cwd()];
}
