import { sql } from 'kysely';
import { productHeading } from '@shared/catalogue/product-page';
import { supplierHeading } from '@shared/catalogue/suppliers';
import type { Reading } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { matchesWords, naturally } from '@server/core/db/text-search';
import { exactly, searchLimit, type Finder } from '@server/system/find/finder';
import { isUnmerged, survivorId } from './merged';
import { productLabel } from './products';
import { bestProductFirst, matchingProducts, productRank } from './search';

const shown = ['id', 'productName', 'specification', 'brandLabel', 'materialCode', 'enabled'] as const;

const asFound = ({ t }: Reading, product: Pick<Row<'product'>, (typeof shown)[number]>) => ({
  id: product.id,
  title: productLabel(product),
  facts: [product.materialCode, !product.enabled && t('find.fact.disabled')],
});

export const productFinder: Finder = {
  kind: 'product',
  shownBy: productHeading,
  async search(reading, text) {
    const rows = await matchingProducts(reading.db, text)
      .select(shown)
      .where(isUnmerged)
      .orderBy(sql.join([productRank(text) ?? [], sql`product.enabled desc`, bestProductFirst()].flat()))
      .limit(searchLimit)
      .execute();
    return rows.map((product) => asFound(reading, product));
  },
  async scan(reading, { idsOf }) {
    const { db } = reading;
    const ids = [];
    for (const id of idsOf('material')) ids.push(await survivorId(db, id));
    for (const id of idsOf('barcode')) {
      const barcode = db.selectFrom('productBarcode').select('productId').where('id', '=', id);
      ids.push(...(await barcode.execute()).map(({ productId }) => productId));
    }
    if (ids.length === 0) return [];
    const rows = await db.selectFrom('product').select(shown).where('id', 'in', ids).orderBy('id').execute();
    return rows.map((product) => asFound(reading, product));
  },
};

export const supplierFinder: Finder = {
  kind: 'supplier',
  shownBy: supplierHeading,
  async search({ db, t }, text) {
    const rows = await db
      .selectFrom('supplier')
      .select(({ ref }) => ['id', 'name', 'contact', 'phone', 'enabled', exactly(text, ref('name'))])
      .where(({ ref }) => matchesWords([ref('name'), ref('nameKey'), ref('initials'), ref('contact')], text))
      .orderBy('exact', 'desc')
      .orderBy('enabled', 'desc')
      .orderBy(({ ref }) => naturally(ref('name')))
      .orderBy('id')
      .limit(searchLimit)
      .execute();
    return rows.map(({ id, name, contact, phone, enabled, exact }) => ({
      id,
      exact,
      title: name,
      facts: [contact, phone, !enabled && t('find.fact.disabled')],
    }));
  },
};
