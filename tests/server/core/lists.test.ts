import { expect, test } from 'vitest';
import * as z from 'zod';
import { contractsOf } from '@shared/core/api/contracts';
import { listing } from '@server/core/lists/listing';
import { startShop } from '../../support/shop';

const route = contractsOf('brand').list({
  path: '/test/list',
  permission: 'cutter:brand:list',
  scope: 'factory',
  row: z.object({ id: z.int(), roleId: z.int().nullable(), one: z.int() }),
  columns: (col) => [col.number('id')],
});

test('a list with a one-to-many left join counts, adds up and pages the joined rows', async () => {
  const shop = await startShop();
  const [user, other] = [await shop.given.user({ permissions: [] }), await shop.given.user({ role: 'operator' })];
  const roleIds = (await shop.db.selectFrom('role').select('id').orderBy('id').limit(3).execute()).map(({ id }) => id);
  await shop.db.deleteFrom('userRole').where('userId', 'in', [user.id, other.id]).execute();
  await shop.db
    .insertInto('userRole')
    .values(roleIds.map((roleId) => ({ userId: user.id, roleId })))
    .execute();
  const rows = listing(route, {
    query: ({ db }) =>
      db
        .selectFrom('user')
        .leftJoin('userRole', 'userRole.userId', 'user.id')
        .select((eb) => ['user.id', 'userRole.roleId', eb.lit(1).as('one')])
        .where('user.id', 'in', [user.id, other.id]),
    order: ['id', 'roleId'],
  });
  const all = [...roleIds.map((roleId) => ({ id: user.id, roleId })), { id: other.id, roleId: null }];

  await shop.act(async (work) => {
    expect(await rows.page(work, { pageNum: 1, pageSize: 2 })).toMatchObject({ total: 4, rows: all.slice(0, 2) });
    expect(await rows.page(work, { pageNum: 2, pageSize: 2 })).toMatchObject({ total: 4, rows: all.slice(2) });
    expect(await rows.size(work, {})).toBe(4);
    expect(await rows.sums(work, {}, ['one'])).toEqual({ one: 4 });
  });
});
