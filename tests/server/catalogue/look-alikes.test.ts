import { expect, test } from 'vitest';
import { lookAlikes, merging } from '@shared/catalogue/merging';
import { products } from '@shared/catalogue/products';
import { tools } from '@shared/crib/tools';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

async function startCatalogue() {
  const shop = await startShop();
  let count = 0;
  const add = (productName: string, specification: string, brandName = '', more = {}) =>
    shop.admin.call(products.add, { productName, specification, brandName, materialCode: `K${(count += 1)}`, ...more });
  const pairs = async () =>
    (await shop.admin.call(lookAlikes.list, { pageSize: 100 })).rows.map(
      ({ firstCode, secondCode, likeness }) => `${firstCode} ${secondCode} ${likeness}`,
    );
  return { ...shop, add, pairs };
}

test('one name, size and brand is saved once, unless it has its own code or is said to be another product', async () => {
  const { admin, add, pairs } = await startCatalogue();
  const drill = await add('麻花钻', 'Φ8×20', 'OSG');
  const form = { productName: '麻花钻', brandName: 'osg' };

  for (const specification of ['Φ8×20', 'Φ8x20', 'Φ8*20', 'Ø8×20', 'D8*20', 'ｄ８ × ２０']) {
    expect(await admin.call(lookAlikes.twins, { ...form, specification })).toMatchObject([{ id: drill.id }]);
    expect((await admin.attempt(products.add, { ...form, specification })).msg).toContain('exists already, as K1');
  }
  expect(await admin.call(lookAlikes.twins, { ...form, specification: 'Φ8×20', id: drill.id })).toEqual([]);
  const twin = { ...form, specification: 'D8*20', materialCode: 'ERP-7' };
  expect((await admin.attempt(products.add, { ...twin, isAnother: false })).error).toBe('merge.error.twin');

  await admin.call(products.add, { ...twin, materialCode: '', isAnother: true });
  expect(await pairs()).toEqual([]);
  const coded = await admin.call(products.add, twin);
  expect(await pairs()).toEqual(['K1 ERP-7 same']);
  await admin.call(products.edit, { ...coded, price: 3, isAnother: false });

  const other = await add('麻花钻', 'Φ9×20', 'OSG');
  const renamed = await admin.attempt(products.edit, { ...other, specification: 'Ø8x20', isAnother: false });
  expect(renamed.error).toBe('merge.error.twin');
});

test('look-alikes are of one size and never of two real brands, and "not the same" is remembered', async () => {
  const { admin, given, add, pairs } = await startCatalogue();
  const [first, second] = [await add('立铣刀', 'Φ10', 'YG'), await add('立铣刀', 'D10.0', 'YG')];
  const plain = await add('立铣刀', 'Ø10');
  await add('硬质合金立铣刀', 'φ10', 'YG');
  for (const name of ['铰刀', '鉸刀']) await add(name, 'Φ6 H7', 'YG');
  for (const name of ['Center drill', 'Centre drill']) await add(name, 'A2', 'YG');
  for (const name of ['左旋丝锥', '右旋丝锥', '2刃铣刀', '4刃铣刀']) await add(name, 'M8', 'YG');
  for (const name of ['扳手', '内六角扳手']) await add(name, '');
  await add('立铣刀', 'Φ100', 'YG');
  await add('立铣刀', 'Φ100', 'OSG');
  const similar = ['K1 K4 similarName', 'K5 K6 similarName', 'K7 K8 similarName'];
  expect(await pairs()).toEqual(['K1 K2 same', 'K1 K3 noBrand', ...similar]);
  expect(await admin.call(lookAlikes.count, {})).toEqual({ total: 5 });

  const { id: storeroomId } = await given.storeroom();
  await given.received(storeroomId, second.id, 4, 100);
  await admin.call(tools.issue, { storeroomId, productId: second.id, quantity: 1 });
  expect((await admin.call(lookAlikes.list, {})).rows[0]).toMatchObject({
    firstStock: 0,
    firstTakenAt: null,
    secondStock: 3,
    secondTakenAt: '2026-03-10 10:00:00',
  });
  expect(readSheet(await admin.download(lookAlikes.export)).rows[0]).toMatchObject({
    Likeness: 'Same',
    'Its stock': 3,
  });

  await admin.call(lookAlikes.dismiss, { firstId: plain.id, secondId: second.id });
  const { alike } = await admin.call(lookAlikes.ofProduct, { id: plain.id });
  expect(alike.map(({ materialCode }) => materialCode)).toEqual(['K1', 'K4']);
  await admin.call(merging.merge, { fromId: second.id, intoId: first.id });
  expect(await pairs()).toEqual(similar);
  expect(await admin.call(lookAlikes.count, {})).toEqual({ total: 3 });
});
