// Stands in for cdn.tailwindcss.com: a script that gathers the page's classes, and the answers to what it sends.
import { z } from 'zod';
import { answerWith, type Question } from '../../browser/answer.js';
import { pageScript } from '../../browser/tab/page-scripts.js';
import { goOnWithout } from '../../util/swallow.js';
import type { Packages } from '../packages.js';
import { TAILWIND, TAILWIND_PLUGINS } from '../vendor/tools.js';
import type { Lookup } from './lookup.js';
import { TAILWIND_COMPILE } from './routes.js';
import type { TailwindJob } from './tailwind-job.js';
import { askCompiler } from './tailwind-process.js';

const MAX_JOB_BYTES = 2_000_000;
const LEFT_OUT =
  'tailwind.config has functions, patterns, presets or plugins of its own. Only its data is used here, so styles that come from those are missing.';
const FAILED = {
  reason: "Tailwind's compiler failed",
  notice: "Tailwind's compiler did not start or did not finish, so its styles are missing. --debug says why.",
};

const anything = z.unknown().optional();
/** Every other key is dropped, above all those that name files or code: `content`, `presets` and `plugins`. */
const CONFIG = z.object({
  theme: anything,
  darkMode: anything,
  prefix: anything,
  important: anything,
  separator: anything,
  corePlugins: anything,
  future: anything,
  blocklist: anything,
  safelist: z
    .array(z.unknown())
    .transform((list) => list.filter((item) => typeof item === 'string'))
    .optional()
    .catch(undefined),
});
const SENT = z.object({
  config: CONFIG.catch({}),
  css: z.string(),
  classes: z.array(z.string()),
  leftOut: z.boolean(),
});

function readSent(body: Buffer): z.infer<typeof SENT> {
  if (body.length > MAX_JOB_BYTES) throw new Error('It is too large');
  return SENT.parse(JSON.parse(body.toString(), (key, value: unknown) => (key === '__proto__' ? undefined : value)));
}

async function answer(folder: string, plugins: string[], { method, body }: Question): Promise<Lookup> {
  if (method === 'GET') {
    const settings = JSON.stringify(`${TAILWIND_COMPILE}?plugins=${plugins.join()}`);
    const code = `(()=>{${pageScript('tailwind-play')};bundle.install(${settings},${await askCompiler(folder, 'defaults')})})()`;
    return { from: 'the vendor cache', answer: answerWith(200, 'text/javascript; charset=utf-8', Buffer.from(code)) };
  }
  const { leftOut, ...sent } = readSent(body);
  const job: TailwindJob = { ...sent, plugins };
  return {
    answer: answerWith(200, 'application/json', Buffer.from(await askCompiler(folder, job))),
    notice: leftOut ? LEFT_OUT : undefined,
  };
}

/** The compiler is always the cache's. The project's copy, or a version that the page names, would be code of their choosing. */
export async function fromTailwind(packages: Packages, asked: string[], question: Question): Promise<Lookup> {
  const folder = await packages.toolFolder(TAILWIND);
  if (!folder) return { wants: [TAILWIND] };
  const plugins = Object.keys(TAILWIND_PLUGINS).filter((name) => asked.includes(name));
  return (await answer(folder, plugins, question).catch(goOnWithout('Tailwind styles'))) ?? FAILED;
}
