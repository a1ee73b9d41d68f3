// An element's opening tag, as the sanitized DOM prints it.
import { attribute } from '../../../browser/page/nodes.js';
import { BUDGET, LOAD } from '../../../util/limits.js';
import { collapse, CUT_MARK, escapeMarkup, head, MASK, stripInvisible } from '../../../util/text.js';

const KEPT = new Set(
  (
    'id class role type name alt title placeholder href src value for label hidden disabled checked selected ' +
    'readonly required open colspan rowspan width height style data-state data-highlighted'
  ).split(' '),
);
const KEPT_PREFIX = /^(aria-|data-(test|cy|qa))[\w.:-]*$/;

const shorten = (text: string, max: number) => (text.length > max ? head(text, max) + CUT_MARK : text);

function attributeValue(name: string, raw: string): string {
  const value = collapse(stripInvisible(raw.slice(0, LOAD.rawText)));
  const data = /^data:([\w.+/-]{0,60})[;,]/i.exec(value);
  if (data) return `data:${data[1]}[stripped]`;
  if (name !== 'style') return shorten(value, BUDGET.attribute);
  return shorten(value.replace(/data:([\w.+/-]{0,60})[;,][^)]*?(?=["']?\)|$)/gi, 'data:$1[stripped]'), BUDGET.style);
}

/** What a control holds now, which its attributes do not say. `null` removes an attribute. */
function liveState(element: Element): Record<string, string | null> | undefined {
  if (element instanceof HTMLOptionElement) return { selected: element.selected ? '' : null };
  if (!(element instanceof HTMLInputElement)) return undefined;
  const { type, value, checked } = element;
  if (type === 'checkbox' || type === 'radio') return { checked: checked ? '' : null };
  return { value: value ? (type === 'password' || type === 'hidden' ? MASK : value) : null };
}

export function openTag(element: Element, tag: string, names: string[]): string {
  const live = liveState(element);
  let markup = `<${tag}`;
  for (const name of live ? new Set([...names, ...Object.keys(live)]) : names) {
    if (!KEPT.has(name) && !KEPT_PREFIX.test(name)) continue;
    const raw = live && name in live ? live[name] : attribute(element, name);
    if (raw === null || raw === undefined) continue;
    // An empty alt is a statement; an empty class is not.
    if (raw === '' && name !== 'alt') markup += name === 'class' || name === 'style' ? '' : ` ${name}`;
    else markup += ` ${name}="${escapeMarkup(attributeValue(name, raw))}"`;
  }
  return `${markup}>`;
}
