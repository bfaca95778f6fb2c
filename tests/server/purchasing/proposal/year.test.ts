// The proposal's constants were chosen on seeds 101 to 103. docs/buying.md reports these others.
import { expect, test } from 'vitest';
import { suppliers } from '@shared/catalogue/suppliers';
import { day, minute } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { purchaseOrders } from '@shared/purchasing/orders';
import { acceptProposal, purchaseList } from '@shared/purchasing/proposal';
import { stores } from '@shared/stock/stores';
import { onPostgres } from '../../../support/databases';
import { isLong } from '../../../support/long-run';
import { startShop } from '../../../support/shop';
import { byProposal, itemsOf, minimumRuleAt, minimums, playYear, type Buyer } from './uneven-year';

const seeds = isLong ? [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] : [1];

type Year = Awaited<ReturnType<typeof playYear>>;

function expectBetter(proposal: Year, rule: Year) {
  expect(proposal.averageStock).toBeLessThanOrEqual(rule.averageStock);
  expect(proposal.daysOut).toBeLessThan(rule.daysOut);
  expect(proposal.daysWaited).toBeLessThan(rule.daysWaited);
}

const meanOf = (years: Year[]) =>
  Object.fromEntries(
    Object.keys(years[0]).map((key) => [key, years.reduce((sum, year) => sum + year[key], 0) / years.length]),
  ) as Year;

test.skipIf(onPostgres())(
  'a year bought by the proposal has fewer days out of stock than by minimums, on no more stock',
  { timeout: 10 * minute },
  async () => {
    const shops = seeds.map((seed) => itemsOf(seed, 50));
    const proposed = await Promise.all(shops.map((items) => playYear(items, byProposal)));
    if (isLong) console.info('proposal', JSON.stringify(meanOf(proposed)));
    for (const name of isLong ? Object.keys(minimums) : ['fixed']) {
      const years = await Promise.all(
        shops.map((items, index) => minimumRuleAt(items, proposed[index].averageStock, minimums[name])),
      );
      const won = years.filter(({ daysOut }, index) => proposed[index].daysOut < daysOut).length;
      if (isLong) console.info(name, JSON.stringify(meanOf(years)), `worse on ${won} of ${seeds.length} seeds`);
      expectBetter(meanOf(proposed), meanOf(years));
    }
  },
);

test.skipIf(!isLong || onPostgres())(
  'a year of real takes, proposals, orders and receipts gives the same figures as the arithmetic alone',
  { timeout: 20 * minute },
  async () => {
    const items = itemsOf(11, 20);
    // A Monday, at 10:00 in the factory.
    const { admin, given, clock, as } = await startShop({ at: '2026-01-05T02:00:00Z' });
    const began = clock.now;
    const { id: storeroomId } = await given.storeroom();
    const supervisor = await given.user({ role: 'supervisor' });
    const supplierOf = (leadDays: number) => `In ${leadDays} days`;
    for (const leadDays of new Set(items.map((item) => item.leadDays)))
      await admin.call(suppliers.add, { name: supplierOf(leadDays), leadDays });
    const productIds: number[] = [];
    for (const { leadDays, packSize } of items)
      productIds.push((await given.product({ kind: 'consumable', packSize, supplierName: supplierOf(leadDays) })).id);

    let client = admin;
    const orderIds = new Map<string, number>();
    const buyer: Buyer = {
      books: {
        async begin(today) {
          clock.now = began + today * day;
          client = await as(supervisor.id);
        },
        receive: (index, quantity, orderedOn) =>
          client.call(stores.receive, {
            storeroomId,
            supplierName: supplierOf(items[index].leadDays),
            purchaseOrderId: orderIds.get(`${productIds[index]} ${orderedOn}`),
            lines: [{ productId: productIds[index], quantity }],
          }),
        take: (index, quantity) => client.call(tools.issue, { storeroomId, productId: productIds[index], quantity }),
      },
      async buy(_shelves, today) {
        const { rows } = await client.call(purchaseList.sheet, {});
        const lines = rows.map((row) => ({ ...row, seenOnOrder: row.onOrder + row.drafted }));
        for (const id of lines.length > 0 ? (await client.call(acceptProposal, { lines })).orderIds : [])
          for (const { productId } of (await client.call(purchaseOrders.place, { id })).lines)
            orderIds.set(`${productId} ${today}`, id);
        return productIds.map((id) => rows.find(({ productId }) => productId === id)?.quantity ?? 0);
      },
    };
    const proposal = await playYear(items, buyer);
    const fixed = await minimumRuleAt(items, proposal.averageStock, minimums.fixed);
    console.info('Through the routes', JSON.stringify({ proposal, fixed }));
    expect(proposal).toEqual(await playYear(items, byProposal));
    expectBetter(proposal, fixed);
  },
);
