import type { Answer, Answerer, Question } from '../browser/answer.js';
import { Tab } from '../browser/tab/tab.js';
import { type Har, HAR, harKeyOf } from '../project/har.js';
import { plural } from '../util/text.js';
import type { Cdn } from './cdn/cdn.js';
import type { Answered, Supplier } from './cdn/lookup.js';
import { findMock, isHeld, type Mock, mockAnswer } from './mocks.js';
import { replay } from './replay.js';

type Source = 'mocks' | 'the HAR file' | Supplier;

function withCors(answer: Answer, { headers }: Question): Answer {
  const allowed = {
    Origin: headers.origin ?? '*',
    Credentials: 'true',
    Methods: headers['access-control-request-method'],
    Headers: headers['access-control-request-headers'],
  };
  const cors = Object.entries(allowed).flatMap(([name, value]) =>
    value ? [{ name: `Access-Control-Allow-${name}`, value }] : [],
  );
  return { ...answer, headers: [...answer.headers, ...cors] };
}

/** Answers one call's requests with no network. */
export class StandIns implements Answerer {
  readonly #used = new Set<Mock>();
  readonly #counts = new Map<Source, number>();
  #savedWithoutBody = 0;
  #uncertain = 0;
  #cdn?: Cdn;

  constructor(
    private readonly mocks: Mock[],
    private readonly har: Har | undefined,
    private readonly roots: string[],
    private readonly vendorDir?: string,
  ) {}

  /** Absent until a request is off the list. */
  get cdn(): Cdn | undefined {
    return this.#cdn;
  }

  holds(request: Parameters<Answerer['holds']>[0]): boolean {
    return isHeld(this.mocks, request);
  }

  get isWorking(): boolean {
    return this.#cdn?.isWorking ?? false;
  }

  /** Mocks answer anything. The rest answer only what is off the list, so that local edits always show. */
  async answer(question: Question, onList: boolean): Promise<Answer | undefined> {
    const { url, method, headers } = question;
    const askedFor = method === 'OPTIONS' ? headers['access-control-request-method'] : undefined;
    const mock = findMock(this.mocks, askedFor ?? method, url);
    if (onList && !mock) return undefined;

    if (askedFor) {
      const known = mock ?? this.har?.has(harKeyOf(askedFor, url));
      return known ? withCors({ status: 204, headers: [], body: Buffer.alloc(0) }, question) : undefined;
    }
    if (mock) this.#used.add(mock);
    const replayed = mock || !this.har ? undefined : await replay(this.har, question);
    const recorded = mock ? await mockAnswer(mock, url) : replayed?.answer;
    const packaged = recorded ? undefined : await this.#fromPackages(question);
    const answer = recorded ?? packaged?.answer;
    if (replayed && !answer) this.#savedWithoutBody++;
    if (replayed?.answer && !replayed.certain) this.#uncertain++;
    if (!answer) return undefined;
    const source = mock ? 'mocks' : recorded ? 'the HAR file' : packaged?.from;
    if (source && (mock || answer.status !== 302)) this.#counts.set(source, (this.#counts.get(source) ?? 0) + 1);
    return withCors(answer, question);
  }

  /** A mock that was given earlier need not be used again. */
  notices(areMocksNew: boolean): string[] {
    const answered = [...this.#counts].map(([source, count]) => `${plural(count, 'request')} from ${source}`);
    const unused = this.mocks.filter((mock) => !this.#used.has(mock)).map(({ url }) => JSON.stringify(url));
    return [
      ...(answered.length ? [`Answered with no network: ${answered.join(', ')}.`] : []),
      ...(this.#cdn?.notices() ?? []),
      ...(this.#savedWithoutBody
        ? [
            `${plural(this.#savedWithoutBody, 'request')} stayed blocked because the HAR file has the response without its body. ${HAR.nextStep}`,
          ]
        : []),
      ...(this.#uncertain
        ? [
            `For ${plural(this.#uncertain, 'request')} the body sent could not be compared in full, as HAR files leave out uploads and binary data. The closest recording answered, and may be of another request.`,
          ]
        : []),
      ...(unused.length && areMocksNew
        ? [`Mocks that matched no request: ${unused.join(', ')}. include "network" lists the page's requests.`]
        : []),
    ];
  }

  async #fromPackages(question: Question): Promise<Answered | undefined> {
    const { Cdn } = await import('./cdn/cdn.js');
    return (this.#cdn ??= new Cdn(this.roots, this.vendorDir)).answer(question);
  }
}

export const standInsOf = ({ interceptor }: Tab): StandIns | undefined =>
  interceptor?.standIns instanceof StandIns ? interceptor.standIns : undefined;
