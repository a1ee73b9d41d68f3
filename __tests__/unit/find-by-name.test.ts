import { findInComponentNamed } from '../../src/sources/find-by-name.js';

const item = 'export function Item() {\n  return <li>\n    <ul className="toolbar" />\n  </li>;\n}\n';
const projectOf = (files) => ({ ofKind: async () => Object.entries(files).map(([path, text]) => ({ path, text })) });
const element = (tag, attributes = {}) => ({ tag, attributes });
const toolbar = element('ul', { class: 'toolbar' });
const place = { path: 'Item.tsx', line: 3, column: 5 };

test.each([
  ['the one file that defines it', { 'Item.tsx': item, 'List.tsx': '<Item />' }, 'Item', toolbar, place],
  ["a bundler's number", { 'Item.tsx': item }, 'Item2', toolbar, place],
  ['two files that define it', { 'Item.tsx': item, 'Other.tsx': item }, 'Item', toolbar, undefined],
  ["a library's namesake", { 'Item.tsx': item }, 'Item', element('ul', { class: 'rc-menu' }), undefined],
  ['a bare tag', { 'Item.tsx': item }, 'Item', element('li'), undefined],
])('%s', async (_, files, name, identity, expected) =>
  expect(await findInComponentNamed(projectOf(files), name, identity)).toEqual(expected),
);
