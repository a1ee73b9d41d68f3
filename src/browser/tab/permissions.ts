import type { CDPSession } from 'puppeteer-core';
import { ifRefused } from '../../util/swallow.js';

/** Any prompt is refused. These also read as refused beforehand, so that a page does not offer to ask. */
export const DENIED = ['geolocation', 'notifications', 'camera', 'microphone', 'clipboard-read'];
/** A headless browser has a clipboard of its own, in memory. */
const GRANTED = ['clipboard-write'];

export function setPermissions(browser: CDPSession, browserContextId: string | undefined): Promise<unknown> {
  const set = (setting: 'granted' | 'denied') => (name: string) =>
    browser.send('Browser.setPermission', { permission: { name }, setting, browserContextId }).catch(ifRefused);
  return Promise.all([...DENIED.map(set('denied')), ...GRANTED.map(set('granted'))]);
}
