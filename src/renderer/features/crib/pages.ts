import { alarmPages } from './alarms/pages';
import { approvalPages } from './approvals/pages';
import { cabinetPages } from './cabinets/pages';
import { cataloguePages } from './catalogue/pages';
import { countPages } from './counts/pages';
import { dashboardPages } from './dashboard/pages';
import { ledgerPages } from './ledger/pages';
import { linkPages } from './link/pages';
import { reportPages } from './reports/pages';
import { returnPages } from './returns/pages';
import { storesPages } from './stores/pages';
import { toolPages } from './tools/pages';
import { workOrderPages } from './work-orders/pages';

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
