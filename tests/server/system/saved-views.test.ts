import { expect, test } from 'vitest';
import { savedViewLimits, savedViews } from '@shared/system/saved-views';
import { users } from '@shared/system/users';
import { startShop } from '../../support/shop';

const page = '/stock/ledger';

test('a saved view belongs to one user, who renames, replaces and deletes it, and it goes when they do', async () => {
  const shop = await startShop();
  const user = await shop.given.user({ permissions: [] });
  await user.call(savedViews.add, { page, name: ' Takes ', search: 'action=take' });
  await user.call(savedViews.add, { page, name: '本月', search: 'dates=thisMonth' });
  await shop.admin.call(savedViews.add, { page, name: 'Takes', search: '' });
  const [{ id }, second] = await user.call(savedViews.list, {});

  for (const route of [savedViews.rename, savedViews.replace, savedViews.remove])
    expect((await shop.admin.attempt(route, { id, name: 'Mine', search: '' })).code).toBe(404);
  const taken = { error: 'savedView.error.taken', fields: { name: expect.stringContaining('takes') } };
  expect(await user.attempt(savedViews.add, { page, name: 'takes', search: '' })).toMatchObject(taken);
  expect(await user.attempt(savedViews.rename, { id: second.id, name: 'takes' })).toMatchObject(taken);

  await user.call(savedViews.rename, { id, name: 'TAKES' });
  await user.call(savedViews.replace, { id, search: 'action=take&dates=today' });
  await user.call(savedViews.remove, { id: second.id });
  expect(await user.call(savedViews.list, {})).toEqual([
    { id, page, name: 'TAKES', search: 'action=take&dates=today' },
  ]);

  await shop.admin.call(users.remove, { ids: [user.id] });
  expect(await shop.db.selectFrom('savedView').select('name').execute()).toEqual([{ name: 'Takes' }]);
});

test('saved views stay inside the console and within their limits', async () => {
  const shop = await startShop();
  const { perPage, perUser, name, search } = savedViewLimits;
  const add = (view: object) => shop.admin.attempt(savedViews.add, { page, name: 'New', search: '', ...view });
  const refused = async (view: object) => Object.keys((await add(view)).fields ?? {});

  for (const outside of ['//example.com', '/\\example.com', 'https://example.com', '/a?b'])
    expect(await refused({ page: outside })).toEqual(['page']);
  expect(await refused({ name: 'x'.repeat(name + 1), search: 'x'.repeat(search + 1) })).toEqual(['name', 'search']);

  const rows = Array.from({ length: perUser - 1 }, (_, at) => {
    return { userId: shop.admin.id, page: at < perPage ? page : `/${at}`, name: `${at}`, search: '' };
  });
  await shop.db.insertInto('savedView').values(rows).execute();
  expect((await add({})).error).toBe('savedView.error.pageFull');
  expect((await add({ page: '/tools/records' })).code).toBe(200);
  expect((await add({ page: '/tools/scrap' })).error).toBe('savedView.error.userFull');
});
