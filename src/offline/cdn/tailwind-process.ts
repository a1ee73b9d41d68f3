// Tailwind's compiler works on what a page sends, so it has a process of its own, which can be confined and ended.
import { type ChildProcess, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { pageScript } from '../../browser/tab/page-scripts.js';
import { TIME } from '../../util/limits.js';
import { debug } from '../../util/log.js';
import type { TailwindJob } from './tailwind-job.js';

/** A compile takes well under a second on a machine with nothing else to do. */
const COMPILE_MS = 20_000;
/** A page that sends more at once would keep the compiler from later looks. */
const MAX_WAITING = 16;
const HEAP_MB = 512;
const KEPT_CHARS = 10_000_000;

interface Compiler {
  folder: string;
  child: ChildProcess;
  ended: AbortSignal;
  idle: NodeJS.Timeout;
}

let running: Compiler | undefined;
const inTurn = pLimit(1);
const kept = new LRUCache<string, string>({ maxSize: KEPT_CHARS, sizeCalculation: (text) => text.length });

/** It may read its own packages, and may not write, start a program or evaluate a string. */
function start(folder: string): Compiler {
  const permission = process.allowedNodeEnvironmentFlags.has('--permission')
    ? '--permission'
    : '--experimental-permission';
  const flags = [permission, `--allow-fs-read=${folder}`, '--disallow-code-generation-from-strings', '--no-warnings'];
  const child = spawn(
    process.execPath,
    [...flags, `--max-old-space-size=${HEAP_MB}`, '-e', pageScript('tailwind-compiler')],
    {
      cwd: folder,
      // An editor's own Node is Electron, which needs the last of these.
      env: { SystemRoot: process.env.SystemRoot, ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      windowsHide: true,
    },
  );
  const ending = new AbortController();
  const kill = () => child.kill('SIGKILL');
  const end = (cause: unknown) => {
    debug(`Tailwind's compiler ended: ${String(cause)}`);
    process.off('exit', kill);
    ending.abort();
  };
  process.once('exit', kill);
  child.on('error', end).on('exit', end).unref();
  child.channel?.unref();
  return { folder, child, ended: ending.signal, idle: setTimeout(kill, TIME.idle).unref() };
}

async function ask(folder: string, job: TailwindJob | 'defaults'): Promise<string> {
  if (running?.folder !== folder) running?.child.kill('SIGKILL');
  if (!running || running.child.killed || running.ended.aborted) running = start(folder);
  const { child, ended, idle } = running;
  const timer = setTimeout(() => child.kill('SIGKILL'), COMPILE_MS);
  idle.refresh();
  child.send(job);
  const [reply] = (await once(child, 'message', { signal: ended }).finally(() => clearTimeout(timer))) as [string];
  return reply;
}

/** The compiler's answer, as JSON text. */
export async function askCompiler(folder: string, job: TailwindJob | 'defaults'): Promise<string> {
  const key = createHash('sha256')
    .update(JSON.stringify([folder, job]))
    .digest('base64');
  if (!kept.has(key) && inTurn.pendingCount >= MAX_WAITING) throw new Error('Too many compiles are waiting');
  const reply = kept.get(key) ?? (await inTurn(async () => kept.get(key) ?? ask(folder, job)));
  kept.set(key, reply);
  return reply;
}
