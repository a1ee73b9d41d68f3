import type { Overlay } from '../diagnostics.js';
import { IN_SCRIPT, placeInScript } from '../in-script.js';
import { join, read } from './overlay-text.js';

/** A path at the start of a line. It may hold spaces, so it ends with its extension. */
const NAMED_FILE = /^(?:[a-z]:)?[/\\].*?\.(?:vue|svelte|astro|[cm]?[jt]sx?|s?css|less)(?![\w/\\.])/im;

/** Where an error is, from what the overlay shows. Each compiler counts in its own way. */
export function vitePlace(plugin: string, shown: string, message: string): string | undefined {
  const [, given = '', line, column] = /^(.*?)(?::(\d+):(\d+))?$/s.exec(shown) ?? [];
  // Vite says "unknown file" for an error without one, and Svelte gives only the last part of the path.
  const named = NAMED_FILE.exec(message)?.[0];
  const file = given === 'unknown file' ? named : given && named?.endsWith(`/${given}`) ? named : given;
  if (!file) return undefined;
  const inScript = placeInScript(file, line, column, message);
  if (inScript) return inScript;
  // Oxc gives the place only in its drawing of the code.
  if (!line) return /:\d+$/.test(file) ? file : file + (/╭─\[ ?.+?(:\d+:\d+) ?\]/.exec(message)?.[1] ?? '');
  // Angular's errors name no plugin.
  const countsFromZero = /import-analysis|svelte|babel|esbuild/.test(plugin) || /^(TS|NG)-?\d+:/.test(message);
  return `${file}:${line}:${Number(column) + Number(countsFromZero)}`;
}

export function viteOverlay(): Overlay | undefined {
  const root = document.querySelector('vite-error-overlay')?.shadowRoot;
  if (!root?.querySelector('.message-body')) return undefined;
  const [body, frame] = [read(root, '.message-body'), read(root, '.frame')];
  const source = vitePlace(read(root, '.plugin'), read(root, '.file'), join(body, frame));
  // The frame is drawn around the miscounted line.
  return { tool: 'vite', message: source?.includes(IN_SCRIPT) ? body : join(body, frame), source };
}
