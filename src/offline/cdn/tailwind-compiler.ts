// The whole program of the compiler's process. It answers each message with JSON text.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { AcceptedPlugin, Postcss, Result, Root } from 'postcss';
import type { Compiled, TailwindJob } from './tailwind-job.js';

type CreateContext = (config: unknown, content: { content: string; extension: string }[]) => unknown;
type Features = (
  setup: (tools: { createContext: CreateContext }) => () => unknown,
) => (root: Root, result: Result) => Promise<void>;

const fromTool = createRequire(join(process.cwd(), 'package.json'));
const fromTailwind = createRequire(fromTool.resolve('tailwindcss/package.json'));
const postcss = fromTailwind('postcss') as Postcss;
const resolveConfig = fromTailwind('./resolveConfig') as (config: unknown) => unknown;
// Not the PostCSS plugin, which would run the file that `@config` names and read those that `content` does.
const features = (fromTailwind('./lib/processTailwindFeatures') as { default: Features }).default;

async function compile({ config, css, classes, plugins }: TailwindJob): Promise<Compiled> {
  const own = plugins.map((name) => fromTool(`@tailwindcss/${name}`) as unknown);
  const content = [{ content: classes.join('\n'), extension: 'html' }];
  const run = features(
    ({ createContext }) =>
      () =>
        createContext(resolveConfig({ ...config, content: [], plugins: own }), content),
  );
  const plugin: AcceptedPlugin = { postcssPlugin: 'tailwindcss', Once: (root, { result }) => run(root, result) };
  // With maps on, PostCSS reads the file that a comment names.
  const options = { from: undefined, map: false };
  const result = await postcss([plugin]).process(
    `@tailwind base;@tailwind components;@tailwind utilities;${css}`,
    options,
  );
  return { css: result.css };
}

/** What the CDN's script offers on `tailwind`, for a config to use. */
const defaults = () => ({
  colors: fromTailwind('./colors') as unknown,
  defaultTheme: fromTailwind('./defaultTheme') as unknown,
});

process.on('message', (job: TailwindJob | 'defaults') => {
  const work = job === 'defaults' ? Promise.resolve(defaults()) : compile(job);
  void work
    .catch((error) => ({ error: String(error).split('\n')[0] }))
    .then((reply) => process.send?.(JSON.stringify(reply)));
});
