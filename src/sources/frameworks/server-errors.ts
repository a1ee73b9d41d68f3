// The pages on which servers show an error in development.
import { frameText, isLibrary, isStackLine, parseStack } from '../../browser/record/stack.js';
import { collapse } from '../../util/text.js';
import type { Overlay } from '../diagnostics.js';
import { headed, join, read } from './overlay-text.js';

const textOfAll = (selector: string) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
const INSTALLED = /(site|dist)-packages|[/\\](lib[/\\]python|vendor|gems|node_modules)/;

function django(): Overlay | undefined {
  const message = document.querySelector('#summary .exception_value') && read(document, '.exception_value');
  if (!message) return undefined;
  const [, template, line] =
    /In template (.+), error at line (\d+)/.exec(collapse(read(document, '#template p'))) ?? [];
  const frame = [...document.querySelectorAll('#traceback .frame.user')].at(-1);
  const inCode = frame && `${read(frame, '.fname')}:${frame.querySelector('ol.context-line')?.getAttribute('start')}`;
  const [name = ''] = read(document, '#summary h1').split(/\s/);
  return { tool: 'django', message: headed(name, message), source: line ? `${template}:${line}` : inCode };
}

function werkzeug(): Overlay | undefined {
  if (!document.querySelector('.debugger .errormsg')) return undefined;
  const frames = textOfAll('.traceback .frame h4').flatMap(
    (text) => /"(.+)",\s+line (\d+)/.exec(text)?.slice(1).join(':') ?? [],
  );
  return {
    tool: 'flask',
    message: read(document, '.errormsg'),
    source: frames.findLast((place) => !INSTALLED.test(place)),
  };
}

function rails(): Overlay | undefined {
  if (!document.querySelector('#container [id^=Application-Trace]')) return undefined;
  const showing = /Showing (.+) where line #(\d+) raised:\s*(.*)/.exec(read(document, '#container'));
  const [first] = textOfAll('[id^=Application-Trace] a').flatMap((text) => /^.+?:\d+/.exec(text.trim()) ?? []);
  const message = headed(
    read(document, 'header h1').replace(/\s.*/s, ''),
    showing?.[3] ?? read(document, '#container .message'),
  );
  return { tool: 'rails', message, source: showing ? `${showing[1]}:${showing[2]}` : first };
}

function symfony(): Overlay | undefined {
  const message = read(document, '.exception-summary .exception-message');
  if (!message) return undefined;
  const frames = [...document.querySelectorAll('#trace-box-1 [data-clipboard-text]')].map(
    (at) => at.getAttribute('data-clipboard-text') ?? '',
  );
  const name = textOfAll('.exception-hierarchy abbr').at(-1) ?? '';
  return { tool: 'symfony', message: headed(name, message), source: frames.find((place) => !INSTALLED.test(place)) };
}

/** `frames` are innermost first. A compiled template and the front controller are not the app's own. */
function ofLaravel(name: string, message: string, frames: string[]): Overlay {
  const isOwn = (place: string) =>
    !INSTALLED.test(`/${place}`) && !/(^|\/)(storage\/framework\/|public\/index\.php)/.test(place);
  return { tool: 'laravel', message: headed(name, message.trim()), source: frames.find(isOwn) };
}

/** Laravel 12's later page carries the whole error as Markdown, for a button that copies it. */
function laravelMarkdown(): Overlay | undefined {
  const [literal] = textOfAll('script').flatMap((text) => /const markdown = '(# .*)'/.exec(text)?.[1] ?? []);
  const markdown = literal?.replace(/\\(u\w{4}|.)/g, (_, code: string) =>
    code[1] ? String.fromCharCode(parseInt(code.slice(1), 16)) : code === 'n' ? '\n' : code,
  );
  const [, name, message = ''] = /^# (\S+).*\n([^]*?)\nPHP \d/.exec(markdown ?? '') ?? [];
  return name ? ofLaravel(name, message, markdown?.match(/(?<=^\d+ - ).+:\d+$/gm) ?? []) : undefined;
}

/** The page of Laravel 11, and of 12 at first. */
function laravelCards(): Overlay | undefined {
  const [name] = document.querySelector('pre > template[x-if]') ? textOfAll('.truncate.text-red-500 > span') : [];
  const frames = textOfAll('[x-show^="index ==="] .mb-2').map((text) => text.trim().replace(/\s+(?=:\d+$)/, ''));
  return name ? ofLaravel(name.trim(), read(document, '.truncate.text-red-500 + div'), frames) : undefined;
}

interface IgnitionReport {
  exception_class: string;
  message: string;
  stacktrace: { file: string; line_number: number }[];
}

/** Ignition, the page of Laravel 10. */
function ignition(): Overlay | undefined {
  const [json] = textOfAll('script').flatMap(
    (text) => /window\.data = (\{"report":\{"notifier":.*\});/.exec(text)?.[1] ?? [],
  );
  const report = json && (JSON.parse(json) as { report: IgnitionReport }).report;
  if (!report) return undefined;
  return ofLaravel(
    report.exception_class,
    report.message,
    report.stacktrace.map((at) => `${at.file}:${at.line_number}`),
  );
}

const laravel = () => laravelMarkdown() ?? laravelCards() ?? ignition();

function php(): Overlay | undefined {
  const label = [...document.querySelectorAll('br + b')].find(({ textContent }) =>
    /^(Fatal|Parse) error$/.test(textContent),
  );
  const [file, line] = [label?.nextElementSibling, label?.nextElementSibling?.nextElementSibling];
  if (!label || !file || !/^\d+$/.test(line?.textContent ?? '')) return undefined;
  const message = label.nextSibling?.textContent?.replace(/^:\s*| in (\S+:\d+\s*Stack trace:.*)?$/gs, '') ?? '';
  return {
    tool: 'php',
    message: headed(label.textContent, message),
    source: `${file.textContent}:${line?.textContent}`,
  };
}

function express(): Overlay | undefined {
  const lines =
    document.title === 'Error' ? read(document, 'body > pre:only-child').replaceAll('\u00a0', ' ').split('\n') : [];
  const frames = lines.filter(isStackLine);
  if (!frames.length) return undefined;
  const own = parseStack(frames.join('\n')).find(({ url }) => !isLibrary(url));
  // EJS starts its message with the template's line.
  const source = /^\w*Error: (.+\.\w+:\d+)$/.exec(lines[0] ?? '')?.[1] ?? (own && frameText(own));
  return { tool: 'express', message: join(...lines.filter((line) => !isStackLine(line))), source };
}

/** A page about such errors shows them with a sound status. PHP may have sent that already. */
export function serverOverlay(status: number): Overlay | undefined {
  const overlay =
    (status >= 500 ? (django() ?? werkzeug() ?? rails() ?? symfony() ?? laravel() ?? express()) : undefined) ?? php();
  return overlay && { ...overlay, isWholePage: true };
}
