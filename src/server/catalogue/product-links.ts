// A product's category, brand and supplier: chosen, typed by name, or left out.
import type { products } from '@shared/catalogue/products';
import type { Parsed } from '@shared/core/api/route';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { chosenRow, findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { folded } from '@server/core/excel/tidy';
import { addBrand } from './brands';
import { addCategory } from './categories';
import { refreshProductsOf } from './derived';
import { chosenSupplier, ownContactOf } from './suppliers';

type Group = 'category' | 'brand';
type ProductForm = Parsed<typeof products.add>;

const add = (work: Work, table: Group, name: string) =>
  table === 'category'
    ? addCategory(work, { name, parentId: null, sort: 0 })
    : addBrand(work, { name, code: '', logo: '', contact: '', sort: 0 });

async function findNamed({ tx }: Work, table: Group, name: string) {
  const all = await tx.selectFrom(table).select(['id', 'name']).orderBy('id').execute();
  return (all.find((one) => one.name === name) ?? all.find((one) => folded(one.name) === folded(name)))?.id;
}

/**
 * The id of the record that holds the products with no category, or no brand. It is made on first need, in the caller's
 * language, and may be renamed. A shop's own record of that name becomes it.
 */
export async function fallbackOf(work: Work, table: Group) {
  const known = await work.tx.selectFrom(table).select('id').where('isFallback', '=', 1).executeTakeFirst();
  if (known) return known.id;
  const name = work.t(`${table}.fallback`);
  const id = (await findNamed(work, table, name)) ?? (await add(work, table, name));
  await work.tx.updateTable(table).set({ isFallback: 1 }).where('id', '=', id).execute();
  if (table === 'brand') await refreshProductsOf(work.tx, id);
  work.changed(table);
  return id;
}

async function groupOf(work: Work, table: Group, form: ProductForm, before?: Row<'product'>) {
  const [id, name] = [form[`${table}Id`], form[`${table}Name`]];
  // The id comes first: a program that changes it in a row that it has read still sends the old name.
  if (id) return (await chosenRow(work.tx, table, id, `${table}Id`)).id;
  if (before && id === undefined && name === undefined) return before[`${table}Id`];
  if (!name) return fallbackOf(work, table);
  const known = await findNamed(work, table, name);
  if (known) return known;
  requirePermission(work.actor, `cutter:${table}:add`);
  return add(work, table, name);
}

async function supplierOf(work: Work, form: ProductForm, before?: Row<'product'>) {
  const supplier =
    form.supplierName === undefined && before?.supplierId
      ? await findRow(work.tx, 'supplier', before.supplierId)
      : await chosenSupplier(work, form, before?.supplierId);
  const supplierId = supplier?.id ?? null;
  const keepsContact = form.supplierContact === undefined && before?.supplierId === supplierId;
  return {
    supplierId,
    ownContact: keepsContact ? before.ownContact : ownContactOf(supplier, form.supplierContact ?? ''),
  };
}

/** The columns to store. What an edit leaves out stays as it was. */
export const linksOf = async (work: Work, form: ProductForm, before?: Row<'product'>) => ({
  categoryId: await groupOf(work, 'category', form, before),
  brandId: await groupOf(work, 'brand', form, before),
  ...(await supplierOf(work, form, before)),
});
