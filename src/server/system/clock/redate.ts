// Gives the records that are dated in the future their true times. No quantity or amount changes.
import { sql } from 'kysely';
import { productionDayAt } from '@shared/plant/production-day';
import { longestHoliday } from '@shared/core/time';
import { day, hour } from '@shared/core/time';
import type { Work } from '@server/core/context';
import { batches, locksRows } from '@server/core/db/rows';
import type { Tx } from '@server/core/db/schema';
import { forgetMonthsAfter } from '@server/plant/closing/closing';
import { dropFigures } from '@server/stock/months/store-figures';
import { calendarOf } from '@server/plant/calendar';
import { middleOf } from '@shared/production/plan-moves';
import { mendLoanTimes } from './loan-times';
import { pastTimeColumns, type TimeColumn } from './time-columns';
import { timeMapOf, type TimeMap } from './time-map';

/** What goes back into a month that stays closed counts when it was entered, as a late slip does. */
async function postAfter({ tx, now }: Work, { trueTime }: TimeMap, closedUntil: number) {
  const ahead = tx
    .selectFrom('movement')
    .select(['id', 'occurredAt', 'recordedAt', 'postedAt'])
    .where((eb) => eb(eb.fn.coalesce('postedAt', 'occurredAt'), '>', now));
  for (const { id, occurredAt, recordedAt, postedAt } of await ahead.execute())
    if (trueTime(postedAt ?? occurredAt) < closedUntil)
      await tx
        .updateTable('movement')
        .set({ postedAt: Math.max(trueTime(recordedAt), closedUntil) })
        .where('id', '=', id)
        .execute();
}

/**
 * Months that have not ended are forgotten, and those that only the wrong date closed are open again. One that a person
 * closed after its true end may have been printed, and stays closed.
 */
async function reopenMonths(work: Work, map: TimeMap) {
  const { tx, now } = work;
  await forgetMonthsAfter(work, now);
  const months = await tx.selectFrom('month').selectAll().orderBy('endAt').execute();
  const closedUntil =
    months.findLast(
      ({ closedAt, closedBy, endAt }) =>
        closedAt !== null && (closedAt <= now || (closedBy !== '' && map.trueTime(closedAt) >= endAt)),
    )?.endAt ?? 0;
  for (const { id } of months.filter(({ closedAt, endAt }) => closedAt !== null && endAt > closedUntil)) {
    await tx.updateTable('month').set({ closedAt: null, closedBy: '' }).where('id', '=', id).execute();
    await dropFigures(tx, id);
  }
  await postAfter(work, map, closedUntil);
}

/** Otherwise the shifts that were replaced would go on applying until the wrong date. */
async function moveShiftChanges(work: Work, { trueTime }: TimeMap) {
  const { tx, now } = work;
  const changes = tx
    .selectFrom('pastCalendar')
    .selectAll()
    .where('until', '>', now + day)
    .orderBy('until');
  for (const { id, until, ...rules } of await changes.execute()) {
    const first = productionDayAt(await calendarOf(work), trueTime(until));
    await tx.deleteFrom('pastCalendar').where('id', '=', id).execute();
    await tx
      .insertInto('pastCalendar')
      .values({ ...rules, untilDay: first.day, until: first.from })
      .onConflict((conflict) => conflict.column('untilDay').doNothing())
      .execute();
  }
}

async function refileOutput(work: Work, { trueTime }: TimeMap) {
  const { tx, now } = work;
  const calendar = await calendarOf(work);
  const reports = tx.selectFrom('outputReport').select(['id', 'startAt', 'endAt']).where('endAt', '>', now);
  for (const { id, startAt, endAt } of await reports.execute()) {
    const worked = productionDayAt(calendar, middleOf({ startAt: trueTime(startAt), endAt: trueTime(endAt) }));
    const shift = { day: worked.day, shiftName: worked.shift?.name ?? '' };
    await tx.updateTable('outputReport').set(shift).where('id', '=', id).execute();
  }
}

/** A plan's times were typed. They move only if they plainly follow the wrong calendar, and then by whole days. */
async function movePlans({ tx, now }: Work, { trueTime }: TimeMap) {
  const orders = await tx
    .selectFrom('productionEvent')
    .innerJoin('productionOrder', 'productionOrder.workOrderId', 'productionEvent.workOrderId')
    .select(({ fn }) => ['productionOrder.id as orderId', fn.min('at').as('at')])
    .where('at', '>', now + longestHoliday)
    .groupBy('productionOrder.id')
    .execute();
  for (const { orderId, at } of orders) {
    const shift = Math.round((at - trueTime(at)) / day) * day;
    await tx
      .updateTable('productionPlan')
      .set((eb) => ({ startAt: eb('startAt', '-', shift), endAt: eb('endAt', '-', shift) }))
      .where('orderId', '=', orderId)
      .where('startAt', '>', at - 7 * day)
      .execute();
  }
}

async function shortenOrderCodes({ tx, now, settings }: Work) {
  const qrExpiresAt = now + settings.orderCodeHours * hour;
  await tx.updateTable('workOrder').set({ qrExpiresAt }).where('qrExpiresAt', '>', qrExpiresAt).execute();
}

async function rewordAlarms({ tx, now }: Work, { trueTime }: TimeMap) {
  for (const alarm of await tx.selectFrom('alarm').select(['id', 'facts']).where('raisedAt', '>', now).execute()) {
    const { since, ...others } = JSON.parse(alarm.facts) as { since?: number };
    if (since === undefined) continue;
    const facts = JSON.stringify({ ...others, since: trueTime(since) });
    await tx.updateTable('alarm').set({ facts }).where('id', '=', alarm.id).execute();
  }
}

/** Whatever follows from a time but is no plain time column. These run first, while the columns still hold the wrong times. */
const consequences: ((work: Work, map: TimeMap) => Promise<void>)[] = [
  reopenMonths,
  mendLoanTimes,
  moveShiftChanges,
  refileOutput,
  movePlans,
  shortenOrderCodes,
  rewordAlarms,
];

async function moveColumns({ tx, now }: Work, columns: readonly TimeColumn[], { moves }: TimeMap) {
  await sql`create temporary table "trueTime" (was bigint primary key, at bigint not null)`.execute(tx);
  for (const some of batches([...moves]))
    await sql`insert into "trueTime" values ${sql.join(some.map((move) => sql`(${sql.join(move)})`))}`.execute(tx);
  for (const [table, column] of columns) {
    const [stored, own] = [sql.id(table, column), sql.id(column)];
    const moved = sql`coalesce((select "trueTime".at from "trueTime" where was = ${stored}), ${stored})`;
    await sql`update ${sql.id(table)} set ${own} = ${moved} where ${own} > ${now}`.execute(tx);
  }
  await sql`drop table "trueTime"`.execute(tx);
}

/** The statements that take each append-only trigger off, and put it back. Nobody else sees the time between. */
async function appendOnlyTriggers(tx: Tx) {
  const onPostgres = sql<{ off: string; on: string }>`
    select format('alter table %s disable trigger append_only', tgrelid::regclass) as off,
      format('alter table %s enable trigger append_only', tgrelid::regclass) as "on"
    from pg_trigger where tgname = 'append_only' and pg_table_is_visible(tgrelid)`;
  const onSqlite = sql<{ off: string; on: string }>`
    select 'drop trigger "' || name || '"' as off, sql as "on"
    from sqlite_schema where type = 'trigger' and name glob '*_no_update'`;
  return (await (locksRows(tx) ? onPostgres : onSqlite).execute(tx)).rows;
}

export async function redateRecords(work: Work): Promise<TimeMap> {
  const { tx, now } = work;
  const columns = await pastTimeColumns(tx);
  const map = await timeMapOf(tx, columns, now);
  const triggers = await appendOnlyTriggers(tx);
  for (const { off } of triggers) await sql.raw(off).execute(tx);
  for (const mend of consequences) await mend(work, map);
  await moveColumns(work, columns, map);
  for (const { on } of triggers) await sql.raw(on).execute(tx);
  return map;
}
