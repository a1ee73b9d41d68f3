import { validateLocalUrl } from '../guard/allowlist.js';
import { isRecord } from '../look/argument-types.js';
import { type InspectOptions, INTERACT_ARGUMENTS, readArguments } from '../look/request.js';
import { type Format, parseJson } from '../project/text-file.js';
import { messageOf } from '../util/errors.js';
import { collapse, cut, stripInvisible } from '../util/text.js';
import { withBase } from './base-url.js';

/** Mocks hold whole responses. */
const MAX_BYTES = 20_000_000;
const MAX_NAME = 100;

export interface Scenario {
  name: string;
  options: InspectOptions;
}

function readScenario(entry: unknown, base?: string): Scenario {
  if (!isRecord(entry)) throw new Error('it is not an object');
  const { name, ...given } = entry;
  if (typeof name !== 'string' || !name.trim() || name.length > MAX_NAME || /[\n\r]/.test(name))
    throw new Error(`it needs a name, on one line of up to ${MAX_NAME} characters`);
  const { options, notices } = readArguments(INTERACT_ARGUMENTS, given);
  // A misspelt `steps` would pass a state that was never reached.
  if (notices[0]) throw new Error(notices[0].replace(/^Ignored/, 'it has'));
  if (options.live) throw new Error('it has live, but scenarios run side by side and keep no page open');
  const url = withBase(options.url, base);
  const verdict = validateLocalUrl(url);
  if (!verdict.ok) throw new Error(url.startsWith('/') ? 'its url is a path, which needs --base-url' : verdict.reason);
  return { name: collapse(stripInvisible(name)), options: { ...options, url } };
}

export const scenarioList = (base?: string): Format<Scenario[]> => ({
  flag: '--scenarios',
  maxBytes: MAX_BYTES,
  nextStep: 'Write a list such as [{"name": "Cart", "url": "/", "steps": [{"action": "click", "target": "#cart"}]}].',
  parse(text) {
    const entries = parseJson(text);
    if (!Array.isArray(entries)) throw new Error('it is not a list');
    if (!entries.length) throw new Error('it lists no scenario');
    const names = new Set<string>();
    return entries.map((entry: unknown, at) => {
      try {
        const scenario = readScenario(entry, base);
        if (names.has(scenario.name)) throw new Error('an earlier entry has that name');
        names.add(scenario.name);
        return scenario;
      } catch (error) {
        const name = isRecord(entry) && typeof entry.name === 'string' ? stripInvisible(entry.name) : '';
        const which = `entry ${at + 1}${name && ` (${JSON.stringify(cut(name, MAX_NAME))})`}`;
        throw new Error(`${which}: ${messageOf(error).replace(/\.$/, '')}`, { cause: error });
      }
    });
  },
});
