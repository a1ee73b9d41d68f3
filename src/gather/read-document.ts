import { type ElementRef, framesOf } from '../browser/tab/frames.js';
import type { Tab } from '../browser/tab/tab.js';
import { pageApi } from '../browser/tab/world.js';
import { findTarget, nearestTargets } from '../browser/targets/targets.js';
import type { Call } from '../util/call.js';
import { Interrupted, LensError } from '../util/errors.js';
import { goOnWithout, toldElsewhere } from '../util/swallow.js';
import { readDom } from './dom/read.js';
import { readFindings } from './findings/read.js';
import type { Asked, Occasion } from './gatherer.js';
import type { AtHand, Contents } from './observation.js';
import type * as Api from './page/api.js';
import { whileStill } from './picture/hold.js';
import { keepingHover } from './picture/hover.js';
import type { Picture } from './picture/picture.js';
import { shootViewport } from './picture/screenshot.js';
import { scrollThrough, shootElement, shootFullPage } from './picture/shoot.js';

const inPage = pageApi<typeof Api>('gather');

async function findFocus(tab: Tab, call: Call, selector: string, isOptional: boolean): Promise<Contents['focus']> {
  const {
    elements: [first],
    count,
  } = await findTarget(tab, selector);
  if (first) return { ...first, matches: count };
  if (isOptional) return void call.aside('selector matched nothing, so this look is of the whole page.');
  throw new LensError(
    'TARGET_NOT_FOUND',
    `Nothing on the page matches ${JSON.stringify(selector)}.`,
    'Use one of the nearest real selectors below, look without selector to read the DOM, or add waitFor if it appears late.',
    await nearestTargets(tab, selector),
  );
}

async function takePictures(tab: Tab, call: Call, request: Asked, focus?: ElementRef): Promise<Picture[]> {
  const { viewport, fullPage } = request;
  if (!request.screenshot) return [];
  try {
    if (focus) return await shootElement(tab, call, viewport, focus);
    return fullPage ? await shootFullPage(tab, call, viewport) : [await shootViewport(tab, call, viewport)];
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    goOnWithout('picture')(error);
    call.aside('No picture could be taken: the page did not paint in time.');
    return [];
  }
}

/**
 * Takes the picture, the DOM and the measurements of the present document. If the call ends once the DOM is read,
 * it gives what it has.
 */
export async function readDocument(
  occasion: Occasion,
  focusIsOptional: boolean,
  atHand: AtHand = {},
): Promise<Contents> {
  const { tab, call, request } = occasion;
  const { selector, fullPage, viewport, maxDomChars } = request;

  // A plain picture is encoded off the page's thread, so the page is read meanwhile. The others scroll it.
  const focus = selector === undefined ? undefined : await findFocus(tab, call, selector, focusIsOptional);
  const scrollAndShoot = async () => {
    if (!selector) await scrollThrough(tab, call, viewport);
    return takePictures(tab, call, request, focus);
  };
  const scrolls = selector ? request.screenshot && (focus || fullPage) : fullPage;
  const scrolled = scrolls ? await keepingHover(tab, call, scrollAndShoot) : undefined;
  const frames = await framesOf(tab);
  const [top] = frames;

  return whileStill(tab, async () => {
    const shoot = (picture?: Picture) => (picture ? [picture] : takePictures(tab, call, request));
    const shooting = Promise.resolve(scrolled ?? atHand.picture?.then(shoot) ?? shoot());
    shooting.catch(toldElsewhere);
    const { isManager, ...facts } = await inPage(top.world).facts();
    if (isManager)
      call.aside("This is Storybook's manager. For the story alone, look at /iframe.html?id= and the story's id.");

    const picture = scrolled ? undefined : shooting.then(([first]) => first, toldElsewhere);
    const dom = maxDomChars === 0 ? undefined : await readDom(occasion, frames, focus);
    const unlessEnded = <T>(work: Promise<T>) =>
      call.race(work).catch((error: unknown) => (call.signal.aborted ? undefined : Promise.reject(error as Error)));
    const found =
      atHand.layout ??
      (await unlessEnded(
        readFindings(tab, call, { frames, mobile: viewport.mobile, showsOverlay: !!facts.overlay, focus, picture }),
      ));

    // A server's error page is not the app's to mend.
    const layout = found && facts.overlay?.isWholePage ? { ...found, findings: [] } : found;
    return { ...facts, dom, focus, frames, layout, pictures: scrolled ?? (await unlessEnded(shooting)) ?? [] };
  });
}
