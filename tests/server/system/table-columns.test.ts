import { expect, test } from 'vitest';
import { canSearch } from '@shared/core/api/column-choices';
import { columnBuilder } from '@shared/core/api/columns';
import { tableIdOf } from '@shared/core/api/list';
import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { products } from '@shared/catalogue/products';
import { productStock } from '@shared/stock/product-stock';
import { users } from '@shared/system/users';
import { definitions, layouts } from '@shared/system/tables';
import { endpoints } from '@server/app/modules';
import { tablesAmong } from '@server/system/columns/known-tables';
import type { Client } from '../../support/client';
import { listenTo } from '../../support/events';
import { startShop, type Shop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

const tableId = tableIdOf(brands.list.table);
const placed = (key: string, more = {}) => ({ key, visible: true, width: 100, pin: 'none' as const, ...more });
const shown = async (client: Client, view: 'me' | 'default' = 'me') =>
  (await client.call(layouts.get, { tableId, view })).columns.filter(({ visible }) => visible).map(({ key }) => key);

/** Sends a table's definition back as it was fetched, with changes by column. */
async function define({ admin }: Shop, { table }, changes: Record<string, object>) {
  const fetched = await admin.call(definitions.getByName, { tableName: table.name });
  const columns = fetched.columns.map((column) => ({ ...column, ...changes[column.key] }));
  return admin.attempt(definitions.edit, { ...fetched, columns });
}

test('every list is a table with a lasting id, and a user is offered only those that they may list', async () => {
  const shop = await startShop();
  const user = await shop.given.user({ permissions: ['cutter:brand:list'] });
  const tables = tablesAmong(endpoints.map(({ route }) => route));

  const { rows } = await shop.admin.call(definitions.list, { pageSize: 1000 });
  expect(rows.map(({ tableName }) => tableName).sort()).toEqual(tables.map(({ table }) => table.name).sort());
  // Lists that share a name share their choices, so they must have the same columns.
  for (const { table, routes } of tables)
    for (const route of routes) expect(route.table.columns).toEqual(table.columns);
  expect(tableIdOf({ name: 'a' })).toBe((0xe40c292c % 999_999_999) + 1);
  expect((await shop.admin.call(definitions.list, { title: 'bran' })).rows).toMatchObject([{ tableId }]);
  expect(readSheet(await shop.admin.download(definitions.export, { tableName: 'brand' })).rows).toMatchObject([
    { 'Table name': 'brand', 'Column count': 6, 'Definition changed': 'No' },
  ]);

  const offered = (await user.call(layouts.tables, {})).map(({ tableName }) => tableName);
  expect(offered).toContain('brand');
  expect(offered).not.toContain('product');
  const other = { tableId: tableIdOf(products.list.table), view: 'me', columns: [placed('price')] };
  for (const route of [layouts.get, layouts.add, layouts.edit, layouts.reset])
    expect((await user.attempt(route, other)).code).toBe(403);
  expect((await user.attempt(definitions.getByName, { tableName: 'product' })).code).toBe(403);
  expect((await user.call(definitions.getByName, { tableName: 'brand' })).tableId).toBe(tableId);
  expect(await shop.admin.attempt(definitions.get, { tableId: 1 })).toMatchObject({ code: 404 });
});

test("one's own layout goes before everyone's, which only a keeper of definitions sets", async () => {
  const shop = await startShop();
  const user = await shop.given.user({ permissions: ['cutter:brand:list'] });
  const nextEvent = await listenTo(user);
  const columns = [placed('logo', { visible: false }), placed('code'), placed('name'), placed('contact')];
  const forAll = { tableId, view: 'default' as const, version: 0, columns };

  for (const route of [layouts.add, layouts.edit, layouts.reset])
    expect((await user.attempt(route, forAll)).code).toBe(403);
  await shop.admin.call(layouts.add, forAll);
  expect(await nextEvent()).toContain('table');
  expect(await shown(user)).toEqual(['code', 'name', 'contact', 'productCount', 'sort']);
  expect(await shop.admin.attempt(layouts.edit, forAll)).toMatchObject({ error: 'common.error.stale' });

  const own = [placed('logo'), placed('name'), placed('code'), placed('contact'), placed('sort', { pin: 'start' })];
  await user.call(layouts.edit, { tableId, view: 'me', columns: own });
  expect(await shown(user)).toEqual(['sort', 'logo', 'name', 'code', 'contact', 'productCount']);
  expect((await user.call(layouts.choices, {})).tables).toEqual({ brand: { default: columns, me: own } });
  expect(await shown(shop.admin)).toEqual(['code', 'name', 'contact', 'productCount', 'sort']);

  await user.call(layouts.reset, { tableId, view: 'me' });
  expect(await shown(user)).toEqual(['code', 'name', 'contact', 'productCount', 'sort']);
  await shop.admin.call(layouts.reset, { tableId, view: 'default' });
  expect(await shown(user)).toEqual(['logo', 'name', 'code', 'contact', 'productCount', 'sort']);
});

test('a layout from another release gains the new columns and loses the removed ones', async () => {
  const shop = await startShop();
  const old = [placed('sort'), placed('fax'), placed('logo'), placed('name'), placed('contact', { visible: false })];
  const row = { userId: shop.admin.id, tableName: 'brand', columns: JSON.stringify(old) };
  await shop.db.insertInto('userLayout').values(row).execute();

  expect(await shown(shop.admin)).toEqual(['sort', 'logo', 'name', 'code', 'productCount']);

  // The definition takes away all that the layout shows.
  const unlisted = { listed: false };
  await define(shop, brands.list, {
    sort: unlisted,
    logo: unlisted,
    name: unlisted,
    code: unlisted,
    productCount: unlisted,
  });
  expect(await shown(shop.admin)).toEqual(['contact']);
});

test('a layout that would make a list unusable is refused with its cause', async () => {
  const shop = await startShop();
  const save = (columns, id = tableId) => shop.admin.attempt(layouts.edit, { tableId: id, view: 'me', columns });
  const tree = tableIdOf(categories.list.table);

  const none = brands.list.table.columns.map(({ key }) => placed(key, { visible: false }));
  expect((await save(none)).error).toBe('columns.error.noneVisible');
  expect((await save([placed('fax')])).msg).toBe('This table has no column “fax”.');
  expect((await save([placed('name'), placed('name')])).error).toBe('table.error.repeatedColumn');
  expect((await save([placed('name', { width: 5 })])).fields).toHaveProperty(['columns.0.width']);
  expect((await save([placed('name', { visible: false })], tree)).error).toBe('table.error.treeColumn');
  const { data } = await save([placed('sort', { pin: 'start' }), placed('name')], tree);
  expect(data.columns.slice(0, 2)).toMatchObject([{ key: 'name', pin: 'start' }, { key: 'sort' }]);
});

test('an export follows the definition and the layout, and keeps the columns that start hidden', async () => {
  const shop = await startShop();
  await shop.given.product();
  const headers = async () =>
    readSheet(await shop.admin.download(products.export, {}, { 'accept-language': 'zh-CN' })).headers;
  const usual = await headers();
  expect(usual.slice(0, 9).join()).toBe('产品名称,刀具规格,分类,品牌,价格,材质,物料编码,供应商名称,供应商联系方式');

  const layout = await shop.admin.call(layouts.get, { tableId: tableIdOf(products.list.table), view: 'me' });
  const changes = { price: { visible: false }, materialCode: { pin: 'start' } };
  const columns = layout.columns.map((column) => ({ ...column, ...changes[column.key] }));
  await shop.admin.call(layouts.edit, { ...layout, view: 'me', columns });
  await define(shop, products.list, {
    specification: { labelZh: '型号' },
    brandName: { exported: false },
    categoryName: { listed: false },
  });

  expect(await headers()).toEqual(['物料编码', '产品名称', '型号', '分类', '材质', ...usual.slice(7)]);
});

test("a column with a dictionary exports its labels and is searched by whole codes, in the caller's language", async () => {
  const shop = await startShop();
  const { id: typeId } = await shop.db
    .insertInto('dictType')
    .values({ type: 'origin', nameZh: '产地', createdAt: 0 })
    .returning('id')
    .executeTakeFirstOrThrow();
  const entry = { typeId, value: '1', nameZh: '国产', nameEn: 'Domestic', createdAt: 0 };
  await shop.db.insertInto('dictEntry').values(entry).execute();
  for (const code of ['1', '10']) await shop.admin.call(brands.add, { name: `B${code}`, code, contact: '5', sort: 0 });
  expect((await shop.admin.call(brands.list, { code: '1' })).total).toBe(2);

  await define(shop, brands.list, { code: { dictType: 'origin', labelEn: 'Origin' } });

  expect((await shop.admin.call(brands.list, { code: '1' })).rows).toMatchObject([{ name: 'B1' }]);
  expect(readSheet(await shop.admin.download(brands.export)).rows.map((row) => row.Origin)).toEqual(['Domestic', '10']);
  expect(await shop.admin.call(layouts.choices, {}, { 'accept-language': 'zh-CN' })).toEqual({
    tables: { brand: { definition: [{ key: 'code', labels: { en: 'Origin' }, dictType: 'origin' }] } },
    fields: {},
    dictionaries: [{ dictType: 'origin', entries: [{ value: '1', label: '国产', listClass: 'default' }] }],
  });

  expect((await shop.admin.call(definitions.reset, { tableId })).customized).toBe(false);
  expect((await shop.admin.call(brands.list, { code: '1' })).total).toBe(2);
});

test('a definition that a list cannot obey is refused with its cause, and so is a stale one', async () => {
  const shop = await startShop();
  const all = (change) => Object.fromEntries(brands.list.table.columns.map(({ key }) => [key, change]));
  const refusals = [
    [brands.list, { logo: { searchable: true } }, 'notSearchable'],
    [brands.list, { logo: { exported: true } }, 'notExportable'],
    [brands.list, { logo: { dictType: 'any' } }, 'noDictionaryHere'],
    [brands.list, { code: { dictType: 'missing' } }, 'noSuchDictionary'],
    [brands.list, { code: { labelEn: 'Same' }, name: { labelEn: 'Same' } }, 'repeatedLabel'],
    [brands.list, all({ listed: false }), 'noneListed'],
    [brands.list, all({ exported: false }), 'noneExported'],
    [categories.list, { name: { listed: false } }, 'treeColumn'],
  ] as const;
  for (const [list, changes, cause] of refusals)
    expect((await define(shop, list, changes)).error).toBe(`table.error.${cause}`);

  const col = columnBuilder();
  const times = [col.time('takenAt', { search: true }), col.time('dueAt')];
  const timed = { ...brands.list.table, columns: times };
  expect(times.map((column) => canSearch(timed, column))).toEqual([true, false]);

  const loaded = await shop.admin.call(definitions.get, { tableId });
  const edits = await Promise.all([1, 2].map(() => shop.admin.attempt(definitions.edit, loaded)));
  expect(edits.flatMap(({ error }) => error ?? [])).toEqual(['common.error.stale']);
});

test('an export is what the screen shows, all columns are a choice, and a program that chooses nothing gets the usual', async () => {
  const shop = await startShop();
  const { admin } = shop;
  await shop.given.stockedSlot({ onHand: 3 });
  const sheet = async (route, input: object) => readSheet(await admin.download(route, input));
  const headers = async (route, input: object) => (await sheet(route, input)).headers;
  const tick = ({ table }, keys: string[]) => {
    const others = table.columns.filter(({ key }) => !keys.includes(key));
    const columns = [...keys.map((key) => placed(key)), ...others.map(({ key }) => placed(key, { visible: false }))];
    return admin.call(layouts.edit, { tableId: tableIdOf(table), view: 'me', columns });
  };

  const { columns } = await tick(users.list, ['email', 'nickName', 'userName', 'status', 'roleNames', 'deptName']);
  const labelOf = (key: string) => columns.find((column) => column.key === key)?.label;
  const ticked = columns.filter(({ visible }) => visible).map(({ label }) => label);
  expect(ticked).toHaveLength(6);
  expect(await headers(users.export, { columns: 'shown' })).toEqual(ticked);
  expect(await headers(users.export, { columns: 'shown', omit: ['email'] })).toEqual(ticked.slice(1));
  expect(await headers(users.export, { columns: 'all' })).toEqual(columns.map(({ label }) => label));
  // Nobody here is a supplier's user.
  const usual = columns.filter(({ key }) => key !== 'phonenumber' && key !== 'supplierName').map(({ label }) => label);
  expect(await headers(users.export, {})).toEqual(usual);
  await define(shop, users.list, { badge: { exported: false } });
  expect(await headers(users.export, { columns: 'all' })).not.toContain(labelOf('badge'));
  await tick(users.list, ['badge']);
  for (const choice of [{ columns: 'shown' }, { omit: columns.map(({ key }) => key) }] as const)
    expect((await admin.attempt(users.export, choice as object)).error).toBe('common.error.noColumns');

  // The brand shows under the specification, and the totals are named wherever the first column has gone.
  await tick(productStock.list, ['quantity', 'specification']);
  const stock = await sheet(productStock.export, { columns: 'shown' });
  expect(stock.headers.slice(1)).toEqual(['Specification', 'Brand']);
  expect(stock.rows.at(-1)).toMatchObject({ [stock.headers[0]]: 3, Specification: 'Total' });
});

test('a relabelled column is called so by the messages about its field, and by no other list', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const add = (name: string) => admin.attempt(brands.add, { name, contact: '400', sort: 1 });
  await add('Walter');
  await define(shop, brands.list, { name: { labelEn: 'Maker' } });
  await define(shop, products.list, { categoryName: { labelEn: 'Family' } });

  expect((await add('')).fields).toEqual({ name: 'Maker cannot be empty' });
  expect((await add('Walter')).msg).toContain('Maker');
  expect((await admin.attempt(products.add, { categoryId: 'x' })).fields?.categoryId).toContain('Family');
  expect((await admin.attempt(categories.add, { name: '' })).fields?.name).not.toContain('Maker');
  expect((await admin.call(layouts.choices, {})).fields).toEqual({
    'brand.name': 'Maker',
    'product.categoryName': 'Family',
    'product.categoryId': 'Family',
  });

  await admin.call(definitions.reset, { tableId });
  expect((await add('')).fields).toEqual({ name: 'Brand name cannot be empty' });
});
