// What must hold after every step.
import { expect } from 'vitest';
import { approvals } from '@shared/crib/approvals';
import { counts } from '@shared/crib/counts';
import { movements } from '@shared/crib/movements';
import { isOpenOrder } from '@shared/crib/order-flow';
import { slotAccepts } from '@shared/stock/slots';
import type { PlaceKind, ToolStatus } from '@shared/stock/tool-flow';
import { stockCheckEndpoint } from '@server/stock/stock-check';
import { undecided } from './approval-steps';
import { liesIn, rowOf, spokenFor, type Booked, type Slot, type State, type Tool } from './state';
import type { Step } from './step';
import type { World } from './world';

const placesOf: Record<ToolStatus, readonly PlaceKind[]> = {
  unused: ['slot', 'storeroom'],
  prefill: ['storeroom'],
  inUse: ['person'],
  personalStorage: ['slot', 'storeroom'],
  publicStorage: ['slot', 'storeroom'],
  unconfirmed: ['slot', 'storeroom'],
  takenIncorrectly: ['slot', 'storeroom'],
  changeLine: ['slot', 'storeroom'],
  backFromLoan: ['slot', 'storeroom'],
  grinding: ['slot', 'storeroom', 'grinder'],
  repaired: ['storeroom'],
  replenishmentMistake: ['slot', 'storeroom'],
  scrap: ['slot', 'storeroom', 'gone'],
  consumed: ['gone'],
  lost: ['gone'],
  sentBack: ['gone'],
  voided: ['gone'],
};

/** Each rule's name, and whether it holds. */
type Rules = Record<string, boolean>;

function slotRules({ tools, plans, rooms, orders }: State, slot: Slot): Rules {
  const inside = tools.filter(liesIn(slot));
  const own = plans.filter(({ slotId }) => slotId === slot.id);
  const open = own.filter(({ status }) => status === 'open');
  const isForIt = (tool: Tool) => liesIn(slot)(tool) || own.some(({ id }) => id === tool.planId);
  return {
    'no figure is negative': Math.min(slot.onHand, slot.held, slot.planned, slot.reserved) >= 0,
    'frozen counts its frozen unused tools':
      slot.frozen === inside.filter(({ status, frozen }) => status === 'unused' && frozen).length,
    'held counts its tools': slot.held === inside.length,
    'onHand counts its unused tools': slot.onHand === inside.filter(({ status }) => status === 'unused').length,
    'it holds only what it is meant for': inside.every((tool) => slotAccepts(slot, tool.productId, tool.status)),
    'it awaits tools exactly while it has one open plan': open.length === Number(slot.planned > 0),
    'its plan is for its product': open.every(({ productId }) => productId === slot.productId),
    'only open orders plan for it or keep room in it': [
      ...open,
      ...rooms.filter(({ slotId }) => slotId === slot.id),
    ].every(({ workOrderId }) => workOrderId === null || isOpenOrder(rowOf(orders, workOrderId).status)),
    'it is blocked exactly while it has a wrong item':
      !!slot.blocked === tools.some((tool) => tool.status === 'replenishmentMistake' && isForIt(tool)),
  };
}

function toolRules(world: World, state: State, tool: Tool): Rules {
  const { status, place, placeId, reservedFor, planId } = tool;
  const places = {
    slot: () => state.slots.some(({ id }) => id === placeId),
    storeroom: () => world.storeroomIds.some((id) => id === placeId),
    person: () => placeId !== null && placeId === tool.holderId,
    grinder: () => placeId === null,
    gone: () => placeId === null,
  };
  return {
    'its place suits its status': placesOf[status].includes(place),
    'its place exists': places[place](),
    'only an open order reserves it': reservedFor === null || isOpenOrder(rowOf(state.orders, reservedFor).status),
    'it is set aside only for an open plan':
      status !== 'prefill' || !!tool.frozen || rowOf(state.plans, planId).status === 'open',
    'it is frozen only while a request waits':
      !tool.frozen ||
      undecided(state).some(
        (one) => one.productId === tool.productId && one.place === place && one.placeId === placeId,
      ),
  };
}

const broken = (subject: string, rules: Rules) =>
  Object.keys(rules).flatMap((rule) => (rules[rule] ? [] : `${subject}: ${rule}`));

export function expectRules(world: World, state: State) {
  expect([
    ...state.slots.flatMap((slot) => broken(`slot ${slot.id}`, slotRules(state, slot))),
    ...state.tools.flatMap((tool) => broken(`tool ${tool.code}`, toolRules(world, state, tool))),
  ]).toEqual([]);
}

const excessIn = (slot: Slot) => Math.max(spokenFor(slot) - slot.frozen - slot.maxQty, 0);
const corrections: readonly unknown[] = [movements.void, approvals.approve, approvals.reject, counts.cancel];

/** Only a slip, or tools that turn out to have been there, can take a slot further over its maximum. */
export function expectRoom({ route, occurredAt }: Step, before: State, after: State) {
  if (occurredAt !== undefined || corrections.includes(route)) return;
  expect(after.slots.filter((slot) => excessIn(slot) > excessIn(rowOf(before.slots, slot.id)))).toEqual([]);
}

/** Follows every tool through the ledger: it leaves the one place where it was, and is never refunded more than it cost. */
export function followTools() {
  const positions = new Map<number, string>();
  const charges = new Map<number, number>();
  const firstCosts = new Map<number, number>();

  return (booked: Booked, { tools, products }: State) => {
    for (const { toolId, charge, ...line } of booked) {
      const from = line.fromStatus ? `${line.fromStatus} ${line.fromPlace} ${line.fromPlaceId}` : undefined;
      expect(from, `where ${line.action} takes tool ${toolId} from`).toBe(positions.get(toolId));
      positions.set(toolId, `${line.toStatus} ${line.toPlace} ${line.toPlaceId}`);
      charges.set(toolId, (charges.get(toolId) ?? 0) + charge);
      expect(charges.get(toolId), `all charges for tool ${toolId}`).toBeGreaterThanOrEqual(0);
    }
    expect(
      tools.filter(({ id, status, place, placeId }) => positions.get(id) !== `${status} ${place} ${placeId}`),
    ).toEqual([]);
    expect(tools.length).toBe(positions.size);
    for (const { id, cost } of tools.filter(({ productId }) => rowOf(products, productId).kind === 'lent')) {
      if (!firstCosts.has(id)) firstCosts.set(id, cost);
      expect([charges.get(id), cost], `charges and cost of lent tool ${id}`).toEqual([0, firstCosts.get(id)]);
    }
  };
}

/** The stock check's own comparison, without the process that its route starts. */
export async function expectNoDifference({ shop }: World) {
  if (stockCheckEndpoint.kind !== 'read') throw new Error('The stock check must only read');
  const { handler } = stockCheckEndpoint;
  expect(await shop.act((work) => handler(work, {}))).toHaveProperty('differences', []);
}
