// A browser drops CSS that it cannot parse and says nothing. To learn what went, it is given each part by itself.
import type { ChildNode, Container } from 'postcss';

/** Two sheets that differ by one part. If the browser reads them alike, it drops that part. */
export interface Probe {
  part: string;
  line: number;
  /** The index of the probe for the rule around it. */
  parent?: number;
  withIt: string;
  withoutIt: string;
  /** For a rule at the top, all of it: a mistake before a sound rule can take it along. */
  topRule?: string;
}

/** These are valid only with all of their descriptors, so they are tried whole. */
const INDIVISIBLE = /^(property|counter-style|function)$/i;

const isDivisible = (node: ChildNode): node is ChildNode & Container =>
  node.type === 'rule' || (node.type === 'atrule' && node.nodes !== undefined && !INDIVISIBLE.test(node.name));

function headOf(node: ChildNode): string {
  if (node.type === 'atrule') return `@${node.name} ${node.params}`.trim();
  return node.type === 'rule' ? node.selector : node.toString();
}

export function probesOf(root: Container): Probe[] {
  const probes: Probe[] = [];
  const visit = ({ nodes = [] }: Container, wrap: (inner: string) => string, parent?: number) => {
    for (const node of nodes) {
      if (node.type === 'comment' || (node.type === 'atrule' && node.name === 'charset')) continue;
      const part = headOf(node);
      const own = isDivisible(node) ? `${part}{}` : node.toString();
      const topRule = parent === undefined ? node.toString() : undefined;
      const line = node.source?.start?.line ?? 1;
      const at = probes.push({ part, line, parent, withIt: wrap(own), withoutIt: wrap(''), topRule }) - 1;
      if (isDivisible(node)) visit(node, (inner) => wrap(`${part}{${inner}}`), at);
    }
  };
  visit(root, (inner) => inner);
  return probes;
}
