import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, posix, win32 } from 'node:path';
import { inWorkspace, toAnnotations } from '../../src/check/formats.js';
import { addressOf, isTopOrHome, namesInPath, routeWithin } from '../../src/project/paths.js';
import { readInside } from '../../src/project/read-inside.js';
import { describeSource } from '../../src/report/wording.js';
import { sourceOfElement } from '../../src/sources/element.js';
import { react } from '../../src/sources/frameworks/react.js';
import { svelte } from '../../src/sources/frameworks/svelte.js';
import { SourceMaps } from '../../src/sources/maps.js';
import { placeText } from '../../src/sources/place.js';
import { Project } from '../../src/sources/project.js';
import { untraced } from '../../src/sources/text.js';

const routesOf = (root, source, platform) =>
  namesInPath(source).flatMap((name) => routeWithin([root], name, platform) ?? []);

describe('on Windows', () => {
  test.each([
    'C:/shop/src/a.js',
    'c:\\Shop\\src\\a.js',
    'file:///C:/shop/src/a.js',
    'http://localhost:5173/@fs/C:/shop/src/a.js',
    'webpack://@plants/shop/./src/a.js',
  ])('%s is src/a.js', (source) => expect(routesOf('C:\\shop', source, win32)).toEqual(['src/a.js']));

  test.each([
    '//host/share/a.js',
    '\\\\host\\share\\a.js',
    '\\\\?\\UNC\\host\\share\\a.js',
    '\\\\.\\pipe\\a',
    'file://host/share/a.js',
    'file:////host/share/a.js',
    'http://localhost/@fs//host/share/a.js',
    'http://localhost/%5C%5Chost%5Cshare%5Ca.js',
    'webpack://shop///host/share/a.js',
    'D:/shop/a.js',
    'C:/shop-old/a.js',
    'C:/shop/../a.js',
    '..\\a.js',
  ])('%s leads to no file call', (source) => expect(routesOf('C:\\shop', source, win32)).toEqual([]));

  test('a project on a share reaches its own files only', () => {
    expect(routesOf('\\\\nas\\code\\shop', '//nas/code/shop/a.js', win32)).toEqual(['a.js']);
    expect(routesOf('\\\\nas\\code\\shop', '//other/code/shop/a.js', win32)).toEqual([]);
  });
});

test.each([
  ['/', '/home/me', posix, true],
  ['/home/me', '/home/me/', posix, true],
  ['/home/me/shop', '/home/me', posix, false],
  ['/app', '/root', posix, false],
  ['D:\\', 'C:\\Users\\me', win32, true],
  ['c:\\users\\ME', 'C:\\Users\\me', win32, true],
  ['C:\\Users\\me\\shop', 'C:\\Users\\me', win32, false],
])('whether %s is the top of a disk or the home %s', (folder, home, platform, expected) =>
  expect(isTopOrHome(folder, home, platform)).toBe(expected),
);

test.each([
  ['/app/src/a.js', 'file:///app/src/a.js'],
  ['C:\\shop\\a.js', 'file:///C:/shop/a.js'],
  ['//host/share/a.js', 'file://host/share/a.js'],
  ['./src/a.js', 'source:///src/a.js'],
  ['webpack://shop/./a.js', 'webpack://shop/./a.js'],
])('%s, when it is not in the project, reads %s', (source, address) => expect(addressOf(source)).toBe(address));

test('a script that names itself like a file does not pass for one', async () =>
  expect(await untraced({ url: 'src/a.js', line: 1, column: 2 })).toEqual({
    path: 'source:///src/a.js',
    line: 1,
    column: 2,
  }));

describe('annotations', () => {
  test.each([
    ['/ci/repo/apps/shop', '/ci/repo', posix, 'apps/shop/src/a.js'],
    ['/ci/repo', '/ci/repo', posix, 'src/a.js'],
    ['/ci/other', '/ci/repo', posix, undefined],
    ['D:\\a\\repo\\web', 'd:\\a\\repo', win32, 'web/src/a.js'],
    ['C:\\web', 'D:\\a\\repo', win32, undefined],
  ])('a file of %s in the workspace %s', (root, workspace, platform, path) =>
    expect(inWorkspace('src/a.js', { root, workspace }, platform)).toBe(path),
  );

  test.each([
    ['src/a.js', '::error file=web/src/a.js,line=3,col=4,title='],
    ['file:///app/src/a.js', '::error title='],
  ])('a problem at %s', (path, start) => {
    const result = {
      url: 'u',
      viewport: 'v',
      problems: [{ message: 'm', places: [{ path, line: 3, column: 4 }], fails: true }],
    };
    expect(toAnnotations([result], { root: '/ci/web', workspace: '/ci' })[0].slice(0, start.length)).toBe(start);
  });
});

describe('in a project', () => {
  const outside = realpathSync(mkdtempSync(join(tmpdir(), 'vibelens-paths-')));
  const root = join(outside, 'shop');
  const FILES = {
    'src/a.js': 'a();',
    'src/App.jsx': 'const App = () => (\n  <form>\n    <Input name="a" />\n    <Input name="b" />\n  </form>\n);',
    'src/input.jsx': 'const Input = (props) =>\n  <input {...props} />;',
    'src/App.svelte': '<main>\n  <input />\n  <p></p>\n</main>',
    'apps/web/package.json': '{}',
    'apps/web/src/a.js': 'web();',
    'apps/web/src/twin.js': 'twin();',
    'apps/admin/package.json': '{}',
    'apps/admin/src/twin.js': 'twin();',
    '../secret.js': 'secret();',
  };
  for (const [file, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  symlinkSync(root, join(outside, 'link'), 'junction');
  afterAll(() => rmSync(outside, { recursive: true }));

  /** Each script's lines map to the same lines of the source that `sourceOf` gives for its URL. */
  const mapsOf = (sourceOf, project = new Project([root])) =>
    new SourceMaps(async (url) => {
      const [source, content] = sourceOf(url);
      const map = {
        version: 3,
        sources: [source],
        sourcesContent: [content],
        names: [],
        mappings: 'AAAA;AACA;AACA;AACA',
      };
      return { text: '', mapUrl: `data:application/json,${encodeURIComponent(JSON.stringify(map))}` };
    }, project);
  const trace = async (source, content, project?) =>
    placeText(
      await mapsOf(() => [source, content], project).originOf({
        url: 'http://localhost/js/main.js',
        line: 1,
        column: 1,
      }),
    );

  test.each([
    ['an absolute path', join(root, 'src/a.js'), undefined, 'src/a.js'],
    ['a path on the server', '/src/a.js', undefined, 'src/a.js'],
    ['a scoped package', 'webpack://@plants/shop/./src/a.js', undefined, 'src/a.js'],
    ["a container's path", '/app/src/a.js', 'a();', 'src/a.js'],
    ["another system's path", 'C:/code/shop/src/a.js', 'a();\r\n', 'src/a.js'],
    ['an app in a monorepo', '../src/a.js', 'web();', 'apps/web/src/a.js'],
    ['a file that two apps hold', '../src/twin.js', 'twin();', 'http://localhost/src/twin.js'],
    ["another project's file", '/other/src/a.js', 'other();', 'file:///other/src/a.js'],
    ['a neighbouring package', 'webpack://shop/../src/a.js', 'other();', 'webpack://shop/../src/a.js'],
    ['a missing file', 'webpack://shop/./src/gone.js', 'gone();', 'webpack://shop/./src/gone.js'],
  ])('a map that names %s', async (_, source, content, path) =>
    expect(await trace(source, content)).toBe(`${path}:1:1`),
  );

  test('a root that is a link takes paths under either name', async () => {
    for (const folder of ['link', 'shop'])
      expect(await trace(join(outside, folder, 'src/a.js'), undefined, new Project([join(outside, 'link')]))).toBe(
        'src/a.js:1:1',
      );
  });

  test("Vite's base is no part of the path", async () => {
    const project = new Project([root], { bases: () => ['http://localhost/js/'] });
    expect(await trace('src/a.js', undefined, project)).toBe('src/a.js:1:1');
  });

  test('a name that leaves the folder is not followed, even if a link leads back', async () => {
    expect(await readInside(root, 'src/a.js', 100)).toMatchObject({ path: 'src/a.js' });
    expect(await readInside(root, '../link/src/a.js', 100)).toBeUndefined();
    expect(await readInside(root, '../secret.js', 100)).toBeUndefined();
  });

  const maps = () => mapsOf((url) => [url, undefined]);
  const sourceOf = async (hint) => {
    const { source, usedAt } = await sourceOfElement(
      maps(),
      hint,
      { tag: 'input', attributes: {} },
      'http://localhost/',
    );
    return { source: describeSource(source), usedAt: describeSource(usedAt) };
  };
  /** From the element outwards, each owned by the next. */
  const chain = (...fibers) => fibers.reduceRight((owner, fiber) => ({ ...fiber, _debugOwner: owner }));
  const ofFiber = (fiber) => sourceOf(react.locate({ __reactFiber$1: fiber }));
  const madeAt = (file, line = 1, name = 'Part') => ({
    type: { name },
    _debugStack: {
      stack: `Error\n    at jsx (http://localhost/node_modules/react.js:1:1)\n    at http://localhost/${file}:${line}:1`,
    },
  });
  const inLibrary = madeAt('node_modules/kit.js');

  test.each([
    ['a wrapper', [madeAt('src/input.jsx', 2), madeAt('src/App.jsx', 4)], 'src/input.jsx:2:1', 'src/App.jsx:4:1'],
    [
      'a component used in its own file',
      [madeAt('src/App.jsx', 2), madeAt('src/App.jsx', 4)],
      'src/App.jsx:2:1',
      undefined,
    ],
    [
      'a page that a router shows',
      [madeAt('src/App.jsx', 2), inLibrary, madeAt('src/a.js')],
      'src/App.jsx:2:1',
      undefined,
    ],
    ['a deep library', [...Array(20).fill(inLibrary), madeAt('src/App.jsx', 3)], 'src/App.jsx:3:1', undefined],
    [
      'a package beside the project',
      [madeAt('@fs/ui/input.jsx'), madeAt('src/App.jsx', 3)],
      'src/App.jsx:3:1',
      undefined,
    ],
    ['a library alone', [inLibrary, inLibrary], undefined, undefined],
    [
      'no record',
      [{ _debugStack: { stack: 'at UnknownOwner' } }, madeAt('src/App.jsx', 3, 'Card')],
      '<Card> component',
      undefined,
    ],
  ])('React 19: an element of %s', async (_, fibers, source, usedAt) =>
    expect(await ofFiber(chain(...fibers))).toEqual({ source, usedAt }),
  );

  test('React 19: a cloned element is not used where its cloner is', async () => {
    const [made, writer] = [madeAt('src/App.jsx', 3), madeAt('src/a.js')];
    const children = { $$typeof: Symbol(), _debugStack: made._debugStack, _owner: writer };
    const slot = { ...madeAt('src/input.jsx', 2), memoizedProps: { children } };
    expect(await ofFiber(chain(made, slot))).toEqual({ source: 'src/App.jsx:3:1', usedAt: 'src/a.js:1:1' });
  });

  test('React 18: the use of a wrapper is found by its props', async () => {
    const at = (file, columnNumber) => ({ fileName: join(root, file), columnNumber });
    const input = { type: 'input', _debugSource: at('src/input.jsx', 3) };
    const use = {
      type: { render: { name: 'Input' } },
      memoizedProps: { name: 'b' },
      _debugSource: at('src/App.jsx', 5),
    };
    expect(await ofFiber(chain(input, use))).toEqual({ source: 'src/input.jsx:2:3', usedAt: 'src/App.jsx:4:5' });
  });

  test.each([
    ['Svelte 4', { line: 1, char: 9 }, 'src/App.svelte:2:3'],
    ['Svelte 5', { line: 2 }, 'src/App.svelte:2:3'],
    ['a line that holds another tag', { line: 3 }, 'src/App.svelte:2:3'],
    ['a file that is not there', { line: 2, file: 'src/Gone.svelte' }, undefined],
  ])("Svelte's place: %s", async (_, loc, source) => {
    const hint = svelte.locate({
      ownerDocument: { querySelectorAll: () => [] },
      __svelte_meta: { loc: { file: 'src/App.svelte', column: 2, ...loc } },
    });
    expect((await sourceOf(hint)).source).toBe(source);
  });
});
