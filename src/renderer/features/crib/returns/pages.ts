export const returnPages = {
  'crib/returns/index': () => import('./ReturnsPage'),
  'crib/regrinding/index': () => import('./RegrindingPage'),
  'crib/scrap/index': () => import('./ScrapPage'),
};
