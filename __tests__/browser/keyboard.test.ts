import { useHarness } from '../support/harness.js';

const h = useHarness({ 'allow-evaluate': true });
const ARGS = { screenshot: false, maxDomChars: 0, include: ['keyboard'] };
const walk = async (body, args = {}) => (await h.look(body, { ...ARGS, ...args })).keyboard;
const FORM =
  '<a href="#a">Home</a><label>Name <input id="name"></label><input type="date" aria-label="Day"><button id="save">Save</button>';
const modal = (tag) =>
  `${FORM}<${tag} id="box" role="dialog" aria-modal="true"><button id="yes">Yes</button><button>No</button></${tag}>`;

test('lists the stops of a sound page, and no problem', async () =>
  expect(await walk(FORM)).toEqual({
    stops: ['link "Home"', 'input "Name"', 'input "Day"', 'button "Save"'],
    problems: [],
  }));

test('stays in an open dialog', async () => {
  const { stops, problems } = await walk(`${modal('dialog')}<script>box.showModal()</script>`);
  expect([stops.sort(), problems]).toEqual([['button "No"', 'button "Yes"'], []]);
});

test.each([
  ['<style>#save { outline: none }</style>', '#save', /nothing shows/],
  ['<style>#save { opacity: 0 }</style>', '#save', /cannot be seen/],
  ['<style>#save { position: fixed; left: -300px }</style>', '#save', /off the screen/],
  [
    '<style>#save { position: fixed; bottom: 0 }</style><p id="bar" style="position: fixed; inset: auto 0 0; margin: 0; height: 60px; background: #eee">Cookies</p>',
    '#save',
    /behind #bar/,
  ],
  [
    `<script>document.getElementById('name').onkeydown = (event) => event.preventDefault()</script>`,
    '#name',
    /trapped/,
  ],
  ['<div id="tile" style="cursor: pointer; width: 80px" onclick="void 0">Open</div>', '#tile', /no key reaches/],
  [`${modal('div').replace(FORM, '')}<script>yes.focus()</script>`, '#box', /focus leaves this dialog/],
])('%s', async (fault, selector, detail) =>
  expect((await walk(FORM + fault)).problems).toMatchObject([{ selector, detail: expect.stringMatching(detail) }]),
);

test.each([
  '<style>#save { outline: none } #save:focus-visible { box-shadow: 0 0 0 3px blue }</style>',
  '<script>document.onclick = onclick = () => {}</script>',
  '<style>a { position: absolute; top: -99px } a:focus { top: 0 }</style>',
  '<div style="cursor: pointer" onclick="void 0"><a href="#b">A card with its link</a></div>',
])('is silent on %s', async (extra) => expect((await walk(FORM + extra)).problems).toEqual([]));

test('activates nothing, and puts focus and scroll back', async () => {
  const path = h.add(
    `<!doctype html><body onclick="document.title = 'clicked'">${FORM}<button style="display: block; margin-top: 3000px">End</button><script>save.focus()</script>`,
  );
  await h.reply(path, { ...ARGS, live: true });
  const state = { action: 'evaluate', value: '[document.activeElement.id, scrollY, document.title].join()' };
  const { report } = await h.reply(path, { screenshot: false, live: true, steps: [state] });
  expect(report.steps[0].result).toContain('save,0,');
  expect(report.summary.pageTitle).not.toBe('clicked');
});
