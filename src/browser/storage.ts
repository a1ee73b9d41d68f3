// Puts cookies and storage into a tab before its first navigation, and copies them out after its last.
import type { Cookie, OriginStorage, StorageState } from '../inputs/storage-state.js';
import { plural } from '../model/text.js';
import { ignore } from '../model/waiting.js';
import type { Running } from './launch.js';
import type { Scene } from './scene.js';
import type { Session } from './sessions.js';

const MAX_ORIGINS = 10;

async function writeState(
  { call, tab, interceptor }: Scene,
  cookies: Cookie[],
  origins: OriginStorage[],
): Promise<void> {
  // One at a time, because Chrome refuses a whole batch for one bad cookie.
  const results = await Promise.all(cookies.map((cookie) => tab.cdp.send('Network.setCookie', cookie).catch(ignore)));
  const refused = results.filter((result) => !result).length;
  if (refused) call.notice(`Chrome refused ${plural(refused, 'saved cookie')} as malformed.`);

  const filled = origins.filter(({ local, session }) => local.length || session.length);
  if (filled.length > MAX_ORIGINS) call.notice(`Saved storage was loaded for the first ${MAX_ORIGINS} origins only.`);
  if (!filled.length || !interceptor) return;
  interceptor.blank = true;
  await tab.cdp.send('Network.setBypassServiceWorker', { bypass: true });
  const open = async (url: string) => {
    const { navigations } = tab;
    await tab.cdp.send('Page.navigate', { url });
    while (tab.navigations === navigations || tab.loading) await call.sleep(2);
  };
  for (const { origin, local, session } of filled.slice(0, MAX_ORIGINS)) {
    await open(`${origin}/`);
    await (
      await tab.world()
    )
      .call('writeStorage', local, session)
      .catch(() => call.notice('Some saved storage did not fit and was left out.'));
  }
  // Otherwise a URL that differs only by its fragment would not load.
  await open('about:blank');
  await tab.cdp.send('Network.setBypassServiceWorker', { bypass: false });
  interceptor.blank = false;
}

/** The part of a storage state file that local pages can use. */
export function localPart({ call }: Scene, state: StorageState, isLocal: (url: string) => boolean): StorageState {
  const local = state.cookies.filter(({ domain }) =>
    isLocal(`http://${domain.replace(/^\./, '').replace(/^[^[].*:.*/, '[$&]')}`),
  );
  const cookies = local.filter(({ expires = Infinity }) => expires > Date.now() / 1000);
  const origins = state.origins.filter(({ origin }) => isLocal(origin));
  if (cookies.length < local.length)
    call.notice(
      `The storage state has ${plural(local.length - cookies.length, 'expired cookie')}. Save it again if the page wants a login.`,
    );
  if (!local.length && !origins.length)
    call.notice('The storage state holds nothing for a local host, so it had no effect.');
  if (origins.some(({ hasDatabases }) => hasDatabases))
    call.notice("The storage state's IndexedDB data is not loaded.");
  return { cookies, origins };
}

export async function saveState({ tab }: Scene, running: Running, session: Session): Promise<void> {
  const { cookies } = await running.cdp.send('Storage.getCookies', { browserContextId: session.context?.id });
  session.cookies = cookies.map(({ name, value, domain, path, expires, httpOnly, secure, sameSite }) => ({
    ...{ name, value, domain, path, httpOnly, secure, sameSite },
    expires: expires > 0 ? expires : undefined,
  }));
  const stored = await (await tab.world()).call('readStorage');
  if (!stored) return;
  session.origins.delete(stored.origin);
  session.origins.set(stored.origin, { ...stored, hasDatabases: stored.databases > 0 });
  for (const oldest of session.origins.keys()) if (session.origins.size > MAX_ORIGINS) session.origins.delete(oldest);
}

/** Brings a new tab up to its session and the storage state file. */
export async function restoreState(
  scene: Scene,
  session: Session | undefined,
  contextIsNew: boolean,
  seed: StorageState | undefined,
): Promise<void> {
  const saved = [...(session?.origins.values() ?? [])];
  if (contextIsNew && saved.some(({ hasDatabases }) => hasDatabases)) {
    scene.call.notice(
      "The browser was restarted since this session's last call. Its cookies and storage were restored; its IndexedDB data was lost.",
    );
    for (const origin of saved) origin.hasDatabases = false;
  }
  // A live context still has everything but session storage, which belongs to a tab.
  const origins = contextIsNew ? saved : saved.map((origin) => ({ ...origin, local: [] }));
  await writeState(scene, contextIsNew ? (session?.cookies ?? []) : [], origins);
  if (seed) await writeState(scene, seed.cookies, seed.origins);
}
