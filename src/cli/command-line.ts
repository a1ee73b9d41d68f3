import { parseArgs } from 'node:util';
import { LensError, messageOf } from '../model/errors.js';
import { type FlagValues, SETTING_FLAGS } from '../model/settings.js';
import { version } from '../model/version.js';

type Flags = Record<string, { value?: string; help: string; multiple?: boolean }>;

/** Tool arguments that both commands take. */
const PAGE_FLAGS: Flags = {
  width: { value: 'PX', help: "Overrides the viewport's width" },
  height: { value: 'PX', help: "Overrides the viewport's height" },
  delay: { value: 'MS', help: 'Wait this long after load, instead of until the page is done' },
  'wait-for': { value: 'TARGET', help: 'Wait until this is visible' },
  'color-scheme': { value: 'light|dark', help: 'The preferred colour scheme' },
  'full-page': { help: 'Picture the whole scrollable page' },
};
const TOOL_FLAGS: Flags = {
  viewport: { value: 'NAME', help: 'desktop (default), tablet or mobile' },
  ...PAGE_FLAGS,
  selector: { value: 'TARGET', help: 'Crop to one element and explain it' },
  include: { value: 'SECTION,…', help: 'accessibility, network, logs, responsive', multiple: true },
  steps: { value: 'JSON', help: 'Steps to run first, as in interact_localhost_ui' },
  mocks: { value: 'JSON', help: 'Canned answers, as in interact_localhost_ui' },
  session: { value: 'NAME', help: 'Accepted, but a session ends with the process' },
};

const COMMAND_FLAGS = {
  serve: {},
  doctor: {},
  inspect: {
    ...TOOL_FLAGS,
    'no-screenshot': { help: 'Take no picture' },
    json: { help: "Print the reply's JSON" },
    out: { value: 'DIR', help: 'Save the pictures here' },
  },
  check: {
    urls: { value: 'FILE', help: 'A list of URLs, one a line' },
    viewport: { value: 'NAME,…', help: 'Presets or sizes such as 1280x720 (desktop)', multiple: true },
    ...PAGE_FLAGS,
    'wait-for-server': { value: 'SECONDS', help: 'Wait this long for a server that is starting' },
    'fail-on': {
      value: 'KIND,…',
      help: 'errors, requests, layout (the default three), accessibility, blocked, none',
      multiple: true,
    },
    ignore: {
      value: 'PATTERN',
      help: 'Silence problems that contain this; * matches anything; repeatable',
      multiple: true,
    },
    shard: { value: 'I/N', help: 'Check every Nth page, starting with the Ith' },
    json: { help: 'Print the results as JSON' },
    out: { value: 'DIR', help: 'Write report.json, junit.xml and report.html here' },
    annotations: { help: 'Print GitHub annotations (automatic under GitHub Actions)' },
  },
} satisfies Record<string, Flags>;

export interface CommandLine {
  command: keyof typeof COMMAND_FLAGS;
  flags: FlagValues;
  positionals: string[];
  /** Help or the version: print it and stop. */
  text?: string;
}

export const usageError = (problem: string): LensError =>
  new LensError('INVALID_ARGUMENT', problem, 'Run `vibelens --help`.');

function help(): string {
  const table = (flags: Flags) =>
    Object.entries(flags)
      .map(([name, flag]) => `  ${`--${name} ${flag.value ?? ''}`.padEnd(27)}${flag.help}`)
      .join('\n');
  return `VibeLens ${version()}: the pixels, diagnostics and lean DOM of a localhost page.

Usage:
  vibelens                   Serve MCP over stdio
  vibelens inspect URL       One look, as a readable report
  vibelens check URL…        Many pages, for CI: exit 0 clean, 1 problems found, 2 could not check
  vibelens doctor            Test the set-up and print host configuration
  vibelens --help, --version

inspect:
${table(COMMAND_FLAGS.inspect)}

check:
${table(COMMAND_FLAGS.check)}

Settings, for every command. Each is also a variable, such as VIBELENS_IDLE_TIMEOUT:
${table(SETTING_FLAGS)}`;
}

function optionsOf(...tables: Flags[]) {
  const flags = tables.flatMap((table) => Object.entries(table));
  return {
    ...Object.fromEntries(
      flags.map(([name, { value, multiple = false }]) => [
        name,
        { type: value ? 'string' : 'boolean', multiple } as const,
      ]),
    ),
    help: { type: 'boolean', short: 'h' },
    version: { type: 'boolean', short: 'v' },
  } as const;
}

/** Tool arguments are written `--screenshot false` as readily as `--no-screenshot`. */
function withoutBooleanValues(args: string[]): string[] {
  const joined = args
    .join('\0')
    .replace(/(?<=^|\0)--(screenshot|full-page)(?:[=\0](true|false))?(?=$|\0)/gi, (_, name: string, value?: string) => {
      const on = value?.toLowerCase() !== 'false';
      return name === 'screenshot' ? (on ? '\0' : '--no-screenshot') : on ? '--full-page' : '\0';
    });
  return joined === args.join('\0') ? args : joined.split('\0').filter(Boolean);
}

export function parseCommandLine(given: string[]): CommandLine {
  const args = withoutBooleanValues(given);
  const loose = parseArgs({ args, options: optionsOf(SETTING_FLAGS, ...Object.values(COMMAND_FLAGS)), strict: false });
  const [name, ...positionals] = loose.positionals;
  if (loose.values.help || name === 'help') return { command: 'serve', flags: {}, positionals, text: help() };
  if (loose.values.version) return { command: 'serve', flags: {}, positionals, text: version() };
  if (name !== undefined && name !== 'inspect' && name !== 'check' && name !== 'doctor')
    throw usageError(`There is no command ${JSON.stringify(name)}. To look at a page, run: vibelens inspect URL`);
  const command = name ?? 'serve';
  try {
    const { values } = parseArgs({
      args,
      options: optionsOf(SETTING_FLAGS, COMMAND_FLAGS[command]),
      allowPositionals: true,
    });
    return { command, flags: values, positionals };
  } catch (error) {
    throw usageError(messageOf(error).split(/(?<=\.)\s/)[0] ?? '');
  }
}

export const listOf = (value: FlagValues[string]): string[] =>
  [value ?? []]
    .flat()
    .flatMap((item) => String(item).split(','))
    .map((item) => item.trim())
    .filter(Boolean);

/** The tool's arguments among the flags, by their own names. */
export function toolArguments(flags: FlagValues): Record<string, unknown> {
  const camel = (name: string) => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  const given = Object.fromEntries(Object.keys(TOOL_FLAGS).map((name) => [camel(name), flags[name]]));
  return { ...given, include: listOf(flags.include), screenshot: !flags['no-screenshot'] };
}
