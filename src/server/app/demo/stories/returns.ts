import { minute } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { newOrders } from '@shared/crib/new-orders';
import { regrinding } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import type { ToolStatus } from '@shared/stock/tool-flow';
import { found } from '@server/core/refusal';
import { pilesOf } from '@server/stock/ledger/piles';
import { holdsReturns } from '@server/stock/slots/slot-access';
import { daysAgo, everyFewDays, hoursAgo, type Stage } from '../stage';
import type { Story } from '../timeline';
import { carryOut, type DemoOrder } from './carry-out';
import { giveBack, machinist, take } from './loans';

/** The open entries of the approval queue, the oldest first. */
export async function openEntries({ call, accounts }: Stage) {
  const { rows } = await call(accounts.supervisor, approvals.list, { open: true, pageSize: 1000 });
  return rows.toReversed();
}

async function pilesIn({ workOf, accounts }: Stage, place: 'storeroom' | 'grinder', statuses: ToolStatus[]) {
  const piles = pilesOf(workOf(accounts.attendant), statuses).where('tool.place', '=', place).orderBy('id');
  return (await piles.execute()).map((pile) => Object.assign(pile, { codes: pile.code ? [pile.code] : null }));
}

const filledReturnSlots = ({ present }: Stage) =>
  present.tx.selectFrom('slot').select('id').where(holdsReturns).where('held', '>', 0).orderBy('id');

/** Has the attendant empty a cabinet's return slots, if anything is in them. */
export async function orderCollection(stage: Stage, cabinetId: number): Promise<DemoOrder | undefined> {
  const { supervisor, attendant: receiver } = stage.accounts;
  const slots = await filledReturnSlots(stage).where('cabinetId', '=', cabinetId).execute();
  if (slots.length === 0) return undefined;
  const lines = slots.map(({ id }) => ({ slotId: id }));
  const form = { name: '回收旧刀', receiverId: receiver.id, cabinetId, storeroomId: stage.backRoomId, lines };
  const { id } = await stage.call(supervisor, newOrders.collect, form);
  return { id, type: 'collect', receiver };
}

async function audit(stage: Stage, findsFault: boolean) {
  const { call, accounts } = stage;
  const entries = (await openEntries(stage)).filter(({ kind }) => kind === 'return');
  // One that fails is passed in the next round.
  const faulty = findsFault && entries.find(({ status, reason }) => status === 'unapproved' && reason === 'grinding');
  if (faulty) await call(accounts.attendant, approvals.fail, { keys: [faulty.key], note: '刃口崩缺，请本人说明' });
  const keys = entries.filter((entry) => entry !== faulty).map(({ key }) => key);
  if (keys.length > 0) await call(accounts.attendant, approvals.pass, { keys });
}

/** The attendant audits every other morning, and empties the return slots every other time. Today's are still to do. */
export async function* auditReturns(stage: Stage): Story {
  const { call, accounts, backRoomId, storeId } = stage;
  for (const days of everyFewDays(2, 1)) {
    yield daysAgo(stage, days, 7);
    await audit(stage, days % 18 === 9);
    if (days % 4 === 1) continue;

    yield stage.after(10 * minute);
    const order = days % 12 === 7 && (await orderCollection(stage, stage.serving.milling.cabinetId));
    if (order) yield* carryOut(stage, order);
    const slotIds = (await filledReturnSlots(stage).execute()).map(({ id }) => id);
    if (slotIds.length > 0) await call(accounts.attendant, returns.emptySlots, { slotIds, storeroomId: backRoomId });
    const piles = days % 8 === 7 ? await pilesIn(stage, 'storeroom', ['takenIncorrectly', 'changeLine']) : [];
    if (piles.length > 0) await call(accounts.attendant, returns.putBack, { piles, storeroomId: storeId });
  }
}

/** The grinder's van brings one batch back and takes the next. */
export async function* regrind(stage: Stage): Story {
  const { call, accounts, storeId } = stage;
  for (const days of everyFewDays(12, 5)) {
    yield daysAgo(stage, days, 14);
    const [spent, ...piles] = await pilesIn(stage, 'grinder', ['grinding']);
    if (spent) {
      const note = '刃长不足，无法再修磨';
      await call(accounts.attendant, regrinding.giveUp, { piles: [spent], note });
    }
    const reground = { piles, storeroomId: storeId, cost: 18, size: '刃长 -1.5 mm', deliveryNote: `LR-${1000 - days}` };
    if (piles.length > 0) await call(accounts.attendant, regrinding.receiveBack, reground);
    yield stage.after(20 * minute);
    const worn = await pilesIn(stage, 'storeroom', ['grinding']);
    if (worn.length > 0)
      await call(accounts.attendant, regrinding.sendOut, { piles: worn, grinder: '苏州利刃修磨中心' });
  }
}

export async function* failAnAudit(stage: Stage): Story {
  const slot = stage.storySlots.failedAudit;
  yield hoursAgo(stage, 28);
  const loan = await take(stage, machinist(stage, slot, 7), slot);
  yield hoursAgo(stage, 9);
  await giveBack(stage, loan, 'grinding');
  yield hoursAgo(stage, 5);
  const { key } = found((await openEntries(stage)).find(({ productId }) => productId === loan.productId));
  await stage.call(stage.accounts.attendant, approvals.fail, { keys: [key], note: '钻头已折断，与“修磨”不符' });
}

/** The setters fill their own cabinet's few return slots. */
export async function* fillReturnSlots(stage: Stage): Story {
  yield hoursAgo(stage, 14);
  for (const [index, slot] of stage.personal.entries()) {
    const loan = await take(stage, machinist(stage, slot, index), slot);
    yield stage.after(140 * minute);
    await giveBack(stage, loan, index % 2 === 0 ? 'grinding' : 'changeLine');
    yield stage.after(15 * minute);
  }
}
