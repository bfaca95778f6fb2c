import { expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { approvals, mostWrittenOff } from '@shared/crib/approvals';
import { toolCost } from '@shared/tooling/cost';
import { counts } from '@shared/crib/counts';
import { loading } from '@shared/stock/loading';
import { movements } from '@shared/crib/movements';
import { fills } from '@shared/stock/fills';
import { statement } from '@shared/stock/statement';
import { stores } from '@shared/stock/stores';
import { tools } from '@shared/crib/tools';
import { formatTime, hour } from '@shared/core/time';
import { startApprovalsShop } from '../../support/approvals';
import { readSheet } from '../../support/sheets';

/** Eight in a slot at 10:00. Each step takes an hour, so that a slip can be dated between any two. */
async function startUntidyShop(stock = {}) {
  const shop = await startApprovalsShop({ onHand: 8, ...stock });
  const { admin, clock, slotId, worker } = shop;
  const approve = async () => admin.call(approvals.approve, { keys: await shop.openKeys() });
  return {
    ...shop,
    approve,
    /** The time for a slip of something that happens now. */
    onPaper() {
      clock.advance(hour);
      return formatTime(clock.now - hour / 2, 'Asia/Shanghai');
    },
    async counted(figure: number, stage: 'counting' | 'submitted' | 'decided' = 'decided', place?) {
      const count = await shop.startCount(place);
      await count.enter(figure);
      if (stage !== 'counting') await count.submit();
      if (stage === 'decided' && (await shop.openKeys()).length > 0) await approve();
      clock.advance(hour);
      return count;
    },
    async decide(count) {
      if ((await count.read()).status === 'counting') await count.submit();
      if ((await shop.openKeys()).length > 0) await approve();
    },
    slip: (quantity: number, occurredAt: string, more = {}) =>
      admin.call(tools.take, { slotId, quantity, userId: worker.id, occurredAt, ...more }),
    load: (quantity: number, occurredAt?: string) => admin.call(loading.load, { slotId, quantity, occurredAt }),
    undo: (id: number) => admin.call(movements.void, { id, note: 'A mistake' }),
    async expectBooks(figures: { onHand: number; takenQty?: number; lostQty?: number; surplusQty?: number }) {
      const totals = await admin.call(statement.totals, {});
      expect({ ...totals, ...(await shop.read()) }).toMatchObject({
        takenQty: 0,
        lostQty: 0,
        surplusQty: 0,
        frozen: 0,
        ...figures,
      });
      await shop.expectClean();
    },
  };
}

const stages = ['counting', 'submitted', 'decided'] as const;

test.each(stages)('a late slip explains a shortage that is %s: nothing is lost, and the taker pays', async (stage) => {
  const shop = await startUntidyShop();
  const then = shop.onPaper();
  const count = await shop.counted(6, stage);
  await shop.slip(2, then);
  await shop.decide(count);

  await shop.expectBooks({ onHand: 6, takenQty: 2 });
  expect((await shop.admin.call(toolCost.person.list, {})).rows).toMatchObject([{ id: shop.worker.id, cost: 25 }]);
  expect(await count.read()).toMatchObject({ status: 'finished', shortage: 0, postedValue: 0 });
  expect(await count.sheet()).toMatchObject([
    { book: 6, counted: 6, result: 'matches', lateEntries: [{ action: 'take', change: -2, occurredAt: then }] },
  ]);
  expect((await shop.queue()).map(({ revision }) => revision)).toEqual(stage === 'counting' ? [] : ['explained']);
});

test.each(stages)('a slip for part of a shortage that is %s leaves the rest lost, and its void all', async (stage) => {
  const shop = await startUntidyShop();
  const then = shop.onPaper();
  const count = await shop.counted(0, stage);
  await shop.slip(3, then);
  const [slip] = await shop.ledger({ action: 'take' });
  await shop.decide(count);
  await shop.expectBooks({ onHand: 0, takenQty: 3, lostQty: 5 });
  expect(await shop.queue()).toMatchObject([{ kind: 'shortage', quantity: 5, value: 62.5 }]);

  await shop.load(20);
  await shop.undo(slip.id);
  await shop.expectBooks({ onHand: 20, lostQty: 8 });
});

test.each(stages)('voiding a wrong take explains a surplus that is %s', async (stage) => {
  const shop = await startUntidyShop({ binding: { maxQty: 8 } });
  await shop.take(2);
  const take = await shop.latest();
  const count = await shop.counted(8, stage);
  await shop.undo(take.id);
  await shop.decide(count);
  await shop.expectBooks({ onHand: 8 });
});

test('a void is after a count that was made before the mistake, even in the same millisecond', async () => {
  const shop = await startUntidyShop();
  const count = await shop.startCount();
  await count.enter(8);
  await shop.take(2);
  await shop.undo((await shop.latest()).id);
  expect(await count.sheet()).toMatchObject([{ result: 'matches', lateEntries: [] }]);
});

test.each(stages)('voiding a wrong load explains a shortage that is %s, of its own tools too', async (stage) => {
  const shop = await startUntidyShop({ onHand: 0 });
  await shop.load(4);
  const load = await shop.latest();
  const count = await shop.counted(0, stage);
  await shop.undo(load.id);
  await shop.decide(count);
  await shop.expectBooks({ onHand: 0 });
});

test('a load dated before an approved count explains its surplus, even when those tools have been used', async () => {
  const shop = await startUntidyShop({ onHand: 1, binding: { maxQty: 6 } });
  const then = shop.onPaper();
  await shop.counted(6);
  await shop.take(3);
  await shop.load(3);
  await shop.load(5, then);
  await shop.expectBooks({ onHand: 6, takenQty: 3 });
});

test('a load dated before a count that matched leaves the figure, and the approvals show the loss', async () => {
  const shop = await startUntidyShop();
  const then = shop.onPaper();
  const count = await shop.counted(8);
  await shop.load(5, then);

  await shop.expectBooks({ onHand: 8, lostQty: 5 });
  const [entry] = await shop.queue();
  expect(entry).toMatchObject({ kind: 'shortage', status: 'withoutApproval', quantity: 5, value: 62.5, open: false });
  expect(await shop.events(entry.key)).toEqual(['lateEntry']);
  const { rows } = readSheet(await shop.admin.download(counts.exportLines, { countId: count.id }));
  expect(rows).toMatchObject([{ Book: 13, Counted: 8, Difference: -5 }]);

  await shop.slip(5, then);
  await shop.expectBooks({ onHand: 8, takenQty: 5 });
});

test('a late transfer is put right in both places that were counted, and only by the first count of each', async () => {
  const shop = await startUntidyShop();
  const { admin, storeroomId, slotId, productId } = shop;
  await shop.given.received(storeroomId, productId, 3);
  const then = shop.onPaper();
  await shop.counted(11);
  await shop.counted(0, 'decided', { storeroomId });
  const second = await shop.counted(10);

  const piles = [{ productId, status: 'unused', place: 'storeroom', placeId: storeroomId, quantity: 3 }] as const;
  await admin.call(stores.transfer, { piles: [...piles], slotId, occurredAt: then });
  await shop.expectBooks({ onHand: 10, lostQty: 1 });
  expect(await admin.call(statement.totals, {})).toMatchObject({ closingQty: 10 });
  expect(await second.sheet()).toMatchObject([{ book: 11, lateEntries: [] }]);
});

test.each(stages)("a marked tool's slip takes that very tool out of a shortage that is %s", async (stage) => {
  const shop = await startUntidyShop({ onHand: 3, product: { marked: true } });
  const { codes } = shop;
  const then = shop.onPaper();
  const count = await shop.counted(1, 'counting');
  await shop.attendant.call(counts.nameMissing, { id: count.lineId, codes: codes.slice(1) });
  if (stage !== 'counting') await count.submit();
  if (stage === 'decided') await shop.approve();
  await shop.slip(1, then, { codes: [codes[2]] });
  await shop.decide(count);

  expect((await shop.toolsNamed(codes)).map(({ status }) => status)).toEqual(['unused', 'lost', 'inUse']);
  await shop.expectBooks({ onHand: 1, takenQty: 1, lostQty: 1 });
});

test("voiding a marked tool's wrong take brings back that tool, not the surplus that stood in for it", async () => {
  const shop = await startUntidyShop({ onHand: 2, product: { marked: true } });
  await shop.take(2);
  const take = await shop.latest();
  await shop.counted(1);
  await shop.undo(take.id);
  expect((await shop.toolsNamed(shop.codes)).map(({ status }) => status).sort()).toEqual(['lost', 'unused']);
  await shop.expectBooks({ onHand: 1, lostQty: 1 });
});

test('a tool that was named missing and then taken is not made up for when the true slip comes', async () => {
  const shop = await startUntidyShop({ onHand: 2, product: { marked: true } });
  const [named, onSlip] = shop.codes.map((code) => [code]);
  const then = shop.onPaper();
  const count = await shop.counted(1, 'counting');
  await shop.attendant.call(counts.nameMissing, { id: count.lineId, codes: named });
  await shop.worker.call(tools.take, { slotId: shop.slotId, quantity: 1, codes: named });
  await shop.decide(count);
  await shop.slip(1, then, { codes: onSlip });
  await shop.expectBooks({ onHand: 0, takenQty: 2 });
});

test('a difference that a late slip has changed is not decided by someone who saw the old figure', async () => {
  const shop = await startUntidyShop();
  const then = shop.onPaper();
  await shop.counted(3, 'submitted');
  const [{ key, kind, quantity }] = await shop.queue();
  await shop.slip(2, then);

  const decision = { keys: [key], shown: { kind, quantity }, note: 'Seen' };
  for (const route of [approvals.approve, approvals.reject]) {
    expect((await shop.admin.attempt(route, decision)).msg).toContain('It is now: Shortage × 3');
    const surplus = { ...decision, shown: { kind: 'surplus' as const, quantity: 3 } };
    expect((await shop.admin.attempt(route, surplus)).error).toBe('approval.error.revised');
  }
  await shop.admin.call(approvals.approve, { ...decision, shown: { kind, quantity: 3 } });
  await shop.expectBooks({ onHand: 3, takenQty: 2, lostQty: 3 });
});

test('a figure that was rejected, cancelled or voided explains nothing', async () => {
  const shop = await startUntidyShop();
  const { admin } = shop;
  const then = shop.onPaper();
  await shop.counted(6, 'submitted');
  await admin.call(approvals.reject, { keys: await shop.openKeys(), note: 'Count again' });
  await admin.call(counts.cancel, await shop.counted(5, 'counting'));
  await shop.counted(4);
  await shop.undo((await shop.latest()).id);
  expect((await shop.queue())[0]).toMatchObject({ status: 'approved', revision: 'voided' });

  await shop.slip(1, then);
  await shop.expectBooks({ onHand: 7, takenQty: 1 });
});

test('the approvals show that an approved loss was voided, and a count since then stands', async () => {
  const shop = await startUntidyShop();
  const key = await shop.loseFromSlot(2);
  shop.clock.advance(hour);
  const count = await shop.counted(8, 'counting');
  await shop.approve();
  await shop.undo((await shop.latest()).id);
  await shop.decide(count);

  expect(await shop.queue()).toMatchObject([{ key, revision: 'voided' }]);
  await shop.expectBooks({ onHand: 8 });
});

test('a shortage that the books could not give up is written off once the missing load is entered', async () => {
  const shop = await startUntidyShop({ onHand: 3 });
  const count = await shop.counted(0, 'counting');
  const then = shop.onPaper();
  await shop.take(2);
  await shop.decide(count);
  await shop.load(5, then);
  await shop.expectBooks({ onHand: 3, takenQty: 2, lostQty: 3 });
});

test("a late slip does not end a slot's alarm and raise it again", async () => {
  const shop = await startUntidyShop();
  const then = shop.onPaper();
  await shop.counted(0);
  await shop.slip(1, then);
  await shop.load(4, then);
  expect((await shop.admin.call(alarms.list, {})).rows).toMatchObject([{ kind: 'lowStock', status: 'pending' }]);
});

test('a slip for unmarked pieces is booked if the place held enough then and since, whichever pieces are left', async () => {
  const shop = await startUntidyShop({ onHand: 1 });
  const { admin, slotId, productId, worker } = shop;
  const then = shop.onPaper();
  await shop.load(8);
  shop.clock.advance(hour);
  await shop.take(2);

  const tooMany = await admin.attempt(tools.take, { slotId, quantity: 2, userId: worker.id, occurredAt: then });
  expect(tooMany).toMatchObject({ error: 'tool.error.notThereThen', msg: expect.stringContaining('down to 1') });
  await shop.slip(1, then);
  await shop.expectBooks({ onHand: 6, takenQty: 3 });

  // The same holds for what a person has out.
  const handedIn = shop.onPaper();
  await shop.take(1);
  shop.clock.advance(hour);
  await worker.call(tools.return, { productId, quantity: 3, reason: 'scrap' });
  const slip = { productId, quantity: 1, reason: 'scrap', userId: worker.id } as const;
  expect(await shop.refusal(tools.return, { ...slip, occurredAt: '2026-03-10 10:00:00' })).toBe(
    'tool.error.notThereThen',
  );
  await admin.call(tools.return, { ...slip, occurredAt: handedIn });
  await shop.expectClean();
});

test("a night's load and takes are entered although the slot has been filled again, but not a load that never fitted", async () => {
  const shop = await startUntidyShop({ onHand: 0, binding: { maxQty: 4 } });
  const [loaded, taken] = [shop.onPaper(), shop.onPaper()];
  await shop.load(4);
  await shop.load(4, loaded);
  const again = { slotId: shop.slotId, quantity: 1, occurredAt: loaded };
  expect(await shop.refusal(loading.load, again)).toBe('slot.error.noRoom');
  await shop.slip(4, taken);
  await shop.expectBooks({ onHand: 4, takenQty: 4 });
});

test('a slip is booked although a plan has since set aside the pieces that it took', async () => {
  const shop = await startUntidyShop({ onHand: 0 });
  const { admin, storeroomId, slotId, productId, worker } = shop;
  await shop.given.received(storeroomId, productId, 5);
  const occurredAt = shop.onPaper();
  await admin.call(fills.add, { slotIds: [slotId], quantity: 4 });
  const issue = { storeroomId, productId, userId: worker.id, quantity: 3 };
  expect(await shop.refusal(tools.issue, issue)).toBe('tool.error.insufficientStock');
  expect(await shop.refusal(tools.issue, { ...issue, quantity: 6, occurredAt })).toBe('tool.error.notThereThen');
  await admin.call(tools.issue, { ...issue, occurredAt });

  expect(await admin.call(loading.supply, { id: slotId })).toMatchObject({ planned: 4, storerooms: [{ setAside: 2 }] });
  await shop.expectBooks({ onHand: 0, takenQty: 3 });
});

test('a load that a count has seen does not use up the plan that was made after the count', async () => {
  const shop = await startUntidyShop({ onHand: 1, binding: { maxQty: 10 } });
  const then = shop.onPaper();
  await shop.counted(6);
  await shop.admin.call(fills.add, { slotIds: [shop.slotId] });
  await shop.load(5, then);
  expect(await shop.read()).toMatchObject({ planned: 4 });
  await shop.expectBooks({ onHand: 6 });
});

/** Two leave on paper and are declared lost. Then the six that are left are counted. */
async function startWithLossOnSlip() {
  const shop = await startUntidyShop();
  const then = shop.onPaper();
  const rejection = { keys: [await shop.loseFromSlot(2)], note: 'There is a slip' };
  await shop.attendant.call(counts.submit, await shop.counted(6, 'counting'));
  return { shop, occurredAt: then, rejection };
}

test('a slip for tools whose loss was rejected after a count leaves what was counted', async () => {
  const { shop, occurredAt, rejection } = await startWithLossOnSlip();
  await shop.admin.call(approvals.reject, rejection);
  await shop.slip(2, occurredAt);
  await shop.expectBooks({ onHand: 6, takenQty: 2 });
});

test('a loss cannot be rejected once its slip has made a surplus of the count', async () => {
  const { shop, occurredAt, rejection } = await startWithLossOnSlip();
  await shop.slip(2, occurredAt);
  expect(await shop.refusal(approvals.reject, rejection)).toBe('count.error.surplusBooked');
  await shop.approve();
  await shop.expectBooks({ onHand: 6, takenQty: 2, lostQty: 2, surplusQty: 2 });
});

test('a shortage above the limit is refused when it is typed, and so is approving more than that at once', async () => {
  const shop = await startUntidyShop({ onHand: 0 });
  const { given, storeroomId, productId } = shop;
  await given.received(storeroomId, productId, mostWrittenOff + 1);
  const count = await shop.startCount({ storeroomId });
  expect(await shop.refusal(counts.enter, { id: count.lineId, counted: 0 })).toBe('count.error.hugeShortage');

  await count.enter(1);
  await shop.attendant.call(counts.addLine, { id: count.id, productId: (await given.product()).id, counted: 1 });
  await count.submit();
  expect(await shop.refusal(approvals.approve, { keys: await shop.openKeys() })).toBe('approval.error.tooManyAtOnce');
});
