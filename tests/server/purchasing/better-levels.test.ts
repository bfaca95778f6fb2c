import { expect, test } from 'vitest';
import { products } from '@shared/catalogue/products';
import { day } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { betterMinimums, betterSlots, setMinimum } from '@shared/purchasing/levels';
import { slots } from '@shared/stock/slots';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

/** Thirteen weeks in which three products go at 7 a week. A delivery takes 7 days, and a refill 3. */
async function afterAQuarter() {
  const shop = await startShop();
  const { given, clock } = shop;
  const north = await given.org('North');
  const stocked = (productName: string, onHand: number, product: object, binding: object, cabinet = {}) =>
    given.stockedSlot({
      onHand,
      product: { productName, price: 10, kind: 'consumable', ...product },
      cabinet: { takeCapacity: 200, takeLimit: 50, ...cabinet },
      binding,
    });
  const busy = await stocked(
    'Busy',
    95,
    { minStock: 2, packSize: 5 },
    { maxQty: 100, threshold: 30 },
    { orgId: north },
  );
  const full = await stocked('Full', 141, { minStock: 30 }, { maxQty: 200 });
  const right = await stocked('Right', 91, { minStock: 8, packSize: 200 }, { maxQty: 100 });
  const idle = await stocked('Idle', 1, { minStock: 6 }, {});
  const rare = await stocked('Rare', 5, { minStock: 6 }, {});
  await stocked('Lent', 2, { minStock: 2, kind: 'lent' }, {});

  let admin = await shop.as(shop.admin.id);
  const take = ({ slotId }: typeof busy, quantity: number) =>
    admin.call(tools.take, { slotId, userId: shop.admin.id, quantity });
  let young;
  for (let week = 1; week <= 13; week += 1) {
    clock.advance(7 * day);
    admin = await shop.as(shop.admin.id);
    for (const slot of [busy, full, right]) await take(slot, 7);
    if (week === 3) young = (await admin.call(betterMinimums.list, { productId: busy.productId })).rows;
  }
  await take(rare, 1);
  return { ...shop, admin, north, busy, idle, young };
}

test('minimums and slot sizes follow the history, say what they free, and change only when accepted', async () => {
  const { admin, given, north, busy, idle, young } = await afterAQuarter();
  expect(young).toMatchObject([{ advice: 'tooLittleHistory', newMinimum: null }]);

  const { rows } = await admin.call(betterMinimums.list);
  expect(rows).toMatchObject([
    { productName: 'Full', advice: 'lower', newMinimum: 8, freed: 220, tiedUp: 0 },
    { productName: 'Busy', advice: 'raise', newMinimum: 8, tiedUp: 60, dailyUse: 1, leadDays: 7, used: 91, days: 91 },
    { productName: 'Idle', advice: 'unused', newMinimum: 1, freed: 50 },
    { productName: 'Rare', advice: 'tooLittleHistory', newMinimum: null, freed: 0 },
    { productName: 'Right', advice: 'fits', newMinimum: null },
  ]);
  expect(await admin.call(betterMinimums.totals)).toEqual({ freed: 270, tiedUp: 60 });
  expect(readSheet(await admin.download(betterMinimums.export)).rows[3]).toMatchObject({
    Advice: 'Too little history',
  });

  const sizes = (await admin.call(betterSlots.list)).rows;
  expect(sizes).toMatchObject([
    { productName: 'Full', newThreshold: 4, newMaxQty: 50, limitedBy: 'contents', freed: 1500 },
    // A pack of 200 does not fit above the threshold, and a week's use is two packs of 5.
    { productName: 'Right', newThreshold: 4, newMaxQty: 200, limitedBy: 'capacity', tiedUp: 1000 },
    { productName: 'Busy', advice: 'lower', newThreshold: 4, newMaxQty: 14, limitedBy: null, freed: 860 },
    { productName: 'Idle', advice: 'unused', newThreshold: 0, newMaxQty: 1 },
    { productName: 'Rare', advice: 'tooLittleHistory', newMaxQty: null },
  ]);
  const reader = await given.user({ permissions: ['cutter:purchase:list'], dataScope: '2', scopeOrgIds: [north] });
  expect((await reader.call(betterSlots.list)).rows).toMatchObject([{ productName: 'Busy' }]);

  const before = await admin.call(products.get, { id: busy.productId });
  expect(before.minStock).toBe(2);
  const accepted = { id: busy.productId, version: rows[1].version, minStock: 8 };
  expect((await (await given.user({ role: 'storekeeper' })).attempt(setMinimum, accepted)).code).toBe(403);
  await admin.call(setMinimum, accepted);
  expect(await admin.call(products.get, { id: busy.productId })).toEqual({
    ...before,
    minStock: 8,
    version: before.version + 1,
  });
  expect((await admin.attempt(setMinimum, accepted)).error).toBe('common.error.stale');

  for (const { id, version, newMaxQty, newThreshold, ...slot } of sizes.slice(0, 4))
    await admin.call(slots.bind, {
      ...slot,
      slotIds: [id],
      versions: [version],
      maxQty: newMaxQty,
      threshold: newThreshold,
    });
  expect(await admin.call(betterSlots.totals)).toEqual({ freed: 0, tiedUp: 0 });
  expect((await admin.call(betterSlots.list, { productId: idle.productId })).rows).toMatchObject([{ maxQty: 1 }]);
});
