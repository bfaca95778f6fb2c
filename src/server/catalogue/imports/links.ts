// The category, brand and supplier that a row names. One that is missing is created, once.
import type { Work } from '@server/core/context';
import { folded, standsForNothing } from '@server/core/excel/tidy';
import { lookupOf } from '@server/core/imports/lookup';
import { translators } from '@server/core/translate';
import { addBrand } from '../brands';
import { addCategory, categoryTree } from '../categories';
import { fallbackOf } from '../product-links';
import { ownContactOf, supplierNamed } from '../suppliers';
import type { ProductLine, ProductSheet, Stored } from './columns';

/** An id that no record has, so it differs from whatever is stored. */
const notCreated = 0;

const noneNames = (table: 'category' | 'brand') =>
  new Set(Object.values(translators).map((t) => folded(t(`${table}.fallback`))));
const noneOf = { category: noneNames('category'), brand: noneNames('brand') };

/** As an export names the fallback record in any language, or as people write that there is none. */
export const meansNone = (table: 'category' | 'brand', name: string) =>
  standsForNothing.test(name) || noneOf[table].has(folded(name));

async function groupFinder(work: Work, table: 'category' | 'brand') {
  const all = await work.tx.selectFrom(table).select(['id', 'name']).orderBy('id').execute();
  const find = await lookupOf(all, ({ name }) => [name]);
  const created = new Map<string, { id: number; name: string }>();
  let fallbackId: number | undefined;
  const none = async () => (fallbackId ??= await fallbackOf(work, table));
  return {
    none,
    async idOf(name: string, add: (() => Promise<number>) | false) {
      const record = created.get(folded(name)) ?? find(name)[0];
      if (!record && meansNone(table, name)) return none();
      if (record || !add) return record?.id ?? notCreated;
      const id = await add();
      created.set(folded(name), { id, name });
      return id;
    },
    has: (name: string) => created.has(folded(name)) || find(name).length > 0 || meansNone(table, name),
    created: () => [...created.values()].map(({ name }) => name),
  };
}

/** Makes a function that gives a row's category, which may be a path such as `刀具/铣刀`. */
async function categoryReader(work: Work, sheet: ProductSheet, category: Awaited<ReturnType<typeof groupFinder>>) {
  const { t } = work;
  const parents = new Map((await categoryTree(work.tx).execute()).map(({ id, parentId }) => [id, parentId]));

  async function under(parentId: number | null, name: string, mayAdd: boolean) {
    const id = await category.idOf(name, mayAdd && (() => addCategory(work, { name, parentId, sort: 0 })));
    if (id !== notCreated && !parents.has(id)) parents.set(id, parentId);
    return id;
  }

  /** No two categories have one name, so the 其他 under a second parent is called by its path. */
  async function along(levels: readonly string[], mayAdd: boolean) {
    let id: number | null = null;
    for (const [depth, level] of levels.entries()) {
      const parentId = parents.get(await under(null, level, false));
      const isTaken: boolean = id !== null && !!parentId && parentId !== id;
      id = await under(id, isTaken ? levels.slice(0, depth + 1).join('/') : level, mayAdd);
      if (id === notCreated) break;
    }
    return id ?? notCreated;
  }

  return async (line: ProductLine, name: string, mayAdd: boolean) => {
    const levels = name.split(/\s*(?:[/／\\＞→]|-?>)\s*/).filter(Boolean);
    if (levels.length < 2 || category.has(name)) return under(null, name, mayAdd);
    const known = await along(levels, false);
    if (known !== notCreated || !mayAdd) return known;
    const answer = sheet.ask({
      id: 'categoryPath',
      text: t('excel.question.categoryPath', { name }),
      choices: (['levels', 'oneName'] as const).map((value) => ({ value, label: t(`excel.answer.${value}`) })),
      proposed: 'levels',
      unanswered: 'oneName',
      lines: [line],
    });
    return answer === 'levels' ? along(levels, true) : under(null, name, true);
  };
}

export async function linkFinder(work: Work, sheet: ProductSheet) {
  const category = await groupFinder(work, 'category');
  const categoryOf = await categoryReader(work, sheet, category);
  const brand = await groupFinder(work, 'brand');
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
      const newBrand = (name: string) => () =>
        addBrand(work, { name, code: '', logo: '', contact: contact.slice(0, 100), sort: 0 });
      return {
        categoryId: categoryName
          ? await categoryOf(line, categoryName, mayAdd)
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
