import type { Call } from '../model/call.js';
import type { LookRequest } from '../model/request.js';
import type { Interceptor } from './intercept.js';
import type { Recorder } from './recorder.js';
import type { Tab } from './tab.js';
import type { Watchdog } from './watchdog.js';

/** Everything that one call works with. */
export interface Scene {
  call: Call;
  request: LookRequest;
  tab: Tab;
  recorder: Recorder;
  watchdog: Watchdog;
  /** Absent on a caller's page. */
  interceptor?: Interceptor;
  roots: string[];
  timeoutMs: number;
}
