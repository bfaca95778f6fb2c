import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { workCalendar } from '@shared/plant/calendar';
import { downtimes } from '@shared/plant/downtime';
import { months } from '@shared/plant/months';
import { movements } from '@shared/crib/movements';
import { statement } from '@shared/stock/statement';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { outputReports } from '@shared/production/output';
import { outsourcing } from '@shared/production/outsourcing';
import { backups } from '@shared/system/backups';
import { serverClock } from '@shared/system/clock';
import { operationLog } from '@shared/system/logs';
import { session } from '@shared/system/session';
import { day, formatTime, hour, minute } from '@shared/core/time';
import { pastTimeColumns } from '@server/system/clock/time-columns';
import { modules } from '@server/app/modules';
import { storedFactories, unpackFactory } from '../../fixtures/stored';
import { startApprovalsShop } from '../../support/approvals';
import { ledgerOf, startLinkedShop } from '../../support/cabinet';
import { clientOver } from '../../support/client';
import { onPostgres } from '../../support/databases';
import { outsourcingOf } from '../../support/outsourcing';
import { productionOf } from '../../support/production';
import { runCli } from '../../support/server-process';
import { password, startShop, type Shop } from '../../support/shop';
import { copiedToPostgres } from '../faults/stored-factory';

const year = 365 * day;
const shown = (time: number) => formatTime(time, 'Asia/Shanghai');

const signIn = async ({ anonymous, send }: Shop, username: string) =>
  clientOver(send, (await anonymous.call(session.signIn, { username, password })).access_token);

async function runJobs({ scheduler }: Shop) {
  await scheduler.tick();
  await scheduler.idle();
}

const rowsIn = async ({ db }: Shop, table: string) =>
  (await sql`select 1 from ${sql.id(table)}`.execute(db)).rows.length;

/** The columns that say that something happened later than a second from now. */
async function datedAhead({ db, clock }: Shop) {
  const ahead = [];
  for (const [table, column] of await pastTimeColumns({ db, modules })) {
    const later = sql`select 1 from ${sql.id(table)} where ${sql.id(column)} > ${clock.now + 1000} limit 1`;
    if ((await later.execute(db)).rows.length > 0) ahead.push(`${table}.${column}`);
  }
  return ahead;
}

/** A slot of ten. `setClock` makes the computer's clock wrong by so much, and signs the administrator in under it. */
async function start() {
  const shop = await startApprovalsShop();
  function setClock(wrongBy: number) {
    shop.clock.wrongBy = wrongBy;
    return signIn(shop, shop.admin.userName);
  }
  async function confirmLeap(wrongBy: number) {
    const admin = await setClock(wrongBy);
    await admin.call(serverClock.confirm, { today: shown(shop.clock.now + wrongBy).slice(0, 10) });
    return admin;
  }
  async function bringBack() {
    const admin = await setClock(0);
    return { admin, ...(await admin.call(serverClock.bringBack, { present: shown(shop.clock.now) })) };
  }
  return { ...shop, setClock, confirmLeap, bringBack, one: { slotId: shop.slotId, quantity: 1 } };
}

describe('a clock that is behind the books', () => {
  test('books nothing and names itself, while people still sign in and read', async () => {
    const shop = await start();
    const admin = await shop.setClock(-year);

    const refused = await admin.attempt(tools.take, shop.one);
    expect(refused.error).toBe('clock.error.behind');
    expect(refused.msg).toContain('clock says 2025-03-10 10:00, but the books already reach 2026-03-10 10:00');
    expect(await admin.call(serverClock.state)).toMatchObject({ trouble: 'behind', booksAt: '2026-03-10 10:00:00' });
    expect(await ledgerOf(admin)).toHaveLength(1);
    expect((await admin.attempt(serverClock.confirm, { today: '2025-03-10' })).error).toBe('clock.error.notALeap');
    await admin.call(session.refresh);

    await (await shop.setClock(0)).call(tools.take, shop.one);
    for (const log of ['signInLog', 'operationLog'] as const)
      expect(await shop.db.selectFrom(log).select('at').distinct().execute()).toEqual([{ at: shop.clock.now }]);
  });

  test('locks a name for ten minutes, not for a year', async () => {
    const shop = await start();
    const attempt = (given: string) =>
      shop.anonymous.attempt(session.signIn, { username: shop.admin.userName, password: given });
    for (let count = 0; count < 5; count += 1) await attempt('wrong');
    shop.clock.wrongBy = -year;

    expect((await attempt(password)).msg).toContain(' 10 min');
    shop.clock.advance(10 * minute);
    expect((await attempt(password)).code).toBe(200);
  });

  test('by a few minutes disturbs nobody, and what is booked next still comes after a count', async () => {
    const shop = await start();
    const count = await shop.startCount();
    shop.clock.advance(minute);
    await count.enter(10);
    shop.clock.wrongBy = -5 * minute;
    await shop.take(1);
    await shop.take(1);
    await count.submit();

    const booked = await shop.db.selectFrom('movement').select('occurredAt').orderBy('id').execute();
    const { countedAt } = await shop.db.selectFrom('countLine').select('countedAt').executeTakeFirstOrThrow();
    expect(booked.slice(1).map(({ occurredAt }) => occurredAt - Number(countedAt))).toEqual([1, 2]);
    expect([await shop.onHand(), await shop.openKeys()]).toEqual([8, []]);
    expect(await shop.admin.call(serverClock.state)).toMatchObject({ trouble: null });
  });

  test('on one of two servers keeps the ledger in order by minutes, and stops only that server by a day', async () => {
    const shop = await start();
    const other = await startShop({ location: shop.database.location });
    other.clock.wrongBy = -3 * minute;
    for (const { admin } of [shop, other, shop, other]) {
      for (const { clock } of [shop, other]) clock.advance(1000);
      await admin.call(tools.take, shop.one);
    }
    const times = (await shop.db.selectFrom('movement').select('occurredAt').orderBy('id').execute()).map(
      (row) => row.occurredAt,
    );
    expect(times.map((time) => time - times[0])).toEqual([0, 1000, 1001, 3000, 3001]);

    other.clock.wrongBy = -day;
    expect((await (await signIn(other, other.admin.userName)).attempt(tools.take, shop.one)).error).toBe(
      'clock.error.behind',
    );
    await shop.admin.call(tools.take, shop.one);
  });

  test('stops nobody if only the scheduled jobs ran while it was fast', async () => {
    const shop = await start();
    shop.clock.wrongBy = 8 * hour;
    await runJobs(shop);
    expect(await rowsIn(shop, 'jobLog')).toBeGreaterThan(0);
    await (await shop.setClock(0)).call(tools.take, shop.one);
  });
});

describe('a clock that has leapt forward', () => {
  test('books, purges and runs nothing until an administrator confirms the date', async () => {
    const shop = await start();
    await shop.take(1);
    const logged = await rowsIn(shop, 'operationLog');
    const admin = await shop.setClock(2 * year);
    await runJobs(shop);
    expect([await rowsIn(shop, 'operationLog'), await rowsIn(shop, 'jobLog')]).toEqual([logged, 0]);

    // Neither signing in nor a refusal makes the date true.
    for (let tries = 0; tries < 2; tries += 1)
      expect((await admin.attempt(tools.take, shop.one)).error).toBe('clock.error.ahead');
    const worker = await signIn(shop, shop.worker.userName);
    expect(await worker.call(serverClock.state)).toMatchObject({ trouble: 'ahead', now: '2028-03-09 10:00:00' });
    expect((await worker.attempt(serverClock.confirm, { today: '2028-03-09' })).code).toBe(403);
    expect((await admin.attempt(serverClock.confirm, { today: '2026-03-10' })).fields.today).toContain(
      'clock says 2028-03-09',
    );

    await admin.call(serverClock.confirm, { today: '2028-03-09' });
    await worker.call(tools.take, shop.one);
    await runJobs(shop);
    const { rows } = await admin.call(operationLog.list, {});
    expect(rows.filter(({ operTime }) => operTime < '2028')).toEqual([]);
    expect(rows.filter(({ title, status }) => title === 'Server clock' && !status)).toMatchObject([
      { operName: shop.admin.userName },
    ]);
  });

  test('is noticed at a start too, but a New Year shutdown of four weeks is not one', async () => {
    const { database, clock, one, admin } = await start();
    const after = (time: number) =>
      startShop({ location: database.location, at: new Date(clock.now + time).toISOString() });
    const take = async (time: number) =>
      (await (await signIn(await after(time), admin.userName)).attempt(tools.take, one)).error;
    expect([await take(year), await take(28 * day)]).toEqual(['clock.error.ahead', undefined]);
  });

  test('leaves no session of a year and no entry in the future once it is set right', async () => {
    const shop = await start();
    const ahead = await shop.confirmLeap(year);
    await shop.db.deleteFrom('job').where('task', '!=', 'purgeExpired').execute();
    await runJobs(shop);
    const admin = await shop.setClock(0);

    expect((await ahead.attempt(session.info)).code).toBe(401);
    await admin.call(tools.take, shop.one);
    await runJobs(shop);
    expect(await datedAhead(shop)).toEqual([]);
    shop.clock.wrongBy = year;
    expect((await ahead.attempt(session.info)).code).toBe(401);
    expect((await (await shop.setClock(year)).attempt(tools.take, shop.one)).error).toBe('clock.error.ahead');
  });

  test.skipIf(onPostgres())('rotates no backup, and dates one made by hand by the books', async () => {
    const shop = await start();
    await shop.admin.call(backups.configure, { folder: '', days: 1 });
    for (let count = 0; count < 5; count += 1) {
      await shop.admin.call(backups.create);
      shop.clock.advance(minute);
    }
    await shop.take(1);
    const admin = await shop.setClock(year);
    await runJobs(shop);

    expect(await admin.call(backups.create)).toMatchObject({ at: '2026-03-10 10:05:00' });
    expect((await admin.call(backups.state)).sqlite?.backups).toHaveLength(6);
  });

  test.skipIf(onPostgres())('is no matter in a demo that has lain unopened', async () => {
    const location = unpackFactory(storedFactories()[0]);
    const first = await startShop({ location });
    await first.db.updateTable('meta').set({ value: 'demo' }).where('key', '=', 'kind').execute();
    const { admin } = await startShop({ location, demo: true, at: '2026-09-01T02:00:00Z' });
    expect(await admin.call(serverClock.state)).toMatchObject({ trouble: null });
  });
});

test.each([-year, year])(
  'a cabinet keeps its events while the clock is wrong by %d ms, and they are booked at their true time',
  async (wrongBy) => {
    const { clock, device, slot, operator, kept, shop, link } = await startLinkedShop();
    const take = { type: 'take', slot: slot.slotId, quantity: 1, person: operator.id };
    clock.advance(minute);
    clock.wrongBy = wrongBy;
    await link.review();

    for (const seq of [1, 2]) {
      device.sendEvent({ ...take, seq });
      expect(await device.next('stored')).toMatchObject({ seq: 0 });
    }
    expect(await device.ask({ ...take, type: 'authorizeTake' })).toMatchObject({
      ok: false,
      message: expect.stringContaining('clock'),
    });
    expect([await rowsIn(shop, 'cabinetEvent'), await rowsIn(shop, 'alarm')]).toEqual([0, 0]);

    clock.advance(hour);
    clock.wrongBy = 0;
    for (const seq of [1, 2]) await device.report({ ...take, seq, sentAt: hour });
    expect(await kept()).toEqual([]);
    const booked = { action: 'take', occurredAt: '2026-03-10 10:01:00' };
    expect((await ledgerOf(shop.admin)).slice(1)).toMatchObject([booked, booked]);
  },
);

describe('a factory that was booked into the future', () => {
  test("gets back a supplier's promised date, and the day of a return", async () => {
    const shop = await start();
    await shop.admin.call(tools.take, shop.one);
    const ahead = await shop.confirmLeap(year);
    const then = { admin: { ...shop.admin, ...ahead }, clock: { ...shop.clock, now: shop.clock.now + year } };
    const { order, send, receive } = await outsourcingOf({ ...shop, ...then });
    const { id } = await send((await order(['out:Anodise'])).steps[0].id, 10);
    await receive(id, { good: 4 });
    shop.clock.advance(hour);

    await shop.setClock(0);
    const { admin } = await shop.bringBack();
    expect((await admin.call(outsourcing.out)).rows).toMatchObject([
      { sentAt: expect.stringContaining('2026-03-10'), promisedOn: '2026-03-15' },
    ]);
    expect((await admin.call(outputReports.list)).rows).toMatchObject([{ day: '2026-03-10' }]);
  });

  test('has the week and the breakdown that were entered meanwhile in force at once', async () => {
    const shop = await start();
    const { id: machineId } = await shop.given.machine();
    await shop.admin.call(tools.take, shop.one);
    shop.clock.advance(day);
    const ahead = await shop.confirmLeap(year);
    await ahead.call(tools.take, shop.one);
    await ahead.call(workCalendar.setWeek, { weekdays: [1, 2, 3] });
    await ahead.call(downtimes.add, { machineId, endAt: shown(shop.clock.now + year + 3 * hour), reason: 'Spindle' });
    shop.clock.advance(hour);

    const { admin } = await shop.bringBack();

    expect((await admin.call(workCalendar.month, {})).weeks).toMatchObject([{ weekdays: [1, 2, 3] }]);
    expect((await admin.call(downtimes.list, {})).rows).toMatchObject([
      { status: 'down', startAt: '2026-03-11 10:00:00', endAt: '2026-03-11 13:00:00' },
    ]);
  });

  test('gets its records back at their true times, after a backup, and works on', async () => {
    const shop = await start();
    const { clock, db, one, productId } = shop;
    await shop.admin.call(tools.take, one);
    clock.advance(day);
    const ahead = await shop.confirmLeap(year);
    await runJobs(shop);
    expect(await rowsIn(shop, 'month')).toBe(12);
    await ahead.call(tools.return, { productId, quantity: 1, reason: 'scrap' });
    clock.advance(hour);
    await ahead.call(tools.take, one);
    const make = productionOf({
      ...shop,
      admin: { ...shop.admin, ...ahead },
      clock: { ...clock, now: clock.now + year },
    });
    const { reportId, order } = await make.lot();
    await db
      .insertInto('pastCalendar')
      .values({
        untilDay: '2027-03-11',
        until: Date.parse('2027-03-11T00:00:00+08:00'),
        timeZone: 'Asia/Shanghai',
        shifts: '[]',
      })
      .execute();
    clock.advance(hour);
    await ahead.call(tools.return, { productId, quantity: 1, reason: 'scrap' });
    clock.advance(2 * day);

    const right = await shop.setClock(0);
    expect((await right.attempt(tools.take, one)).error).toBe('clock.error.behind');
    expect((await right.attempt(serverClock.bringBack, { present: '2026-03-13 20:00:00' })).error).toBe(
      'clock.error.differs',
    );
    const { admin, backup, movements: moved } = await shop.bringBack();

    const ledger = await ledgerOf(admin);
    expect([moved, ledger.slice(1).map(({ action, occurredAt }) => `${action} ${occurredAt}`)]).toEqual([
      3,
      [
        'take 2026-03-10 10:00:00',
        'return 2026-03-11 10:00:00',
        'take 2026-03-11 11:00:00',
        'return 2026-03-11 12:00:00',
      ],
    ]);
    expect(await datedAhead(shop)).toEqual([]);
    expect(await db.selectFrom('month').select('name').where('name', '>=', '2026-03').execute()).toEqual([]);
    expect(await db.selectFrom('pastCalendar').select('untilDay').execute()).toEqual([{ untilDay: '2026-03-11' }]);
    const used = await db.selectFrom('tool').select('usageTime').where('usageTime', '!=', 0).orderBy('id').execute();
    expect(used).toEqual([{ usageTime: day }, { usageTime: hour }]);
    expect(await db.selectFrom('outputReport').select('day').where('id', '=', reportId).execute()).toEqual([
      { day: '2026-03-11' },
    ]);
    expect(shown((await make.row('productionPlan', order.plans[0].id)).startAt)).toBe('2026-03-11 09:00:00');
    expect((await admin.call(operationLog.list, {})).rows[0]).toMatchObject({
      title: 'Server clock',
      operParam: expect.stringContaining('2027-03-11 10:00:00'),
    });
    if (onPostgres())
      expect(
        (await sql`select 1 from ${sql.id(backup, 'movement')} where "occurredAt" > ${clock.now}`.execute(db)).rows,
      ).toHaveLength(3);
    else
      expect([existsSync(backup), (await admin.call(backups.state)).sqlite?.backups.map(({ at }) => at)]).toEqual([
        true,
        ['2026-03-13 12:00:00', '2026-03-11 10:00:00'],
      ]);

    // A void restores what the tool was before, which must not be next year's times.
    await admin.call(movements.void, { id: ledger.at(-1).id, note: 'Still in use' });
    const out = await db.selectFrom('tool').selectAll().where('status', '=', 'inUse').executeTakeFirstOrThrow();
    const { loanDays } = await db.selectFrom('product').select('loanDays').executeTakeFirstOrThrow();
    expect([out.movedAt, Number(out.dueAt) - loanDays * day].map(shown)).toEqual([
      '2026-03-11 11:00:00',
      '2026-03-11 11:00:00',
    ]);
    await admin.call(tools.take, one);
    expect((await admin.call(stockCheck)).differences).toEqual([]);
    await expect(db.updateTable('movement').set({ note: 'x' }).execute()).rejects.toThrow('append-only');
    expect((await admin.attempt(serverClock.bringBack, { present: shown(clock.now) })).error).toBe(
      'clock.error.nothingAhead',
    );
  });

  test.each([
    ['before the clock went wrong', 0],
    ['by hand while it was an hour fast', hour],
  ])('leaves a month closed and unchanged that was closed %s', async (_, fastBy) => {
    const shop = await start();
    shop.clock.advance(23 * day);
    const closer = await shop.setClock(fastBy);
    await closer.call(months.close, { month: '2026-03' });
    const printed = await closer.call(statement.list, { month: '2026-03' });

    shop.clock.advance(minute);
    const ahead = await shop.confirmLeap(fastBy || year);
    await ahead.call(tools.take, { ...shop.one, occurredAt: `${fastBy ? 2026 : 2027}-03-30 09:00:00` });
    await ahead.call(tools.take, shop.one);
    // As after a purge. Nothing then keeps the slip from going back to its day in March.
    await shop.db.deleteFrom('operationLog').execute();
    shop.clock.advance(minute);
    const { admin } = await shop.bringBack();

    expect((await admin.call(months.list, {})).rows).toContainEqual(
      expect.objectContaining({ month: '2026-03', status: 'closed' }),
    );
    expect(await admin.call(statement.list, { month: '2026-03' })).toEqual(printed);
    expect([(await admin.call(stockCheck)).differences, await datedAhead(shop)]).toEqual([[], []]);
  });

  test.each([8 * hour, 40 * day + 5 * minute])(
    'keeps its order when a clock fast by %d ms leaves little room',
    async (wrongBy) => {
      const shop = await start();
      const ahead = await shop.confirmLeap(wrongBy);
      for (let count = 0; count < 4; count += 1) {
        await ahead.call(tools.take, shop.one);
        shop.clock.advance(3 * hour);
      }
      shop.clock.advance(-3 * hour);
      await (await shop.bringBack()).admin.call(tools.take, shop.one);

      const times = (await shop.db.selectFrom('movement').select('occurredAt').orderBy('id').execute()).map(
        (row) => row.occurredAt,
      );
      expect(times.slice(0, -1).filter((time, index) => time > times[index + 1])).toEqual([]);
      expect([new Set(times.slice(0, -1)).size, await datedAhead(shop)]).toEqual([5, []]);
    },
  );

  test('by the released version, which then worked on with the right date, has them put back between their neighbours', async () => {
    const stored = unpackFactory(storedFactories()[0]);
    const [from, until] = ['2026-02-10', '2026-02-13'].map(Date.parse);
    let truth;
    {
      using file = new DatabaseSync(stored.file);
      truth = file.prepare('select "occurredAt", "recordedAt" from movement order by id').all();
      const { sql: trigger } = file.prepare(`select sql from sqlite_schema where name = 'movement_no_update'`).get();
      file.exec('drop trigger movement_no_update');
      for (const [table, column] of [
        ['movement', 'occurredAt'],
        ['movement', 'recordedAt'],
        ['tool', 'movedAt'],
        ['productionEvent', 'at'],
      ])
        file.exec(
          `update "${table}" set "${column}" = "${column}" + ${year} where "${column}" between ${from} and ${until}`,
        );
      file.exec(trigger);
    }
    const location = onPostgres() ? await copiedToPostgres(stored.file) : stored;
    const shop = await startShop({ location });
    const { admin } = shop;
    const plans = () => shop.db.selectFrom('productionPlan').selectAll().orderBy('id').execute();
    const planned = await plans();
    expect(await admin.call(serverClock.state)).toMatchObject({ trouble: 'behind' });

    expect((await admin.call(serverClock.bringBack, { present: shown(shop.clock.now) })).movements).toBeGreaterThan(20);

    expect(await shop.db.selectFrom('movement').select(['occurredAt', 'recordedAt']).orderBy('id').execute()).toEqual(
      truth,
    );
    expect([await datedAhead(shop), await plans()]).toEqual([[], planned]);
    expect(await admin.call(serverClock.state)).toMatchObject({ trouble: null });
    // Only now do its earlier months close, with the movements that belong in them.
    expect(await rowsIn(shop, 'month')).toBe(0);
    shop.clock.advance(hour);
    await runJobs(shop);
    expect(await rowsIn(shop, 'month')).toBeGreaterThan(0);
    expect((await admin.call(stockCheck)).differences).toEqual([]);
  });
});

test('no column that is brought back lies ahead under a right clock', async () => {
  // The stored factory was a demo, so it has something of everything. Add a new deadline's column to `times.planned`.
  expect(await datedAhead(await startShop({ location: unpackFactory(storedFactories()[0]) }))).toEqual([]);
});

test('the command line tells of the clock, confirms a leap and brings records back, beside a running server', async () => {
  const shop = await startShop({ at: new Date(Date.now() - year).toISOString() });
  const { location } = shop.database;
  const env =
    location.kind === 'sqlite' ? { TOOLCRIB_DATA: dirname(location.file) } : { TOOLCRIB_DATABASE_URL: location.url };
  const clock = (...args: string[]) => runCli(['clock', ...args], env).ended;

  expect(await clock()).toMatchObject({ code: 1, output: expect.stringContaining('has leapt') });
  expect(await clock('confirm', shown(Date.now()).slice(0, 10))).toMatchObject({
    code: 0,
    output: expect.stringContaining('agrees'),
  });

  shop.clock.advance(2 * year);
  await shop.act(async ({ changed }) => changed('stock'));
  await shop.act(async () => undefined);
  expect(await clock('bring-back', '2020-01-01 10:00')).toMatchObject({
    code: 1,
    output: expect.stringContaining('You gave 2020-01-01 10:00'),
  });
  expect(await clock('bring-back', shown(Date.now()))).toMatchObject({
    code: 0,
    output: expect.stringContaining('agrees'),
  });
  await expect(shop.act(async () => undefined)).rejects.toThrow('clock.error.ahead');
});
