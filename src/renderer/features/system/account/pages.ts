export const accountPages = {
  'account/profile': () => import('./profile/ProfilePage'),
};
