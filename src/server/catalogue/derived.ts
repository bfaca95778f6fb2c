// What a product stores besides its own fields, so that it is quick to find, to sort and to name.
import { searchKey, sizeKey } from '@shared/core/search-text';
import { batches } from '@server/core/db/rows';
import type { Row, Tx } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';

type Named = Pick<Row<'product'>, 'productName' | 'specification' | 'materialCode'>;
type Brand = Pick<Row<'brand'>, 'name' | 'initials' | 'isFallback'>;

export function derivedColumns(product: Named & { initials: string }, brand: Brand) {
  const { productName, specification, materialCode, initials } = product;
  const [brandLabel, brandInitials] = brand.isFallback ? ['', ''] : [brand.name, brand.initials];
  const searched = [specification, productName, materialCode, brandLabel, initials, brandInitials];
  return {
    initials,
    brandLabel,
    nameKey: searchKey(productName),
    specificationKey: searchKey(specification),
    searchText: searched.map(searchKey).join(' '),
    nameOrder: sizeKey(productName),
    specificationOrder: sizeKey(specification),
    codeOrder: sizeKey(materialCode),
  };
}

/**
 * Adds the derived columns to products that are about to be saved, each with its final material code. Every writer of a
 * product's name, specification, code or brand calls it. `initials` are the names' own, if they were worked out earlier.
 */
export async function withDerived<Product extends Named & { brandId: number }>(
  tx: Tx,
  products: readonly Product[],
  initials?: ReadonlyMap<string, string>,
) {
  const brands = new Map<number, Brand>();
  for (const ids of batches([...new Set(products.map(({ brandId }) => brandId))])) {
    // The lock makes a rename wait until it can see these products.
    const found = await tx.selectFrom('brand').selectAll().where('id', 'in', ids).forShare().execute();
    for (const brand of found) brands.set(brand.id, brand);
  }
  const rows = [];
  for (const product of products) {
    const own = initials?.get(product.productName) ?? (await initialsOf(product.productName));
    const brand = brands.get(product.brandId) ?? { name: '', initials: '', isFallback: 1 };
    rows.push({ ...product, ...derivedColumns({ ...product, initials: own }, brand) });
  }
  return rows;
}

/** Brings a brand's products up to date after it was renamed or became the fallback, or after they were moved to it. */
export async function refreshProductsOf(tx: Tx, brandId: number) {
  const brand = await tx.selectFrom('brand').selectAll().where('id', '=', brandId).executeTakeFirstOrThrow();
  const products = await tx
    .selectFrom('product')
    .select(['id', 'productName', 'specification', 'materialCode', 'initials', 'brandLabel', 'searchText'])
    .where('brandId', '=', brandId)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
  for (const product of products) {
    const { brandLabel, searchText } = derivedColumns(product, brand);
    if (brandLabel !== product.brandLabel || searchText !== product.searchText)
      await tx.updateTable('product').set({ brandLabel, searchText }).where('id', '=', product.id).execute();
  }
}
