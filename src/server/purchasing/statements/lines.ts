// A month's lines with their decisions. An open month's are read from the books, and a closed one's as they were stored.
import { lineKinds, type LineStatus } from '@shared/purchasing/statements';
import type { Db, Row } from '@server/core/db/schema';
import { shiftMonth, type Month, type MonthCalendar } from '@server/plant/months';
import { bookedLines } from './booked-lines';
import type { Line } from './tables';

export interface DecidedLine {
  line: Line;
  status: LineStatus;
  /** It may no longer hold, and `status` is then `open`. */
  decision?: Row<'statementDecision'>;
  statusAtClosing: LineStatus | null;
}

interface Books {
  db: Db;
  calendar: MonthCalendar;
}

const decisionsIn = (db: Db, month: string, supplierId?: number) =>
  db
    .selectFrom('statementDecision')
    .selectAll()
    .where((eb) => eb.and({ month, supplierId }));

/** A line that has changed since it was compared is open again. One that was carried over stays so. */
function statusOf(line: Line, decision: DecidedLine['decision']): LineStatus {
  if (!decision) return 'open';
  const isSame = (['quantity', 'net', 'gross'] as const).every((figure) => decision[figure] === line[figure]);
  return isSame || decision.status === 'carried' ? decision.status : 'open';
}

async function broughtInto(books: Books, { name }: Month, supplierId?: number): Promise<Line[]> {
  const before = books.calendar.named(shiftMonth(name, -1));
  const carried = decisionsIn(books.db, before.name, supplierId).where('status', '=', 'carried');
  if (!(await carried.limit(1).executeTakeFirst())) return [];
  return (await linesOf(books, before, supplierId)).flatMap(({ line, status }) =>
    status === 'carried' ? { ...line, broughtFrom: line.broughtFrom || before.name } : [],
  );
}

async function undecidedLines(books: Books, month: Month, supplierId?: number) {
  const { db } = books;
  const lastFrozen = await db
    .selectFrom('statementMonth')
    .innerJoin('month', 'month.id', 'statementMonth.monthId')
    .select('endAt')
    .orderBy('endAt', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (lastFrozen && month.endAt <= lastFrozen.endAt) {
    const stored = db.selectFrom('statementLine').selectAll();
    const rows = await stored.where((eb) => eb.and({ monthId: month.id ?? 0, supplierId })).execute();
    return rows.map((line) => ({ line, statusAtClosing: line.status }));
  }
  const booked = await bookedLines(db, { month, supplierId, isFirstOpen: month.beginAt === lastFrozen?.endAt });
  return [...(await broughtInto(books, month, supplierId)), ...booked].map((line) => ({ line, statusAtClosing: null }));
}

const inOrder = ({ line: a }: DecidedLine, { line: b }: DecidedLine) =>
  a.supplierId - b.supplierId ||
  lineKinds.values.indexOf(a.kind) - lineKinds.values.indexOf(b.kind) ||
  a.day.localeCompare(b.day) ||
  a.sourceId - b.sourceId ||
  a.lineKey.localeCompare(b.lineKey);

/** Without a supplier, everyone's. */
export async function linesOf(books: Books, month: Month, supplierId?: number): Promise<DecidedLine[]> {
  const decided = await decisionsIn(books.db, month.name, supplierId).execute();
  const decisions = new Map(decided.map((decision) => [decision.lineKey, decision]));
  return (await undecidedLines(books, month, supplierId))
    .map(({ line, statusAtClosing }): DecidedLine => {
      const decision = decisions.get(line.lineKey);
      return { line, decision, status: statusOf(line, decision), statusAtClosing };
    })
    .sort(inOrder);
}
