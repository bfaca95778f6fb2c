// Tools go out to people, are parked, and come back.
import { storage } from '@shared/crib/storage';
import { stores } from '@shared/stock/stores';
import { parkedStatuses, type ReturnReason } from '@shared/stock/tool-flow';
import { tools as counter } from '@shared/crib/tools';
import { liesIn, rowOf, type Tool } from './state';
import { call, moving, returnReasons, type Generator, type Generators, type Scene, type Some } from './step';
import type { Person } from './world';

type Sort = 'marked' | 'unmarked' | 'consumable' | 'lent';

function sortOf({ productOf }: Scene, tool: Tool): Sort {
  const { kind, marked } = productOf(tool);
  return kind !== 'returnable' ? kind : marked ? 'marked' : 'unmarked';
}

/** People act for themselves, or the keeper does it for them. */
const actorFor = ({ random, keeper }: Scene, person: Person) => (random.chance(0.6) ? person : keeper);

/** A personal slot serves only its occupant. */
function takerOf({ slots, random, workers, personOf }: Scene, { place, placeId }: Tool) {
  const occupantId = place === 'slot' ? rowOf(slots, placeId).occupantId : null;
  return occupantId ? personOf(occupantId) : random.pick(workers);
}

export const take =
  (from: 'slot' | 'storeroom', sort: Sort): Generator =>
  (scene) => {
    const { random, stockSlots } = scene;
    const isThere = (tool: Tool) =>
      from === 'slot' ? stockSlots.some((slot) => liesIn(slot)(tool)) : tool.place === from;
    const tools = scene.someTools(['unused'], (tool) => isThere(tool) && sortOf(scene, tool) === sort);
    if (!tools) return;
    const [first] = tools;
    const person = takerOf(scene, first);
    const alike = tools.every(({ condition }) => condition === first.condition);
    const input = {
      quantity: tools.length,
      userId: person.id,
      codes: scene.codesOf(tools),
      condition: alike ? random.maybe(first.condition) : undefined,
      machineId: random.maybe(scene.machineId),
    };
    const more = { ...moving(tools, 'take', sort === 'consumable' ? 'consumed' : 'inUse'), outcome: 'done' } as const;
    const placeId = first.placeId ?? 0;
    return from === 'slot'
      ? call(actorFor(scene, person), counter.take, { ...input, slotId: placeId }, more)
      : call(scene.keeper, counter.issue, { ...input, storeroomId: placeId, productId: first.productId }, more);
  };

/** One piece by its code, or several by product and quantity. */
function fromHeld(scene: Scene, held: Some) {
  const [first] = held;
  const person = scene.personOf(first.holderId);
  const byCode = !!scene.codesOf(held);
  const which = byCode ? { code: first.code } : { productId: first.productId, quantity: held.length };
  return { tools: byCode ? ([first] as Some) : held, person, input: { ...which, userId: person.id } };
}

export const giveBack =
  (reason: ReturnReason): Generator =>
  (scene) => {
    const held = scene.someTools(reason === 'wrongTake' ? ['inUse', 'consumed'] : ['inUse']);
    if (!held) return;
    const { tools, person, input } = fromHeld(scene, held);
    const slotId = scene.random.maybe(scene.slotFor(tools, 'unconfirmed', ({ side }) => side === 'return')?.id, 0.3);
    const more = { ...moving(tools, 'return', 'unconfirmed'), ...(slotId && ({ outcome: 'done' } as const)) };
    return call(actorFor(scene, person), counter.return, { ...input, reason, slotId }, more);
  };

/** The keeper audits it in the same step, unless it is the keeper's own. */
export const returnOverCounter =
  (reason: ReturnReason): Generator =>
  (scene) => {
    const held = scene.someTools(reason === 'wrongTake' ? ['inUse', 'consumed'] : ['inUse']);
    if (!held) return;
    const { tools, input } = fromHeld(scene, held);
    const where = scene.random.chance(0.5) ? { overCounter: true } : { storeroomId: scene.storeroom() };
    const more = { ...moving(tools, 'return', 'unconfirmed'), outcome: 'done' } as const;
    return call(scene.keeper, counter.return, { ...input, ...where, reason, audit: scene.random.chance(0.8) }, more);
  };

const parkOverCounter: Generator = (scene) => {
  const held = scene.someTools(['inUse']);
  if (!held) return;
  const { tools, person, input } = fromHeld(scene, held);
  const kind = scene.random.pick(['personal', 'public'] as const);
  const more = { ...moving(tools, 'park', `${kind}Storage`), outcome: 'done' } as const;
  return call(actorFor(scene, person), counter.park, { ...input, storage: kind, overCounter: true }, more);
};

const handOver: Generator = (scene) => {
  const tools = scene.someTools(['inUse']);
  const colleague = tools && scene.random.pick(scene.workers.filter(({ id }) => id !== tools[0].holderId));
  if (!tools || !colleague) return;
  const more = { ...moving(tools, 'handOver', 'inUse'), outcome: 'done' } as const;
  return call(scene.keeper, counter.handOver, { ...scene.pileOf(tools), userId: colleague.id }, more);
};

const useReground =
  (action: 'take' | 'transfer'): Generator =>
  (scene) => {
    const tools = scene.someTools(['repaired']);
    if (!tools) return;
    const [{ productId, placeId }] = tools;
    const pile = { ...scene.pileOf(tools), codes: tools.map(({ code }) => code) };
    const more = { ...moving(tools, action, action === 'take' ? 'inUse' : 'unused'), outcome: 'done' } as const;
    const taken = { productId, storeroomId: placeId ?? 0, quantity: pile.quantity, codes: pile.codes };
    const storeroomId = scene.storeroomIds.find((id) => id !== placeId);
    return action === 'take'
      ? call(scene.keeper, counter.issue, { ...taken, userId: scene.random.pick(scene.workers).id }, more)
      : call(scene.keeper, stores.transfer, { piles: [pile], storeroomId }, more);
  };

/** With no reason. Over the counter it is stock at once, and in a return slot it awaits its audit. */
export const endLoan =
  (where: 'slot' | 'storeroom'): Generator =>
  (scene) => {
    const held = scene.someTools(['inUse'], (tool) => sortOf(scene, tool) === 'lent');
    if (!held) return;
    const { tools, input } = fromHeld(scene, held);
    const slot = scene.slotFor(tools, 'unconfirmed', ({ side }) => side === 'return');
    if (where === 'slot' && !slot) return;
    const to = where === 'slot' ? { slotId: slot?.id } : { storeroomId: scene.storeroom() };
    const more = { ...moving(tools, 'return', where === 'slot' ? 'unconfirmed' : 'unused'), outcome: 'done' } as const;
    return call(scene.keeper, counter.return, { ...input, ...to }, more);
  };

export const park =
  (kind: 'personal' | 'public'): Generator =>
  (scene) => {
    const held = scene.someTools(['inUse'], undefined, 2);
    if (!held) return;
    const { tools, person, input } = fromHeld(scene, held);
    const slot = scene.slotFor(tools, `${kind}Storage`, ({ purpose }) => purpose === 'holding');
    if (!slot) return;
    const parking = { ...input, storage: kind, slotId: scene.random.maybe(slot.id, 0.3) };
    return call(actorFor(scene, person), counter.park, parking, moving(tools, 'park', `${kind}Storage`));
  };

const takeAgain: Generator = (scene) => {
  const tools = scene.someTools(parkedStatuses);
  if (!tools) return;
  const [first] = tools;
  const person = first.status === 'personalStorage' ? scene.personOf(first.holderId) : takerOf(scene, first);
  const input = { ...scene.pileOf(tools), userId: person.id };
  return call(actorFor(scene, person), counter.takeAgain, input, moving(tools, 'takeAgain', 'inUse'));
};

const release: Generator = (scene) => {
  const tools = scene.someTools(['personalStorage']);
  if (!tools) return;
  return call(
    scene.keeper,
    storage.release,
    { piles: [scene.pileOf(tools)] },
    moving(tools, 'release', 'publicStorage'),
  );
};

const recall: Generator = (scene) => {
  const tools = scene.someTools(parkedStatuses);
  if (!tools) return;
  const reason = scene.random.pick(returnReasons);
  const input = { piles: [scene.pileOf(tools)], storeroomId: scene.storeroom(), reason };
  return call(scene.keeper, storage.recall, input, { ...moving(tools, 'recall', 'unconfirmed'), outcome: 'done' });
};

const sorts = ['marked', 'unmarked', 'consumable', 'lent'] as const;

export const loanSteps: Generators = {
  ...Object.fromEntries(
    sorts.map((sort) => [`take from a slot, ${sort}`, [sort === 'consumable' ? 1 : 3, take('slot', sort)]]),
  ),
  ...Object.fromEntries(sorts.map((sort) => [`take from a storeroom, ${sort}`, [0.7, take('storeroom', sort)]])),
  ...Object.fromEntries(returnReasons.map((reason) => [`return, ${reason}`, [1.5, giveBack(reason)]])),
  ...Object.fromEntries(
    returnReasons.map((reason) => [`return over the counter, ${reason}`, [0.6, returnOverCounter(reason)]]),
  ),
  'park over the counter': [0.5, parkOverCounter],
  'hand to a colleague': [1, handOver],
  'take a reground tool from a storeroom': [0.4, useReground('take')],
  'transfer a reground tool': [0.2, useReground('transfer')],
  'end a loan in a return slot': [4, endLoan('slot')],
  'end a loan over the counter': [1.5, endLoan('storeroom')],
  'park, personal': [2, park('personal')],
  'park, public': [1, park('public')],
  'take again': [2, takeAgain],
  release: [1, release],
  recall: [1, recall],
};
