// Which earlier look a request is compared with.
import { LRUCache } from 'lru-cache';
import { History } from '../gather/changes/history.js';
import type { KeptLook } from '../gather/changes/kept-look.js';
import type { Observation } from '../gather/observation.js';
import { LOAD } from '../util/limits.js';
import { type LookRequest, stateOf } from './request.js';

export interface LookHistory {
  /** The latest look at all of the same page, in the same state. */
  last(request: LookRequest, observation: Observation): KeptLook | undefined;
  /** Keeps a look, and gives the earlier one that has most in common with it. */
  swap(request: LookRequest, now: KeptLook, observation: Observation): KeptLook | undefined;
}

/** A page as it loads, whether or not it was kept open. */
const pageKeyOf = (request: LookRequest) => JSON.stringify(stateOf({ ...request, live: false }));

export class Looks implements LookHistory {
  readonly #history = new History();
  /** The pages that were lately looked at as they load. */
  readonly #recent = new LRUCache<string, { request: LookRequest; last: () => KeptLook | undefined }>({
    max: LOAD.otherPages,
  });

  last(request: LookRequest): KeptLook | undefined {
    return this.#history.last(stateOf(request));
  }

  swap(request: LookRequest, now: KeptLook): KeptLook | undefined {
    const isAsLoaded =
      !request.steps.length && !request.mocks.length && !now.hasBeenUsed && !now.isTrial && now.selector === undefined;
    if (isAsLoaded) this.#recent.set(pageKeyOf(request), { request, last: () => this.last(request) });
    return this.#history.swap(stateOf(request), now);
  }

  /** Latest first. */
  recent(session?: string): LookRequest[] {
    return [...this.#recent.values()].map(({ request }) => request).filter((request) => request.session === session);
  }

  /** For a page of `also`, whose last look may have been a live one. */
  readonly ofAnyKind: LookHistory = {
    last: (request) => this.#recent.peek(pageKeyOf(request))?.last() ?? this.last(request),
    swap: (request, now, observation) => {
      const before = this.ofAnyKind.last(request, observation);
      this.swap(request, now);
      return before;
    },
  };
}
