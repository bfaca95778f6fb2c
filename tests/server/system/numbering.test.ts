import { expect, test } from 'vitest';
import { products } from '@shared/catalogue/products';
import { configuration } from '@shared/system/configuration';
import { numberRules, numberSegments } from '@shared/system/numbering';
import { builtInParameters } from '@shared/system/parameters';
import { day, hour } from '@shared/core/time';
import { startShop, type Shop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

async function editorOf({ admin }: Shop, ruleKey: string) {
  const [rule] = (await admin.call(numberRules.list, { ruleKey })).rows;
  const segments = async () => (await admin.call(numberSegments.list, { ruleId: rule.id })).rows;
  const segment = async (kind: string) => (await segments()).filter((one) => one.kind === kind)[0];
  return {
    rule,
    segments,
    segment,
    add: (form) => admin.attempt(numberSegments.add, { ruleId: rule.id, ...form }),
    edit: async (kind, changes) => admin.attempt(numberSegments.edit, { ...(await segment(kind)), ...changes }),
    remove: async (kind) => admin.attempt(numberSegments.remove, { ids: [(await segment(kind)).id] }),
    next: async () => (await admin.call(numberRules.previewWithoutInput, { ruleKey })).data,
    assign: async (input?: string) => (await admin.call(numberRules.assign, { ruleKey, input })).number,
  };
}

async function addedRule(shop: Shop) {
  await shop.admin.call(numberRules.add, { ruleKey: 'pallet', name: 'Pallet' });
  return editorOf(shop, 'pallet');
}

test('200 saves by 40 people at once get 200 different numbers, with no gaps', { timeout: 120_000 }, async () => {
  const { admin, given } = await startShop();
  const first = await given.product();

  // With all 200 at once, the last would wait longer for a connection than a slow machine's pool allows.
  const saved: { materialCode: string }[] = [];
  async function saveFive() {
    for (let count = 0; count < 5; count++)
      saved.push(await admin.call(products.add, { ...first, materialCode: '', isAnother: true }));
  }
  await Promise.all(Array.from({ length: 40 }, saveFive));

  expect(saved.map(({ materialCode }) => materialCode).sort()).toEqual(
    Array.from({ length: 200 }, (_, index) => `DJ${String(index + 2).padStart(5, '0')}`),
  );
});

test("the serial starts again at the factory's midnight, and not twice when the zone is put back", async () => {
  const shop = await startShop({ at: '2026-03-31T15:59:59Z' });
  const loaded = async () => (await shop.given.stockedSlot({ onHand: 2 })).codes;

  expect(await loaded()).toEqual(['T260300001', 'T260300002']);
  shop.clock.advance(1000);
  expect(await loaded()).toEqual(['T260400001', 'T260400002']);

  const [zone] = (await shop.admin.call(configuration.list, { configKey: builtInParameters.timeZone.key })).rows;
  await shop.admin.call(configuration.edit, { ...zone, configValue: 'America/Chicago' });
  shop.clock.advance(9 * hour);
  expect(await loaded()).toEqual(['T260300003', 'T260300004']);
});

test('the counter skips taken numbers, widens on overflow, and does not reuse the number of a deleted record', async () => {
  const shop = await startShop();
  const { edit, next } = await editorOf(shop, 'product');
  await edit('serial', { width: 1, start: 8 });
  await shop.given.product({ materialCode: 'DJ9' });

  expect(await shop.given.product()).toMatchObject({ materialCode: 'DJ8' });
  expect(await next()).toBe('DJ10');
  const { id, materialCode } = await shop.given.product();
  await shop.admin.call(products.remove, { ids: [id] });

  expect([materialCode, await next()]).toEqual(['DJ10', 'DJ11']);
});

test('the counter never goes back when its start, step or reset period is edited', async () => {
  const shop = await startShop({ at: '2026-03-10T15:00:00Z' });
  const { add, edit, assign } = await addedRule(shop);
  await add({ kind: 'date', value: 'yyMMdd-' });
  const after = async (changes) => {
    expect(await edit('serial', changes)).toMatchObject({ code: 200 });
    return assign();
  };

  expect(await after({ start: 50, step: 10 })).toBe('260310-0050');
  expect(await after({ start: 1 })).toBe('260310-0060');
  expect(await after({ step: 1, reset: 'day' })).toBe('260310-0061');
  shop.clock.advance(day / 12);
  expect(await assign()).toBe('260311-0001');
  expect(await after({ reset: 'month' })).toBe('260311-0062');
  expect(await after({ reset: 'never' })).toBe('260311-0063');
  expect(await after({ reset: 'year', start: 100 })).toBe('260311-0100');
});

test('no edit can leave a built-in rule unusable', async () => {
  const shop = await startShop();
  const { rule, add, edit, remove, segment, next } = await editorOf(shop, 'tool');
  const refused = async (attempt, error) => expect(await attempt).toMatchObject({ error });

  await refused(remove('serial'), 'numberSegment.error.oneSerial');
  await refused(add({ kind: 'serial' }), 'numberSegment.error.oneSerial');
  await refused(edit('serial', { kind: 'text', value: 'A' }), 'numberSegment.error.oneSerial');
  await refused(edit('serial', { reset: 'day' }), 'numberSegment.error.resetNotShown');
  await refused(edit('date', { value: 'MMdd' }), 'numberSegment.error.resetNotShown');
  await refused(remove('date'), 'numberSegment.error.resetNotShown');
  await refused(add({ kind: 'input' }), 'numberSegment.error.noInput');
  for (const [kind, field, value] of [
    ['date', 'value', 'yyyMM'],
    ['text', 'value', ''],
    ['text', 'value', 'A B'],
    ['serial', 'step', 0],
    ['serial', 'width', 13],
  ] as const)
    expect((await edit(kind, { [field]: value })).fields).toHaveProperty(field);
  await refused(shop.admin.attempt(numberRules.remove, { ids: [rule.id] }), 'numbering.error.builtIn');
  await refused(shop.admin.attempt(numberRules.edit, { ...rule, ruleKey: 'other' }), 'numbering.error.keyFixed');
  await refused(shop.admin.attempt(numberRules.assign, rule), 'numbering.error.assignedOnSave');
  expect(await next()).toBe('T260300001');

  const old = await segment('text');
  await edit('text', { value: 'A'.repeat(30) });
  await refused(shop.admin.attempt(numberSegments.edit, old), 'common.error.stale');
  await refused(add({ kind: 'text', value: 'B'.repeat(19) }), 'numberSegment.error.tooLong');
});

test('two edits that are each sound cannot together make a rule unsound', async () => {
  const shop = await startShop();
  const { add, edit, remove } = await editorOf(shop, 'product');
  await add({ kind: 'date', value: 'yy' });

  const answers = await Promise.all([edit('serial', { reset: 'year' }), remove('date')]);

  expect(answers.filter(({ code }) => code === 200)).toHaveLength(1);
});

test('an added rule previews without using a number up, and assigns each number once', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const { rule, add, edit, remove, segment, segments, next, assign } = await addedRule(shop);
  const autoDh = async (ruleKey, input) => (await shop.given.user()).attempt(numberRules.preview, { ruleKey, input });
  expect(rule).toMatchObject({ builtIn: false, nextNumber: '0001' });

  await add({ kind: 'input', width: 3 });
  expect(await admin.call(numberSegments.preview, { ruleId: rule.id, kind: 'text', value: 'P-', sort: 1 })).toBe(
    'P-XXX0001',
  );
  expect(await next()).toBe('XXX0001');
  await add({ kind: 'text', value: 'P-', sort: 1 });
  expect(await autoDh('pallet', 'A1')).toEqual({ code: 200, msg: 'P-A10001', data: 'P-A10001' });
  expect(await autoDh(rule.id, 'A1')).toMatchObject({ data: 'P-A10001' });
  expect(await autoDh('pallet', 'LONG')).toMatchObject({ error: 'numbering.error.inputTooLong' });
  expect(await autoDh('unknown', 'A1')).toMatchObject({ code: 404 });
  await expect(assign()).rejects.toMatchObject({ error: 'numbering.error.inputNeeded' });

  await edit('serial', { width: 1, start: 1 });
  expect(await assign('A1')).toBe('P-A11');
  await edit('serial', { start: 11 });
  expect(await assign('A')).toBe('P-A12');

  await edit('text', { sort: 9 });
  await remove('input');
  expect(await segments()).toMatchObject([
    { sort: 1, kind: 'serial' },
    { sort: 2, kind: 'text', start: null },
  ]);
  expect(await admin.call(numberSegments.get, { id: (await segment('text')).id })).toMatchObject({ value: 'P-' });
  expect(readSheet(await admin.download(numberSegments.export, { ruleId: rule.id })).rows).toHaveLength(2);
  expect(readSheet(await admin.download(numberRules.export)).rows.at(-1)).toMatchObject({ 'Next number': '13P-' });
  expect(await admin.attempt(numberRules.remove, { ids: [rule.id] })).toMatchObject({ error: 'numbering.error.used' });
});

test('an added rule has a key of its own, and can be renamed or, while unused, deleted', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const { rule } = await addedRule(shop);

  expect((await admin.attempt(numberRules.edit, { ...rule, ruleKey: 'tool' })).fields).toHaveProperty('ruleKey');
  await admin.call(numberRules.edit, { ...rule, name: 'Crate' });
  expect(await admin.call(numberRules.get, { id: rule.id })).toMatchObject({ name: 'Crate' });
  await admin.call(numberRules.remove, { ids: [rule.id] });
  expect(await admin.call(numberSegments.list, { ruleId: rule.id })).toMatchObject({ total: 0 });
});
