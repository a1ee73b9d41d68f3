import type { Call } from '../../util/call.js';
import { isBlocked } from '../../util/is-blocked.js';
import type { Tab } from '../tab/tab.js';
import { type Diagnostics, readDiagnostics } from './diagnostics.js';

/** A file's name is the page's choice, so a notice takes only so many plain characters of it. */
const NAME_CHARS = { stem: 40, extension: 5 };

function plainName(name: string): string {
  const [, stem = '', extension = ''] = /^(.*?)(\.[^.]*)?$/s.exec(name) ?? [];
  const plain = (text: string) => text.replace(/[^\w.-]+/g, '_');
  const start = plain(stem).slice(0, NAME_CHARS.stem);
  return `${start}${start === plain(stem) ? '' : '…'}${plain(extension).slice(0, 1 + NAME_CHARS.extension)}`;
}

function noticeWhatIsMissing(call: Call, tabs: readonly Tab[]): void {
  // A caller's page keeps its downloads or not as the caller has arranged.
  const networks = tabs.filter(({ host }) => !host.isShared).map(({ recorder }) => recorder.network);
  const names = new Set(networks.flatMap(({ downloads }) => downloads).map((name) => `"${plainName(name)}"`));
  if (names.size) call.aside(`The page started a download, which was not kept: ${[...names].join(', ')}.`);
  if (networks.some(({ traffic }) => traffic.isHolding))
    call.aside("A mock's delay still holds a request, so this is the page while it waits for the answer.");
}

/** The diagnostics of a tab and its windows, as one run. */
export async function readAcrossWindows(tabs: readonly Tab[], call: Call): Promise<Diagnostics> {
  noticeWhatIsMissing(call, tabs);
  const parts = await Promise.all(tabs.map((tab) => readDiagnostics(tab, call)));
  return parts.reduce((all, part) => {
    const keyOf = ({ method, url, failure }: Diagnostics['failures'][number]) => `${method} ${url} ${failure}`;
    const listed = new Set(all.failures.map(keyOf));
    const failures = part.failures.filter((failure) => !listed.has(keyOf(failure)));

    // A window that goes off the list is on its opener's record too.
    const twice = part.failures.filter((failure) => isBlocked(failure) && !failures.includes(failure));
    const popups = new Set(all.exchanges.flatMap(({ type, url }) => (type === 'Popup' ? url : [])));
    const sum = (name: keyof Diagnostics['counts']) => all.counts[name] + part.counts[name];
    return {
      ...all,
      counts: {
        consoleErrors: sum('consoleErrors'),
        consoleWarnings: sum('consoleWarnings'),
        uncaughtPageErrors: sum('uncaughtPageErrors'),
        failedRequests: sum('failedRequests') - twice.filter(({ url }) => popups.has(url)).length,
      },
      messages: [...all.messages, ...part.messages],
      exceptions: [...all.exceptions, ...part.exceptions],
      failures: [...all.failures, ...failures].sort((a, b) => Number(isBlocked(a)) - Number(isBlocked(b))),
      exchanges: [...all.exchanges, ...part.exchanges].sort((a, b) => a.start - b.start),
      complete: all.complete && part.complete,
    };
  });
}
