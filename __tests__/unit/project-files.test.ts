import {
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pictureFile, writePicture } from '../../src/gather/save/picture-file.js';
import { filesToUpload } from '../../src/look/steps/upload-file.js';

// The root itself lies in a dot folder, which is its owner's business.
const top = realpathSync(mkdtempSync(join(tmpdir(), '.vibelens-files-')));
const root = join(top, 'app');
const PNG = Buffer.from('89504e470d0a1a0a00', 'hex');
const files = {
  'outside.png': PNG,
  'app-two/a.png': PNG,
  'app/a.png': PNG,
  'app/data/a b.csv': 'a',
  'app/.env': 'a',
  'app/.git/a.png': PNG,
  'app/text.png': 'not a picture',
  'app/empty.png': '',
  'app/folder.png/a': '',
};
for (const [name, content] of Object.entries(files)) {
  mkdirSync(dirname(join(top, name)), { recursive: true });
  writeFileSync(join(top, name), content);
}
const links = {
  'out.png': '../outside.png',
  up: '..',
  git: '.git',
  'env.png': '.env',
  'gone.png': '../gone.png',
  'loop.png': 'loop.png',
  same: 'data',
  'csv.png': 'data/a b.csv',
};
for (const [name, to] of Object.entries(links)) symlinkSync(to, join(root, name));
symlinkSync(root, join(top, 'alias'));
afterAll(() => rmSync(top, { recursive: true }));

const refusal = (problem) => ({ code: 'INVALID_ARGUMENT', message: expect.stringContaining(problem) });

describe.each([
  ['upload', filesToUpload],
  ['saveTo', pictureFile],
])('%s refuses', (_, check) => {
  test.each([
    ['../outside.png', 'not a path under'],
    ['data/../../outside.png', 'not a path under'],
    [join(top, 'outside.png'), 'not a path under'],
    [join(top, 'app-two/a.png'), 'not a path under'],
    ['a\0.png', 'not a path under'],
    ['out.png', 'through a link'],
    ['up/outside.png', 'through a link'],
    ['up/new/new.png', 'through a link'],
    ['gone.png', 'through a link'],
    ['loop.png', 'through a link'],
    ['.new.png', 'dotfile'],
    ['.git/a.png', 'dot folder'],
    ['git/a.png', 'dot folder'],
    ['env.png', 'dotfile'],
  ])('%j', (name, problem) => expect(check(name, [root])).rejects.toMatchObject(refusal(problem)));

  test.each([[[]], [[join(top, 'missing')]]])('everything with the roots %j', (roots) =>
    expect(check('a.png', roots)).rejects.toMatchObject({
      ...refusal('no project root'),
      nextStep: expect.stringContaining('--root'),
    }),
  );
});

test.each([
  'data/a b.csv',
  './data/../data/a b.csv',
  'same/a b.csv',
  join(root, 'data/a b.csv'),
  join(top, 'alias/data/a b.csv'),
])('upload takes %j', async (name) =>
  expect(await filesToUpload(name, [join(top, 'app-two'), join(top, 'alias')])).toEqual([join(root, 'data/a b.csv')]),
);

test.each(['missing.csv', 'data'])('upload refuses %j', (name) =>
  expect(filesToUpload(name, [root])).rejects.toMatchObject(refusal('not a file')),
);

test.each([
  ['a.png', 'not replaced'],
  ['text.png', 'not replaced'],
  ['empty.png', 'not replaced'],
  ['folder.png', 'not replaced'],
  ['csv.png', 'not replaced'],
  ['text.png/a.png', 'where a folder'],
  ['a.gif', 'does not end in'],
])('saveTo refuses %j', (name, problem) => expect(pictureFile(name, [root])).rejects.toMatchObject(refusal(problem)));

test.each(['new/deep/a.JPG', 'new/a.png'])(
  'saveTo makes %s, and replaces it until someone has edited it',
  async (name) => {
    const path = join(root, name);
    const save = async (text) => writePicture(await pictureFile(name, [root]), btoa(text.repeat(9)));
    await save('first');
    linkSync(path, join(top, `hard-${name.length}`));
    await save('second');
    expect(readFileSync(path, 'latin1')).toMatch(/^second/);
    expect(readFileSync(join(top, `hard-${name.length}`), 'latin1')).toMatch(/^first/);
    writeFileSync(path, readFileSync(path).fill('x', 0, 1));
    await expect(save('third')).rejects.toMatchObject(refusal('not replaced'));
    expect(readdirSync(dirname(path)).filter((file) => file.startsWith('.'))).toEqual([]);
  },
);
