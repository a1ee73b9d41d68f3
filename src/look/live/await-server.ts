// Freshness where no hot update will come. The server is never asked: a GET may act, or spend a token.
import { posix } from 'node:path';
import type { Call } from '../../util/call.js';
import { type Edit, latestOf } from './edits.js';
import { isSentAsFile, type Served } from './served.js';

/** Django and Flask look at their files once a second, and go on serving the old code and templates until then. */
const LAG_MS = 1500;

/** Whether a page that no hot update has reached could look different for this edit. */
export function couldShape(served: Served, edit: Edit): boolean {
  if (served.of(edit).length) return true;
  // A picture may be served with a hash in its name, or at another size.
  const { name } = posix.parse(edit.path);
  if (edit.kind === 'media')
    return served.resources.some(
      ({ exchange: { type, url } }) =>
        /^(Image|Font)$/.test(type) &&
        url.split(/[^\w-]|%2F/i).some((part) => part === name || part.startsWith(`${name}-`)),
    );
  return true;
}

/** Gives the server time to take up the edits. Returns whether the page must then be reloaded. */
export async function awaitServer(served: Served, call: Call, edits: readonly Edit[]): Promise<boolean> {
  const due = edits.filter((edit) => couldShape(served, edit));
  // What is not served as it is may need a build, a restart or an emptied cache, of which nothing tells.
  const slow = due.filter((edit) => !served.of(edit).some(isSentAsFile));
  if (slow.length) await call.sleep(call.allow(latestOf(slow) + LAG_MS - Date.now()));
  return due.length > 0;
}
