export const jobPages = {
  'monitor/job/index': () => import('./JobsPage'),
  'monitor/job/log': () => import('./JobLogPage'),
};
