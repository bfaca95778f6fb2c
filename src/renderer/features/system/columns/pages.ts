export const tablePages = {
  'system/columns/index': () => import('./ColumnsPage'),
  'tool/gen/editTable': () => import('./DefinitionPage'),
  'tool/gen/index': () => import('./TablesPage'),
};
