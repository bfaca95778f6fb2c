import { describe, expect, test } from 'vitest';
import { movements } from '@shared/crib/movements';
import { products } from '@shared/catalogue/products';
import { slots } from '@shared/stock/slots';
import { stockCheck } from '@shared/stock/stock-check';
import { loading } from '@shared/stock/loading';
import { tools } from '@shared/crib/tools';
import { hour } from '@shared/core/time';
import { startShop } from '../../support/shop';

describe('taking', () => {
  test('a take lowers the slot, gives the oldest pieces and charges the taker what they cost', async () => {
    const shop = await startShop();
    const { slotId, codes, read } = await shop.given.stockedSlot({ onHand: 1 });
    shop.clock.advance(hour);
    const dearer = await shop.admin.call(loading.load, { slotId, quantity: 2, price: 20 });
    const operator = await shop.given.user({ role: 'operator', orgId: await shop.given.org('Milling') });

    const taken = await operator.call(tools.take, { slotId, quantity: 2 });

    expect(taken.tools).toEqual([codes[0], dearer.tools[0].code].map((code) => ({ code, status: 'inUse' })));
    expect(await read()).toMatchObject({ onHand: 1, state: 'low' });
    expect((await shop.admin.call(movements.list, {})).rows[0]).toMatchObject({
      action: 'take',
      quantity: 2,
      charge: 32.5,
      holderName: operator.userName,
      orgName: 'Milling',
      toName: operator.userName,
      occurredAt: '2026-03-10 11:00:00',
    });
    expect(await operator.call(tools.mine, {})).toMatchObject([{ quantity: 2, dueAt: '2026-03-17 11:00:00' }]);
  });

  test('of 50 simultaneous takes of the last tool, one succeeds', async () => {
    const shop = await startShop();
    const { slotId, read } = await shop.given.stockedSlot({ onHand: 1 });

    const replies = await Promise.all(
      Array.from({ length: 50 }, () => shop.admin.attempt(tools.take, { slotId, quantity: 1 })),
    );

    expect(replies.filter(({ code }) => code === 200)).toHaveLength(1);
    expect(replies.filter(({ error }) => error === 'tool.error.insufficientStock')).toHaveLength(49);
    expect((await read()).onHand).toBe(0);
    expect((await shop.admin.call(movements.list, { action: 'take' })).total).toBe(1);
    expect((await shop.admin.call(stockCheck, {})).differences).toEqual([]);
  });

  test('a refused take names its cause and changes nothing', async () => {
    const shop = await startShop();
    const { slotId, takeSlots, cabinet, product, read } = await shop.given.stockedSlot({
      onHand: 3,
      cabinet: { takeLimit: 4 },
    });
    const take = (input) => shop.admin.attempt(tools.take, { slotId, quantity: 1, ...input });

    expect(await take({ quantity: 4 })).toMatchObject({
      code: 400,
      msg: `Insufficient inventory: ${cabinet.name} A1 has 3, not 4.`,
    });
    expect(await take({ quantity: 5 })).toMatchObject({
      error: 'tool.error.aboveLimit',
      fields: { quantity: expect.stringContaining('allows 4') },
    });
    expect(await take({ quantity: 0 })).toMatchObject({ fields: { quantity: 'Quantity must be at least 1' } });
    expect(await take({ quantity: 1.5 })).toMatchObject({ fields: { quantity: 'Quantity must be a whole number' } });
    expect(await take({ slotId: takeSlots[1].id })).toMatchObject({ error: 'slot.error.unbound' });
    expect(await take({ slotId: 99_999 })).toMatchObject({ code: 404 });
    expect(await take({ codes: ['nothing'] })).toMatchObject({ error: 'tool.error.notInSlot' });
    expect(await take({ condition: 'reground' })).toMatchObject({ error: 'tool.error.insufficientOfCondition' });
    expect(await take({ machineId: 9 })).toMatchObject({ fields: { machineId: expect.any(String) } });
    expect(await take({ orderId: 9 })).toMatchObject({ fields: { orderId: expect.any(String) } });
    await shop.admin.call(products.edit, { ...product, enabled: false });
    expect(await take({})).toMatchObject({ error: 'product.error.disabled' });
    await shop.admin.call(slots.changeStatus, { slotIds: [slotId], enabled: false });
    expect(await take({})).toMatchObject({
      error: 'slot.error.disabled',
      msg: expect.stringContaining('A1 is disabled'),
    });

    expect((await read()).onHand).toBe(3);
    expect((await shop.admin.call(movements.list, {})).total).toBe(1);
  });

  test('a slot bound to an organization serves it and those below it', async () => {
    const shop = await startShop();
    const milling = await shop.given.org();
    const { slotId } = await shop.given.stockedSlot({ binding: { orgId: milling } });
    const takeIn = async (orgId) =>
      (await shop.given.user({ role: 'operator', orgId })).attempt(tools.take, { slotId, quantity: 1 });

    expect(await takeIn(await shop.given.org('Night shift', milling))).toMatchObject({ code: 200 });
    expect(await takeIn(await shop.given.org('Turning'))).toMatchObject({ error: 'slot.error.otherOrganization' });
  });

  test("a personal cabinet's slot serves only its occupant", async () => {
    const shop = await startShop();
    const [owner, other] = [await shop.given.user({ role: 'operator' }), await shop.given.user({ role: 'operator' })];
    const { slotId } = await shop.given.stockedSlot({
      cabinet: { usage: 'personal' },
      binding: { occupantId: owner.id },
    });

    expect(await other.attempt(tools.take, { slotId, quantity: 1 })).toMatchObject({
      error: 'slot.error.someoneElses',
    });
    expect(await owner.attempt(tools.take, { slotId, quantity: 1 })).toMatchObject({ code: 200 });
  });

  test('acting for another person takes its own permission', async () => {
    const shop = await startShop();
    const { slotId, codes } = await shop.given.stockedSlot();
    const [operator, colleague] = [
      await shop.given.user({ role: 'operator' }),
      await shop.given.user({ role: 'operator' }),
    ];
    const attendant = await shop.given.user({ role: 'attendant' });

    expect(await colleague.attempt(tools.take, { slotId, quantity: 1, userId: operator.id })).toMatchObject({
      code: 403,
    });
    await attendant.call(tools.take, { slotId, quantity: 1, userId: operator.id });
    expect(await colleague.attempt(tools.return, { code: codes[0], reason: 'scrap' })).toMatchObject({ code: 403 });
    await attendant.call(tools.return, { code: codes[0], reason: 'scrap' });

    const booked = { holderName: operator.userName, actorName: attendant.userName };
    expect((await shop.admin.call(movements.list, { holderId: operator.id })).rows).toMatchObject([booked, booked]);
  });
});

describe('loading', () => {
  test('a load above the maximum is refused and uses up no tool code', async () => {
    const shop = await startShop();
    const { slotId, read } = await shop.given.stockedSlot({ onHand: 18 });

    expect(await shop.admin.attempt(loading.load, { slotId, quantity: 3 })).toMatchObject({
      msg: expect.stringContaining('room for 2, not 3'),
    });

    expect((await shop.admin.call(loading.load, { slotId, quantity: 2 })).tools.map(({ code }) => code)).toEqual([
      'T260300019',
      'T260300020',
    ]);
    expect((await read()).onHand).toBe(20);
  });
});

describe('returning', () => {
  test('a returned tool waits in a return slot, and the take stock does not rise', async () => {
    const shop = await startShop();
    const { slotId, productId, cabinet, codes, read } = await shop.given.stockedSlot();
    await shop.admin.call(tools.take, { slotId, quantity: 3 });
    shop.clock.advance(2 * hour);

    const returned = await shop.admin.call(tools.return, { productId, quantity: 2, reason: 'grinding' });

    expect(returned).toEqual({
      place: `${cabinet.name} R-A1`,
      tools: codes.slice(0, 2).map((code) => ({ code, status: 'unconfirmed' })),
    });
    expect((await read()).onHand).toBe(2);
    expect(await shop.admin.call(tools.mine, {})).toMatchObject([{ quantity: 1 }]);
    expect(await shop.db.selectFrom('tool').select('usageTime').where('code', '=', codes[0]).execute()).toEqual([
      { usageTime: 2 * hour },
    ]);
    expect((await shop.admin.call(stockCheck, {})).differences).toEqual([]);
  });

  test('a tool comes back once, however many people return it at the same moment', async () => {
    const shop = await startShop();
    const { slotId, codes } = await shop.given.stockedSlot();
    await shop.admin.call(tools.take, { slotId, quantity: 1 });

    const replies = await Promise.all(
      Array.from({ length: 10 }, () => shop.admin.attempt(tools.return, { code: codes[0], reason: 'scrap' })),
    );

    expect(replies.filter(({ code }) => code === 200)).toHaveLength(1);
    expect(replies.filter(({ error }) => error === 'tool.error.notOut')).toHaveLength(9);
  });

  test('a return that no one slot can hold is spread over several', async () => {
    const shop = await startShop();
    const { slotId, productId, cabinet } = await shop.given.stockedSlot({ cabinet: { returnX: 2, returnCapacity: 2 } });
    await shop.admin.call(tools.take, { slotId, quantity: 3 });

    const { place } = await shop.admin.call(tools.return, { productId, quantity: 3, reason: 'scrap' });

    expect(place).toBe(`${cabinet.name} R-A1 × 2, ${cabinet.name} R-A2 × 1`);
  });

  test('a refused return names its cause', async () => {
    const shop = await startShop();
    const { slotId, productId, codes } = await shop.given.stockedSlot({ cabinet: { returnCapacity: 1 } });
    await shop.admin.call(tools.take, { slotId, quantity: 2 });
    const back = (input) => shop.admin.attempt(tools.return, { reason: 'scrap', ...input });

    expect(await back({})).toMatchObject({ fields: { code: 'Give a tool code, or a product and a quantity' } });
    expect(await back({ code: 'nothing' })).toMatchObject({ error: 'tool.error.unknownCode' });
    expect(await back({ code: codes[4] })).toMatchObject({ msg: expect.stringContaining('its status is “Unused”') });
    expect(await back({ productId, quantity: 3 })).toMatchObject({ error: 'tool.error.holdsFewer' });
    expect(await back({ productId, quantity: 2 })).toMatchObject({ error: 'tool.error.noReturnRoom' });
    expect(await back({ code: codes[0], slotId })).toMatchObject({ error: 'slot.error.notAReturnSlot' });
    expect(await shop.admin.call(tools.mine, {})).toMatchObject([{ quantity: 2 }]);
  });

  test('a consumable is gone once taken, and comes back only as a wrong take', async () => {
    const shop = await startShop();
    const { slotId, productId } = await shop.given.stockedSlot({ product: { kind: 'consumable' } });

    expect((await shop.admin.call(tools.take, { slotId, quantity: 1 })).tools).toMatchObject([{ status: 'consumed' }]);
    expect(await shop.admin.attempt(tools.return, { productId, quantity: 1, reason: 'scrap' })).toMatchObject({
      error: 'tool.error.consumed',
    });
    expect((await shop.admin.call(tools.return, { productId, quantity: 1, reason: 'wrongTake' })).tools).toMatchObject([
      { status: 'unconfirmed' },
    ]);
  });

  test('one of several marked pieces comes back only by its code', async () => {
    const shop = await startShop();
    const { slotId, productId, codes } = await shop.given.stockedSlot({ product: { marked: true } });
    await shop.admin.call(tools.take, { slotId, quantity: 2, codes: [codes[1], codes[3]] });

    expect(await shop.admin.attempt(tools.return, { productId, quantity: 1, reason: 'scrap' })).toMatchObject({
      error: 'tool.error.needsCode',
    });
    await shop.admin.call(tools.return, { code: codes[3], reason: 'scrap' });
    expect(await shop.admin.call(tools.mine, {})).toMatchObject([{ code: codes[1] }]);
  });

  test("a product that is exempt from audit settles at once, and a wrong take's charge is reversed", async () => {
    const shop = await startShop();
    const { slotId, productId } = await shop.given.stockedSlot({ product: { auditExempt: true } });
    await shop.admin.call(tools.take, { slotId, quantity: 2 });

    const returned = await shop.admin.call(tools.return, { productId, quantity: 1, reason: 'wrongTake' });

    expect(returned.tools).toMatchObject([{ status: 'takenIncorrectly' }]);
    expect((await shop.admin.call(movements.list, {})).rows.map(({ charge }) => charge)).toEqual([-12.5, 0, 25, 0]);
  });
});
