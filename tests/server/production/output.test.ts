import { expect, test } from 'vitest';
import { shifts } from '@shared/plant/shifts';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { outputReports, outputSummary } from '@shared/production/output';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

async function start(options = {}) {
  const shop = await startShop(options);
  const make = productionOf(shop);
  const order = await make.planned({ operations: ['Turn', 'Mill'] });
  const [turn, mill] = order.plans.map(({ id }) => id);
  const attempt = (planId: number, good: number, more = {}) =>
    shop.admin.attempt(reporting.report, make.outputForm(planId, good, more));
  const voiding = ({ id }: { id: number }) => shop.admin.attempt(reporting.void, { id, reason: 'Mistyped' });
  return { ...shop, make, order, turn, mill, attempt, voiding };
}

test('an operation works no more than the one before has passed on, and only the last makes a lot', async () => {
  const { admin, make, order, turn, mill, attempt } = await start();

  expect(await make.report(turn, 40, { scrap: 5 })).toMatchObject({ lotId: null });
  expect((await attempt(mill, 38, { scrap: 3 })).fields).toEqual({
    good: 'Only 40 pieces from “Turn” are waiting at this operation.',
  });
  const { lotCode } = await make.report(mill, 38, { scrap: 2 });
  expect(await attempt(mill, 0, { scrap: 1 })).toMatchObject({ error: 'production.error.notPassedOn' });
  expect((await admin.call(outputReports.list, { orderId: order.id })).rows).toMatchObject([
    { operation: 'Mill', good: 38, scrap: 2, lotCode: expect.stringMatching(lotCode), voided: false },
    { operation: 'Turn', good: 40, scrap: 5, lotCode: null },
  ]);
});

test('good pieces stop at the allowance, also for two reports at once, but later scrap may be made again', async () => {
  const { make, turn, mill, attempt } = await start();

  const replies = await Promise.all([attempt(turn, 60), attempt(turn, 60)]);
  expect(replies.filter(({ code }) => code !== 200)).toMatchObject([{ error: 'production.error.overOrder' }]);
  await make.report(turn, 45);
  expect(await attempt(turn, 1)).toMatchObject({ error: 'production.error.overOrder' });
  await make.report(mill, 0, { scrap: 7 });
  expect((await attempt(turn, 8)).msg).toContain('takes 112 good pieces from “Turn”, so 7 more');
  expect(await attempt(turn, 7)).toMatchObject({ code: 200 });
});

test('a report needs pieces, times that have passed and an order that is underway', async () => {
  const { admin, make, order, turn, attempt } = await start();

  for (const [more, field] of [
    [{ good: 0 }, 'good'],
    [{ good: 1.5 }, 'good'],
    [{ good: 5, scrap: -1 }, 'scrap'],
    [{ endAt: make.at(1) }, 'endAt'],
    [{ endAt: make.at(-2) }, 'endAt'],
    [{ startAt: make.at(-25) }, 'startAt'],
  ] as const)
    expect(Object.keys((await attempt(turn, 1, more)).fields)).toEqual([field]);
  await admin.call(orderActions.pause, { id: order.id, reason: 'No material' });
  expect(await attempt(turn, 1)).toMatchObject({ error: 'production.error.wrongStatus' });
  expect(await admin.call(productionPlans.mine, {})).toEqual([]);
  expect((await admin.call(outputReports.list, {})).total).toBe(0);
});

test('a report is voided only while nothing later rests on it, and then counts for nothing', async () => {
  const { admin, make, order, turn, mill, voiding } = await start();
  const turned = await make.report(turn, 105);
  const milled = await make.report(mill, 50, { scrap: 4 });
  const remade = await make.report(turn, 4);
  const inspection = await admin.call(lotActions.inspect, { lotId: milled.lotId, accepted: 10 });

  expect(await voiding(turned)).toMatchObject({ error: 'production.error.workedFurther' });
  expect(await voiding(milled)).toMatchObject({ error: 'production.error.lotMovedOn' });
  await admin.call(lotActions.voidQuality, { ...inspection, reason: 'Wrong lot' });
  expect(await voiding(milled)).toMatchObject({ error: 'production.error.remade' });
  for (const report of [remade, milled, turned]) expect(await voiding(report)).toMatchObject({ code: 200 });
  expect(await voiding(turned)).toMatchObject({ error: 'production.error.alreadyVoided' });

  expect(await make.row('productionOrder', order.id)).toMatchObject({ reported: 0, awaiting: 0 });
  expect(await make.row('productionPlan', mill)).toMatchObject({ good: 0, scrap: 0 });
  expect((await admin.call(outputSummary.list, {})).rows).toEqual([]);
  expect(readSheet(await admin.download(outputReports.export, { voided: true })).rows).toMatchObject(
    [4, 50, 105].map((Good) => ({ Good, 'Reason for voiding': 'Mistyped' })),
  );
});

test('a night shift belongs to the day on which it began, and the totals weigh the yield by pieces', async () => {
  // 08:10 on 1 April in the factory.
  const { admin, given, make, order, turn, mill } = await start({ at: '2026-04-01T00:10:00Z' });
  await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '20:00' });
  await admin.call(shifts.add, { name: 'Night', startTime: '20:00', endTime: '08:00' });
  const { id: operatorId } = await given.user({ role: 'operator', userName: 'owl' });
  const worked = (from: string, until: string) => ({ startAt: `2026-${from}:00`, endAt: `2026-${until}:00` });

  await make.report(turn, 20, { operatorId, scrap: 1, ...worked('03-31 21:00', '03-31 23:30') });
  await make.report(turn, 30, { operatorId, scrap: 2, ...worked('03-31 23:30', '04-01 03:00') });
  await make.report(mill, 25, { operatorId, scrap: 2, ...worked('04-01 03:00', '04-01 08:00') });
  await make.report(turn, 10, { operatorId, scrap: 10, ...worked('04-01 08:00', '04-01 08:10') });

  const night = { day: '2026-03-31', shiftName: 'Night', reports: 3, good: 75, scrap: 5, finished: 25, yield: 93.8 };
  expect((await admin.call(outputSummary.list, {})).rows).toMatchObject([
    { operatorName: 'owl', day: '2026-04-01', shiftName: 'Day', good: 10, yield: 50 },
    night,
  ]);
  const march = { beginTime: '2026-03-31', endTime: '2026-03-31' };
  expect((await admin.call(outputSummary.list, march)).rows).toMatchObject([night]);
  expect((await admin.call(outputReports.list, march)).total).toBe(3);
  expect(await admin.call(outputSummary.totals, {})).toMatchObject({ reports: 4, good: 85, scrap: 15, yield: 85 });
  expect(readSheet(await admin.download(outputSummary.export, {})).rows.at(-1)).toMatchObject({
    Good: 85,
    'Yield %': 85,
  });
  expect((await admin.call(productionPlans.sheet, { id: order.id })).plans[1].unreportedFrom).toBe(
    '2026-04-01 08:00:00',
  );
});

test('an operator sees and reports their own work, and a supervisor that of their organization', async () => {
  const { admin, given, make, order: other, turn } = await start();
  const orgId = await given.org();
  const rights = (...actions: string[]) => actions.map((action) => `production:output:${action}`);
  const operator = await given.user({ orgId, dataScope: '5', permissions: rights('list', 'report') });
  const boss = await given.user({ orgId, dataScope: '3', permissions: rights('list', 'report', 'onBehalf', 'void') });
  const [{ id: own }] = (await make.planned({ orgId, operatorId: operator.id })).plans;
  const foreign = await make.report(turn, 9);
  const report = (who: typeof boss, planId: number, more = {}) =>
    who.attempt(reporting.report, make.outputForm(planId, 5, more));

  expect(await operator.call(productionPlans.mine, {})).toMatchObject([{ id: own, state: 'planned' }]);
  const refused = [
    await report(operator, turn),
    await report(operator, own, { operatorId: boss.id }),
    await operator.attempt(productionPlans.sheet, { id: other.id }),
    await report(boss, turn),
    await report(boss, own, { operatorId: admin.id }),
    await boss.attempt(reporting.void, { id: foreign.id, reason: 'Not mine' }),
  ];
  expect(refused.map(({ code }) => code)).toEqual(refused.map(() => 403));

  await report(operator, own);
  await report(boss, own, { operatorId: operator.id });
  for (const who of [operator, boss]) {
    expect((await who.call(outputReports.list, {})).rows).toMatchObject([
      { operatorId: operator.id, actorName: boss.userName },
      { operatorId: operator.id, actorName: operator.userName },
    ]);
    expect(await who.call(outputSummary.totals, {})).toMatchObject({ good: 10 });
  }
});
