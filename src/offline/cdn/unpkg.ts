// Which file unpkg gives for a path of a package. Pure.

const CONDITIONS = ['unpkg', 'default'];

const asFile = (value: unknown) => (typeof value === 'string' ? value : undefined);

const underConditions = (target: unknown): string | undefined =>
  asFile(target) ??
  Object.entries(Object(target) as object)
    .map(([condition, inner]) => (CONDITIONS.includes(condition) ? underConditions(inner) : undefined))
    .find(Boolean);

/** It reads no `browser` field, and no pattern in `exports`. An empty `path` is the package itself. */
export function unpkgEntry({ unpkg, exports, main }: Record<string, unknown>, path: string): string | undefined {
  const exported = underConditions((Object(exports) as Record<string, unknown>)[`.${path}`]);
  return path ? exported : (asFile(unpkg) ?? exported ?? underConditions(exports) ?? asFile(main));
}
