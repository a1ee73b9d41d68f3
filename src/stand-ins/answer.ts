export interface Question {
  url: string;
  method: string;
  /** With lower-case names. */
  headers: Record<string, string>;
  postData?: string;
}

export interface Answer {
  status: number;
  headers: { name: string; value: string }[];
  body: Buffer;
}

export function answerWith(status: number, type: string, body: Buffer): Answer {
  return { status, headers: [{ name: 'Content-Type', value: type }], body };
}
