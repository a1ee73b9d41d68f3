// Sheets of the findings that have no verdict, and the lines of verdicts.tsv to fill in from them.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { openView, shoot, elementAt } from './browser.js';
import type { Tools } from './observe.js';
import { OUT } from './output.js';
import type { Judged } from './score.js';
import { cropAround, sheetWriter } from './sheets.js';
import { serveTemplate } from './sites.js';
import type { Template } from './templates.js';

const PER_SHEET = 9;

export async function writeCloseUps({ browser, canvas }: Tools, half: string, templates: Template[], all: Judged[]) {
  const folder = join(OUT, `close-ups-${half}`);
  rmSync(folder, { recursive: true, force: true });
  const sheets = sheetWriter(canvas, folder, 'findings', PER_SHEET);
  const lines: string[] = [];
  for (const template of templates) {
    const site = await serveTemplate(template);
    const open = all.filter(({ view, isTrue }) => view.template === template.name && isTrue === undefined);
    for (const view of new Set(open.map((at) => at.view))) {
      const { page, close } = await openView(browser, site, view);
      for (const { mutant, finding, key } of open.filter((at) => at.view === view)) {
        if (mutant) await page.evaluate((mutation) => evaluatedSite.apply(mutation), mutant.mutation);
        const element = (await elementAt(page, finding.selector)) ?? (await page.$('body'));
        const mark = await element?.evaluate((at) => {
          // Only if need be, since scrolling can take a fault away.
          const { top, bottom } = evaluatedSite.screenRectOf(at);
          if (top > (visualViewport?.height ?? innerHeight) || bottom < 0)
            at.scrollIntoView({ block: 'center', inline: 'nearest' });
          return evaluatedSite.screenRectOf(at);
        });
        const title = `${lines.length + 1} ${finding.kind}`;
        if (mark) await sheets.add({ title, pictures: [await shoot(page)], crop: cropAround(mark, view.screen), mark });
        lines.push(`${key}\t?\t${title}: ${finding.detail}\n`);
        await page.evaluate(() => evaluatedSite.restore());
      }
      await close();
    }
    await site.close();
  }
  const { length } = await sheets.finish();
  writeFileSync(join(folder, 'verdicts.tsv'), lines.join(''));
  console.log(`\n${length} sheets are in ${folder}. Its verdicts.tsv has the lines to fill in and add to ours.`);
}
