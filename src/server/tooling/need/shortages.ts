// Every product that some open order lacks, with the first job that would wait for it.
import { sql } from 'kysely';
import { parkedStatuses, type ToolStatus } from '@shared/stock/tool-flow';
import { toolNeed } from '@shared/tooling/tool-need';
import { supplierNameSql } from '@server/catalogue/suppliers';
import type { Reading } from '@server/core/context';
import { selectGiven } from '@server/core/db/given-rows';
import { listing } from '@server/core/lists/listing';
import { ofProduct } from '@server/stock/ledger/totals';
import { byName, describedProducts, inCategory } from '@server/stock/reports/by-product';
import { needOf } from './need';
import { ordersSeen } from './seen-orders';

async function shortagesOf(reading: Reading) {
  const { claims, stock, toGet, onOrder } = await needOf(reading);
  const seen = await ordersSeen(reading);
  const lacking = claims.filter(({ short }) => short > 0);
  return [...Map.groupBy(lacking, ({ productId }) => productId)].map(([productId, own]) => {
    const [first] = own;
    const named = first && seen.has(first.order.id) ? first : undefined;
    return {
      productId,
      neededAt: first?.startAt ?? null,
      short: toGet.get(productId) ?? 0,
      orders: new Set(own.map(({ order }) => order)).size,
      orderId: named?.order.id ?? null,
      machineId: named?.machineId ?? null,
      inStock: stock.get(productId) ?? 0,
      onOrder: onOrder.get(productId) ?? 0,
    };
  });
}

const types = {
  productId: 'integer',
  neededAt: 'integer',
  short: 'integer',
  orders: 'integer',
  orderId: 'integer',
  machineId: 'integer',
  inStock: 'integer',
  onOrder: 'integer',
} as const;

const piecesIn = (statuses: readonly ToolStatus[]) =>
  sql<number>`(select coalesce(sum(total.quantity), 0) from "toolTotal" as total
    where ${ofProduct} and total.status in (${sql.join(statuses)}))`;

const rows = listing(
  toolNeed.shortages,
  {
    async query(reading, { categoryId }) {
      const { db } = reading;
      return describedProducts(db)
        .innerJoin(
          selectGiven(db, await shortagesOf(reading), types).as('shortage'),
          'shortage.productId',
          'product.id',
        )
        .leftJoin('supplier', 'supplier.id', 'product.supplierId')
        .leftJoin('productionOrder', 'productionOrder.id', 'shortage.orderId')
        .leftJoin('part', 'part.id', 'productionOrder.partId')
        .leftJoin('machine', 'machine.id', 'shortage.machineId')
        .select([
          'shortage.short',
          'shortage.orders',
          'shortage.inStock',
          'shortage.onOrder',
          'product.supplierId',
          supplierNameSql.as('supplierName'),
        ])
        .select(['productionOrder.id as orderId', 'productionOrder.code as orderCode', 'part.name as partName'])
        .select(['machine.id as machineId', 'machine.name as machineName'])
        .select([
          'shortage.neededAt',
          sql<number>`coalesce(shortage."neededAt", ${sql.lit(Number.MAX_SAFE_INTEGER)})`.as('neededOrder'),
          piecesIn(['grinding']).as('atGrinder'),
          piecesIn(['unconfirmed', 'takenIncorrectly', 'changeLine', 'backFromLoan']).as('returned'),
          piecesIn(['inUse', ...parkedStatuses]).as('withPeople'),
        ])
        .where(await inCategory(db, categoryId));
    },
    sortKeys: { ...byName.sortKeys, neededAt: 'neededOrder' },
    order: ['neededAt', ...byName.order],
  },
  async (selected, reading) => {
    const { claims, arrivals } = await needOf(reading);
    const lacking = Map.groupBy(
      claims.filter(({ short }) => short > 0),
      ({ productId }) => productId,
    );
    return selected.map((row) => {
      const first = lacking.get(row.productId)?.[0];
      const arrival = (first && arrivals.get(first)) ?? null;
      return Object.assign(row, { arrival, dueOn: arrival?.dueOn ?? null });
    });
  },
);

export const shortageEndpoints = rows.endpoints(toolNeed.exportShortages);
