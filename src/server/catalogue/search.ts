// The one search for products, which lists, pickers and the counter share.
import { sql, type Expression, type SqlBool } from 'kysely';
import { products } from '@shared/catalogue/products';
import type { ListQuery } from '@shared/core/api/list';
import { searchKey, sizeKey, sizeSigns, wordsOf } from '@shared/core/search-text';
import type { Db } from '@server/core/db/schema';
import { allOf, anyOf, holdsKey, matchesWords } from '@server/core/db/text-search';
import { listed, type Filter } from '@server/core/lists/filters';
import type { RecordSearch, SearchedList, SortTerm } from '@server/core/lists/record-search';

/** For each filter, the stored keys that it looks in, and the columns of a list that those stand for. */
const searches = {
  keyword: { keys: ['searchText'], shown: ['productName', 'specification', 'brandName', 'materialCode'] },
  productName: { keys: ['nameKey', 'specificationKey'], shown: ['productName', 'specification'] },
  specification: { keys: ['specificationKey'], shown: ['specification'] },
};
type SearchName = keyof typeof searches;

export const productSortKeys = {
  productName: 'nameOrder',
  specification: 'specificationOrder',
  materialCode: 'codeOrder',
};

/** Nobody types a space between Chinese and a size: "D10铣" is two words. A copied title has its brand in brackets. */
const productWords = (typed = '') => wordsOf(typed.replace(/[()（）]/g, ' ').replace(/\p{Script=Han}+/gu, ' $& '));

function holdsWords(typed: string | undefined, product: string, name: SearchName) {
  const anyHolds = (keys: readonly string[], text: string) =>
    anyOf(keys.map((key) => holdsKey(sql.ref(`${product}.${key}`), text)));
  // Φ by itself asks for a diameter, and not for every D. In a sort key, # starts a number.
  const isFound = (word: string) =>
    word.length === 1 && sizeSigns.d.includes(word)
      ? anyHolds(['specificationOrder', 'nameOrder'], 'd#')
      : anyHolds(searches[name].keys, searchKey(word));
  return allOf(productWords(typed).map(isFound));
}

const survivorsWhere = (test: Expression<SqlBool>) =>
  sql`(select gone."mergedIntoId" from product as gone where gone."mergedIntoId" is not null and ${test})`;

/**
 * Whether every word is found in a product, which the query calls `product` unless told, or in one that was merged into
 * it. True without a word.
 */
export function productMatches(typed: string | undefined, product = 'product', name: SearchName = 'keyword') {
  const own = holdsWords(typed, product, name);
  if (productWords(typed).length === 0) return own;
  return anyOf([own, sql`${sql.ref(`${product}.id`)} in ${survivorsWhere(holdsWords(typed, 'gone', name))}`]);
}

/** The same for a query that has only the product's id. In the ledger, that may be a merged product's. */
export const productIdMatches = (id: Expression<unknown>, typed: string | undefined, name?: SearchName) =>
  sql<SqlBool>`${id} in (select found.id from product as found where ${productMatches(typed, 'found', name)}
    union all select former.id from product as former join product as found on found.id = former."mergedIntoId"
    where former."mergedIntoId" is not null and ${productMatches(typed, 'found', name)})`;

/**
 * Lower for a better match: the product whose code was typed, then by how many of the typed numbers are only part of
 * one of its own. So Φ10 comes before Φ100 and Φ10.5. Nothing, if nothing was typed.
 * Sorting by it also keeps SQLite from walking the index of names, which takes four times as long when few match.
 */
export function productRank(typed: string | undefined, product = 'product') {
  if (!typed?.trim()) return undefined;
  const key = (name: string) => sql.ref(`${product}.${name}`);
  const partial = productWords(typed)
    .map(sizeKey)
    .filter((word) => /\d/.test(word))
    .map((word) => anyOf([holdsKey(key('specificationOrder'), word), holdsKey(key('nameOrder'), word)]))
    .map((isWhole) => sql`case when ${isWhole} then 0 else 1 end`);
  return sql<number>`case when ${key('codeOrder')} = ${sizeKey(typed)} then -1 else ${sql.join([sql`0`, ...partial], sql` + `)} end`;
}

/** For an `order by` in a query that has `product`: the best match first, and then by name and size. */
export const bestProductFirst = (typed?: string) =>
  sql.join([productRank(typed) ?? [], sql`product."nameOrder", product."specificationOrder", product.id`].flat());

export const matchingProducts = (db: Db, typed: string | undefined) =>
  db.selectFrom('product').where(productMatches(typed));

/** Gives every list that has a product column the one search, and the order of sizes. */
export function searchProducts(list: SearchedList, query: ListQuery): RecordSearch | undefined {
  const { table, newestFirst, pastNames } = list;
  if (!table.columns.some(({ key }) => key === 'productName')) return undefined;
  const isCatalogue = table === products.list.table;
  const id = 'productId' in table.row.shape ? 'productId' : 'id';
  const product = isCatalogue ? 'list' : 'own';
  const term = (by: Expression<unknown>): SortTerm =>
    isCatalogue
      ? { columns: ['searchText'], by }
      : { columns: [id], by: sql`(select ${by} from product as own where own.id = ${listed(id)})` };
  const keyTerm = (key: string) => term(sql.ref(`${product}.${key}`));

  function filter(name: SearchName, typed: string): Filter {
    if (isCatalogue) return { columns: searches[name].keys, test: productMatches(typed, product, name) };
    const test = productIdMatches(listed(id), typed, name);
    if (!pastNames) return { columns: [id], test };
    const shown = searches[name].shown.filter((column) => column in table.row.shape);
    return { columns: [id, ...shown], test: anyOf([test, matchesWords(shown.map(listed), typed)]) };
  }

  /** A merged product's code finds the one that stands for it. */
  function codeFilter(typed: string): Filter {
    const formerly = survivorsWhere(matchesWords([sql.ref('gone.materialCode')], typed));
    const test = anyOf([matchesWords([listed('materialCode')], typed), sql`${listed(id)} in ${formerly}`]);
    return { columns: [id, 'materialCode'], test };
  }
  const code = table.ownFilters.includes('materialCode') ? undefined : (query.materialCode as string | undefined);

  const asked = (Object.keys(searches) as SearchName[]).flatMap((name) => {
    const typed = query[name] as string | undefined;
    return typed && (isCatalogue || !table.ownFilters.includes(name)) ? [{ name, typed }] : [];
  });
  // A history stays in the order of time.
  const rank = (isCatalogue || !newestFirst) && productRank(asked.map(({ typed }) => typed).join(' '), product);
  const byName = isCatalogue && query.keyword ? ['nameOrder', 'specificationOrder'] : [];
  const sortKeys: Record<string, string> = productSortKeys;
  return {
    filters: {
      ...Object.fromEntries(asked.map(({ name, typed }) => [name, filter(name, typed)])),
      ...(code && { materialCode: codeFilter(code) }),
    },
    bestFirst: [...(rank ? [term(rank)] : []), ...byName.map(keyTerm)],
    sortKeyOf: (column) => (sortKeys[column] ? keyTerm(sortKeys[column]) : undefined),
  };
}
