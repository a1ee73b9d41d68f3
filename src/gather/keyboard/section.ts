import pLimit from 'p-limit';
import type { Ref } from '../../browser/page/refs.js';
import { targetOf, topFrame } from '../../browser/tab/frames.js';
import { Tab } from '../../browser/tab/tab.js';
import { pageApi, World } from '../../browser/tab/world.js';
import { asCode, asShown } from '../../report/draft.js';
import { asSource, describeSource } from '../../report/wording.js';
import type { Source } from '../../sources/place.js';
import { groupBy } from '../../util/group-by.js';
import { BUDGET, LOAD, RESERVE, TIME } from '../../util/limits.js';
import { plural } from '../../util/text.js';
import type { View } from '../gatherer.js';
import { type Section, under } from '../section.js';
import type * as Api from './page/api.js';

const inPage = pageApi<typeof Api>('keyboard');

export interface Keyboard {
  stops: string[];
  problems: { selector: string; detail: string; count?: number; source?: string }[];
}

interface Walked {
  stops: string[];
  problems: { selector: string; detail: string; count: number; source?: Source }[];
}

type Found = [ref: Ref, detail: string];

const TAB = { key: 'Tab', code: 'Tab', windowsVirtualKeyCode: 9 };
/** A date field has a few parts, and a frame may have many. */
const MAX_PARTS = 30;

async function walk(
  { tab, call }: View,
  world: World,
  modal: Ref | null,
): Promise<{ stops: Api.Stop[]; found: Found[] }> {
  const stops: Api.Stop[] = [];
  const deadline = performance.now() + call.allow(TIME.section, RESERVE.pictures);
  for (let presses = 0, stays = 0; presses < LOAD.tabPresses && performance.now() < deadline; presses++) {
    for (const type of ['rawKeyDown', 'keyUp'] as const) await tab.cdp.send('Input.dispatchKeyEvent', { type, ...TAB });
    const stop = await inPage(world).stopNow();
    // A dialog's order may pass through the browser's own bar.
    if (stop === 'tool' || (!stop && modal !== null)) continue;
    if (!stop) return { stops, found: [] };
    if (stop.isOutside && modal !== null)
      return { stops, found: [[modal, `focus leaves this dialog, for ${stop.name}`]] };
    const seen = stops.findIndex(({ ref }) => ref === stop.ref);
    stays = seen >= 0 && seen === stops.length - 1 ? stays + 1 : 0;
    if (stays && stop.hasParts && stays < MAX_PARTS) continue;
    if (seen < 0) stops.push(stop);
    else {
      const isTrap = seen > 0 || (modal === null && (await inPage(world).hasUnreached()));
      return {
        stops,
        found: isTrap
          ? [[stop.ref, `focus is trapped: Tab comes back here after ${plural(stops.length - seen, 'stop')}`]]
          : [],
      };
    }
  }
  call.aside(`keyboard covers the first ${plural(stops.length, 'stop')}.`);
  return { stops, found: [] };
}

async function listeningForClicks({ cdp }: Tab, world: World): Promise<Ref[]> {
  const { result } = await cdp.send('Runtime.evaluate', { expression: 'document' });
  const { listeners } = await cdp.send('DOMDebugger.getEventListeners', { objectId: result.objectId ?? '', depth: -1 });
  const ids = new Set(listeners.flatMap(({ type, backendNodeId }) => (type === 'click' && backendNodeId) || []));
  return Promise.all([...ids].slice(0, LOAD.clickListeners).map((id) => world.refOf(id)));
}

/** The tab order, walked once, and what a person with no mouse would meet. */
export const keyboard: Section<'keyboard', Walked, Keyboard> = {
  name: 'keyboard',
  stage: 'last',

  async read(view) {
    const { tab, hold, tracing } = view;
    const frame = await topFrame(tab);
    const page = inPage(frame.world);
    const mouseOnly = async () => page.mouseOnly(await listeningForClicks(tab, frame.world));
    const { stops, found } = await walk(view, frame.world, await page.begin(hold.in(frame.world)));
    const obstacles = stops.flatMap(({ ref, obstacle }): Found[] => (obstacle ? [[ref, obstacle]] : []));
    const unmarked = (await page.unmarked()).filter((ref) => stops.some((stop) => stop.ref === ref && !stop.obstacle));
    const all = [
      ...found,
      ...obstacles,
      ...(await mouseOnly()).map((ref): Found => [ref, 'it takes clicks, and no key reaches it']),
      ...unmarked.map((ref): Found => [ref, 'nothing shows that it has focus']),
    ];
    const traced = await pLimit(LOAD.parallelLookups).map(all.slice(0, LOAD.shortSelectors), async ([ref, detail]) => ({
      ref,
      detail,
      source: await tracing.element({ frame, ref }),
    }));
    const byLine = groupBy(traced, ({ ref, detail, source }) => `${detail} ${describeSource(source) ?? ref}`);
    const problems = [...byLine.values()].map(async ([{ ref, detail, source }, ...rest]) => ({
      selector: await targetOf({ frame, ref }),
      detail,
      count: rest.length + 1,
      source,
    }));
    return { stops: stops.map(({ name }) => name), problems: await Promise.all(problems) };
  },
  toReply: ({ stops, problems }, cuts) => ({
    stops: cuts.first('keyboard.stops', stops, BUDGET.tabStops).map((name) => asShown(name, BUDGET.findingText)),
    problems: cuts.first('keyboard.problems', problems, BUDGET.findings).map(({ selector, detail, count, source }) => ({
      selector: asCode(selector),
      detail,
      count: count > 1 ? count : undefined,
      source: asSource(source),
    })),
  }),
  toText: ({ stops, problems }) => ({
    'Tab order': [stops.join(', ')],
    'Keyboard problems': problems.map(({ selector, detail, source }) => under(`${selector}: ${detail}`, source)),
  }),
};
