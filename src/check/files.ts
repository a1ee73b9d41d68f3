import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writingTo } from '../project/output.js';
import { scratchFolder, scratchIsFull } from '../util/files.js';
import type { Shown } from './baseline/pictures.js';
import { toJson, toJUnit } from './formats.js';
import { type AboutRun, HTML_END, htmlStart } from './html/document.js';
import { pageSection, picturesOf } from './html/page.js';
import type { Result } from './problems.js';

const WORST_FIRST = ['failed', 'error', 'passed'];
/** So that the report opens quickly. The worst pages have the first claim. */
const PICTURE_BYTES = 30_000_000;
/** So many failed pages are open from the start. The pictures of a closed one are not decoded. */
const OPEN_PAGES = 2;

/** The files of `--out`. Each page's pictures go to disk at once, so memory does not grow with the run. */
export class ReportFiles {
  private constructor(
    private readonly folder: string,
    private readonly parts: string,
  ) {}

  static async create(folder: string): Promise<ReportFiles> {
    return new ReportFiles(folder, await scratchFolder());
  }

  add(index: number, result: Result, pictures: readonly Shown[]): Promise<void> {
    return writeFile(join(this.parts, String(index)), picturesOf(result, index, pictures)).catch(scratchIsFull);
  }

  finish(results: Result[], notes: string[], about: AboutRun): Promise<string> {
    return writingTo(this.folder, () => this.#write(results, notes, about));
  }

  async #write(results: Result[], notes: string[], about: AboutRun): Promise<string> {
    const html = join(this.folder, 'report.html');
    await writeFile(join(this.folder, 'report.json'), `${toJson(results)}\n`);
    await writeFile(join(this.folder, 'junit.xml'), toJUnit(results));
    await writeFile(html, htmlStart(results, notes, about));
    const ordered = [...results.entries()].sort(
      ([, a], [, b]) => WORST_FIRST.indexOf(a.outcome) - WORST_FIRST.indexOf(b.outcome),
    );
    let room = PICTURE_BYTES;
    for (const [place, [index, result]] of ordered.entries()) {
      const pictures = await readFile(join(this.parts, String(index)), 'utf8');
      const fits = pictures.length <= room;
      if (fits) room -= pictures.length;
      const isOpen = place < OPEN_PAGES && result.outcome === 'failed';
      await appendFile(html, pageSection(result, index, fits ? pictures : undefined, isOpen));
    }
    await appendFile(html, HTML_END);

    return html;
  }
}
