// What becomes of returned tools: audit, collection, putting back and regrinding.
import { approvals } from '@shared/crib/approvals';
import { regrinding } from '@shared/crib/regrinding';
import { putBackStatuses, returns } from '@shared/crib/returns';
import { returnedStatuses, type ReturnReason } from '@shared/stock/tool-flow';
import { endLoan, take } from './loan-steps';
import { isFree, liesIn, rowOf, takesReturns, type Tool } from './state';
import { call, inYuan, moving, returnReasons, type Generator, type Generators, type Scene } from './step';

/** The queue's entries for returns, each with its tools. */
export function awaitingAudit({ tools, productOf }: Scene) {
  const entryOf = (tool: Tool) =>
    productOf(tool).marked ? tool.code : `${tool.lastMovementId} ${tool.returnMovementId} ${tool.auditPassed}`;
  const waiting = tools.filter((tool) => tool.status === 'unconfirmed' && isFree(tool));
  return [...Map.groupBy(waiting, entryOf).values()].map((alike) => {
    const [first] = alike as [Tool];
    return { key: `tool-${first.id}-${first.lastMovementId}`, first, quantity: alike.length };
  });
}

const statusAfter = {
  grinding: 'grinding',
  scrap: 'scrap',
  changeLine: 'changeLine',
  wrongTake: 'takenIncorrectly',
} as const satisfies Record<ReturnReason, string>;

const pass: Generator = (scene) => {
  const { random } = scene;
  const entry = random.pick(awaitingAudit(scene));
  if (!entry) return;
  const reason = random.maybe(random.pick(returnReasons));
  const quantity = random.maybe(random.between(1, entry.quantity), 0.3);
  const input = { keys: [entry.key], reason, quantity, storeroomId: random.maybe(scene.storeroom(), 0.2) };
  const given = reason ?? entry.first.returnReason;
  const endsLoan = scene.productOf(entry.first).kind === 'lent' && given !== 'scrap' && given !== 'grinding';
  const to = endsLoan ? 'backFromLoan' : statusAfter[given ?? 'scrap'];
  return call(scene.auditor, approvals.pass, input, {
    cell: ['unconfirmed', 'auditPass', to],
    pieces: quantity ?? entry.quantity,
    outcome: to === 'grinding' && scene.productOf(entry.first).kind === 'consumable' ? 'refused' : 'done',
  });
};

/** Chance alone seldom leaves a lent tool in a return slot after its audit, so this leads one there. */
const lendThroughSlot: Generator = (scene) => {
  const isLent = (tool: Tool) => scene.productOf(tool).kind === 'lent';
  if (scene.someTools(['backFromLoan'], ({ place }) => place === 'slot')) return;
  const entry = awaitingAudit(scene).find(
    ({ first }) => isLent(first) && first.place === 'slot' && !first.returnReason,
  );
  const step = entry
    ? call(scene.auditor, approvals.pass, { keys: [entry.key] }, { cell: ['unconfirmed', 'auditPass', 'backFromLoan'] })
    : scene.someTools(['inUse'], isLent)
      ? endLoan('slot')(scene)
      : take('storeroom', 'lent')(scene);
  const aims = [
    ['backFromLoan', 'collect', 'backFromLoan'],
    ['backFromLoan', 'lose', 'lost'],
  ] as const;
  return [step ?? []].flat().flatMap((one) => aims.map((aim) => ({ ...one, aim })));
};

const passSeveral: Generator = (scene) => {
  const keys = scene.random.some(awaitingAudit(scene), 3).map(({ key }) => key);
  return keys.length > 1 ? call(scene.auditor, approvals.pass, { keys }) : undefined;
};

const fail: Generator = (scene) => {
  const entry = scene.random.pick(awaitingAudit(scene));
  if (!entry) return;
  const quantity = scene.random.between(1, entry.quantity);
  const more = { cell: ['unconfirmed', 'auditFail', 'unconfirmed'], pieces: quantity, outcome: 'done' } as const;
  return call(scene.auditor, approvals.fail, { keys: [entry.key], quantity, note: 'Another tool' }, more);
};

const collect: Generator = (scene) => {
  const tools = scene.someTools(returnedStatuses, ({ place }) => place === 'slot');
  if (!tools) return;
  const input = { piles: [scene.pileOf(tools)], storeroomId: scene.storeroom() };
  return call(scene.keeper, returns.collect, input, { ...moving(tools, 'collect', tools[0].status), outcome: 'done' });
};

const emptySlots: Generator = ({ random, slots, tools, keeper, storeroom }) => {
  const slot = random.pick(slots.filter((one) => takesReturns(one) && tools.filter(liesIn(one)).some(isFree)));
  if (!slot) return;
  const which = random.chance(0.7) ? { slotIds: [slot.id] } : { cabinetId: slot.cabinetId };
  return call(keeper, returns.emptySlots, { ...which, storeroomId: storeroom() }, { outcome: 'done' });
};

const putBack: Generator = (scene) => {
  const { random } = scene;
  const tools = scene.someTools(putBackStatuses);
  if (!tools) return;
  const [{ status, place, placeId, planId }] = tools;
  // A wrong item that turns out right goes into the very slot that it blocks.
  const blocked = planId ? rowOf(scene.plans, planId).slotId : place === 'slot' ? placeId : null;
  const own = status === 'replenishmentMistake' ? random.maybe(blocked) : undefined;
  const slotId = own ?? random.maybe(scene.slotFor(tools, 'unused')?.id);
  const input = { piles: [scene.pileOf(tools)], ...(slotId ? { slotId } : { storeroomId: scene.storeroom() }) };
  return call(scene.keeper, returns.putBack, input, {
    ...moving(tools, 'putBack', 'unused'),
    outcome: own ? undefined : 'done',
  });
};

export const sendOut: Generator = (scene) => {
  const tools = scene.someTools(['grinding'], ({ place }) => place !== 'grinder');
  if (!tools) return;
  const input = { piles: [scene.pileOf(tools)], grinder: 'Sharp & Co' };
  return call(scene.keeper, regrinding.sendOut, input, { ...moving(tools, 'sendOut', 'grinding'), outcome: 'done' });
};

export const receiveBack: Generator = (scene) => {
  const tools = scene.someTools(['grinding']);
  if (!tools) return;
  const fen = scene.price();
  const input = { piles: [scene.pileOf(tools)], storeroomId: scene.storeroom(), cost: inYuan(fen) ?? 0, size: 'D9.8' };
  const more = { ...moving(tools, 'receiveBack', 'repaired'), prices: { [tools[0].productId]: fen } };
  return call(scene.keeper, regrinding.receiveBack, input, { ...more, outcome: 'done' });
};

const giveUp: Generator = (scene) => {
  const tools = scene.someTools(['grinding']);
  if (!tools) return;
  const input = { piles: [scene.pileOf(tools)], note: 'Cracked' };
  return call(scene.keeper, regrinding.giveUp, input, { ...moving(tools, 'giveUp', 'scrap'), outcome: 'done' });
};

export const returnSteps: Generators = {
  'pass an audit': [5, pass],
  'lend through a return slot': [0.3, lendThroughSlot],
  'pass several audits': [0.7, passSeveral],
  'fail an audit': [1, fail],
  collect: [2, collect],
  'empty return slots': [1, emptySlots],
  'put back': [5, putBack],
  'send to the grinder': [1.5, sendOut],
  'receive from the grinder': [1.5, receiveBack],
  'give up regrinding': [0.5, giveUp],
};
