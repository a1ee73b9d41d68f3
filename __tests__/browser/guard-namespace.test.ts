import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BROWSERS } from '../support/escapes.js';

const UNSHARE = ['--net', '--mount'];
const canIsolate =
  spawnSync('unshare', [...UNSHARE, 'ip', 'link', 'add', 'va', 'type', 'veth', 'peer', 'name', 'vb']).status === 0;

// Needs root on Linux, with iproute2.
(canIsolate ? test : test.skip).each(BROWSERS)(
  'on %s, the default list lets out no connection, datagram or DNS query',
  (browser) => {
    const folder = mkdtempSync(join(tmpdir(), 'namespace-'));
    const script = [process.execPath, '--import', 'tsx', '__tests__/support/namespace.ts', browser, folder];
    const output = execFileSync('unshare', [...UNSHARE, ...script], { encoding: 'utf8', timeout: 55_000 });
    rmSync(folder, { recursive: true });
    expect(JSON.parse(output)).toEqual({
      titles: ['all tried', 'private'],
      guarded: [],
      control: ['dns', 'quic', 'stun', 'tcp'],
    });
  },
);
