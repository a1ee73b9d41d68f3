// The table of properties with no effect, against what the browser lays out.
import { pageScript } from '../../src/browser/tab/page-scripts.js';
import { whyInert } from '../../src/gather/focus/contexts.js';
import { BROWSERS, launchUnguarded } from '../support/escapes.js';

const DECLARATIONS =
  `flex-direction:column flex-wrap:wrap flex-grow:1 flex-basis:70px grid-template-columns:9px grid-auto-flow:column
  grid-column-start:2 justify-items:end justify-self:end order:2 align-self:end align-items:end justify-content:end align-content:end
  row-gap:9px column-gap:9px column-span:all vertical-align:9px width:170px min-width:170px max-width:9px height:90px height:90%
  min-height:90px aspect-ratio:1 overflow-x:scroll translate:9px margin-top:9px margin-left:9px padding-top:9px float:right clear:both
  top:9px content-visibility:hidden table-layout:fixed border-collapse:collapse border-top-width:9px line-height:70px`
    .split(/\s+/)
    .map((text) => text.split(':'));
const INSIDE = '<i>a</i><u style="display:block;width:30px">b c</u>';
const DISPLAYS =
  'inline inline-block block flex inline-flex grid list-item table table-row table-cell ruby contents -webkit-box';
const SUBJECTS = [
  ...DISPLAYS.split(' ').map((display) => `<div id="x" style="display:${display}">${INSIDE}</div>`),
  ...[
    'float:left',
    'position:absolute',
    'columns:2',
    'height:80px;width:200px',
    'writing-mode:vertical-rl;display:inline',
  ].map((style) => `<div id="x" style="${style}">${INSIDE}</div>`),
  ...['button', 'fieldset', 'details', 'canvas', 'svg', 'select'].flatMap((tag) =>
    ['display:inline', 'display:block;height:80px;width:200px'].map(
      (style) => `<${tag} id="x" style="${style}">${INSIDE}</${tag}>`,
    ),
  ),
];
const PAGES = ['block', 'flex', 'grid', 'inline', '-webkit-box'].flatMap((display) =>
  SUBJECTS.map(
    (subject) =>
      `<main style="display:${display};min-height:200px"><b style="float:left">a</b>a${subject}<b>z</b></main>`,
  ),
);

/** For each page, the element's context and which declarations move a box. */
const EXPERIMENT = `(pages, declarations) => pages.map((html) => {
  document.body.innerHTML = html;
  const x = document.getElementById('x');
  const boxes = () => JSON.stringify([...document.body.querySelectorAll('*')].map((at) => at.getBoundingClientRect()));
  const [before, { cssText }] = [boxes(), x.style];
  return declarations.map(([name, value]) => {
    if (x.style.getPropertyValue(name)) return {};
    x.style.setProperty(name, value);
    const tried = { context: bundle.focus.contextOf(bundle.tab.refOf(x)), moves: boxes() !== before };
    x.style.cssText = cssText;
    return tried;
  });
})`;

test('no declaration that is called inert moves a box', async () => {
  const browser = await launchUnguarded(BROWSERS[0]);
  try {
    const tab = await browser.newPage();
    await tab.setContent('<!doctype html><body>');
    const results = JSON.parse(
      await tab.evaluate(
        `${pageScript('world')};JSON.stringify((${EXPERIMENT})(...${JSON.stringify([PAGES, DECLARATIONS])}))`,
      ),
    );
    const claims = PAGES.flatMap((html, page) =>
      DECLARATIONS.flatMap(([name, value], at) => {
        const { context, moves } = results[page][at];
        return context && whyInert(name, value, context) ? { name, html, moves } : [];
      }),
    );
    expect(claims.filter(({ moves }) => moves).map(({ name, html }) => `${name} ${html.replace(INSIDE, '')}`)).toEqual(
      [],
    );
    expect(new Set(claims.map(({ name }) => name))).toEqual(new Set(DECLARATIONS.map(([name]) => name)));
  } finally {
    await browser.close();
  }
});
