// Puts cookies and storage into a tab before its first navigation, and copies storage out after its last.
import type { OriginStorage, StorageState } from '../../project/storage-state.js';
import type { Call } from '../../util/call.js';
import { LOAD } from '../../util/limits.js';
import type { Tab } from '../tab/tab.js';
import { pageApi } from '../tab/world.js';
import { writeCookies } from './cookies.js';
import type * as Api from './page/api.js';
import { usablePart } from './seed.js';

const inPage = pageApi<typeof Api>('sessions');
/** An empty page loads in a few ms. */
const POLL_MS = 2;

export async function writeState(tab: Tab, call: Call, { cookies, origins }: StorageState): Promise<void> {
  const { cdp, main, interceptor } = tab;
  await writeCookies(cdp, call, cookies);

  const filled = origins.filter(({ local, session }) => local.length || session.length);
  if (filled.length > LOAD.storedOrigins)
    call.aside(`Saved storage was loaded for the first ${LOAD.storedOrigins} origins only.`);
  if (!filled.length) return;
  const open = async (url: string) => {
    const { navigations } = main;
    await cdp.send('Page.navigate', { url });
    while (main.navigations === navigations || main.loading) await call.sleep(POLL_MS);
  };
  await interceptor?.withEmptyPages(async () => {
    for (const { origin, local, session } of filled.slice(0, LOAD.storedOrigins)) {
      await open(`${origin}/`);
      const fitted = await inPage(tab.world()).writeStorage(local, session);
      if (!fitted) call.aside('Some saved storage did not fit and was left out.');
    }
    // Otherwise a URL that differs only by its fragment would not load.
    await open('about:blank');
  });
}

/** Writes the part of a storage state file that local pages can use. */
export function seedTab(tab: Tab, call: Call, state: StorageState): Promise<void> {
  const { usable, notices } = usablePart(state);
  for (const notice of notices) call.aside(notice);
  return writeState(tab, call, usable);
}

export const readStoredState = (tab: Tab): Promise<OriginStorage | null> => inPage(tab.world()).readStorage();
