import fc from 'fast-check';
import { URL_LIST } from '../../src/project/url-list.js';

const [A, B] = ['http://localhost:3000/a', 'localhost:3000/b?ids=1,2'];

test.each([
  ['trailing commas', `${A},\n${B},`],
  ['a trailing semicolon', `${A} ;\n${B}`],
  ['labels after a tab', `${A}\tHome page\n${B}\t200`],
  ['labels and row numbers before a tab', `Home\t${A}\n2\t${B}`],
  ['quotes of any kind', `'${A}'\n“${B}”`],
  ['quotes and commas', `  "${A}",\n  \`${B}\`,`],
  ['quotes and labels', `"${A}","Home, sweet"\n<${B}> Orders`],
  ['a header', `URL\n${A}\n${B}`],
  ['a table with commas', `Page,Page URL,Status\nHome,${A},200\n,,\n"a ""b"", c","${B}",`],
  ['a table with semicolons', `"url";"name"\n${A};Home page\n${B};Orders`],
  ['a table with tabs', `name\turl\treferrer\n\t${A}\t${B}\nOrders\t${B}`],
  ["a spreadsheet's comments", `"# pages, all"\n${A}\u200b\n""\n${B}`],
])('reads the URLs alone from %s', (_, text) => expect(URL_LIST.parse(text)).toEqual([A, B]));

test.each([
  '5173',
  '/about',
  'example.com',
  '[::1]:3000/a',
  ':3000/?q=red%20shoes&tags=a,B,Cd',
  ':3000/?next=a,http://localhost:3000/',
  ':3000/?q="a"',
  ':3000/map/@52.1,4.3,12z',
  ':3000/tags/a,b',
  ':3000/a;jsessionid=1',
  ":3000/o'brien",
  ':3000/#/a,b',
])('keeps %s whole', (url) => {
  expect(URL_LIST.parse(url)).toEqual([url]);
  expect(URL_LIST.parse(`${url}\n${A}`)).toEqual([url, A]);
});

test('keeps a list of coordinates whole', () =>
  expect(URL_LIST.parse(':3000/at/1.5,2\n:3000/at/3,4')).toEqual([':3000/at/1.5,2', ':3000/at/3,4']));

test.each([
  [`${A}\n\n${A} Home`, 'line 3 has a space'],
  [`${A}\n${A}, Home`, 'line 2 has a space'],
  [`${A}\n${A},Home`, 'line 2 has a comma'],
  [`${A},home\n${A},orders`, 'line 1 has a comma'],
  [`${A},200\n${A},404`, 'line 1 has a comma'],
  ['localhost:3000,home', 'line 1 has a comma'],
  [`${A}\n${B},`, 'line 2 ends in a comma'],
  [`${A},${A}`, 'line 1 has a URL after a comma'],
  [`${A}\t${B}`, 'line 1 holds more than one URL'],
  [`"${A}`, 'line 1 has a quote'],
  [`Our pages\n${A}`, 'line 1 holds no URL'],
  [`url,name\n${B},Orders`, 'line 2 has more columns'],
  ['url', 'lists no URL'],
])('refuses %j: %s', (text, cause) => expect(() => URL_LIST.parse(text)).toThrow(cause));

test('double quotes keep any URL whole', () =>
  fc.assert(
    fc.property(
      fc.stringMatching(/^[a-zA-Z\d ,;?&='/]*[a-z,;]$/),
      fc.constantFrom('', ',', '\tHome'),
      (rest, after) => {
        expect(URL_LIST.parse(`"${A}${rest}"${after}`)).toEqual([A + rest]);
      },
    ),
    { seed: 1 },
  ));
