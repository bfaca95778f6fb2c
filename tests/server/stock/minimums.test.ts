import { expect, onTestFinished, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { inbox } from '@shared/alarms/inbox';
import { recipients } from '@shared/alarms/recipients';
import { dashboard } from '@shared/boards/dashboard';
import { wall } from '@shared/boards/wall';
import { productImport, products } from '@shared/catalogue/products';
import { hour } from '@shared/core/time';
import { counts } from '@shared/crib/counts';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { purchaseList } from '@shared/purchasing/proposal';
import { createCourier } from '@server/alarms/messages/courier';
import { fileOf } from '../../support/sheets';
import { startShop, type Shop } from '../../support/shop';

const shortagesIn = async ({ admin }: Pick<Shop, 'admin'>) =>
  (await admin.call(alarms.list, { kind: 'belowMinimum', pageSize: 1000 })).rows;

test('a product has an alarm for just as long as it is on the purchase list, and the boards show it', async () => {
  const shop = await startShop();
  const { admin, given, db, clock, scheduler } = shop;
  const { id: storeroomId } = await given.storeroom();
  const product = await given.product({ minStock: 5 });
  const productId = product.id;
  const edit = (changes: object) => admin.call(products.edit, { ...product, version: null, ...changes });
  async function expectShort(isShort: boolean, episodes: number) {
    const all = await shortagesIn(shop);
    const figures = [
      all.filter(({ endedAt }) => endedAt === null).length,
      (await admin.call(purchaseList.list, {})).total,
      (await admin.call(dashboard)).belowMinimum,
      (await admin.call(wall)).shortages.length,
    ];
    expect([figures, all.length]).toEqual([Array(4).fill(Number(isShort)), episodes]);
  }

  await expectShort(true, 1);
  await given.received(storeroomId, productId, 5);
  await expectShort(false, 1);
  await admin.call(tools.issue, { storeroomId, productId, quantity: 1 });
  await expectShort(true, 2);
  expect((await shortagesIn(shop))[0].content).toContain('is down to 4 in the whole factory (minimum 5)');
  expect(await admin.call(wall)).toMatchObject({
    hasCabinets: false,
    hasProduction: false,
    inStorerooms: 4,
    shortages: [{ productId, inStock: 4, minStock: 5 }],
  });
  await admin.call(movements.void, { id: (await admin.call(movements.list)).rows[0].id, note: 'Mistyped' });
  await expectShort(false, 2);

  const { id } = await admin.call(counts.start, { storeroomId });
  await admin.call(counts.enter, { id: (await admin.call(counts.sheet, { id }))[0].id, counted: 3 });
  await admin.call(counts.submit, { id });
  await expectShort(true, 3);
  await admin.call(counts.cancel, { id });
  await expectShort(false, 3);

  await edit({ minStock: 6 });
  await expectShort(true, 4);
  await edit({ minStock: 6, enabled: false });
  await expectShort(false, 4);
  await admin.call(products.remove, { ids: [(await given.product({ minStock: 1 })).id] });
  await expectShort(false, 5);

  // As an earlier release would have left it.
  await db.updateTable('product').set({ enabled: 1 }).execute();
  clock.advance(hour);
  await scheduler.tick();
  await scheduler.idle();
  expect((await shortagesIn({ admin: await shop.as(admin.id) }))[0]).toMatchObject({ productId, status: 'pending' });
});

test('whoever has a storeroom or a slot for it hears of a shortage, and of an import’s hundreds only once', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const courier = createCourier(shop.services);
  onTestFinished(courier.stop);
  const people = [];
  for (const name of ['Stores', 'Milling', 'Office']) {
    const orgId = await given.org(name);
    const user = await given.user({ permissions: ['cutter:dashboard:view'], dataScope: '3', orgId });
    const listed = { notifier: name, phone: '13800000001', userId: user.id, orgId, language: 'en' } as const;
    await admin.call(recipients.add, { ...listed, kinds: ['belowMinimum'], ways: ['console'] });
    people.push(user);
  }
  const [stores, milling] = people;
  await given.storeroom({ orgId: stores.orgId });
  const { product } = await given.stockedSlot({ cabinet: { orgId: milling.orgId } });
  await admin.call(products.edit, { ...product, minStock: 9 });
  await courier.tick();

  const rows = Array.from({ length: 250 }, (_, index) => `Drill,D${index},Drills,Acme,1,Dealer,555,3`);
  const header = 'Product,Specification,Category,Brand,Price,Supplier,Supplier contact,Safety stock';
  await admin.call(productImport.upload, { file: fileOf([header, ...rows].map((line) => line.split(','))) });
  expect(await shortagesIn(shop)).toHaveLength(251);
  await courier.tick();

  const heard = await Promise.all(people.map(async (one) => (await one.call(inbox.latest)).messages));
  const [single, summed] = ['is down to 5', '250 products have fallen'].map((text) => ({
    content: expect.stringContaining(text),
  }));
  expect(heard).toMatchObject([[summed, single], [single], []]);
  expect(await Promise.all(people.map(async (one) => (await one.call(dashboard)).belowMinimum))).toEqual([251, 1, 0]);
});
