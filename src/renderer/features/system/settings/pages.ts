export const settingsPages = {
  'system/config/index': () => import('./ParametersPage'),
  'system/dict/data': () => import('./DictionaryDataPage'),
  'system/dict/index': () => import('./DictionariesPage'),
  'system/syscode/detail': () => import('./NumberSegmentsPage'),
  'system/syscode/index': () => import('./NumberRulesPage'),
};
