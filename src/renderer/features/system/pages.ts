import { jobPages } from './jobs/pages';
import { logPages } from './logs/pages';
import { rightsPages } from './rights/pages';
import { settingsPages } from './settings/pages';
import { tablePages } from './columns/pages';
import { userPages } from './users/pages';

export const systemPages = {
  ...userPages,
  ...rightsPages,
  ...settingsPages,
  ...tablePages,
  ...jobPages,
  ...logPages,
  'system/apiKeys/index': () => import('./users/ApiKeysPage'),
  'system/backup/index': () => import('./backups/BackupsPage'),
};
