import { sql } from 'kysely';
import type { AnyListRoute } from '@shared/core/api/list';
import type { Parsed } from '@shared/core/api/route';
import { formatTime } from '@shared/core/time';
import { closingNoteOf } from '@shared/plant/months';
import { isUnsettled, supplierStatements as routes } from '@shared/purchasing/statements';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { exportRows, requireExportable } from '@server/core/lists/export';
import { of, joined, type LostBooking } from '@server/system/backups/restore-rules';
import { decideLines, settleLines } from './deciding';
import {
  amountsOf,
  matching,
  noAmounts,
  overviewOf,
  rowsOf,
  sheetOf,
  statementOf,
  summaryOf,
  totalsOf,
} from './reading';

type Query = Partial<Parsed<typeof routes.lines>>;

export async function selected(reading: Reading, query: Query) {
  const statement = await statementOf(reading, query);
  return { ...statement, rows: matching(await rowsOf(reading, statement), query) };
}

export const pageOf = <Row>(rows: Row[], { pageNum, pageSize }: { pageNum: number; pageSize: number }) => ({
  total: rows.length,
  rows: rows.slice((pageNum - 1) * pageSize, pageNum * pageSize),
});

/** Its name and its totals row say which month it is of, and whether that is final. */
export async function workbook(reading: Reading, list: AnyListRoute, query: Query) {
  const { t, settings } = reading;
  const statement = await selected(reading, query);
  const { month, rows, isPartial } = statement;
  requireExportable(rows.length);
  const closedAt = month.closedAt === null ? null : formatTime(month.closedAt, settings.timeZone);
  const standing = `${month.name} ${closingNoteOf(t, { closedAt })}`;
  const words = [t('supplierStatement.due'), standing, isPartial ? t('supplierStatement.error.partial') : undefined];
  const [shown, sums] = list === routes.overview ? [overviewOf(statement), totalsOf(rows)] : [rows, amountsOf(rows)];
  const supplier = query.supplierId ? await findRow(reading.db, 'supplier', query.supplierId) : undefined;
  const { name, bytes } = await exportRows(reading, list, query, shown, {
    sums: isPartial ? { ...sums, ...noAmounts } : sums,
    words,
  });
  const about = [supplier?.name.replace(/[\\/:*?"<>|]/g, ' '), standing].filter(Boolean).join(' ');
  return { name: name.replace(/\.xlsx$/, () => ` ${about}.xlsx`), bytes };
}

export const statementEndpoints = [
  read(routes.overview, async (reading, { month, supplierId, supplierName, ...paging }) =>
    pageOf(overviewOf(await selected(reading, { month, supplierId, supplierName })), paging),
  ),
  read(routes.lines, async (reading, query) => pageOf((await selected(reading, query)).rows, query)),
  read(routes.exportOverview, (reading, query) => workbook(reading, routes.overview, query), { inWorker: true }),
  read(routes.export, (reading, query) => workbook(reading, routes.lines, query), { inWorker: true }),
  read(routes.summary, summaryOf),
  read(routes.sheet, sheetOf),
  write(routes.decide, decideLines),
  write(routes.settle, settleLines),
];

const hasRows = async (db: Db, table: 'statementDecision' | 'purchaseOrder' | 'consignmentEntry') =>
  !!(await db
    .selectFrom(table)
    .select(sql`1`.as('one'))
    .limit(1)
    .executeTakeFirst());

/** A factory that only books receipts is not reminded of statements. */
export const reconcilesWithSuppliers = async (db: Db) =>
  (await hasRows(db, 'statementDecision')) || (await hasRows(db, 'purchaseOrder')) || hasRows(db, 'consignmentEntry');

export const unsettledLines = async (reading: Reading, month: string) =>
  (await statementOf(reading, { month })).lines.filter(({ status }) => isUnsettled(status)).length;

export const lostDecisions: LostBooking = {
  table: 'statementDecision',
  at: 'it.decidedAt',
  what: `'supplierStatement.lost.' || it.status`,
  subject: joined(of('supplier', 'it.supplierId'), 'it.month', `printf('¥%.2f', it.gross / 100.0)`),
  quantity: 'it.quantity',
  actorName: 'it.deciderName',
  details: joined(`iif(it.theirGross is null, '', printf('¥%.2f', it.theirGross / 100.0))`, 'it.note'),
};
