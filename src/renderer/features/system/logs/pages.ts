export const logPages = {
  'monitor/online/index': () => import('./OnlinePage'),
  'system/logininfor/index': () => import('./SignInLogPage'),
  'system/operlog/index': () => import('./OperationLogPage'),
};
