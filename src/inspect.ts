import { resolve } from 'node:path';
import pLimit from 'p-limit';
import type { Engine } from './browser/engine.js';
import { History } from './compare/history.js';
import { Guard } from './guard/guard.js';
import { HAR } from './inputs/har.js';
import { STORAGE_STATE } from './inputs/storage-state.js';
import { InputFile } from './inputs/text-file.js';
import { type ArgumentSchema, readArguments } from './model/arguments.js';
import { Call, type CallOptions } from './model/call.js';
import { LensError } from './model/errors.js';
import type { Outcome } from './model/evidence.js';
import { LOAD, TIME } from './model/limits.js';
import { toRequest } from './model/request.js';
import type { Settings } from './model/settings.js';
import { ignore, within } from './model/waiting.js';
import { answer } from './report/answer.js';

export interface LookOptions extends CallOptions {
  /** The host's project folders, asked for only when `--root` is not set. */
  roots?: () => Promise<string[]>;
}

const busy = (problem: string) =>
  new LensError('BUSY', problem, 'Wait for the calls under way to finish, then call again.');

/** The one pipeline behind the tools, the command line and the library: gate, capture, report. */
export class Inspector {
  readonly guard: Guard;
  readonly #history = new History();
  readonly #slots = pLimit(LOAD.parallelCalls);
  readonly #storageState;
  readonly #har;
  #engine?: Promise<Engine>;
  #calls = 0;
  #closed = false;

  constructor(readonly settings: Settings) {
    this.guard = new Guard(settings.only);
    this.#storageState = settings.storageState ? new InputFile(settings.storageState, STORAGE_STATE) : undefined;
    this.#har = settings.har ? new InputFile(settings.har, HAR) : undefined;
  }

  /** Throws only LensError. */
  async look(schema: ArgumentSchema, given: unknown, options: LookOptions = {}): Promise<Outcome> {
    const { options: asked, notices } = readArguments(schema, given);
    const request = toRequest({ ...asked, url: this.guard.gate(asked.url) }, this.settings.maxDomChars, notices);
    if (this.settings.readOnly && request.steps.length)
      throw new LensError(
        'INVALID_ARGUMENT',
        'VibeLens is read-only, so it runs no steps.',
        'Leave steps out, or unset --read-only.',
      );
    const call = new Call(options);
    return answer(request, call, (output) =>
      this.#inTurn(call, async () => {
        const storageState = await this.#storageState?.read();
        const har = await this.#har?.read();
        const [engine, roots] = await call.race(Promise.all([this.#loadEngine(), this.#roots(options)]));
        const credentials = this.settings.headers.map(({ value }) => value.replace(/^(Bearer|Basic|Token) /i, ''));
        output.evidence.secrets.push(...credentials.filter((value) => value.length >= 8));
        await engine.visit({ request, call, output: { ...output, history: this.#history }, roots, storageState, har });
      }),
    );
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#engine?.catch(ignore))?.close();
  }

  /** Puppeteer is loaded by the first call, so that the server starts fast. */
  async #loadEngine(): Promise<Engine> {
    if (this.#closed) throw new LensError('UNKNOWN', 'VibeLens is shutting down.', 'Start it again.');
    return (this.#engine ??= import('./browser/engine.js').then(({ Engine }) => new Engine(this.settings, this.guard)));
  }

  async #roots(options: LookOptions): Promise<string[]> {
    if (this.settings.root) return [resolve(this.settings.root)];
    const roots = await options.roots?.();
    return roots?.length ? roots : [process.cwd()];
  }

  async #inTurn(call: Call, work: () => Promise<void>): Promise<void> {
    if (this.#calls >= LOAD.parallelCalls + LOAD.queuedCalls)
      throw busy(`${LOAD.parallelCalls} looks are running and ${LOAD.queuedCalls} are waiting.`);
    this.#calls++;
    let leave = () => {};
    const left = new Promise<void>((done) => (leave = done));
    const turn = new Promise<boolean>((begin) => void this.#slots(() => (begin(true), left)));
    try {
      if (!(await call.race(within(call.allow(TIME.call), turn))))
        throw busy('This look waited too long behind others.');
      await work();
    } finally {
      this.#calls--;
      leave();
    }
  }
}
