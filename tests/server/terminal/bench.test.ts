import { expect, test } from 'vitest';
import { substitutes } from '@shared/catalogue/substitutes';
import { hour } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { dimensions } from '@shared/production/dimensions';
import { firstPieces } from '@shared/production/first-pieces';
import { partFiles } from '@shared/production/part-files';
import { badges } from '@shared/system/badges';
import { deviceSession, pairedDevices } from '@shared/system/pairing';
import { bench } from '@shared/terminal/tools';
import { checkedOrder } from '../../support/checks';
import { clientOver } from '../../support/client';
import { startShop, type Shop } from '../../support/shop';
import { listTools } from '../../support/tool-lists';

async function onTablet({ anonymous, admin, send, companyId }: Shop, userId: number) {
  const { code, token } = await anonymous.call(deviceSession.newCode, { kind: 'counter' });
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret: code, name: 'Tablet', orgId: companyId });
  const [{ code: badge }] = (await admin.call(badges.issue, { userIds: [userId] })).people;
  return clientOver(send, (await clientOver(send, token).call(deviceSession.signIn, { badge })).access_token);
}

test('an operator sees what is due and why a first piece failed, also on a tablet, and only an inspector checks it', async () => {
  const shop = await startShop();
  const { admin, given, clock } = shop;
  const [operator, inspector] = [await given.user({ role: 'operator' }), await given.user({ role: 'inspector' })];
  const { make, part, order, turn, mill, setUp, measured } = await checkedOrder(
    shop,
    { firstPiece: true },
    { operatorId: operator.id },
  );
  const [storeroom, drill] = [await given.storeroom({ selfService: 1 }), await given.product()];
  await given.received(storeroom.id, drill.id, 5);
  await listTools(shop, part.id, [{ productId: drill.id, tNumber: 3, piecesPerEdge: 20 }]);
  const take = { ...setUp, storeroomId: storeroom.id, productId: drill.id, quantity: 1 };
  const firstPiece = async (client = operator) => (await client.call(bench.firstPiece, turn)).firstPiece;
  const check = async (client, values: string[]) =>
    (await client.attempt(firstPieces.check, { ...setUp, measured: await measured(turn.stepId, values) })).code;

  await operator.call(tools.issue, take);
  expect(await firstPiece()).toMatchObject({ state: 'needed', measurements: [] });
  expect((await operator.call(bench.firstPiece, mill)).firstPiece).toBeNull();
  expect((await operator.call(bench.tools, mill)).lines).toEqual([]);
  await operator.call(firstPieces.ask, setUp);
  expect((await inspector.call(firstPieces.asked, {})).rows).toMatchObject([setUp]);
  await inspector.call(dimensions.ofStep, { orderId: order.id, stepId: turn.stepId });
  await inspector.call(partFiles.ofOrder, { id: order.id });
  expect([await check(operator, ['25', 'good']), await check(inspector, ['25.03', 'good'])]).toEqual([403, 200]);
  expect(await firstPiece()).toMatchObject({
    state: 'failed',
    measurements: [{ name: 'Diameter', high: '25.02', values: ['25.03'] }, { values: ['good'] }],
  });
  await check(inspector, ['25.01', 'good']);
  clock.advance(hour);
  await make.report(turn.id, 17);

  const tablet = await onTablet(shop, operator.id);
  for (const client of [operator, tablet]) {
    expect((await client.call(bench.tools, turn)).lines).toMatchObject([
      { station: 'T3', productId: drill.id, due: { state: 'soon', piecesLeft: 3 } },
    ]);
    expect(await firstPiece(client)).toMatchObject({ state: 'passed', measurements: [{ values: ['25.01'] }, {}] });
  }
  await tablet.call(tools.return, { productId: drill.id, quantity: 1, wear: 'worn', reason: 'scrap' });
  await tablet.call(tools.issue, take);
  expect(await firstPiece(tablet)).toMatchObject({ state: 'asked', afterToolChange: true, measurements: [] });
  expect(await check(await onTablet(shop, admin.id), ['25', 'good'])).toBe(403);

  const stranger = await given.user({
    permissions: ['production:output:report'],
    dataScope: '3',
    orgId: await given.org('Elsewhere'),
  });
  const reporter = await given.user({ permissions: ['production:output:report'] });
  expect((await reporter.call(bench.tools, turn)).lines).toMatchObject([{ due: null }]);
  for (const route of [bench.tools, bench.firstPiece])
    expect([(await stranger.attempt(route, turn)).code, (await inspector.attempt(route, turn)).code]).toEqual([
      404, 403,
    ]);
  expect((await inspector.attempt(bench.product, { productId: drill.id })).code).toBe(403);
});

test('a tool is found by its label with its places, its substitutes, and the names of only the own team', async () => {
  const shop = await startShop();
  const { admin, given, db, companyId } = shop;
  const hire = (more = {}) => given.user({ role: 'operator', ...more });
  const [operator, mate, far] = [await hire(), await hire(), await hire({ orgId: await given.org('Grinding') })];
  const { slotId, productId } = await given.stockedSlot({ onHand: 8, cabinet: { serialNumber: 'K-1', takeLimit: 3 } });
  const [store, shelf] = [
    await given.storeroom({ name: 'Store' }),
    await given.storeroom({ name: 'Shelf', selfService: 1, orgId: companyId }),
  ];
  const other = await given.product({ marked: true });
  await admin.call(substitutes.add, { productId, substituteId: other.id });
  await given.received(store.id, productId, 4);
  const [code] = await given.received(shelf.id, other.id, 1);
  for (const person of [operator, mate, far]) await person.call(tools.take, { slotId, quantity: 1 });

  for (const client of [operator, await onTablet(shop, operator.id)])
    expect(await client.call(bench.product, { productId })).toMatchObject({
      sources: [
        { productId, place: 'slot', placeId: slotId, quantity: 5, most: 3 },
        { productId: other.id, placeName: 'Shelf', code, most: 1 },
      ],
      held: [{ productId, quantity: 1 }],
      atAttendant: ['Store'],
      holders: [
        { name: mate.userName, quantity: 1 },
        { name: null, quantity: 1 },
      ],
    });
  expect(await admin.call(bench.product, { productId })).toMatchObject({
    atAttendant: [],
    holders: [operator, mate, far].map(({ userName }) => ({ name: userName })),
  });

  await db.updateTable('user').set({ badge: 'B7' }).where('id', '=', mate.id).execute();
  const label = (text: string) => operator.call(bench.labelled, { text });
  expect(await label('K-1/A1')).toMatchObject([{ productId, slotId, code: null }]);
  expect(await label(code)).toMatchObject([{ productId: other.id, code }]);
  expect([await label('B7'), await label('https://example.com')]).toEqual([[], []]);
});
