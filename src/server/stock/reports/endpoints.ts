import { costEndpoints } from '@server/tooling/cost/cost';
import { dashboardEndpoint } from '@server/boards/crib/dashboard';
import { productStockEndpoints } from './product-stock';
import { purchaseEndpoints } from './purchase';
import { statementEndpoints } from './statement';
import { statisticsEndpoint } from '@server/boards/crib/statistics';
import { toolBoardEndpoints } from './tool-board';

export const reportEndpoints = [
  dashboardEndpoint,
  statisticsEndpoint,
  ...toolBoardEndpoints,
  ...costEndpoints,
  ...statementEndpoints,
  ...productStockEndpoints,
  ...purchaseEndpoints,
];
