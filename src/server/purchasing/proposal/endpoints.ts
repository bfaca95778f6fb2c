import { sql } from 'kysely';
import { acceptProposal, purchaseList } from '@shared/purchasing/proposal';
import { productStock } from '@shared/stock/product-stock';
import { supplierContactSql, supplierNameSql } from '@server/catalogue/suppliers';
import type { Reading } from '@server/core/context';
import { selectGiven } from '@server/core/db/given-rows';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { found } from '@server/core/refusal';
import { byName, describedProducts, inCategory } from '@server/stock/reports/by-product';
import { coversFactory, routeScope } from '@server/system/access/data-scope';
import { draftOrders } from '../orders/write-orders';
import { proposalOf, runsOutOn, type Figures } from './proposal';
import { whyOf } from './why';

const isToBuy = ({ quantity }: Figures) => quantity > 0;
/** As the alarm and the boards have it, whatever is on order. */
const isBelowMinimum = ({ inStock, minStock }: Figures) => inStock < minStock;
const isWanted = (one: Figures) =>
  isToBuy(one) || isBelowMinimum(one) || one.short + one.laterShort + one.onOrder + one.drafted > 0;

/** Someone who sees one workshop's stock is told the factory's only of products that want buying. */
async function viewOf({ db, actor }: Reading, show: string | undefined): Promise<(one: Figures) => boolean> {
  if (show !== 'all') return show === 'belowMinimum' ? isBelowMinimum : isToBuy;
  return (await coversFactory(db, await routeScope(db, actor, productStock.list))) ? () => true : isWanted;
}

/** What the list is filtered, sorted and summed by. */
const types = {
  productId: 'integer',
  supplierId: 'integer',
  inStock: 'integer',
  lacking: 'integer',
  packs: 'integer',
  quantity: 'integer',
  price: 'integer',
  cost: 'integer',
  runsOutOrder: 'integer',
} as const;

/** What is bought singly is bought in its pieces' unit. */
const packUnit = sql<string>`case when "packSize" = 1 and "packUnit" = '' then "pieceUnit" else "packUnit" end`;

/** One request's query and its completion must read the same figures. */
const figuresRead = new WeakMap<Reading, Figures[]>();

const rows = listing(
  purchaseList.list,
  {
    async query(reading, { categoryId, productId, show }) {
      const { db } = reading;
      const isShown = await viewOf(reading, show);
      const all = figuresRead.get(reading) ?? (await proposalOf(reading));
      figuresRead.set(reading, all);
      const given = all
        .filter((one) => isShown(one) && (productId ?? one.productId) === one.productId)
        .map((one) => ({
          productId: one.productId,
          supplierId: one.supplierId,
          inStock: one.inStock,
          lacking: one.lacking,
          packs: one.packs,
          quantity: one.quantity,
          price: one.price,
          cost: one.cost,
          runsOutOrder: Math.round(Math.min(one.runsOutAt, Number.MAX_SAFE_INTEGER)),
        }));
      return describedProducts(db)
        .innerJoin(selectGiven(db, given, types).as('proposed'), 'proposed.productId', 'product.id')
        .leftJoin('supplier', 'supplier.id', 'proposed.supplierId')
        .select(['proposed.supplierId', supplierNameSql.as('supplierName'), supplierContactSql.as('supplierContact')])
        .select(sql<number>`1 - coalesce(supplier.enabled, 0)`.as('needsSupplier'))
        .select(['minStock', 'packSize', 'pieceUnit', packUnit.as('packUnit')])
        .select(['proposed.inStock', 'proposed.lacking', 'proposed.packs', 'proposed.quantity'])
        .select(['proposed.price', 'proposed.cost', 'proposed.runsOutOrder'])
        .where(await inCategory(db, categoryId));
    },
    sortKeys: { ...byName.sortKeys, runsOutOn: 'runsOutOrder' },
    order: ['supplierName', ...byName.order],
    countsInPage: true,
  },
  async (listed, reading) => {
    const byProduct = new Map(figuresRead.get(reading)?.map((one) => [one.productId, one]));
    return listed.map((row) => {
      const figures = found(byProduct.get(row.productId));
      return Object.assign(row, figures, { runsOutOn: runsOutOn(figures, reading), why: whyOf(figures, reading.t) });
    });
  },
);

const accept = write(acceptProposal, async (work, { lines }) => ({
  orderIds: (await draftOrders(work, lines)).map(({ id }) => id),
}));

export const proposalEndpoints = [...serveReport(purchaseList, rows, { printed: true }), accept];
