import { runsIn, wholeOf } from '../../src/sources/find-class.js';
import { isStable, isUtility } from '../../src/util/class-names.js';

const words = (list) => list.trim().split(/\s+/);

test.each(
  words(`rounded-xl whitespace-nowrap inline-flex flex fixed z-50 top-0 size-4 min-w-0 shrink-0 grid-cols-3 sr-only
    select-none overflow-hidden from-blue-500 tw-flex d-flex col-md-6 MuiPaper-root MuiButton-sizeSmall`),
)('%s says how an element looks', (name) => expect(isUtility(name)).toBe(true));

test.each(
  words(`banner card top-bar select-plan order-summary table-wrapper content list-item grid-item row btn-primary
    MuiDialog-paper`),
)('%s says what an element is', (name) => expect([isStable(name), isUtility(name)]).toEqual([true, false]));

test.each(
  words(
    'css-1x2y3z id-470J7w0tB2ko jss12 makeStyles-card-4 headlessui-menu-button-1 radix-_r_1_ input-v-102 Mui-focused md:flex m_4081bf90',
  ),
)('%s is no name to select by', (name) => expect(isStable(name)).toBe(false));

test("Svelte's scope in development is no name, and a short prefix is", () =>
  expect(['s-iaUzDB7OwyEe', 's-header-title'].map(isStable)).toEqual([false, true]));

test('a class is not found in another attribute that has its word', () => {
  const text = '<button type="button" class="button">';
  const runs = runsIn(wholeOf({ path: 'a.svelte', text }), ['button']);
  expect(runs.map(({ start }) => start)).toEqual([text.lastIndexOf('button')]);
});
