import type { Permission } from '@shared/core/permissions';
import { formatDate } from '@shared/core/time';
import { months, type MonthStatus } from '@shared/plant/months';
import type { Reading } from '@server/core/context';
import { read, write } from '@server/core/endpoint';
import { exportRows } from '@server/core/lists/export';
import { scopeFor } from '@server/system/access/data-scope';
import { closeMonth, reopenMonth } from './closing';
import { pastClosedMonths, monthCalendarOf, askedMonth, booksOf, type Month } from './months';

function statusOf({ closedAt, heldOpen, endAt }: Month, now: number): MonthStatus {
  if (closedAt !== null) return 'closed';
  if (heldOpen) return 'reopened';
  return endAt > now ? 'running' : 'open';
}

async function describedBooks(reading: Reading) {
  const { db, actor, now } = reading;
  const books = await booksOf(reading);
  const may = async (permission: Permission) => (await scopeFor(db, actor, permission)).isEverything;
  const [mayClose, mayReopen] = [await may('cutter:statement:close'), await may('cutter:statement:reopen')];
  const describe = (month: Month) => ({
    ...month,
    month: month.name,
    status: statusOf(month, now),
    dueAt: books.dueAt(month),
    canClose: Number(mayClose && month.endAt <= now && books.isNext(month)),
    canReopen: Number(mayReopen && month.name === books.calendar.lastClosed?.name),
  });
  return { ...books, describe };
}

async function allRows(reading: Reading) {
  const { months: all, describe } = await describedBooks(reading);
  return all.toReversed().map(describe);
}

export const monthEndpoints = [
  read(months.list, async (reading, { pageNum, pageSize }) => {
    const rows = await allRows(reading);
    return { total: rows.length, rows: rows.slice((pageNum - 1) * pageSize, pageNum * pageSize) };
  }),
  read(months.export, async (reading, query) => exportRows(reading, months.list, query, await allRows(reading)), {
    inWorker: true,
  }),
  read(months.get, async (reading, query) => {
    const { calendar, describe } = await describedBooks(reading);
    const month = askedMonth(calendar, reading.now, query.month);
    const history = await reading.db
      .selectFrom('monthEvent')
      .selectAll()
      .where('monthId', '=', month.id ?? 0)
      .orderBy('id')
      .execute();
    return { ...describe(month), history };
  }),
  read(months.lastClosed, async (reading) => {
    const { lastClosed } = await monthCalendarOf(reading);
    if (!lastClosed) return { closed: null };
    const { name: month, beginAt, endAt } = lastClosed;
    const postedAt = (await pastClosedMonths(reading, beginAt)) ?? reading.now;
    return { closed: { month, endAt, postedOn: formatDate(postedAt, reading.settings.timeZone) } };
  }),
  write(months.close, closeMonth),
  write(months.reopen, reopenMonth),
];
