import { LOAD } from '../model/limits.js';
import type { Overlay } from '../model/report.js';

function read(root: ParentNode, selector: string): string {
  const element = root.querySelector<HTMLElement>(selector);
  return (element?.innerText ?? '').slice(0, LOAD.rawText).trim();
}

const join = (...parts: string[]) => parts.filter(Boolean).join('\n');

function vite(): Overlay | undefined {
  const root = document.querySelector('vite-error-overlay')?.shadowRoot;
  if (!root) return undefined;
  const message = join(read(root, '.message-body'), read(root, '.frame'));
  return { tool: 'vite', message, source: read(root, '.file') || undefined };
}

/** The portal is on healthy pages too; only the badge says whether there is an error. */
function next(): Overlay | undefined {
  const roots = [...document.querySelectorAll('nextjs-portal')].flatMap((portal) => portal.shadowRoot ?? []);
  const root = roots.find((at) => at.querySelector('[data-next-badge][data-error="true"],[data-nextjs-dialog]'));
  if (!root) return undefined;
  const label = read(root, '#nextjs__container_errors_label');
  const description = read(root, '#nextjs__container_errors_desc');
  const frame = read(root, '[data-nextjs-codeframe]');
  const place = /^(?:\.\/)?(\S+?)(?: \((\d+):(\d+)\)|:(\d+):(\d+))/m.exec(frame);
  return {
    tool: 'next',
    message:
      join([label, description].filter(Boolean).join(': '), frame) || 'Next.js reports an error; see consoleLogs.',
    source: place ? `${place[1]}:${place[2] ?? place[4]}:${place[3] ?? place[5]}` : undefined,
  };
}

function webpack(): Overlay | undefined {
  const frame = document.querySelector<HTMLIFrameElement>('iframe#webpack-dev-server-client-overlay')?.contentDocument;
  const message = frame && read(frame, 'body').replace(/^×$\n?/m, '');
  if (!message) return undefined;
  const place = /ERROR in (?:\.\/)?(\S+)(?: (\d+):(\d+))?/.exec(message);
  // Webpack counts columns from 0.
  return {
    tool: 'webpack',
    message,
    source: place?.[2] ? `${place[1]}:${place[2]}:${Number(place[3]) + 1}` : place?.[1],
  };
}

export const readOverlay = (): Overlay | undefined => vite() ?? next() ?? webpack();
