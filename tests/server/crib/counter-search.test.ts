import { expect, test } from 'vitest';
import { counterSearch } from '@shared/crib/counter-search';
import { tools } from '@shared/crib/tools';
import { badges } from '@shared/system/badges';
import { deviceSession, pairedDevices } from '@shared/system/pairing';
import { users } from '@shared/system/users';
import { clientOver } from '../../support/client';
import { startShop } from '../../support/shop';

const find = (client, text: string, more = {}) => client.call(counterSearch.find, { text, mode: 'take', ...more });

test('the counter offers a product with what there is and where, and the typed size before one that is in stock', async () => {
  const { admin, given } = await startShop();
  const worker = await given.user({ role: 'operator' });
  const mill = (specification: string) => ({ productName: '立铣刀', specification });
  const [lacking, large] = [
    await given.product(mill('Φ10')),
    await given.stockedSlot({ onHand: 2, product: mill('Φ100') }),
  ];
  const stocked = await given.stockedSlot({ onHand: 4, product: mill('Φ10') });
  const at = { userId: worker.id };

  expect((await find(admin, 'D10 铣', at)).products).toMatchObject([
    {
      productId: stocked.productId,
      brandName: stocked.product.brandName,
      places: [{ name: `${stocked.cabinet.name} A1`, quantity: 4 }],
    },
    { productId: lacking.id, places: [] },
    { productId: large.productId, places: [{ quantity: 2 }] },
  ]);
  const choose = (id: number) => ({ ...at, mode: 'take', kind: 'product', id });
  expect(await admin.call(counterSearch.choose, choose(stocked.productId))).toMatchObject({
    piles: [{ placeId: stocked.slotId, quantity: 4 }],
  });
  expect(await admin.attempt(counterSearch.choose, choose(lacking.id))).toMatchObject({
    error: 'counter.error.noneToTake',
    msg: expect.stringContaining(`立铣刀 Φ10 (${lacking.brandName})`),
  });

  await worker.call(tools.take, { slotId: large.slotId, quantity: 1 });
  expect((await find(admin, '铣', { ...at, mode: 'return' })).products).toMatchObject([
    { productId: large.productId, places: [{ quantity: 1 }] },
  ]);
});

test('people are found by name or initials, within scope, and only by whoever may act for them', async () => {
  const { admin, anonymous, send, given, companyId } = await startShop();
  const [north, south] = [await given.org('North'), await given.org('South')];
  async function named(nickName: string, orgId: number) {
    const user = await given.user({ role: 'operator', orgId });
    await admin.call(users.edit, {
      userId: user.id,
      userName: user.userName,
      nickName,
      deptId: orgId,
      roleIds: [user.roleId],
    });
    return user;
  }
  const [longer, zhang, far] = [await named('张三丰', north), await named('张三', north), await named('张山', south)];
  const attendant = await given.user({
    permissions: ['cutter:counter:view', 'cutter:tool:onBehalf'],
    dataScope: '3',
    orgId: north,
  });

  for (const text of ['张三', 'zs', 'ＺＳ'])
    expect((await find(attendant, text)).people).toMatchObject([
      { id: zhang.id, name: '张三', orgName: 'North', exact: true },
      { id: longer.id, exact: false },
    ]);
  const person = ({ id }) => ({ mode: 'take', kind: 'person', id });
  expect(await attendant.call(counterSearch.choose, person(zhang))).toEqual({ person: { id: zhang.id, name: '张三' } });
  expect((await attendant.attempt(counterSearch.choose, person(far))).code).toBe(403);
  expect((await find(admin, '张')).people).toHaveLength(3);

  const { code, token } = await anonymous.call(deviceSession.newCode, { kind: 'counter' });
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret: code, name: 'Door', orgId: companyId });
  const badge = (await admin.call(badges.issue, { userIds: [admin.id] })).people[0].code;
  const selfService = clientOver(
    send,
    (await clientOver(send, token).call(deviceSession.signIn, { badge })).access_token,
  );
  for (const client of [zhang, selfService]) {
    expect((await find(client, '张')).people).toEqual([]);
    expect((await client.attempt(counterSearch.choose, person(longer))).error).toBe('counter.error.onlyOneself');
  }
});
