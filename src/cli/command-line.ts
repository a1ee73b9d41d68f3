import { parseArgs } from 'node:util';
import { ARGUMENT_LIST } from '../look/arguments.js';
import { type FlagValues, SETTING_FLAGS } from '../project/settings.js';
import { LensError, messageOf } from '../util/errors.js';
import { version } from '../util/version.js';

type Flags = Record<string, { value?: string; help: string; multiple?: boolean }>;

const kebab = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The tools' arguments that are flags. A switch that is on by default is turned off by `--no-…`. */
const TOOL_FLAGS = ARGUMENT_LIST.flatMap(([argument, { flag, default: preset }]) =>
  flag ? { argument, flag, name: (preset === true ? 'no-' : '') + kebab(argument), negated: preset === true } : [],
);

const toolFlags = (list: typeof TOOL_FLAGS): Flags => Object.fromEntries(list.map(({ name, flag }) => [name, flag]));

const COMMAND_FLAGS = {
  serve: {},
  doctor: {},
  vendor: { ...toolFlags(TOOL_FLAGS), yes: { help: 'Install without asking' } },
  inspect: {
    ...toolFlags(TOOL_FLAGS),
    json: { help: "Print the reply's JSON" },
    out: { value: 'DIR', help: 'Save the pictures here' },
  },
  check: {
    urls: { value: 'FILE', help: 'A list of URLs, one a line' },
    scenarios: { value: 'FILE', help: "A JSON list of named looks, with the tools' arguments" },
    'base-url': { value: 'URL', help: 'What paths such as /cart are added to' },
    crawl: { value: 'N', help: 'Follow same-origin links, to N pages in all' },
    viewport: { value: 'NAME,…', help: 'Presets or sizes such as 1280x720 (desktop)', multiple: true },
    ...toolFlags(TOOL_FLAGS.filter(({ flag }) => flag.inCheck)),
    'color-scheme': { value: 'light,dark', help: 'One colour scheme or both (light)', multiple: true },
    'wait-for-server': { value: 'SECONDS', help: 'Wait this long for a server that is starting' },
    'fail-on': {
      value: 'KIND,…',
      help: 'errors, requests, layout (the default three), accessibility, warnings, blocked, unknown-class, polish, behaviour, none',
      multiple: true,
    },
    ignore: {
      value: 'PATTERN',
      help: 'Silence problems that contain this; * matches anything; repeatable',
      multiple: true,
    },
    baseline: { value: 'DIR', help: 'Fail only on what differs from the state stored here, pixels included' },
    update: { help: "Store today's state in --baseline" },
    mask: {
      value: 'SELECTOR',
      help: "Leave these elements out of the baseline's pictures; repeatable",
      multiple: true,
    },
    clock: { value: 'TIME', help: 'Hold the clock at this time, such as 2030-01-15T12:00Z, and seed randomness' },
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
  vibelens vendor URL        Install npm packages that stand in for the page's CDN assets; --yes does not ask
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
  const rest = [...args];
  const plain: string[] = [];
  for (let word; (word = rest.shift()) !== undefined;) {
    const [, given, attached] = /^--([\w-]+)(?:=(true|false))?$/.exec(word.toLowerCase()) ?? [];
    const known = TOOL_FLAGS.find(({ argument, flag }) => !flag.value && kebab(argument) === given);
    const value = known && (attached ?? (/^(true|false)$/i.test(rest[0] ?? '') ? rest.shift() : 'true'));
    if (!known) plain.push(word);
    else if ((value?.toLowerCase() === 'true') !== known.negated) plain.push(`--${known.name}`);
  }
  return plain;
}

export function parseCommandLine(given: string[]): CommandLine {
  const args = withoutBooleanValues(given);
  const loose = parseArgs({ args, options: optionsOf(SETTING_FLAGS, ...Object.values(COMMAND_FLAGS)), strict: false });
  const [name, ...positionals] = loose.positionals;
  if (loose.values.help || name === 'help') return { command: 'serve', flags: {}, positionals, text: help() };
  if (loose.values.version) return { command: 'serve', flags: {}, positionals, text: version() };
  if (name !== undefined && name !== 'inspect' && name !== 'check' && name !== 'doctor' && name !== 'vendor')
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
  const values = TOOL_FLAGS.map(({ argument, name, flag, negated }) => {
    const value = flags[name];
    return [argument, flag.multiple ? listOf(value) : negated ? !value : value];
  });
  return Object.fromEntries(values) as Record<string, unknown>;
}
