// Which file of the app each part of the page comes from.
import { askMarkers } from '../../sources/ask-markers.js';
import type { Writer } from '../../sources/frameworks/framework.js';
import { Project } from '../../sources/project.js';
import { projectOf } from '../../sources/tracing.js';
import { BUDGET } from '../../util/limits.js';
import type { Occasion } from '../gatherer.js';
import type { ComponentMark } from './page/sanitize.js';

/** A bundle's name tells nothing, so its components go by their own. */
async function labelOf(project: Project, { name = '', file = '' }: Writer): Promise<string[]> {
  const { path, text } = await project.find(file);
  if (text !== undefined) return [path];
  return /^[A-Z]\w{2,40}$/.test(name) ? [name] : [];
}

/** Each file is named once, where it first shows. */
export async function componentMarks({ tab, roots }: Occasion): Promise<ComponentMark[]> {
  const [project, named] = [projectOf(tab, roots), new Set<string>()];
  const starts = (await askMarkers(tab, 'componentStarts'))?.slice(0, BUDGET.componentMarks) ?? [];
  const labels = await Promise.all(
    starts.map(({ writers }) => Promise.all(writers.map((writer) => labelOf(project, writer)))),
  );
  return starts.flatMap(({ at, tag }, index) => {
    const outermostFirst = labels[index]?.flat().reverse() ?? [];
    const fresh = outermostFirst.filter((label) => !named.has(label) && named.add(label));
    return fresh.length ? { at, tag, label: fresh.join(' > ') } : [];
  });
}
