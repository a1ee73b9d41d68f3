// Looks at a view and its mutants through the built server, and places each finding in the page.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import type { Browser, Page } from 'puppeteer-core';

import type { Finding } from '../../src/report/shape.js';
import { type Connection, look } from '../lib/client.js';
import type { Site } from '../lib/serve.js';
import { compare, elementAt, openView, setBase, shoot } from './browser.js';
import type { Mutant, Rect } from './mutation.js';
import { OUT } from './output.js';
import type { Place } from './page/site.js';
import { argumentsOf } from './sites.js';
import { SCREENS, type View } from './views.js';

export interface Spot extends Pick<Place, 'path' | 'relation'> {
  /** Its box, before or after the deletion, meets a square in which pixels changed. */
  meetsChange: boolean;
  /** How much of the screen its box covers. */
  screenShare: number;
}

export interface PlacedFinding extends Finding {
  at?: Spot;
  otherAt?: Spot;
  /** Its fix is for an element that the deletion applied to. */
  fixesDeleted?: boolean;
}

export interface Observation {
  /** A mutant's id, or the name of an untouched view. */
  subject: string;
  findings: PlacedFinding[];
  /** Why the look failed. */
  error?: string;
}

export interface Tools {
  server: Connection;
  browser: Browser;
  canvas: Page;
}

/** A look spends much of its time waiting. */
const limit = pLimit(2);

const fileOf = (subject: string) => join(OUT, 'results', `${subject.replaceAll('/', '_')}.json`);

export function cached(subject: string): Observation | undefined {
  const file = fileOf(subject);
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Observation) : undefined;
}

async function lookAt(server: Connection, site: Site, view: View, mutant?: Mutant): Promise<Observation> {
  const subject = mutant?.id ?? view.name;
  try {
    const { report } = await look(server, { ...argumentsOf(site, view, mutant), screenshot: false, maxDomChars: 0 });
    const failed = report.steps?.find(({ ok }) => !ok);
    if (failed) throw new Error(`A step failed: ${JSON.stringify(failed)}`);
    return { subject, findings: report.findings ?? [] };
  } catch (error) {
    return { subject, findings: [], error: String(error) };
  }
}

const overlap = (a: Rect, b: Rect) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

async function spotOf(page: Page, view: View, changed: Rect[], selector?: string): Promise<Spot | undefined> {
  const element = selector ? await elementAt(page, selector) : null;
  if (!element) return undefined;
  const { path, relation, rects } = await element.evaluate((at) => evaluatedSite.placeOf(at));
  const { width, height } = SCREENS[view.screen];
  const screen = { left: 0, top: 0, right: width, bottom: height };
  return {
    path,
    relation,
    meetsChange: rects.some((rect) => changed.some((cell) => overlap(rect, cell) > 0)),
    screenShare:
      Math.min(...rects.map((rect) => overlap(rect, screen)).filter(Boolean), width * height) / (width * height),
  };
}

/** Finds the elements in a page of our own, since a selector changes with the classes around it. */
async function place({ browser, canvas }: Tools, site: Site, view: View, looks: [Observation, Mutant?][]) {
  let open = await openView(browser, site, view);
  try {
    await setBase(canvas, open.picture, view);
    for (const [{ findings }, mutant] of looks) {
      const { page } = open;
      if (mutant) await page.evaluate((mutation) => evaluatedSite.apply(mutation), mutant.mutation);
      const changed = mutant ? (await compare(canvas, await shoot(page))).cells : [];
      for (const finding of findings) {
        finding.at = await spotOf(page, view, changed, finding.selector);
        finding.otherAt = await spotOf(page, view, changed, finding.other);
        finding.fixesDeleted = await page.$$eval(finding.fix?.replace(/ \{.*/, '') ?? ':not(*)', (elements) =>
          elements.some((at) => evaluatedSite.placeOf(at).relation === 'same'),
        );
      }
      if (await page.evaluate(() => evaluatedSite.restore())) continue;
      await open.close();
      open = await openView(browser, site, view);
    }
  } finally {
    if (!open.page.isClosed()) await open.close();
  }
}

/** Looks at the untouched view and at `mutants`, and saves the results. A failed look is tried twice. */
export async function observe(tools: Tools, site: Site, view: View, mutants: Mutant[]): Promise<void> {
  const looks = await limit.map([undefined, ...mutants], async (mutant): Promise<[Observation, Mutant?]> => {
    const first = await lookAt(tools.server, site, view, mutant);
    return [first.error ? await lookAt(tools.server, site, view, mutant) : first, mutant];
  });
  const withFindings = looks.filter(([{ findings }]) => findings.length);
  if (withFindings.length) await place(tools, site, view, withFindings);
  for (const [observation] of looks) {
    mkdirSync(dirname(fileOf(observation.subject)), { recursive: true });
    writeFileSync(fileOf(observation.subject), JSON.stringify(observation));
  }
}
