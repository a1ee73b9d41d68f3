import type { CDPSession, Protocol } from 'puppeteer-core';
import { debug } from '../../util/log.js';
import { until } from '../../util/waiting.js';
import type { Ref } from '../page/refs.js';
import { pageScript } from './page-scripts.js';

/** Where the build puts each feature's `page/api.ts`, under the name of the feature's folder. */
const GLOBAL = '__vibelens';

/** All of our isolated scripts share one world. */
export const WORLD_NAME = 'vibelens';

function resultOf({ result, exceptionDetails }: Protocol.Runtime.EvaluateResponse): Protocol.Runtime.RemoteObject {
  if (!exceptionDetails) return result;
  const { className = 'exception', description = '' } = exceptionDetails.exception ?? {};
  debug(`our script in the page threw: ${description}`);
  // The message could quote the page, so only the error's class is passed on.
  throw new Error(`The page could not be read (${className})`, {
    cause: exceptionDetails,
  });
}

/** Our script in one frame's isolated world. It ends with the frame's document. */
export class World {
  private constructor(
    private readonly cdp: CDPSession,
    readonly frameId: string,
    readonly contextId: number,
    private readonly signal: AbortSignal,
  ) {}

  static async create(cdp: CDPSession, frameId: string, signal: AbortSignal): Promise<World> {
    const { executionContextId } = await until(
      signal,
      cdp.send('Page.createIsolatedWorld', { frameId, worldName: WORLD_NAME }),
    );
    const world = new World(cdp, frameId, executionContextId, signal);
    await world.run(`(()=>{${pageScript('world')};globalThis.${GLOBAL}=bundle})()`);
    return world;
  }

  async run(expression: string): Promise<Protocol.Runtime.RemoteObject> {
    const sent = this.cdp.send('Runtime.evaluate', {
      expression,
      contextId: this.contextId,
      awaitPromise: true,
      silent: true,
    });
    return resultOf(await until(this.signal, sent));
  }

  /** Values cross as JSON text, which is several times faster than the protocol's own serialiser. */
  async call(name: string, args: unknown[]): Promise<unknown> {
    const sent = this.cdp.send('Runtime.callFunctionOn', {
      functionDeclaration: `async (json) => JSON.stringify(await ${GLOBAL}.${name}(...JSON.parse(json)) ?? null)`,
      arguments: [{ value: JSON.stringify(args) }],
      executionContextId: this.contextId,
      awaitPromise: true,
      silent: true,
    });
    return JSON.parse(resultOf(await until(this.signal, sent)).value as string);
  }

  async nodeOf(ref: Ref): Promise<Protocol.DOM.Node> {
    const { objectId } = await this.run(`${GLOBAL}.tab.elementOf(${ref})`);
    return (await this.cdp.send('DOM.describeNode', { objectId })).node;
  }

  async refOf(backendNodeId: number): Promise<Ref> {
    const { object } = await this.cdp.send('DOM.resolveNode', { backendNodeId, executionContextId: this.contextId });
    const functionDeclaration = `function () { return ${GLOBAL}.tab.refOf(this) }`;
    return resultOf(await this.cdp.send('Runtime.callFunctionOn', { objectId: object.objectId, functionDeclaration }))
      .value as Ref;
  }
}

type Remote<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/**
 * The functions of a feature's `page/api.ts`, as Node calls them. Arguments and results cross as JSON, so `null` stands
 * for nothing. `feature` is the name of the folder that holds `page/`.
 */
export const pageApi =
  <Api>(feature: string) =>
  (world: World | Promise<World>): Remote<Api> =>
    new Proxy({} as Remote<Api>, {
      get:
        (_, name: string) =>
        async (...args: unknown[]) =>
          (await world).call(`${feature}.${name}`, args),
    });
