// A change as an edit of the props of a library's component, which makes its classes itself. Pure.
import type { JSXAttribute, JSXOpeningElement, Node, ObjectExpression } from '@babel/types';
import { identifierOf, nodesIn, parseScript } from '../../sources/parse/script.js';
import { textIn, type Span, type Splice } from '../../sources/splice.js';
import { only } from '../../util/only.js';
import { asLimit, camelOf, inTag, spaceBefore, spelt } from './in-styles.js';
import type { Change, Placement } from './placement.js';
import type { Breakpoint } from './theme.js';

/** The least width from which each of a library's breakpoints holds, widest first. */
type Breakpoints = Record<string, number>;

const MUI: Breakpoints = { lg: 1200, md: 900, sm: 600 };
/** Each is known by the class that tells a column's span on a phone. */
const GRIDS: { span: RegExp; columns: number; breakpoints: Breakpoints }[] = [
  { span: /^MuiGrid2?-grid-xs-(\d+)$/, columns: 12, breakpoints: MUI },
  { span: /^ant-col-(?:xs-)?(\d+)$/, columns: 24, breakpoints: { xl: 1200, lg: 992, md: 768 } },
  { span: /^el-col-(\d+)$/, columns: 24, breakpoints: { lg: 1200, md: 992, sm: 768 } },
  { span: /^v-col-(\d+)$/, columns: 12, breakpoints: { lg: 1280, md: 960, sm: 600 } },
];
const SPAN_PROP = /(?<=\s)(:?)(xs|span|cols|size)=(\{[^{}]+\}|"\d+")/g;
const ORDER = ['sm', 'md', 'lg', 'xl'];
const BREAKPOINT_PROP = /[\s:](sm|md|lg|xl)=[{"](\d*)/g;
const OTHER_NAMES: Partial<Record<string, string>> = { flexDirection: 'direction', backgroundColor: 'bgcolor' };

/** The change must have ended by the width at which it is unwanted. */
const nameFor = (breakpoints: Breakpoints, { width }: Breakpoint) =>
  Object.entries(breakpoints).find(([, from]) => from <= width)?.[0];

/** Gives a column of a library's grid another share of its row. */
export function inColumnProp(change: Change, tag: Span): Placement | undefined {
  const { property, value, patient, becomes, without } = change;
  const grid = GRIDS.find(({ span }) => patient.classes.some((name) => span.test(name)));
  const prop = only([...textIn(tag).matchAll(SPAN_PROP)]);

  if (!grid || !prop || !value.endsWith('%') || becomes || without !== undefined) return undefined;
  const [old, binding, name, written = ''] = prop;
  const [span, former] = [String((parseFloat(value) * grid.columns) / 100), written.slice(1, -1)];
  const others = [...textIn(tag).matchAll(BREAKPOINT_PROP)].map(([, at = '', given]) => ({ at, given }));
  const present = String(Math.round((Number(/[\d.]+/.exec(patient.values[property] ?? '')) * grid.columns) / 100));
  // At this width another of its props may decide.
  if (
    !patient.classes.some((at) => grid.span.exec(at)?.[1] === present) ||
    others.some(({ given }) => given === present)
  )
    return undefined;
  // An expression may give other uses a wider span.
  if (!/^\d+$/.test(former) && value !== '100%') return undefined;
  const own = `${binding}${name}=${written[0]}${span}${written.at(-1)}`;
  const start = tag.start + prop.index;
  return inTag(change, tag, { [property]: value }, (below) => {
    const wider = below && nameFor(grid.breakpoints, below);
    if (below && !wider) return undefined;
    const isSaid = !wider || others.some(({ at }) => ORDER.indexOf(at) <= ORDER.indexOf(wider));
    const both =
      name === 'size' ? `size={{ xs: ${span}, ${wider}: ${former} }}` : `${own} ${binding}${wider}=${written}`;
    return [{ ...tag, start, end: start + old.length, text: isSaid ? own : both }];
  });
}

const spanOf = ({ file }: Span, { start, end }: Node): Span => ({ file, start: start ?? 0, end: end ?? 0 });
const propOf = ({ attributes }: JSXOpeningElement, isIt: (name?: string) => boolean) =>
  attributes.findLast((at): at is JSXAttribute => at.type === 'JSXAttribute' && isIt(identifierOf(at.name)));
const valueOf = ({ value }: JSXAttribute) => (value?.type === 'JSXExpressionContainer' ? value.expression : value);

/** After the last entry, and laid out as that one is. */
function lastIn(tag: Span, sx: ObjectExpression, text: string): Splice | undefined {
  const last = sx.properties.at(-1);
  if (!last) return undefined;
  const span = spanOf(tag, last);
  return { ...span, start: span.end, text: `,${spaceBefore(span) || ' '}${text}` };
}

/** Changes a MUI component's style where its tag gives that, in `sx` or as a prop, or else adds to `sx`. */
export function inSx(change: Change, tag: Span): Placement | undefined {
  const { property, patient, becomes, without, fix } = change;
  const opening = nodesIn(parseScript(tag.file).program).find(
    (node): node is JSXOpeningElement => node.type === 'JSXOpeningElement' && node.start === tag.start,
  );
  const [value, colour] = [spelt(change), fix.colours[property]];
  // Only its script knows what the theme calls a colour.
  if (!opening || !value || (colour && !colour.variable)) return undefined;
  if (without !== undefined || (becomes && becomes !== 'max-width')) return undefined;
  const key = camelOf(property);
  const isKey = (name?: string) => !!name && [key, OTHER_NAMES[key]].includes(name);
  const [sxProp, prop] = [propOf(opening, (name) => name === 'sx'), propOf(opening, isKey)];
  const sx = sxProp && valueOf(sxProp);
  // What is spread may bring any style.
  const spreads = [opening.attributes, sx?.type === 'ObjectExpression' ? sx.properties : []].flat();
  if ((sxProp && sx?.type !== 'ObjectExpression') || spreads.some(({ type }) => type.includes('Spread')))
    return undefined;
  const object = sx?.type === 'ObjectExpression' ? sx : undefined;
  const entry = object?.properties.findLast((at) => at.type === 'ObjectProperty' && isKey(identifierOf(at.key)));
  const written = entry?.type === 'ObjectProperty' ? entry.value : prop && valueOf(prop);
  if (written ? !/^(String|Numeric)Literal$/.test(written.type) : becomes) return undefined;

  const quote = /from "/.test(tag.file.text) ? '"' : "'";
  const quoted = (text = '') => quote + text + quote;
  const former = written ? textIn(spanOf(tag, written)) : quoted(patient.values[property]);
  return inTag(change, tag, becomes ? asLimit(change) : { [property]: value }, (below) => {
    const wider = below && nameFor(MUI, below);
    if (below && (!wider || becomes)) return undefined;
    const text = wider ? `{ xs: ${quoted(value)}, ${wider}: ${former} }` : quoted(becomes ? '100%' : value);
    if (entry && written) return [{ ...spanOf(tag, written), text: becomes ? `${text}, maxWidth: ${former}` : text }];
    if (prop?.value)
      return [{ ...spanOf(tag, prop.value), text: `{${text}}${becomes ? ` maxWidth={${former}}` : ''}` }];
    const { end } = spanOf(tag, opening.attributes.at(-1) ?? opening.name);
    const first: Splice = {
      ...tag,
      start: end,
      end,
      text: `${key}: ${text}`,
      brackets: [' sx={{ ', ' }}'],
      joint: ', ',
    };
    const added = object ? lastIn(tag, object, `${key}: ${text}`) : first;
    return added && [added];
  });
}
