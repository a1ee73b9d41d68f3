import { setTimeout as sleep } from 'node:timers/promises';
import type { Gatherer } from '../gather/gatherer.js';
import type { Inspector } from '../look/inspector.js';
import type { Outcome } from '../look/pipeline.js';
import { type InspectOptions, INTERACT_ARGUMENTS } from '../look/request.js';
import { findMock } from '../offline/mocks.js';
import { asLensError, LensError } from '../util/errors.js';
import { stillClock } from './baseline/clock.js';
import { NO_SERVER } from './outage.js';
import type { Plan } from './plan.js';

const RETRY_MS = 300;

export type Looker = (options: InspectOptions, gatherers: Gatherer[]) => Promise<Outcome>;

/** Takes looks as the plan asks. A server that is starting is waited for until the page has loaded, so no step runs twice. */
export function createLooker(inspector: Inspector, { ignore, clock, serverWaitMs }: Plan): Looker {
  const deadline = performance.now() + serverWaitMs;
  const always = clock === undefined ? [] : [stillClock(clock)];
  return async (options, own) => {
    for (; ; await sleep(RETRY_MS)) {
      let mayWait = performance.now() < deadline;
      const waiting: Gatherer = {
        name: 'Waiting for the server',
        beforeSteps({ tab: { recorder } }) {
          const { status = 0, url = '' } = recorder.network.document ?? {};
          mayWait &&= NO_SERVER.includes(status) && !findMock(options.mocks ?? [], 'GET', url);
          if (mayWait) throw new LensError('CONNECTION_REFUSED', `The server answered ${status}.`, 'Wait for it.');
        },
      };
      try {
        return await inspector.look(INTERACT_ARGUMENTS, options, {
          ignore,
          uncut: true,
          gatherers: [waiting, ...always, ...own],
        });
      } catch (error) {
        if (!mayWait || !/^(CONNECTION_REFUSED|TIMEOUT)$/.test(asLensError(error).code)) throw error;
      }
    }
  };
}
