import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { Guard } from '../guard/guard.js';
import { defaultRoots } from '../project/default-roots.js';
import { HAR } from '../project/har.js';
import type { Settings } from '../project/settings.js';
import { STORAGE_STATE } from '../project/storage-state.js';
import { InputFile } from '../project/text-file.js';
import { maskError } from '../report/draft.js';
import { Call, type CallOptions } from '../util/call.js';
import { LensError } from '../util/errors.js';
import { LOAD, TIME } from '../util/limits.js';
import { startDebugLog } from '../util/log.js';
import { toldElsewhere } from '../util/swallow.js';
import { within } from '../util/waiting.js';
import type { Engine } from './engine.js';
import type { Outcome } from './pipeline.js';
import { type ArgumentSchema, type LookRequest, readArguments, toRequest } from './request.js';
import type { Visit } from './visit.js';

export interface LookOptions extends CallOptions, Pick<Visit, 'ignore' | 'uncut' | 'gatherers'> {
  /** The host's project folders, asked for only when `--root` is not set. */
  roots?: () => Promise<string[]>;
}

const busy = (problem: string) =>
  new LensError('BUSY', problem, 'Wait for the calls under way to finish, then call again.');

/** The gate and the queue in front of the pipeline, for the tools, the command line and `inspect`. */
export class Inspector {
  readonly guard: Guard;
  readonly #slots = pLimit(LOAD.parallelCalls);
  readonly #storageState;
  readonly #har;
  #engine?: Promise<Engine>;
  #calls = 0;
  #closed = false;

  constructor(readonly settings: Settings) {
    if (settings.debug) startDebugLog();
    this.guard = new Guard(settings.only);
    this.#storageState = settings.storageState ? new InputFile(settings.storageState, STORAGE_STATE) : undefined;
    this.#har = settings.har ? new InputFile(settings.har, HAR) : undefined;
  }

  /** Throws only LensError. */
  async look(schema: ArgumentSchema, given: unknown, options: LookOptions = {}): Promise<Outcome> {
    const call = new Call(options);
    try {
      const request = await call.phase('gate', () => this.#gate(call, schema, given));
      return await this.#inTurn(call, async () => {
        const storageState = await this.#storageState?.read();
        const har = await this.#har?.read();
        const [engine, roots] = await call.race(Promise.all([this.#loadEngine(), this.#roots(options)]));
        const { ignore, uncut, gatherers } = options;
        return engine.look({ call, request, roots, storageState, har, ignore, uncut, gatherers });
      });
    } catch (error) {
      throw maskError(error);
    } finally {
      call.end();
    }
  }

  get closed(): boolean {
    return this.#closed;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#engine?.catch(toldElsewhere))?.close();
  }

  #gate(call: Call, schema: ArgumentSchema, given: unknown): LookRequest {
    const { options, notices } = readArguments(schema, given);
    const { url, maxDomChars = this.settings.maxDomChars } = options;
    const request = toRequest({ ...options, url: this.guard.gate(url), maxDomChars });
    if (this.settings.readOnly && request.steps.length)
      throw new LensError(
        'INVALID_ARGUMENT',
        'VibeLens is read-only, so it runs no steps.',
        'Leave steps out, or unset --read-only.',
      );
    if (this.settings.readOnly && request.saveTo !== undefined)
      throw new LensError(
        'INVALID_ARGUMENT',
        'VibeLens is read-only, so it saves no file.',
        'Leave saveTo out, or unset --read-only.',
      );
    if (!this.settings.allowEvaluate && request.steps.some(({ action }) => action === 'evaluate'))
      throw new LensError(
        'INVALID_ARGUMENT',
        'evaluate steps are turned off.',
        'Use other steps, or ask the user to start VibeLens with --allow-evaluate (VIBELENS_ALLOW_EVALUATE=1).',
      );
    for (const notice of notices) call.aside(notice);
    return request;
  }

  async #loadEngine(): Promise<Engine> {
    if (this.#closed) throw new LensError('UNKNOWN', 'VibeLens is shutting down.', 'Start it again.');
    return (this.#engine ??= import('./engine.js').then(({ Engine }) => new Engine(this.settings, this.guard)));
  }

  async #roots(options: LookOptions): Promise<string[]> {
    if (this.settings.root) return [resolve(this.settings.root)];
    const roots = await options.roots?.();
    return roots?.length ? roots : defaultRoots();
  }

  async #inTurn<T>(call: Call, work: () => Promise<T>): Promise<T> {
    if (this.#calls >= LOAD.parallelCalls + LOAD.queuedCalls)
      throw busy(`${LOAD.parallelCalls} looks are running and ${LOAD.queuedCalls} are waiting.`);
    this.#calls++;
    let leave = () => {};
    const left = new Promise<void>((done) => (leave = done));
    const turn = new Promise<boolean>((begin) => void this.#slots(() => (begin(true), left)));
    try {
      if (!(await call.race(within(call.allow(TIME.call), turn))))
        throw busy('This look waited too long behind others.');
      return await work();
    } finally {
      this.#calls--;
      leave();
    }
  }
}
