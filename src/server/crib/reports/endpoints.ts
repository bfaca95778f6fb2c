import { costEndpoints } from './cost';
import { dashboardEndpoint } from './dashboard';
import { productStockEndpoints } from './product-stock';
import { purchaseEndpoints } from './purchase';
import { statementEndpoints } from './statement';
import { statisticsEndpoint } from './statistics';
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
