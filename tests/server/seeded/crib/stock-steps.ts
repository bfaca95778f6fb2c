// Tools arrive, are planned for slots, and move between slots and storerooms.
import { loading } from '@shared/stock/loading';
import { fills } from '@shared/stock/fills';
import { stores, type openingStatuses } from '@shared/stock/stores';
import type { ToolStatus } from '@shared/stock/tool-flow';
import { wrongItems } from '@shared/crib/returns';
import { isFree, liesIn, roomIn, roomToLoad, rowOf } from './state';
import { call, inYuan, moving, type Generator, type Generators, type Scene, type Some } from './step';

function delivery({ random, price }: Scene, products: Scene['products'], most: number) {
  const lines = random
    .some(products, 2)
    .map(({ id }) => ({ productId: id, quantity: random.between(1, most), fen: random.maybe(price()) }));
  const named = Object.fromEntries(lines.map(({ productId, fen }) => [productId, fen]));
  const byAmount = random.pick([true, false]);
  return {
    lines: lines.map(({ fen, ...line }) => ({ ...line, [byAmount ? 'amount' : 'price']: inYuan(fen) })),
    ...(byAmount ? { amounts: named } : { prices: named }),
    pieces: lines.reduce((total, { quantity }) => total + quantity, 0),
  };
}

export const receive: Generator = (scene) => {
  if (scene.tools.filter(({ status, place }) => status === 'unused' && place === 'storeroom').length > 30) return;
  const { lines, ...more } = delivery(scene, scene.products, 4);
  const consigned = scene.random.chance(0.4);
  const input = { storeroomId: scene.storeroom(), lines, consigned };
  return call(scene.keeper, stores.receive, input, {
    ...more,
    consigned,
    cell: ['none', 'receive', 'unused'],
    outcome: 'done',
  });
};

export const opening =
  (status: (typeof openingStatuses)[number]): Generator =>
  (scene) => {
    const { random, products, keeper } = scene;
    const slot = status === 'unused' ? random.maybe(random.pick(scene.stockSlots)) : undefined;
    const suitable = products.filter(({ kind }) => status === 'unused' || kind === 'returnable');
    const { lines, ...more } = delivery(scene, slot ? [scene.productOf(slot)] : suitable, 2);
    const where = {
      unused: slot ? { slotId: slot.id } : { storeroomId: scene.storeroom() },
      inUse: { holderId: random.pick(scene.workers).id },
      grinding: { orgId: scene.shop.companyId },
    }[status];
    const input = { status, ...where, condition: random.pick(['new', 'used', 'reground'] as const), lines };
    return call(keeper, stores.opening, input, { ...more, cause: 'broughtIn', cell: ['none', 'opening', status] });
  };

export const loadFromSupplier: Generator = ({ random, stockSlots, keeper, price }) => {
  const slot = random.pick(stockSlots.filter((one) => roomToLoad(one) > 0));
  if (!slot) return;
  const [quantity, fen] = [random.between(1, Math.min(roomToLoad(slot), 4)), random.maybe(price())];
  const consigned = random.chance(0.4);
  return call(
    keeper,
    loading.load,
    { slotId: slot.id, quantity, price: inYuan(fen), consigned },
    {
      consigned,
      cell: ['none', 'load', 'unused'],
      pieces: quantity,
      prices: { [slot.productId ?? 0]: fen },
      outcome: 'done',
    },
  );
};

export const loadFromStoreroom: Generator = (scene) => {
  const tools = scene.someTools(['unused', 'prefill', 'repaired'], ({ place }) => place === 'storeroom');
  if (!tools) return;
  const [{ productId, placeId, planId, status }] = tools;
  const suitable = scene.stockSlots.filter((slot) => slot.productId === productId && roomToLoad(slot) >= tools.length);
  const slotId = planId ? rowOf(scene.plans, planId).slotId : scene.random.pick(suitable)?.id;
  if (!slotId) return;
  const codes = status === 'repaired' ? tools.map(({ code }) => code) : scene.codesOf(tools);
  const input = { slotId, storeroomId: placeId, quantity: tools.length, codes };
  return call(scene.keeper, loading.load, input, moving(tools, 'load', 'unused'));
};

export const transfer: Generator = (scene) => {
  const tools = scene.someTools(['unused']);
  if (!tools) return;
  const [first] = tools;
  const slot = scene.random.maybe(
    scene.slotFor(tools, 'unused', (one) => !liesIn(one)(first)),
    0.7,
  );
  const storeroomId = scene.storeroomIds.find((id) => first.place !== 'storeroom' || id !== first.placeId);
  const input = { piles: [scene.pileOf(tools)], ...(slot ? { slotId: slot.id } : { storeroomId }) };
  return call(scene.keeper, stores.transfer, input, { ...moving(tools, 'transfer', 'unused'), outcome: 'done' });
};

const transferFromSlot: Generator = (scene) => {
  const tools = scene.someTools(['unused'], (tool) => scene.stockSlots.some((slot) => liesIn(slot)(tool)));
  if (!tools) return;
  const from = { fromSlotId: tools[0].placeId ?? 0, quantity: tools.length, codes: scene.codesOf(tools) };
  const more = { ...moving(tools, 'transfer', 'unused'), outcome: 'done' } as const;
  return call(scene.keeper, stores.transferFromSlot, { ...from, storeroomId: scene.storeroom() }, more);
};

const unload: Generator = ({ random, slots, keeper, storeroom }) => {
  const filled = slots.filter(({ onHand, planned }) => onHand + planned > 0);
  if (filled.length === 0) return;
  return call(keeper, stores.unload, { slotIds: random.some(filled, 2).map(({ id }) => id), storeroomId: storeroom() });
};

const plan: Generator = ({ random, stockSlots, keeper, storeroom }) => {
  const slots = random.some(
    stockSlots.filter((slot) => slot.planned === 0 && roomIn(slot) > 0),
    2,
  );
  if (slots.length === 0) return;
  const quantity = random.maybe(random.between(1, Math.min(...slots.map(roomIn))), 0.7);
  const input = { slotIds: slots.map(({ id }) => id), quantity, storeroomId: random.maybe(storeroom(), 0.3) };
  return call(keeper, fills.add, input, { cell: ['unused', 'plan', 'prefill'], outcome: 'done' });
};

const planReground: Generator = (scene) => {
  const [tool] = scene.someTools(['repaired']) ?? [];
  const slot = scene.stockSlots.find((one) => one.productId === tool?.productId && !one.planned && roomIn(one) > 0);
  if (!tool || !slot) return;
  const input = { slotIds: [slot.id], storeroomId: tool.placeId };
  return call(scene.keeper, fills.add, input, { cell: ['repaired', 'plan', 'prefill'], outcome: 'done' });
};

const dropPlan: Generator = (scene) => {
  const open = scene.random.pick(scene.plans.filter((one) => one.status === 'open' && one.workOrderId === null));
  if (!open) return;
  const freed = scene.tools.filter((tool) => tool.planId === open.id && tool.status === 'prefill');
  const to = freed.some(({ condition }) => condition === 'reground') ? 'repaired' : 'unused';
  const cell = freed.length > 0 ? (['prefill', 'dropPlan', to] as const) : undefined;
  return call(scene.keeper, fills.drop, { ids: [open.id] }, { cell, outcome: 'done' });
};

const reportWrong =
  (source: 'slot' | 'prefill', status: ToolStatus): Generator =>
  (scene) => {
    const slot = scene.random.pick(scene.stockSlots);
    if (!slot) return;
    const planId = scene.plans.find((one) => one.slotId === slot.id && one.status === 'open')?.id;
    const there = scene.tools.filter(source === 'slot' ? liesIn(slot) : (tool) => tool.planId === planId);
    const suspects = there.filter((tool) => isFree(tool) && tool.status === status);
    if (suspects.length === 0) return;
    const tools = scene.random.some(suspects, 2) as Some;
    const input = { slotId: slot.id, source, quantity: tools.length, codes: scene.codesOf(tools) };
    const more = { ...moving(tools, 'reportWrong', 'replenishmentMistake'), outcome: 'done' } as const;
    return call(scene.keeper, wrongItems.report, input, more);
  };

export const sendBack: Generator = (scene) => {
  const tools = scene.someTools(['unused', 'replenishmentMistake']);
  if (!tools) return;
  const input = { piles: [scene.pileOf(tools)], reason: 'Not as ordered' };
  return call(scene.keeper, stores.sendBack, input, { ...moving(tools, 'sendBack', 'sentBack'), outcome: 'done' });
};

export const stockSteps: Generators = {
  receive: [3, receive],
  'opening balance, unused': [0.5, opening('unused')],
  'opening balance, in use': [0.5, opening('inUse')],
  'opening balance, at the grinder': [0.3, opening('grinding')],
  'load from a supplier': [2, loadFromSupplier],
  'load from a storeroom': [5, loadFromStoreroom],
  transfer: [2, transfer],
  'transfer from a slot': [0.5, transferFromSlot],
  unload: [1, unload],
  plan: [2, plan],
  'plan with reground tools': [0.5, planReground],
  'drop a plan': [1.5, dropPlan],
  'wrong item in a slot': [0.7, reportWrong('slot', 'unused')],
  'wrong item set aside': [2, reportWrong('prefill', 'prefill')],
  'send back': [1, sendBack],
};
