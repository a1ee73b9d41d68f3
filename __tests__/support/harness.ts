import { serve } from '../../scripts/lib/serve.js';
import { Inspector } from '../../src/look/inspector.js';
import { INTERACT_ARGUMENTS } from '../../src/look/request.js';
import { readSettings } from '../../src/project/settings.js';
import { TIME } from '../../src/util/limits.js';

export const page = (body, head = '') =>
  `<!doctype html><html lang="en"><head><title>Test</title><meta name="viewport" content="width=device-width, initial-scale=1">${head}</head><body>${body}</body></html>`;

/** A route that answers after `ms`. */
export const slow =
  (ms, body, type = 'text/plain') =>
  (_, response) =>
    setTimeout(() => response.writeHead(200, { 'content-type': type }).end(body), ms);
export const status =
  (code, headers = {}, body = '') =>
  (_, response) =>
    response.writeHead(code, headers).end(body);
export const never = () => {};

export const newInspector = (flags = {}) => new Inspector(readSettings(flags, process.env));

/** Runs `work` with an inspector of its own. */
export async function withInspector(flags, work) {
  const inspector = newInspector(flags);
  try {
    return await work(async (args, options?) => (await inspector.look(INTERACT_ARGUMENTS, args, options)).report);
  } finally {
    await inspector.close();
  }
}

/** A real browser and a real server for one test file. */
export function useHarness(flags = {}) {
  const inspector = newInspector(flags);
  let pages = 0;
  const harness = {
    site: undefined,
    /** The reply for a path of the site. */
    reply: (path, args = {}, options?) =>
      inspector.look(INTERACT_ARGUMENTS, { url: harness.site.url + path, ...args }, options),
    /** Serves `route` at a new path. */
    add(route) {
      const path = `/page-${++pages}`;
      harness.site.routes[path] = route;
      return path;
    },
    /** The report for a page with this body. */
    look: async (body, args = {}) => (await harness.reply(harness.add(page(body)), args)).report,
  };
  beforeAll(async () => (harness.site = await serve({})));
  afterAll(() => Promise.all([inspector.close(), harness.site.close()]));
  return harness;
}

/** Shortens some of `TIME` for the tests of a block, so that none waits a limit out. */
export function useTimeLimits(limits) {
  const usual = { ...TIME };
  beforeAll(() => void Object.assign(TIME, limits));
  afterAll(() => void Object.assign(TIME, usual));
}

/** Waits for something that another process does. */
export async function eventually(check, ms = 10_000) {
  for (const deadline = Date.now() + ms; !(await check()); await new Promise((resolve) => setTimeout(resolve, 25)))
    if (Date.now() > deadline) throw new Error(`Still false after ${ms} ms: ${check}`);
}

/** The lines of `--debug`, kept off the terminal. `onLine` is told each as it comes. */
export function useDebugLog() {
  const log = { lines: [], onLine: undefined };
  const { write } = process.stderr;
  beforeAll(() => {
    process.stderr.write = (text, ...rest) => {
      if (!String(text).startsWith('vibelens: ')) return write.call(process.stderr, text, ...rest);
      log.lines.push(text.trimEnd());
      log.onLine?.(text);
      return true;
    };
  });
  afterAll(() => (process.stderr.write = write));
  return log;
}
