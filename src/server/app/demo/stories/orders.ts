import { hour, minute } from '@shared/core/time';
import { newOrders } from '@shared/crib/new-orders';
import type { CabinetOrderStatus } from '@shared/crib/order-flow';
import { orderSteps } from '@shared/crib/order-steps';
import { fills } from '@shared/stock/fills';
import { found } from '@server/core/refusal';
import type { DemoSlot } from '../cabinets';
import { daysAgo, hoursAgo, type Stage } from '../stage';
import type { Story } from '../timeline';
import { carryOut, doLines } from './carry-out';
import { giveBack, machineOf, machinist, take, type Loan } from './loans';
import { orderCollection } from './returns';
import { buyFor, orderFills, slotsLeftLow } from './stores';

async function* replace(stage: Stage, slot: DemoSlot, who: number, until: CabinetOrderStatus): Story<Loan> {
  const receiver = machinist(stage, slot, who);
  const loan = await take(stage, receiver, slot);
  yield stage.after(5 * hour);
  const { id } = await stage.call(stage.accounts.attendant, newOrders.replace, {
    name: `${slot.product.form.productName}到寿命换刀`,
    receiverId: receiver.id,
    newSlotId: slot.id,
    machineId: machineOf(stage, receiver),
    reason: 'grinding',
  });
  yield* carryOut(stage, { id, type: 'replace', receiver }, until);
  return loan;
}

export async function* replaceTools(stage: Stage): Story {
  const { replacedEarlier, replaced } = stage.storySlots;
  for (const [who, days] of [52, 31, 17, 9].entries()) {
    yield daysAgo(stage, days, 9);
    const loan = yield* replace(stage, replacedEarlier, who + 5, 'settled');
    yield stage.after(20 * hour);
    await giveBack(stage, loan, 'grinding');
  }
  const open = [
    [8, 3, 'replaced'],
    [7, 8, 'replacing'],
    [5.5, 0, 'pending'],
  ] as const;
  for (const [hours, who, until] of open) stage.start(replace(stage, replaced, who, until), hoursAgo(stage, hours));
}

async function* handOver(
  stage: Stage,
  slot: DemoSlot,
  who: number,
  until: CabinetOrderStatus,
): Story<Loan & { id: number }> {
  const [giver, receiver] = [machinist(stage, slot, who), machinist(stage, slot, who + 1)];
  const loan = await take(stage, giver, slot);
  yield stage.after(6 * hour);
  const { id } = await stage.call(stage.accounts.attendant, newOrders.handOver, {
    name: '换班交接刀具',
    holderId: giver.id,
    receiverId: receiver.id,
    slotId: stage.serving[slot.product.workshop].handover,
    lines: [loan],
  });
  yield* carryOut(stage, { id, type: 'handOver', receiver, giver }, until);
  return { ...loan, person: receiver, id };
}

export async function* handOverTools(stage: Stage): Story {
  const { handedEarlier, handed } = stage.storySlots;
  for (const [who, days] of [40, 23, 11].entries()) {
    yield daysAgo(stage, days, 8.5);
    const loan = yield* handOver(stage, handedEarlier, who * 2, 'settled');
    yield stage.after(7 * hour);
    await giveBack(stage, loan, 'changeLine');
  }
  yield daysAgo(stage, 2, 8.5);
  const { id } = yield* handOver(stage, handed, 14, 'handingOver');
  yield stage.after(2 * hour);
  await stage.call(stage.accounts.supervisor, orderSteps.terminate, { id, reason: '接班人请假，刀具转公共暂存' });
  stage.start(handOver(stage, handed, 10, 'handover'), hoursAgo(stage, 8.5));
  stage.start(handOver(stage, handed, 12, 'handingOver'), hoursAgo(stage, 7.5));
}

/** Five slots of inserts run low, and each one's refill gets to another point. */
export async function* leaveOrdersOpen(stage: Stage): Story {
  const { call, accounts, after } = stage;
  const { orderPending, orderUnderway, orderShort, orderCancelled, planned } = stage.storySlots;
  const used = 25;
  const fillOf = ({ id, product }: DemoSlot) => ({ slotId: id, productId: product.id, quantity: used });
  const orderFor = async (slot: DemoSlot) =>
    found((await orderFills(stage, `${slot.product.form.productName}补货`, [fillOf(slot)]))[0]);

  // A take every few days. Only each slot's last makes it low.
  const slots = slotsLeftLow(stage);
  for (let round = 0; round < used / 5; round += 1) {
    for (const [who, slot] of slots.entries()) {
      yield daysAgo(stage, round < 4 ? 88 - (round * slots.length + who) * 4 : 11 - who, 9.5);
      await take(stage, machinist(stage, slot, who + round * 2), slot, 5);
    }
  }

  yield hoursAgo(stage, 10);
  await buyFor(stage, [orderPending, orderUnderway, orderShort, planned].map(fillOf));
  const cancelled = await orderFor(orderCancelled);
  yield after(25 * minute);
  await call(accounts.attendant, orderSteps.cancel, { id: cancelled.id });
  await call(accounts.storekeeper, fills.add, { slotIds: [planned.id], note: '下一班补入' });

  yield hoursAgo(stage, 6);
  const short = await orderFor(orderShort);
  yield* carryOut(stage, short, 'underway');
  await doLines(stage, short, 20);
  await call(short.receiver, orderSteps.finish, { id: short.id });

  yield hoursAgo(stage, 3);
  const collection = await orderCollection(stage, found(stage.personal[0]).cabinetId);
  yield* carryOut(stage, found(collection), 'received');

  yield hoursAgo(stage, 1);
  const underway = await orderFor(orderUnderway);
  yield* carryOut(stage, underway, 'underway');
  await doLines(stage, underway, 10);
  yield hoursAgo(stage, 0.3);
  await orderFor(orderPending);
}
