// What is still open before a month is closed. Its lines come from many modules.
import type { ListQuery } from '@shared/core/api/list';
import { monthChecks, months, type MonthCheck } from '@shared/plant/months';
import { ongoing } from '@server/alarms/episodes';
import { discrepancyRows } from '@server/cabinet-link/events/lists';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { queue } from '@server/crib/approvals/queue';
import { orderRows } from '@server/crib/cabinet-orders/order-list';
import { countList } from '@server/crib/counts/endpoints';
import { askedMonth, monthCalendarOf } from '@server/plant/months';
import { planRows } from '@server/production/plans/plan-rows';
import { reconcilesWithSuppliers, unsettledLines } from '@server/purchasing/statements/endpoints';
import { cabinetRows } from '@server/stock/cabinets/cabinet-list';
import { anyCabinet } from '@server/stock/lookups';

interface List {
  page: (reading: Reading, query: ListQuery) => Promise<{ total: number }>;
}

const cabinetChecks = new Set<MonthCheck>(['discrepancies', 'offlineCabinets', 'cabinetOrders']);

/** Each line is counted by the list that it links to, up to the month's end. */
async function checklistOf(reading: Reading, { month }: { month: string }) {
  const { endAt } = askedMonth(await monthCalendarOf(reading), reading.now, month);
  const among = (list: List, filters: ListQuery) => async () =>
    (await list.page(reading, { ...filters, endTime: endAt, pageSize: 1 })).total;

  const counters: Record<MonthCheck, () => Promise<number>> = {
    counts: among(countList, { status: 'counting' }),
    shortages: among(queue, { open: 1, kind: 'shortage' }),
    surpluses: among(queue, { open: 1, kind: 'surplus' }),
    losses: among(queue, { open: 1, kind: 'loss' }),
    returns: among(queue, { open: 1, kind: 'return' }),
    discrepancies: among(discrepancyRows, { status: 'open' }),
    // One that has been in touch since has sent what it had of this month. One that never was has no link.
    offlineCabinets: async () =>
      (await cabinetRows.all(reading, { online: 0, enabled: 1 })).filter(
        ({ lastContactAt }) => lastContactAt !== null && lastContactAt < endAt,
      ).length,
    cabinetOrders: among(orderRows, { open: 1 }),
    output: among(planRows, { state: 'late' }),
    supplierStatements: () => unsettledLines(reading, month),
    stockCheck: async () =>
      (await ongoing(reading.db).select('id').where('kind', '=', 'discrepancy').where('subject', '=', '').execute())
        .length,
  };
  const lines = [];
  const cabinets = await anyCabinet(reading.db);
  const reconciles = await reconcilesWithSuppliers(reading.db);
  const applies = (check: MonthCheck) =>
    check === 'supplierStatements' ? reconciles : cabinets || !cabinetChecks.has(check);
  for (const check of monthChecks) if (applies(check)) lines.push({ check, open: await counters[check]() });
  return lines;
}

export const checklistEndpoint = read(months.checklist, checklistOf);
