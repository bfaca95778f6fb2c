import { expect, test } from 'vitest';
import { lots } from '@shared/production/lots';
import { productionOrders } from '@shared/production/orders';
import { reminderCategories, reminderTotals } from '@shared/production/reminders';
import { partRequests } from '@shared/production/part-requests';
import type { Client } from '../../support/client';
import { listenTo } from '../../support/events';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

test('each reminder total counts its queue, in the scope of the right that opens it', async () => {
  const shop = await startShop();
  const make = productionOf(shop);
  const orgId = await shop.given.org();
  for (const where of [{}, { orgId }]) {
    await make.partRequest(where);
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

test("a queue's change is pushed to whoever has only that queue's right, and their total is then its list's", async () => {
  const shop = await startShop();
  const make = productionOf(shop);
  const orgId = await shop.given.org();
  const lists = {
    toAccept: (user: Client) => user.call(partRequests.waiting, {}),
    toPlan: (user: Client) => user.call(productionOrders.list, { status: 1 }),
    toInspect: (user: Client) => user.call(lots.toInspect, {}),
    toStockIn: (user: Client) => user.call(lots.toStockIn, {}),
  };
  const { id: partId } = await make.part();

  for (const [index, { name, field, permission }] of reminderCategories.entries()) {
    const user = await shop.given.user({ permissions: [permission], dataScope: '3', orgId });
    const next = await listenTo(user);
    await make.partRequest({ orgId, partId });
    expect(await next()).toContain('production');

    await make.order({ orgId, partId });
    await make.lot({ orgId, partId, reported: 10, accepted: 4 });
    await make.lot({ partId, reported: 10, accepted: 4 });
    expect([(await user.call(reminderTotals))[field], (await lists[name](user)).total]).toEqual([index + 1, index + 1]);
  }
});
