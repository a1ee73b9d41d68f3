import type { CDPSession, Protocol } from 'puppeteer-core';
import { type PageApi, type Ref, WORLD_GLOBAL } from '../model/page-api.js';
import { until } from '../model/waiting.js';
import { pageScript } from './page-scripts.js';

function resultOf({ result, exceptionDetails }: Protocol.Runtime.EvaluateResponse): Protocol.Runtime.RemoteObject {
  if (!exceptionDetails) return result;
  // The message could quote the page, so only the error's class is passed on.
  throw new Error(`The page could not be read (${exceptionDetails.exception?.className ?? 'exception'})`, {
    cause: exceptionDetails,
  });
}

/** Our script in one frame's isolated world. It ends with the frame's document. */
export class World {
  private constructor(
    private readonly cdp: CDPSession,
    readonly frameId: string,
    private readonly contextId: number,
    private readonly signal: AbortSignal,
  ) {}

  static async create(cdp: CDPSession, frameId: string, signal: AbortSignal): Promise<World> {
    const { executionContextId } = await until(
      signal,
      cdp.send('Page.createIsolatedWorld', { frameId, worldName: 'vibelens' }),
    );
    const world = new World(cdp, frameId, executionContextId, signal);
    await world.run(`(()=>{${pageScript('world')}})()`);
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
  async call<Name extends keyof PageApi>(
    name: Name,
    ...args: Parameters<PageApi[Name]>
  ): Promise<Awaited<ReturnType<PageApi[Name]>>> {
    const sent = this.cdp.send('Runtime.callFunctionOn', {
      functionDeclaration: `async (json) => JSON.stringify(await ${WORLD_GLOBAL}.${name}(...JSON.parse(json)) ?? null)`,
      arguments: [{ value: JSON.stringify(args) }],
      executionContextId: this.contextId,
      awaitPromise: true,
      silent: true,
    });
    return JSON.parse(resultOf(await until(this.signal, sent)).value as string) as Awaited<ReturnType<PageApi[Name]>>;
  }

  async nodeOf(ref: Ref): Promise<Protocol.DOM.Node> {
    const { objectId } = await this.run(`${WORLD_GLOBAL}.elementOf(${ref})`);
    return (await this.cdp.send('DOM.describeNode', { objectId })).node;
  }

  async refOf(backendNodeId: number): Promise<Ref> {
    const { object } = await this.cdp.send('DOM.resolveNode', { backendNodeId, executionContextId: this.contextId });
    const functionDeclaration = `function () { return ${WORLD_GLOBAL}.refOf(this) }`;
    return resultOf(await this.cdp.send('Runtime.callFunctionOn', { objectId: object.objectId, functionDeclaration }))
      .value as Ref;
  }
}
