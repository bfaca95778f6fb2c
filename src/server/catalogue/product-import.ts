import { sql } from 'kysely';
import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { productImport, productKinds, products } from '@shared/catalogue/products';
import { scanKey } from '@shared/core/scan-text';
import type { Work } from '@server/core/context';
import { batches, lockRow, saveEdit } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { folded } from '@server/core/excel/tidy';
import { column, type ValidValues } from '@server/core/imports/columns';
import { lookupOf, onlyMatch, compositeName, type Lookup } from '@server/core/imports/lookup';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo, withPauses, type Sheet, type Line } from '@server/core/imports/sheet';
import { hooksOf } from '@server/core/module';
import { tryClaims } from '@server/system/codes/claim';
import { nextNumbers } from '@server/system/numbering/next-numbers';
import { addBrand } from './brands';
import { addCategory } from './categories';
import { withDerived } from './derived';
import { ownContactOf, supplierNamed } from './suppliers';

const form = products.add.input.shape;
const required = true;

const columns = {
  productName: column.text(form.productName, {
    required,
    aliases: ['刀具名称', '名称', '品名', '名稱', 'Name', 'Product'],
  }),
  specification: column.text(form.specification, { required, aliases: ['规格', '规格型号', '規格', 'Spec'] }),
  categoryName: column.text(categories.add.input.shape.name, {
    required,
    hint: 'created',
    aliases: ['类别', '類別', '刀具分类'],
  }),
  brandName: column.text(brands.add.input.shape.name, { required, hint: 'created' }),
  price: column.money(form.price, { required, aliases: ['单价', '單價', 'Unit price'] }),
  material: column.text(form.material),
  materialCode: column.code(form.materialCode, {
    hint: 'materialCode',
    aliases: ['物料编号', '物料号', '料号', '料號', '编码', 'Code'],
  }),
  supplierName: column.text(form.supplierName, { required, aliases: ['供应商', '供應商', 'Supplier name'] }),
  supplierContact: column.text(form.supplierContact, {
    required,
    aliases: ['供应商电话', '联系方式', '联系电话', 'Contact'],
  }),
  kind: column.choice(form.kind, productKinds),
  loanDays: column.whole(form.loanDays),
  marked: column.flag(form.marked),
  auditExempt: column.flag(form.auditExempt),
  packSize: column.whole(form.packSize),
  minStock: column.whole(form.minStock),
  enabled: column.flag(form.enabled),
};
type Columns = typeof columns;

const defaults = {
  material: '',
  materialCode: '',
  picture: '',
  ...products.add.input
    .pick({
      kind: true,
      loanDays: true,
      marked: true,
      auditExempt: true,
      packSize: true,
      minStock: true,
      enabled: true,
    })
    .parse({}),
};

/** What tells a product that has no material code from the others. */
const identityOf = ({
  productName = '',
  specification = '',
  brandName = '',
}: Partial<Record<'productName' | 'specification' | 'brandName', string>>) =>
  compositeName(productName, specification, brandName);

/** Differs after any product or brand was added, edited or deleted. */
async function fingerprintOf(db: Db) {
  const of = (table: string) =>
    sql`(select count(*) || ' ' || coalesce(max(id), 0) || ' ' || coalesce(sum(version), 0) from ${sql.table(table)})`;
  return (
    await sql<{ fingerprint: string }>`select ${of('product')} || ' ' || ${of('brand')} as fingerprint`.execute(db)
  ).rows[0]?.fingerprint;
}

/** Every product, by its code and by its identity. */
async function productIndex(db: Db) {
  const fingerprint = await fingerprintOf(db);
  const described = db
    .selectFrom('product')
    .innerJoin('brand', 'brand.id', 'product.brandId')
    .selectAll('product')
    .select('brand.name as brandName');
  const all: (Row<'product'> & { brandName: string })[] = [];
  for await (const batch of withPauses(batches(await db.selectFrom('product').select('id').orderBy('id').execute())))
    all.push(
      ...(await described.where((eb) => eb.between('product.id', batch[0]?.id ?? 0, batch.at(-1)?.id ?? 0)).execute()),
    );
  return {
    byCode: await lookupOf(all, ({ materialCode }) => [materialCode]),
    byIdentity: await lookupOf(all, (product) => [identityOf(product)]),
    isCurrent: async (now: Db) => (await fingerprintOf(now)) === fingerprint,
  };
}

type ProductIndex = Awaited<ReturnType<typeof productIndex>>;

/** Gives the id of a category or a brand, and creates it the first time that it is missing. */
async function findOrAdd({ tx }: Work, table: 'category' | 'brand') {
  const find = await lookupOf(await tx.selectFrom(table).select(['id', 'name']).orderBy('id').execute(), ({ name }) => [
    name,
  ]);
  const created = new Map<string, { id: number; name: string }>();
  async function idOf(name: string, add: (() => Promise<number>) | false) {
    const record = created.get(folded(name)) ?? find(name)[0];
    if (record || !add) return record?.id ?? 0;
    const id = await add();
    created.set(folded(name), { id, name });
    return id;
  }
  return { idOf, created: () => [...created.values()].map(({ name }) => name) };
}

/** Finds a row's product. `coded` are the rows that have a code. */
function productFinder({ byCode, byIdentity }: ProductIndex, coded: Lookup<Line<Columns>>, sheet: Sheet<Columns>) {
  return (line: Line<Columns>) => {
    const { materialCode: code, productName, specification, brandName } = line.values;
    if (!line.understood('materialCode') || (!code && !(productName && specification && brandName))) return undefined;
    const [key, shown] = code
      ? (['materialCode', code] as const)
      : (['productName', `${productName} ${specification} ${brandName}`] as const);
    // Imported again, a row without a code would not know which of the two it had become.
    const twin = code ? undefined : coded(identityOf(line.values))[0];
    if (twin) return line.refuse(key, 'excel.error.sameKey', { value: shown, other: twin.number });

    const found = code ? byCode(code) : byIdentity(identityOf(line.values));
    const product = found.length > 0 ? onlyMatch(line, key, shown, found) : undefined;
    sheet.claim(line, key, product ? ['stored', product.id] : [code ? scanKey(code) : identityOf(line.values)], shown);
    return product;
  };
}

type Given = Omit<ValidValues<Columns>, 'categoryName' | 'brandName' | 'supplierName' | 'supplierContact'> &
  Pick<Row<'product'>, 'categoryId' | 'brandId' | 'supplierId' | 'ownContact'>;

async function update({ tx, modules }: Work, id: number, changes: Partial<Given>) {
  const before = await lockRow(tx, 'product', id);
  for (const hook of hooksOf({ modules }, 'beforeProductEdit')) await hook(tx, before, { ...before, ...changes });
  const { productName, specification, materialCode, brandId } = before;
  const [values] = await withDerived(tx, [{ productName, specification, materialCode, brandId, ...changes }]);
  await saveEdit(tx, 'product', { id }, { ...values });
}

async function claimMaterialCodes(work: Work, lines: readonly Line<Columns>[]) {
  const field = 'materialCode';
  for await (const batch of withPauses(batches(lines))) {
    const claims = batch.map(({ values }) => ({ kind: 'material', code: values.materialCode ?? '', field }) as const);
    for (const [index, refusal] of (await tryClaims(work, claims)).entries())
      if (refusal) batch[index]?.refuse(field, refusal.key, refusal.params);
  }
}

/** Those with a code go in first, so that the numbering rule passes over their codes. */
async function addAll(work: Work, added: Given[], initials: ReadonlyMap<string, string>) {
  for (const group of [added.filter((one) => one.materialCode), added.filter((one) => !one.materialCode)]) {
    for await (const batch of withPauses(batches(group, 100))) {
      const codes = batch[0]?.materialCode ? [] : await nextNumbers(work, 'product', batch.length);
      const rows = [];
      for (const [index, given] of batch.entries())
        rows.push({ ...defaults, materialCode: codes[index] ?? '', ...given });
      await work.tx
        .insertInto('product')
        .values(await withDerived(work.tx, rows, initials))
        .execute();
    }
  }
}

export const productImportEndpoints = serveImport(productImport, {
  name: 'product',
  list: products.list,
  columns,
  async prepare({ db }, _, lines) {
    const initials = new Map<string, string>();
    for await (const name of withPauses(new Set(lines.map(({ values }) => values.productName ?? ''))))
      initials.set(name, await initialsOf(name));
    const coded = await lookupOf(lines, ({ values }) => (values.materialCode ? [identityOf(values)] : []));
    return { initials, coded, index: await productIndex(db) };
  },
  async apply(work, sheet, { initials, coded, index }) {
    const find = productFinder((await index.isCurrent(work.tx)) ? index : await productIndex(work.tx), coded, sheet);
    const [category, brand] = [await findOrAdd(work, 'category'), await findOrAdd(work, 'brand')];
    const suppliers = new Map<string, Awaited<ReturnType<typeof supplierNamed>>>();
    const added: Given[] = [];
    const newlyCoded: Line<Columns>[] = [];

    for await (const line of sheet.lines) {
      const stored = find(line);
      if (!stored && line.values.materialCode) newlyCoded.push(line);
      // A merged product's row is its survivor's, but must not give that its old name and price.
      if (!line.valid || stored?.mergedIntoId) continue;
      const { categoryName, brandName, supplierName, supplierContact, ...fields } = line.valid;
      // A row that will not be saved creates nothing. 0 differs from whatever is stored.
      const mayAdd = !stored || sheet.updates;
      const newCategory = () => addCategory(work, { name: categoryName, parentId: null, sort: 0 });
      const newBrand = () => addBrand(work, { name: brandName, code: '', logo: '', contact: supplierContact, sort: 0 });
      const supplier = suppliers.get(supplierName) ?? (await supplierNamed(work, supplierName, supplierContact));
      suppliers.set(supplierName, supplier);
      const given = {
        ...fields,
        supplierId: supplier?.id ?? null,
        ownContact: ownContactOf(supplier, supplierContact),
        categoryId: await category.idOf(categoryName, mayAdd && newCategory),
        brandId: await brand.idOf(brandName, mayAdd && newBrand),
      };
      if (!stored) added.push(given);
      else {
        const changes = changesTo(stored, { ...given, materialCode: undefined });
        if (sheet.shouldUpdate(changes)) await line.attempt(() => update(work, stored.id, changes));
      }
    }

    await claimMaterialCodes(work, newlyCoded);
    if (sheet.isValid) await addAll(work, added, initials);
    sheet.added = added.length;
    sheet.noteNames('categories', category.created());
    sheet.noteNames('brands', brand.created());
    work.changed('product');
  },
});
