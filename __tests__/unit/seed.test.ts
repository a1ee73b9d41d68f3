import { outOfReach, usablePart } from '../../src/browser/sessions/seed.js';
import { STORAGE_STATE } from '../../src/project/storage-state.js';

const stateOf = (cookies, origins = []) =>
  STORAGE_STATE.parse(
    JSON.stringify({
      cookies: cookies.map((cookie) => ({ name: 'a', value: 'b', ...cookie })),
      origins: origins.map((origin) => ({ origin, localStorage: [{ name: 'a', value: 'b' }] })),
    }),
  );

test('counts the cookies that are left out', () => {
  const state = stateOf([{ domain: 'localhost' }, { domain: 'example.com' }, { domain: 'localhost', expires: 1 }]);
  expect(usablePart(state)).toMatchObject({
    usable: { cookies: [{ domain: 'localhost', expires: undefined }] },
    notices: [
      expect.stringContaining('1 saved cookie for hosts that are not local'),
      expect.stringContaining('1 expired'),
    ],
  });
});

test.each([
  ['http://localhost:1', [{ domain: 'localhost', secure: true }, { domain: '127.0.0.1' }], ['http://localhost:1'], []],
  ['http://a.app.localhost', [{ domain: '.app.localhost' }], [], []],
  ['http://a.app.localhost', [{ domain: 'app.localhost' }], [], ['none for a.app.localhost']],
  ['http://app.localhost', [{ domain: '.localhost' }], [], ['none for app.localhost']],
  ['http://10.0.0.2', [{ domain: '10.0.0.2', secure: true }], [], ['1 Secure cookie']],
  ['https://10.0.0.2', [{ domain: '10.0.0.2', secure: true }], [], []],
  ['http://localhost:2', [], ['http://localhost:1'], ['for http://localhost:1 and none for http://localhost:2']],
])('what %s cannot see of %j and %j', (url, cookies, origins, expected) =>
  expect(outOfReach(stateOf(cookies, origins), url)).toEqual(expected.map((text) => expect.stringContaining(text))),
);
