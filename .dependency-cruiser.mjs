// The import rules, which `npm test -- imports` checks. Imports of types and dynamic imports count too.

/** @typedef {import('dependency-cruiser').IRegularForbiddenRuleType} Rule */

/** From the bottom up. A module imports only from lower layers, so not from the others in its own. */
const layers = [
  ['core'],
  ['system'],
  ['alarms', 'plant'],
  ['catalogue'],
  ['stock', 'production'],
  ['crib'],
  ['tooling'],
  ['purchasing'],
  ['cabinet-link', 'boards', 'terminal'],
  ['app'],
];

const modules = layers.flat();
const moduleHomes = '^src/(?:shared|server|renderer/features)/';

/** @param {string[]} names */
const inModules = (names) => `${moduleHomes}(?:${names.join('|')})/`;

/** What every page is built from. */
const pageParts = '^src/renderer/(?:api|host|state|kit)/';

/** What is around the pages, and above every module. */
const frame = '^src/renderer/(?:app/|layout/|[^/]+$)';

/**
 * @param {string} name
 * @param {string} from
 * @param {Rule['to']} to
 * @returns {Rule}
 */
const forbid = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to });

const layerRules = layers.flatMap((layer, level) =>
  layer.map((name) =>
    forbid(`${name}-imports-only-lower-layers`, inModules([name]), {
      path: [moduleHomes, frame],
      pathNot: inModules([name, ...layers.slice(0, level).flat()]),
    }),
  ),
);

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    ...layerRules,
    forbid('page-parts-import-only-shared-core-and-system', pageParts, {
      path: [moduleHomes, frame],
      pathNot: '^src/shared/(?:core|system)/',
    }),
    { ...forbid('no-folder-cycle', '^(?:src|electron)/', { circular: true }), scope: 'folder' },
    {
      name: 'every-file-is-in-a-known-module',
      severity: 'error',
      from: {},
      // Only a rule that counts importers can match a file whatever it imports. 100 is the most that it takes.
      module: { path: '^src/', pathNot: [inModules(modules), pageParts, frame], numberOfDependentsLessThan: 100 },
    },

    forbid('programs-share-only-src-shared', '^(electron|src/server|src/renderer|src/shared)/', {
      path: '^(?:electron|src)/',
      pathNot: ['^$1/', '^src/shared/'],
    }),
    forbid('only-electron-imports-electron', '^src/', { path: 'node_modules/electron/' }),
    forbid('browsers-have-no-node', '^src/(?:shared|renderer)/', { dependencyTypes: ['core'] }),
    forbid('shared-has-no-interface', '^src/shared/', { path: 'node_modules/(?:@types/)?(?:react|antd)/' }),
    // It would escape the rules above.
    forbid('no-unresolved-import', '^(?:src|electron)/', {
      couldNotResolve: true,
      path: '^(?:\\.|@shared|@server|@renderer)',
    }),
  ],
  options: {
    parser: 'tsc',
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    doNotFollow: { path: 'node_modules' },
    skipAnalysisNotInRules: true,
  },
};
