import { setTimeout } from 'node:timers/promises';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { tryThis } from '@shared/app/try-this';
import { dashboard } from '@shared/boards/dashboard';
import { overview } from '@shared/boards/overview';
import { simulation } from '@shared/cabinet-link/link';
import { day, hour } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { oeeReport } from '@shared/production/oee';
import { productionOrders } from '@shared/production/orders';
import { reminderTotals } from '@shared/production/reminders';
import { schedule } from '@shared/production/schedule';
import { cabinets } from '@shared/stock/cabinets';
import { stockCheck } from '@shared/stock/stock-check';
import { demoAccounts } from '@shared/system/demo';
import { trace } from '@shared/tooling/trace';
import { startLiveShop } from '@server/app/demo/live/shop';
import { createCabinetLink } from '@server/cabinet-link/link';
import { onPostgres } from '../../support/databases';
import { isLong } from '../../support/long-run';
import { startShop, type Shop } from '../../support/shop';

/** Starts the link as the desktop app does. The shop's pauses pass on the test's clock, as many as `play` allows. */
async function openAlive({ services, clock, admin }: Shop) {
  let rounds = 0;
  async function rest(milliseconds: number, signal: AbortSignal) {
    do await setTimeout(5);
    while (!signal.aborted && rounds === 0);
    rounds = Math.max(rounds - 1, 0);
    clock.advance(milliseconds);
  }
  const options = { host: '127.0.0.1', simulate: true };
  const link = createCabinetLink(services, options, async (...given) => startLiveShop(...given, rest));
  onTestFinished(link.stop);
  await link.start();
  expect(link.addresses(), 'the start does not wait for the simulation').toEqual([]);
  await expect.poll(async () => (await admin.call(cabinets.list, { online: true })).total, { timeout: 30_000 }).toBe(6);

  async function play(count: number) {
    rounds = count;
    await expect.poll(() => rounds, { timeout: 300_000 }).toBe(0);
  }
  return { link, play };
}

/** The rows that wait for a visitor. */
async function queuesOf({ db }: Shop) {
  const tool = db.selectFrom('tool').select(['id', 'status', 'place']);
  const queues = {
    tools: tool.where('status', 'in', ['inUse', 'personalStorage', 'publicStorage', 'unconfirmed']),
    lots: db.selectFrom('lot').select(['id', 'awaiting', 'stocked']),
    cabinetOrders: db.selectFrom('workOrder').select(['id', 'status']),
    orders: db.selectFrom('productionOrder').select(['id', 'status']),
    requests: db.selectFrom('productionWorkOrder').select(['id', 'status']),
  };
  const rows: string[] = [];
  for (const [name, query] of Object.entries(queues))
    for (const row of await query.execute()) rows.push(`${name} ${JSON.stringify(row)}`);
  return rows;
}

const alarmsOf = ({ db }: Shop) => db.selectFrom('alarm').select(['id', 'kind', 'endedAt']).orderBy('id').execute();

const troubleOf = ({ db }: Shop) =>
  db.selectFrom('cabinetEvent').select(['type', 'cause']).where('status', 'not in', ['applied', 'confirmed']).execute();

async function actionsSince({ db }: Shop, at: number) {
  const movements = await db.selectFrom('movement').select('action').where('occurredAt', '>', at).execute();
  return [...new Set(movements.map(({ action }) => action))];
}

test.skipIf(onPostgres() || !isLong)(
  "the live demo goes on gently, leaves the visitor's work alone, and carries on weeks later",
  { timeout: 600_000 },
  async () => {
    const logged: string[] = [];
    const log = pino({ level: 'debug' }, { write: (line) => void logged.push(line) });
    const failedChores = () => logged.filter((line) => line.includes('a chore of'));
    const shop = await startShop({ demo: true, log });
    const { admin, clock, db, database } = shop;
    const began = clock.now;
    const [queues, alarms, trouble] = [await queuesOf(shop), await alarmsOf(shop), await troubleOf(shop)];
    const [before, { output }] = [await admin.call(dashboard, {}), await admin.call(overview.today, {})];
    const reminders = await admin.call(reminderTotals, {});
    const accounts = await db.selectFrom('user').selectAll().where('userName', 'in', demoAccounts).execute();
    const as = (name: string) => shop.as(accounts.find(({ userName }) => userName === name).id);

    // What it suggests is there for whoever it is suggested to.
    const offered = {};
    for (const name of demoAccounts) {
      const visitor = await as(name);
      const records = await visitor.call(tryThis, {});
      offered[name] = Object.keys(records).filter((key) => records[key]);
      if (records.order) await visitor.call(productionOrders.get, { id: records.order.id });
      if (!records.lot) continue;
      const traced = await visitor.call(trace.lot, { lot: records.lot });
      expect([traced.tools.length > 0, traced.shipments.length > 0]).toEqual([true, true]);
    }
    expect(offered).toMatchObject({ supervisor: ['take', 'product', 'order', 'lot'], attendant: ['take', 'product'] });
    expect(offered['planner']).not.toContain('take');

    const { link, play } = await openAlive(shop);
    expect(link.addresses()).toEqual([expect.stringMatching(/^mqtt:\/\/127\.0\.0\.1:(?!1883$)\d+$/)]);

    // About three hours.
    await play(260);
    expect(failedChores()).toEqual([]);
    expect(await troubleOf(shop)).toEqual(trouble);
    const after = await admin.call(dashboard, {});
    const today = await admin.call(overview.today, {});
    expect
      .soft(await actionsSince(shop, began))
      .toEqual(expect.arrayContaining(['take', 'return', 'park', 'takeAgain', 'load', 'auditPass', 'collect']));
    const takes = db.selectFrom('movement').select('stepId').where('action', '=', 'take');
    expect((await takes.where('occurredAt', '>', began).execute()).map(({ stepId }) => stepId)).not.toContain(null);
    expect(after.takenToday).toBeGreaterThan(before.takenToday + 5);
    expect(after.takenToday).toBeLessThanOrEqual(40);
    expect(after.onHand).toBeGreaterThan(before.onHand - 40);
    expect([after.lowCount, after.belowMinimum]).toEqual([before.lowCount, before.belowMinimum]);
    expect(today.output).toBeGreaterThan(output + 20);
    expect(today.output).toBeLessThan(today.plannedByNow + 60);
    expect(await admin.call(reminderTotals, {})).toEqual(reminders);
    expect(await queuesOf(shop)).toEqual(expect.arrayContaining(queues));

    // A take at the console opens the door, for the one who booked it.
    const [supervisor, attendant] = [await as('supervisor'), await as('attendant')];
    const slots = db.selectFrom('slot').select(['id', 'position']).where('cabinetId', '=', 1).where('onHand', '>', 5);
    const slot = await slots.orderBy('id').executeTakeFirstOrThrow();
    await supervisor.call(tools.take, { slotId: slot.id, quantity: 1 });
    await expect
      .poll(() => supervisor.call(simulation.door, {}), { timeout: 10_000 })
      .toMatchObject({ door: { slot: `铣削1号柜 ${slot.position}` } });
    expect(await attendant.call(simulation.door, {})).toEqual({ door: null });

    // The computer sleeps.
    clock.advance(2 * hour);
    await link.review();
    expect(await alarmsOf(shop)).toEqual(alarms);
    await link.stop();

    const at = new Date(began + 20 * day).toISOString();
    const later = await startShop({ demo: true, location: database.location, at, log });
    const reopened = await openAlive(later);
    await reopened.play(40);
    expect(await actionsSince(later, Date.parse(at))).toEqual(expect.arrayContaining(['take', 'return']));
    expect((await later.admin.call(overview.today, {})).output).toBeGreaterThan(10);

    const sinceReopened = await later.admin.call(oeeReport.totals, { beginTime: at.slice(0, 10) });
    expect([sinceReopened.running > 0, sinceReopened.idle > 0]).toEqual([true, true]);

    // Its repeat orders are closed when their time is up, and others follow.
    later.clock.advance(3 * day);
    await reopened.play(40);
    const repeats = later.db.selectFrom('productionOrder').select('status').where('createdAt', '>', Date.parse(at));
    expect((await repeats.orderBy('id').execute()).map(({ status }) => status)).toEqual([3, 3, 2, 2]);
    expect((await alarmsOf(later)).filter(({ kind }) => kind === 'cabinetOffline')).toEqual([]);
    expect(failedChores()).toEqual([]);
    expect(await troubleOf(later)).toEqual(trouble);
    const signedInAgain = await later.as(later.admin.id);
    expect((await signedInAgain.call(stockCheck, {})).differences).toEqual([]);
  },
);

test.skipIf(onPostgres() || !isLong)(
  'scheduling everything saves the order at risk, and the live demo then works to the new plans',
  { timeout: 600_000 },
  async () => {
    const logged: string[] = [];
    const log = pino({ level: 'debug' }, { write: (line) => void logged.push(line) });
    const shop = await startShop({ demo: true, log });
    const { admin, db } = shop;
    const { order } = await admin.call(tryThis, {});
    const verdict = async () => (await admin.call(productionOrders.get, { id: order.id })).verdict;
    expect(await verdict()).toBe('atRisk');

    const { token, late } = await admin.call(schedule.preview, {});
    expect(late.after).toBeLessThan(late.before);
    expect((await admin.call(schedule.accept, { token })).added).toBeGreaterThan(5);
    expect([await verdict(), (await admin.call(reminderTotals, {})).djhQty]).toEqual(['onCourse', 0]);

    const { play } = await openAlive(shop);
    await play(260);
    expect(logged.filter((line) => line.includes('a chore of'))).toEqual([]);
    const worked = db.selectFrom('productionPlan').select('id').where('operatorId', 'is', null).where('good', '>', 0);
    expect(await worked.execute()).not.toEqual([]);
  },
);

test('a real factory has nothing to try', async () => {
  const { admin } = await startShop();
  expect(await admin.attempt(tryThis, {})).toMatchObject({ error: 'link.error.notADemo' });
});
