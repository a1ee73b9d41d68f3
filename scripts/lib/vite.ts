import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { REPOSITORY } from './client.js';
import { serve } from './serve.js';

const START_MS = 30_000;

/** Runs a cold Vite dev server on a copy of a fixture, kept inside the checkout so that its imports resolve. */
export async function startVite(
  fixture: string,
  files: Record<string, string> = {},
): Promise<{ root: string; url: string; stop(): Promise<void> }> {
  mkdirSync(join(REPOSITORY, 'out'), { recursive: true });
  const root = mkdtempSync(join(REPOSITORY, 'out', 'vite-'));
  cpSync(join(REPOSITORY, 'fixtures', fixture), root, { recursive: true });
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  const { port, close } = await serve({});
  await close();
  const args = [
    join(REPOSITORY, 'node_modules/vite/bin/vite.js'),
    '--host',
    '127.0.0.1',
    '--port',
    String(port),
    '--strictPort',
  ];
  const child = spawn(process.execPath, args, { cwd: root, stdio: ['pipe', 'ignore', 'ignore'] });
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill();
    await exited;
    rmSync(root, { recursive: true, force: true });
  };
  const isUp = () =>
    fetch(`http://127.0.0.1:${port}/@vite/client`).then(
      ({ ok }) => ok,
      () => false,
    );
  for (const deadline = Date.now() + START_MS; !(await isUp()); await sleep(50))
    if (Date.now() > deadline) {
      await stop();
      throw new Error(`Vite did not start on ${fixture}`);
    }
  return { root, url: `http://localhost:${port}`, stop };
}
