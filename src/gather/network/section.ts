import type { Bodies, Exchange } from '../../browser/record/exchange.js';
import { asCode, upTo } from '../../report/draft.js';
import { BUDGET } from '../../util/limits.js';
import { plural } from '../../util/text.js';
import { type Section, under } from '../section.js';
import { byInterest, toWaterfall } from './waterfall.js';

export interface NetworkRow {
  url: string;
  method: string;
  status: number;
  type: string;
  startMs: number;
  durationMs: number;
  bytes: number;
  /** For fetch and XHR: the start of what was sent, and of what came back. */
  requestBody?: string;
  body?: string;
  /** For a WebSocket: its last frames, oldest first. */
  frames?: string[];
}

interface Traffic {
  exchanges: (Exchange & Bodies)[];
  readAt: number;
}

export const network: Section<'network', Traffic, NetworkRow[]> = {
  name: 'network',
  empty: [],
  async read({ observation }) {
    const { exchanges, readAt } = observation.diagnostics;
    const shown = new Set(byInterest(exchanges.filter(({ readBodies }) => readBodies)).slice(0, BUDGET.networkRows));
    const withBodies = async (at: Exchange) => (shown.has(at) ? { ...at, ...(await at.readBodies?.()) } : at);
    return { exchanges: await Promise.all(exchanges.map(withBodies)), readAt };
  },
  toReply({ exchanges, readAt }, cuts) {
    const { rows, omitted } = toWaterfall(exchanges, readAt, cuts.room(BUDGET.networkRows));
    if (omitted) cuts.notice(`network leaves out ${plural(omitted, 'quick, small request')}.`);
    return rows.map((row) => ({
      ...row,
      url: upTo(row.url, BUDGET.url),
      method: asCode(row.method),
      type: asCode(row.type),
      requestBody: upTo(row.requestBody, BUDGET.responseBody),
      body: upTo(row.body, BUDGET.responseBody),
      frames: row.frames?.map((frame) => upTo(frame, BUDGET.responseBody)),
    }));
  },
  toText: (rows) => ({
    Network: rows.map((row) =>
      under(
        `${String(row.startMs).padStart(5)} +${row.durationMs} ms ${row.status} ${row.method} ${row.url} (${row.type}, ${row.bytes} B)`,
        row.requestBody && `sent: ${row.requestBody}`,
        row.body && `received: ${row.body}`,
        ...(row.frames ?? []),
      ),
    ),
  }),
};
