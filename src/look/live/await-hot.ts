// Freshness under a dev server that sends hot updates. Times are by `Date.now()`.
import { settle } from '../../browser/settle/settle.js';
import type { Call } from '../../util/call.js';
import { TIME } from '../../util/limits.js';
import { plural } from '../../util/text.js';
import { awaitServer, couldShape } from './await-server.js';
import { type Edit, latestOf } from './edits.js';
import type { Freshness } from './freshness.js';
import type { DevServer } from './hot-messages.js';
import type { Hot } from './hot.js';
import { isFetched } from './served.js';

const POLL_MS = 3;
/**
 * In ms: how long a dev server may take to notice a saved file; how long it is listened to when saves cannot be seen;
 * and how far apart its updates for files that were saved together may come.
 */
const PATIENCE: Record<DevServer, { noticing: number; blind: number; between: number }> = {
  vite: { noticing: 500, blind: 200, between: 0 },
  angular: { noticing: 6000, blind: 300, between: 50 },
  webpack: { noticing: 1500, blind: 300, between: 50 },
  next: { noticing: 2500, blind: 700, between: 300 },
};
/** For what is certain to come. A watcher that polls takes a second, and so does a client that reconnects. */
const CERTAIN_MS = 3000;

export const noticingMs = (tool: DevServer): number => PATIENCE[tool].noticing;

const isPublic = ({ path }: Edit) => path.includes('/public/');
/** As SvelteKit and React Router name the modules that never reach the browser. */
const SERVER_ONLY = /\.server\.[jt]sx?$/;
/** The others are read by another server than the one that sends the updates, or when it starts. */
const isBundledBy =
  (tool: DevServer) =>
  ({ kind, path }: Edit) =>
    (kind !== 'template' || tool === 'angular') && kind !== 'program' && !SERVER_ONLY.test(path);
/** Where an API's own JavaScript lives. */
const API_CODE = /^\/(api|server|backend)[/.]|\/pages\/api\/|\/(route|\+server)\.[jt]s$/;

async function waitUntil(call: Call, deadline: number, isDone: () => boolean): Promise<boolean> {
  while (!isDone()) {
    if (!call.allow(deadline - Date.now())) return false;
    await call.sleep(POLL_MS);
  }
  return true;
}

/** A dev server that restarts, as after an edit of its configuration, has its page reload. */
export const awaitReconnection = (hot: Hot, call: Call): Promise<boolean> =>
  waitUntil(call, hot.lostAt + CERTAIN_MS, () => !hot.lostAt);

/** Waits for a build that is under way, and for the page to ask for it. */
export async function finishBuild({ hot, tab }: Freshness, call: Call): Promise<void> {
  if (!(await waitUntil(call, Date.now() + tab.timeoutMs, () => !hot.buildingSince)))
    call.gap('The dev server was still compiling, so this look may not show the latest edit. Call again.');
  await waitUntil(call, hot.behindSince + CERTAIN_MS, () => !hot.behindSince);
}

const isHeard = ({ hot, served }: Freshness, at: number) =>
  Math.max(hot.builtFrom, hot.buildingSince, served.loadedAt, hot.lostAt) >= at;

async function awaitUpdates(page: Freshness, call: Call, tool: DevServer, edits: readonly Edit[]): Promise<void> {
  const { hot, served } = page;
  const { noticing, between } = PATIENCE[tool];
  const latest = latestOf(edits);
  // Vite serves each file by itself, so it is known which of them must come again.
  const isModule = (edit: Edit) => served.of(edit).some(({ exchange }) => /^(Script|Stylesheet)$/.test(exchange.type));
  const due = tool === 'vite' ? edits.filter(isModule) : [];
  const isApplied = (edit: Edit) =>
    Math.max(served.loadedAt, hot.failedAt, hot.lostAt) >= edit.at ||
    served.of(edit).some(({ at }) => at >= edit.at && hot.appliedAt >= at);

  await waitUntil(call, latestOf(due) + CERTAIN_MS, () => due.every(isApplied));
  await waitUntil(call, latest + noticing, () => isHeard(page, latest));
  if (edits.length > 1) await waitUntil(call, latest + noticing, () => Date.now() >= hot.updatedAt + between);
  // A bundler is heard when its build begins, and only the build's end shows that the edit was to one of its files.
  if (edits.length) await waitUntil(call, latest + CERTAIN_MS, () => !hot.buildingSince);
  if (edits.length && hot.updatedAt >= latest && due.every(isApplied)) page.root.confirm(page.scan);
}

/** Deals with the edits for which no update came. Returns whether one has changed a file that the page holds. */
async function checkMissed(page: Freshness, call: Call, tool: DevServer, edits: readonly Edit[]): Promise<boolean> {
  const { hot, served } = page;
  // A bundle may be named like one of its sources, so only for Vite does an update name the files that it must bring.
  const isLacking = (edit: Edit) =>
    (tool === 'vite' || isPublic(edit) || !isHeard(page, edit.at)) && served.lacks(edit);
  const isUnused = (edit: Edit) => tool === 'vite' && edit.kind === 'script' && !served.of(edit).length;
  const missed = () =>
    edits.filter(
      (edit) =>
        Math.max(hot.failedAt, served.loadedAt) < edit.at &&
        (!isHeard(page, edit.at) || isLacking(edit) || isUnused(edit)),
    );
  // What an update imports or shows is asked for a moment later.
  if (missed().length) await settle(page.tab, call, TIME.horizon, TIME.stalledRequest);
  const left = missed();
  if (left.some((edit) => served.of(edit).length || (edit.kind === 'media' && couldShape(served, edit)))) return true;
  const unseen = left.filter(({ kind }) => kind !== 'media').length;
  if (unseen)
    call.aside(
      `The dev server sent this page no update for ${plural(unseen, 'saved file')}. If that should show here, as with an API's code, this look may be stale. Use a reload step, or look without live.`,
    );
  return false;
}

/** Returns whether the page must be reloaded, or nothing if the dev server's socket closed meanwhile. */
export async function awaitHot(
  page: Freshness,
  call: Call,
  tool: DevServer,
  edits: readonly Edit[],
): Promise<boolean | undefined> {
  const { hot, served } = page;
  await awaitUpdates(
    page,
    call,
    tool,
    edits.filter((edit) => !isPublic(edit)),
  );
  const sight = await page.root.sight(page.scan, tool);
  // Unless the dev server's files are known to be the scanned ones, only its silence tells that nothing was saved.
  if (sight !== 'sure') await call.sleep(Math.max(0, PATIENCE[tool].blind - call.elapsed));
  if (sight === 'none')
    call.aside(
      `${page.scan.complete ? "Some of this page's files are not under the project root" : 'The project has too many files to compare'}, so an edit that the dev server had not yet noticed would be missed. Set --root to the folder that holds the app.`,
    );
  await finishBuild(page, call);
  if (hot.lostAt) return undefined;
  if (hot.behindSince || hot.isAdrift) return true;
  const isBundled = isBundledBy(tool);
  const isApis = (edit: Edit) =>
    API_CODE.test(edit.path) && !served.of(edit).length && served.resources.some(isFetched);
  const others = () => edits.filter((edit) => (!isBundled(edit) || isApis(edit)) && served.loadedAt < edit.at);
  // The dev server may have asked for a reload, which the page begins a moment later.
  if (others().length) await settle(page.tab, call, TIME.horizon);
  if ((await awaitServer(served, call, others())) && others().length) return true;
  return checkMissed(page, call, tool, edits.filter(isBundled));
}
