// Decides which work may move for what was asked, and runs the forward pass or the push on it.
import type { Reach } from '@shared/production/schedule';
import type { Scope } from '@server/core/auth/scope';
import { ownerOf } from '../order-access';
import { Draft } from '../forecast/draft';
import { forwardPass, freeInterrupted, machinesOf, type MachinesFor } from './forward-pass';
import { isKept, spanOf, type Job, type Stage } from '../forecast/jobs';
import { push } from './push';
import {
  byRank,
  daysLateAt,
  hasPlans,
  isPaused,
  machineChooser,
  type Order,
  type Shop,
  type Step,
} from '../forecast/shop';

/** Why an order is left as it is. */
export interface Block {
  order: Order;
  cause: 'noMachine' | 'tooLong' | 'paused';
  step?: Step;
}

export interface Rescheduled {
  draft: Draft;
  /** The orders that were placed anew. Others may have been pushed. */
  placed: ReadonlySet<Order>;
  blocks: readonly Block[];
}

export const mayMove = (scope: Scope, order: Order) => scope.covers(ownerOf(order));

function blockOf(draft: Draft, order: Order, machinesFor: MachinesFor): Block | [] {
  if (isPaused(order) && !hasPlans(order)) return { order, cause: 'paused' };
  const needsMachine = (job: Job) => !isKept(job) && job.stage.step.supplierId === null;
  const job = draft.jobsOf(order).find((one) => needsMachine(one) && machinesOf(machinesFor, one).length === 0);
  return job ? { order, cause: 'noMachine', step: job.stage.step } : [];
}

const feedsPinned = ({ next }: Stage): boolean =>
  !!next && (next.jobs.some(({ plan }) => plan?.pinned) || feedsPinned(next));

/** `givesWay` tells which of the other orders' unstarted work is pushed. The rest is scheduled around. */
async function place(shop: Shop, scope: Scope, orders: readonly Order[], givesWay: (other: Order) => boolean) {
  const machinesFor = machineChooser(shop, scope);
  let draft = new Draft(shop);
  const blocks = orders.flatMap((order) => blockOf(draft, order, machinesFor));
  for (; ; draft = new Draft(shop)) {
    const blocked = new Set(blocks.map(({ order }) => order));
    const placed = new Set(orders.filter((order) => !blocked.has(order)));
    const held = draft.jobs().filter((job) => {
      const { order } = job.stage;
      const stays = isKept(job) || feedsPinned(job.stage) || !mayMove(scope, order) || !givesWay(order);
      return !placed.has(order) && !!job.slot && stays;
    });
    await forwardPass(draft, placed, held, machinesFor);

    // An order that runs past the horizon keeps its old plans, so the others are placed again around those.
    for (const [order, [first]] of Map.groupBy(draft.unplaced, ({ stage }) => stage.order))
      blocks.push({ order, cause: 'tooLong', step: first?.stage.step });
    if (draft.unplaced.length > 0) continue;
    const taken = draft.jobs().flatMap(({ isMoved, slot }) => (isMoved && slot) || []);
    await push(draft, { held: new Set(held), taken });
    return { draft, placed, blocks };
  }
}

/** With `push`, the orders go ahead of less pressing work only if one is urgent or would be late, and gains by it. */
export async function scheduleOrders(
  shop: Shop,
  scope: Scope,
  asked: readonly Order[],
  reach: Reach,
): Promise<Rescheduled> {
  if (reach === 'all') {
    const isWanted = (order: Order) => asked.includes(order) || !isPaused(order) || hasPlans(order);
    return place(
      shop,
      scope,
      shop.orders.filter((order) => mayMove(scope, order) && isWanted(order)),
      () => false,
    );
  }
  const inGaps = await place(shop, scope, asked, () => false);
  const finishIn = ({ draft }: Rescheduled, order: Order) => draft.finishOf(order) ?? Infinity;
  const pressed = [...inGaps.placed].filter(
    (order) => order.priority === 'urgent' || daysLateAt(shop, order, inGaps.draft.finishOf(order)) > 0,
  );
  const [first] = pressed.toSorted(byRank);
  if (reach === 'gaps' || !first) return inGaps;
  const ahead = await place(shop, scope, asked, (other) => byRank(first, other) < 0);
  return pressed.some((order) => finishIn(ahead, order) < finishIn(inGaps, order)) ? ahead : inGaps;
}

/**
 * Fits a machine's work around its downtime. What no longer has its time goes to the machine that finishes it first,
 * which may be the same one later, and pushes what it meets. With `gaps`, it takes only time that is free.
 */
export async function scheduleAround(shop: Shop, scope: Scope, machineId: number, reach: Reach): Promise<Rescheduled> {
  const machinesFor = machineChooser(shop, scope);
  const draft = new Draft(shop);
  const isOnIt = ({ plan }: Job) => plan?.machineId === machineId;
  const own = draft.jobs().filter((job) => isOnIt(job) && mayMove(scope, job.stage.order));
  const isHit = (job: Job) =>
    !isKept(job) && !!job.slot && !draft.hasItsTime(job) && draft.time.downIn(machineId, spanOf(job.slot)).length > 0;
  const interrupted = freeInterrupted(draft, own, machinesFor);
  const displaced = new Map([
    ...own.filter(isHit).map((job) => [job, Math.max(job.slot?.startAt ?? 0, draft.opening)] as const),
    ...interrupted.map((job) => [job, draft.opening] as const),
  ]);

  const concerned = new Set(own.map(({ stage }) => stage.order));
  const stays = (job: Job) =>
    isKept(job) || !mayMove(scope, job.stage.order) || (reach === 'gaps' && !concerned.has(job.stage.order));
  const held = draft.jobs().filter((job) => job.slot && stays(job));
  draft.hold(held);
  // Started work that waits for the repair ends later than planned, where other work may be.
  const taken = held.flatMap((job) => (isOnIt(job) && job.slot ? { ...job.slot, endAt: job.doneAt } : []));
  await push(draft, {
    held: new Set(held),
    taken,
    displaced,
    machinesOf: (job) => (isOnIt(job) ? machinesOf(machinesFor, job) : undefined),
  });
  return { draft, placed: new Set(), blocks: [] };
}
