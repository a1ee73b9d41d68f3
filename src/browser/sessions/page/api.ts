import type { OriginStorage } from '../../../project/storage-state.js';
import { LOAD } from '../../../util/limits.js';

function entriesOf(storage: Storage): string[][] {
  const entries: string[][] = [];
  for (let at = 0, size = 0, key; (key = storage.key(at)) !== null && size < LOAD.sessionStorageChars; at++) {
    const value = storage.getItem(key) ?? '';
    size += key.length + value.length;
    entries.push([key, value]);
  }
  return entries;
}

export async function readStorage(): Promise<OriginStorage | null> {
  if (!/^https?:/.test(origin)) return null;
  const hasDatabases = (await indexedDB.databases()).length > 0;
  return { origin, local: entriesOf(localStorage), session: entriesOf(sessionStorage), hasDatabases };
}

/** Returns whether it all fitted. */
export function writeStorage(local: string[][], session: string[][]): boolean {
  try {
    for (const [key = '', value = ''] of local) localStorage.setItem(key, value);
    for (const [key = '', value = ''] of session) sessionStorage.setItem(key, value);
    return true;
  } catch {
    return false; // Over the quota.
  }
}
