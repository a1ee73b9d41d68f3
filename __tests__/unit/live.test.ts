import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { editsBetween, isServedAt } from '../../src/look/live/edits.js';
import { scan } from '../../src/project/scan.js';
import { readMessage, toolOf } from '../../src/look/live/hot-messages.js';

describe("a dev server's messages", () => {
  const HASH = 'd6f8d3c084f9d1e4db1e';

  test.each([
    ['ws://localhost/?token=a', 'vite-hmr', '{"type":"connected"}', 'vite'],
    ['ws://localhost/_next/hmr?id=1', '', '{}', 'next'],
    ['ws://localhost/shop/_next/webpack-hmr', '', '{}', 'next'],
    ['ws://localhost/ws', '', `{"type":"hash","data":"${HASH}"}`, 'webpack'],
    ['ws://localhost/ws', '', '{"type":"connected"}', undefined],
    ['ws://localhost/ws', '', 'null', undefined],
  ])('%s %s %s is %s', (url, protocol, text, tool) => expect(toolOf(url, protocol, text)).toBe(tool));

  test.each([
    ['vite', { type: 'update', updates: [{ path: '/a.css' }, { path: '/App.jsx' }] }, 'updated'],
    ['vite', { type: 'update', updates: [{ path: '/a.css' }] }, 'restyled'],
    ['vite', { type: 'full-reload' }, 'updated'],
    ['vite', { type: 'error' }, 'failed'],
    ['vite', { type: 'ping' }, undefined],
    ['next', { action: 'building' }, 'building'],
    ['next', { type: 'built', errors: [] }, 'unchanged'],
    ['next', { type: 'built', errors: [{}] }, 'failed'],
    ['next', { type: 'serverComponentChanges' }, 'updated'],
    ['next', { type: 'isrManifest' }, undefined],
    ['webpack', { type: 'invalid' }, 'building'],
    ['webpack', { type: 'still-ok' }, 'unchanged'],
    ['webpack', { type: 'static-changed' }, 'updated'],
  ])('%s: %j means %s', (tool, frame, meaning) =>
    expect(readMessage(tool, JSON.stringify(frame))?.meaning).toBe(meaning),
  );
});

test.each([
  ['/src/App.jsx', '/src/App.jsx', true],
  ['/apps/web/src/App.jsx', '/src/App.jsx', true],
  ['/src/App.jsx', '/shop/src/App.jsx', true],
  ['/public/logo.svg', '/logo.svg', true],
  ['/docs/index.html', '/docs/', true],
  ['/src/MyApp.jsx', '/App.jsx', false],
  ['/lib/App.jsx', '/src/App.jsx', false],
])('%s is served at %s: %s', (path, url, expected) => expect(isServedAt({ path }, url)).toBe(expected));

test('saved, added, renamed and removed sources are edits, and what tools write is not', () => {
  const root = mkdtempSync(join(tmpdir(), 'edits-'));
  const write = (path, text = '') => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  for (const path of ['same.js', 'saved.css', 'gone.py', 'old.html']) write(path);
  const before = scan([root]);
  write('saved.css', 'a{}');
  for (const path of [
    'app/build/page.tsx',
    '.env.local',
    'build/a.js',
    'node_modules/a/a.js',
    '.next/a.js',
    'db.sqlite3',
    'a.log',
    'app/page.test.tsx',
    'package-lock.json',
  ])
    write(path);
  rmSync(join(root, 'gone.py'));
  renameSync(join(root, 'old.html'), join(root, 'new.html'));
  const edits = editsBetween(before, scan([root]));
  rmSync(root, { recursive: true });
  expect(edits.map(({ path }) => path).sort()).toEqual([
    '/.env.local',
    '/app/build/page.tsx',
    '/gone.py',
    '/new.html',
    '/old.html',
    '/saved.css',
  ]);
});
