// From pages to the looks that are taken of them.
import { type InspectOptions, toRequest } from '../look/request.js';
import { groupBy } from '../util/group-by.js';
import type { Page, Plan, PlannedView } from './plan.js';

export interface Job extends Page {
  viewport: string;
  /** Where it tells jobs apart. */
  colorScheme?: string;
  /** Which shard it falls to, from 1. */
  shard: number;
}

const defined = <T extends object>(options: T) =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as T;

/** A scenario that names a size is looked at in that size alone. */
function viewportsFor({ options: { viewport, width, height } }: Page, all: PlannedView[]): PlannedView[] {
  if (!viewport && !width && !height) return all;
  const size = toRequest({ url: '', viewport, width, height }).viewport;
  const label = width || height ? `${size.width}x${size.height}` : size.name;
  return [{ label, options: { ...all[0]?.options, viewport, width, height } }];
}

/** The jobs of every shard. Scenarios that share a session stay in one. */
export function jobsFor(pages: Page[], plan: Plan): Job[] {
  const units = [...groupBy(pages, (page) => page.options.session ?? page).values()];
  const shards = new Map(units.flatMap((unit, at) => unit.map((page) => [page, (at % plan.shard.count) + 1])));
  return pages.flatMap((page) => {
    const own = page.options;
    const audit = plan.failOn.includes('accessibility') ? (['accessibility'] as const) : [];
    const viewports = viewportsFor(page, plan.viewports);
    return viewports.flatMap((viewport) =>
      (own.colorScheme ? [own.colorScheme] : plan.schemes).map((colorScheme) => {
        const options: InspectOptions = {
          ...viewport.options,
          ...defined(own),
          colorScheme,
          include: [...new Set([...(own.include ?? []), ...audit])],
          screenshot: plan.withPictures,
          maxDomChars: 0,
        };
        const named = own.colorScheme ?? (plan.schemes.length > 1 ? colorScheme : undefined);
        return { ...page, options, viewport: viewport.label, colorScheme: named, shard: shards.get(page) ?? 1 };
      }),
    );
  });
}

/**
 * Jobs that must run one after another, in the order of their file. A session is gone through afresh at each viewport
 * and in each scheme, so that signing in works every time; if one of its scenarios names either, there is one pass.
 */
export function chainsOf(jobs: Job[]): Job[][] {
  const passOf = ({ viewport, options }: Job) => `${viewport} ${options.colorScheme}`;
  return [...groupBy(jobs, (job) => job.options.session ?? job).values()].flatMap((shared) => {
    const passes = [...groupBy(shared, passOf).values()];
    const scenarios = new Set(shared.map(({ name }) => name)).size;
    return passes.every((pass) => pass.length === scenarios) ? passes : [shared];
  });
}
