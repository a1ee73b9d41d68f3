import { useHarness } from '../support/harness.js';

const h = useHarness();

test.each([
  ['[role="dialog"]', '<div role="dialog" class="fixed rounded-xl" data-it>a</div><div>b</div>'],
  ['button[type="submit"]', '<button type="submit" class="whitespace-nowrap" data-it>a</button><button>b</button>'],
  ['input[name="email"]', '<input name="email" class="h-9 w-96" data-it><input name="age" class="h-9">'],
  ['[data-testid="save"]', '<button class="primary" data-testid="save" data-it>a</button>'],
  ['.banner', '<div role="alert" class="flex banner" data-it>a</div>'],
  ['nav', '<nav class="flex" data-it>a</nav>'],
  ['form button', '<form><div><button class="shrink-0" data-it>a</button></div></form><button>b</button>'],
  [
    '[role="tablist"] > button[role="tab"]:nth-of-type(2)',
    '<div role="tablist"><button role="tab">a</button><button role="tab" class="shadow" data-it>b</button></div>',
  ],
  ['[data-slot="card"]', '<div><div data-slot="card" class="flex" data-it>a</div></div>'],
  ['button:has-text("Save draft")', '<p><button>Save</button><button data-it>Save draft</button></p>'],
  ['p > button:nth-of-type(1)', '<p><button data-it>Save</button><button>Save draft</button></p>'],
  [
    'tr:has-text("Order 8") button',
    '<table><tr><td>Order 7<td><button>Edit</button><tr><td>Order 8<td><button data-it>Edit</button></table>',
  ],
  ['.w-96', '<div class="flex"><div class="flex w-96" data-it>a</div></div>'],
])('%s', async (expected, body) => {
  const { focus } = await h.look(body, { selector: '[data-it]', screenshot: false });
  expect(focus.selector).toBe(expected);
  const again = await h.look(body, { selector: expected, screenshot: false });
  expect([again.focus.matches, again.focus.box]).toEqual([1, focus.box]);
});
