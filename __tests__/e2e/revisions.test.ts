// The same server, through the official clients of the current revision and of the one before.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { BUILT_SERVER, connect, textOf } from '../../scripts/lib/client.js';
import { serve } from '../../scripts/lib/serve.js';
import { eventually, never } from '../support/harness.js';

const TOOL = 'inspect_localhost_ui';
const INFO = { name: 'test', version: '1' };
const HTML = '<!doctype html>\n<title>a</title>\n<div id="wide" style="width: 3000px">Wide</div>\n';

async function current(listRoots, ...flags) {
  const client = new Client(INFO, {
    capabilities: listRoots ? { roots: {} } : {},
    versionNegotiation: { mode: { pin: '2026-07-28' } },
  });
  if (listRoots) client.setRequestHandler('roots/list', listRoots);
  const args = [BUILT_SERVER, ...flags];
  const transport = new StdioClientTransport({ command: process.execPath, args, env: process.env, stderr: 'ignore' });
  await client.connect(transport);
  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
  return { client, call: (params, options) => client.callTool(params, options) };
}

async function older(listRoots) {
  const client = new OldClient(INFO, { capabilities: { roots: { listChanged: true } } });
  client.setRequestHandler(ListRootsRequestSchema, listRoots);
  await connect([BUILT_SERVER], {}, undefined, client);
  return { client, call: (params, options) => client.callTool(params, undefined, options) };
}

let site, project;
beforeAll(async () => {
  site = await serve({ '/index.html': HTML, '/never': never });
  project = mkdtempSync(join(tmpdir(), 'my app-'));
  writeFileSync(join(project, 'index.html'), HTML);
});
afterAll(async () => {
  await site.close();
  rmSync(project, { recursive: true });
});

const lookAt = (path, more) => ({ name: TOOL, arguments: { url: site.url + path, ...more } });
const sourceOf = (result) => JSON.parse(textOf(result)).findings[0].source;

describe.each([
  ['2026-07-28', current],
  ['2025-11-25', older],
])('a host of %s', (_, open) => {
  let host;
  const roots = () => [{ uri: 'vscode-remote://box/app' }, { uri: 'file://box/app' }, { uri: project }];
  beforeAll(async () => (host = await open(() => ({ roots: roots() }))));
  afterAll(() => host.client.close());

  test('lists the tools and gets the instructions', async () => {
    const listed = await host.client.listTools();
    expect(listed.tools.map(({ name }) => name)).toEqual([TOOL, 'interact_localhost_ui']);
    expect(JSON.stringify(listed).length).toBeLessThan(7000);
    expect(host.client.getServerVersion().name).toBe('vibelens');
    expect(host.client.getInstructions()).toContain(TOOL);
  });

  test('gets a look, with sources in a bare root that follows bad ones', async () => {
    const result = await host.call(lookAt('/index.html'));
    expect(result.content.map(({ type }) => type)).toEqual(['image', 'text']);
    expect(result.structuredContent).toBeUndefined();
    expect(sourceOf(result)).toBe('index.html:3:1');
  });

  test('gets a bad argument as a result, and an unknown tool as a protocol error', async () => {
    const result = await host.call({ name: TOOL });
    expect([result.isError, textOf(result)]).toEqual([true, expect.stringMatching(/^\[INVALID_ARGUMENT\]/)]);
    await expect(host.call({ name: 'other' })).rejects.toMatchObject({ code: -32602 });
  });

  test('gets progress', async () => {
    const messages = [];
    const onprogress = ({ message }) => messages.push(message);
    await host.call(lookAt('/index.html', { include: ['responsive'], screenshot: false }), { onprogress });
    expect(messages).toContainEqual(expect.stringContaining('widths'));
  });

  test('cancels a call', async () => {
    const controller = new AbortController();
    const calling = host.call(lookAt('/never'), { signal: controller.signal });
    await eventually(() => site.requests.at(-1).url === '/never', 30_000);
    controller.abort();
    await expect(calling).rejects.toThrow();
    await eventually(() => site.requests.at(-1).socket.destroyed);
  });
});

test('a host of 2026-07-28 is not asked for roots that it lacks, or that --root replaces', async () => {
  let asked = 0;
  const listRoots = () => (asked++, { roots: [{ uri: pathToFileURL(project).href }] });
  for (const [host, times] of [
    [await current(), 0],
    [await current(listRoots, '--root', project), 0],
    [await current(listRoots), 1],
  ]) {
    expect((await host.call({ name: TOOL })).isError).toBe(true);
    expect(asked).toBe(times);
    await host.client.close();
  }
});

test('server.json names the version of the package', () => {
  const read = (file) => JSON.parse(readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8'));
  expect(read('server.json').version).toBe(read('package.json').version);
});
