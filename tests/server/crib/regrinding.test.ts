import { expect, test } from 'vitest';
import { loading } from '@shared/stock/loading';
import { losses } from '@shared/crib/losses';
import { pileOf } from '@shared/stock/piles';
import { regrinding } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import { scrap } from '@shared/crib/scrap';
import { tools } from '@shared/crib/tools';
import { hour } from '@shared/core/time';
import { voidMovement } from '@server/crib/ledger';
import { startReturnsShop } from '../../support/returns';
import { readSheet } from '../../support/sheets';

test('a tool goes to the grinder once, comes back reground, and its next take charges the regrind', async () => {
  const shop = await startReturnsShop({ onHand: 2 });
  const { admin, cameBack, regrinds, regrindPiles, returnSlot, slotId, storeroom, storeroomId, latest } = shop;
  await cameBack('grinding', 2);
  expect(await regrinds()).toMatchObject([{ stage: 'waiting', quantity: 2, regrinds: 0 }]);

  const sending = { piles: await regrindPiles(), grinder: 'Keen Edge' };
  const both = await Promise.all([1, 2].map(() => admin.attempt(regrinding.sendOut, sending)));
  expect(new Set(both.map(({ code }) => code))).toEqual(new Set([200, 400]));
  expect(await returnSlot()).toMatchObject({ held: 0 });
  expect(await regrinds()).toMatchObject([
    { stage: 'atGrinder', quantity: 2, grinder: 'Keen Edge', placeName: 'Keen Edge', since: '2026-03-10 10:00:00' },
  ]);
  const piles = await regrindPiles();
  expect(await admin.attempt(regrinding.sendOut, { piles, grinder: 'Other' })).toMatchObject({
    error: 'regrind.error.alreadyOut',
  });

  await admin.call(regrinding.receiveBack, { piles, storeroomId, size: 'D9.8', cost: 3.2 });
  expect(await regrinds()).toMatchObject([
    { stage: 'reground', condition: 'reground', regrinds: 1, size: 'D9.8', value: 6.4, placeName: storeroom.name },
  ]);
  expect(readSheet(await admin.download(regrinding.export, {})).rows).toMatchObject([{ Size: 'D9.8', Regrinds: 1 }]);
  await admin.call(loading.load, { slotId, storeroomId, condition: 'reground', quantity: 2 });
  await admin.call(tools.take, { slotId, quantity: 1 });
  expect(await latest()).toMatchObject({ charge: 320 });

  await cameBack('grinding', 1);
  await admin.call(regrinding.receiveBack, { piles: await regrindPiles(), storeroomId, size: 'D9.6', cost: 0 });
  expect(await regrinds()).toMatchObject([{ stage: 'reground', regrinds: 2, size: 'D9.6', value: 0 }]);
});

test("one grinder's tools are never booked against another's, and each dispatch has its own note", async () => {
  const { admin, given, cameBack, regrinds, regrindPiles, productId, storeroomId } = await startReturnsShop();
  const marked = await given.stockedSlot({ product: { marked: true } });
  await cameBack('grinding', 5);
  await admin.call(regrinding.sendOut, { piles: await regrindPiles({}, 2), grinder: 'First' });
  const codes = await cameBack('grinding', 1, { from: marked });
  const piles = await regrindPiles({ stage: 'waiting' });
  const { dispatchId } = await admin.call(regrinding.sendOut, { piles, grinder: 'Second' });

  const second = (wanted: number) => regrindPiles({ grinder: 'Second', productId }, wanted);
  expect(await admin.attempt(regrinding.receiveBack, { piles: await second(4), storeroomId, cost: 1 })).toMatchObject({
    error: 'tool.error.pileTooSmall',
  });
  await admin.call(regrinding.receiveBack, { piles: await second(1), storeroomId, cost: 1 });
  await admin.call(losses.declare, { ...(await second(1))[0], note: 'Lost in the post' });

  expect(await regrinds({ stage: 'atGrinder', productId })).toMatchObject([
    { grinder: 'First', quantity: 2, claimed: false },
    { grinder: 'Second', quantity: 1, claimed: true },
    { grinder: 'Second', quantity: 1, claimed: false },
  ]);
  expect(await admin.call(regrinding.dispatch, { id: dispatchId })).toMatchObject({
    grinder: 'Second',
    senderName: admin.userName,
    lines: [
      { productId, quantity: 3, codes: [] },
      { productId: marked.productId, quantity: 1, codes },
    ],
  });
  expect(await admin.call(regrinding.grinders, {})).toEqual(['Second', 'First']);
});

test('scrap says who used each piece, why, how long and where it lies; what the grinder gives up is gone', async () => {
  const shop = await startReturnsShop();
  const { admin, given, act, cameBack, regrindPiles, latest, worker, cabinet, storeroom, storeroomId } = shop;
  const scrapped = async (filters = {}) => (await admin.call(scrap.list, filters)).rows;
  const other = await given.user();
  await cameBack('scrap', 1, { usedFor: 1.5 * hour });
  await cameBack('scrap', 1);
  const { id } = await latest();
  await act((work) => voidMovement(work, { id, note: 'Slip' }));
  await cameBack('grinding', 2, { by: other, usedFor: hour });
  await admin.call(regrinding.sendOut, { piles: await regrindPiles({}, 1), grinder: 'Keen Edge' });
  await admin.call(regrinding.giveUp, { piles: await regrindPiles(), note: 'Too short' });

  const inSlot = `${cabinet.name} R-A1`;
  expect(await scrapped()).toMatchObject([
    { cause: 'givenUp', note: 'Too short', holderId: other.id, usageHours: 1, placeName: inSlot },
    { cause: 'givenUp', place: 'gone', placeName: 'Gone' },
    { cause: 'returned', holderName: worker.userName, usageHours: 1.5, value: 12.5, charged: 12.5, placeName: inSlot },
  ]);
  const mine = await scrapped({ holderId: worker.id });
  await admin.call(returns.collect, { piles: mine.map((row) => pileOf(row)), storeroomId });
  expect(await scrapped({ endTime: '2026-03-10 12:00:00' })).toMatchObject([
    { scrappedAt: '2026-03-10 11:30:00', placeName: storeroom.name },
  ]);
  expect(await scrapped({ productId: (await given.product()).id })).toEqual([]);
  expect(readSheet(await admin.download(scrap.export, { cause: 'returned' })).rows).toMatchObject([{ Hours: 1.5 }]);
});

test("another workshop sees and moves neither this one's regrinding nor its scrap", async () => {
  const { admin, given, cameBack, regrindPiles } = await startReturnsShop();
  await cameBack('scrap', 1);
  await cameBack('grinding', 1);
  const { dispatchId } = await admin.call(regrinding.sendOut, { piles: await regrindPiles(), grinder: 'Keen Edge' });
  const permissions = ['cutter:regrind:list', 'cutter:regrind:sendOut', 'cutter:regrind:giveUp', 'cutter:scrap:list'];
  const outsider = await given.user({ orgId: await given.org(), dataScope: '3', permissions });

  expect((await outsider.call(regrinding.list, {})).rows).toEqual([]);
  expect((await outsider.call(scrap.list, {})).rows).toEqual([]);
  expect(await outsider.call(regrinding.grinders, {})).toEqual([]);
  expect(await outsider.attempt(regrinding.dispatch, { id: dispatchId })).toMatchObject({ code: 404 });
  expect(await outsider.attempt(regrinding.giveUp, { piles: await regrindPiles(), note: 'No' })).toMatchObject({
    error: 'tool.error.pileTooSmall',
  });
});

test('voiding a sending, a receipt or a giving up restores count, size, condition, cost and grinder', async () => {
  const { admin, cameBack, regrinds, regrindPiles, expectVoidable, storeroomId } = await startReturnsShop();
  await cameBack('grinding', 3);
  const sendOut = async () =>
    admin.call(regrinding.sendOut, { piles: await regrindPiles({}, 2), grinder: 'Keen Edge' });
  await expectVoidable(sendOut);
  await sendOut();
  const piles = await regrindPiles();

  await expectVoidable(() => admin.call(regrinding.receiveBack, { piles, storeroomId, size: 'D9.8', cost: 3 }));
  await expectVoidable(() => admin.call(regrinding.giveUp, { piles, note: 'Cracked' }));
  expect(await regrinds({ stage: 'atGrinder' })).toMatchObject([{ grinder: 'Keen Edge', quantity: 2 }]);
  expect((await admin.call(scrap.list, {})).rows).toEqual([]);
});
