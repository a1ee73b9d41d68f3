// Builds the image with Docker, Podman or Buildah, and tries each command inside it.
import { execFileSync, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const STEP_MS = 1_800_000;
const HARDENED =
  '--rm --read-only --tmpfs /tmp --cap-drop ALL --security-opt no-new-privileges --memory 2g --pids-limit 512 --network none';

const text = { type: 'string' };
const {
  tag = 'vibelens',
  engine: chosen,
  ...buildArguments
} = parseArgs({ options: { base: text, browser: text, tag: text, engine: text } }).values;
const engine =
  chosen ?? ['docker', 'podman', 'buildah'].find((name) => spawnSync(name, ['info'], { timeout: 30_000 }).status === 0);
if (!engine) {
  console.error('None of docker, podman and buildah answers. Install or start one, and run this again.');
  process.exit(2);
}

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const run = (...args) => spawnSync(engine, args, { stdio: 'inherit', timeout: STEP_MS }).status === 0;
const setUp = ['-e', 'VIBELENS_NO_SANDBOX=1', '-v', `${path('.')}:/checks:ro`];
const checks = ['--', 'node', '/checks/inside.mjs'];

function tryInside() {
  if (engine !== 'buildah') return run('run', ...HARDENED.split(' '), ...setUp, '--entrypoint', 'tini', tag, ...checks);
  const container = execFileSync(engine, ['from', '--pull-never', tag], { encoding: 'utf8' }).trim();
  try {
    return run('run', ...setUp, container, 'tini', '-s', ...checks);
  } finally {
    run('rm', container);
  }
}

const given = Object.entries(buildArguments).flatMap(([name, value]) => [
  '--build-arg',
  `${name.toUpperCase()}=${value}`,
]);
process.exitCode = run('build', '-t', tag, ...given, path('../..')) && tryInside() ? 0 : 1;
