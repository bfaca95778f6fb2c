import { expect, test } from 'vitest';
import { barcodes } from '@shared/catalogue/barcodes';
import { products } from '@shared/catalogue/products';
import { substitutes } from '@shared/catalogue/substitutes';
import { counter } from '@shared/crib/counter';
import { counts } from '@shared/crib/counts';
import { machines } from '@shared/plant/machines';
import { startLoanShop } from '../../support/given-loans';

const spellingsOf = (ean: string) => [
  ean,
  `0${ean}`,
  `010${ean}`,
  `]E0${ean}`,
  `】E0${ean}`,
  `]C1010${ean}`,
  `]d2010${ean}10LOT7\u001d17301231`,
  `]C110LOT7\u001d010${ean}`,
  `(01)0${ean}(10)LOT7`,
  `（01）0${ean}`,
];

test("a product is found by every spelling of its maker's article number, with the pieces that it stands for", async () => {
  const shop = await startLoanShop({ onHand: 12, product: { materialCode: '2000000000015' } });
  const { admin, given, operator, productId, companyId } = shop;
  const scan = (text: string) => operator.attempt(counter.scan, { text, mode: 'take' });
  const attach = (code: string, more = {}) => admin.attempt(barcodes.attach, { productId, code, ...more });

  await attach('(01)02000000000022(10)FIRST', { quantity: 5 });
  await attach('2000000000022', { quantity: 10 });
  await attach('200000000004');
  await attach('ax-1000/5');
  expect((await admin.call(products.get, { id: productId })).barcodes).toBe(
    '2000000000022 ×10, 200000000004, AX-1000/5',
  );

  for (const text of [...spellingsOf('2000000000015'), '0200000000004', '0100200000000004', 'Ax-1000/5']) {
    expect((await scan(text)).data.piles, text).toMatchObject([{ productId }]);
    expect(await admin.call(barcodes.read, { text }), text).toMatchObject({ productId, quantity: 1 });
  }
  for (const text of spellingsOf('2000000000022'))
    expect((await scan(text)).data, text).toMatchObject({ pack: 10, piles: [{ productId }] });
  expect(await admin.call(barcodes.read, { text: ']d2010200000000002210LOT7\u001d17301231' })).toEqual({
    productId,
    quantity: 10,
    batch: 'LOT7',
  });
  // A wrong check digit, the carton's own number, and a cut-off code.
  for (const text of ['02000000000016', '12000000000012', '01020000000000', ']C1', '(01)'])
    expect(await scan(text), text).toMatchObject({ error: 'counter.error.unknown' });

  const count = await admin.call(counts.start, { cabinetId: shop.cabinet.id });
  const lines = await admin.call(counts.lines, { countId: count.id, keyword: '0102000000000022' });
  expect(lines.rows).toMatchObject([{ productId }]);

  const other = await given.product();
  expect(await attach('02000000000022', { productId: other.id })).toMatchObject({ error: 'barcode.error.taken' });
  expect(await attach('12')).toMatchObject({ error: 'scanCode.error.quantity' });
  for (const clash of [
    await attach('02000000000015', { productId: other.id }),
    await attach(operator.userName),
    await admin.attempt(products.edit, { ...other, materialCode: '02000000000022' }),
    await admin.attempt(machines.add, { name: 'Lathe', code: '02000000000022', orgId: companyId }),
  ])
    expect(clash).toMatchObject({ error: 'scanCode.error.clash' });
  expect(await operator.attempt(barcodes.attach, { productId, code: 'MINE' })).toMatchObject({ code: 403 });

  const [box] = await admin.call(barcodes.ofProduct, { productId });
  await admin.call(barcodes.detach, { id: box.id });
  expect(await scan('2000000000022')).toMatchObject({ error: 'counter.error.unknown' });
});

test('when a product is out, the counter offers the substitutes that this person can get', async () => {
  const shop = await startLoanShop({ onHand: 0 });
  const { admin, given, operator, productId, product } = shop;
  const [inSlot, onShelf, storeroom] = [await given.stockedSlot(), await given.product(), await given.storeroom()];
  const elsewhere = await given.stockedSlot({ binding: { orgId: await given.org() } });
  await given.received(storeroom.id, onShelf.id, 3);
  const asked = { productId, userId: operator.id };
  const scan = (text: string) => operator.attempt(counter.scan, { text, mode: 'take' });
  expect((await scan(product.materialCode)).data).toEqual({ notABadge: true });

  for (const substituteId of [inSlot.productId, onShelf.id, elsewhere.productId])
    await admin.call(substitutes.add, { productId, substituteId, bothWays: substituteId !== onShelf.id });
  expect(await admin.attempt(substitutes.add, { productId, substituteId: productId })).toHaveProperty(
    'fields.substituteId',
  );
  for (const text of [product.materialCode, (await shop.read()).code])
    expect(await scan(text)).toMatchObject({ code: 400, data: { substitutesFor: productId } });

  expect(await operator.call(counter.substitutes, asked)).toMatchObject([{ placeId: inSlot.slotId, quantity: 5 }]);
  expect(await admin.call(counter.substitutes, asked)).toMatchObject([
    { productId: inSlot.productId },
    { productId: onShelf.id, placeName: storeroom.name, quantity: 3 },
  ]);
  expect(await admin.call(substitutes.ofProduct, { productId: inSlot.productId })).toMatchObject([
    { productId, replaces: true, isReplaced: true },
  ]);
  expect(await admin.call(substitutes.ofProduct, { productId: onShelf.id })).toMatchObject([
    { productId, replaces: false, isReplaced: true },
  ]);

  await admin.call(products.edit, { ...onShelf, enabled: false });
  await admin.call(substitutes.remove, { productId: inSlot.productId, substituteId: productId });
  expect(await admin.call(counter.substitutes, asked)).toEqual([]);
});
