import pLimit from 'p-limit';
import type { Protocol } from 'puppeteer-core';
import type { Tab } from '../browser/tab/tab.js';
import { LOAD } from '../util/limits.js';
import { ifRefused, unattended } from '../util/swallow.js';
import type { Loader } from './maps.js';

/** A request by the browser itself, so the launch rules cover its redirects too. */
export async function fetchThroughBrowser(tab: Tab, url: string): Promise<Buffer | undefined> {
  if (!tab.allows(url)) return undefined;
  const options = { disableCache: true, includeCredentials: true };
  const { resource } = await tab.cdp.send('Network.loadNetworkResource', { frameId: tab.main.id, url, options });
  const handle = resource.stream;
  if (!handle) return undefined;
  try {
    const { data, base64Encoded } = await tab.cdp.send('IO.read', { handle, size: LOAD.sourceBytes + 1 });
    const bytes = Buffer.from(data, base64Encoded ? 'base64' : 'utf8');
    return resource.success && bytes.length <= LOAD.sourceBytes ? bytes : undefined;
  } finally {
    void unattended(tab.cdp.send('IO.close', { handle }));
  }
}

type Script = Pick<Protocol.Debugger.ScriptParsedEvent, 'url' | 'scriptId' | 'sourceMapURL'>;

/** One command at a time: Chrome lets some of the debugger's overtake others. Turning it off ends any pause. */
async function withDebugger<T>({ cdp }: Tab, work: () => T | Promise<T>): Promise<T> {
  try {
    await cdp.send('Debugger.enable');
    return await work();
  } finally {
    await cdp.send('Debugger.disable');
  }
}

/** Only the debugger knows evaluated code, which is how webpack serves modules in development. */
function evaluatedScripts(tab: Tab): Promise<Map<string, Script>> {
  const { cdp } = tab;
  const scripts = new Map<string, Script>();
  const note = (script: Script) => /^https?:/.test(script.url) || scripts.set(script.url, script);
  cdp.on('Debugger.scriptParsed', note);
  return withDebugger(tab, () => scripts).finally(() => cdp.off('Debugger.scriptParsed', note));
}

async function textOfScript(tab: Tab, { scriptId }: Script): Promise<string> {
  return (await withDebugger(tab, () => tab.cdp.send('Debugger.getScriptSource', { scriptId }))).scriptSource;
}

export function createLoader(tab: Tab): Loader {
  let evaluated: Promise<Map<string, Script>> | undefined;
  // One lookup's end would turn the debugger off under another.
  const inTurn = pLimit(1);
  return async (url, isPage) => {
    // React names a server component's frames so, and Next serves their maps.
    const onServer = /^(?:about|rsc):\/\/React\/[^/]+\/([^?]+)/.exec(url)?.[1];
    if (onServer)
      return {
        text: '',
        mapUrl: new URL(`/__nextjs_source-map?filename=${encodeURIComponent(decodeURI(onServer))}`, tab.main.url).href,
      };
    if (!/^https?:/.test(url)) {
      const script = (await (evaluated ??= evaluatedScripts(tab))).get(url);
      // Each start of the debugger sends every inline map again, so the text is read only where there is no map.
      if (script?.sourceMapURL) return { text: '', mapUrl: script.sourceMapURL };
      return script && { text: await inTurn(textOfScript, tab, script) };
    }
    // What was served is what ran, and reading it back costs the server nothing.
    const exchange = tab.recorder.network.exchanges.findLast((at) => at.url === url && at.status === 200);
    const body = await exchange?.cdp.send('Network.getResponseBody', { requestId: exchange.id }).catch(ifRefused);
    if (body)
      return {
        text: body.base64Encoded ? Buffer.from(body.body, 'base64').toString() : body.body,
        mapUrl: exchange?.headers?.sourcemap ?? exchange?.headers?.['x-sourcemap'],
      };
    // A page is never asked for twice: that could have effects.
    if (isPage || exchange?.type === 'Document' || url === tab.main.url) return undefined;
    const bytes = await fetchThroughBrowser(tab, url);
    return bytes && { text: bytes.toString() };
  };
}
