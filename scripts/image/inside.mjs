// Runs in the image, against a server of its own. It may use only what Node ships, and write only to /tmp.
import assert from 'node:assert/strict';
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';

const COMMAND_MS = 120_000;
assert.notEqual(process.getuid(), 0, 'The image runs as root');
process.chdir(mkdtempSync('/tmp/checks-'));

const page = (body) => `<!doctype html><meta name="viewport" content="width=device-width"><title>Shop</title>${body}`;
const routes = {
  '/': page('<h1>Fern, 蕨</h1>'),
  '/cdn': page('<script src="https://unpkg.com/widget"></script>Widget'),
};
const server = createServer(({ url }, response) =>
  response.writeHead(url in routes ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(routes[url]),
);
await once(server.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${server.address().port}`;
const env = { ...process.env, npm_config_registry: url, npm_config_cache: '/tmp/npm' };

async function expectOf(line, code, pattern) {
  const [status, output] = await new Promise((resolve) =>
    execFile('vibelens', line.split(' '), { env, timeout: COMMAND_MS }, (error, stdout, stderr) =>
      resolve([error ? error.code : 0, stdout + stderr]),
    ),
  );
  assert(status === code && pattern.test(output), `vibelens ${line} ended with ${status}:\n${output}`);
  console.log(`ok  vibelens ${line}`);
}

async function callOverMcp() {
  const child = spawn('vibelens', { stdio: ['pipe', 'pipe', 'inherit'], timeout: COMMAND_MS });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'image', version: '1' } },
  });
  for await (const line of createInterface(child.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id === 2) return child.stdin.end() && result;
    send({ method: 'notifications/initialized' });
    send({ id: 2, method: 'tools/call', params: { name: 'inspect_localhost_ui', arguments: { url } } });
  }
}

await expectOf('doctor', 0, /chrom/i);
assert.deepEqual((await callOverMcp()).content.map(({ type }) => type).sort(), ['image', 'text']);
console.log('ok  a look over MCP');

const check = `check ${url}/ --viewport mobile --baseline baseline`;
await expectOf(`${check} --update`, 0, /Stored 1/);
await expectOf(check, 0, /PASS/);
routes['/'] += '<p style="width: 900px">Sale</p>';
await expectOf(`${check} --out report`, 1, /viewport-overflow/);

const manifest = { name: 'widget', version: '1.0.0' };
writeFileSync('package.json', JSON.stringify({ ...manifest, files: ['index.js'] }));
writeFileSync('index.js', 'document.title = "Vendored"');
execFileSync('npm', ['pack', '--silent'], { env });
routes['/widget.tgz'] = readFileSync('widget-1.0.0.tgz');
routes['/widget'] = JSON.stringify({
  'dist-tags': { latest: '1.0.0' },
  versions: { '1.0.0': { ...manifest, dist: { tarball: `${url}/widget.tgz` } } },
});
await expectOf(`vendor ${url}/cdn --yes --vendor-dir cache`, 0, /installed widget/);
await expectOf(`inspect ${url}/cdn --vendor-dir cache --screenshot false`, 0, /Vendored/);
server.close();
