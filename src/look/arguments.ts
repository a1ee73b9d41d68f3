// Every argument of the tools. Their schemas, the library's types, the flags and a look's identity derive from this list.
import * as z from 'zod';
import { PRESETS } from '../browser/tab/viewport.js';
import { INCLUDED } from '../gather/included.js';
import { VARIATIONS } from '../gather/views/names.js';
import { BUDGET, LOAD, TIME } from '../util/limits.js';
import {
  anInteger,
  asBody,
  asList,
  asText,
  aSwitch,
  asWord,
  aText,
  isTimeZone,
  oneOf,
  optional,
} from './argument-types.js';
import { actionOf, ACTIONS } from './steps/actions/index.js';

export interface Argument {
  schema: z.ZodType;
  description?: string;
  default?: unknown;
  /** It can change the app's data, so only interact_localhost_ui takes it. */
  acts?: true;
  /** It shapes the tab before the page loads, so `observe` cannot take it. */
  setsUpTab?: true;
  /** Looks that differ in it show different things, so `changes` does not compare them. */
  identifies?: true;
  /** The schema of a list's objects, whose unknown keys are named too. */
  item?: z.ZodObject;
  /** Its flag for `inspect`, and whether `check` has it too. One with no `value` is a switch. */
  flag?: { value?: string; help: string; multiple?: true; inCheck?: true };
}

const step = z
  .object({
    action: oneOf(ACTIONS.map(({ name }) => name)),
    target: aText(),
    // "" is a real value here: typing it clears a field.
    value: z.preprocess((value) => asText(value ?? undefined), z.string().max(LOAD.typedChars).optional()),
  })
  .superRefine(({ action, target, value }, context) => {
    const { needs, takesBoth } = actionOf(action);
    const refuse = (why: string) => context.addIssue({ code: 'custom', message: `${action} ${why}` });
    if (needs.target && !target) refuse('needs a target');
    else if (needs.value && value === undefined) refuse('needs a value');
    else if (needs.either && !target && !value) refuse('needs a target or a value');
    // An input that is passed over would let the step do other than what was meant.
    else if (takesBoth) return;
    else if (needs.either && target && value && target !== value) refuse('takes a target or a value, not both');
    else if (!needs.either && !needs.value && value) refuse('takes no value');
    else if (!needs.either && !needs.target && target) refuse('takes no target');
  });

const asMethod = (value: unknown) => (typeof value === 'string' ? value.trim().toUpperCase() : value);

const mock = z.object({
  url: z.string().min(1).max(2000),
  status: anInteger(200, 599),
  body: optional(asBody, z.string().max(LOAD.mockChars)),
  contentType: optional(asText, z.string().regex(/^[ -~]{1,200}$/, 'expected a media type')),
  method: optional(asMethod, z.string().regex(/^[A-Z-]{1,20}$/, 'expected a method such as POST')),
  delay: anInteger(0, TIME.mockDelay),
});

const valueHelp = ACTIONS.flatMap(({ name, valueHelp: help }) => (help ? `${help} (${name})` : []));
const includeHelp = INCLUDED.flatMap(([name, help]) => (help ? `${name}: ${help}` : []));
const included = INCLUDED.map(([name]) => name);

export const ARGUMENTS = {
  url: {
    schema: z.preprocess(asText, z.string()),
    description: 'Local page, e.g. localhost:3000/cart or 5173',
    identifies: true,
  },
  viewport: {
    schema: optional(asWord, z.enum(Object.keys(PRESETS) as (keyof typeof PRESETS)[])),
    description: 'desktop 1920x1080 (default), tablet 820x1180, mobile 390x844',
    setsUpTab: true,
    identifies: true,
    flag: { value: 'NAME', help: 'desktop (default), tablet or mobile' },
  },
  delay: {
    schema: anInteger(0, TIME.maxWait),
    description: 'Fixed ms to wait after load. Omit to return when the page is done',
    flag: { value: 'MS', help: 'Wait this long after load, instead of until the page is done', inCheck: true },
  },
  fullPage: {
    schema: aSwitch(),
    description: 'Picture the whole scrollable page',
    default: false,
    flag: { help: 'Picture the whole scrollable page', inCheck: true },
  },
  width: {
    schema: anInteger(200, 3840),
    description: "Overrides the viewport's",
    setsUpTab: true,
    flag: { value: 'PX', help: "Overrides the viewport's width", inCheck: true },
  },
  height: {
    schema: anInteger(200, 3840),
    description: "Overrides the viewport's",
    setsUpTab: true,
    flag: { value: 'PX', help: "Overrides the viewport's height", inCheck: true },
  },
  selector: {
    schema: aText(),
    description: 'Target to crop to and explain: box, styles, CSS rules, source',
    flag: { value: 'TARGET', help: 'Crop to one element and explain it' },
  },
  waitFor: {
    schema: aText(),
    description: 'Target that must be visible first',
    flag: { value: 'TARGET', help: 'Wait until this is visible', inCheck: true },
  },
  colorScheme: {
    schema: optional(asWord, z.enum(['light', 'dark'])),
    default: 'light',
    setsUpTab: true,
    identifies: true,
    flag: { value: 'light|dark', help: 'The preferred colour scheme', inCheck: true },
  },
  emulate: {
    schema: optional(
      asList,
      z
        .array(oneOf(['print', 'reduced-motion', 'forced-colors', 'offline']))
        .overwrite((list) => [...new Set(list)].sort()),
    ),
    default: [],
    setsUpTab: true,
    identifies: true,
    flag: { value: 'MEDIA,…', help: 'print, reduced-motion, forced-colors, offline', multiple: true, inCheck: true },
  },
  // Its flag is a setting, which gives its default.
  timezone: {
    schema: optional(asText, z.string().max(60).refine(isTimeZone, 'expected a name such as Europe/Berlin')),
    description: 'IANA name. Default UTC',
    setsUpTab: true,
    identifies: true,
  },
  include: {
    schema: optional(asList, z.array(oneOf(included))),
    description: `Extra sections. ${includeHelp.join('; ')}`,
    default: [],
    flag: { value: 'SECTION,…', help: included.join(', '), multiple: true },
  },
  session: {
    schema: aText(),
    description: 'Calls with the same name share cookies and storage',
    setsUpTab: true,
    identifies: true,
    flag: { value: 'NAME', help: 'Accepted, but a session ends with the process' },
  },
  live: {
    schema: aSwitch(),
    description: 'Use whenever you will edit, on one page or many. Keeps the page open, and is several times faster',
    default: false,
    setsUpTab: true,
    identifies: true,
    flag: { help: 'Accepted, but a live page ends with the process' },
  },
  screenshot: { schema: aSwitch(), description: 'Default true', default: true, flag: { help: 'Take no picture' } },
  // Its flag is a setting, which gives its default.
  maxDomChars: {
    schema: anInteger(0, BUDGET.maxDom),
    description: 'Only to get the whole DOM. Without it, a live follow-up gives just what changed',
  },
  css: {
    schema: optional(asText, z.string().max(LOAD.cssChars)),
    description: 'CSS to try, added last for this look only',
    flag: { value: 'TEXT', help: 'Add this CSS last, for this look only' },
  },
  vary: {
    schema: optional(
      asList,
      z.array(oneOf(VARIATIONS)).overwrite((list) => [...new Set(list)]),
    ),
    description: 'Also try the page under these, and report what breaks',
    default: [],
    setsUpTab: true,
    flag: { value: 'CONDITION,…', help: VARIATIONS.join(', '), multiple: true, inCheck: true },
  },
  also: {
    schema: optional(asList, z.array(z.preprocess(asText, z.string().max(2000))).max(LOAD.otherPages)),
    description: 'More paths to check. "recent": those lately looked at, to see what an edit broke elsewhere',
    default: [],
    setsUpTab: true,
    flag: { value: 'PATH,…', help: 'Look at these pages too', multiple: true },
  },
  compareWith: {
    schema: aText(),
    description: 'Design image in the project, or a local URL, to diff with',
    flag: { value: 'FILE|URL', help: 'Compare with a design picture or another page' },
  },
  steps: {
    schema: optional(asList, z.array(step).max(LOAD.steps)),
    description: `Run in order. value: ${valueHelp.join(', ')}`,
    default: [],
    acts: true,
    identifies: true,
    item: step,
    flag: { value: 'JSON', help: 'Steps to run first, as in interact_localhost_ui' },
  },
  mocks: {
    schema: optional(asList, z.array(mock).max(LOAD.mocks)),
    description:
      'Canned answers to requests. url: a path or URL, * matches anything. delay 60000 holds a loading state',
    default: [],
    acts: true,
    identifies: true,
    item: mock,
    flag: { value: 'JSON', help: 'Canned answers, as in interact_localhost_ui' },
  },
  saveTo: {
    schema: aText(),
    description: '.png or .jpg path in the project, for the full-size picture',
    acts: true,
    flag: { value: 'FILE', help: 'Save the picture at full size, under the project root' },
  },
} satisfies Record<string, Argument>;

export type ArgumentName = keyof typeof ARGUMENTS;

export const ARGUMENT_LIST = Object.entries(ARGUMENTS) as [ArgumentName, Argument][];
