// cdnjs names its libraries itself. Most have the same name on npm, in lower case. Pure.

const RENAMED = new Map(
  Object.entries({
    'angular.js': 'angular',
    'backbone.js': 'backbone',
    'clipboard.js': 'clipboard',
    'dat-gui': 'dat.gui',
    'fabric.js': 'fabric',
    'filesaver.js': 'file-saver',
    'handlebars.js': 'handlebars',
    'highlight.js': '@highlightjs/cdn-assets',
    htmx: 'htmx.org',
    jqueryui: 'jquery-ui-dist',
    'limonte-sweetalert2': 'sweetalert2',
    'lodash.js': 'lodash',
    'materialdesign-webfont': '@mdi/font',
    materialize: 'materialize-css',
    'moment.js': 'moment',
    'mustache.js': 'mustache',
    normalize: 'normalize.css',
    'p5.js': 'p5',
    'pdf.js': 'pdfjs-dist',
    picocss: '@picocss/pico',
    'plotly.js': 'plotly.js-dist-min',
    prism: 'prismjs',
    'socket.io': 'socket.io-client',
    sortable: 'sortablejs',
    'toastr.js': 'toastr',
    'twitter-bootstrap': 'bootstrap',
    'underscore.js': 'underscore',
  }),
);

/** From this major version on, the library has this package. */
const MOVED = new Map<string, [major: number, name: string]>([
  ['babel-standalone', [7, '@babel/standalone']],
  ['font-awesome', [5, '@fortawesome/fontawesome-free']],
  ['popper.js', [2, '@popperjs/core']],
]);

export function cdnjsPackage(library: string, version: string): { name: string; range: string } {
  const key = library.toLowerCase();
  if (key === 'three.js' || key === 'threejs') return { name: 'three', range: version.replace(/^r?(\d+)$/, '0.$1') };
  // Only since 1.13 does jQuery UI's own package have the builds and the themes.
  if (key === 'jqueryui' && !/^1\.(\d|1[0-2])\./.test(version)) return { name: 'jquery-ui', range: version };
  const [major = Infinity, moved = key] = MOVED.get(key) ?? [];
  return { name: parseInt(version) >= major ? moved : (RENAMED.get(key) ?? key), range: version };
}
