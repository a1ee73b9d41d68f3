import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Route, serve } from '../lib/serve.js';
import { installTemplates, PLUGIN_FILES, type Template } from './templates.js';

const INJECTOR = readFileSync(new URL('injector.js', import.meta.url), 'utf8');

/** The page as published, or with `?fault=` the page and the injector. */
function pageRoute(file: string): Route {
  return (request, response) => {
    const fault = new URL(`http://site${request.url}`).searchParams.get('fault');
    const published = readFileSync(file, 'utf8');
    const html = fault === 'no-viewport-meta' ? published.replace(/<meta name="viewport"[^>]*>/, '') : published;
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(fault ? `${html}<script>${INJECTOR}</script>` : html);
  };
}

/** Serves one template at a time, and gathers what `work` returns for each. */
export async function overSites<T>(
  templates: Template[],
  work: (template: Template, url: string) => Promise<T[]>,
): Promise<T[]> {
  const modules = installTemplates();
  const plugins = Object.entries(PLUGIN_FILES).map(
    ([path, file]) => [path, readFileSync(join(modules, file))] as const,
  );
  const results: T[] = [];
  for (const template of templates) {
    const folder = join(modules, template.name);
    const routes = template.pages.map((page) => [`/${page}`, pageRoute(join(folder, page))] as const);
    const site = await serve(Object.fromEntries<Route>([...plugins, ...routes]), { folder });
    try {
      results.push(...(await work(template, site.url)));
    } finally {
      await site.close();
    }
  }
  return results;
}

/** Maps `items` a few at a time, since a look spends much of its time waiting. */
export async function pooled<T, R>(items: T[], work: (item: T) => Promise<R[]>): Promise<R[]> {
  const results: R[][] = [];
  const queue = items.entries();
  const worker = async () => {
    for (const [at, item] of queue) results[at] = await work(item);
  };
  await Promise.all([worker(), worker(), worker()]);
  return results.flat();
}
