import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../../scripts/lib/client.js';
import { serve } from '../../scripts/lib/serve.js';
import { eventually } from './harness.js';

/** Runs a cold Vite dev server on a copy of a fixture, kept inside the checkout so that its imports resolve. */
export async function startVite(fixture) {
  mkdirSync(join(REPOSITORY, 'out'), { recursive: true });
  const root = mkdtempSync(join(REPOSITORY, 'out', 'vite-'));
  cpSync(join(REPOSITORY, 'fixtures', fixture), root, { recursive: true });
  const { port, close } = await serve({});
  await close();
  const vite = join(REPOSITORY, 'node_modules/vite/bin/vite.js');
  const child = spawn(process.execPath, [vite, '--host', '127.0.0.1', '--port', String(port), '--strictPort'], {
    cwd: root,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const url = `http://localhost:${port}`;
  await eventually(
    () =>
      fetch(`http://127.0.0.1:${port}/@vite/client`).then(
        ({ ok }) => ok,
        () => false,
      ),
    30_000,
  );
  const stop = async () => {
    child.kill();
    await once(child, 'exit');
    rmSync(root, { recursive: true, force: true });
  };
  return { root, url, stop };
}
