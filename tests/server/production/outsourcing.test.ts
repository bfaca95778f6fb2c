import { expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { overview } from '@shared/boards/overview';
import { suppliers } from '@shared/catalogue/suppliers';
import { day, hour } from '@shared/core/time';
import { months } from '@shared/plant/months';
import { checks } from '@shared/production/checks';
import { dispatching } from '@shared/production/dispatching';
import { lotActions } from '@shared/production/lot-actions';
import { lots } from '@shared/production/lots';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders } from '@shared/production/orders';
import { outputReports, outputSummary } from '@shared/production/output';
import { outsourcing, outsourcingExports } from '@shared/production/outsourcing';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { find } from '@shared/system/find';
import { trace } from '@shared/tooling/trace';
import { sweepAlarms } from '@server/alarms/episodes';
import { piecesOut } from '@server/production/pieces-out';
import { outsourcingOf } from '../../support/outsourcing';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

async function startOutsourcing(options = {}) {
  const shop = await startShop(options);
  // A session ends when the clock is put on by days.
  const pass = async (time: number) => {
    shop.clock.advance(time);
    Object.assign(shop.admin, await shop.as(shop.admin.id));
  };
  return { ...shop, pass, ...(await outsourcingOf(shop)) };
}

const refusal = (name: string, text = '') => ({ error: `outsource.error.${name}`, msg: expect.stringContaining(text) });
const reason = 'Mistyped';

test('pieces go out as they are passed on, come back in parts, and what is lost is made again', async () => {
  const { admin, act, pass, make, order, send, receive, ready, supplier } = await startOutsourcing();
  const { id: orderId, steps, plans } = await order(['Mill', 'out:Anodise']);
  const stepId = steps[1].id;
  const details = () => admin.call(productionOrders.get, { id: orderId });
  const trySend = (line: object) => admin.attempt(dispatching.send, { lines: [{ stepId, quantity: 1, ...line }] });
  expect(await ready()).toEqual([]);

  const milled = await make.report(plans[0].id, 100);
  expect(await trySend({ quantity: 101 })).toMatchObject(refusal('notReady', 'only 100'));
  expect(await trySend({ stepId: steps[0].id })).toMatchObject(refusal('notOutsourced'));
  expect(await trySend({ promisedOn: '2026-03-09' })).toMatchObject(refusal('promisedBefore'));
  const { code, id } = await send(stepId, 70);
  expect(code).toMatch(/^WX2603\d{4}$/);
  expect(await ready()).toEqual([30]);
  expect(await trySend({ quantity: 31 })).toMatchObject(refusal('notReady', 'only 30'));
  expect(await act(piecesOut)).toEqual([
    { stepId, pieces: 70, sentAt: Date.parse('2026-03-10T10:00+08:00'), dueAt: Date.parse('2026-03-16T00:00+08:00') },
  ]);

  expect(await admin.attempt(reporting.void, { id: milled.id, reason })).toMatchObject(refusal('sentOn'));
  expect(await admin.attempt(reporting.correct, { id: milled.id, good: 69, reason })).toMatchObject({
    msg: expect.stringContaining('At least 70'),
  });
  for (const action of ['finish', 'cancel', 'remove'] as const)
    expect(await admin.attempt(orderActions[action], { id: orderId, reason })).toMatchObject(
      refusal('piecesOut', '70'),
    );
  expect(await admin.attempt(suppliers.remove, { ids: [supplier.id] })).toMatchObject({
    error: 'common.error.hasHistory',
  });

  await pass(2 * day);
  const tryReceive = (form: object) => admin.attempt(dispatching.receive, { id, ...form });
  expect(await tryReceive({ good: 70, unworked: 1 })).toMatchObject(refusal('moreThanOut', 'Only 70'));
  expect(await tryReceive({})).toMatchObject({ error: 'production.error.noPieces' });
  expect(await tryReceive({ good: 5, scrap: 1 })).toMatchObject(refusal('whyLost'));
  const first = await receive(id, { good: 33, scrap: 2, unworked: 10, reason: 'Burnt', supplierNote: 'BC-7' });
  expect([first.piecesOut, await ready()]).toEqual([25, [40]]);
  expect(await tryReceive({ good: 1, version: 0 })).toMatchObject(refusal('changed', '25'));
  await receive(id, { good: 22, closeShort: true, reason: 'Not found' });
  expect(await tryReceive({ good: 1 })).toMatchObject(refusal('allBack'));
  expect(await act(piecesOut)).toEqual([]);

  // 33 at 1.255 are 41.415, and 22 are 27.61.
  expect((await admin.call(outsourcing.all, {})).rows).toMatchObject([
    { code, state: 'short', quantity: 70, good: 55, scrap: 2, lost: 3, unworked: 10, piecesOut: 0, amount: 69.03 },
  ]);
  expect((await admin.call(outsourcing.returns, {})).rows).toMatchObject([
    { good: 22, lost: 3, amount: 27.61 },
    { good: 33, supplierNote: 'BC-7', lotCode: first.lotCode, amount: 41.42 },
  ]);
  expect(await details()).toMatchObject({
    reported: 55,
    awaiting: 55,
    shortBy: 5,
    steps: [{}, { good: 55, scrap: 5 }],
  });
  expect((await admin.call(productionPlans.list, { orderId })).rows).toMatchObject([
    { state: 'reopened', toRemake: 5 },
  ]);

  const theirs = { machineId: null, machineName: 'Brightcoat', operatorId: null };
  expect((await admin.call(lots.toInspect, {})).rows).toMatchObject([theirs, theirs]);
  expect(await admin.call(overview.output, { beginTime: '2026-03-12', endTime: '2026-03-12' })).toMatchObject({
    days: [{ output: 55, planned: 55 }],
  });
  const reports = (await admin.call(outputReports.list, {})).rows;
  expect(reports).toMatchObject([{ ...theirs, dispatchCode: code, day: '2026-03-12' }, theirs, { good: 100 }]);
  expect((await admin.call(outputSummary.list, {})).rows).toMatchObject([{ good: 100, scrap: 0 }]);
  for (const route of [reporting.void, reporting.correct])
    expect(await admin.attempt(route, { id: reports[0].id, good: 1, reason })).toMatchObject({
      error: 'production.error.isAReturn',
    });

  await make.report(plans[0].id, 5);
  await receive((await send(stepId, 45)).id, { good: 45 });
  expect(await details()).toMatchObject({ goodParts: 100, shortBy: 0 });
  await admin.call(dispatching.change, { id, price: 2, reason: 'As invoiced' });
  expect((await admin.call(outsourcing.all, { keyword: code })).rows).toMatchObject([{ price: 2, amount: 110 }]);
  expect((await details()).timeline.map(({ what }) => what)).toContain(
    `Back from Brightcoat on ${code}: 22 good, 3 scrapped or lost, 0 still out`,
  );
});

test('a dispatch or a return is voided only while nothing rests on it', async () => {
  const { admin, make, order, send, receive, ready } = await startOutsourcing();
  const undo = (what: 'void' | 'voidReturn', id: number) => admin.attempt(dispatching[what], { id, reason });
  const done = { code: 200 };
  const { id: orderId, steps, plans } = await order(['out:Harden', 'Grind', 'out:Plate']);

  // A first operation offers the order's quantity, and takes its allowance too.
  expect(await ready()).toEqual([100]);
  expect(await admin.attempt(dispatching.send, { lines: [{ stepId: steps[0].id, quantity: 106 }] })).toMatchObject(
    refusal('overOrder', '105'),
  );
  const hardening = await send(steps[0].id, 100);
  const hardened = await receive(hardening.id, { good: 90, lost: 10, reason: 'Cracked' });
  expect([hardened.lotId, await ready()]).toEqual([null, [10]]);
  expect(await admin.call(productionOrders.get, { id: orderId })).toMatchObject({ shortBy: 10 });
  const again = await send(steps[0].id, 10);
  expect(await admin.call(productionOrders.get, { id: orderId })).toMatchObject({ shortBy: 0 });
  expect(await undo('voidReturn', hardened.id)).toMatchObject(refusal('sentOn', 'Harden'));
  expect(await undo('void', again.id)).toMatchObject(done);
  expect(await undo('void', again.id)).toMatchObject(refusal('voided'));
  expect(await admin.attempt(dispatching.receive, { id: again.id, good: 1 })).toMatchObject(refusal('voided'));

  const ground = await make.report(plans[0].id, 50);
  const plating = await send(steps[2].id, 50);
  const unworked = await receive(plating.id, { unworked: 20 });
  const second = await send(steps[2].id, 20);
  const plated = await receive(plating.id, { good: 30 });
  const inspection = await admin.call(lotActions.inspect, { lotId: plated.lotId, accepted: 30 });
  expect(await undo('voidReturn', hardened.id)).toMatchObject({ error: 'production.error.workedFurther' });
  expect(await undo('voidReturn', unworked.id)).toMatchObject(refusal('sentOn', 'Plate'));
  expect(await undo('voidReturn', plated.id)).toMatchObject({ error: 'production.error.lotMovedOn' });
  expect(await undo('void', plating.id)).toMatchObject(refusal('hasReturns'));

  await admin.call(lotActions.voidQuality, { id: inspection.id, reason });
  expect(await undo('voidReturn', plated.id)).toMatchObject(done);
  expect(await undo('voidReturn', plated.id)).toMatchObject({ error: 'production.error.alreadyVoided' });
  expect((await admin.call(outsourcing.out, {})).rows).toMatchObject([{ piecesOut: 30, amount: 0 }, { piecesOut: 20 }]);
  expect(await undo('void', second.id)).toMatchObject(done);
  expect(await undo('voidReturn', unworked.id)).toMatchObject(done);
  expect(await undo('void', plating.id)).toMatchObject(done);
  await admin.call(reporting.void, { id: ground.id, reason });
  expect(await undo('voidReturn', hardened.id)).toMatchObject(done);
  expect(await undo('void', hardening.id)).toMatchObject(done);

  const untouched = { good: 0, scrap: 0, piecesOut: 0 };
  expect(await admin.call(productionOrders.get, { id: orderId })).toMatchObject({
    reported: 0,
    steps: [untouched, untouched, untouched],
  });
  await admin.call(orderActions.cancel, { id: orderId, reason });
  expect(await admin.attempt(dispatching.send, { lines: [{ stepId: steps[0].id, quantity: 1 }] })).toMatchObject({
    error: 'production.error.wrongStatus',
  });
});

test('a return is corrected in place, as far as later bookings allow', async () => {
  const { admin, order, send, receive, ready } = await startOutsourcing();
  const { id: orderId, steps } = await order(['out:Anodise']);
  const { id, code } = await send(steps[0].id, 100);
  const correct = (returned: { id: number }, form: object) =>
    admin.attempt(dispatching.correct, { id: returned.id, correction: 'Recounted', ...form });
  const figures = async () => {
    const [{ piecesOut: out, amount }] = (await admin.call(outsourcing.all, {})).rows;
    const { reported, shortBy, steps: now } = await admin.call(productionOrders.get, { id: orderId });
    return { out, amount, reported, shortBy, scrap: now[0].scrap, stepOut: now[0].piecesOut };
  };
  const back = await receive(id, { good: 80, closeShort: true, reason: 'Not found' });
  await admin.call(lotActions.inspect, { lotId: back.lotId, accepted: 60 });

  expect(await correct(back, { good: 59 })).toMatchObject({ error: 'production.error.lotNeeds' });
  expect(await correct(back, { good: 101 })).toMatchObject(refusal('moreThanOut', 'Only 100'));
  expect(await correct(back, { good: 80, scrap: 1 })).toMatchObject(refusal('whyLost'));
  expect(await correct(back, {})).toMatchObject(refusal('voidInstead'));
  expect(await figures()).toEqual({ out: 0, amount: 100.4, reported: 80, shortBy: 20, scrap: 20, stepOut: 0 });
  expect(await correct(back, { good: 60 })).toMatchObject({ code: 200 });
  expect(await figures()).toEqual({ out: 40, amount: 75.3, reported: 60, shortBy: 0, scrap: 0, stepOut: 40 });

  const unworked = await receive(id, { unworked: 40 });
  await correct(unworked, { good: 40 });
  expect([await figures(), await ready()]).toMatchObject([{ out: 0, amount: 125.5, reported: 100 }, []]);
  await correct(unworked, { unworked: 30 });
  expect([await figures(), await ready()]).toMatchObject([{ out: 10, amount: 75.3, reported: 60 }, [30]]);
  expect((await admin.call(productionOrders.get, { id: orderId })).timeline.map(({ what }) => what)).toContain(
    `Corrected a return on ${code}. Lost: 20 → 0`,
  );
});

test('pieces that need an inspection go out, and go on after their return, only once they have passed it', async () => {
  const { admin, make, order, send, receive, ready } = await startOutsourcing();
  const { steps, plans } = await order(['Mill', 'out:Harden', 'Grind'], { inspected: true });
  const pass = async (accepted: number) => {
    const [waiting] = (await admin.call(checks.between, {})).rows;
    await admin.call(checks.inspect, { reportId: waiting.id, accepted });
    return waiting;
  };

  await make.report(plans[0].id, 50);
  expect(await ready()).toEqual([]);
  await pass(50);
  expect(await ready()).toEqual([50]);
  const back = await receive((await send(steps[1].id, 50)).id, { good: 50 });
  await expect(make.report(plans[1].id, 1)).rejects.toMatchObject({ error: 'check.error.awaitsInspection' });
  expect(await pass(30)).toMatchObject({ machineName: 'Brightcoat' });
  await make.report(plans[1].id, 30);
  expect(await admin.attempt(dispatching.voidReturn, { id: back.id, reason })).toMatchObject({
    error: 'check.error.inspectedAlready',
  });
});

test('one note carries several orders, and each person sees their own orders and only the prices that they may', async () => {
  const { admin, given, order, supplier } = await startOutsourcing();
  const [milling, turning] = [await given.org('Milling'), await given.org('Turning')];
  const other = await admin.call(suppliers.add, { name: 'Second Source' });
  const ours = await order(['out:Anodise'], { orgId: milling });
  const theirs = await order(['out:Anodise'], { orgId: turning, supplier: other });
  const lines = [ours, theirs].map(({ steps }) => ({ stepId: steps[0].id, quantity: 10 }));
  const keeper = await given.user({ role: 'storekeeper' });
  const permissions = ['list', 'dispatch', 'receive', 'price'].map((action) => `production:outsource:${action}`);
  const miller = await given.user({ permissions, dataScope: '3', orgId: milling });
  const form = { supplierId: supplier.id, lines };

  expect(await keeper.attempt(dispatching.send, { lines })).toMatchObject(refusal('whichSupplier'));
  expect(await keeper.attempt(dispatching.send, { lines: [lines[0], lines[0]] })).toMatchObject({
    fields: { lines: 'List each operation only once' },
  });
  expect(await keeper.attempt(dispatching.send, { lines: [{ ...lines[0], price: 1 }] })).toMatchObject({ code: 403 });
  expect(await miller.attempt(dispatching.send, form)).toMatchObject({ code: 403 });
  expect((await miller.call(outsourcing.ready, {})).rows).toMatchObject([{ orderId: ours.id, price: 1.255 }]);
  expect((await admin.call(outsourcing.all, {})).total).toBe(0);

  const { id, code, ids } = await keeper.call(dispatching.send, form);
  await keeper.call(dispatching.receive, { id: ids[0], good: 4 });
  expect(await miller.attempt(dispatching.receive, { id: ids[1], good: 1 })).toMatchObject({ code: 403 });
  expect(await keeper.attempt(dispatching.change, { id: ids[0], price: 9, reason })).toMatchObject({ code: 403 });
  const hidden = { price: null, amount: null };
  expect(await keeper.call(outsourcing.note, { id })).toMatchObject({ code, lines: [hidden, hidden], hiddenLines: 0 });
  expect(await miller.call(outsourcing.note, { id })).toMatchObject({ lines: [{ amount: 5.02 }], hiddenLines: 1 });
  expect((await keeper.call(outsourcing.returns, {})).rows).toMatchObject([hidden]);
  expect((await keeper.call(outsourcing.all, { price: 1.255 })).total).toBe(0);
  expect((await admin.call(outsourcing.all, { price: 1.255 })).total).toBe(2);
  for (const route of Object.values(outsourcingExports)) {
    const prices = async (client) => readSheet(await client.download(route)).rows.map((row) => row['Unit price']);
    expect([await prices(admin), (await prices(keeper)).filter(Boolean)]).toEqual([
      expect.arrayContaining([1.255]),
      [],
    ]);
  }

  expect(await keeper.call(find.scan, { text: code.toLowerCase() })).toMatchObject({
    kinds: ['dispatchNote'],
    hit: { code, detail: expect.stringContaining('16 at the supplier') },
  });
  expect(await miller.call(find.search, { text: code })).toMatchObject([
    { kind: 'dispatchNote', hits: [{ detail: expect.stringContaining('6 at the supplier') }] },
  ]);
});

test('late paper keeps its own time, and an overdue dispatch has an alarm until it is back', async () => {
  const { admin, services, pass, order, send, receive } = await startOutsourcing({ at: '2026-03-30T02:00:00Z' });
  const stepId = (await order(['out:Anodise'])).steps[0].id;
  const trySend = (sentAt: string) => admin.attempt(dispatching.send, { sentAt, lines: [{ stepId, quantity: 1 }] });
  const pending = async () =>
    (await admin.call(alarms.list, { kind: 'dispatchOverdue', status: 'pending' })).rows.map(({ content }) => content);
  const sweep = () => sweepAlarms({ services, signal: new AbortController().signal });

  expect(await trySend('2026-03-30 11:00:00')).toMatchObject(refusal('inFuture'));
  expect(await trySend('2025-03-30 09:00:00')).toMatchObject(refusal('beforeOrder'));
  const recent = await send(stepId, 30);
  const old = await send(stepId, 20, { sentAt: '2026-03-20 09:00:00' });
  expect(await pending()).toEqual([expect.stringMatching(`Brightcoat .* × 20 .* 2026-03-25 on ${old.code}`)]);
  expect((await admin.call(outsourcing.out, {})).rows).toMatchObject([
    { code: old.code, state: 'overdue', daysOverdue: 5 },
    { code: recent.code, state: 'out', promisedOn: '2026-04-04', daysOverdue: 0 },
  ]);
  const tryReceive = (returnedAt: string) => admin.attempt(dispatching.receive, { id: old.id, good: 1, returnedAt });
  expect(await tryReceive('2026-03-20 08:59:00')).toMatchObject(refusal('beforeSending'));
  const inMarch = await receive(old.id, { good: 15, returnedAt: '2026-03-24 15:00:00' });
  expect((await admin.call(outputReports.list, {})).rows).toMatchObject([{ day: '2026-03-24' }]);
  expect(await pending()).toEqual([expect.stringContaining('× 5')]);
  await receive(old.id, { good: 5 });
  expect(await pending()).toEqual([]);

  await pass(5 * day + 13 * hour);
  await sweep();
  expect(await pending()).toEqual([]);
  await pass(2 * hour);
  await sweep();
  expect(await pending()).toEqual([expect.stringContaining(recent.code)]);
  await admin.call(dispatching.change, { id: recent.id, promisedOn: '2026-04-08', reason: 'Their line is down' });
  expect(await pending()).toEqual([]);

  await admin.call(months.close, { month: '2026-03' });
  await admin.call(dispatching.voidReturn, { id: inMarch.id, reason });
  expect(await pending()).toEqual([expect.stringContaining('× 15')]);
  expect(await trySend('2026-03-31 09:00:00')).toMatchObject({ error: 'month.error.closed' });
  await receive(old.id, { good: 1, returnedAt: '2026-03-24 15:00:00' });
  expect((await admin.call(outputReports.list, {})).rows[0]).toMatchObject({
    good: 1,
    day: expect.stringMatching('2026-04'),
  });
});

test("a trace goes through a supplier's work to the operations before it, and starts from a dispatch note", async () => {
  const { admin, pass, make, order, send, receive } = await startOutsourcing();
  const { steps, plans } = await order(['Mill', 'out:Anodise', 'Engrave']);
  const mill = (materialBatch: string) => make.report(plans[0].id, 50, { materialBatch });
  await mill('H1');
  const first = await send(steps[1].id, 50);
  await pass(2 * hour);
  await mill('Milled while the first were away');
  await pass(2 * hour);
  await receive(first.id, { good: 50 });
  await pass(2 * hour);
  const early = await make.report(plans[1].id, 50);
  await pass(hour);
  const second = await send(steps[1].id, 50);
  expect(await admin.call(trace.dispatch, { code: second.code })).toMatchObject({
    lines: [{ state: 'out' }],
    lots: [],
  });
  await receive(second.id, { good: 50 });
  await pass(2 * hour);
  const late = await make.report(plans[1].id, 50);

  expect((await admin.call(trace.lot, { lot: early.lotCode })).work).toMatchObject([
    { operation: 'Mill', materialBatch: 'H1', dispatchCode: null },
    {
      operation: 'Anodise',
      machineName: 'Brightcoat',
      dispatchCode: first.code,
      startAt: '2026-03-10 10:00:00',
      endAt: '2026-03-10 14:00:00',
    },
    { operation: 'Engrave', own: true },
  ]);
  const lotsOf = async ({ code }) => (await admin.call(trace.dispatch, { code })).lots.map(({ lotCode }) => lotCode);
  expect([await lotsOf(first), await lotsOf(second)]).toEqual([[early.lotCode], [late.lotCode]]);
  expect(await admin.call(trace.find, { keyword: first.code.toLowerCase() })).toMatchObject({
    exact: true,
    dispatches: [{ dispatchCode: first.code, supplierName: 'Brightcoat' }],
  });
  expect(await admin.attempt(trace.dispatch, { code: 'WX0' })).toMatchObject({ code: 404 });
});
