import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Report } from '../../src/look/reply.js';
import { BUILT_SERVER, connect, look, REPOSITORY } from '../lib/client.js';
import { installOutside } from '../lib/install.js';
import { descendantsOf, kill } from '../lib/processes.js';
import { serve } from '../lib/serve.js';
import { check } from './check.js';

const COMPILE_MS = 120_000;

const NO_CALLS_HOME = {
  ASTRO_DISABLE_UPDATE_CHECK: 'true',
  ASTRO_TELEMETRY_DISABLED: '1',
  DO_NOT_TRACK: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  NG_CLI_ANALYTICS: 'false',
  NO_UPDATE_NOTIFIER: '1',
  NUXT_TELEMETRY_DISABLED: '1',
  STORYBOOK_DISABLE_TELEMETRY: '1',
};

export interface RunningApp {
  url: string;
  root: string;
  look(args?: Record<string, unknown>, path?: string): Promise<Report>;
  /** Waits until the text served at `path` passes `test`, which also has it compiled. */
  serves(path: string, test?: (text: string) => boolean): Promise<void>;
  /** A dev server tells a build error only to the pages that are open, if any are. */
  closeLivePages(): Promise<void>;
  edit(file: string, from: string, to: string): void;
}

export interface App {
  fixture: string;
  install: { name: string; packages: Record<string, string> };
  /** The versions of Node that it runs on, if not all of ours. */
  node?: string;
  /** A program in node_modules, or after `./` in the app, and its arguments. */
  command: string;
  /** Where the app is served, if not at the top. */
  base?: string;
  /** Files to write over the fixture's. */
  files?: Record<string, string>;
  checks(app: RunningApp): Promise<void>;
}

/** Runs an app's checks against a copy of its fixture, on its own dev server. */
export async function run({ fixture, install, command, base = '', files, checks }: App): Promise<void> {
  const installed = installOutside(install.name, install.packages);
  // Inside the installation, so that the fixture's imports resolve.
  const root = mkdtempSync(join(installed, 'app-'));
  cpSync(join(REPOSITORY, 'fixtures', fixture), root, { recursive: true });
  for (const [file, text] of Object.entries(files ?? {})) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  const { port, close } = await serve({});
  await close();
  const url = `http://127.0.0.1:${port}${base}`;
  // Next asks the registry for its latest version; this keeps the run on this machine.
  const registry = await serve({});
  const start = () => connect([BUILT_SERVER, '--root', root]);
  let connection = await start();
  const [program = '', ...args] = command.split(' ');
  const path = program.startsWith('./') ? program : join(installed, 'node_modules', program);
  const server = spawn(process.execPath, [path, ...args, '--port', String(port)], {
    cwd: root,
    env: { ...process.env, ...NO_CALLS_HOME, npm_config_registry: registry.url },
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const exited = once(server, 'exit');
  const app: RunningApp = {
    url,
    root,
    look: async (given, path = '/') =>
      (await look(connection, { url: url + path, viewport: 'mobile', screenshot: false, ...given })).report,
    async serves(path, test = () => true) {
      const signal = AbortSignal.timeout(COMPILE_MS);
      for (; !signal.aborted && server.exitCode === null; await sleep(200)) {
        const text = await fetch(url + path, { signal })
          .then((response) => response.text())
          .catch(() => undefined);
        if (text !== undefined && test(text)) return;
      }
      throw new Error(`The dev server did not serve ${path}.`);
    },
    async closeLivePages() {
      await connection.client.close();
      connection = await start();
    },
    edit: (file, from, to) => writeFileSync(join(root, file), readFileSync(join(root, file), 'utf8').replace(from, to)),
  };
  try {
    await app.serves('/');
    await checks(app);
  } catch (error) {
    check('runs to the end', String(error), undefined);
  } finally {
    await Promise.all([connection.client.close(), registry.close()]);
    const workers = process.platform === 'linux' && server.pid ? descendantsOf(server.pid) : [];
    server.kill();
    await exited;
    kill(workers);
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}
