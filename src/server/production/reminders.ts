import { reminderCategories, reminderTotals } from '@shared/production/reminders';
import { can } from '@server/core/auth/actor';
import { scopeFor } from '@server/system/access/data-scope';
import { read } from '@server/core/endpoint';
import { queueLength } from './queues';

/** Each total is counted in the scope of the permission that opens its list. Without that permission it is 0. */
export const reminderEndpoint = read(reminderTotals, async ({ db, actor }) => {
  const totals = { djdQty: 0, djhQty: 0, dzjQty: 0, drkQty: 0 };
  for (const { name, field, permission } of reminderCategories)
    if (can(actor, permission))
      totals[field] = await queueLength(name, { db, scope: await scopeFor(db, actor, permission) });
  return totals;
});
