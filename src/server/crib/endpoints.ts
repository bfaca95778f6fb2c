import { alarmEndpoints } from '@server/alarms/endpoints';
import { approvalEndpoints } from './approvals/endpoints';
import { cabinetAreaEndpoints } from '@server/stock/cabinets/endpoints';
import { catalogueEndpoints } from '@server/catalogue/endpoints';
import { countEndpoints } from './counts/endpoints';
import { ledgerEndpoints } from './ledger/endpoints';
import { monthEndpoints } from '@server/plant/closing/endpoints';
import { fillEndpoints } from '@server/stock/fills/endpoints';
import { reportEndpoints } from '@server/stock/reports/endpoints';
import { returnEndpoints } from './returns/endpoints';
import { storesEndpoints } from '@server/stock/stores/endpoints';
import { toolEndpoints } from './counter/endpoints';
import { cabinetOrderEndpoints } from './cabinet-orders/endpoints';
import { cribLookupEndpoints } from '@server/stock/lookups';

export const cribEndpoints = [
  ...cribLookupEndpoints,
  ...alarmEndpoints,
  ...catalogueEndpoints,
  ...cabinetAreaEndpoints,
  ...reportEndpoints,
  ...monthEndpoints,
  ...storesEndpoints,
  ...fillEndpoints,
  ...toolEndpoints,
  ...ledgerEndpoints,
  ...approvalEndpoints,
  ...countEndpoints,
  ...returnEndpoints,
  ...cabinetOrderEndpoints,
];
