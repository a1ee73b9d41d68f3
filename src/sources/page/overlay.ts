import { LOAD } from '../../util/limits.js';
import type { Overlay } from '../diagnostics.js';
import { astroOverlay } from '../frameworks/astro.js';
import { nuxtOverlay } from '../frameworks/nuxt.js';
import { join, read } from '../frameworks/overlay-text.js';
import { serverOverlay } from '../frameworks/server-errors.js';
import { storybookOverlay } from '../frameworks/storybook.js';
import { viteOverlay } from '../frameworks/vite.js';

/** Unlike `innerText`, keeps the lines apart in a dialog that is folded away. */
function linesIn(node: Node | null): string {
  if (!(node instanceof HTMLElement)) return node instanceof Text ? node.data : '';
  const text = [...node.childNodes].map(linesIn).join('');
  return /^(div|p|pre)$/.test(node.localName) ? `${text}\n` : text;
}

const NEXT_ERROR = '[data-next-badge][data-error="true"],[data-nextjs-dialog],.nextjs-toast-errors';

/** The portal is on healthy pages too; only the badge, or up to Next 14 a toast, says whether there is an error. */
function next(): Overlay | undefined {
  const roots = [...document.querySelectorAll('nextjs-portal')].flatMap((portal) => portal.shadowRoot ?? []);
  const root = roots.find((at) => at.querySelector(NEXT_ERROR));
  if (!root) return undefined;
  const label = read(root, '#nextjs__container_errors_label');
  const description = read(root, '#nextjs__container_errors_desc');
  const lines = linesIn(root.querySelector('[data-nextjs-codeframe],[data-nextjs-terminal]'));
  const frame = lines
    .slice(0, LOAD.rawText)
    .replace(/Open in Editor|\nStack backtrace:[^]*/g, '')
    .replace(/\n+/g, '\n')
    .trim();
  // Under webpack, a build error names the file, and marks the line only with a caret below it.
  const marked = /^\.\/(\S+)\n(?:[^]*?\n *(\d+) \|.*\n *: +\^)?/.exec(frame)?.slice(1).filter(Boolean).join(':');
  const place = /^(?:\.\/)?(\S+?)(?: \((\d+):(\d+)\)|:(\d+):(\d+))/m.exec(frame);
  return {
    tool: 'next',
    message:
      join([label, description].filter(Boolean).join(': '), frame) ||
      'Next.js reports an error; see consoleLogs and uncaughtPageErrors.',
    source: place ? `${place[1]}:${place[2] ?? place[4]}:${place[3] ?? place[5]}` : marked,
  };
}

const STACK_LINE = /^\s+at \S.*$/gm;
const WEBPACK_CONTROLS = /^(×|‹|›|\d+ \/ \d+|.*Click outside, press Esc.*)$/gm;

/** Webpack counts columns from 0. */
function webpackPlace(text: string): string | undefined {
  const [, file, line, column] =
    /ERROR in (?!Uncaught )(?:\.\/)?(\S+)(?: (\d+):(\d+))?/.exec(text) ??
    // A module that did not compile throws when it is run, from a function named after its file.
    /^(?=[^]*?\sat \.\/(\S+) \().*Module (?:parse|build) failed(?:.*\((\d+):(\d+)\))?/.exec(text) ??
    [];
  return line ? `${file}:${line}:${Number(column) + 1}` : file;
}

function webpack(): Overlay | undefined {
  const frame = document.querySelector<HTMLIFrameElement>('iframe#webpack-dev-server-client-overlay')?.contentDocument;
  const text = frame && read(frame, 'body').replace(WEBPACK_CONTROLS, '').trim();
  if (!text) return undefined;
  return {
    tool: 'webpack',
    message: text.replace(STACK_LINE, '').replace(/\n+/g, '\n').trim(),
    // A runtime error has only its stack as served, which is traced later.
    source: webpackPlace(text) ?? text.match(STACK_LINE)?.slice(0, 10).join('\n'),
  };
}

export const readOverlay = (status: number): Overlay | undefined =>
  astroOverlay() ??
  viteOverlay() ??
  nuxtOverlay() ??
  next() ??
  webpack() ??
  storybookOverlay() ??
  serverOverlay(status);
