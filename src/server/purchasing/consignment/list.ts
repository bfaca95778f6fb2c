// What suppliers have in our stock, and what of theirs was used or lost in a period.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { formatDate } from '@shared/core/time';
import { consignment, consignmentEntries } from '@shared/purchasing/consignment';
import { survivorOf } from '@server/catalogue/merged';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { monthCalendarOf } from '@server/plant/months';
import { countsInBooks, isVoid, postedIn } from '@server/stock/ledger/movements';
import { inMonthBounds, periodOf, type Period } from '@server/stock/reports/period';

type Filters = Partial<Parsed<typeof consignment.list>>;

const postingPeriod = async (reading: Reading, filters: Filters) =>
  inMonthBounds(await monthCalendarOf(reading), periodOf(reading, filters));

const isAsked = ({ supplierId, productId }: Filters) => sql<SqlBool>`(
  ${supplierId ? sql`supplier.id = ${supplierId}` : sql`1 = 1`}
  and ${productId ? sql`product.id = ${productId}` : sql`1 = 1`})`;

interface Part {
  supplierId: number;
  productId: number;
  part: string;
  quantity: number;
  amount: number;
}

/** The pieces on hand now, the period's arrivals and returns, and what it made owed. A void counts against its original. */
const partsIn = (period: Period) => sql<Part>`(
  select "supplierId", "productId", 'onHand' as part, 1 as quantity, cost as amount
  from tool where consigned = 1 and place <> 'gone'
  union all
  select tool."supplierId", tool."productId",
    case when 'sentBack' in (movement."fromStatus", movement."toStatus") then 'sentBack' else 'received' end,
    case when ${isVoid} then -1 else 1 end, 0
  from movement join "movementTool" as line on line."movementId" = movement.id join tool on tool.id = line."toolId"
  where ${postedIn(period)} and line.consigned = 1 and ${countsInBooks}
    and (movement."fromStatus" is null or ${isVoid} and movement."toStatus" = 'voided'
      or 'sentBack' in (movement."fromStatus", movement."toStatus"))
  union all
  select entry."supplierId", ${survivorOf('entry.productId')}, entry.kind, entry.quantity, entry.amount
  from "consignmentEntry" as entry join movement on movement.id = entry."movementId"
  where ${postedIn(period)} and ${countsInBooks})`;

const sumOf = (figure: RawBuilder<unknown>, ...parts: string[]) =>
  sql<number>`sum(case when part in (${sql.join(parts.map((part) => sql.lit(part)))}) then ${figure} else 0 end)`;
const pieces = (part: string) => sumOf(sql`parts.quantity`, part);
const amount = (...parts: string[]) => sumOf(sql`parts.amount`, ...parts);

const balances = listing(consignment.list, {
  query: async (reading, filters) =>
    reading.db
      .selectFrom(partsIn(await postingPeriod(reading, filters)).as('parts'))
      .innerJoin('supplier', 'supplier.id', 'parts.supplierId')
      .innerJoin('product', 'product.id', 'parts.productId')
      // A row is a pair of ids, neither of which is unique by itself.
      .select(sql<number>`cast(supplier.id as bigint) * 2147483648 + product.id`.as('id'))
      .select(['supplier.id as supplierId', 'supplier.name as supplierName'])
      .select(['product.id as productId', ...productNameColumns])
      .select([pieces('onHand').as('onHand'), amount('onHand').as('onHandValue')])
      .select([pieces('received').as('received'), pieces('sentBack').as('sentBack')])
      .select([pieces('used').as('used'), amount('used').as('usedAmount')])
      .select([pieces('lost').as('lost'), amount('lost').as('lostAmount'), amount('used', 'lost').as('owed')])
      .where(isAsked(filters))
      .groupBy(['supplier.id', 'product.id']),
  order: ['supplierName', 'productName', 'specification', 'id'],
});

const entries = listing(consignmentEntries.list, {
  query: async (reading, { kind, ...filters }) =>
    reading.db
      .selectFrom('consignmentEntry as entry')
      .innerJoin('movement', 'movement.id', 'entry.movementId')
      .innerJoin('supplier', 'supplier.id', 'entry.supplierId')
      .innerJoin('product', (join) => join.on('product.id', '=', survivorOf('entry.productId')))
      .select(['entry.id', 'entry.movementId', 'entry.kind', 'entry.quantity', 'entry.amount'])
      .select(['movement.occurredAt', 'movement.action', 'entry.supplierId', 'supplier.name as supplierName'])
      .select(['product.id as productId', ...productNameColumns])
      .where(postedIn(await postingPeriod(reading, filters)))
      .where(countsInBooks)
      .where(isAsked(filters))
      .where((eb) => eb.and({ 'entry.kind': kind })),
  order: ['occurredAt desc', 'id desc'],
});

async function period(reading: Reading, query: Record<string, unknown>) {
  const { begin, end } = periodOf(reading, query);
  return { name: [begin, end - 1].map((instant) => formatDate(instant, reading.settings.timeZone)).join('~') };
}

export const consignmentEndpoints = [
  ...serveReport(consignment, balances, { period }),
  ...serveReport(consignmentEntries, entries, { period }),
];
