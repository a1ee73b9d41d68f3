/** A folder may use only those on the lines below its own. */
const LAYERS = [
  ['mcp', 'cli'],
  ['check'],
  ['look'],
  ['gather'],
  ['report'],
  ['diagnose'],
  ['compare', 'sources'],
  ['layout', 'offline'],
  ['browser'],
  ['guard', 'project'],
  ['util'],
];

const inAny = (folders) => `^src/(${folders.join('|')})/`;

export default {
  forbidden: [
    // With no way up or sideways, no folder can reach itself through another.
    ...LAYERS.flatMap((layer, at) =>
      layer.map((folder) => ({
        name: `${folder}-uses-only-lower-folders`,
        severity: 'error',
        from: { path: inAny([folder]) },
        to: { path: '^src/', pathNot: inAny([folder, ...LAYERS.slice(at + 1).flat()]) },
      })),
    ),
    {
      name: 'folder-has-a-layer',
      severity: 'error',
      from: { path: '^src/.*/', pathNot: inAny(LAYERS.flat()) },
      to: {},
    },
    {
      name: 'no-cycle',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { includeOnly: '^src/', tsPreCompilationDeps: true, tsConfig: { fileName: 'tsconfig.json' } },
};
