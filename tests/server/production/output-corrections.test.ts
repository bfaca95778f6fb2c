import { expect, test } from 'vitest';
import { shifts } from '@shared/plant/shifts';
import { scrapReasons } from '@shared/production/flow';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders } from '@shared/production/orders';
import { outputReports } from '@shared/production/output';
import { reporting } from '@shared/production/reporting';
import { dictionaryData } from '@shared/system/dictionaries';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

async function start() {
  const shop = await startShop();
  const { admin } = shop;
  const make = productionOf(shop);
  const order = await make.planned({ operations: ['Turn', 'Mill'] });
  const [turn, mill] = order.plans.map(({ id }) => id);
  const correct = ({ id }: { id: number }, good: number, more = {}) =>
    admin.attempt(reporting.correct, { id, good, reason: 'Mistyped', ...more });
  const details = () => admin.call(productionOrders.get, { id: order.id });
  return { ...shop, make, order, turn, mill, correct, details };
}

test('a mistyped report is corrected by itself, down to what the next operation has worked', async () => {
  const { admin, make, order, turn, mill, correct, details } = await start();
  const typo = await make.report(turn, 52);
  const { lotId } = await make.report(mill, 20, { scrap: 1 });
  await admin.call(lotActions.inspect, { lotId, accepted: 20 });
  await admin.call(lotActions.stockIn, { lotId, quantity: 20, location: 'A-1' });
  await admin.call(lotActions.ship, { customer: 'Acme', deliveryNote: 'DN-1', lines: [{ lotId, quantity: 20 }] });

  expect((await correct(typo, 20)).fields).toEqual({
    good: 'At least 21: “Mill” has already worked that many of these pieces.',
  });
  expect(await correct(typo, 25)).toMatchObject({ code: 200 });

  const { timeline, ...figures } = await details();
  expect(figures).toMatchObject({ shipped: 20, steps: [{ good: 25 }, { good: 20 }] });
  expect(timeline[0]).toMatchObject({
    what: `Corrected ${admin.userName}'s report of Turn. Good: 52 → 25`,
    note: 'Mistyped',
  });
  expect(await make.row('productionPlan', turn)).toMatchObject({ good: 25 });
  expect(readSheet(await admin.download(outputReports.export, { corrected: true })).rows).toMatchObject([
    { Good: 25, 'Reason for correcting': 'Mistyped' },
  ]);

  await admin.call(orderActions.finish, { id: order.id, reason: 'Enough' });
  expect(await correct(typo, 21)).toMatchObject({ code: 200 });
});

test('a corrected last operation changes its lot, down to what inspection has had, and up to what was passed on', async () => {
  const { admin, make, order, turn, mill, correct, details } = await start();
  await make.report(turn, 60);
  const report = await make.report(mill, 52);
  const { lotId } = report;
  await admin.call(lotActions.inspect, { lotId, accepted: 15, rework: 5, defects: ['burr'] });
  await admin.call(lotActions.reworked, { lotId, quantity: 5 });

  expect(await correct(report, 19)).toMatchObject({
    error: 'production.error.lotNeeds',
    msg: expect.stringContaining('At least 20'),
  });
  expect(await correct(report, 61)).toMatchObject({ error: 'production.error.notPassedOn' });
  await correct(report, 60);
  expect(await make.row('lot', lotId)).toMatchObject({ reported: 60, awaiting: 45 });
  await correct(report, 20, { scrap: 2 });
  expect(await details()).toMatchObject({ reported: 20, awaiting: 5, accepted: 15, steps: [{}, { scrap: 2 }] });

  await admin.call(lotActions.inspect, { lotId, accepted: 5 });
  await admin.call(lotActions.stockIn, { lotId, quantity: 20, location: 'A-1' });
  await admin.call(orderActions.finish, { id: order.id, reason: 'Enough' });
  expect(await correct(report, 21)).toMatchObject({ error: 'production.error.reopenFirst' });
});

test('good pieces that were typed as scrap form their lot when they are corrected', async () => {
  const { admin, make, order, turn, mill, correct } = await start();
  await make.report(turn, 30);
  const swapped = await make.report(mill, 0, { scrap: 30 });

  await correct(swapped, 30, { scrap: 0 });

  expect(await admin.call(productionOrders.lots, { id: order.id })).toMatchObject([{ reported: 30, awaiting: 30 }]);
});

test('a correction can name another machine, operator, time and batch, and the shift and workshop follow', async () => {
  const { admin, given, make, turn, correct, details } = await start();
  await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '20:00' });
  await admin.call(shifts.add, { name: 'Night', startTime: '20:00', endTime: '08:00' });
  const [orgId, { id: operatorId }] = [await given.org(), await given.user({ role: 'operator' })];
  const machine = await given.machine({ orgId });
  const report = await make.report(turn, 10, { scrap: 1, materialBatch: 'H-1' });
  const right = { machineId: machine.id, operatorId, startAt: make.at(-9), endAt: make.at(-3), materialBatch: '' };

  await correct(report, 10, right);

  expect((await admin.call(outputReports.list, {})).rows).toMatchObject([
    { ...right, good: 10, scrap: 1, orgId, day: '2026-03-09', shiftName: 'Night', corrected: true },
  ]);
  expect((await details()).timeline.slice(0, 5).map(({ what }) => what.split('. ')[1])).toEqual([
    'Material batch: H-1 → -',
    'End: 2026-03-10 10:00:00 → 2026-03-10 07:00:00',
    'Start: 2026-03-10 09:00:00 → 2026-03-10 01:00:00',
    expect.stringMatching(/^Operator: /),
    `Machine: Machine 1 → ${machine.name}`,
  ]);
});

test('a correction obeys the rules of a report, takes its own right, and is refused to the second of two people', async () => {
  const { admin, given, make, turn, correct } = await start();
  const report = await make.report(turn, 52);
  const operator = await given.user({ role: 'operator' });
  const supervisor = await given.user({ role: 'supervisor' });
  const form = { id: report.id, good: 25, reason: 'Mistyped', version: 0 };

  const refusals = [
    await correct(report, 52),
    await correct(report, 0),
    await correct(report, 106),
    await correct(report, 52, { startAt: make.at(), endAt: make.at(1) }),
    await correct(report, 52, { startAt: make.at(-900), endAt: make.at(-899) }),
  ];
  expect(refusals.map(({ error }) => error.replace('production.error.', ''))).toEqual([
    'nothingCorrected',
    'voidInstead',
    'overOrder',
    'inFuture',
    'beforePlan',
  ]);
  expect((await correct(report, 52, { startAt: make.at(-30) })).fields).toEqual({
    endAt: 'Give both the start and the end',
  });
  expect((await correct(report, 52, { startAt: make.at(-30), endAt: make.at() })).fields).toHaveProperty('startAt');
  expect((await correct(report, 25, { reason: ' ' })).fields).toHaveProperty('reason');
  expect(await operator.attempt(reporting.correct, form)).toMatchObject({ code: 403 });

  const both = await Promise.all([25, 26].map((good) => supervisor.attempt(reporting.correct, { ...form, good })));
  expect(both.filter(({ code }) => code !== 200)).toMatchObject([{ error: 'common.error.stale' }]);
  await admin.call(reporting.void, form);
  expect(await make.row('productionPlan', turn)).toMatchObject({ good: 0 });
  expect(await correct(report, 30)).toMatchObject({ error: 'production.error.alreadyVoided' });
});

test('scrap keeps its reason in the list, the export and the history, and a program may leave it out', async () => {
  const { admin, make, turn, correct, details } = await start();
  const worn = await make.report(turn, 10, { scrap: 2, scrapReason: 'toolWorn' });
  await make.report(turn, 10, { scrap: 1 });
  await make.report(turn, 10, { scrapReason: 'toolWorn' });
  const unknown = make.outputForm(turn, 1, { scrap: 1, scrapReason: 'gremlins' });
  expect((await admin.attempt(reporting.report, unknown)).fields).toHaveProperty('scrapReason');
  const named = async (query = {}) =>
    (await admin.call(outputReports.list, query)).rows.map((row) => row.scrapReasonName);
  expect(await named()).toEqual(['', '', 'Worn tool']);
  expect(await named({ scrapReasonName: 'worn' })).toEqual(['Worn tool']);
  expect(readSheet(await admin.download(outputReports.export, {})).rows[2]).toMatchObject({
    'Reason for scrap': 'Worn tool',
  });

  await correct(worn, 10, { scrapReason: 'clamping' });
  expect((await details()).timeline[0]?.what).toContain('Reason for scrap: Worn tool → Clamping');
  const { rows } = await admin.call(dictionaryData.list, { dictType: scrapReasons });
  const [clamping] = rows.filter(({ dictValue }) => dictValue === 'clamping');
  expect((await admin.attempt(dictionaryData.remove, { ids: [clamping.dictCode] })).error).toBe(
    'dictionaryEntry.error.held',
  );
  await admin.call(dictionaryData.edit, { ...clamping, status: '1' });
  expect(await admin.call(reporting.scrapReasons, {})).toHaveLength(rows.length - 1);
  expect(await named()).toEqual(['', '', 'Clamping']);
  await correct(worn, 12, { scrap: 0 });
  expect(await named()).toEqual(['', '', '']);
});
