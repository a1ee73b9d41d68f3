export interface Question {
  url: string;
  method: string;
  /** With lower-case names. */
  headers: Record<string, string>;
  /** Without the content of any file on disk, which Chrome does not pass on. */
  body: Buffer;
}

export interface Answer {
  status: number;
  headers: { name: string; value: string }[];
  body: Buffer;
}

export function answerWith(status: number, type: string, body: Buffer): Answer {
  return { status, headers: [{ name: 'Content-Type', value: type }], body };
}

/** What answers a tab's requests in place of the network. */
export interface Answerer {
  /** `onList` says that the request could go to its server. */
  answer(question: Question, onList: boolean): Promise<Answer | undefined>;
  /** Whether it keeps this answer back for longer than a look waits. */
  holds(request: { method: string; url: string; type: string }): boolean;
  /** It is making an answer, so the wait for that is not the page's doing. */
  readonly isWorking: boolean;
}
