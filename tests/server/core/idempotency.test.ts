import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { tools } from '@shared/crib/tools';
import { day } from '@shared/core/time';
import { startShop } from '../../support/shop';

const key = { 'idempotency-key': 'slip-17' };

test('a repeated key books once and gets the first result, even when the repeats are simultaneous', async () => {
  const shop = await startShop();
  const { slotId, read } = await shop.given.stockedSlot({ onHand: 5 });
  const take = () => shop.admin.call(tools.take, { slotId, quantity: 1 }, key);

  const results = [...(await Promise.all(Array.from({ length: 10 }, take))), await take()];

  expect(new Set(results.map((result) => JSON.stringify(result))).size).toBe(1);
  expect((await read()).onHand).toBe(4);
});

test('the same key with another body or route is refused', async () => {
  const shop = await startShop();
  const { slotId, read } = await shop.given.stockedSlot({ onHand: 5 });
  await shop.admin.call(tools.take, { slotId, quantity: 1 }, key);

  const reused = { error: 'common.error.idempotencyKeyReused' };
  expect(await shop.admin.attempt(tools.take, { slotId, quantity: 2 }, key)).toMatchObject(reused);
  expect(await shop.admin.attempt(loading.load, { slotId, quantity: 1 }, key)).toMatchObject(reused);
  expect((await read()).onHand).toBe(4);
});

test('a key belongs to one actor, lasts seven days, and is not used up by a refusal', async () => {
  const shop = await startShop();
  const { slotId, read } = await shop.given.stockedSlot({ onHand: 0 });
  const take = async (client) => (await client.attempt(tools.take, { slotId, quantity: 1 }, key)).code;

  expect(await take(shop.admin)).toBe(400);
  await shop.admin.call(loading.load, { slotId, quantity: 5 });
  expect([await take(shop.admin), await take(await shop.given.user({ role: 'operator' }))]).toEqual([200, 200]);
  expect((await read()).onHand).toBe(3);

  const onHand = async () =>
    (await shop.db.selectFrom('slot').select('onHand').where('id', '=', slotId).executeTakeFirstOrThrow()).onHand;
  shop.clock.advance(7 * day);
  await take(await shop.as(shop.admin.id));
  expect(await onHand()).toBe(3);
  shop.clock.advance(1);
  await take(await shop.as(shop.admin.id));
  expect(await onHand()).toBe(2);
});

test('a stored result is not given to someone who has since lost the permission', async () => {
  const shop = await startShop();
  const { slotId } = await shop.given.stockedSlot();
  const operator = await shop.given.user({ role: 'operator' });
  await operator.call(tools.take, { slotId, quantity: 1 }, key);

  await shop.db.deleteFrom('userRole').where('userId', '=', operator.id).execute();

  expect(await operator.attempt(tools.take, { slotId, quantity: 1 }, key)).toMatchObject({ code: 403 });
});
