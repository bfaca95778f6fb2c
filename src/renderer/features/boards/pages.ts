export const boardPages = {
  'boards/wall/index': () => import('./wall/WallPage'),
};
