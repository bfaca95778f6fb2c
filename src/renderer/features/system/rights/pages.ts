export const rightsPages = {
  'system/menu/index': () => import('./MenusPage'),
  'system/role/index': () => import('./RolesPage'),
};
