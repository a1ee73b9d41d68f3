// An app with a catch-all route answers any path, so a label taken for part of a URL would pass a page never seen.
import { LOAD } from '../util/limits.js';
import type { Format } from './text-file.js';

interface Line {
  number: number;
  text: string;
}

interface Cell {
  text: string;
  quoted: boolean;
}

/** How a header row divides the lines below it, and which column it calls the URL. */
interface Table {
  separator: string;
  column: number;
}

/** What holds for all the lines of a list of several. */
interface EveryLine {
  endsInSeparator: boolean;
  hasSeparator: boolean;
}

const URL_HEADINGS = [/^(\w+[ _-])?(url|uri)s?$/i, /^(address|link|href|loc|page|path|route)(e?s)?$/i];
/** No label starts like this, whereas a bare port may be a row number or a status. */
const FULL_URL = /^(https?:\/\/|localhost([:/]|$)|(\[[\da-f:]+\]|[a-z][\w.-]*|(\d+\.){3}\d+)?:\d+([/?#]|$))/i;
const MAYBE_URL = /^(\d+([?#]|$)|localhost)|[.:/]/i;
const QUOTED = /^(?:"((?:""|[^"])*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’|`([^`]*)`|<([^>]*)>)(?=[\s,;]|$)|^"(.*)"$/;
const SAY_WHICH = 'put the URL in double quotes to show where it ends';

function refuse({ number }: Line, cause: string): never {
  throw new Error(`line ${number} ${cause}`);
}

function cellsOf({ text: line }: Line, separator: string): Cell[] {
  const cells: Cell[] = [];
  for (let rest = line; rest;) {
    rest = rest.replace(/^ +/, '');
    const quoted = QUOTED.exec(rest);
    const end = quoted ? quoted[0].length : (rest + separator).indexOf(separator);
    const text = quoted ? quoted.slice(1).join('').replaceAll('""', '"') : rest.slice(0, end);
    cells.push({ text: text.trim(), quoted: quoted !== null });
    rest = rest.slice(end).replace(/^ *[\t,;]/, '');
  }
  return cells;
}

function readHeader(line: Line): Table | undefined {
  const separator = /[\t,;]/.exec(line.text)?.[0] ?? '\t';
  const names = cellsOf(line, separator).map(({ text }) => text);
  if (names.some((name) => FULL_URL.test(name) || /^[\d/]/.test(name))) return undefined;
  const column = URL_HEADINGS.map((heading) => names.findIndex((name) => heading.test(name))).find((at) => at >= 0);
  return column === undefined ? undefined : { separator, column };
}

function urlCell(line: Line, header: Line, table: Table | undefined): Cell | undefined {
  if (table) {
    const cells = cellsOf(line, table.separator);
    if (table.separator !== '\t' && cells.slice(cellsOf(header, table.separator).length).some(({ text }) => text))
      refuse(line, `has more columns than the header; ${SAY_WHICH}`);
    return cells[table.column];
  }
  const cells = cellsOf(line, '\t').filter(({ text }) => text);
  const urls = cells.filter(({ text }) => FULL_URL.test(text));
  if (urls.length > 1) refuse(line, 'holds more than one URL');
  return urls[0] ?? cells[0];
}

/** The URL in text that has no quotes to show where it ends. */
function bareUrl(line: Line, text: string, everyLine: EveryLine): string {
  if (/^["'“‘`<]/.test(text)) refuse(line, 'has a quote that does not close at the end of the URL');
  const url = text.replace(/(?<![\s,;])[\s,;]+$/, '');
  if (/\s/.test(url))
    refuse(line, `has a space, which may part a URL from a label or belong to it; write it as %20, or ${SAY_WHICH}`);
  if (url !== text && url.includes('?') && !everyLine.endsInSeparator)
    refuse(line, `ends in a comma or semicolon, which may belong to its query; remove it, or ${SAY_WHICH}`);
  const path = url.replace(/\?.*/, '');
  if (/[,;](https?:\/\/|localhost:)/i.test(path))
    refuse(line, 'has a URL after a comma or semicolon, and no header row');
  // Paths have commas too (/map/52.1,4.3 and /tags/a,b), but seldom before a capital, and seldom on every line.
  const afterHost = /^(https?:\/\/)?[^/#]*[,;]/i.test(path);
  const likeColumn = /(\D[,;]|[,;]\D)[^/=,;]*$/.test(path) && everyLine.hasSeparator;
  if (afterHost || likeColumn || /[,;]\p{Lu}\p{Ll}+$/u.test(path))
    refuse(line, `has a comma or semicolon that may start another column; add a header row, or ${SAY_WHICH}`);
  return url;
}

/** One URL a line, alone or in a table. `#` starts a comment at the start of a line or after a space. */
export const URL_LIST: Format<string[]> = {
  flag: '--urls',
  maxBytes: LOAD.urlListBytes,
  nextStep: 'Put one URL on each line, and any label after " #" or a tab.',
  parse(file) {
    const lines = file
      .split('\n')
      .map((raw, at) => ({ number: at + 1, text: raw.replace(/^"#.*|(^|\s)#.*|[\u200b\ufeff]/g, '').trimEnd() }))
      .filter(({ text }) => /[^\s,;"]/.test(text));
    const [first] = lines;
    const table = first && readHeader(first);
    const rows = lines.slice(table ? 1 : 0);
    if (!first || !rows.length) throw new Error('it lists no URL');
    const allMatch = (pattern: RegExp) => rows.length > 1 && rows.every(({ text }) => pattern.test(text));
    const everyLine = { endsInSeparator: allMatch(/[,;]$/), hasSeparator: allMatch(/[,;][^,;]/) };

    return rows.map((line) => {
      const cell = urlCell(line, first, table);
      if (!cell || !MAYBE_URL.test(cell.text)) refuse(line, 'holds no URL; if it is a heading, start it with #');
      return cell.quoted ? cell.text : bareUrl(line, cell.text, everyLine);
    });
  },
};
