// What the books hold for suppliers in one month. The ledger is read by posting, as the stock statement reads it.
import { sql, type Expression, type SqlBool } from 'kysely';
import { splitTax } from '@shared/catalogue/tax';
import { formatDate } from '@shared/core/time';
import { survivorOf } from '@server/catalogue/merged';
import { taxBasisOf, taxRateSql } from '@server/catalogue/prices/terms';
import type { Db } from '@server/core/db/schema';
import type { Month } from '@server/plant/months';
import { countsInBooks, isVoid, postedIn } from '@server/stock/ledger/movements';
import { supplierRows } from '@server/stock/ledger/supplier-rows';
import type { Line } from './tables';

interface Asked {
  month: Month;
  supplierId?: number;
  /** It follows the last closed month, and so takes what has changed in those. */
  isFirstOpen: boolean;
}

type Booking = Pick<Line, 'supplierId' | 'kind' | 'sourceId' | 'item' | 'detail' | 'quantity' | 'amount' | 'taxRate'> &
  Partial<Line> & { at: number };

const within = ({ month }: Asked) => postedIn({ begin: month.beginAt, end: month.endAt });
const isAsked = ({ supplierId }: Asked) =>
  supplierId ? sql<SqlBool>`supplier.id = ${supplierId}` : sql<SqlBool>`1 = 1`;
const originalId = sql<number>`coalesce(movement."reversesId", movement.id)`;
const oneIf = (test: Expression<SqlBool>) => sql<number>`case when ${test} then 1 else 0 end`;
const named = [
  'product.id as productId',
  'product.productName as item',
  sql<string>`trim(product.specification || ' ' || product."brandLabel")`.as('detail'),
] as const;

/** Receipts and returns of our own pieces. One against an order is taxed as its line was. */
function deliveries(db: Db, asked: Asked): Promise<Booking[]> {
  const rows = supplierRows(db)
    .where(within(asked))
    .where(countsInBooks)
    .where('line.consigned', '=', 0)
    // A reground piece is valued at its grinder's bill, which is no sum to claim from whoever sold it.
    .where(
      sql<SqlBool>`(tool.regrinds = 0 or 'sentBack' not in (movement."toStatus", coalesce(movement."fromStatus", '')))`,
    );
  const orderedRate = sql`(select max("taxRate") from "purchaseOrderLine" as wanted
    where wanted."purchaseOrderId" = ordered.id and wanted."productId" in (product.id, ${survivorOf('product.id')}))`;
  return db
    .selectFrom(rows.as('delivery'))
    .innerJoin('supplier', 'supplier.id', 'delivery.supplierId')
    .innerJoin('movement', 'movement.id', 'delivery.movementId')
    .innerJoin('movement as original', (join) => join.on('original.id', '=', originalId))
    .innerJoin('product', 'product.id', 'original.productId')
    .leftJoin('orderBooking', 'orderBooking.movementId', 'original.id')
    .leftJoin('purchaseOrder as ordered', 'ordered.id', 'orderBooking.purchaseOrderId')
    .where(isAsked(asked))
    .select(named)
    .select(['supplier.id as supplierId', 'delivery.kind', 'delivery.quantity', 'delivery.amount'])
    .select(['original.id as sourceId', 'movement.occurredAt as at', 'ordered.id as purchaseOrderId'])
    .select([
      sql<string>`case when delivery.kind = 'receipt' then original.note else '' end`.as('deliveryNote'),
      sql<string>`coalesce(ordered.code, '')`.as('orderNumber'),
      sql<number>`coalesce(${orderedRate}, ${taxRateSql})`.as('taxRate'),
      oneIf(isVoid).as('isCorrection'),
    ])
    .execute();
}

/** A take is too small to compare, so each product has one line for use and one for losses. It names the papers that its pieces came with. */
async function consigned(db: Db, asked: Asked): Promise<Booking[]> {
  const entries = db
    .selectFrom('movement')
    .innerJoin('consignmentEntry as entry', 'entry.movementId', 'movement.id')
    .innerJoin('supplier', 'supplier.id', 'entry.supplierId')
    .where(within(asked))
    .where(countsInBooks)
    .where(isAsked(asked))
    .select(['supplier.id as supplierId', 'entry.productId as sourceId', 'entry.kind']);
  const sums = await entries
    .innerJoin('product', 'product.id', 'entry.productId')
    .groupBy(['supplier.id', 'entry.productId', 'product.id', 'entry.kind'])
    .select(named)
    .select(taxRateSql.as('taxRate'))
    .select(({ fn }) => [
      fn.sum<number>('entry.quantity').as('quantity'),
      fn.sum<number>('entry.amount').as('amount'),
      fn.max('movement.occurredAt').as('at'),
    ])
    .execute();
  if (sums.length === 0) return [];

  const firstMovement = sql<number>`(select min("movementId") from "movementTool" where "toolId" = tool.id)`;
  const arrivals = await entries
    .innerJoin('movementTool as piece', 'piece.movementId', 'movement.id')
    .innerJoin('tool', 'tool.id', 'piece.toolId')
    .innerJoin('movement as arrival', (join) => join.on('arrival.id', '=', firstMovement))
    .leftJoin('orderBooking', 'orderBooking.movementId', 'arrival.id')
    .leftJoin('purchaseOrder as ordered', 'ordered.id', 'orderBooking.purchaseOrderId')
    .where('piece.consigned', '=', 1)
    .whereRef('tool.supplierId', '=', 'supplier.id')
    .where('arrival.action', '<>', 'opening')
    .select(['arrival.id', 'arrival.note', 'ordered.id as purchaseOrderId', 'ordered.code'])
    .distinct()
    .orderBy('arrival.id')
    .execute();
  const keyOf = (row: (typeof sums | typeof arrivals)[number]) => `${row.supplierId} ${row.sourceId} ${row.kind}`;
  const papers = Map.groupBy(arrivals, keyOf);
  return sums.map((row) => {
    const own = papers.get(keyOf(row)) ?? [];
    const distinct = <Field extends 'note' | 'code' | 'purchaseOrderId'>(field: Field) => [
      ...new Set(own.map((arrival) => arrival[field]).filter(Boolean)),
    ];
    const [orderId = null, another] = distinct('purchaseOrderId');
    return {
      ...row,
      kind: row.kind === 'used' ? 'consignedUse' : 'consignedLoss',
      deliveryNote: distinct('note').join(', '),
      orderNumber: distinct('code').join(', '),
      purchaseOrderId: another ? null : orderId,
    };
  });
}

function regrinding(db: Db, asked: Asked): Promise<Booking[]> {
  const signed = (figure: string) => sql<number>`case when ${isVoid} then -1 else 1 end * ${sql.ref(figure)}`;
  return db
    .selectFrom('movement')
    .innerJoin('regrindEntry as entry', (join) => join.on('entry.movementId', '=', originalId))
    .innerJoin('supplier', 'supplier.id', 'entry.supplierId')
    .innerJoin('product', 'product.id', 'movement.productId')
    .where(within(asked))
    .where((eb) => eb.or([eb('movement.toStatus', '=', 'repaired'), eb('movement.fromStatus', '=', 'repaired')]))
    .where(countsInBooks)
    .where(isAsked(asked))
    .select(named)
    .select([
      'supplier.id as supplierId',
      'entry.movementId as sourceId',
      'entry.deliveryNote',
      'movement.occurredAt as at',
    ])
    .select([signed('entry.quantity').as('quantity'), signed('entry.amount').as('amount')])
    .select([sql<'regrinding'>`'regrinding'`.as('kind'), taxRateSql.as('taxRate'), oneIf(isVoid).as('isCorrection')])
    .execute();
}

/** A return can be corrected, repriced or voided in place. So its line is what it is now, less what closed months hold of it. */
function outsourcing(db: Db, asked: Asked): Promise<Booking[]> {
  const { beginAt, endAt } = asked.month;
  const frozen = (figure: 'quantity' | 'amount') => sql`(select sum(${sql.id(figure)}) from "statementLine"
    where kind = 'outsourcing' and "sourceId" = back.id and "broughtFrom" = '')`;
  const rest = (column: string, figure: 'quantity' | 'amount') =>
    sql<number>`(case when back."voidedAt" is null then ${sql.ref(column)} else 0 end - coalesce(${frozen(figure)}, 0))`;
  const [quantity, amount] = [rest('back.good', 'quantity'), rest('back.amount', 'amount')];
  return db
    .selectFrom('dispatchReturn as back')
    .innerJoin('dispatch', 'dispatch.id', 'back.dispatchId')
    .innerJoin('dispatchNote as note', 'note.id', 'dispatch.noteId')
    .innerJoin('supplier', 'supplier.id', 'note.supplierId')
    .innerJoin('orderStep as step', 'step.id', 'dispatch.stepId')
    .innerJoin('productionOrder', 'productionOrder.id', 'dispatch.orderId')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .where('back.returnedAt', '>=', asked.isFirstOpen ? 0 : beginAt)
    .where('back.returnedAt', '<', endAt)
    .where(isAsked(asked))
    .where(sql<SqlBool>`(${quantity} <> 0 or ${amount} <> 0)`)
    .select(['supplier.id as supplierId', 'back.id as sourceId', 'back.returnedAt as at', 'step.name as item'])
    .select([
      'back.supplierNote as deliveryNote',
      'productionOrder.id as orderId',
      'productionOrder.code as orderNumber',
    ])
    .select([sql<string>`part.name || ' ' || note.code`.as('detail'), sql<'outsourcing'>`'outsourcing'`.as('kind')])
    .select([quantity.as('quantity'), amount.as('amount'), taxRateSql.as('taxRate')])
    .select(oneIf(sql`${frozen('quantity')} is not null`).as('isCorrection'))
    .execute();
}

/** A correction is taxed as its closed line was, whatever the rate has become. */
async function frozenTaxOf(db: Db, { kind, sourceId, supplierId }: Booking) {
  const line = await db
    .selectFrom('statementLine')
    .select(['taxRate', 'amount', 'net'])
    .where((eb) => eb.and({ kind, sourceId, supplierId }))
    .where('amount', '<>', 0)
    .orderBy('lineKey')
    .executeTakeFirst();
  return line && { taxRate: line.taxRate, withTax: line.amount !== line.net };
}

const blank = { productId: null, purchaseOrderId: null, orderId: null, deliveryNote: '', orderNumber: '' };

export async function bookedLines(db: Db, asked: Asked): Promise<Line[]> {
  const { name, timeZone } = asked.month;
  const basis = await taxBasisOf(db);
  const bookings: Booking[] = [];
  for (const source of [deliveries, consigned, regrinding, outsourcing]) bookings.push(...(await source(db, asked)));

  const lines = new Map<string, Line>();
  for (const booking of bookings) {
    const { at, isCorrection = 0, ...facts } = booking;
    const lineKey = [name, facts.kind, facts.sourceId, facts.supplierId].join('/');
    // A booking and its void share a key. If they meet in one month, they cancel out.
    if (lines.delete(lineKey) || (facts.quantity === 0 && facts.amount === 0)) continue;
    const frozen = isCorrection ? await frozenTaxOf(db, booking) : undefined;
    const { taxRate, withTax } = frozen ?? { taxRate: facts.taxRate, withTax: !!basis?.withTax };
    const { net, gross } = splitTax(facts.amount, taxRate, withTax);
    const day = formatDate(at, timeZone);
    lines.set(lineKey, { ...blank, ...facts, lineKey, broughtFrom: '', isCorrection, day, taxRate, net, gross });
  }
  return [...lines.values()];
}
