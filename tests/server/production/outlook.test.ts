import { expect, test } from 'vitest';
import { machines } from '@shared/plant/machines';
import { checks } from '@shared/production/checks';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders } from '@shared/production/orders';
import { outputReports } from '@shared/production/output';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { outsourcingOf } from '../../support/outsourcing';
import { productionOf } from '../../support/production';
import { schedulingShop, weekTime } from '../../support/scheduling';
import { readSheet } from '../../support/sheets';
import { startShop, type Shop } from '../../support/shop';

/** An order's outlook and its row's prediction. The list and its filter must say what the page does. */
const reader =
  ({ admin }: Shop) =>
  async ({ id, code }: { id: number; code: string }) => {
    const { outlook, verdict, late, predictedFinish, predictedLate, restsOn } = await admin.call(productionOrders.get, {
      id,
    });
    const predicted = { verdict, predictedFinish, predictedLate, restsOn };
    const listed = async (filter: boolean) =>
      (await admin.call(productionOrders.list, { code, predictedLate: filter })).rows;
    expect([await listed(predictedLate), await listed(!predictedLate)]).toMatchObject([[predicted], []]);
    expect([verdict, late, predictedLate]).toEqual([
      outlook?.verdict ?? null,
      verdict === 'late',
      verdict === 'atRisk',
    ]);
    const times = outlook?.operations.map(({ startAt, endAt }) => [startAt, endAt].map((at) => at && weekTime(at)));
    return { ...outlook, ...predicted, times, waits: outlook?.operations.map(({ waitsFor }) => waitsFor) };
  };

const turn = { name: 'Turn', setupMinutes: 30, seconds: 180, on: ['Lathe 1'] };
const mill = { name: 'Mill', setupMinutes: 20, seconds: 120, on: ['Mill'] };

test("an order's finish counts the other orders on its machines, and each operation says what it waits for", async () => {
  const shop = await schedulingShop();
  const { admin, make, part, previewAndAccept } = shop;
  const outlookOf = reader(shop);
  const partId = await part([turn, mill]);
  const order = () => make.order({ partId, dueDate: '2026-03-10' });
  const first = await order();
  expect(await outlookOf(first)).toMatchObject({
    verdict: 'possible',
    finishAt: '2026-03-10 08:10:00',
    restsOn: 'if scheduled now',
    daysToDue: 1,
    caveats: [{ kind: 'unplanned', stepId: first.steps[0].id }],
    operations: [{ left: 100, unplanned: 100, plannedUntil: null }, { unplanned: 100 }],
    waits: [['Waits to be scheduled'], ['Waits to be scheduled']],
  });

  const second = await order();
  await previewAndAccept();
  expect(await outlookOf(first)).toMatchObject({
    verdict: 'onCourse',
    predictedFinish: '2026-03-10',
    restsOn: '',
    times: [
      ['Mon 08:00', 'Mon 13:30'],
      ['Mon 13:30', 'Tue 08:10'],
    ],
    waits: [['Waits for the next working time of Lathe 1'], ['Waits for the pieces from “Turn”']],
  });
  expect(await outlookOf(second)).toMatchObject({
    finishAt: '2026-03-10 13:40:00',
    waits: [[`Waits for Lathe 1 to finish ${first.code}`], ['Waits for the pieces from “Turn”']],
  });

  // It is turned from Tuesday 10:00 to 15:30, and 130 of its 220 minutes of milling are left for Wednesday.
  const third = await order();
  expect(await outlookOf(third)).toMatchObject({ verdict: 'atRisk', finishAt: '2026-03-11 10:10:00' });
  expect(readSheet(await admin.download(productionOrders.export, { predictedLate: true })).rows).toMatchObject([
    {
      Order: third.code,
      Outlook: 'At risk',
      'Prediction rests on': 'if scheduled now',
      'Predicted finish': expect.anything(),
    },
  ]);

  await admin.call(orderActions.pause, { id: first.id, reason: 'No bar stock' });
  expect(await outlookOf(first)).toMatchObject({
    verdict: 'unknown',
    predictedFinish: null,
    times: [
      [null, null],
      [null, null],
    ],
    operations: [{ left: 100 }, { left: 100 }],
  });
});

test('a slow report puts off what follows, a voided one counts for nothing, and silence is not taken for a fact', async () => {
  const shop = await schedulingShop();
  const { admin, given, make, part, previewAndAccept, plansOf, until, march, breakDown } = shop;
  const outlookOf = reader(shop);
  const order = await make.order({ partId: await part([turn, mill]), dueDate: '2026-03-10' });
  await previewAndAccept();
  const [{ id: planId }] = await plansOf(order.id);
  const reporters = async () =>
    (await admin.call(productionOrders.get, { id: order.id })).steps[0].reporters.map(({ operatorId }) => operatorId);

  // 20 pieces in 200 minutes after the set-up. The other 80 take 800 minutes: 310 today and 490 tomorrow.
  until('09 11:50');
  const relief = await given.user({ role: 'operator' });
  const slip = { startAt: march('09 08:00'), endAt: march('09 11:50') };
  const { id } = await make.report(planId, 20, { ...slip, operatorId: relief.id });
  expect(await reporters()).toEqual([relief.id]);
  expect(await outlookOf(order)).toMatchObject({
    verdict: 'atRisk',
    restsOn: '',
    times: [
      [null, 'Tue 16:10'],
      ['Tue 16:10', 'Wed 10:50'],
    ],
    operations: [
      { left: 80, pace: 600, plannedUntil: '2026-03-09 13:30:00' },
      { left: 100, pace: null },
    ],
  });
  await admin.call(reporting.void, { id, reason: 'Another order' });
  expect(await reporters()).toEqual([]);
  expect(await outlookOf(order)).toMatchObject({ verdict: 'onCourse', finishAt: '2026-03-10 08:10:00' });

  until('09 14:00');
  expect(await outlookOf(order)).toMatchObject({
    verdict: 'possible',
    restsOn: 'reports overdue',
    caveats: [{ kind: 'unreported', stepId: order.steps[0].id }],
  });

  await make.report(planId, 50, { ...slip, endAt: march('09 14:00') });
  await breakDown('Lathe 1', '11 08:00');
  const stopped = await outlookOf(order);
  expect(stopped).toMatchObject({ verdict: 'atRisk', restsOn: '' });
  expect([stopped.times[0], stopped.waits[0]]).toEqual([
    [null, 'Wed 13:30'],
    ['Waits for Lathe 1, which is down: Spindle'],
  ]);
});

test('assumed times are marked as such, and nothing is predicted of work that no machine can do', async () => {
  const shop = await startShop();
  const outlookOf = reader(shop);
  const order = await productionOf(shop).order({ operations: ['Turn', 'Mill'] });
  expect(await outlookOf(order)).toMatchObject({
    verdict: 'unknown',
    predictedFinish: null,
    restsOn: '',
    waits: [['Waits for a machine in service that can do it in time'], []],
  });
  await shop.admin.call(machines.add, { code: 'L1', name: 'Lathe', orgId: order.orgId });
  expect(await outlookOf(order)).toMatchObject({
    verdict: 'possible',
    finishAt: '2026-03-11 02:00:00',
    restsOn: 'if scheduled now; assumed times',
  });
});

test('an order is late as the lists count it, scrap is made again, and a closed order has no outlook', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const [make, outlookOf] = [productionOf(shop), reader(shop)];
  const overdue = await make.planned({ dueDate: '2026-03-09' });
  expect(await outlookOf(overdue)).toMatchObject({ verdict: 'late', daysToDue: -1, predictedFinish: '2026-03-10' });

  // What ends at midnight belongs to the day before.
  const byHand = await make.planned({ plan: { startAt: make.at(), endAt: '2026-03-18 00:00:00' } });
  expect(await outlookOf(byHand)).toMatchObject({ verdict: 'onCourse', predictedFinish: '2026-03-17' });
  await admin.call(planning.edit, { ...byHand.plans[0], endAt: '2026-03-18 00:01:00' });
  expect(await outlookOf(byHand)).toMatchObject({ verdict: 'atRisk', predictedFinish: '2026-03-18' });

  const { id: lotId, order } = await make.lot({ dueDate: '2026-03-10' });
  expect(await outlookOf(order)).toMatchObject({ verdict: 'made', predictedFinish: null, operations: [{ left: 0 }] });
  await admin.call(lotActions.inspect, { lotId, accepted: 90, rejected: 10, defects: ['size'] });
  expect(await outlookOf(order)).toMatchObject({ verdict: 'possible', operations: [{ left: 10, unplanned: 10 }] });

  await admin.call(lotActions.stockIn, { lotId, quantity: 90, location: 'A-1' });
  await admin.call(orderActions.finish, { id: order.id, reason: 'Agreed' });
  expect(await outlookOf(order)).toMatchObject({ verdict: null, predictedFinish: null, times: undefined });
});

test('pieces wait for their supplier and for an inspection, and an overdue supplier is a caveat', async () => {
  const shop = await startShop();
  const { admin, clock, db } = shop;
  const { make, order, send } = await outsourcingOf(shop);
  const outlookOf = reader(shop);

  const inspected = await make.planned({ operations: ['Turn', 'Mill'] });
  await db.updateTable('orderStep').set({ inspected: 1 }).where('id', '=', inspected.steps[0].id).execute();
  const { id: reportId } = await make.report(inspected.plans[0].id, 100);
  expect((await outlookOf(inspected)).waits[1]).toEqual(['Waits for the inspection of 100 from “Turn”']);
  await admin.call(checks.inspect, { reportId, accepted: 96, rework: 4, defects: ['burr'] });
  expect((await outlookOf(inspected)).waits[1]).toEqual(['Waits for the rework of 4 from “Turn”']);

  const coated = await order(['out:Anodise']);
  expect(await outlookOf(coated)).toMatchObject({
    verdict: 'onCourse',
    predictedFinish: '2026-03-15',
    operations: [{ unplanned: 0, waitsFor: ['Waits to be sent to Brightcoat'] }],
  });
  await send(coated.steps[0].id, 100);
  expect((await outlookOf(coated)).waits).toEqual([['Waits for 100 from Brightcoat, promised for 2026-03-15']]);
  clock.now = Date.parse('2026-03-16T10:00:00+08:00');
  expect(await reader({ ...shop, admin: await shop.as(admin.id) })(coated)).toMatchObject({
    verdict: 'possible',
    predictedFinish: '2026-03-17',
    restsOn: 'supplier overdue',
    waits: [['Waits for 100 from Brightcoat, overdue since 2026-03-15']],
  });
});

test("an operation's figure is the sum of its own reports, also where another's name holds its name", async () => {
  const shop = await startShop();
  const [{ admin }, make] = [shop, productionOf(shop)];
  const { id: orderId, plans } = await make.planned({ operations: ['Mill', 'Mill back'] });
  await make.report(plans[0].id, 30);
  await make.report(plans[1].id, 20);
  const goodAt = async ({ stepId }: { stepId: number }) =>
    (await admin.call(outputReports.list, { orderId, stepId, voided: false })).rows.map(({ good }) => good);
  expect([await goodAt(plans[0]), await goodAt(plans[1])]).toEqual([[30], [20]]);
});
