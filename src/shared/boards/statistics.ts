import * as z from 'zod';
import { alarmKinds, alarmStatuses } from '../alarms/alarm-flow';
import { contractsOf } from '../core/api/contracts';
import { flag, instant, money, rangeEnd, rangeStart, rowId } from '../core/api/values';
import { slotStates } from '../stock/slots';

/** The five products with the most pieces. */
const leaders = z.array(z.object({ productId: rowId, name: z.string(), quantity: z.int() }));
/** One number for each of `days`. */
const daily = z.array(z.int());

/** The dashboard's figures for a period of at most six months. Without dates, the month so far. */
export const statistics = contractsOf('dashboard').route({
  method: 'GET',
  path: '/cutter-tool/dashboard/statistics',
  permission: 'cutter:dashboard:view',
  scope: 'organization',
  watches: ['stock', 'alarm', 'cabinet', 'link', 'product'],
  input: z.object({ beginTime: rangeStart.optional(), endTime: rangeEnd.optional() }),
  output: z.object({
    days: z.array(z.string()),
    takes: z.object({ taken: daily, returned: daily, cost: money, leaders }),
    scrap: z.object({ scrapped: daily, value: money, leaders }),
    /** Those raised in the period, as they stand now. */
    alarms: z.object({
      byKind: z.record(alarmKinds.schema, z.int()),
      byStatus: z.record(alarmStatuses.schema, z.int()),
    }),
    /** As it is now. A disabled cabinet is neither online nor offline. The slots are take slots. */
    equipment: z.object({
      cabinets: z.object({ online: z.int(), offline: z.int(), disabled: z.int(), faulty: z.int() }),
      /** Enabled cabinets that have a fault, or are offline after having been online. The faulty ones come first. */
      troubled: z.array(
        z.object({ id: rowId, name: z.string(), online: flag, faulty: flag, lastContactAt: instant.nullable() }),
      ),
      slots: z.record(slotStates.schema, z.int()),
    }),
  }),
});
