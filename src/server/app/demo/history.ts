import { runProduction } from './production/orders';
import type { Stage } from './stage';
import { watchAlarms } from './stories/alarms';
import { tryCabinetLink } from './stories/cabinet-link';
import { countStock } from './stories/counts';
import { correctTheBooks, loseTools, misfill, returnLate } from './stories/mishaps';
import { closeTheMonths } from './stories/month-ends';
import { handOverTools, leaveOrdersOpen, replaceTools } from './stories/orders';
import { auditReturns, failAnAudit, fillReturnSlots, regrind } from './stories/returns';
import { parkTools, runShopFloor, startToday } from './stories/shop-floor';
import { goLive, keepSlotsFilled, moveStock, raisePrices } from './stories/stores';
import type { Story } from './timeline';

/** The factory's last three months. Each story says itself when it happens. */
export const stories: ((stage: Stage) => Story)[] = [
  goLive,
  runShopFloor,
  auditReturns,
  regrind,
  keepSlotsFilled,
  watchAlarms,
  raisePrices,
  moveStock,
  countStock,
  replaceTools,
  handOverTools,
  leaveOrdersOpen,
  correctTheBooks,
  loseTools,
  misfill,
  returnLate,
  parkTools,
  failAnAudit,
  tryCabinetLink,
  fillReturnSlots,
  startToday,
  runProduction,
  closeTheMonths,
];
