import { existsSync, readFileSync } from 'node:fs';
import { INTERACT_ARGUMENTS } from '../../src/look/request.js';

const read = (file) => JSON.parse(readFileSync(file, 'utf8'));

test.each(['server.json', 'gemini-extension.json', '.claude-plugin/plugin.json'])(
  "%s has the package's version",
  (file) => expect(read(file).version).toBe(read('package.json').version),
);

test.each(['gemini-extension.json', '.claude-plugin/plugin.json'])('%s starts a script that is there', (file) => {
  const [script] = read(file).mcpServers.vibelens.args;
  expect(existsSync(script.replaceAll('${/}', '/').replace(/^\$\{\w+\}/, '.'))).toBe(true);
});

test('every argument that the skill shows is accepted', () => {
  const shown = [...readFileSync('skills/vibelens/SKILL.md', 'utf8').matchAll(/`\{?("\w+": [^`}]+)\}?`/g)];
  expect(shown.length).toBeGreaterThan(3);
  for (const [, json] of shown)
    expect(INTERACT_ARGUMENTS.safeParse({ url: ':3000', ...JSON.parse(`{${json}}`) }).error).toBeUndefined();
});
