import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { followsFromBlocked, markErrors } from '../../src/offline/blocked/errors.js';
import { sizeInUrl } from '../../src/offline/blocked/picture-size.js';
import { routeOf } from '../../src/offline/cdn/routes.js';
import { unpkgEntry } from '../../src/offline/cdn/unpkg.js';
import { VendorCache } from '../../src/offline/vendor/cache.js';
import { quoted } from '../../src/offline/vendor/command-text.js';
import { specLabel, specOf } from '../../src/offline/vendor/spec.js';
import { writeFiles } from '../support/registry.js';

const CDNJS = 'cdnjs.cloudflare.com/ajax/libs';

test.each([
  ['unpkg.com/lucide', 'mirror lucide@latest'],
  ['cdn.jsdelivr.net/npm/@tailwindcss/browser@4', 'mirror @tailwindcss/browser@4'],
  ['cdn.jsdelivr.net/npm/alpinejs@3.x.x/dist/cdn.min.js', 'mirror alpinejs@3.x.x'],
  ['cdn.jsdelivr.net/npm/d3@%5E7/+esm', 'module d3@^7'],
  ['unpkg.com/htm@next?module', 'module htm@next'],
  ['esm.sh/v135/*react-dom@18&dev/client', 'module react-dom@18'],
  ['esm.sh/katex@0.16/dist/katex.css', 'copy katex@0.16'],
  [`${CDNJS}/three.js/r128/three.min.js`, 'copy three@0.128'],
  [`${CDNJS}/Chart.js/4.4.0/chart.umd.min.js`, 'copy chart.js@4.4.0'],
  [`${CDNJS}/font-awesome/4.7.0/css/font-awesome.css`, 'copy font-awesome@4.7.0'],
  [`${CDNJS}/font-awesome/6.5.0/css/all.css`, 'copy @fortawesome/fontawesome-free@6.5.0'],
  ['code.jquery.com/jquery-3.5.1.slim.min.js', 'copy jquery@3.5.1'],
  ['code.jquery.com/ui/1.12.1/jquery-ui.js', 'copy jquery-ui-dist@1.12.1'],
  ['cdn.jsdelivr.net/gh/user/repository/a.js', undefined],
  ['esm.sh/gh/user/repository', undefined],
  ['unpkg.com.invalid/react', undefined],
  ['unpkg.com/-g', undefined],
  ['unpkg.com/a@github:user', undefined],
  ['unpkg.com/a.tgz', undefined],
  [`${CDNJS}/jquery/--force/a.js`, undefined],
  [`${CDNJS}/cannon.js/0.6.2/cannon.min.js`, 'copy cannon@0.6.2'],
  [`${CDNJS}/ace/1.32.0/ace.js`, 'copy ace-builds@1.32.0'],
  [`${CDNJS}/wow/1.1.2/wow.min.js`, 'copy wowjs@1.1.2'],
  ['ajax.googleapis.com/ajax/libs/webfont/1.6.26/webfont.js', 'copy webfontloader@1.6.26'],
  [`${CDNJS}/left-pad/1.0.0/a.js`, 'unknown'],
  [`${CDNJS}/chart.js/4.4.0/chart.umd.js`, 'unknown'],
])('%s stands for %s', (url, expected) => {
  const route = routeOf(`https://${url}`);
  expect(route?.spec ? `${route.kind} ${specLabel(route.spec)}` : route?.kind).toBe(expected);
});

test.each([
  ['mathjs/12.4.0/math.js', 'lib/browser/'],
  ['lottie-web/5.12.2/lottie.min.js', 'build/player/'],
  ['slick-carousel/1.8.1/slick.css', 'slick/'],
  ['remixicon/3.5.0/remixicon.css', 'fonts/'],
  ['luxon/3.4.4/luxon.min.js', 'build/global/'],
  ['three.js/r128/examples/js/controls/OrbitControls.js', undefined],
])('cdnjs takes %s from %s', (path, folder) => {
  const { shelves, file } = routeOf(`https://${CDNJS}/${path}`);
  expect(shelves.find(({ holds }) => holds(file))?.folder).toBe(folder);
});

test.each([
  [{ unpkg: 'u.js', exports: 'e.js', main: 'm.js' }, '', 'u.js'],
  [{ exports: { '.': { import: './i.js', default: './d.js' } }, main: 'm.js' }, '', './d.js'],
  [{ exports: { import: './i.js' }, browser: 'b.js', main: 'm.js' }, '', 'm.js'],
  [{ exports: { './css': { default: './a.css' } }, main: 'm.js' }, '/css', './a.css'],
  [{ exports: { './*': './dist/*' }, main: 'm.js' }, '/a.js', undefined],
])('unpkg, for %j and "%s"', (manifest, path, file) => expect(unpkgEntry(manifest, path)).toBe(file));

test.each([
  ['css?family=Open+Sans:300,700i|Lora', ['Open Sans 300 700i', 'Lora 400']],
  ['css2?family=Inter:ital,wght@0,400;1,600&family=Lora', ['Inter 400 600i', 'Lora 400']],
  ['css2?family=Inter:wght@100..900', ['variable Inter 100']],
  ["css2?family=A'}b&family=..%2Fc", undefined],
])('Google Fonts %s', (rest, expected) => {
  const families = routeOf(`https://fonts.googleapis.com/${rest}`)?.families.map(({ name, faces, variable }) =>
    [...(variable ? ['variable'] : []), name, ...faces.map(({ weight, italic }) => weight + (italic ? 'i' : ''))].join(
      ' ',
    ),
  );
  expect(families).toEqual(expected);
});

test('whatever passes as a package is no flag, path, URL or archive', () => {
  const piece = fc.constantFrom(...'a 1 1.0.0 . .. / \\ @ - : # ^ ~ * x .tgz file: git+ npm: \n $ ;'.split(' '), ' ');
  const text = fc.string({ unit: piece, maxLength: 4 });
  fc.assert(
    fc.property(fc.oneof(text, fc.constant('a')), text, (name, range) => {
      if (!specOf(name, range)) return;
      expect(name).toMatch(/^(@\w[^/]*\/)?\w[^/]*$/);
      expect(name + range).not.toMatch(/[\\:#\n$;]|\.tgz$/);
      expect(range).not.toMatch(/^[.-]|\//);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  [{ 'cache.json': '{"format":"vibelens-vendor-cache","version":2}' }, /version 2, and this VibeLens reads version 1/],
  [{ 'cache.json': '{"format":"vibelens-vendor-cache"}' }, /version is not a number/],
  [{ 'cache.json': '{"format":' }, /damaged, as it is not valid JSON/],
  [{ 'cache.json': 'null' }, /not of the format/],
  [{ 'notes.txt': '' }, /other files and no cache\.json/],
])('a cache with %j is refused, with the cause', async (files, cause) => {
  const folder = mkdtempSync(join(tmpdir(), 'cache-'));
  writeFiles(folder, files);
  await expect(new VendorCache(folder).exists()).rejects.toThrow(cause);
  rmSync(folder, { recursive: true });
});

test('a URL in the command stays one word', () => {
  expect(quoted("http://localhost/?a=$(b)&c='", 'linux')).toBe(`'http://localhost/?a=$(b)&c='\\'''`);
});

const undefinedName = (name) => `ReferenceError: ${name} is not defined`;

test.each([
  [undefinedName('tailwind'), 'cdn.tailwindcss.com/', true],
  [undefinedName('ReactDOM'), 'unpkg.com/react-dom@18/umd/react-dom.development.js', true],
  [undefinedName('$'), 'code.jquery.com/jquery-3.7.1.js', true],
  [undefinedName('Stripe'), 'js.stripe.com/v3/', true],
  [undefinedName('ChartDataLabels'), 'cdn.jsdelivr.net/npm/chartjs-plugin-datalabels@2', true],
  ['TypeError: $(...).DataTable is not a function', 'cdn.datatables.net/2.0.0/js/dataTables.js', true],
  [
    "TypeError: Cannot read properties of undefined (reading 'createClient')",
    'unpkg.com/@supabase/supabase-js@2',
    true,
  ],
  ['TypeError: Failed to fetch dynamically imported module: https://esm.sh/a', 'esm.sh/a', true],
  [undefinedName('google'), 'accounts.google.com/gsi/client', true],
  [undefinedName('account'), 'accounts.google.com/gsi/client', false],
  [undefinedName('checkout'), 'checkout.razorpay.com/v1/checkout.js', false],
  [undefinedName('widget'), 'assets.calendly.com/assets/external/widget.js', false],
  [undefinedName('table'), 'unpkg.com/bootstrap-table/dist/bootstrap-table.js', false],
  [undefinedName('form'), 'js.hsforms.net/forms/v2.js', false],
  [undefinedName('google'), 'ajax.googleapis.com/ajax/libs/jquery/3.7.1/jquery.js', false],
  [undefinedName('React'), 'unpkg.com/react-dom@18/umd/react-dom.development.js', false],
  [undefinedName('modal'), 'cdn.jsdelivr.net/npm/bootstrap@4/dist/js/bootstrap.js', false],
  [undefinedName('chart'), 'cdn.jsdelivr.net/npm/chart.js', false],
  [undefinedName('chartData'), 'cdn.jsdelivr.net/npm/chart.js', false],
  [undefinedName('Chart'), 'unpkg.com/lucide', false],
  [undefinedName('$'), 'unpkg.com/lucide', false],
  [undefinedName('data'), 'cdn.invalid/data/app.js', false],
  ["TypeError: Cannot read properties of undefined (reading 'map')", 'unpkg.com/@supabase/supabase-js@2', false],
  ["ReferenceError: Cannot access 'a' before initialization", 'unpkg.com/lucide', false],
])('%s, with %s blocked: follows is %s', (text, script, expected) => {
  const [marked] = markErrors([text], { scripts: [`https://${script}`], reads: [['supabase', 'createClient']] });
  expect(followsFromBlocked(marked)).toBe(expected);
});

test('a variable that a stopped script never reached follows too, in that file only', () => {
  const early = "ReferenceError: Cannot access 'a' before initialization";
  const texts = [
    `${undefinedName('Chart')}\n    at a.js:1:1`,
    `${early}\n    at f (a.js:9:1)`,
    `${early}\n    at b.js:1:1`,
  ];
  const marked = markErrors(texts, { scripts: ['https://unpkg.com/chart.js'], reads: [] });
  expect(marked.map(followsFromBlocked)).toEqual([true, true, false]);
});

test.each([
  ['picsum.photos/seed/12/400/300', 400, 300],
  ['picsum.photos/200', 200, 200],
  ['placehold.co/600x400/000/fff', 600, 400],
  ['i.pravatar.cc/150?img=3', 150, 150],
  ['images.unsplash.com/photo-1551434678?w=800&q=80', 800, undefined],
  ['example.invalid/2024/05/a.jpg', undefined, undefined],
])('%s asks for %s by %s', (url, width, height) => {
  expect(sizeInUrl(`https://${url}`)).toEqual({ width, height });
});
