import type { Protocol } from 'puppeteer-core';
import { BUDGET } from '../../util/limits.js';
import { collapse, cut } from '../../util/text.js';

type AxNode = Protocol.Accessibility.AXNode;

const TRANSPARENT =
  /^(generic|none|presentation|paragraph|LabelText|LayoutTable\w*|Section|rowgroup|MenuListPopup|strong|emphasis)$/;
const SILENT = /^(InlineTextBox|LineBreak|ListMarker)$/;
const STATES = /^(checked|pressed|expanded|selected|disabled|required|invalid|modal)$/;
/** From the fullest outline to the barest: how many children each node keeps, and how long a name may be. */
const DETAIL = [
  [200, 100],
  [30, 60],
  [12, 40],
  [6, 30],
  [3, 30],
] as const;

interface Line {
  role: string;
  name: string;
  states: string;
  children: Line[];
}

function toLines(node: AxNode | undefined, byId: Map<string, AxNode>, parentName: string, depth: number): Line[] {
  const role = String(node?.role?.value ?? '');
  if (!node || SILENT.test(role) || depth > 200) return [];
  const name = collapse(String(node.name?.value ?? '').slice(0, 1000));
  const skipped = node.ignored || (TRANSPARENT.test(role) && !name);
  // A field's inner text is its value.
  const childIds = /^(textbox|searchbox|spinbutton)$/.test(role) ? [] : (node.childIds ?? []);
  const children = childIds.flatMap((id) => toLines(byId.get(id), byId, skipped ? parentName : name, depth + 1));
  if (skipped) return children;
  if (role === 'StaticText')
    return name && !parentName.includes(name) ? [{ role: 'text', name, states: '', children: [] }] : [];
  const states = (node.properties ?? []).flatMap(({ name: state, value }) => {
    const given = String(value.value);
    if (state === 'level' && role === 'heading') return [`level=${given}`];
    return STATES.test(state) && (given !== 'false' || state === 'expanded')
      ? [given === 'true' ? state : `${state}=${given}`]
      : [];
  });
  return [
    {
      role: role === 'RootWebArea' ? 'document' : role,
      name,
      states: states.map((state) => ` [${state}]`).join(''),
      children,
    },
  ];
}

function render(lines: Line[], indent: string, keep: number, nameLength: number): string[] {
  // Headings and landmarks are the outline, so they are kept beyond the count.
  const kept = lines.filter(
    ({ role }, at) => at < keep || /^(heading|main|navigation|banner|contentinfo|form|dialog)$/.test(role),
  );
  return [
    ...kept.flatMap(({ role, name, states, children }) => [
      `${indent}${role}${name && ` "${cut(name, nameLength)}"`}${states}`,
      ...render(children, `${indent} `, keep, nameLength),
    ]),
    ...(kept.length < lines.length ? [`${indent}… ${lines.length - kept.length} more`] : []),
  ];
}

/** Chrome's accessibility tree, one node a line, indented by depth. */
export function toOutline(nodes: AxNode[], rootNodeId?: number): string {
  const root =
    nodes.find(({ backendDOMNodeId }) => rootNodeId !== undefined && backendDOMNodeId === rootNodeId) ?? nodes[0];
  const lines = toLines(root, new Map(nodes.map((node) => [node.nodeId, node])), '', 0);
  let outline = '';
  for (const [keep, nameLength] of DETAIL) {
    outline = render(lines, '', keep, nameLength).join('\n');
    if (outline.length <= BUDGET.accessibilityTree) break;
  }
  return outline;
}
