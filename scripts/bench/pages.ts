import type { Route } from '../lib/serve.js';

const repeat = (count: number, item: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => item(at)).join('');
const page = (body: string, style = '') =>
  `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Bench</title><style>body{font:16px sans-serif}${style}</style>${body}`;
/** Five nodes a row. */
const rows = (nodes: number) =>
  page(
    `${repeat(nodes / 5, (at) => `<div class="row"><b>Item ${at}</b><a href="#${at}">Open</a></div>`)}<footer>Finished</footer>`,
  );

const GRID = `main{display:grid;gap:16px;grid-template-columns:1fr}article{padding:16px;border:1px solid #ccc}nav{display:none}
  @media(min-width:576px){main{grid-template-columns:1fr 1fr}}@media(min-width:768px){nav{display:flex;gap:8px;width:790px}}
  @media(min-width:992px){main{grid-template-columns:repeat(3,1fr)}}@media(min-width:1200px){main{grid-template-columns:repeat(4,1fr)}}`;

/** Each page is complete when it shows "Finished". */
export const ROUTES: Record<string, Route> = {
  '/static': page(
    `<h1>Plants</h1><ul>${repeat(12, (at) => `<li><a href="#${at}">Plant ${at}</a></li>`)}</ul><p>Finished</p>`,
  ),
  '/late': page(`<p id="o">Loading…</p><script>fetch('/data').then(r=>r.text()).then(t=>o.textContent=t)</script>`),
  '/data': (_, response) => setTimeout(() => response.end('Finished'), 600),
  '/modules': page(
    `<p id="o"></p><script type="module">${repeat(500, (at) => `import '/m${at}.js';`)}o.textContent='Finished'</script>`,
  ),
  ...Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`/m${at}.js`, `export const value = ${at};`])),
  '/2000': rows(2000),
  '/20000': rows(20_000),
  '/ordinary': page(
    `<nav>${repeat(6, (at) => `<a href="#${at}">Section ${at}</a>`)}</nav><main>${repeat(60, (at) => `<article><h2>Card ${at}</h2><p>Some words that wrap over a few lines when the card gets narrow.</p><button>Buy</button></article>`)}</main>`,
    GRID,
  ),
};
