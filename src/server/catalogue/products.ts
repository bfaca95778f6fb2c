import { sql } from 'kysely';
import { productHeading } from '@shared/catalogue/product-page';
import { products, productTitle } from '@shared/catalogue/products';
import { sizeKeys, type Sizes } from '@shared/catalogue/sizes';
import { mostOptions } from '@shared/core/api/options';
import type { Parsed } from '@shared/core/api/route';
import { withDescendants } from '@shared/core/tree';
import { piecePriceOf } from '@shared/core/unit-prices';
import { can } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { requireNoHistory } from '@server/core/db/history';
import { insertRow, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import type { Row, Db } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { hooksOf } from '@server/core/module';
import { found, Refusal } from '@server/core/refusal';
import { claimCodes } from '@server/system/codes/claim';
import type { CodeSource } from '@server/system/codes/owners';
import { nextNumber } from '@server/system/numbering/next-numbers';
import { withBarcodes } from './barcodes';
import { categoryTree } from './categories';
import { withDerived } from './derived';
import { isUnmerged, requireUnmerged, survivorId, withMerged } from './merged';
import { followProduct } from './prices/price-book';
import { linksOf } from './product-links';
import { productNamed } from './product-named';
import { bestProductFirst, matchingProducts } from './search';
import { sizesToSave } from './sizes';
import { supplierContactSql, supplierNameSql } from './suppliers';
import { markDistinct, requireNoTwin } from './twins';

declare module '@server/core/module' {
  interface Hooks {
    /** May refuse the edit. The product is locked, so none of its tools moves meanwhile. */
    beforeProductEdit: (db: Db, before: Row<'product'>, after: ProductForm) => Promise<void>;
  }
}

declare module '@server/core/context' {
  interface ActionState {
    /** Set by a route that saves one product and no other, which spares the other modules a look at them all. */
    onlySavedProduct?: number;
  }
}

type ProductForm = Parsed<typeof products.add>;

type Labelled = Record<'productName' | 'specification' | 'brandLabel', string | null>;

/** How a message names a stored product. */
export const productLabel = ({ productName, specification, brandLabel }: Labelled) =>
  productTitle({ productName, specification, brandName: brandLabel });

export const productLabelSql = productNamed('product');

/** Selects the fields of `productNames`. */
export const productNameColumns = [
  'product.productName',
  'product.specification',
  'product.brandLabel as brandName',
] as const;

export const materialCodes: CodeSource = {
  kind: 'material',
  column: ['product', 'materialCode'],
  records: sql`select id, "materialCode" as code, ${productLabelSql} as name, cast(null as integer) as "orgId" from product`,
};

export const productRows = listing(
  products.list,
  {
    async query({ db }, { categoryId, productId }) {
      const all = db
        .selectFrom('product')
        .innerJoin('category', 'category.id', 'product.categoryId')
        .innerJoin('brand', 'brand.id', 'product.brandId')
        .leftJoin('supplier', 'supplier.id', 'product.supplierId')
        .selectAll('product')
        .select([supplierNameSql.as('supplierName'), supplierContactSql.as('supplierContact')])
        .select(['category.name as categoryName', 'brand.name as brandName'])
        .where(isUnmerged)
        .where((eb) => eb.and(productId ? [eb('product.id', '=', productId)] : []));
      return categoryId
        ? all.where('categoryId', 'in', withDescendants(await categoryTree(db).execute(), categoryId))
        : all;
    },
    narrow: true,
    order: ['id desc'],
  },
  withBarcodes,
);

/** Only a lent product is calibrated. Each of its pieces then has its own date, and so needs its own code. */
export function calibrationOf(
  form: Pick<ProductForm, 'kind' | 'marked' | 'calibrationMonths'>,
  before?: Row<'product'>,
) {
  const calibrationMonths = form.kind === 'lent' ? (form.calibrationMonths ?? before?.calibrationMonths ?? 0) : 0;
  return { calibrationMonths, marked: calibrationMonths > 0 ? 1 : form.marked };
}

/**
 * A program that changes the specification in a row that it has read sends the old sizes back, without meaning them.
 * The product form shows them, and is known by always saying `isAnother`.
 */
function chosenSizes(form: ProductForm, before?: Row<'product'>): Partial<Sizes> {
  if (!before || form.isAnother != null) return form;
  const changed = sizeKeys.filter((key) => (form[key] || null) !== (before[key] || null));
  return Object.fromEntries(changed.map((key) => [key, form[key]]));
}

async function checked(work: Work, form: ProductForm, before?: Row<'product'>) {
  const {
    categoryName: _category,
    brandName: _brand,
    supplierName: _supplier,
    supplierContact: _contact,
    isAnother: _isAnother,
    ...own
  } = form;
  const { price, packPrice, specification = before?.specification ?? '', ...rest } = own;
  const { materialCode } = form;
  if (!specification && !materialCode && !before)
    throw new Refusal('product.error.sizeOrCode', {}, { field: 'specification' });
  await requireUnique(work, { area: 'product', table: 'product', except: before?.id }, { materialCode });
  const claim = { kind: 'material', id: before?.id, before: before?.materialCode, field: 'materialCode' } as const;
  if (materialCode) await claimCodes(work, [{ ...claim, code: materialCode }]);
  work.changed('product');
  const values = {
    ...rest,
    ...(await linksOf(work, form, before)),
    ...calibrationOf(form, before),
    specification,
    ...sizesToSave(specification, chosenSizes(form, before), before),
    price: packPrice == null ? (price === null ? 0 : price) : piecePriceOf(packPrice, form.packSize),
    materialCode: materialCode || (before?.materialCode ?? (await nextNumber(work, 'product'))),
  };
  return found((await withDerived(work.tx, [values]))[0]);
}

export async function addProduct(work: Work, form: ProductForm) {
  const values = await checked(work, form);
  const twinIds = await requireNoTwin(work, values, form);
  const id = await insertRow(work.tx, 'product', values);
  await markDistinct(work, id, twinIds);
  return id;
}

/** A merged product's id is answered with the product that stands for it. */
const rows: typeof productRows = {
  ...productRows,
  one: async (reading, id) => productRows.one(reading, await survivorId(reading.db, id)),
};

export const productEndpoints = [
  ...serveResource(products, rows, {
    add: async (work, form) => (work.state.onlySavedProduct = await addProduct(work, form)),
    async edit(work, { id, version, ...form }) {
      await requireUnmerged(work.tx, id);
      const before = await lockRow(work.tx, 'product', id);
      const values = await checked(work, form, before);
      for (const hook of hooksOf(work, 'beforeProductEdit'))
        await hook(work.tx, before, { ...form, ...calibrationOf(form, before) });
      await markDistinct(work, id, await requireNoTwin(work, values, form, before));
      await saveEdit(work.tx, 'product', { id, version }, values);
      const { supplierId, price } = values;
      await followProduct(work, before, { supplierId, price: price ?? before.price }, price !== undefined);
      work.state.onlySavedProduct = id;
    },
    async remove(work, id) {
      const { tx, changed } = work;
      await requireUnmerged(tx, id);
      const name = productLabel(await lockRow(tx, 'product', id));
      for (const one of (await withMerged(tx, [id])).toReversed()) {
        await requireNoHistory(work, 'product', { id: one, name });
        await tx.deleteFrom('product').where('id', '=', one).execute();
      }
      changed('product');
    },
  }),
  read(productHeading, async (reading, { productId }) => {
    const row = await productRows.one(reading, productId);
    const maySee = [products.list, products.get].some(({ permission }) => can(reading.actor, permission));
    return { ...row, brandName: row.brandLabel, details: maySee ? row : null };
  }),
  read(products.options, ({ db }, { keyword, ids }) =>
    (ids ? db.selectFrom('product').where('id', 'in', ids) : matchingProducts(db, keyword).where('enabled', '=', 1))
      .select(['id as value', productLabelSql.as('label'), 'materialCode as hint'])
      .orderBy(bestProductFirst(keyword))
      .limit(ids?.length ?? mostOptions)
      .execute(),
  ),
];
