import { expect, test } from 'vitest';
import { cabinets } from '@shared/stock/cabinets';
import { dashboard } from '@shared/boards/dashboard';
import { orgs } from '@shared/system/orgs';
import { listenTo } from '../../support/events';
import { startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';

const managing = ['list', 'query', 'add', 'edit', 'remove', 'export'].map((action) => `system:dept:${action}`);
const names = (rows: { deptName: string }[]) => rows.map(({ deptName }) => deptName);

async function factory() {
  const shop = await startShop();
  const add = (deptName: string, parentId = shop.companyId, more = {}) =>
    shop.admin.call(orgs.add, { deptName, parentId, orderNum: 0, ...more });
  const milling = await add('铣削车间');
  const night = await add('Night shift', milling.deptId);
  return { shop, admin: shop.admin, add, milling, night, turning: await add('Turning') };
}

test('organizations are listed flat, as a tree, without a branch, and as a workbook', async () => {
  const { shop, admin, milling, night, turning } = await factory();
  const { data } = await admin.attempt(orgs.list);
  expect(data).toHaveLength(4);
  expect(data[0]).toMatchObject({ deptId: shop.companyId, parentId: 0, ancestors: '0', status: '0', delFlag: '0' });
  expect(await admin.call(orgs.get, { id: night.deptId })).toMatchObject({
    ancestors: `0,${shop.companyId},${milling.deptId}`,
    parentName: '铣削车间',
  });
  expect(names(await admin.call(orgs.listExcluding, { id: milling.deptId }))).toEqual(['公司', 'Turning']);
  expect(names((await admin.call(orgs.list, { parentId: milling.deptId })).rows)).toEqual(['Night shift']);

  await admin.call(orgs.edit, { ...milling, deptName: '磨削车间', orderNum: '2' });
  expect(names((await admin.call(orgs.list, { deptName: 'mxcj' })).rows)).toEqual(['磨削车间']);
  const tree = [{ children: [{ id: turning.deptId }, { label: '磨削车间', children: [{ id: night.deptId }] }] }];
  for (const route of [orgs.tree, orgs.userTree]) expect(await admin.call(route, {})).toMatchObject(tree);
  expect(readSheet(await admin.download(orgs.export, { deptName: 'night' })).rows).toMatchObject([
    { Name: 'Night shift', Status: 'Enabled' },
  ]);
});

test('a duplicate, a cycle, a second top, a stale edit and a misfitting status are each refused with their cause', async () => {
  const { shop, admin, add, milling, night, turning } = await factory();
  const edit = async (org: object, changes: object) => (await admin.attempt(orgs.edit, { ...org, ...changes })).error;
  const company = await admin.call(orgs.get, { id: shop.companyId });

  await expect(add('Turning')).rejects.toMatchObject({ fields: { deptName: expect.stringContaining('Turning') } });
  await add('Turning', milling.deptId, { status: '1' });
  expect(await edit(turning, { parentId: milling.deptId })).toBe('common.error.taken');
  expect(await edit(milling, { parentId: night.deptId })).toBe('common.error.cycle');
  expect(await edit(milling, { parentId: milling.deptId })).toBe('common.error.cycle');
  expect(await edit(milling, { parentId: 0 })).toBe('org.error.needsParent');
  expect(await edit(company, { status: '1' })).toBe('org.error.company');
  expect(await edit(milling, { status: '1' })).toBe('org.error.enabledBelow');

  const off = await admin.call(orgs.edit, { ...night, status: '1' });
  expect(await edit(night, { leader: 'Late' })).toBe('common.error.stale');
  await admin.call(orgs.edit, { ...milling, status: '1' });
  expect(await edit(off, { status: '0' })).toBe('org.error.parentDisabled');
  await expect(add('Day shift', milling.deptId)).rejects.toMatchObject({ error: 'common.error.choiceDisabled' });
});

test('two moves that race cannot close a circle', async () => {
  const { admin, add } = await factory();
  for (let round = 0; round < 8; round += 1) {
    const [a, b] = [await add(`A${round}`), await add(`B${round}`)];
    const replies = await Promise.all([
      admin.attempt(orgs.edit, { ...a, parentId: b.deptId }),
      admin.attempt(orgs.edit, { ...b, parentId: a.deptId }),
    ]);
    expect(replies.flatMap(({ error }) => error ?? [])).toEqual(['common.error.cycle']);
  }
});

test('an organization that is in use is not deleted, and the refusal names it', async () => {
  const { shop, admin, add, milling, night, turning } = await factory();
  const remove = ({ deptId }: { deptId: number }) => admin.attempt(orgs.remove, { ids: [deptId] });
  const refused = (error: string, name: string) => ({ error, msg: expect.stringContaining(name) });

  expect(await remove({ deptId: shop.companyId })).toMatchObject(refused('org.error.company', '公司'));
  expect(await remove(milling)).toMatchObject(refused('common.error.hasChildren', '铣削车间'));
  await shop.given.user({ orgId: night.deptId });
  expect(await remove(night)).toMatchObject(refused('org.error.hasUsers', 'Night shift'));

  const bound = await add('Bound');
  await shop.given.stockedSlot({ onHand: 0, binding: { orgId: bound.deptId } });
  expect(await remove(bound)).toMatchObject(refused('org.error.hasSlots', 'Bound'));

  const { cabinet } = await shop.given.stockedSlot({ cabinet: { orgId: turning.deptId } });
  expect(await remove(turning)).toMatchObject(refused('org.error.hasCabinets', 'Turning'));
  await admin.call(cabinets.edit, { ...(await admin.call(cabinets.get, { id: cabinet.id })), orgId: shop.companyId });
  expect(await remove(turning)).toMatchObject(refused('common.error.hasHistory', 'Turning'));

  const unused = await add('Unused');
  expect(await remove(unused)).toMatchObject({ code: 200 });
  expect(await admin.attempt(orgs.get, { id: unused.deptId })).toMatchObject({ code: 404 });
});

test('the data scope bounds what is listed, read, written, exported and pushed', async () => {
  const { shop, admin, milling, night, turning } = await factory();
  const head = await shop.given.user({ permissions: managing, dataScope: '4', orgId: milling.deptId });
  const outOfScope = { code: 403, error: 'common.error.outOfScope' };

  expect(names((await head.call(orgs.list, {})).rows)).toEqual(['铣削车间', 'Night shift']);
  expect(await head.call(orgs.tree, {})).toMatchObject([{ id: milling.deptId }]);
  expect(readSheet(await head.download(orgs.export)).rows).toHaveLength(2);
  expect(await head.attempt(orgs.get, { id: turning.deptId })).toMatchObject({ code: 404 });
  expect(await head.attempt(orgs.edit, turning)).toMatchObject(outOfScope);
  expect(await head.attempt(orgs.edit, { ...night, parentId: turning.deptId })).toMatchObject(outOfScope);
  expect(await head.attempt(orgs.add, turning)).toMatchObject(outOfScope);
  expect(await head.attempt(orgs.remove, { ids: [night.deptId, turning.deptId] })).toMatchObject(outOfScope);
  await head.call(orgs.edit, { ...milling, leader: 'Me' });
  await head.call(orgs.add, { ...night, deptName: 'Day shift' });

  const narrow = await shop.given.user({ permissions: managing, dataScope: '3', orgId: milling.deptId });
  expect(await narrow.attempt(orgs.add, { ...night, deptName: 'Lost' })).toMatchObject({
    error: 'org.error.outOfReach',
  });

  const next = await listenTo(head);
  await admin.call(orgs.edit, { ...turning, leader: 'Them' });
  await shop.act(async ({ changed }) => changed('rights'));
  expect(await next()).toEqual(['rights']);
  await admin.call(orgs.remove, { ids: [night.deptId] });
  expect(await next()).toEqual(['org']);
});

test('nobody widens a role by moving an organization below its holder', async () => {
  const { shop, admin, milling, turning } = await factory();
  const mover = await shop.given.user({ permissions: managing, orgId: milling.deptId });
  const roleId = await shop.given.role({ permissions: ['system:user:resetPwd'], dataScope: '4' });
  await shop.db.insertInto('userRole').values({ userId: mover.id, roleId }).execute();

  const move = { ...turning, parentId: milling.deptId };
  expect(await mover.attempt(orgs.edit, move)).toMatchObject({ code: 403, error: 'org.error.widens' });
  const moved = await admin.call(orgs.edit, move);
  expect(await mover.attempt(orgs.edit, { ...moved, parentId: shop.companyId })).toMatchObject({ code: 200 });
});

test("a new factory's first step is done once there is an organization below the company", async () => {
  const { admin, companyId } = await startShop();
  expect((await admin.call(dashboard, {})).steps.org).toBe(false);
  await admin.call(orgs.add, { deptName: 'Milling', parentId: companyId, orderNum: 0 });
  expect((await admin.call(dashboard, {})).steps.org).toBe(true);
});
