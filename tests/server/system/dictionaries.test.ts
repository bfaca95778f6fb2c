import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { dictionaries, dictionaryData, dictionaryEntries } from '@shared/system/dictionaries';
import { products, toolMaterials } from '@shared/catalogue/products';
import { defectReasons } from '@shared/production/flow';
import { lotActions } from '@shared/production/lot-actions';
import { lots } from '@shared/production/lots';
import { session } from '@shared/system/session';
import { definitions, layouts } from '@shared/system/tables';
import { install } from '@server/system/install';
import { modules } from '@server/app/modules';
import { listenTo } from '../../support/events';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

const speaking = (language: string) => ({ 'accept-language': language });

test('anyone signed in gets the enabled entries of a dictionary, in order and in their language', async () => {
  const { admin, given } = await startShop();
  const reader = await given.user();
  const type = await admin.call(dictionaries.add, { dictName: '涂层', dictType: 'coating' });
  await admin.call(dictionaries.add, { dictName: '其他', dictType: 'coating_more' });
  const add = (entry) => admin.call(dictionaryData.add, { dictType: 'coating', ...entry });
  await add({ dictValue: 'tin', nameZh: '氮化钛', nameTw: '氮化鈦', nameEn: 'TiN', dictSort: 2, listClass: 'warning' });
  await add({ dictValue: 'none', dictLabel: '无', dictSort: 1, listClass: null, status: null, remark: null });
  await add({ dictValue: 'old', dictLabel: '旧', dictSort: 3, status: '1' });
  await add({ dictValue: 'tin', dictLabel: '别处', dictType: 'coating_more' });
  const labels = async (language, dictType = 'coating') =>
    (await reader.call(dictionaryEntries, { dictType }, speaking(language))).map(({ dictLabel }) => dictLabel);

  expect(await labels('en')).toEqual(['无', 'TiN']);
  expect(await labels('zh-TW')).toEqual(['无', '氮化鈦']);
  expect(await labels('en', 'unknown')).toEqual([]);
  expect(await admin.call(dictionaryData.list, { dictType: 'coating' })).toMatchObject({ total: 3 });
  expect(await admin.call(dictionaryData.list, { dictType: 'coating', status: '1' })).toMatchObject({ total: 1 });
  expect(await admin.call(dictionaries.list, { dictName: 'tool mat' })).toMatchObject({ total: 1 });
  for (const route of [dictionaries.all, session.dictionaryTypes])
    expect(await reader.call(route, {})).toContainEqual(expect.objectContaining({ dictType: 'coating', status: '0' }));
  expect(readSheet(await admin.download(dictionaryData.export, { dictType: 'coating' })).rows[1]).toMatchObject({
    Label: 'TiN',
    'Tag style': 'Warning',
    Default: 'No',
  });
  expect(readSheet(await admin.download(dictionaries.export, { dictType: 'coating' })).rows).toHaveLength(2);

  await admin.call(dictionaries.edit, { ...type, status: '1' });
  expect(await labels('en')).toEqual([]);
});

test('sending back a translated label never overwrites the Chinese one', async () => {
  const { admin } = await startShop();
  const [{ dictCode: id }] = await admin.call(dictionaryEntries, { dictType: toolMaterials });
  const fetched = () => admin.call(dictionaryData.get, { id });
  const save = async (changes, language = 'en') =>
    admin.call(dictionaryData.edit, { ...(await fetched()), ...changes }, speaking(language));
  const original = { nameZh: '硬质合金', nameTw: '鎢鋼', nameEn: 'Carbide' };

  expect(await save({ remark: 'Untouched' })).toMatchObject(original);
  expect(await save({}, 'zh-CN')).toMatchObject(original);
  expect(await save({ nameZh: null, nameTw: null, nameEn: null })).toMatchObject(original);
  expect(await save({ dictLabel: 'Solid carbide' })).toMatchObject({ ...original, nameEn: 'Solid carbide' });
  expect(await save({ nameZh: '钨钢', nameEn: '' })).toMatchObject({ dictLabel: '钨钢', nameTw: '鎢鋼' });
  expect(await save({ dictLabel: '合金' }, 'zh-CN')).toMatchObject({ nameZh: '合金', nameEn: '' });

  const [type] = (await admin.call(dictionaries.list, { dictType: toolMaterials })).rows;
  expect(await admin.call(dictionaries.edit, { ...type, dictName: 'Materials' })).toMatchObject({
    nameZh: '刀具材质',
    nameEn: 'Materials',
  });
});

test('duplicates, a stale edit and deleting a dictionary with entries are refused with their cause', async () => {
  const { admin } = await startShop();
  const type = await admin.call(dictionaries.add, { dictName: 'Shift', dictType: 'shift' });
  const form = { dictType: 'shift', dictLabel: 'Day', dictValue: 'day', isDefault: 'Y' as const };
  const entry = await admin.call(dictionaryData.add, form);
  const causes = async (route, input) => (await admin.attempt(route, input)).fields;

  expect(await causes(dictionaries.add, type)).toEqual({ dictType: expect.stringContaining('already in use') });
  expect(await causes(dictionaries.add, { dictType: '1 A' })).toMatchObject({
    dictType: expect.stringContaining('lowercase'),
    dictName: expect.stringContaining('cannot be empty'),
  });
  expect(await causes(dictionaryData.add, form)).toEqual({ dictValue: expect.stringContaining('already in use') });
  expect(await causes(dictionaryData.add, { ...form, dictType: 'gone' })).toHaveProperty('dictType');
  expect(await admin.attempt(dictionaries.remove, { ids: [type.dictId] })).toMatchObject({
    error: 'dictionary.error.hasEntries',
  });

  await admin.call(dictionaryData.add, { ...form, dictValue: 'night' });
  expect(await admin.attempt(dictionaryData.edit, entry)).toMatchObject({ error: 'common.error.stale' });
  await admin.call(dictionaries.edit, { ...type, dictType: 'shifts' });
  expect(await admin.attempt(dictionaries.edit, type)).toMatchObject({ error: 'common.error.stale' });
  expect(await admin.call(dictionaryEntries, { dictType: 'shifts' })).toMatchObject([
    { dictValue: 'day', isDefault: 'N' },
    { dictValue: 'night', isDefault: 'Y' },
  ]);
});

test('a dictionary that a table column uses cannot be deleted or given another type', async () => {
  const { admin } = await startShop();
  const type = await admin.call(dictionaries.add, { dictName: 'Origin', dictType: 'origin' });
  async function use(dictType: string) {
    const table = await admin.call(definitions.getByName, { tableName: brands.list.table.name });
    const columns = table.columns.map((column) => (column.key === 'code' ? { ...column, dictType } : column));
    await admin.call(definitions.edit, { ...table, columns });
  }
  const inUse = { error: 'dictionary.error.inUse', msg: expect.stringContaining('brand') };

  await use('origin');
  expect(await admin.attempt(dictionaries.remove, { ids: [type.dictId] })).toMatchObject(inUse);
  expect(await admin.attempt(dictionaries.edit, { ...type, dictType: 'source' })).toMatchObject(inUse);
  expect(await admin.attempt(dictionaries.edit, { ...type, nameEn: 'Source' })).toMatchObject({ code: 200 });

  await use('');
  expect(await admin.attempt(dictionaries.remove, { ids: [type.dictId] })).toMatchObject({ code: 200 });
});

test('the ready entries that were deleted do not come back at the next start', async () => {
  const { admin, database, clock } = await startShop();
  const ready = await admin.call(dictionaries.all, {});
  const entries = await admin.call(dictionaryEntries, { dictType: toolMaterials });

  await admin.call(dictionaryData.remove, { ids: entries.map(({ dictCode }) => dictCode) });
  await install({ database, modules }, false, clock.now);

  expect(await admin.call(dictionaryEntries, { dictType: toolMaterials })).toEqual([]);
  expect(await admin.call(dictionaries.all, {})).toEqual(ready);
});

test("the program's dictionaries keep their types, and an entry that records hold is only disabled and keeps its label", async () => {
  const shop = await startShop();
  const { admin, given, db } = shop;
  const errorOf = async (route, input) => (await admin.attempt(route, input)).error;
  const ready = await admin.call(dictionaries.all, {});
  for (const type of ready) {
    expect(await errorOf(dictionaries.edit, { ...type, dictType: 'renamed' })).toBe('dictionary.error.builtIn');
    expect(await errorOf(dictionaries.remove, { ids: [type.dictId] })).toBe('dictionary.error.builtIn');
  }
  const typeOf = (wanted: string) => ready.filter(({ dictType }) => dictType === wanted)[0];
  expect(await errorOf(dictionaries.edit, { ...typeOf(defectReasons), status: '1' })).toBe('dictionary.error.required');

  const entryOf = async (dictType: string, value: string) =>
    (await admin.call(dictionaryData.list, { dictType })).rows.filter(({ dictValue }) => dictValue === value)[0];
  const { id: lotId } = await productionOf(shop).lot({ reported: 10 });
  const inspection = { lotId, accepted: 0, rework: 1, defects: ['burr'] };
  await admin.call(lotActions.inspect, inspection);
  await given.product({ material: '硬质合金' });
  const held = [
    await entryOf(defectReasons, 'burr'),
    await entryOf(toolMaterials, '硬质合金'),
    await entryOf('sys_yes_no', 'Y'),
  ];
  for (const entry of held) {
    expect(await errorOf(dictionaryData.remove, { ids: [entry.dictCode] })).toBe('dictionaryEntry.error.held');
    expect(await errorOf(dictionaryData.edit, { ...entry, dictValue: 'x' })).toBe('dictionaryEntry.error.held');
    await admin.call(dictionaryData.edit, { ...entry, status: '1' });
  }
  await admin.call(dictionaryData.remove, { ids: [(await entryOf(defectReasons, 'thread')).dictCode] });
  expect(await errorOf(lotActions.inspect, inspection)).toBe('common.error.choiceGone');
  expect((await admin.call(lots.inRework, {})).rows).toMatchObject([{ defects: held[0].dictLabel }]);

  const table = await admin.call(definitions.getByName, { tableName: products.list.table.name });
  const columns = table.columns.map((one) => (one.key === 'material' ? { ...one, dictType: toolMaterials } : one));
  await admin.call(definitions.edit, { ...table, columns });
  await admin.call(dictionaries.edit, { ...typeOf(toolMaterials), status: '1' });
  const [{ entries }] = (await admin.call(layouts.choices, {})).dictionaries;
  expect(entries).toContainEqual(expect.objectContaining({ value: '硬质合金', label: 'Carbide' }));
  expect(readSheet(await admin.download(products.export, {})).rows).toMatchObject([{ Material: 'Carbide' }]);

  // An earlier release allowed the rename, so it can be undone.
  await db.updateTable('dictType').set({ type: 'renamed' }).where('type', '=', defectReasons).execute();
  expect(await admin.call(dictionaries.edit, typeOf(defectReasons))).toMatchObject({ dictType: defectReasons });
});

test('clearing the cache makes open consoles fetch the dictionaries again', async () => {
  const { admin, given } = await startShop();
  const next = await listenTo(await given.user());

  for (const route of [dictionaries.clearCache, dictionaries.refreshCache]) {
    await admin.call(route, {});
    expect(await next()).toContain('dictionary');
  }
});
