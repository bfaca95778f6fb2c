import { expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { categories } from '@shared/catalogue/categories';
import { products } from '@shared/catalogue/products';
import type { Route } from '@shared/core/api/route';
import { configuration } from '@shared/system/configuration';
import { dictionaries, dictionaryData } from '@shared/system/dictionaries';
import { jobs } from '@shared/system/jobs';
import { numberRules } from '@shared/system/numbering';
import { roles } from '@shared/system/roles';
import { orgs } from '@shared/system/orgs';
import { builtInParameters } from '@shared/system/parameters';
import { profile } from '@shared/system/profile';
import { users } from '@shared/system/users';
import { startShop } from '../../support/shop';

test('a new phone pattern applies to new numbers, and blocks no other edit', async () => {
  const shop = await startShop();
  const user = await shop.given.user({ phone: '13800001234' });
  await shop.act(async ({ tx, changed }) => {
    await tx
      .updateTable('parameter')
      .set({ value: '09\\d{8}' })
      .where('key', '=', builtInParameters.phonePattern.key)
      .execute();
    changed('parameter');
  });
  const form = {
    userId: user.id,
    userName: user.userName,
    nickName: 'Renamed',
    deptId: user.orgId,
    phonenumber: '13800001234',
  };
  const refused = { fields: { phonenumber: 'Incorrect phone number format' } };

  expect(await shop.admin.attempt(users.edit, form)).toMatchObject({ code: 200 });
  expect(await user.attempt(profile.edit, form)).toMatchObject({ code: 200 });
  expect(await shop.admin.attempt(users.edit, { ...form, phonenumber: '13800009999' })).toMatchObject(refused);
  expect(await user.attempt(profile.edit, { ...form, phonenumber: '13800009999' })).toMatchObject(refused);
  expect(await user.attempt(profile.edit, { ...form, phonenumber: '0912345678' })).toMatchObject({ code: 200 });
});

test('an edit keeps the fields that it leaves out', async () => {
  const shop = await startShop();
  const entry = { dictType: 'tool_material', dictLabel: 'Stone', dictValue: 'stone' };
  const kept = { status: '1', remark: 'Too soft', listClass: 'danger' } as const;
  const { dictCode } = await shop.admin.call(dictionaryData.add, { ...entry, ...kept, dictSort: '3' });
  const org = { parentId: shop.companyId, deptName: 'Milling', orderNum: 1 };
  const { deptId } = await shop.admin.call(orgs.add, { ...org, leader: 'Chen', phone: '801' });

  expect(await shop.admin.call(dictionaryData.edit, { ...entry, dictCode })).toMatchObject({ ...kept, dictSort: 3 });
  expect(await shop.admin.call(orgs.edit, { ...org, deptId, phone: '' })).toMatchObject({ leader: 'Chen', phone: '' });
});

test("a role's only organization, and an entry of a dictionary that a column uses, are not deleted", async () => {
  const shop = await startShop();
  const orgId = await shop.given.org('Milling');
  await shop.given.role({ dataScope: '2', scopeOrgIds: [orgId] });
  const columns = JSON.stringify([{ key: 'material', dictType: 'tool_material' }]);
  await shop.db.insertInto('tableChoice').values({ tableName: 'product', kind: 'definition', columns }).execute();
  const [entry] = (await shop.admin.call(dictionaryData.list, { dictType: 'tool_material' })).rows;

  const inUse = { error: 'dictionaryEntry.error.inUse' };
  expect(await shop.admin.attempt(orgs.remove, { ids: [orgId] })).toMatchObject({ error: 'org.error.onlyScope' });
  expect(await shop.admin.attempt(dictionaryData.remove, { ids: [entry.dictCode] })).toMatchObject(inUse);
  expect(await shop.admin.attempt(dictionaryData.edit, { ...entry, dictValue: 'other' })).toMatchObject(inUse);
  expect(await shop.admin.attempt(dictionaryData.edit, { ...entry, status: '1' })).toMatchObject({ code: 200 });
});

test('a record that is opened in one language and saved in another keeps its name in all three', async () => {
  const { admin } = await startShop();
  const speaking = (language: string) => ({ 'accept-language': language });
  const bare = { productName: 'Drill', specification: 'D5', kind: 'consumable', price: 1 } as const;
  await admin.call(products.add, bare, speaking('zh-CN'));

  const resources = [
    roles,
    jobs,
    configuration,
    numberRules,
    dictionaries,
    dictionaryData,
    brands,
    categories,
    products,
  ];
  for (const { list, edit } of resources) {
    async function rowsIn(language: string) {
      const { rows } = (await admin.call<Route>(list, { pageSize: 6 }, speaking(language))) as {
        rows: { admin?: boolean }[];
      };
      return rows.filter((row) => !row.admin).map((row) => ({ ...row, version: undefined }));
    }
    const shown = () => Promise.all(['en', 'zh-CN', 'zh-TW'].map(rowsIn));
    const before = await shown();
    expect(before[0].length, list.path).toBeGreaterThan(0);

    for (const [opened, saved] of [
      [0, 'zh-CN'],
      [2, 'en'],
    ] as const)
      for (const row of before[opened]) await admin.call<Route>(edit, row, speaking(saved));
    expect(await shown(), list.path).toEqual(before);
  }

  const [operator] = (await admin.call(roles.list, { roleKey: 'operator' })).rows;
  async function renamedTo(roleName: string) {
    await admin.call(roles.edit, { ...operator, roleName, version: null });
    return (await admin.call(roles.get, { id: operator.roleId }, speaking('zh-CN'))).roleName;
  }
  const inChinese = await renamedTo('Operator');
  expect(inChinese).not.toBe('Operator');
  expect(await renamedTo('Machinist')).toBe('Machinist');
  expect(await renamedTo('Operator')).toBe(inChinese);
});

test('a brand that was made without a contact is edited without one, and one that has a contact keeps it', async () => {
  const { admin } = await startShop();
  const drill = { productName: 'Drill', specification: 'D5', kind: 'consumable', price: 1 } as const;
  await admin.call(products.add, drill);
  await admin.call(products.add, { ...drill, specification: 'D6', brandName: 'Typed in' });
  const { rows } = await admin.call(brands.list, {});
  expect(rows.map(({ contact }) => contact)).toEqual(['', '']);

  for (const brand of rows) {
    const name = `${brand.name} 2`;
    const renamed = await admin.call(brands.edit, { ...brand, name });
    expect(renamed).toMatchObject({ name, contact: '' });
    const reachable = await admin.call(brands.edit, { ...renamed, contact: '555' });
    for (const contact of ['', undefined])
      expect((await admin.attempt(brands.edit, { ...reachable, contact })).fields).toEqual({
        contact: expect.stringMatching(/^Contact.* cannot be empty$/),
      });
  }
  expect((await admin.attempt(brands.add, { name: 'New', contact: '', sort: 0 })).fields).toHaveProperty('contact');
});
