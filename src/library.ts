import { Inspector } from './look/inspector.js';
import type { Reply } from './look/reply.js';
import { type InspectOptions, INTERACT_ARGUMENTS } from './look/request.js';
import { readSettings } from './project/settings.js';

export { type UrlVerdict, validateLocalUrl } from './guard/allowlist.js';
export type { CaptureOptions, InspectOptions } from './look/request.js';
export type { Reply, Report } from './look/reply.js';
export type { Finding } from './report/shape.js';
export { type ObservablePage, observe, type Observer } from './look/observe.js';

/**
 * One look, in a browser that is closed before this returns. Settings come from the `VIBELENS_*` variables.
 * Rejects with an Error that has a `code` and a `nextStep`.
 */
export async function inspect(options: InspectOptions): Promise<Reply> {
  const inspector = new Inspector({ ...readSettings({}, process.env), idleMs: 0, stateIdleMs: 0 });
  try {
    const { report, images } = await inspector.look(INTERACT_ARGUMENTS, options);
    return { report, images };
  } finally {
    await inspector.close();
  }
}
