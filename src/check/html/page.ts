// One page's part of the report.
import type { Encoded } from '../../gather/picture/picture.js';
import { heightOf, intersect, isEmpty, type Point, type Rect, toRect, widthOf } from '../../util/geometry.js';
import { plural } from '../../util/text.js';
import type { Shown } from '../baseline/pictures.js';
import { factsOf, standing } from '../causes.js';
import { markup } from '../formats.js';
import { type JudgedProblem, pageOf, type Result, viewOf } from '../problems.js';
import { standingOf } from '../summary.js';

export const WORDS = { passed: 'Passed', failed: 'Failed', error: 'Not inspected' };
/** A picture of fewer CSS px across is a phone's or a tablet's, and is shown narrow. */
const NARROW = 900;

/** What the filters go by. */
export const filterable = (values: Partial<Record<'status' | 'category' | 'view' | 'page', string[]>>): string =>
  Object.entries(values)
    .map(([name, list]) => `data-${name}="${markup([...new Set(list)].join('\n'))}"`)
    .join(' ');

export function factList(problem: JudgedProblem): string {
  const facts = factsOf(problem).map(([label, text]) => `<dt>${label}</dt><dd><code>${markup(text)}</code></dd>`);
  return facts.length ? `<dl>${facts.join('')}</dl>` : '';
}

const numbered = ({ problems, baseline }: Result) =>
  problems.filter(({ box, accepted }) => box && (!accepted || baseline?.state !== 'compared'));

/** Two numbers whose corners are within this share of the picture's width would cover each other. */
const NUMBER_ROOM = 0.08;

function outlines(boxed: JudgedProblem[], area?: Rect): string {
  const corners: Point[] = [];
  const boxes = boxed.map(({ box }, at) => {
    const part = box && area && intersect(toRect(box), area);
    if (!part || isEmpty(part)) return '';
    const percent = (length: number, whole: number) => `${((100 * length) / whole).toFixed(2)}%`;
    const [across, down] = [widthOf(area), heightOf(area)];
    const place = `left:${percent(part.left - area.left, across)};top:${percent(part.top - area.top, down)};width:${percent(widthOf(part), across)};height:${percent(heightOf(part), down)}`;
    // A box that runs off the picture stays open on that side.
    const open = (['left', 'top', 'right', 'bottom'] as const)
      .filter((side) => part[side] !== toRect(box)[side])
      .map((side) => `;border-${side}:0`);
    const beside = corners.filter(({ x, y }) => Math.hypot(x - part.left, y - part.top) < across * NUMBER_ROOM).length;
    corners.push({ x: part.left, y: part.top });
    return `<div class="box" style="${place}${open.join('')};--beside:${beside}" data-number="${at + 1}"></div>`;
  });
  return boxes.join('');
}

const image = (name: string, alt: string, { width, height, data }: Encoded, type = 'jpeg') =>
  `<img class="${name}" alt="${markup(alt)}" width="${width}" height="${height}" loading="lazy" src="data:image/${type};base64,${data}">`;

function shot(picture: Shown, boxed: JudgedProblem[], index: number): string {
  const { caption, area, change } = picture;
  const now = image('after', `Screenshot, ${caption}`, picture);
  if (!change) return `<div class="shot">${now}${outlines(boxed, area)}</div>`;
  const views = ['Before', 'After', 'Difference'].map(
    (view) =>
      `<label><input type="radio" name="view-${index}" value="${view.toLowerCase()}"${view === 'After' ? ' checked' : ''}>${view}</label>`,
  );
  const before = image('before', `The baseline's screenshot, ${caption}`, change.before);
  const marks = image('marks', 'The pixels that differ', { ...picture, data: change.marks }, 'png');
  return `<fieldset><legend>Against the baseline, ${markup(caption)}</legend>${views.join('')}<div class="shot">${before}${now}${marks}${outlines(boxed, area)}</div></fieldset>`;
}

export function picturesOf(result: Result, index: number, pictures: readonly Shown[]): string {
  const [first] = pictures;
  if (!first) return '';
  const shots = pictures.map((picture) => shot(picture, numbered(result), index));
  const switches = `<label><input type="checkbox" value="outlines" checked>Outlines</label><label><input type="checkbox" value="large">Enlarge</label>`;
  return `<div class="shots${first.area && widthOf(first.area) < NARROW ? ' tall' : ''}">${switches}${shots.join('')}</div>`;
}

/** `pictures` is undefined where there was no room for them. */
export function pageSection(result: Result, index: number, pictures: string | undefined, isOpen: boolean): string {
  const { outcome, problems, ignored, notices, baseline, error } = result;
  const boxed = numbered(result);
  const items = problems.map((problem) => {
    const number = boxed.includes(problem) ? `<span class="number">${boxed.indexOf(problem) + 1}</span>` : '';
    const label = `${problem.category}, ${{ failing: 'fails', reported: 'does not fail', accepted: 'accepted' }[standing(problem)]}`;
    const own = filterable({ status: [standing(problem)], category: [problem.category] });
    return `<li ${own}>${number}<b class="${standing(problem)}">${label}</b> ${markup(problem.message)}${factList(problem)}</li>`;
  });
  const fixed =
    baseline?.fixed.map(
      ({ message }) =>
        `<li ${filterable({ status: ['fixed'], category: [] })}><b class="passed">fixed</b> ${markup(message)}</li>`,
    ) ?? [];
  const notes = [
    ...notices,
    ...(baseline?.notices ?? []),
    ...(ignored ? [`${plural(ignored, 'problem')} ignored.`] : []),
    ...(pictures === undefined
      ? ['The report had no room for these pictures. Check this page alone to see them.']
      : []),
  ];
  const words = error
    ? `<p><b>${error.code}</b> ${markup(error.problem)}</p><p>${markup(error.nextStep)}</p>`
    : items.length || fixed.length
      ? `<ul>${[...items, ...fixed].join('')}</ul>`
      : '<p>Nothing found.</p>';
  const news = problems.filter(({ accepted }) => !accepted).length;
  const facts = [viewOf(result), news && plural(news, 'problem'), standingOf(result)].filter(Boolean).join(', ');
  const filters = filterable({
    status: outcome === 'failed' ? [] : [outcome],
    category: [],
    view: [viewOf(result)],
    page: [pageOf(result)],
  });
  return `<details class="card" id="page-${index}" ${filters}${isOpen ? ' open' : ''}><summary><b class="${outcome}">${WORDS[outcome]}</b> ${markup(pageOf(result))} <small>${markup(facts)}</small></summary>
<div class="split">${pictures ?? ''}<div class="words">${words}${notes.map((note) => `<p class="note">${markup(note)}</p>`).join('')}</div></div></details>
`;
}
