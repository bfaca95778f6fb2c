import { overview } from '@shared/boards/overview';
import { wall } from '@shared/boards/wall';
import { dashboard } from '@shared/boards/dashboard';
import { statistics } from '@shared/boards/statistics';
import { productHeading } from '@shared/catalogue/product-page';
import { movements } from '@shared/crib/movements';
import { productPage } from '@shared/crib/product-page';
import { productStock } from '@shared/stock/product-stock';
import { tools } from '@shared/crib/tools';
import { scrap } from '@shared/crib/scrap';
import { outputSummary } from '@shared/production/output';
import { productionPlans } from '@shared/production/plans';
import { comparisons } from '@shared/tooling/comparison';
import { pieceCost } from '@shared/tooling/piece-cost';
import { productToolCost, toolCostByMonth } from '@shared/tooling/cost';
import { toolBoard } from '@shared/stock/tool-board';
import { reminderTotals } from '@shared/production/reminders';
import type { Client } from '../support/client';
import { timed } from './figures';
import { daysBefore } from './list-requests';

const lastThirtyDays = { beginTime: daysBefore(29), endTime: daysBefore(0) };

/** What each asks for, all at once, as it opens. */
export const boards = {
  Dashboard: [[dashboard], [statistics, lastThirtyDays]],
  'Tool board': [[toolBoard.list], [toolBoard.totals]],
  "A product's page": [
    ...[productHeading, ...Object.values(productPage), productStock.list, productToolCost].map((route) => [
      route,
      { productId: 1 },
    ]),
    [movements.list, { productId: 1, pageSize: 5 }],
    [movements.list, { productId: 1, pageSize: 3, isReceipt: true, stands: true }],
  ],
  "A person's page": [
    [tools.holdings, { holderId: 2 }],
    [movements.list, { holderId: 2, action: 'take', stands: true, pageSize: 5 }],
    [scrap.list, { holderId: 2, pageSize: 5 }],
    [productionPlans.list, { operatorId: 2, unfinished: true, pageSize: 5 }],
    [outputSummary.totals, { operatorId: 2, ...lastThirtyDays }],
    [toolCostByMonth, { holderId: 2 }],
  ],
  "A machine's page": [
    [productionPlans.ofMachine, { id: 1 }],
    [tools.holdings, { machineId: 1, pageSize: 5 }],
    [movements.list, { machineId: 1, action: 'take', stands: true, pageSize: 5 }],
    [outputSummary.totals, { machineId: 1, ...lastThirtyDays }],
    [toolCostByMonth, { machineId: 1 }],
  ],
  'Cost per piece': [[pieceCost.list], [pieceCost.totals]],
  'Tool comparisons': [[comparisons.offered]],
  'Wall screen': [[wall]],
  'Reminder totals': [[reminderTotals]],
  'Factory overview': Object.values(overview).map((route) => [route]),
};

export const timeBoard = (client: Client, calls) =>
  timed(() => Promise.all(calls.map(([route, input]) => client.call(route, input))));
