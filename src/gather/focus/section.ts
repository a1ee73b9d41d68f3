import { type ElementRef, seenFromTop } from '../../browser/tab/frames.js';
import { asCode, type Cuts, upTo } from '../../report/draft.js';
import { asRule, asSource } from '../../report/wording.js';
import type { CssRule, ElementSource } from '../../sources/place.js';
import type { Styles } from '../../sources/styles.js';
import type { Call } from '../../util/call.js';
import type { Box } from '../../util/geometry.js';
import { BUDGET, RESERVE, TIME } from '../../util/limits.js';
import { goOnWithout } from '../../util/swallow.js';
import { within } from '../../util/waiting.js';
import type { Section } from '../section.js';
import { type Component, readComponent, type Values } from './component.js';
import { focusPage } from './in-page.js';
import type { UnmatchedClass } from './page/classes.js';
import type { Role } from './page/roles.js';
import { Places } from './places.js';
import { explainRules, type Inactive, type Overridden, ruleFor, type Start } from './rules.js';
import { focusText } from './text.js';

export interface Focus<Rule = string> {
  selector: string;
  matches: number;
  box: Box;
  styles: Record<string, string>;
  rules: Rule[];
  ancestors: {
    selector: string;
    box: Box;
    styles: Record<string, string>;
    roles?: { role: Role['role']; why: string; rule?: Rule }[];
  }[];
  source?: string;
  usedAt?: string;
  overridden?: Overridden<Rule>[];
  inactive?: Inactive<Rule>[];
  unmatchedClasses?: UnmatchedClass[];
  component?: Component;
}

interface FocusData extends Omit<Focus<CssRule>, 'overridden' | 'inactive' | 'source' | 'usedAt'>, ElementSource {
  overridden?: Start<Overridden>;
  inactive?: Start<Inactive>;
}

/** A part that the rest of `focus` can stand without. */
async function part<T>(call: Call, name: string, work: Promise<T>): Promise<T | undefined> {
  const running = work.then((value) => ({ value }), goOnWithout(name));
  const done = await within(call.allow(TIME.section, RESERVE.tracing), running);
  if (!done) call.aside(`focus lacks ${name}, which could not be read in time.`);
  return done?.value;
}

async function unmatchedClassesOf(styles: Styles, { frame, ref }: ElementRef): Promise<UnmatchedClass[]> {
  const page = focusPage(frame.world);
  const closed = await Promise.all((await page.closedSheets()).map((url) => styles.textAt(url)));
  return page.unmatchedClasses(
    ref,
    closed.map((text) => text ?? ''),
  );
}

function rowsOf<Row extends Overridden>(name: string, start: Start<Row> | undefined, max: number, cuts: Cuts) {
  if (!start?.total) return undefined;
  const rows = start.rows.slice(0, cuts.room(max));
  if (rows.length < start.total) cuts.notice(`focus.${name} shows ${rows.length} of ${start.total}.`);
  return rows.map(({ rule, winner, why, properties }) => ({
    rule: asRule(rule),
    properties: properties?.map((at) => asCode(at)),
    winner: asRule(winner),
    why: asCode(why, BUDGET.rule),
  }));
}

const capped = (values?: Values) =>
  values &&
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'string' ? upTo(value, BUDGET.componentValue) : value,
    ]),
  );

/** The element that `selector` names, explained. */
export const focus: Section<'focus', FocusData, Focus> = {
  name: 'focus',
  askedBy: ({ selector }) => selector !== undefined,
  async read({ tab, call, observation: { focus: element }, tracing }) {
    if (!element) return undefined;
    const { frame } = element;
    const [{ selector, box, styles, ancestors }, fromTop] = await Promise.all([
      focusPage(frame.world).explain(element.ref),
      seenFromTop(tab, frame),
    ]);
    // First, since it has little time, and the rest keeps the page busy.
    const place = await tracing.elementAndUse(element);
    const places = new Places(tracing.styles, call);
    const explained = ancestors.map(async ({ ref, roles, ...at }) => {
      const withRules = roles.map(async ({ blame, ...role }) => ({
        ...role,
        rule: await part(call, "an ancestor's rule", ruleFor(places, { frame, ref }, blame)),
      }));
      const seen = { selector: fromTop.selector(at.selector), box: fromTop.box(at.box) };
      return { ...at, ...seen, roles: roles.length ? await Promise.all(withRules) : undefined };
    });
    const [around, rules, unmatchedClasses, component] = await Promise.all([
      Promise.all(explained),
      part(call, 'the rules', explainRules(new Places(tracing.styles, call), element)),
      part(call, 'the unmatched classes', unmatchedClassesOf(tracing.styles, element)),
      part(call, 'the component', readComponent(tab.cdp, element)),
    ]);
    return {
      selector: fromTop.selector(selector),
      matches: element.matches,
      box: fromTop.box(box),
      styles,
      rules: rules?.winning ?? [],
      ancestors: around,
      ...place,
      overridden: rules?.overridden,
      inactive: rules?.inactive,
      unmatchedClasses,
      component,
    };
  },
  toReply: ({ overridden, inactive, unmatchedClasses, component, ...data }, cuts) => ({
    ...data,
    selector: asCode(data.selector),
    rules: data.rules.map((rule) => asRule(rule)),
    ancestors: data.ancestors.map((at) => ({
      ...at,
      selector: asCode(at.selector),
      roles: at.roles?.map(({ role, why, rule }) => ({
        role: asCode(role),
        why: asCode(why),
        rule: asRule(rule),
      })),
    })),
    source: asSource(data.source),
    usedAt: asSource(data.usedAt),
    overridden: rowsOf('overridden', overridden, BUDGET.focusOverridden, cuts),
    inactive: rowsOf('inactive', inactive, BUDGET.focusInactive, cuts),
    unmatchedClasses: unmatchedClasses?.length
      ? cuts
          .first('focus.unmatchedClasses', unmatchedClasses, BUDGET.focusClasses)
          .map(({ name, nearest }) => ({ name: asCode(name, BUDGET.style), nearest: asCode(nearest, BUDGET.style) }))
      : undefined,
    component: component && {
      name: asCode(component.name, BUDGET.componentValue),
      props: capped(component.props),
      state: capped(component.state),
    },
  }),
  toText: focusText,
};
