import { page, status, useHarness } from '../support/harness.js';

const h = useHarness();
const FORM = '<input type="password">';
const to = (location, code = 302) => status(code, { location });
const goes = (path) => page(`<p>Text</p><script>history.replaceState(0,'',${path})</script>`);
const asks = page(`<p>Text</p><script>fetch('/api/me').then(() => history.replaceState(0,'','/login'))</script>`);

beforeAll(() =>
  Object.assign(h.site.routes, {
    '/': page('Home'),
    '/form': page(FORM),
    '/sso': page('Go on'),
    '/new': page('New'),
    '/api/me': '',
  }),
);

test.each([
  ['a redirect to a password form', to('/form'), {}, 'sign-in'],
  ['a lasting one', to('/form', 301), {}, 'sign-in'],
  ['a redirect to a sign-in page with no form', to('/sso'), {}, 'sign-in'],
  ['a router that goes to one', goes("'/login'"), {}, 'sign-in'],
  ['a query that names one', goes("'?page=login'"), {}, 'sign-in'],
  ['a hash router that goes to one', page(`${FORM}<script>location.hash='/enter'</script>`), {}, 'sign-in'],
  ['steps that only scroll there', to('/form'), { steps: [{ action: 'scroll' }] }, 'sign-in'],
  [
    'a goto that is sent there',
    to('/form'),
    {
      steps: [
        { action: 'goto', value: '/new' },
        { action: 'goto', value: '/private' },
      ],
    },
    'sign-in',
  ],
  ['an unrelated mock', asks, { mocks: [{ url: '/api/items', body: '[]' }] }, 'sign-in'],
  [
    'a part of it that asks to sign in',
    page(`<p>Please sign in to continue</p><script>history.replaceState(0,'',location+'/welcome')</script>`),
    {},
    'sign-in',
  ],
  [
    'a part of it that asks for the password',
    page(`${FORM}<script>history.replaceState(0,'',location+'/password')</script>`),
    {},
    undefined,
  ],
  ['a redirect to the home page', to('/'), {}, 'elsewhere'],
  ['a redirect to another page', to('/new'), {}, 'elsewhere'],
  ['a page that has moved for good', to('/new', 308), {}, undefined],
  ['a form on the page that was asked for', page(FORM), {}, undefined],
  ['a slash and a query', goes("location+'/?a#b'"), {}, undefined],
  ['a language in front', goes("'/en'+location.pathname"), {}, undefined],
  ["a section's first page", goes("location+'/intro'"), {}, undefined],
  ['steps that use the form', to('/form'), { steps: [{ action: 'click', target: 'input' }] }, undefined],
  ['a mock that signs the user out', asks, { mocks: [{ url: '/api/me', body: 'null' }] }, undefined],
])('%s', async (_, route, args, expected) => {
  h.site.routes['/private'] = to('/form');
  const { detour, report } = await h.reply(h.add(route), { screenshot: false, ...args });
  expect([detour, String(report.notices).includes('may be a login page')]).toEqual([expected, expected === 'sign-in']);
});

test('an alias leads to another page of its section', async () => {
  Object.assign(h.site.routes, { '/docs/latest': to('/docs/v2'), '/docs/v1': to('/docs/v2'), '/docs/v2': page('Two') });
  const detourOf = async (path) => (await h.reply(path, { screenshot: false })).detour;
  expect([await detourOf('/docs/latest'), await detourOf('/docs/v1')]).toEqual([undefined, 'elsewhere']);
});
