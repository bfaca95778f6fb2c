// What the statement's pages, workbooks and sheet show.
import { sql } from 'kysely';
import type { ProducedRow } from '@shared/core/api/list';
import type { Parsed } from '@shared/core/api/route';
import { hasWords } from '@shared/core/search-text';
import { unitPricesPerFen } from '@shared/core/unit-prices';
import { seePrices } from '@shared/production/outsourcing';
import { isUnsettled, lineKinds, type supplierStatements } from '@shared/purchasing/statements';
import { taxBasisOf } from '@server/catalogue/prices/terms';
import type { Reading } from '@server/core/context';
import { can } from '@server/core/auth/actor';
import { findRow } from '@server/core/db/rows';
import { naturally } from '@server/core/db/text-search';
import { found, Refusal } from '@server/core/refusal';
import { askedMonth, booksOf, monthCalendarOf, type MonthCalendar } from '@server/plant/months';
import { scopeFor } from '@server/system/access/data-scope';
import { linesOf, type DecidedLine } from './lines';

type Routes = typeof supplierStatements;
type Asked = Parsed<Routes['summary']>;
type Row = ProducedRow<Routes['lines']>;

/** A supplier's own user sees the prices of their own work. */
const seesOutsourcing = async ({ db, actor }: Reading, { supplierId }: Asked) =>
  (!!supplierId && supplierId === actor.supplierId) ||
  (can(actor, seePrices) && (await scopeFor(db, actor, seePrices)).isEverything);

/** The month that is asked for, and those of its lines that the caller may see. */
export async function statementOf(reading: Reading, asked: Asked) {
  const calendar = await monthCalendarOf(reading);
  const month = askedMonth(calendar, reading.now, asked.month);
  const all = await linesOf({ db: reading.db, calendar }, month, asked.supplierId);
  const seesAll = await seesOutsourcing(reading, asked);
  const { lines = [], hidden = [] } = Object.groupBy(all, ({ line }) =>
    seesAll || line.kind !== 'outsourcing' ? 'lines' : 'hidden',
  );
  const partialFor = new Set(hidden.map(({ line }) => line.supplierId));
  return { calendar, month, lines, partialFor, isPartial: Number(partialFor.size > 0) };
}

type Statement = Awaited<ReturnType<typeof statementOf>>;

function remarkOf({ t }: Reading, { line, status, decision, statusAtClosing }: DecidedLine) {
  const remarks = [
    decision?.note,
    decision && status === 'open' && t('supplierStatement.remark.changed', { was: (decision.gross / 100).toFixed(2) }),
    line.broughtFrom && t('supplierStatement.remark.brought', { month: line.broughtFrom }),
    line.isCorrection && t('supplierStatement.remark.correction'),
    statusAtClosing && statusAtClosing !== status && t('supplierStatement.remark.settledLater'),
  ];
  return remarks.filter(Boolean).join(' · ');
}

/** By their suppliers' names. */
export async function rowsOf(reading: Reading, { lines }: Statement): Promise<Row[]> {
  const bySupplier = Map.groupBy(lines, ({ line }) => line.supplierId);
  const named = reading.db
    .selectFrom('supplier')
    .select(['id', 'name'])
    .orderBy(naturally(sql.ref('name')))
    .orderBy('id');
  return (await named.execute()).flatMap(({ id, name: supplierName }) =>
    (bySupplier.get(id) ?? []).map((decided) => {
      const { line, status, decision, statusAtClosing } = decided;
      const { lineKey: key, quantity, net, gross } = line;
      return Object.assign(line, {
        key,
        supplierName,
        tax: gross - net,
        unitPrice: quantity === 0 ? null : Math.round((gross * unitPricesPerFen) / quantity),
        status,
        statusAtClosing,
        theirGross: decision?.theirGross ?? null,
        note: decision?.note ?? '',
        decider: decision && status !== 'open' ? decision.deciderName : '',
        remark: remarkOf(reading, decided),
      });
    }),
  );
}

export function matching(rows: Row[], query: Partial<Parsed<Routes['lines']>>) {
  const { kind, status, supplierName = '', item = '', keyword = '' } = query;
  return rows.filter(
    (row) =>
      row.kind === (kind ?? row.kind) &&
      row.status === (status ?? row.status) &&
      hasWords(row.supplierName, supplierName) &&
      hasWords(row.item, item) &&
      hasWords([row.item, row.detail, row.deliveryNote, row.orderNumber].join(' '), keyword),
  );
}

const sum = (rows: readonly Row[], figure: 'net' | 'tax' | 'gross' | 'theirGross') =>
  rows.reduce((total, row) => total + (row[figure] ?? 0), 0);

/** What is carried over counts in the next month. */
export function amountsOf(rows: readonly Row[]) {
  const due = rows.filter(({ status }) => status !== 'carried');
  return { net: sum(due, 'net'), tax: sum(due, 'tax'), gross: sum(due, 'gross') };
}

/** A sum that lacks lines would pass for the amount due, so there is none. */
export const noAmounts = { net: null, tax: null, gross: null };

export function totalsOf(rows: readonly Row[]) {
  const { open = [], differing = [], carried = [] } = Object.groupBy(rows, ({ status }) => status);
  return {
    lineCount: rows.length,
    ...amountsOf(rows),
    undecided: open.length,
    differing: differing.length,
    difference: sum(differing, 'theirGross') - sum(differing, 'gross'),
    carried: sum(carried, 'gross'),
  };
}

export const overviewOf = ({ rows, partialFor }: Pick<Statement, 'partialFor'> & { rows: readonly Row[] }) =>
  [...Map.groupBy(rows, ({ supplierId }) => supplierId)].map(([supplierId, own]) => ({
    ...totalsOf(own),
    ...(partialFor.has(supplierId) && noAmounts),
    supplierId,
    supplierName: own[0]?.supplierName ?? '',
  }));

/** A difference is shown until it is settled. What nobody looked at is shown for one month. */
async function unsettledBefore(reading: Reading, { lastClosed }: MonthCalendar, before: string, supplierId?: number) {
  if (!lastClosed || before <= lastClosed.name) return [];
  const withDifferences = await reading.db
    .selectFrom('statementDecision')
    .select('month')
    .distinct()
    .where((eb) => eb.and({ status: 'differing', supplierId }))
    .where('month', '<', lastClosed.name)
    .orderBy('month')
    .execute();
  const months = [];
  for (const month of [...withDifferences.map((one) => one.month), lastClosed.name]) {
    const { lines } = await statementOf(reading, { month, supplierId });
    const left = lines.filter(({ status }) =>
      month === lastClosed.name ? isUnsettled(status) : status === 'differing',
    );
    if (left.length > 0) months.push({ month, lines: left.length });
  }
  return months;
}

export async function summaryOf(reading: Reading, asked: Asked) {
  const statement = await statementOf(reading, asked);
  const { calendar, month, isPartial } = statement;
  const lines = await rowsOf(reading, statement);
  const byKind = Map.groupBy(lines, ({ kind }) => kind);
  return {
    month: month.name,
    closedAt: month.closedAt,
    dueAt: (await booksOf(reading)).dueAt(month),
    hasTax: Number(!!(await taxBasisOf(reading.db))),
    isPartial,
    lines,
    totals: { ...totalsOf(lines), ...(isPartial ? noAmounts : {}) },
    undecidedGross: sum(
      lines.filter(({ status }) => status === 'open'),
      'gross',
    ),
    kinds: lineKinds.values.flatMap((kind) => (byKind.has(kind) ? { kind, ...amountsOf(byKind.get(kind) ?? []) } : [])),
    unsettled: await unsettledBefore(reading, calendar, month.name, asked.supplierId),
  };
}

/** Both sides sign it, so it is whole or there is none. */
export async function sheetOf(reading: Reading, asked: Parsed<Routes['sheet']>) {
  const { name: supplierName } = found(await findRow(reading.db, 'supplier', asked.supplierId));
  const summary = await summaryOf(reading, asked);
  if (summary.isPartial) throw new Refusal('supplierStatement.error.partial');
  return { ...summary, supplierName, totals: totalsOf(summary.lines) };
}
