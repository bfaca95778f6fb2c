// What must be refused, whatever else is going on.
import { approvals } from '@shared/crib/approvals';
import { counts } from '@shared/crib/counts';
import { loading } from '@shared/stock/loading';
import { losses } from '@shared/crib/losses';
import { movements } from '@shared/crib/movements';
import { newOrders } from '@shared/crib/new-orders';
import { isOpenOrder, cabinetOrderFlow, receiverActions } from '@shared/crib/order-flow';
import { scanOrder } from '@shared/crib/order-steps';
import { fills } from '@shared/stock/fills';
import { regrinding } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import { slots } from '@shared/stock/slots';
import { storage } from '@shared/crib/storage';
import { stores } from '@shared/stock/stores';
import { toolFlow, type ToolAction, type ToolStatus } from '@shared/stock/tool-flow';
import { tools as counter } from '@shared/crib/tools';
import { hour } from '@shared/core/time';
import { keyOf, undecided } from './approval-steps';
import { orderActionNames, orderStep } from './order-steps';
import { isFree, roomIn, roomToLoad, spokenFor } from './state';
import { call, type Generator, type Generators, type Scene, type Some, type Step } from './step';
import { receive, sendBack } from './stock-steps';
import { bindingOf, onPaper } from './upkeep-steps';

/** The routes that take any pile, with an input that is right but for the pile. */
function onPile(scene: Scene, tools: Some) {
  const { keeper } = scene;
  const pile = { ...scene.pileOf(tools), codes: tools.map(({ code }) => code) };
  const [piles, storeroomId, note] = [[pile], scene.storeroom(), 'Should not work'];
  return Object.entries({
    transfer: call(keeper, stores.transfer, { piles, storeroomId }),
    sendBack: call(keeper, stores.sendBack, { piles, reason: note }),
    putBack: call(keeper, returns.putBack, { piles, storeroomId }),
    collect: call(keeper, returns.collect, { piles, storeroomId }),
    takeAgain: call(keeper, counter.takeAgain, pile),
    handOver: call(keeper, counter.handOver, { ...pile, userId: scene.auditor.id }),
    release: call(keeper, storage.release, { piles }),
    recall: call(keeper, storage.recall, { piles, storeroomId, reason: 'scrap' }),
    sendOut: call(keeper, regrinding.sendOut, { piles, grinder: note }),
    receiveBack: call(keeper, regrinding.receiveBack, { piles, storeroomId, cost: 1 }),
    giveUp: call(keeper, regrinding.giveUp, { piles, note }),
    lose: call(keeper, losses.declare, { ...pile, note }),
    found: call(keeper, losses.found, { code: tools[0].code, storeroomId, reason: 'scrap' }),
    return: call(keeper, counter.return, { code: tools[0].code, reason: 'wrongTake' }),
    park: call(keeper, counter.park, { code: tools[0].code, storage: 'public' }),
  }) as [ToolAction, Step][];
}

const wrongToolStatus: Generator = (scene) => {
  const tools = scene.someTools(Object.keys(toolFlow) as ToolStatus[]);
  return tools && scene.random.pick(onPile(scene, tools).filter(([action]) => !toolFlow[tools[0].status][action]))?.[1];
};

const claimedTool: Generator = (scene) => {
  const tool = scene.random.pick(scene.tools.filter((one) => !isFree(one)));
  return tool && scene.random.pick(onPile(scene, [tool]).filter(([action]) => toolFlow[tool.status][action]))?.[1];
};

/** The first pile would move, so the refusal has something to undo. */
const halfRight: Generator = (scene) => {
  const [good, bad] = [scene.someTools(['unused']), scene.someTools(['inUse', 'scrap', 'unconfirmed'])];
  if (!good || !bad) return;
  return call(scene.keeper, stores.sendBack, { piles: [scene.pileOf(good), scene.pileOf(bad)], reason: 'Surplus' });
};

const onSlot =
  (stepFor: (slot: Scene['slots'][number], scene: Scene) => Step | undefined): Generator =>
  (scene) => {
    const slot = scene.random.pick(scene.slots.filter(({ productId }) => productId !== null));
    return slot && stepFor(slot, scene);
  };

const noReturnRoom: Generator = (scene) => {
  const slot = scene.random.pick(scene.slots.filter(({ side }) => side === 'return'));
  const pile = slot && scene.piles.find((tools) => tools[0].status === 'inUse' && tools.length > roomIn(slot));
  if (!slot || !pile) return;
  const [{ productId, holderId: userId }] = pile;
  return call(scene.keeper, counter.return, {
    productId,
    userId,
    quantity: pile.length,
    reason: 'scrap',
    slotId: slot.id,
  });
};

const wrongOrderStatus: Generator = (scene) => {
  const status = scene.random.pick([...new Set(scene.orders.map((order) => order.status))]);
  const order = scene.random.pick(scene.orders.filter((one) => one.status === status));
  const action = scene.random.pick(orderActionNames);
  const step = order && action && orderStep(scene, order, action);
  return step?.outcome === 'refused' ? step : undefined;
};

const notTheReceiver: Generator = (scene) => {
  const order = scene.random.pick(scene.orders.filter(({ status }) => isOpenOrder(status)));
  const action = order && receiverActions.find((one) => cabinetOrderFlow[order.type][order.status][one]);
  return order && action && { ...orderStep(scene, order, action), by: scene.auditor };
};

const attempts: Record<string, Generator> = {
  'take too many': onSlot(({ id, onHand }, { keeper, takeLimit }) =>
    call(keeper, counter.take, { slotId: id, quantity: Math.min(onHand, takeLimit) + 1 }),
  ),
  'take a senseless quantity': onSlot(({ id }, { keeper, random }) =>
    call(keeper, counter.take, { slotId: id, quantity: random.pick([0, -1, 1.5, 1e9]) }),
  ),
  'take from a closed slot': ({ slots: all, keeper }) =>
    all
      .filter(({ enabled, blocked }) => !enabled || blocked)
      .map(({ id }) => call(keeper, counter.take, { slotId: id, quantity: 1 })),
  'load too many': onSlot((slot, { keeper }) =>
    call(keeper, loading.load, { slotId: slot.id, quantity: roomToLoad(slot) + 1 }),
  ),
  'plan above the maximum': onSlot((slot, { keeper }) =>
    call(keeper, fills.add, { slotIds: [slot.id], quantity: roomIn(slot) + 1 }),
  ),
  'rebind a slot that is in use': onSlot((slot, { keeper }) =>
    spokenFor(slot) > 0 ? call(keeper, slots.bind, { ...bindingOf(slot), purpose: 'holding' }) : undefined,
  ),
  'return without room': noReturnRoom,
  'move a frozen or reserved tool': claimedTool,
  'move one right pile and one wrong': halfRight,
  'slip from the future': onPaper(receive, ({ now }) => now + hour),
  "slip from before the tools' last move": onPaper(sendBack, () => Date.parse('2020-01-01T00:00:00Z')),
  'void what is not the latest': ({ random, latest, tools, keeper }) => {
    // A return takes the audit that was booked with it along.
    const withAudit = (id: number) => latest.some((one) => one.documentKind === 'return' && one.documentId === id);
    const isLatest = (id: number) => withAudit(id) || tools.some((tool) => tool.lastMovementId === id);
    const movement = random.pick(latest.filter(({ id }) => !isLatest(id)));
    return movement && call(keeper, movements.void, { id: movement.id, note: 'Too late' });
  },
  "approve one's own": (scene) =>
    undecided(scene)
      .filter(({ requesterId }) => requesterId === scene.keeper.id)
      .map((request) => call(scene.keeper, approvals.approve, { keys: [keyOf(request)] })),
  'decide twice': ({ random, requests, auditor }) => {
    const request = random.pick(requests.filter(({ status }) => status !== 'unapproved'));
    return request && call(auditor, approvals.approve, { keys: [keyOf(request)] });
  },
  'submit a count twice': ({ random, counts: all, keeper }) => {
    const count = random.pick(all.filter(({ status }) => status !== 'counting'));
    return count && call(keeper, counts.submit, { id: count.id });
  },
  'order nothing': ({ keeper }) =>
    call(keeper, newOrders.replenish, { name: 'Order', receiverId: keeper.id, lines: [] }),
  "carry out another's order": notTheReceiver,
  'scan an expired code': ({ orders, now, personOf }) =>
    orders
      .filter(({ status, qrExpiresAt }) => isOpenOrder(status) && qrExpiresAt < now)
      .map(({ receiverId, qrCode }) => call(personOf(receiverId), scanOrder, { token: qrCode })),
};

const refused =
  (generate: Generator): Generator =>
  (scene) =>
    [generate(scene) ?? []].flat().map((step) => ({ ...step, cell: undefined, outcome: 'refused' }));

export const illegalSteps: Generators = {
  ...Object.fromEntries(
    Object.entries(attempts).map(([kind, generate]) => [`illegal: ${kind}`, [0.3, refused(generate)]]),
  ),
  'illegal: a missing cell of the tool table': [4, refused(wrongToolStatus)],
  'illegal: a missing cell of the order table': [3, refused(wrongOrderStatus)],
};
