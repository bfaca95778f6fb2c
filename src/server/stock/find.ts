// The labels of places, as a scan on any page finds them, and a found product's stock.
import { sql } from 'kysely';
import { bins } from '@shared/stock/bins';
import { productStock } from '@shared/stock/product-stock';
import { slots } from '@shared/stock/slots';
import { productLabelSql } from '@server/catalogue/products';
import { ownedAs, type Finder, type FoundFact } from '@server/system/find/finder';
import { stockTotals } from './ledger/totals';
import { slotInScope, slotLabel, slotsWithCabinet } from './slots/slot-access';

export const placeFinders: Finder[] = [
  {
    kind: 'slot',
    shownBy: slots.grid,
    scan: ownedAs('slot', async ({ db, scope }, ids) => {
      const rows = await slotsWithCabinet(db)
        .select(['slot.id', 'slot.position', 'cabinet.name as cabinetName'])
        .select(sql<string | null>`(select ${productLabelSql} from product where id = slot."productId")`.as('product'))
        .where('slot.id', 'in', ids)
        .where(slotInScope(scope))
        .orderBy('slot.id')
        .execute();
      return rows.map((slot) => ({ id: slot.id, title: slotLabel(slot), facts: [slot.product] }));
    }),
  },
  {
    kind: 'bin',
    shownBy: bins.list,
    scan: ownedAs('bin', async ({ db, scope }, ids) => {
      const rows = await db
        .selectFrom('bin')
        .innerJoin('storeroom', 'storeroom.id', 'bin.storeroomId')
        .select(['bin.id', 'bin.code', 'bin.name', 'storeroom.name as storeroomName'])
        .where('bin.id', 'in', ids)
        .where(({ ref }) => scope.filter(ref('storeroom.orgId')))
        .orderBy('bin.id')
        .execute();
      return rows.map(({ id, code, name, storeroomName }) => ({ id, code, title: name, facts: [storeroomName] }));
    }),
  },
];

export const stockOfFound: FoundFact = {
  kind: 'product',
  shownBy: productStock.list,
  async describe(reading, ids) {
    const totals = await stockTotals(reading, ids)
      .select(['total.productId', sql<number>`sum(total.quantity)`.as('quantity')])
      .groupBy('total.productId')
      .execute();
    const { t } = reading;
    return new Map([
      ...ids.map((id) => [id, t('find.fact.noStock')] as const),
      ...totals.map(({ productId, quantity }) => [productId, t('find.fact.inStock', { quantity })] as const),
    ]);
  },
};
