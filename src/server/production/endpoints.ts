import { productionLookupEndpoints } from './lookups';
import { lotEndpoints } from './lots/endpoints';
import { orderEndpoints } from './orders/endpoints';
import { outputEndpoints } from './output/endpoints';
import { productionPlanEndpoints } from './plans/endpoints';
import { partImportEndpoints } from './parts/part-import';
import { partEndpoints } from './parts/parts';
import { reminderEndpoint } from './reminders';
import { partRequestEndpoints } from './part-requests/endpoints';

export const productionEndpoints = [
  ...productionLookupEndpoints,
  ...partEndpoints,
  ...partImportEndpoints,
  ...partRequestEndpoints,
  ...orderEndpoints,
  ...productionPlanEndpoints,
  ...outputEndpoints,
  ...lotEndpoints,
  reminderEndpoint,
];
