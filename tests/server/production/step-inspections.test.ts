import { expect, test } from 'vitest';
import { overview } from '@shared/boards/overview';
import { hour } from '@shared/core/time';
import { checks } from '@shared/production/checks';
import { dispatching } from '@shared/production/dispatching';
import { lotActions } from '@shared/production/lot-actions';
import { lots } from '@shared/production/lots';
import { orderActions } from '@shared/production/order-actions';
import { outputSummary } from '@shared/production/output';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { routing } from '@shared/production/routing';
import { trace } from '@shared/tooling/trace';
import { checkedOrder } from '../../support/checks';
import { outsourcingOf } from '../../support/outsourcing';
import { startShop } from '../../support/shop';

const reason = 'Mistyped';

async function start() {
  const shop = await startShop();
  const made = await checkedOrder(shop, { inspected: true });
  const { admin } = shop;
  const attempt = (plan: { id: number }, good: number) =>
    admin.attempt(reporting.report, made.make.outputForm(plan.id, good));
  const held = async () => (await admin.call(checks.between)).rows.map(({ awaiting, rework }) => [awaiting, rework]);
  const undo = ({ id }: { id: number }) => admin.attempt(checks.void, { id, reason });
  return { ...shop, ...made, attempt, held, undo };
}

test('only accepted pieces go on, and nothing is undone that later work rests on', async () => {
  const { admin, given, make, order, turn, mill, inspect, attempt, held, undo } = await start();
  const turned = await make.report(turn.id, 40);
  const correct = (good: number) => admin.attempt(reporting.correct, { id: turned.id, good, reason });
  expect((await attempt(mill, 1)).fields.good).toBe(
    'Only 0 pieces from “Turn” are accepted and waiting here. Another 40 await inspection or rework first.',
  );
  expect([await held(), await admin.call(checks.queues)]).toMatchObject([[[40, 0]], { firstPieces: null, between: 1 }]);

  const permissions = ['list', 'inspect'].map((action) => `production:addQuality:${action}`);
  const stranger = await given.user({ permissions, dataScope: '3', orgId: await given.org('Elsewhere') });
  expect((await stranger.call(checks.between)).total).toBe(0);
  expect(await stranger.attempt(checks.inspect, { reportId: turned.id, accepted: 1 })).toMatchObject({ code: 403 });

  expect(await inspect(turned, { accepted: 41 })).toMatchObject({ error: 'check.error.tooMany.operation' });
  expect((await inspect(turned, { accepted: 1, rework: 1 })).fields).toHaveProperty('defects');
  expect(await inspect(turned, { accepted: 1, checkedAt: make.at(-2) })).toMatchObject({
    error: 'check.error.beforeMade',
  });
  const first = (await inspect(turned, { shown: 40, accepted: 20, rework: 5, rejected: 2, defects: ['burr'] })).data;
  expect(await inspect(turned, { shown: 40, accepted: 5 })).toMatchObject({ error: 'check.error.changed' });
  expect((await admin.call(productionPlans.sheet, order)).steps[1]).toMatchObject({ waiting: 20, held: 18 });
  expect(await attempt(mill, 21)).toMatchObject({ error: 'check.error.awaitsInspection' });
  const milled = await make.report(mill.id, 20);
  expect(await inspect(milled, { accepted: 1 })).toMatchObject({ error: 'check.error.notInspected' });

  expect((await correct(26)).msg).toContain('27 of these pieces have been inspected after “Turn”');
  expect([(await correct(30)).code, await held()]).toEqual([200, [[3, 5]]]);
  expect(await admin.attempt(reporting.void, { id: turned.id, reason })).toMatchObject({
    error: 'check.error.inspectedAlready',
  });
  expect(await undo(first)).toMatchObject({ error: 'production.error.workedFurther' });
  expect((await admin.attempt(orderActions.finish, { id: order.id, reason })).msg).toContain(
    '23 await inspection, 5 are in rework',
  );

  expect(await admin.attempt(checks.reworked, { reportId: turned.id, quantity: 6 })).toMatchObject({
    error: 'check.error.tooMany.reworked',
  });
  const mended = await admin.call(checks.reworked, { reportId: turned.id, quantity: 5 });
  const second = (await inspect(turned, { accepted: 8 })).data;
  expect([await held(), (await undo(mended)).error]).toEqual([[], 'check.error.movedOn']);

  await admin.call(reporting.void, { id: milled.id, reason });
  for (const check of [second, mended, first]) expect(await undo(check)).toMatchObject({ code: 200 });
  expect([await held(), (await undo(first)).error]).toEqual([[[30, 0]], 'production.error.alreadyVoided']);
  await admin.call(reporting.void, { id: turned.id, reason });
  expect([await held(), (await inspect(turned, { accepted: 1 })).error]).toEqual([[], 'check.error.reportVoided']);
});

test('scrap between two operations counts wherever scrap counts, and is made again', async () => {
  const { admin, clock, make, order, turn, mill, inspect, attempt, details, undo } = await start();
  const plan = (id: number) => admin.call(productionPlans.get, { id });
  const turned = await make.report(turn.id, 100);
  const check = (await inspect(turned, { accepted: 80, rejected: 20, defects: ['size'] })).data;
  await make.report(mill.id, 80);

  const { timeline, outlook, ...figures } = await details();
  expect([figures.shortBy, outlook.operations.map(({ left }) => left)]).toEqual([20, [20, 20]]);
  expect(timeline.map(({ what }) => what)).toContain('20 short after scrap, so the work is open again');
  const days = { beginTime: make.at().slice(0, 10), endTime: make.at().slice(0, 10) };
  expect(await admin.call(outputSummary.totals)).toMatchObject({ good: 180, rejected: 20, yield: 88.9 });
  expect(await admin.call(overview.output, days)).toMatchObject({ yieldPercent: 88.9 });
  const [defect] = await admin.call(overview.defects, days);
  expect(defect).toMatchObject({ defect: 'size', count: 1, between: 1 });
  expect((await admin.call(checks.list, { defectId: defect.defectId, kind: 'operation' })).total).toBe(1);

  clock.advance(7 * hour);
  expect(await plan(turn.id)).toMatchObject({ state: 'reopened', toRemake: 20, made: 80 });
  expect(await plan(mill.id)).toMatchObject({ state: 'done' });
  expect(await attempt(turn, 26)).toMatchObject({ error: 'production.error.overOrder' });
  const again = await make.report(turn.id, 24);
  expect([(await details()).shortBy, (await plan(turn.id)).state]).toEqual([0, 'done']);
  expect(await undo(check)).toMatchObject({ code: 400 });

  await inspect(again, { accepted: 24 });
  const [{ id: lotId }] = (await admin.call(lots.toInspect)).rows;
  await admin.call(lotActions.inspect, { lotId, accepted: 80 });
  await admin.call(lotActions.stockIn, { lotId, quantity: 80, location: 'A-1' });
  expect(await admin.call(orderActions.finish, { id: order.id, reason })).toEqual({
    unfinished: [{ after: 'Turn', next: 'Mill', pieces: 24 }],
  });
  expect(await admin.attempt(reporting.correct, { id: again.id, good: 25, reason })).toMatchObject({
    error: 'production.error.reopenFirst',
  });
});

test('a sample that is out of tolerance goes on only by a concession, and the trace shows what was measured', async () => {
  const { admin, make, turn, mill, inspect, measured, undo } = await start();
  const [turned, unrelated] = [await make.report(turn.id, 10), await make.report(turn.id, 0, { scrap: 1 })];
  expect(await inspect(unrelated, { accepted: 1 })).toMatchObject({ error: 'check.error.tooMany.operation' });
  const samples = await measured(turn.stepId, ['24.98', 'good'], ['24.97', 'bad'], ['25']);
  expect(await inspect(turned, { accepted: 2, measured: samples })).toMatchObject({
    error: 'check.error.tooManySamples',
  });
  expect(await inspect(turned, { accepted: 5, measured: samples })).toMatchObject({ error: 'check.error.badAccepted' });
  await inspect(turned, { accepted: 4, rejected: 1, defects: ['size'], measured: samples });
  await inspect(turned, { accepted: 5, measured: samples, concession: 'Ground later' });

  const { lotId, lotCode } = await make.report(mill.id, 9);
  const ofLot = { lotId, accepted: 3, measured: await measured(mill.stepId, ['25.03']) };
  expect(await admin.attempt(lotActions.inspect, ofLot)).toMatchObject({ error: 'check.error.badAccepted' });
  await admin.call(lotActions.inspect, { ...ofLot, measured: await measured(mill.stepId, []) });
  const booking = await admin.call(lotActions.inspect, { ...ofLot, concession: 'Customer agreed' });
  await admin.call(lotActions.inspect, { ...ofLot, measured: await measured(mill.stepId, ['25.00']) });
  const traced = async () => (await admin.call(trace.lot, { lot: lotCode })).checks;
  expect(await traced()).toMatchObject([
    { kind: 'operation', result: 'partly', defects: expect.stringMatching(/\w/) },
    { result: 'concession', concession: 'Ground later', measurements: [{ values: ['24.98', '24.97', '25'] }, {}] },
    { kind: 'lot', lotCode, operation: 'Mill', result: 'concession' },
    { kind: 'lot', result: 'passed', values: 'Diameter Φ25 ±0.02: 25.00' },
  ]);

  await admin.call(lotActions.voidQuality, { id: booking.id, reason });
  await undo((await traced())[2]);
  expect([(await traced()).length, await make.row('lot', lotId)]).toMatchObject([2, { awaiting: 6, accepted: 3 }]);
  expect((await admin.call(checks.list, { voided: true })).rows).toMatchObject([
    { voidReason: reason },
    { kind: 'lot' },
  ]);
});

test('only accepted pieces go to a supplier, and those that come back are inspected too', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const { make, order, send, receive, ready } = await outsourcingOf(shop);
  const { id: orderId, steps, plans } = await order(['Turn', 'out:Harden', 'Grind']);
  const operations = steps.slice(0, 2).map(({ id }) => ({ id, inspected: true }));
  await admin.call(routing.editOrder, { id: orderId, operations });
  const turned = await make.report(plans[0].id, 30);
  const sending = await admin.attempt(dispatching.send, { lines: [{ stepId: steps[1].id, quantity: 30 }] });
  expect([await ready(), sending.error]).toEqual([[], 'check.error.awaitsInspection']);
  const check = await admin.call(checks.inspect, { reportId: turned.id, accepted: 30 });
  const back = await receive((await send(steps[1].id, 30)).id, { good: 20 });
  expect(await admin.attempt(checks.void, { ...check, reason })).toMatchObject({ code: 400 });

  const [held] = (await admin.call(checks.between)).rows;
  expect(held).toMatchObject({ operation: 'Harden', machineName: 'Brightcoat', awaiting: 20 });
  await expect(make.report(plans[1].id, 1)).rejects.toThrow();
  const { id } = await admin.call(checks.inspect, {
    reportId: held.id,
    accepted: 19,
    rejected: 1,
    defects: ['damage'],
  });
  expect(await admin.call(checks.get, { id })).toMatchObject({ machineName: 'Brightcoat', result: 'partly' });
  expect(await admin.attempt(dispatching.voidReturn, { id: back.id, reason })).toMatchObject({
    error: 'check.error.inspectedAlready',
  });
  await make.report(plans[1].id, 19);
});

test('an inspection that is turned off lets the waiting pieces go on, but not its rework or scrap', async () => {
  const { admin, make, order, turn, mill, inspect, attempt, held } = await start();
  const turned = await make.report(turn.id, 20);
  await inspect(turned, { accepted: 5, rework: 3, rejected: 2, defects: ['burr'] });
  await admin.call(routing.editOrder, { id: order.id, operations: [{ id: turn.stepId, inspected: false }] });
  expect([(await attempt(mill, 16)).code, (await attempt(mill, 15)).code, await held()]).toEqual([400, 200, [[0, 3]]]);
  await admin.call(checks.reworked, { reportId: turned.id, quantity: 3 });
  expect([(await attempt(mill, 4)).code, (await attempt(mill, 3)).code, await held()]).toEqual([400, 200, []]);
});
