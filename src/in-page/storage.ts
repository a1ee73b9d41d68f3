import { LOAD } from '../model/limits.js';
import type { PageApi } from '../model/page-api.js';

function entriesOf(storage: Storage): string[][] {
  const entries: string[][] = [];
  for (let at = 0, size = 0, key; (key = storage.key(at)) !== null && size < LOAD.sessionStorageChars; at++) {
    const value = storage.getItem(key) ?? '';
    size += key.length + value.length;
    entries.push([key, value]);
  }
  return entries;
}

export const readStorage: PageApi['readStorage'] = async () => {
  if (!/^https?:/.test(origin)) return null;
  const databases = (await indexedDB.databases()).length;
  return { origin, local: entriesOf(localStorage), session: entriesOf(sessionStorage), databases };
};

export const writeStorage: PageApi['writeStorage'] = (local, session) => {
  for (const [key = '', value = ''] of local) localStorage.setItem(key, value);
  for (const [key = '', value = ''] of session) sessionStorage.setItem(key, value);
};
