import { namesOutsideAddress } from '../../src/gather/css/mistakes.js';

test.each([
  ['a { background: url(https://example.com/a.png) }', true],
  ['a { background: \\75rl(//example.com/a.png) }', true],
  ['a { --b: "\\68ttp:example.com"; background: image-set(var(--b) 1x) }', true],
  ['a { background: url(/a.png), url("http://localhost:3000/b.png"); font-family: "Open Sans" }', false],
  [`a { background: url("data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>") } /* https://a.com */`, false],
])('%s names an outside address: %s', (css, expected) => expect(namesOutsideAddress(css)).toBe(expected));
