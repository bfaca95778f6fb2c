export const userPages = {
  'system/dept/index': () => import('./OrgsPage'),
  'system/user/index': () => import('./UsersPage'),
};
