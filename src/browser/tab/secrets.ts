// Values that the browser holds and that a page may repeat.
import type { Settings } from '../../project/settings.js';
import type { StorageState } from '../../project/storage-state.js';
import { RESERVE, TIME } from '../../util/limits.js';
import { UNKNOWN_SECRETS } from '../../util/mask.js';
import { isOpaque, secretsInStorage } from '../../util/secret-shapes.js';
import { goOnWithout, ifRefused } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import type * as Api from './page/api.js';
import type { Tab } from './tab.js';
import { pageApi, type World } from './world.js';

const MIN_LENGTH = 8;

const inCookies = (cookies: { value: string; httpOnly?: boolean }[]) =>
  cookies
    .filter(({ value, httpOnly }) => isOpaque(value) || (httpOnly && value.length >= MIN_LENGTH))
    .map(({ value }) => value);

export function givenSecrets(headers: Settings['headers'], state?: StorageState): string[] {
  const credentials = headers.map(({ value }) => value.replace(/^(Bearer|Basic|Token) /i, ''));
  return [
    ...credentials.filter((value) => value.length >= MIN_LENGTH),
    ...inCookies(state?.cookies ?? []),
    ...secretsInStorage(state?.origins.flatMap(({ local, session }) => [...local, ...session]) ?? []),
  ];
}

/** Reads the cookies, and the fields and storage of `worlds`. If that cannot be done, masking takes no chances. */
export async function learnSecrets(tab: Tab, worlds: readonly (World | Promise<World>)[]): Promise<void> {
  // A frame that has gone shows nothing either.
  const inFrames = worlds.map(
    async (world) => (await pageApi<typeof Api>('tab')(world).secrets().catch(ifRefused)) ?? [],
  );
  const reading = Promise.all([tab.host.cookies().then(inCookies), ...inFrames]);
  const found = await within(Math.max(TIME.horizon, tab.call?.allow(TIME.target, RESERVE.report) ?? 0), reading).catch(
    goOnWithout('secrets'),
  );
  if (!found) tab.call?.gap("The page's secrets could not be read, so every word that could be one is masked.");
  tab.keepSecrets(found?.flat() ?? [UNKNOWN_SECRETS], 'page');
}
