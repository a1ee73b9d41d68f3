// A component's props and state, read through the debugger, which runs no getter and no proxy's trap.
import type { CDPSession, Protocol } from 'puppeteer-core';
import { formatValue } from '../../browser/record/format.js';
import type { ElementRef } from '../../browser/tab/frames.js';
import { pageScript } from '../../browser/tab/page-scripts.js';
import { BUDGET } from '../../util/limits.js';
import { maskShapes } from '../../util/secret-shapes.js';
import { ifGone } from '../../util/swallow.js';
import { cut, MASK, stripInvisible } from '../../util/text.js';

type Remote = Protocol.Runtime.RemoteObject;

/** An object or a function is given as text, as a console shows it collapsed. */
export type Values = Record<string, string | number | boolean | null>;

export interface Component {
  name: string;
  props?: Values;
  state?: Values;
}

const GROUP = 'vibelens-component';
/** Proxies may wrap one another, as Vue's `readonly` does. */
const MAX_PROXIES = 4;
/** What a `<script setup>` holds beside its state: derived values and imported components. */
const isNoState = ({ type, className, preview }: Remote) =>
  type === 'function' ||
  className === 'ComputedRefImpl' ||
  (preview?.properties.some(({ name }) => /^(__name|__file|__hmrId|setup|render)$/.test(name)) ?? false);

/** A getter has no value. */
async function fieldsOf(cdp: CDPSession, object?: Remote, proxies = 0): Promise<[string, Remote | undefined][]> {
  if (!object?.objectId || proxies > MAX_PROXIES) return [];
  const { objectId, subtype } = object;
  const { result, internalProperties } = await cdp.send('Runtime.getProperties', {
    objectId,
    ownProperties: true,
    generatePreview: true,
  });
  if (subtype === 'proxy')
    return fieldsOf(cdp, internalProperties?.find(({ name }) => name === '[[Target]]')?.value, proxies + 1);
  return result.filter(({ enumerable, symbol }) => enumerable && !symbol).map(({ name, value }) => [name, value]);
}

const hasSecretName = (name: string) =>
  maskShapes(`${name}="x"`).includes(MASK) || /^(authorization|cookies?|jwt)$/i.test(name);

function toValue(name: string, remote?: Remote): Values[string] {
  if (!remote) return '(getter)';
  const { type, subtype, preview } = remote;
  const value = remote.value as Values[string] | undefined;
  if (type === 'function') return 'ƒ';
  if (type === 'boolean' || subtype === 'null' || value === '') return value ?? null;
  if (type !== 'undefined' && hasSecretName(name)) return MASK;
  if (type === 'number' && value !== undefined) return value;
  if (preview?.properties[0]?.name === '$$typeof') return '(element)';
  return formatValue(remote).replace(/^Proxy\(Object\) /, '');
}

async function valuesOf(cdp: CDPSession, fields: [string, Remote | undefined][]): Promise<Values | undefined> {
  const shown = fields.slice(0, BUDGET.componentValues).map(async ([name, field]) => {
    const value = field?.className === 'RefImpl' ? new Map(await fieldsOf(cdp, field)).get('_rawValue') : field;
    // A reply's keys are not masked with its values.
    return [cut(maskShapes(stripInvisible(name)), BUDGET.componentKey), toValue(name, value)] as const;
  });
  const more = fields.length > shown.length ? { '…': `${fields.length - shown.length} more` } : {};
  return fields.length ? ({ ...Object.fromEntries(await Promise.all(shown)), ...more } as Values) : undefined;
}

export async function readComponent(cdp: CDPSession, { frame, ref }: ElementRef): Promise<Component | undefined> {
  const { backendNodeId } = await frame.world.nodeOf(ref);
  try {
    const { object } = await cdp.send('DOM.resolveNode', { backendNodeId, objectGroup: GROUP });
    const { result, exceptionDetails } = await cdp.send('Runtime.callFunctionOn', {
      objectId: object.objectId,
      functionDeclaration: `function () { ${pageScript('component')}; return bundle.componentOf(this) }`,
      silent: true,
    });
    if (exceptionDetails || !result.objectId) return undefined;
    const holders = new Map(await fieldsOf(cdp, result));
    const [props = [], state = [], data = []] = await Promise.all(
      ['props', 'state', 'data'].map((name) => fieldsOf(cdp, holders.get(name))),
    );
    // Only Vue has `data`.
    const kept = holders.has('data')
      ? state.filter(([name, value]) => value && !isNoState(value) && !/^(props$|__)/.test(name))
      : state;
    return {
      name: String(holders.get('name')?.value || 'Anonymous'),
      props: await valuesOf(cdp, props),
      state: await valuesOf(cdp, [...kept, ...data]),
    };
  } finally {
    await cdp.send('Runtime.releaseObjectGroup', { objectGroup: GROUP }).catch(ifGone);
  }
}
