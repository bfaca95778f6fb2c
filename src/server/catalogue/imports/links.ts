// The category, brand and supplier that a row names. One that is missing is created, once.
import type { Work } from '@server/core/context';
import { folded } from '@server/core/excel/tidy';
import { lookupOf } from '@server/core/imports/lookup';
import { translators } from '@server/core/translate';
import { addBrand } from '../brands';
import { addCategory } from '../categories';
import { fallbackBrand, fallbackCategory } from '../product-links';
import { ownContactOf, supplierNamed } from '../suppliers';
import type { ProductLine, ProductSheet, Stored } from './columns';

/** An id that no record has, so it differs from whatever is stored. */
const notCreated = 0;

const noneNames = (table: 'category' | 'brand') =>
  new Set(['-', '/', '无', '無', ...Object.values(translators).map((t) => t(`${table}.fallback`))].map(folded));
const noneOf = { category: noneNames('category'), brand: noneNames('brand') };

/** As an export names the fallback record in any language, or as people write that there is none. */
export const meansNone = (table: 'category' | 'brand', name: string) => noneOf[table].has(folded(name));

async function groupFinder({ tx }: Work, table: 'category' | 'brand', fallback: () => Promise<number>) {
  const all = await tx.selectFrom(table).select(['id', 'name']).orderBy('id').execute();
  const find = await lookupOf(all, ({ name }) => [name]);
  const created = new Map<string, { id: number; name: string }>();
  let fallbackId: number | undefined;
  return {
    none: async () => (fallbackId ??= await fallback()),
    async idOf(name: string, add: (() => Promise<number>) | false) {
      const record = created.get(folded(name)) ?? find(name)[0];
      if (!record && meansNone(table, name)) return (fallbackId ??= await fallback());
      if (record || !add) return record?.id ?? notCreated;
      const id = await add();
      created.set(folded(name), { id, name });
      return id;
    },
    created: () => [...created.values()].map(({ name }) => name),
  };
}

export async function linkFinder(work: Work, sheet: ProductSheet) {
  const category = await groupFinder(work, 'category', () => fallbackCategory(work));
  const brand = await groupFinder(work, 'brand', () => fallbackBrand(work));
  const known = await work.tx.selectFrom('supplier').selectAll().orderBy('id').execute();
  const suppliers = new Map<string, Awaited<ReturnType<typeof supplierNamed>>>(known.map((one) => [one.nameKey, one]));

  async function supplierOf({ values }: ProductLine, stored: Stored | undefined, mayAdd: boolean) {
    const { supplierName: name, supplierContact: contact } = values;
    if (name && mayAdd && !suppliers.has(folded(name)))
      suppliers.set(folded(name), await supplierNamed(work, name, contact));
    const supplier = name ? suppliers.get(folded(name)) : known.find(({ id }) => id === stored?.supplierId);
    const supplierId = name ? (supplier?.id ?? notCreated) : undefined;
    const changesSupplier = supplierId !== undefined && supplierId !== stored?.supplierId;
    return { supplierId, ownContact: contact ? ownContactOf(supplier, contact) : changesSupplier ? '' : undefined };
  }

  return {
    /** Undefined keeps what is stored. A row that will not be saved creates nothing. */
    async linksOf(line: ProductLine, stored: Stored | undefined) {
      const { categoryName, brandName, supplierContact: contact = '' } = line.values;
      const mayAdd = !stored || sheet.updates;
      const newCategory = (name: string) => () => addCategory(work, { name, parentId: null, sort: 0 });
      const newBrand = (name: string) => () =>
        addBrand(work, { name, code: '', logo: '', contact: contact.slice(0, 100), sort: 0 });
      return {
        categoryId: categoryName
          ? await category.idOf(categoryName, mayAdd && newCategory(categoryName))
          : (stored?.categoryId ?? (await category.none())),
        brandId: brandName
          ? await brand.idOf(brandName, mayAdd && newBrand(brandName))
          : (stored?.brandId ?? (await brand.none())),
        ...(await supplierOf(line, stored, mayAdd)),
      };
    },
    note() {
      sheet.noteNames('categories', category.created());
      sheet.noteNames('brands', brand.created());
      sheet.noteNames(
        'suppliers',
        [...suppliers.values()].flatMap((one) => (one?.isNew ? one.name : [])),
      );
    },
  };
}
