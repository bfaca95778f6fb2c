// Every product that some open order lacks, with the first job that would wait for it.
import { sql } from 'kysely';
import { parkedStatuses, type ToolStatus } from '@shared/stock/tool-flow';
import { toolNeed } from '@shared/tooling/tool-need';
import { supplierNameSql } from '@server/catalogue/suppliers';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { ofProduct } from '@server/stock/ledger/totals';
import { byName, describedProducts, inCategory } from '@server/stock/reports/by-product';
import { needOf } from './need';
import { ordersSeen } from './seen-orders';

const figures = ['productId', 'neededAt', 'short', 'orders', 'orderId', 'machineId', 'inStock'] as const;
type Shortage = Record<(typeof figures)[number], number>;

/** 0 stands for none. */
async function shortagesOf(reading: Reading): Promise<Shortage[]> {
  const { claims, stock, toGet } = await needOf(reading);
  const seen = await ordersSeen(reading);
  const lacking = claims.filter(({ short }) => short > 0);
  return [...Map.groupBy(lacking, ({ productId }) => productId)].map(([productId, own]) => {
    const [first] = own;
    const named = first && seen.has(first.order.id) ? first : undefined;
    return {
      productId,
      neededAt: first?.startAt ?? 0,
      short: toGet.get(productId) ?? 0,
      orders: new Set(own.map(({ order }) => order)).size,
      orderId: named?.order.id ?? 0,
      machineId: named?.machineId ?? 0,
      inStock: stock.get(productId) ?? 0,
    };
  });
}

/** As literals, since there may be more of them than a statement takes parameters. A row of noughts joins no product. */
function asTable(shortages: readonly Shortage[]) {
  const rows = [undefined, ...shortages].map(
    (row) => sql`(${sql.join(figures.map((key) => sql.lit(row?.[key] ?? 0)))})`,
  );
  const columns = figures.map((key, index) => sql`${sql.raw(`column${index + 1}`)} as ${sql.id(key)}`);
  return sql<Shortage>`(select ${sql.join(columns)} from (values ${sql.join(rows)}) as given)`;
}

const piecesIn = (statuses: readonly ToolStatus[]) =>
  sql<number>`(select coalesce(sum(total.quantity), 0) from "toolTotal" as total
    where ${ofProduct} and total.status in (${sql.join(statuses)}))`;

const neededAt = sql<number | null>`nullif(shortage."neededAt", 0)`;

const rows = listing(toolNeed.shortages, {
  async query(reading, { categoryId }) {
    const { db } = reading;
    return describedProducts(db)
      .innerJoin(asTable(await shortagesOf(reading)).as('shortage'), 'shortage.productId', 'product.id')
      .leftJoin('supplier', 'supplier.id', 'product.supplierId')
      .leftJoin('productionOrder', 'productionOrder.id', 'shortage.orderId')
      .leftJoin('part', 'part.id', 'productionOrder.partId')
      .leftJoin('machine', 'machine.id', 'shortage.machineId')
      .select(['shortage.short', 'shortage.orders', 'shortage.inStock', supplierNameSql.as('supplierName')])
      .select(['productionOrder.id as orderId', 'productionOrder.code as orderCode', 'part.name as partName'])
      .select(['machine.id as machineId', 'machine.name as machineName'])
      .select([
        neededAt.as('neededAt'),
        sql<number>`coalesce(${neededAt}, ${sql.lit(Number.MAX_SAFE_INTEGER)})`.as('neededOrder'),
        piecesIn(['grinding']).as('atGrinder'),
        piecesIn(['unconfirmed', 'takenIncorrectly', 'changeLine', 'backFromLoan']).as('returned'),
        piecesIn(['inUse', ...parkedStatuses]).as('withPeople'),
      ])
      .where(await inCategory(db, categoryId));
  },
  sortKeys: { ...byName.sortKeys, neededAt: 'neededOrder' },
  order: ['neededAt', ...byName.order],
});

export const shortageEndpoints = rows.endpoints(toolNeed.exportShortages);
