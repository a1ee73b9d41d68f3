// Plain Puppeteer, for making mutants and for placing findings. It shares no judgement with the product.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Browser, type KeyInput, launch, type Page } from 'puppeteer-core';
import { isHeadlessShell, locateBrowser } from '../../src/browser/process/locate.js';
import type { Site } from '../lib/serve.js';
import { PICTURES_SCRIPT } from './bundle.js';
import { TRIGGER } from './mutation.js';
import type { Change } from './page/pictures.js';
import { urlOf } from './sites.js';
import { SCREENS, type Step, type View } from './views.js';

/** Generous, since the apps are large and the machine may be busy. */
const WAIT_MS = 60_000;
/** Pictures this far apart must be alike before a view counts as still. */
const STILL = { gapMs: 300, tries: 10 };

export async function launchBrowser(): Promise<Browser> {
  const executablePath = await locateBrowser(process.env.VIBELENS_BROWSER ?? process.env.PUPPETEER_EXECUTABLE_PATH);
  return launch({
    executablePath,
    headless: isHeadlessShell(executablePath) ? 'shell' : true,
    pipe: true,
    timeout: WAIT_MS,
    args: [
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ^NOTFOUND,EXCLUDE localhost,EXCLUDE 127.0.0.1',
      '--disable-gpu',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  });
}

/** A blank tab with page/pictures.ts in it. */
export async function openCanvas(browser: Browser): Promise<Page> {
  const canvas = await (await browser.createBrowserContext()).newPage();
  await canvas.addScriptTag({ content: PICTURES_SCRIPT });
  return canvas;
}

export const shoot = (page: Page): Promise<string> =>
  page.screenshot({
    type: 'jpeg',
    quality: 90,
    encoding: 'base64',
    captureBeyondViewport: false,
    optimizeForSpeed: true,
  });

export const setBase = (canvas: Page, jpeg: string, { screen }: View): Promise<void> =>
  canvas.evaluate(
    (picture, size) => evaluatedPictures.setBase(picture, size.width, size.height),
    jpeg,
    SCREENS[screen],
  );

export const compare = (canvas: Page, jpeg: string): Promise<Change> =>
  canvas.evaluate((picture) => evaluatedPictures.compare(picture), jpeg);

async function perform(page: Page, { action, target, value }: Step): Promise<void> {
  if (!target) return sleep(Number(value));
  if (action === 'wait') return void (await page.waitForSelector(target, { timeout: WAIT_MS }));
  for (const element of await page.$$(target)) {
    if (!(await element.isVisible())) continue;
    if (action === 'scroll' || !(await element.isIntersectingViewport({ threshold: 1 })))
      await element.evaluate((at) => at.scrollIntoView({ block: 'center' }));
    return action === 'click' ? element.click() : undefined;
  }
  throw new Error(`Nothing visible matches ${target}`);
}

export interface OpenView {
  page: Page;
  picture: string;
  close(): Promise<void>;
}

/** Loads the untouched view with nothing stored, and waits until its picture is still. */
export async function openView(browser: Browser, site: Site, view: View): Promise<OpenView> {
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    page.on('dialog', (dialog) => void dialog.dismiss());
    const isMobile = view.screen === 'mobile';
    await page.setViewport({ ...SCREENS[view.screen], isMobile, hasTouch: isMobile });
    await page.emulateTimezone('UTC');
    await page.goto(urlOf(site, view), { timeout: WAIT_MS });
    for (const step of view.steps) await perform(page, step);
    await page.keyboard.down(TRIGGER.modifier);
    await page.keyboard.press(TRIGGER.key as KeyInput);
    await page.keyboard.up(TRIGGER.modifier);
    let picture = await shoot(page);
    for (let tries = 0; tries < STILL.tries; tries++) {
      await sleep(STILL.gapMs);
      const last = picture;
      picture = await shoot(page);
      if (picture !== last) continue;
      await page.evaluate(() => evaluatedSite.remember());
      return { page, picture, close: () => context.close() };
    }
    throw new Error('The view never comes to rest');
  } catch (error) {
    await context.close();
    throw error;
  }
}

export const elementAt = async (page: Page, selector: string) =>
  page.$(await page.evaluate((given) => evaluatedSite.plain(given), selector));
