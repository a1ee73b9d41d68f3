import type { Evidence } from '../model/evidence.js';
import { BUDGET, LOAD } from '../model/limits.js';
import type { FailedRequest } from '../model/report.js';
import { collapse, plural } from '../model/text.js';
import { toWaterfall } from '../model/waterfall.js';
import { ignore, within } from '../model/waiting.js';
import { traceLocation, type Tracer, traceStacks, untraced } from '../sources/text.js';
import type { Tracked } from './collectors/network.js';
import type { Scene } from './scene.js';

const BODY_MS = 300;

async function bodyOf({ cdp, id, type, status }: Tracked): Promise<string | undefined> {
  if (status < 400 || (type !== 'Fetch' && type !== 'XHR')) return undefined;
  // A body that the page never read has not finished, so it can only be had as a stream.
  const streamed = async () => ({
    body: (await cdp.send('Network.streamResourceContent', { requestId: id })).bufferedData,
    base64Encoded: true,
  });
  const response = await within(BODY_MS, cdp.send('Network.getResponseBody', { requestId: id }).catch(streamed)).catch(
    ignore,
  );
  const start = response?.body.slice(0, LOAD.rawText) ?? '';
  const text = response?.base64Encoded ? Buffer.from(start, 'base64').toString() : start;
  return (!text.includes('\0') && collapse(text)) || undefined;
}

function networkNotices({ call, recorder: { network } }: Scene): void {
  const failures = [...network.failures.values()];
  const visible = failures.filter(({ blocked, type }) => blocked && /^(Script|Stylesheet|Font)$/.test(type));
  const remedies =
    "Stand in with mocks (interact_localhost_ui) or --har FILE; unpkg and jsDelivr files are served from the project's node_modules once installed.";
  if (visible.length)
    call.notice(
      `The picture may differ from a real browser's: ${plural(visible.length, 'script, stylesheet or font request')} off the allowlist blocked. ${remedies}`,
    );
  else if (failures.some(({ blocked, type }) => blocked && /^(Fetch|XHR)$/.test(type)))
    call.notice(`An API call off the allowlist was blocked. ${remedies}`);
  if (network.untrustedCertificate)
    call.notice(
      "An HTTPS certificate is not trusted (self-signed, expired or for another name). It was accepted; a person's browser would warn.",
    );
  if (network.document?.failure?.includes('TOO_MANY_REDIRECTS'))
    call.notice('The URL redirects in a loop, so no page loaded. include "network" shows the hops.');
}

/** Copies what the collectors hold into `evidence`. */
export async function readDiagnostics(scene: Scene, evidence: Evidence, trace: Tracer): Promise<void> {
  const { request, recorder } = scene;
  const { console, network } = recorder;
  const { error, warning, uncaught } = console.totals;
  evidence.counts = {
    consoleErrors: error,
    consoleWarnings: warning,
    uncaughtPageErrors: uncaught,
    failedRequests: network.failureCount,
  };
  const wanted = [...console.messages.values()].filter(
    ({ level }) => request.include.includes('logs') || level === 'error' || level === 'warning',
  );
  const exceptions = [...console.exceptions];
  const failures = [...network.failures.values()].sort((a, b) => Number(a.blocked) - Number(b.blocked));
  networkNotices(scene);

  evidence.uncaughtPageErrors = [];
  for (const [text, count] of exceptions) {
    const traced = await traceStacks(evidence.uncaughtPageErrors.length < BUDGET.pageErrors ? trace : untraced, text);
    evidence.uncaughtPageErrors.push(count > 1 ? traced.replace(/$/m, ` (${count} times)`) : traced);
  }
  evidence.consoleLogs = [];
  for (const { level, text, frames, count } of wanted)
    evidence.consoleLogs.push({
      level,
      text: await traceStacks(trace, text),
      location: await traceLocation(trace, frames),
      count: count > 1 ? count : undefined,
    });
  evidence.failedRequests = await Promise.all(
    failures.map(async (exchange, at): Promise<FailedRequest> => {
      const { url, method, failure = '', status } = exchange;
      return {
        url,
        method,
        failure,
        status: status >= 400 ? status : undefined,
        body: at < BUDGET.failedRequests ? await bodyOf(exchange) : undefined,
      };
    }),
  );
  if (request.include.includes('network')) {
    const { rows, omitted } = toWaterfall(network.exchanges, performance.now());
    evidence.network = rows;
    if (omitted) scene.call.notice(`network leaves out ${plural(omitted, 'quick, small request')}.`);
  }
}
