export const boardPages = {
  'boards/main/index': () => import('./main/BoardPage'),
  'boards/overview/index': () => import('./overview/OverviewPage'),
  'boards/wall/index': () => import('./wall/WallPage'),
  'system/device/index': () => import('@renderer/features/system/pairing/DevicesPage'),
};
