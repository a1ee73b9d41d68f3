import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants } from 'node:fs';
import { homedir } from 'node:os';
// Not `puppeteer`, whose launch executes any .puppeteerrc.cjs in the working directory.
import puppeteer, { type Browser, type CDPSession } from 'puppeteer-core';
import type { Guard } from '../../guard/guard.js';
import { launchRules } from '../../guard/launch-rules.js';
import type { Settings } from '../../project/settings.js';
import { LensError, messageOf } from '../../util/errors.js';
import { TIME } from '../../util/limits.js';
import { debug, warn } from '../../util/log.js';
import { ifGone } from '../../util/swallow.js';
import { until, within } from '../../util/waiting.js';
import { LibraryCache } from '../network/library-cache.js';
import { FLAGS } from './flags.js';
import { explainLaunchFailure } from './launch-errors.js';
import { isHeadlessShell, isOutdated, locateBrowsers } from './locate.js';
import { clearStaleProfiles, createProfile, profileParent, removeProfile } from './profiles.js';

/** How long a browser may take to start while there is another to try. Two that hang still leave a third some time. */
const PATIENCE_MS = 18_000;

export interface Running {
  path: string;
  /** As in `HeadlessChrome/156.0.1.2`. */
  product: string;
  browser: Browser;
  cdp: CDPSession;
  libraries: LibraryCache;
  stop(): Promise<void>;
}

export const usesSandbox = (settings: Settings): boolean => settings.sandbox && process.getuid?.() !== 0;

function environment(profile: string): NodeJS.ProcessEnv {
  // Chrome's own temporary files then go with the profile. Its socket's path must stay under 108 bytes.
  const env = { ...process.env, ...(profile.length < 50 && { TMPDIR: profile }) };
  try {
    accessSync(homedir(), constants.W_OK);
    return env;
  } catch {
    return { ...env, HOME: profile, XDG_CONFIG_HOME: profile, XDG_CACHE_HOME: profile };
  }
}

/** The whole group, since a distribution's wrapper script may not `exec`. */
function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
  } catch {
    // Already gone.
  }
}

/** Over a pipe, Puppeteer reports only that the connection closed. A second start shows what the browser says. */
async function lastWords(path: string, args: string[], profile: string): Promise<string> {
  const flags = [...args, '--headless', `--user-data-dir=${profile}`];
  const child = spawn(path, flags, { detached: true, stdio: ['ignore', 'ignore', 'pipe'], env: environment(profile) });
  let output = '';
  child.stderr.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(0, 20_000)));
  await within(TIME.close, once(child, 'close')).catch((error) => (output = messageOf(error)));
  killGroup(child.pid);
  return output;
}

async function newProfile(path: string): Promise<string> {
  try {
    const parent = await profileParent(path);
    const [profile] = await Promise.all([createProfile(parent), clearStaleProfiles(parent)]);
    return profile;
  } catch (error) {
    const nextStep = 'Set TMPDIR to a folder that can be written. A snap needs ~/snap instead.';
    throw new LensError('BROWSER_LAUNCH_FAILED', `No profile folder could be made: ${messageOf(error)}`, nextStep);
  }
}

async function start(
  path: string,
  ms: number,
  settings: Settings,
  guard: Guard,
  lifetime: AbortSignal,
): Promise<Running> {
  const profile = await newProfile(path);
  const args = [...FLAGS, ...launchRules(guard.only), `--lang=${settings.locale}`, `--accept-lang=${settings.locale}`];
  if (!usesSandbox(settings)) args.push('--no-sandbox');
  // Edge on Windows may otherwise start itself again, without our pipe.
  if (/msedge\.exe$/i.test(path)) args.push('--edge-skip-compat-layer-relaunch');

  // With a pipe Chrome ends with this process, even on SIGKILL, and `launch` heeds only the signal.
  const controller = new AbortController();
  const abort = () => controller.abort(new Error('The browser did not start in time'));
  const timer = setTimeout(abort, ms);
  lifetime.addEventListener('abort', abort, { signal: controller.signal });
  try {
    lifetime.throwIfAborted();
    const starting = puppeteer.launch({
      executablePath: path,
      headless: isHeadlessShell(path) ? 'shell' : true,
      pipe: true,
      signal: controller.signal,
      args,
      ignoreDefaultArgs: ['about:blank'],
      userDataDir: profile,
      env: environment(profile),
      defaultViewport: null,
      waitForInitialPage: false,
      acceptInsecureCerts: true,
      networkEnabled: false,
      issuesEnabled: false,
      protocolTimeout: TIME.call,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    const browser = await until(controller.signal, starting);
    const child = browser.process();
    const exited = new Promise((resolve) => child?.once('close', resolve));
    const cdp = await until(controller.signal, browser.target().createCDPSession());
    // Asked along with a command that is needed anyway, the version adds no wait.
    const [{ product }] = await until(
      controller.signal,
      Promise.all([cdp.send('Browser.getVersion'), cdp.send('Target.setDiscoverTargets', { discover: true })]),
    );
    let stopping: Promise<void> | undefined;
    const stop = async () => {
      controller.abort();
      killGroup(child?.pid);
      await within(TIME.close, exited);
      await browser.disconnect().catch(ifGone);
      await removeProfile(profile);
    };
    return { path, product, browser, cdp, libraries: new LibraryCache(), stop: () => (stopping ??= stop()) };
  } catch {
    const hung = controller.signal.aborted || lifetime.aborted;
    abort();
    const output = hung ? `no answer within ${Math.round(ms / 1000)} s` : await lastWords(path, args, profile);
    await removeProfile(profile);
    throw explainLaunchFailure(path, output);
  } finally {
    clearTimeout(timer);
  }
}

/** The browser that served these settings last, so that a restart does not go through the bad ones again. */
const chosen = new WeakMap<Settings, string>();

/**
 * Starts the first browser that works and is new enough, or else the first that works.
 * Aborting `lifetime` kills it, starting or started.
 */
export async function launch(settings: Settings, guard: Guard, lifetime: AbortSignal): Promise<Running> {
  const found = await locateBrowsers(settings.browser);
  const deadline = performance.now() + TIME.launch;
  const last = found.find((path) => path === chosen.get(settings));
  const paths = last ? [last, ...found.filter((path) => path !== last)] : found;
  const failures: unknown[] = [];
  let choice: Running | undefined;
  for (const path of paths) {
    const left = deadline - performance.now();
    if (left <= 0 || (lifetime.aborted && failures.length)) break;
    try {
      const running = await start(
        path,
        path === paths.at(-1) ? left : Math.min(left, PATIENCE_MS),
        settings,
        guard,
        lifetime,
      );
      const isGood = path === last || !isOutdated(running.product);
      const [kept, spare] = isGood || !choice ? [running, choice] : [choice, running];
      choice = kept;
      await spare?.stop();
      if (isGood) break;
      debug(`${path} is too old: ${running.product}`);
    } catch (error) {
      failures.push(error);
      debug(messageOf(error));
    }
  }
  // The best browser's failure is the one worth mending.
  if (!choice) throw failures[0];
  chosen.set(settings, choice.path);
  if (choice.path !== last && isOutdated(choice.product))
    warn(`${choice.product} is old, so pages may not look as they do in yours. Run \`vibelens doctor\`.`);
  return choice;
}
