import { expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { firstSteps } from '@shared/boards/first-steps';
import { approvalKinds, approvals, approvalStatuses } from '@shared/crib/approvals';
import { cabinets } from '@shared/stock/cabinets';
import { counts } from '@shared/crib/counts';
import { deliveries } from '@shared/alarms/deliveries';
import { cabinetOrderStatuses, cabinetOrderTypes } from '@shared/crib/order-flow';
import { months } from '@shared/plant/months';
import { purchaseOrderStatuses } from '@shared/purchasing/order-flow';
import { purchaseOrders } from '@shared/purchasing/orders';
import { fills } from '@shared/stock/fills';
import { recipients } from '@shared/alarms/recipients';
import { regrinding, regrindStages } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import { shifts } from '@shared/plant/shifts';
import { statistics } from '@shared/boards/statistics';
import { stockCheck } from '@shared/stock/stock-check';
import { storage } from '@shared/crib/storage';
import { tools } from '@shared/crib/tools';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { wall } from '@shared/boards/wall';
import { demoAccounts, demoPassword, demoSupplier } from '@shared/system/demo';
import { session } from '@shared/system/session';
import { productionOrderStatus } from '@shared/production/flow';
import { productionDayAt } from '@shared/plant/production-day';
import { productionOrders } from '@shared/production/orders';
import { reminderTotals } from '@shared/production/reminders';
import { users } from '@shared/system/users';
import { day } from '@shared/core/time';
import { kits } from '@shared/tooling/kits';
import { toolNeed } from '@shared/tooling/tool-need';
import { stores } from '@shared/stock/stores';
import { toolsDue } from '@shared/tooling/due';
import { calendarOf } from '@server/plant/calendar';
import { alarms as alarmsModule } from '@server/alarms/module';
import { catalogue as catalogueModule } from '@server/catalogue/module';
import { crib as cribModule } from '@server/crib/module';
import { plant as plantModule } from '@server/plant/module';
import { production as productionModule } from '@server/production/module';
import { stock as stockModule } from '@server/stock/module';
import { tooling as toolingModule } from '@server/tooling/module';
import { endpointsOf } from '@server/core/module';
import { onPostgres } from '../../support/databases';
import { isLong } from '../../support/long-run';
import { startShop } from '../../support/shop';

// Filling PostgreSQL takes over half a minute.
const tooSlow = onPostgres() && !isLong;

test.skipIf(tooSlow)(
  'the demo agrees with its ledger and has something in every queue, even as a month begins on a Sunday',
  { timeout: 180_000 },
  async () => {
    // 00:00:30 in the factory.
    const { admin, anonymous, database } = await startShop({ demo: true, at: '2026-02-28T16:00:30Z' });
    /** The values that a list has in one column. */
    const seen = async (list, column, query = {}) =>
      new Set((await admin.call(list, { pageSize: 1000, ...query })).rows.map((row) => row[column]));

    expect((await admin.call(stockCheck, {})).differences).toEqual([]);
    const lists = endpointsOf({
      modules: [alarmsModule, plantModule, catalogueModule, stockModule, cribModule, toolingModule],
    }).filter(({ kind, route }) => kind === 'read' && 'table' in route);
    expect(lists.length).toBeGreaterThan(25);
    for (const { route } of lists) {
      // No job starts on this Sunday, so the page opens on three days.
      const asked = route === kits.starting ? { hours: 72 } : {};
      expect.soft((await admin.call(route, asked)).total, route.path).toBeGreaterThan(0);
    }

    expect((await admin.call(firstSteps.get, {})).shown).toBe(false);
    // Forty, a supplier's user, and the test's own administrator.
    expect((await admin.call(users.list, {})).total).toBe(42);
    expect((await admin.call(cabinets.list, {})).total).toBe(6);
    expect(await seen(cabinets.list, 'bankCount')).toContain(1);
    expect(await seen(shifts.list, 'overnight')).toContain(true);

    expect(await seen(approvals.list, 'kind', { status: 'unapproved' })).toEqual(new Set(approvalKinds.values));
    expect(await seen(approvals.list, 'status', { open: true })).toContain('rejected');
    expect(await seen(approvals.list, 'status')).toEqual(new Set(approvalStatuses.values));
    expect(await seen(cabinetOrders.list, 'type')).toEqual(new Set(cabinetOrderTypes.values));
    expect(await seen(cabinetOrders.list, 'status')).toEqual(new Set(cabinetOrderStatuses.values));
    expect((await admin.call(cabinetOrders.list, { abnormal: true })).total).toBe(1);
    expect(await seen(alarms.list, 'status')).toEqual(new Set(['pending', 'manual', 'automatic']));
    expect(await seen(alarms.list, 'kind', { status: 'pending' })).toEqual(
      new Set([
        'lowStock',
        'belowMinimum',
        'toolShort',
        'returnFull',
        'toolOverdue',
        'calibrationDue',
        'dispatchOverdue',
        'deliveryOverdue',
        'orderToApprove',
        'repeatedBreakage',
        'wrongFill',
        'discrepancy',
        'auditFailed',
      ]),
    );
    expect((await admin.call(toolNeed.shortages, {})).rows).toMatchObject([{ partName: '夹爪手指', orders: 1 }]);
    expect([...(await seen(toolsDue.list, 'state'))]).toEqual(expect.arrayContaining(['soon', 'later']));
    const shelved = (await admin.call(stores.list, { condition: 'used', pageSize: 100 })).rows;
    expect(shelved.filter(({ lifeLeft }) => lifeLeft).length).toBeGreaterThan(0);
    expect(await seen(purchaseOrders.list, 'status')).toEqual(new Set(purchaseOrderStatuses.values));
    expect(await seen(fills.list, 'status')).toEqual(new Set(['open', 'done', 'dropped']));
    expect(await seen(counts.list, 'status')).toEqual(new Set(['counting', 'submitted', 'finished']));
    expect(await seen(storage.list, 'storage')).toEqual(new Set(['personal', 'public']));
    expect(await seen(tools.holdings, 'overdue')).toEqual(new Set([false, true]));
    expect(await seen(regrinding.list, 'stage')).toEqual(new Set(regrindStages.values));
    expect([...(await seen(returns.list, 'nextStep'))]).toEqual(
      expect.arrayContaining(['audit', 'collect', 'putBack', 'resolve']),
    );

    const today = await admin.call(statistics, {});
    expect(today.days).toEqual(['2026-03-01']);
    for (const figure of [
      today.takes.taken[0],
      today.takes.returned[0],
      today.scrap.value,
      today.alarms.byKind.lowStock,
    ])
      expect(figure).toBeGreaterThan(0);

    const ledger = await database.reader.selectFrom('movement').selectAll().orderBy('id').execute();
    expect([...new Set(ledger.map(({ action }) => action))]).toEqual(
      expect.arrayContaining(['opening', 'receive', 'transfer', 'sendBack', 'receiveBack', 'giveUp', 'lose', 'void']),
    );
    const recorded = ledger.map(({ recordedAt }) => recordedAt);
    expect(recorded).toEqual(recorded.toSorted((a, b) => a - b));
    expect(ledger.filter((one) => one.action === 'take' && one.occurredAt < one.recordedAt)).toHaveLength(3);
    expect(ledger.filter(({ postedAt }) => postedAt !== null)).toMatchObject([{ action: 'take' }]);
    expect((await admin.call(months.list, {})).rows).toMatchObject([
      { month: '2026-03', status: 'running' },
      { month: '2026-02', status: 'open' },
      { month: '2026-01', closedAt: '2026-02-05 00:15:00', closedBy: '' },
      { month: '2025-12', status: 'closed' },
      { month: '2025-11', closedAt: '2025-12-02 16:00:00', closedBy: expect.stringMatching(/./) },
    ]);
    const received = ledger.filter(({ action }) => action === 'receive');
    const prices = new Set(received.map(({ productId, value, quantity }) => `${productId} ${value / quantity}`));
    expect(prices.size).toBeGreaterThan(new Set(received.map(({ productId }) => productId)).size);

    const board = await admin.call(wall, {});
    expect([board.onHand, board.inUse, board.takenToday, board.lowCount].every((figure) => figure > 0)).toBe(true);
    expect(board.latest[0].occurredAt <= board.at).toBe(true);

    // Filling it is slow, so this test also covers its accounts, and that it never opens as a real factory.
    for (const username of [...demoAccounts, demoSupplier])
      expect(await anonymous.attempt(session.signIn, { username, password: demoPassword })).toMatchObject({
        code: 200,
      });
    await expect(startShop({ location: database.location })).rejects.toMatchObject({ key: 'desktop.error.isADemo' });

    // Nothing can leave the machine.
    const { rows } = await admin.call(recipients.list, {});
    expect(new Set(rows.flatMap(({ ways }) => ways))).toEqual(new Set(['console', 'desktop']));
    expect(await seen(deliveries.list, 'way')).toEqual(new Set(['console', 'desktop']));
    expect(await database.reader.selectFrom('channel').select('way').where('enabled', '=', 1).execute()).toEqual([]);
  },
);

test.skipIf(tooSlow)(
  'the demo is in the middle of production, even as the first shift of a Sunday begins',
  { timeout: 180_000 },
  async () => {
    // 07:00:30 in the factory.
    const { admin, db, clock, act } = await startShop({ demo: true, at: '2026-02-28T23:00:30Z' });
    const { now } = clock;
    const today = productionDayAt(await act(calendarOf), now).day;
    const all = <Table extends Parameters<typeof db.selectFrom>[0]>(table: Table) =>
      db.selectFrom(table).selectAll().execute();

    for (const [queue, total] of Object.entries(await admin.call(reminderTotals, {})))
      expect.soft(total, queue).toBeGreaterThan(0);
    for (const { route } of productionModule.endpoints.filter((one) => one.kind === 'read' && 'table' in one.route))
      if (route.input.safeParse({}).success)
        expect.soft((await admin.call(route, {})).total, route.path).toBeGreaterThan(0);

    const orders = await all('productionOrder');
    expect(new Set(orders.map(({ status }) => status))).toEqual(new Set(Object.values(productionOrderStatus)));
    expect(new Set((await all('productionWorkOrder')).map(({ status }) => status)).size).toBe(4);
    const open = orders.filter(({ closedAt }) => !closedAt);
    expect(open.filter(({ dueDate }) => dueDate < today).length).toBeGreaterThan(2);
    expect(open.filter(({ priority }) => priority === 'urgent').length).toBeGreaterThan(2);
    expect(orders.filter(({ shipped }) => shipped > 0).length).toBeGreaterThan(15);

    const planned = await all('productionPlan');
    const running = planned.filter(({ startAt, endAt }) => startAt <= now && now < endAt);
    expect(new Set(running.map(({ machineId }) => machineId)).size).toBe(9);
    const operator = (await all('user')).find(({ userName }) => userName === 'operator');
    expect(running.map(({ operatorId }) => operatorId)).toContain(operator.id);
    expect(planned.some(({ endAt }) => endAt > now + 7 * day)).toBe(true);
    const overlapping = planned.filter((one) =>
      planned.some(
        (other) =>
          other !== one && other.machineId === one.machineId && other.startAt < one.endAt && other.endAt > one.startAt,
      ),
    );
    expect(overlapping).toHaveLength(2);

    const withTools = new Set((await all('movement')).map(({ orderId }) => orderId));
    expect(orders.filter(({ id }) => withTools.has(id)).length).toBeGreaterThan(15);

    const reports = await all('outputReport');
    expect(reports.filter((report) => report.day === today && report.isFinal).length).toBeGreaterThan(3);
    expect(reports.filter(({ voidedAt }) => voidedAt)).toHaveLength(1);
    expect(reports.filter(({ correctReason }) => correctReason)).toHaveLength(1);
    expect((await admin.call(productionOrders.list, { short: true })).total).toBeGreaterThan(0);
    const lots = await all('lot');
    expect(lots.filter(({ held }) => held)).toHaveLength(1);
    expect(lots.some(({ rework }) => rework > 0)).toBe(true);
    expect(new Set((await all('lotBooking')).flatMap(({ defects }) => JSON.parse(defects))).size).toBeGreaterThan(4);
  },
);
