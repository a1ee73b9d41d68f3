import type { Protocol } from 'puppeteer-core';
import { formatValue } from '../../../browser/record/format.js';
import type { Tab } from '../../../browser/tab/tab.js';
import { messageOf } from '../../../util/errors.js';
import { LOAD, TIME } from '../../../util/limits.js';
import { ifRefused, unattended } from '../../../util/swallow.js';
import { within } from '../../../util/waiting.js';
import { type Action, StepFailure } from '../action.js';

const OBJECT_GROUP = 'vibelens-evaluate';
/** As text, since it runs in the page's own world. It cuts there, so that a huge value never crosses. */
const TO_JSON = `async (given) => {
  const value = await given;
  const plain = (_, item) =>
    item instanceof Map || item instanceof Set || item instanceof NodeList || item instanceof HTMLCollection ? [...item]
    : item instanceof Element ? '<' + item.localName + (item.id ? ' id="' + item.id + '"' : '') + '>'
    : item instanceof Error || /bigint|function|symbol/.test(typeof item) || (typeof item === 'number' && !isFinite(item)) ? String(item)
    : typeof item === 'string' ? item.slice(0, ${LOAD.rawText / 2}) : item;
  try { return JSON.stringify(value, plain)?.slice(0, ${LOAD.rawText}) } catch { return null }
}`;

const tooSlow = () => new StepFailure(`It did not finish within ${TIME.evaluate / 1000} s.`);

function valueOf({ result, exceptionDetails }: Protocol.Runtime.EvaluateResponse): Protocol.Runtime.RemoteObject {
  if (!exceptionDetails) return result;
  const { exception, text } = exceptionDetails;
  throw new StepFailure(`It threw ${(exception ? formatValue(exception) : text).replace(/\n\s+at .*/s, '')}`);
}

async function jsonOf({ cdp }: Tab, expression: string): Promise<string | undefined> {
  const options = { objectGroup: OBJECT_GROUP, awaitPromise: true, silent: true };
  // As in the console: `await` works, a `const` may be declared again, and braces make an object.
  const source = /^\s*\{.*\}\s*$/s.test(expression) && !expression.includes(';') ? `(${expression})` : expression;
  const given = valueOf(
    await cdp.send('Runtime.evaluate', {
      ...options,
      expression: source,
      replMode: true,
      generatePreview: true,
      timeout: TIME.evaluate,
    }),
  );
  const { objectId, type, value } = given as Omit<typeof given, 'value'> & { value?: unknown };
  if (type === 'undefined') return undefined;
  if (!objectId) return JSON.stringify(typeof value === 'string' || value === undefined ? formatValue(given) : value);
  const json: unknown = valueOf(
    await cdp.send('Runtime.callFunctionOn', {
      ...options,
      objectId,
      functionDeclaration: TO_JSON,
      arguments: [{ objectId }],
    }),
  ).value;
  // What JSON cannot hold, such as a circular object, reads as it does in the console.
  return json === null ? JSON.stringify(formatValue(given)) : (json as string | undefined);
}

export const evaluate: Action<'evaluate'> = {
  name: 'evaluate',
  needs: { either: true },
  valueHelp: 'JS, if allowed',
  async run(tab, _, { target, value, notes }) {
    const running = jsonOf(tab, value || target).then((json) => ({ json }));
    try {
      const done = await within(TIME.evaluate, running);
      if (!done) throw tooSlow();
      notes.result = done.json;
    } catch (error) {
      // Chrome words its own time limit in either way.
      if (/terminated|Internal error/i.test(messageOf(error))) throw tooSlow();
      if (/navigated or closed|context was destroyed|find context/i.test(messageOf(error)))
        throw new StepFailure('The page navigated before it gave its value.');
      throw error;
    } finally {
      void unattended(tab.cdp.send('Runtime.releaseObjectGroup', { objectGroup: OBJECT_GROUP }), ifRefused);
    }
  },
};
