import { expect, test } from 'vitest';
import { hour, minute } from '@shared/core/time';
import { counter } from '@shared/crib/counter';
import { counterSearch } from '@shared/crib/counter-search';
import { movements } from '@shared/crib/movements';
import { orderSteps } from '@shared/crib/order-steps';
import { ownHandOver } from '@shared/crib/own-hand-over';
import { tools } from '@shared/crib/tools';
import { pileOf } from '@shared/stock/piles';
import { badges } from '@shared/system/badges';
import { deviceSession, pairedDevices } from '@shared/system/pairing';
import { trace } from '@shared/tooling/trace';
import { refusalOf, startOrderShop } from '../../support/cabinet-orders';
import { clientOver, type Client } from '../../support/client';
import { productionOf } from '../../support/production';

const heldBy = async (user: Client) => (await user.call(tools.mine, {})).map(({ quantity }) => quantity);

test('a giver deposits before the receiver has come, and someone else can still be given the deposit', async () => {
  const shop = await startOrderShop();
  const { admin, giver, worker, given, read } = shop;
  const relief = await given.user({ role: 'operator' });
  await shop.take(giver, 2);
  const { id } = await shop.handOver(2);

  expect(await refusalOf(worker.call(orderSteps.deposit, { id }))).toBe('common.error.forbidden');
  expect(await giver.call(orderSteps.deposit, { id })).toMatchObject({ status: 'handingOver', abnormal: false });
  expect(await refusalOf(admin.call(orderSteps.reassign, { id, receiverId: giver.id }))).toBe(
    'workOrder.error.toOneself',
  );
  await admin.call(orderSteps.reassign, { id, receiverId: relief.id });
  expect((await worker.attempt(orderSteps.pickUp, { id })).code).not.toBe(200);
  await relief.call(orderSteps.pickUp, { id });
  await relief.call(orderSteps.finish, { id });

  expect([await heldBy(giver), await heldBy(worker), await heldBy(relief)]).toEqual([[], [], [2]]);
  expect((await read(id)).events.map(({ action }) => action)).toEqual([
    'add',
    'deposit',
    'reassign',
    'pickUp',
    'finish',
  ]);
  await shop.expectNothingClaimed();
});

test("a cabinet order of any type that is one's own is accepted as it is raised, and nobody else's is", async () => {
  const shop = await startOrderShop();
  const { admin, giver, read, productId } = shop;
  expect(await refusalOf(shop.replenish(1, { accept: true }))).toBe('workOrder.error.notReceiver');
  await shop.expectNothingClaimed();

  await shop.take(admin);
  await shop.take(giver, 3);
  await giver.call(tools.return, { productId, quantity: 1, reason: 'scrap', slotId: shop.returnSlotId });
  const own = { receiverId: admin.id, accept: true };
  for (const order of [
    await shop.replenish(1, own),
    await shop.replace(own),
    await shop.handOver(1, own),
    await shop.collect(own),
  ]) {
    expect(order.status).toBe('received');
    expect((await read(order.id)).events.map(({ action }) => action)).toEqual(['add', 'accept']);
  }
});

test("a handed-over tool is charged once, is due anew, and is traced to each shift's holder and machine", async () => {
  const shop = await startOrderShop({ product: { loanDays: 1 } });
  const { admin, giver, worker, clock } = shop;
  const make = productionOf(shop);
  const [day] = (await make.planned({ operatorId: giver.id, plan: { endAt: make.at(40) } })).plans;
  const [night] = (await make.planned({ operatorId: worker.id, plan: { endAt: make.at(40) } })).plans;
  const traced = async (plan: { id: number }) => {
    const { lotCode } = await make.report(plan.id, 1);
    return async () =>
      (await admin.call(trace.lot, { lot: lotCode })).tools.map((tool) => [tool.holderName, tool.ending]);
  };
  await shop.take(giver);
  for (const hours of [9, 8, 8]) {
    clock.advance(hours * hour);
    // It keeps them signed in.
    for (const user of [admin, giver, worker]) await heldBy(user);
  }
  const before = [await traced(day), await traced(night)];
  const [holding] = await giver.call(tools.mine, {});
  expect(holding.overdue).toBe(true);

  clock.advance(minute);
  await admin.call(tools.handOver, { ...pileOf(holding), userId: worker.id });
  expect(await worker.call(tools.mine, {})).toMatchObject([{ overdue: false, takenAt: make.at(), dueAt: make.at(24) }]);
  clock.advance(2 * hour);
  const after = [await traced(day), await traced(night)];

  expect(await Promise.all([...before, ...after].map((toolsOf) => toolsOf()))).toEqual([
    [[giver.userName, 'handedOver']],
    [],
    // It may have stayed in the giver's machine.
    [[worker.userName, 'out']],
    [[worker.userName, 'out']],
  ]);
  expect((await admin.call(movements.list)).rows.slice(0, 2)).toMatchObject([
    { action: 'handOver', holderId: worker.id, charge: 0 },
    { action: 'take', holderId: giver.id, charge: 12.5 },
  ]);
});

test('at a self-service counter a handover takes the word of both, there and then, and works once', async () => {
  const shop = await startOrderShop();
  const { admin, anonymous, giver, worker, given, send, clock, companyId } = shop;
  const codes = new Map<number, string>();
  async function pairCounter(name: string) {
    const { code, token } = await anonymous.call(deviceSession.newCode, { kind: 'counter' });
    await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret: code, name, orgId: companyId });
    return async ({ id }: { id: number }) => {
      if (!codes.has(id)) codes.set(id, (await admin.call(badges.issue, { userIds: [id] })).people[0].code);
      const session = await clientOver(send, token).call(deviceSession.signIn, { badge: codes.get(id) });
      return clientOver(send, session.access_token);
    };
  }
  const [here, there] = [await pairCounter('Here'), await pairCounter('There')];
  await shop.take(giver, 3);
  const [holding] = await giver.call(tools.mine, {});
  const piles = [pileOf(holding, 2)];
  const offer = async () => (await here(giver)).call(ownHandOver.offer, { piles });
  const refusal = async (client: Client, input: { token: string }) =>
    (await client.attempt(ownHandOver.takeOver, input)).error;

  expect((await giver.attempt(ownHandOver.offer, { piles })).error).toBe('counter.error.onlySelfService');
  expect((await (await here(worker)).attempt(ownHandOver.offer, { piles })).error).toBe('tool.error.pileTooSmall');
  const stale = await offer();
  clock.advance(6 * minute);
  const fresh = await offer();
  const onlyTakes = await given.user({ permissions: ['cutter:counter:view', 'cutter:tool:take'] });
  expect([
    await refusal(await here(worker), stale),
    await refusal(await there(worker), fresh),
    await refusal(await here(worker), { token: '{}' }),
    await refusal(worker, fresh),
    await refusal(await here(giver), fresh),
    await refusal(await here(onlyTakes), fresh),
  ]).toEqual([
    'counter.error.offerLapsed',
    'counter.error.offerLapsed',
    'counter.error.offerLapsed',
    'counter.error.onlySelfService',
    'tool.error.sameHolder',
    'common.error.forbidden',
  ]);
  expect(await heldBy(giver)).toEqual([3]);

  const receiver = await here(worker);
  await receiver.call(ownHandOver.takeOver, fresh);
  expect([await heldBy(giver), await heldBy(worker)]).toEqual([[1], [2]]);
  expect((await admin.call(movements.list)).rows[0]).toMatchObject({
    action: 'handOver',
    actorName: worker.userName,
    charge: 0,
  });

  // Even with the very pieces back in the giver's hands.
  const [passed] = (await receiver.call(counter.held, { userId: worker.id })).held;
  await admin.call(tools.handOver, { ...pileOf(passed), userId: giver.id });
  expect(await refusal(receiver, fresh)).toBe('counter.error.offerLapsed');

  const drill = await given.product({ productName: 'Drill' });
  await given.received(shop.storeroom.id, drill.id, 2);
  const found = async (client: Client) =>
    (await client.call(counterSearch.find, { text: 'Drill', mode: 'take' })).products;
  expect(await found(receiver)).toMatchObject([{ places: [], atAttendant: true }]);
  expect(await found(admin)).toMatchObject([{ places: [{ quantity: 2 }], atAttendant: false }]);
});
