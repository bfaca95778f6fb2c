// On SQLite these meet unordered rows backwards, and on PostgreSQL as stored.
import { expect, test } from 'vitest';
import { lots } from '@shared/production/lots';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

test('lots that are asked for by id come oldest first', async () => {
  const shop = await startShop();
  const make = productionOf(shop);
  const [first, second] = [await make.lot({ reported: 3 }), await make.lot({ reported: 5 })];

  expect(await shop.admin.call(lots.current, { ids: [second.id, first.id] })).toMatchObject([
    { id: first.id },
    { id: second.id },
  ]);
});

test('roles that share a place in the list come oldest first, and permissions by name', async () => {
  const { admin, given } = await startShop();
  const user = await given.user({ permissions: ['system:user:list', 'system:menu:list'] });
  const other = await given.user({ permissions: ['system:role:list', 'system:dept:list'] });
  await admin.call(users.setRoles, { userId: user.id, roleIds: [other.roleId, user.roleId] });

  const info = await user.call(session.info, {});

  expect(info.user.roles.map(({ roleId }) => roleId)).toEqual([user.roleId, other.roleId]);
  expect(info.roles).toEqual(info.user.roles.map(({ roleKey }) => roleKey));
  expect(info.permissions).toEqual(['system:dept:list', 'system:menu:list', 'system:role:list', 'system:user:list']);
});
