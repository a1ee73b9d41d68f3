import { settle } from '../../browser/settle/settle.js';
import { Tab } from '../../browser/tab/tab.js';
import { TIME } from '../../util/limits.js';
import { unattended } from '../../util/swallow.js';
import type { Gatherer } from '../gatherer.js';

const setOffline = ({ cdp }: Tab, offline: boolean) =>
  cdp.send('Network.emulateNetworkConditions', { offline, latency: 0, downloadThroughput: -1, uploadThroughput: -1 });

/** Cuts the network once the page has loaded. It is back after the look, so that a live page gets its hot updates. */
export const offline: Gatherer = {
  name: 'offline',
  async beforeSteps({ tab, call }) {
    await setOffline(tab, true);
    await settle(tab, call, TIME.horizon, TIME.stalledRequest);
  },
  afterLook: ({ tab }) => unattended(setOffline(tab, false)),
};
