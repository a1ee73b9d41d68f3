// `focus` for a terminal.
import { under } from '../section.js';
import type { Overridden } from './rules.js';
import type { Focus } from './section.js';

const pairs = (values: Record<string, unknown>) =>
  Object.entries(values)
    .map(([name, value]) => `${name}: ${String(value)}`)
    .join('; ');

const explained = ({ rule, properties, winner, why }: Overridden<string>) =>
  under(rule, properties && `in ${properties.join(', ')}`, winner && `loses to ${winner}`, why);

export function focusText(focus: Focus): Record<string, string[]> {
  const { selector, box, matches, source, usedAt, styles, rules, ancestors, component } = focus;
  return {
    Focus: [
      under(
        `${selector} at [${box.join(', ')}], the first of ${matches}`,
        source,
        usedAt && `used at ${usedAt}`,
        pairs(styles),
        ...rules,
      ),
      ...ancestors.map(({ roles = [], ...at }) =>
        under(
          `in ${at.selector} [${at.box.join(', ')}] ${pairs(at.styles)}`,
          ...roles.map(({ role, why, rule }) => `its ${role}: ${rule ?? why}`),
        ),
      ),
    ],
    Overridden: focus.overridden?.map(explained) ?? [],
    Inactive: focus.inactive?.map(explained) ?? [],
    'Classes with no rule':
      focus.unmatchedClasses?.map(({ name, nearest }) => (nearest ? `${name} (nearest: ${nearest})` : name)) ?? [],
    Component: component
      ? [
          under(
            component.name,
            component.props && `props ${pairs(component.props)}`,
            component.state && `state ${pairs(component.state)}`,
          ),
        ]
      : [],
  };
}
