import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { BUILT_SERVER, connect, look, textOf } from '../../scripts/lib/client.js';
import { startVite } from '../../scripts/lib/vite.js';

let vite, server;
beforeAll(async () => {
  vite = await startVite('vite-react');
  const client = new Client({ name: 'test', version: '1' }, { capabilities: { roots: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(vite.root).href }] }));
  server = await connect([BUILT_SERVER], {}, undefined, client);
});
afterAll(() => Promise.all([server.client.close(), vite.stop()]));

test('tools/list keeps to what real hosts accept', async () => {
  const listed = await server.client.listTools();
  const json = JSON.stringify(listed);
  expect(server.client.getServerVersion().name).toBe('vibelens');
  expect(json.length).toBeLessThan(7000);
  expect(json).not.toMatch(/"(\$schema|\$ref|const|format|exclusiveM\w+|anyOf|oneOf|allOf|outputSchema)":/);
  expect(listed.tools.map(({ name, annotations }) => [name, annotations])).toEqual([
    ['inspect_localhost_ui', { readOnlyHint: true, openWorldHint: false }],
    ['interact_localhost_ui', { readOnlyHint: false, destructiveHint: true, openWorldHint: false }],
  ]);
  for (const { description, inputSchema } of listed.tools) {
    expect(description.length).toBeLessThan(1024);
    expect(inputSchema.required).toEqual(['url']);
    for (const { type, items } of Object.values(inputSchema.properties))
      expect(type === 'array' ? items.type : type).toEqual(expect.any(String));
  }
  expect(Object.keys(listed.tools[0].inputSchema.properties)).toHaveLength(20);
});

test('--read-only removes the second tool', async () => {
  const { client, call } = await connect([BUILT_SERVER, '--read-only']);
  expect((await client.listTools()).tools).toHaveLength(1);
  await expect(call('interact_localhost_ui', { url: vite.url })).rejects.toThrow('Unknown tool');
  await client.close();
});

test('an error is a result with a code, a problem and a next step', async () => {
  for (const [args, code] of [
    [{ url: 'example.com' }, 'INVALID_URL'],
    [undefined, 'INVALID_ARGUMENT'],
  ]) {
    const result = await server.call('inspect_localhost_ui', args);
    expect([result.isError, textOf(result)]).toEqual([
      true,
      expect.stringMatching(`^\\[${code}\\]\nProblem: .+\nNext step: .+$`),
    ]);
  }
});

test('one call on a cold Vite server gives the picture, then one JSON block', async () => {
  const result = await server.call('inspect_localhost_ui', {
    url: vite.url.replace('http://localhost', ''),
    fullPage: 'false',
  });
  expect(result).toEqual({
    content: [
      { type: 'image', mimeType: 'image/jpeg', data: expect.stringMatching(/^\/9j\//) },
      { type: 'text', text: expect.any(String) },
    ],
  });
  expect(JSON.parse(textOf(result))).toMatchObject({
    summary: { settled: true, consoleErrors: 0, failedRequests: 0 },
    simplifiedDOM: expect.stringContaining('<li>Monstera</li>'),
  });
});

test('typing reaches a React controlled input', async () => {
  const { report } = await look(server, { url: vite.url, steps: [{ action: 'type', target: 'input', value: 'Iv' }] });
  expect(report.simplifiedDOM).toContain('value="Iv"><!-- focused --><ul><li>Ivy</li></ul>');
});

test('a sweep sends progress', async () => {
  const progress = [];
  await server.client.callTool(
    { name: 'inspect_localhost_ui', arguments: { url: vite.url, include: ['responsive'], screenshot: false } },
    undefined,
    { onprogress: (update) => progress.push(update) },
  );
  expect(progress[0]).toMatchObject({ total: 1, message: expect.stringContaining('widths') });
});

test("the loop: look, edit the line that it names in the host's root, look again", async () => {
  const args = { url: vite.url, viewport: 'mobile' };
  const [finding] = (await look(server, args)).report.findings;
  expect(finding).toMatchObject({
    selector: '.banner',
    source: 'src/App.jsx:13:7',
    rule: 'src/app.css:6 .banner { width: 640px }',
  });

  const file = join(vite.root, 'src/app.css');
  writeFileSync(file, readFileSync(file, 'utf8').replace('width: 640px', 'max-width: 640px'));
  const { report } = await look(server, { ...args, include: ['changes'] });
  expect(report.findings).toBeUndefined();
  expect(report.changes).toMatchObject({
    fixed: [expect.stringContaining('.banner')],
    introduced: [],
    elements: [{ change: 'resized', selector: '.banner' }],
  });
});
