import { sql, type RawBuilder, type SelectQueryBuilder, type SqlBool } from 'kysely';
import { formatTime } from '@shared/core/time';
import { closingNoteOf } from '@shared/plant/months';
import { causes, statement, type StatementPart } from '@shared/stock/statement';
import { survivorOf, withMerged, type Merges } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import type { Tables } from '@server/core/db/schema';
import { listing, type Needed } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { askedMonth, monthCalendarOf, shiftMonth, type Month } from '@server/plant/months';
import { ownValue } from '../ledger/consignment';
import { causeOfMovement, countsInBooks, isStockAt, isVoid, postedIn } from '../ledger/movements';
import { stockTotals } from '../ledger/totals';
import { slotInScope, slotsWithCabinet } from '../slots/slot-access';
import { byName, describedProducts, inCategory } from './by-product';
import { mergesIn } from './period';

type Figure = `${StatementPart}${'Qty' | 'Value'}`;
type Parts = SelectQueryBuilder<Tables, never, { productId: number; part: string; qty: number; value: number }>;
type ProductIds = readonly number[] | undefined;

/** The id under which a month's figures are stored, if it is closed. */
const closedId = ({ id, closedAt }: Month) => (closedAt === null ? null : id);

/** Whether one end of a movement is stock that the caller sees. A place belongs to the organization that it has now. */
function isSeenStock({ db, scope }: Reading, end: 'from' | 'to') {
  if (scope.isEverything) return isStockAt(end);
  const [place, id] = [sql.ref(`${end}Place`), sql.ref(`${end}PlaceId`)];
  const slots = slotsWithCabinet(db).select('slot.id').where(slotInScope(scope));
  const storerooms = db
    .selectFrom('storeroom')
    .select('storeroom.id')
    .where((eb) => scope.filter(eb.ref('storeroom.orgId')));
  return sql<SqlBool>`(${isStockAt(end)} and
    (${place} = 'slot' and ${id} in ${slots} or ${place} = 'storeroom' and ${id} in ${storerooms}))`;
}

/**
 * An open month's flows, positive into the caller's stock, and its closing. That is the stock as it is now less the
 * later flows, so last month's statement reads two months of the ledger, however many years it holds.
 */
function ledgerParts(reading: Reading, { beginAt, endAt }: Month, productIds: ProductIds) {
  const [enters, leaves] = [isSeenStock(reading, 'to'), isSeenStock(reading, 'from')];
  const isLater = sql<SqlBool>`(coalesce("postedAt", "occurredAt") >= ${endAt})`;
  const part = sql<string>`case when ${isLater} then 'closing'
    when ${isStockAt('from')} and ${isStockAt('to')}
      then case when ${enters} <> ${isVoid} then 'transferIn' else 'transferOut' end
    else ${causeOfMovement} end`;
  const signed = (amount: RawBuilder<unknown>) =>
    sql<number>`case when ${enters} <> ${isLater} then 1 else -1 end * ${amount}`;
  const flows = reading.db
    .selectFrom('movement')
    .select(survivorOf('movement.productId').as('productId'))
    .select([part.as('part'), signed(sql`quantity`).as('qty'), signed(ownValue).as('value')])
    .where(postedIn({ begin: beginAt }))
    .$if(!!productIds, (query) => query.where('productId', 'in', productIds ?? []))
    .where(sql<SqlBool>`${enters} <> ${leaves}`)
    .where(countsInBooks);
  return stockTotals(reading, productIds)
    .select(['total.productId', sql<string>`'closing'`.as('part')])
    .select([sql<number>`sum(total.quantity)`.as('qty'), sql<number>`sum(total.value)`.as('value')])
    .groupBy('total.productId')
    .unionAll(flows);
}

const storedRows = ({ db }: Reading, monthId: number, productIds: ProductIds) =>
  db
    .selectFrom('monthStock')
    .where('monthId', '=', monthId)
    .$if(!!productIds, (query) => query.where('productId', 'in', productIds ?? []));

const isOwned = ({ scope }: Reading, org = 'orgId', occupant = 'occupantId') =>
  sql<SqlBool>`(${scope.filter(sql.ref(org), sql.ref(occupant))})`;

/** The same of a closed month. A transfer counts where just one of its ends is the caller's. */
function storedParts(reading: Reading, monthId: number, productIds: ProductIds) {
  const [owns, receives] = [isOwned(reading), isOwned(reading, 'toOrgId', 'toOccupantId')];
  const part = sql<string>`case when part <> 'transfer' then part
    when ${receives} then 'transferIn' else 'transferOut' end`;
  const signed = (amount: string) =>
    sql<number>`case when part = 'transfer' and ${owns} then -1 else 1 end * ${sql.ref(amount)}`;
  return storedRows(reading, monthId, productIds)
    .select(['productId', part.as('part'), signed('quantity').as('qty'), signed('value').as('value')])
    .where(sql<SqlBool>`case when part = 'transfer' then ${owns} <> ${receives} else ${owns} end`);
}

/** The month before may have closed with two products that are one in this month. */
const storedOpening = (reading: Reading, monthId: number, productIds: ProductIds, merges: Merges) =>
  storedRows(reading, monthId, productIds)
    .select(survivorOf('monthStock.productId', merges).as('productId'))
    .select([sql<string>`'opening'`.as('part'), 'quantity as qty', 'value'])
    .where('part', '=', 'closing')
    .where(isOwned(reading));

const isAmong = (parts: readonly string[]) => sql`part in (${sql.join(parts.map((part) => sql.lit(part)))})`;
const allCauses = [...causes.in, ...causes.out];

/** One query, and so one snapshot. */
function figures(reading: Reading, month: Month, before: Month, productIds: ProductIds) {
  const [ownId, beforeId] = [closedId(month), closedId(before)];
  const own: Parts = ownId ? storedParts(reading, ownId, productIds) : ledgerParts(reading, month, productIds);
  const parts = beforeId ? own.unionAll(storedOpening(reading, beforeId, productIds, mergesIn(month))) : own;

  const sum = (unit: string, names: readonly string[]) =>
    sql`sum(case when ${isAmong(names)} then ${sql.id(unit.toLowerCase())} else 0 end)`;
  const unexplained = (unit: string) => sql`(${sum(unit, ['closing'])} - ${sum(unit, ['opening', ...allCauses])})`;
  // After a closed month, the opening is its closing. What is left unexplained came or went with a cabinet, slot or
  // storeroom that has changed hands since, and counts as a transfer.
  const hasGained = sql`(${unexplained('Qty')} > 0 or ${unexplained('Qty')} = 0 and ${unexplained('Value')} > 0)`;
  const changedHands = { transferIn: hasGained, transferOut: sql`not ${hasGained}` };

  const inUnit = (unit: 'Qty' | 'Value') => {
    const flow = (names: readonly string[]) => {
      const moved = Object.entries(changedHands).flatMap(([cause, test]) =>
        beforeId && names.includes(cause) ? sql`case when ${test} then ${unexplained(unit)} else 0 end` : [],
      );
      return sql`(${sql.join([sum(unit, names), ...moved], sql` + `)})`;
    };
    const amounts: (readonly [StatementPart, RawBuilder<unknown>])[] = [
      ['opening', beforeId ? sum(unit, ['opening']) : unexplained(unit)],
      ['in', flow(causes.in)],
      ['out', sql`0 - ${flow(causes.out)}`],
      ['closing', sum(unit, ['closing'])],
      ...causes.in.map((cause) => [cause, flow([cause])] as const),
      ...causes.out.map((cause) => [cause, sql`0 - ${flow([cause])}`] as const),
    ];
    return amounts.map(([part, amount]) => amount.$castTo<number>().as<Figure>(`${part}${unit}`));
  };
  return reading.db
    .selectFrom(parts.as('parts'))
    .select('productId as of')
    .select([...inUnit('Qty'), ...inUnit('Value')])
    .groupBy('productId')
    .having(sql<SqlBool>`${sum('Qty', ['closing'])} <> 0 or max(case when part = 'closing' then 0 else 1 end) = 1`);
}

/** A closed month's products, named and sorted into categories as they were at its closing. */
const storedProducts = ({ db }: Reading, monthId: number, categoryId: number | undefined) =>
  db
    .selectFrom('monthProduct as product')
    .select(['productId as id', 'productId', 'productName', 'specification', 'materialCode', 'categoryName'])
    .select(['brandLabel as brandName', 'nameOrder', 'specificationOrder'])
    .where('monthId', '=', monthId)
    .$if(!!categoryId, (query) => query.where('categoryPath', 'like', `%,${categoryId},%`));

const rows = listing(statement.list, {
  async query(reading, { month: name, categoryId, productId }, { keys }: Needed) {
    const calendar = await monthCalendarOf(reading);
    const month = askedMonth(calendar, reading.now, name);
    const asked = productId === undefined ? undefined : await withMerged(reading.db, [productId]);
    const productIds = keys ? await withMerged(reading.db, keys, mergesIn(month)) : asked;
    const sums = figures(reading, month, calendar.named(shiftMonth(month.name, -1)), productIds).as('figures');
    const monthId = closedId(month);
    return monthId
      ? storedProducts(reading, monthId, categoryId)
          .innerJoin(sums, 'figures.of', 'product.productId')
          .selectAll('figures')
      : describedProducts(reading.db)
          .innerJoin(sums, 'figures.of', 'product.id')
          .selectAll('figures')
          .where(await inCategory(reading.db, categoryId));
  },
  ...byName,
  narrow: true,
  countsInPage: true,
  pastNames: true,
});

export const statementEndpoints = serveReport(statement, rows, {
  printed: true,
  async period(reading, query) {
    const { t, now, settings } = reading;
    const { name, closedAt } = askedMonth(await monthCalendarOf(reading), now, query.month);
    const standing = closingNoteOf(t, { closedAt: closedAt === null ? null : formatTime(closedAt, settings.timeZone) });
    return { name, standing };
  },
});
