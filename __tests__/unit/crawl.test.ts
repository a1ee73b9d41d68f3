import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { pageKey, shapeOf } from '../../src/check/crawl/addresses.js';
import { crawl } from '../../src/check/crawl/crawl.js';
import { barOf } from '../../src/check/crawl/off-limits.js';
import { readSitemap } from '../../src/check/crawl/sitemap.js';

const SITE = 'http://localhost:3000';
const NO_SITEMAP = { pages: [], unread: [] };
const XML = '<urlset><url><loc>https://shop.example/b</loc></url></urlset>';
const link = (path, more = {}) => ({ url: SITE + path, labels: [], acts: false, downloads: false, ...more });

test.each([
  ['/a', '/a/', true],
  ['/a', '/a#top', true],
  ['/', '/index.html', true],
  ['/', '/#/', true],
  ['/#/a', '/#!/a/', true],
  ['/a?x=1&y=2', '/a?y=2&utm_source=z&x=1', true],
  ['/#/a', '/#/b', false],
  ['/a?x=1', '/a?x=2', false],
  ['/a', '/A', false],
])('%s and %s are one page: %s', (a, b, same) => expect(pageKey(SITE + a) === pageKey(SITE + b)).toBe(same));

test.each([
  ['/orders/1', '/orders/22', true],
  ['/#/orders/1/edit', '/#/orders/2/edit', true],
  ['/u/f47ac10b-58cc-4372-a567-0e02b2c3d479', '/u/c9bf9e57-1685-4c89-bafb-ff5af830be8a', true],
  ['/list?page=1', '/list?page=2', true],
  ['/orders/1', '/orders/new', false],
  ['/orders/1', '/users/1', false],
])('%s and %s look alike: %s', (a, b, same) => expect(shapeOf(SITE + a) === shapeOf(SITE + b)).toBe(same));

test.each([
  ...[
    '/logout',
    '/users/sign_out',
    '/Account/LogOff',
    '/#/sign-out',
    '/?action=doLogout',
    '/items/3/delete',
    '/a.PDF?v=1',
  ].map((path) => [link(path), true]),
  ...['Sign out', 'Log Out (ann)', 'Abmelden', 'Se déconnecter'].map((label) => [
    link('/x', { labels: [label] }),
    true,
  ]),
  ...`/delete_post.php?id=1 /deleteItem /deleteitem?id=2 /todo/del/4 /post.php?action=trash /orders/9/cancel /cart/add?id=7
/cart/clear /index.php?delid=4 /vm/2/stop /users/3/ban /a?do=approve /#/notes/4/remove /x?_wpnonce=1a /%E5%88%A0%E9%99%A4/3 /l%C3%B6schen/3`
    .split(/\s+/)
    .map((path) => [link(path), true]),
  ...['Delete', 'Remove this item from my basket', 'Supprimer', 'Archive', '🗑'].map((label) => [
    link('/x/3', { labels: [label] }),
    true,
  ]),
  [link('/x/3', { marks: 'btn fa fa-trash' }), true],
  ...`/trash /blog/archive/2024 /users/add /orders/9 /orders/9/edit /password/reset /cancellation-policy /delivery /models/3
/docs/how-to-delete-a-branch-in-git /how-to-remove-stains /blog/archive?page=2`
    .split(/\s+/)
    .map((path) => [link(path), false]),
  [link('/trash', { labels: ['Trash'], marks: 'bi-trash' }), false],
  [link('/posts/3', { labels: ['Why we chose to remove our cookie banner'] }), false],
  [link('/x', { acts: true }), true],
  [link('/x', { downloads: true }), true],
  ...['/login', '/blog-outline', '/catalog/outdoor', '/design-office', '/deleted-items', '/docs/node.js'].map(
    (path) => [link(path), false],
  ),
])('%j is off limits: %s', (given, expected) => expect(barOf(given) !== undefined).toBe(expected));

/** Crawls a site that is a table of each page's links. */
const crawlOf = (site, most) =>
  crawl([`${SITE}/`], most, async (url) => {
    const paths = site(url.slice(SITE.length));
    return {
      url,
      status: paths ? 200 : 404,
      isHtml: true,
      links: paths?.map((path) => link(path)) ?? [],
      sitemap: NO_SITEMAP,
    };
  });
const found = async (...args) => (await crawlOf(...args)).found.map((url) => url.slice(SITE.length));

test('every kind of page, however deep, comes before a second of any', async () => {
  const posts = [...'abcdefghij'].map((name) => `/blog/${name}`);
  const site = { '/': ['/orders/1', '/orders/2', ...posts, '/help'], '/help': ['/help/faq'], '/help/faq': ['/terms'] };
  expect(await found((path) => site[path] ?? [], 6)).toEqual(['/help', '/blog/a', '/orders/1', '/help/faq', '/terms']);
  expect(await found((path) => site[path] ?? [], 99)).toHaveLength(15);
});

test('the order of the links decides nothing', () => {
  const paths = ['/a', '/a/', '/b', '/c', '/o/1', '/o/2', '/o/3', '/p/1', '/p/2', '/d#x', '/d'];
  const shuffled = fc.shuffledSubarray(paths, { minLength: paths.length });
  return fc.assert(
    fc.asyncProperty(shuffled, fc.integer({ min: 1, max: 12 }), async (order, most) => {
      const pages = await found(() => order, most);
      expect(pages).toEqual(await found(() => paths, most));
      expect(pages).toHaveLength(Math.min(most - 1, 9));
    }),
    { seed: 1 },
  );
});

test('dead links take no place, and have an end', async () => {
  const dead = Array.from({ length: 500 }, (_, at) => `/x/${at}`);
  const { found, statuses } = await crawlOf((path) => ({ '/': [...dead, '/living'], '/living': [] })[path], 3);
  expect(found).toEqual([`${SITE}/living`]);
  expect(statuses.size).toBe(53);
});

test.each(
  [
    [
      'its own origin wins',
      {
        '/sitemap.xml': `<urlset><url><loc>http://other.example/x</loc></url><url><loc> ${SITE}/a?x=1&amp;y=2 </loc></url></urlset>`,
      },
      ['/a?x=1&y=2'],
    ],
    [
      'an index that robots.txt names, and that lists itself',
      {
        '/robots.txt': 'User-agent: *\r\nSitemap: https://shop.example/all.xml\r\n',
        '/all.xml':
          '<sitemapindex><sitemap><loc>https://shop.example/all.xml</loc></sitemap><sitemap><loc>https://shop.example/1.xml</loc></sitemap></sitemapindex>',
        '/1.xml':
          '<urlset><url><loc><![CDATA[https://shop.example/b]]></loc><image:image><image:loc>https://shop.example/c</image:loc></image:image></url></urlset>',
      },
      ['/b'],
    ],
    ["an app's catch-all page", { '/sitemap.xml': '<!doctype html><div id="root">' }, []],
    ['gzipped', { '/robots.txt': 'Sitemap: /a.xml.gz', '/a.xml.gz': gzipSync(XML) }, ['/b']],
    ['in UTF-16', { '/sitemap.xml': Buffer.from(`\ufeff${XML}`, 'utf16le') }, ['/b']],
    ['in text', { '/sitemap.txt': '\ufeffhttps://shop.example/b\r\nhttps://shop.example/c\r\n' }, ['/b', '/c']],
    ['named after a BOM', { '/robots.txt': '\ufeffsitemap: /a.xml', '/a.xml': XML }, ['/b']],
    ['named and missing', { '/robots.txt': 'Sitemap: /a.xml' }, [], ['/a.xml']],
    ['damaged', { '/sitemap.xml': gzipSync(XML).subarray(0, 20) }, [], ['/sitemap.xml']],
  ].map(([name, files, paths, unread = []]) => [name, files, paths, unread]),
)('a sitemap: %s', async (_, files, paths, unread) => {
  const load = async (url) => (expect(new URL(url).origin).toBe(SITE), Buffer.from(files[new URL(url).pathname] ?? ''));
  const urls = (list) => list.map((path) => SITE + path);
  expect(await readSitemap(SITE, load)).toEqual({ pages: urls(paths), unread: urls(unread) });
});

test.each([
  [false, ['http://localhost:9/in']],
  [true, []],
])('a start that redirects to another origin, when the crawl stays home: %s', async (staysHome, expected) => {
  const links = [{ ...link('/in'), url: 'http://localhost:9/in' }];
  const visit = async (url) => ({
    url: url.replace(SITE, 'http://localhost:9'),
    status: 200,
    isHtml: true,
    links,
    sitemap: NO_SITEMAP,
  });
  expect((await crawl([`${SITE}/`], 5, visit, staysHome)).found).toEqual(expected);
});
