import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Installs other people's packages in a temporary folder, which later runs reuse. Returns the folder. */
export function installOutside(name: string, dependencies: Record<string, string>): string {
  const folder = join(tmpdir(), `vibelens-${name}`);
  const [manifest, stamp] = [JSON.stringify({ private: true, dependencies }), join(folder, 'installed')];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === manifest) return folder;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), manifest);
  console.error(`Installing ${name} in ${folder}…`);
  const flags = ['--ignore-scripts', '--legacy-peer-deps', '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['install', '--prefix=.', ...flags], {
    cwd: folder,
    stdio: ['ignore', 2, 2],
    timeout: 600_000,
    shell: process.platform === 'win32',
  });
  writeFileSync(stamp, manifest);
  return folder;
}
