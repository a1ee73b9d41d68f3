import type { Report } from '../../src/look/reply.js';
import type { RunningApp } from './run.js';

export const CHECK_OUT = { steps: [{ action: 'click', target: 'main button' }] };

export const tally = { checks: 0, misses: 0 };

export function check(name: string, actual: string | undefined, expected: string | RegExp | undefined): void {
  const ok = expected instanceof RegExp ? expected.test(actual ?? '') : actual === expected;
  tally.checks++;
  console.log(`  ${ok ? 'ok  ' : 'MISS'} ${name}`);
  if (ok) return;
  tally.misses++;
  console.log(`       expected ${String(expected)}\n       got      ${JSON.stringify(actual)}`);
}

export const findingAt = ({ findings }: Report, selector: string) =>
  findings?.find((at) => at.selector.includes(selector));
export const warningOf = ({ consoleLogs }: Report) => consoleLogs.find(({ text }) => text === 'Stock is low');

export function checkOverlay(
  name: string,
  { overlay, simplifiedDOM }: Report,
  message: RegExp,
  source?: string | RegExp,
) {
  check(`${name}: overlay`, overlay && `${overlay.tool} ${overlay.message}`, message);
  check(`${name}: overlay source`, overlay?.source, source);
  check(
    `${name}: no overlay in the DOM`,
    /nextjs-portal|(client|error)-overlay|sb-errordisplay/.exec(simplifiedDOM)?.[0],
    undefined,
  );
}

type Expected = string | RegExp | undefined;

/** Focuses on each selector, and checks those of its source, its use and its strongest rule that are given. */
export async function checkElements(
  app: RunningApp,
  table: Record<string, { source?: Expected; usedAt?: Expected; rule?: Expected }>,
  path?: string,
): Promise<void> {
  for (const [selector, expected] of Object.entries(table)) {
    const { focus } = await app.look({ selector }, path);
    const actual = { source: focus?.source, usedAt: focus?.usedAt, rule: focus?.rules[0] };
    for (const key of Object.keys(expected) as (keyof typeof expected)[])
      check(`${selector}: ${key}`, actual[key], expected[key]);
  }
}

const EDITS = 3;

/** Saves `file` with new text after `text`, and checks that each next live look shows that, with no doubt of it. */
export async function checkLiveEdits(
  app: RunningApp,
  file: string,
  text: string,
  args = {},
  path?: string,
): Promise<void> {
  const look = () => app.look({ live: true, maxDomChars: 20_000, ...args }, path);
  await look();
  for (let edit = 1, last = text; edit <= EDITS + 1; edit++) {
    const next = edit > EDITS ? text : `${text} ${edit}`;
    app.edit(file, last, next);
    const { simplifiedDOM, notices = [] } = await look();
    const shown = new RegExp(`${text}( \\d\\b)?`).exec(simplifiedDOM)?.[0];
    check(`live edit ${edit} of ${file}: shown`, shown, (last = next));
    check(
      `live edit ${edit} of ${file}: not doubted`,
      notices.find((notice) => /--root|stale/.test(notice)),
      undefined,
    );
  }
  await app.closeLivePages();
}
