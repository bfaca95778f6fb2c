import { alarmPages } from '@renderer/features/alarms/pages';
import { approvalPages } from './approvals/pages';
import { cabinetPages } from '@renderer/features/stock/cabinets/pages';
import { cataloguePages } from '@renderer/features/catalogue/pages';
import { countPages } from './counts/pages';
import { dashboardPages } from '@renderer/features/boards/dashboard/pages';
import { ledgerPages } from './ledger/pages';
import { linkPages } from '@renderer/features/cabinet-link/pages';
import { reportPages } from '@renderer/features/stock/reports/pages';
import { returnPages } from './returns/pages';
import { storesPages } from '@renderer/features/stock/stores/pages';
import { toolPages } from './tools/pages';
import { workOrderPages } from './cabinet-orders/pages';

export const cribPages = {
  ...alarmPages,
  ...approvalPages,
  ...cabinetPages,
  ...cataloguePages,
  ...countPages,
  ...dashboardPages,
  ...ledgerPages,
  ...linkPages,
  ...reportPages,
  ...returnPages,
  ...storesPages,
  ...toolPages,
  ...workOrderPages,
};
