// What `blocked.ts` does for a page that had a request blocked.
import { framesOf, type LocalFrame } from '../../browser/tab/frames.js';
import type { Tab } from '../../browser/tab/tab.js';
import { pageApi, type World } from '../../browser/tab/world.js';
import type { PageFinding } from '../../diagnose/finding.js';
import type { Device } from '../../layout/page/measure.js';
import { followsFromBlocked, markErrors } from '../../offline/blocked/errors.js';
import { missingFrom } from '../../offline/blocked/missing.js';
import { routeOf } from '../../offline/cdn/routes.js';
import { typefaceOf } from '../../offline/cdn/typefaces.js';
import { standInsOf } from '../../offline/stand-ins.js';
import { vendorCommandText } from '../../offline/vendor/command-text.js';
import type { Call } from '../../util/call.js';
import { goOnWithout, ifCallEnded } from '../../util/swallow.js';
import { plural } from '../../util/text.js';
import type { Occasion } from '../gatherer.js';
import type { Observation } from '../observation.js';
import type * as Api from './page/api.js';

const inPage = pageApi<typeof Api>('blocked');

const VISIBLE = /^(Script|Stylesheet|Font)$/;
const MAX_FAMILIES = 12;

/** Each document's blocked URLs, with their types. */
const blockedByWorld = new WeakMap<World, Map<string, string>>();

const scriptsIn = (blocked: Map<string, string>) =>
  [...blocked].flatMap(([url, type]) => (type === 'Script' ? url : []));

function noteBlocked({ main, recorder: { network } }: Tab, world: World): Map<string, string> {
  const blocked = blockedByWorld.get(world) ?? new Map<string, string>();
  // An earlier document of the tab has its requests on the same list.
  const loader = world.frameId === main.id ? network.document?.loaderId : undefined;
  for (const { url, type, frameId, loaderId, ...exchange } of network.exchanges)
    if (exchange.blocked && frameId === world.frameId && (!loader || loaderId === loader)) blocked.set(url, type);
  if (blocked.size) blockedByWorld.set(world, blocked);
  return blocked;
}

async function fillInFrame(tab: Tab, call: Call, { world }: LocalFrame): Promise<void> {
  const blocked = noteBlocked(tab, world);
  if (![...blocked.values()].some((type) => /^(Stylesheet|Font|Image)$/.test(type))) return;
  const missing = missingFrom(blocked);
  const page = inPage(world);
  const unnamed = missing.fontFiles || missing.unnamedFonts ? await page.familiesWithoutFont(missing.unnamedFonts) : [];
  const families = [...new Set([...missing.families, ...unnamed])].slice(0, MAX_FAMILIES);
  const { fonts, boxes } = await page.fillIn(
    missing,
    families.map((family) => [family, typefaceOf(family) ?? null]),
  );
  if (fonts) call.remind('A local font of similar size stands in for a blocked typeface.');
  if (boxes) call.remind('Grey boxes stand in for blocked pictures or icons.');
}

export async function fillIn(tab: Tab, call: Call): Promise<void> {
  for (const frame of await framesOf(tab))
    await fillInFrame(tab, call, frame).catch(goOnWithout('fallback fonts and pictures'));
}

export async function holdBack<T extends PageFinding>(
  tab: Tab,
  call: Call,
  { world }: LocalFrame,
  device: Device,
  findings: T[],
): Promise<T[]> {
  const blocked = blockedByWorld.get(world);
  if (!blocked) return findings;
  const claims = findings.map(({ kind, ref, detail }) => ({ kind, ref, detail }));
  const missing = missingFrom(blocked);
  // A script from anywhere else counts once the page has failed for lack of it.
  const scripts = scriptsIn(blocked).filter((url) => !routeOf(url));
  missing.library ||= markErrors([...tab.recorder.console.exceptions.keys()], { scripts, reads: [] }).some(
    followsFromBlocked,
  );
  const doubtful = await inPage(world).doubtful(missing, claims, device);
  const kept = findings.filter((_, at) => !doubtful[at]);
  const held = device === 'sweep' ? 'some of responsive' : plural(findings.length - kept.length, 'finding');
  if (findings.some(({ kind }, at) => kind === 'blank-page' && doubtful[at]))
    call.gap(
      'The page is blank, most likely for want of a blocked script, so none of it was seen. Run `vibelens vendor` on it.',
      'layout',
    );
  else if (kept.length < findings.length)
    call.aside(`Held back ${held}, which a blocked stylesheet, font, picture or script may have caused.`);
  return kept;
}

function noticeAssets({ tab, call, request }: Occasion): void {
  const assets = [...tab.recorder.network.failures.values()].filter(
    ({ blocked, type }) => blocked && VISIBLE.test(type),
  );
  if (!assets.length) return;
  const cdn = standInsOf(tab)?.cdn;
  const mendable = assets.filter(({ url }) => routeOf(url) && !cdn?.unanswered.get(url)?.reason);
  const steps = request.steps.length ? ', with the same --steps if they load only then' : '';
  const remedy = mendable.length
    ? `To serve ${mendable.length < assets.length ? `${mendable.length} of them` : 'them'} from npm packages, run ${vendorCommandText(request.url, cdn?.chosenFolder)} once${steps}, and look again${request.live ? ' with a reload step' : ''}. Or stand`
    : 'No npm package is known to have them. Stand';
  call.aside(
    `The picture may differ from a real browser's: ${plural(assets.length, 'script, stylesheet or font request')} off the allowlist blocked. ${remedy} in with mocks (interact_localhost_ui) or --har FILE.`,
  );
}

export async function explain(occasion: Occasion, observation: Observation): Promise<Observation> {
  const { tab, call } = occasion;
  const { diagnostics, frames } = observation;
  noticeAssets(occasion);
  const world = frames?.[0].world;
  const recorded = [...tab.recorder.network.failures.values()].flatMap(({ url, type, blocked }) =>
    blocked ? [[url, type] as const] : [],
  );
  const blocked = new Map([...((world && blockedByWorld.get(world)) ?? []), ...recorded]);
  const scripts = scriptsIn(blocked);
  const errors = diagnostics.messages.filter(({ level }) => level === 'error');
  const texts = [...diagnostics.exceptions.map(([text]) => text), ...errors.map(({ text }) => text)];
  if (!scripts.length || !texts.length) return observation;

  const reads = world && (await call.race(inPage(world).readsOfGlobals()).catch(ifCallEnded));
  const marked = markErrors(texts, { scripts, reads: reads ?? [] });
  const count = marked.filter(followsFromBlocked).length;
  if (!count) return observation;
  call.aside(
    `Marked ${plural(count, 'error')} as following from a blocked script. A browser with the network would have loaded it, so do not change the app for that.`,
  );
  const reworded = new Map(texts.map((text, at) => [text, marked[at]]));
  const exceptions = diagnostics.exceptions.map(([text, times]) => [reworded.get(text) ?? text, times] as const);
  const messages = diagnostics.messages.map((message) => ({
    ...message,
    text: reworded.get(message.text) ?? message.text,
  }));
  return Object.freeze({ ...observation, diagnostics: { ...diagnostics, exceptions, messages } });
}
