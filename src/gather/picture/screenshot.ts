// Every picture is made of plain viewport screenshots. Taken while scrolling, they show what a person would see,
// and they leave a caller's own emulation alone, which a clipped screenshot does not.
import { imageDimensionsFromData } from 'image-dimensions';
import type { Tab } from '../../browser/tab/tab.js';
import { labelOf, type Viewport } from '../../browser/tab/viewport.js';
import type { Call } from '../../util/call.js';
import { BUDGET, RESERVE, TIME } from '../../util/limits.js';
import { goOnWithout } from '../../util/swallow.js';
import { until, within } from '../../util/waiting.js';
import { picturePage } from './in-page.js';
import type { Picture } from './picture.js';

/** For a screenshot that will be decoded again. */
const INTERIM_QUALITY = 90;

export class NotPainted extends Error {}

export async function screenshot(tab: Tab, call: Call, quality = INTERIM_QUALITY): Promise<string> {
  const bound = call.allow(TIME.screenshot, RESERVE.screenshot);
  const shot = await within(bound, until(tab.main.signal, tab.host.screenshot(quality)));
  if (!shot) throw new NotPainted('The page did not paint');
  return shot;
}

export async function shootViewport(tab: Tab, call: Call, viewport: Viewport): Promise<Picture> {
  const oversize = Math.max(viewport.width, viewport.height) * viewport.scale > BUDGET.imageSide;
  const page = picturePage(await tab.world());
  const [data, area] = await Promise.all([
    screenshot(tab, call, oversize ? undefined : BUDGET.imageQuality),
    page.view(),
  ]);
  const { width, height } = imageDimensionsFromData(new Uint8Array(Buffer.from(data, 'base64'))) ?? viewport;
  const factor = BUDGET.imageSide / Math.max(width, height);
  const image = factor < 1 ? await page.rescale(data, factor) : { data, width, height };
  return { ...image, area, caption: labelOf(viewport) };
}

/** A page that does not paint counts as blank. */
export async function pictureIsBlank(tab: Tab, call: Call): Promise<boolean> {
  const shot = await screenshot(tab, call).catch(goOnWithout('picture'));
  return !shot || picturePage(tab.world()).isBlank(shot);
}
