import { expect, test } from 'vitest';
import { reminderTotals } from '@shared/production/reminders';
import { productionOf } from '../support/production';
import { startShop } from '../support/shop';

test('each reminder total counts its queue, in the scope of the right that opens it', async () => {
  const shop = await startShop();
  const make = productionOf(shop);
  const orgId = await shop.given.org();
  for (const where of [{}, { orgId }]) {
    await make.workOrder(where);
    await make.order(where);
    await make.lot({ reported: 10, accepted: 4, ...where });
  }
  await make.lot({ reported: 10, accepted: 10, stocked: 10 });
  const totalsOf = async (options) => (await shop.given.user(options)).call(reminderTotals);

  expect(await shop.admin.call(reminderTotals)).toEqual({ djdQty: 2, djhQty: 2, dzjQty: 2, drkQty: 2 });
  expect(
    await totalsOf({ permissions: ['workorder:wait:list', 'production:addStock:list'], dataScope: '3', orgId }),
  ).toEqual({ djdQty: 1, djhQty: 0, dzjQty: 0, drkQty: 1 });
  expect(await totalsOf({ role: 'attendant' })).toEqual({ djdQty: 0, djhQty: 0, dzjQty: 0, drkQty: 0 });
});
