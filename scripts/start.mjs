// Starts the server from a bare clone, as a plugin's host has it. The first start installs the dependencies and builds.
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// A host may lose patience and end a build halfway.
const finished = new URL('../dist/.finished', import.meta.url);
if (!existsSync(finished)) {
  const setup = fileURLToPath(new URL('setup.mjs', import.meta.url));
  if (spawnSync(process.execPath, [setup, '--build-only'], { stdio: ['ignore', 2, 2] }).status !== 0) process.exit(1);
  writeFileSync(finished, '');
}
await import('../dist/index.js');
