import fc from 'fast-check';
import { fitOutline } from '../../src/gather/dom/page/outline.js';
import { PLACE, printWhole, textPiece } from '../../src/gather/dom/page/piece.js';

const SEEDED = { seed: 1, numRuns: 300 };
const CELL = 'whitespace-nowrap p-2 align-middle text-muted-foreground';
const LINK = 'flex w-full items-center gap-2 overflow-hidden rounded-md';

/** `open` is the inside of the opening tag. */
function element(open, children = [], place: number = PLACE.screen) {
  const [tag] = open.split(' ');
  return {
    ...textPiece(`<${open}>`),
    tag,
    close: `</${tag}>`,
    kind: { a: 'control', button: 'control', td: 'content' }[tag] ?? 'box',
    place,
    children: children.map((child) => (typeof child === 'string' ? { ...textPiece(child), place } : child)),
  };
}
const fit = (children, budget) => fitOutline({ ...textPiece(''), children: [element('body', children)] }, budget);
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const table = (rows, place = PLACE.screen) =>
  element(
    'table',
    times(rows, (row) =>
      element(
        'tr',
        times(4, (column) => element(`td class="${CELL}"`, [`${row}.${column}`], place)),
        place,
      ),
    ),
    place,
  );

test('any tree fits its budget, balanced, with only its own attributes and every lost text marked', () => {
  const place = fc.constantFrom(...Object.values(PLACE));
  const text = fc.string({ unit: fc.constant('x'), minLength: 1, maxLength: 60, size: 'max' });
  const tree = (depth) =>
    fc.record({
      tag: fc.constantFrom('div', 'div', 'span', 'h2', 'td', 'button'),
      attributes: fc.subarray(['role="tab"', 'hidden', 'style="top:0"']),
      list: fc.constantFrom('', 'row', CELL, LINK),
      place,
      children: fc.array(depth ? fc.oneof(text, tree(depth - 1)) : text, { maxLength: depth ? 11 : 2, size: 'max' }),
    });
  fc.assert(
    fc.property(tree(3), fc.integer({ min: 60, max: 12_000 }), (root, budget) => {
      // Each tag name is unique, but for the wrappers', so that a printed tag can be traced to its element.
      const opens = new Map();
      const build = ({ tag, attributes, list, place, children }) => {
        const name = tag === 'span' ? `e${opens.size}` : tag;
        const open = [name, ...(list ? [`class="${list}"`] : []), ...attributes].join(' ');
        if (name !== tag) opens.set(name, { open, list });
        return element(
          open,
          children.map((child) => (typeof child === 'string' ? child : build(child))),
          place,
        );
      };
      const whole = build(root);
      const html = fit([whole], budget);
      expect(html.length).toBeLessThanOrEqual(budget);

      const stack = [];
      const labels = new Map();
      const faults = [];
      for (const [tag, slash, name, rest, label] of html.matchAll(/<(\/?)(\w+)([^>]*)>(?:<!--(c\d+)-->)?/g)) {
        if (!slash) stack.push(name);
        else if (stack.pop() !== name) faults.push(tag);
        if (label && !labels.has(label)) labels.set(label, /class="([^"]*)"/.exec(rest)?.[1]);
        const real = !slash && opens.get(name);
        if (real && label && labels.get(label) !== real.list) faults.push(tag);
        if (real && rest.match(/ \w+(="[^"]*")?/g)?.some((attribute) => !real.open.includes(attribute)))
          faults.push(tag);
      }
      expect([...faults, ...stack]).toEqual([]);
      const letters = (markup) => markup.replace(/<[^>]*>/g, '').length;
      if (letters(html) < letters(printWhole(whole))) expect(html).toMatch(/<!-- \d+ (cut|more like this) -->/);
    }),
    SEEDED,
  );
});

test('the screen comes before classes, the rest of the page and what is hidden', () => {
  const html = fit([element('nav', ['Closed'], PLACE.hidden), table(200, PLACE.page), table(20)], 1600);
  expect(html).toContain(
    times(20, (row) => `<tr>${times(4, (at) => `<td>${row}.${at}</td>`).join('')}</tr>`)
      .slice(1)
      .join(''),
  );
  expect(html).not.toContain('Closed');
});

test('a screen that does not fit is shared out, after any popup', () => {
  const dialog = element(
    'dialog',
    times(30, (at) => element('button', [`Pick ${at}`], PLACE.popup)),
    PLACE.popup,
  );
  const html = fit([table(100), element('footer', [element('button', ['Next'])]), dialog], 2000);
  expect(html.match(/Pick \d+/g)).toHaveLength(30);
  expect(html).toMatch(/>0\.0<.*more like this.*>99\.3<.*<button>Next<\/button>/);
});

test('a repeated class list is printed once, and what is hidden gets the rest', () => {
  const html = fit([table(20), element('nav', ['Closed'], PLACE.hidden)], 3000);
  expect(html.split(CELL)).toHaveLength(2);
  expect(html).toContain(`<td class="${CELL}"><!--c1-->0.0</td><td><!--c1-->0.1</td>`);
  expect(html).toContain('<nav>Closed</nav>');
});

test('wrappers go, but never so that two texts join', () => {
  const wrapped = (text) => element('div', [element('div', [element('span', [text])])]);
  const item = () => element('li', [wrapped('1'), wrapped('2'), element('div', [element('button', ['3'])])]);
  const html = fit([element('ul', times(20, item))], 600);
  expect(html).toContain('<li><div>1</div><div>2</div><button>3</button></li>');
});
