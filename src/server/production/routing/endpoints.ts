import { routing } from '@shared/production/routing';
import { read, write } from '@server/core/endpoint';
import { serveOptions } from '@server/core/lists/options';
import { workCalendarOf } from '@server/plant/work-calendar';
import { lastRuns } from '../last-runs';
import { changeableOrders, editOrderOperations, orderOperations } from './order-operations';

export const routingEndpoints = [
  serveOptions(routing.machines, ({ db }) =>
    db.selectFrom('machine').select(['id as value', 'name as label', 'code as hint', 'initials as terms', 'enabled']),
  ),
  read(routing.ofPart, async (reading, { id }) => ({
    lastRuns: await lastRuns(reading.db, await workCalendarOf(reading), [id]),
    openOrders: (await changeableOrders(reading, id)).length,
  })),
  read(routing.ofOrder, orderOperations),
  write(routing.editOrder, editOrderOperations),
];
