import { hour, minute } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { losses } from '@shared/crib/losses';
import { movements } from '@shared/crib/movements';
import { wrongItems } from '@shared/crib/returns';
import { found } from '@server/core/refusal';
import { daysAgo, hoursAgo, type Stage } from '../stage';
import type { Story } from '../timeline';
import { giveBack, machinist, take, takeOnPaper } from './loans';

/** A paper slip that is entered the next morning, and a take that is voided. */
export async function* correctTheBooks(stage: Stage): Story {
  const { call, accounts } = stage;
  const { slip, voided } = stage.storySlots;
  yield daysAgo(stage, 3, 8.5);
  await takeOnPaper(stage, machinist(stage, slip, 11), slip, daysAgo(stage, 3, 2.25));

  yield daysAgo(stage, 1, 10);
  const { productId } = await take(stage, machinist(stage, voided, 2), voided, 2);
  yield stage.after(18 * minute);
  const [latest] = (await call(accounts.supervisor, movements.list, { productId, pageSize: 1 })).rows;
  await call(accounts.supervisor, movements.void, { id: found(latest).id, note: '扫错货道，实物未取出' });
}

/** One loss is approved, one rejected, and one still waits. */
export async function* loseTools(stage: Stage): Story {
  const { call, accounts, after } = stage;
  const slot = stage.storySlots.lost;
  async function* lose(who: number, note: string) {
    const loan = await take(stage, machinist(stage, slot, who), slot);
    yield after(26 * hour);
    const held = { ...loan, status: 'inUse', place: 'person', placeId: loan.person.id } as const;
    const { id } = await call(loan.person, losses.declare, { ...held, note });
    yield after(3 * hour);
    return { loan, keys: [`request-${id}`] };
  }

  yield daysAgo(stage, 37, 9);
  const gone = yield* lose(4, '掉入排屑机，未能找回');
  await call(accounts.supervisor, approvals.approve, { keys: gone.keys });
  yield daysAgo(stage, 15, 9);
  const mislaid = yield* lose(13, '换班后找不到');
  await call(accounts.supervisor, approvals.reject, { keys: mislaid.keys, note: '还在机床刀库里，请归还' });
  yield after(hour);
  await giveBack(stage, mislaid.loan, 'grinding');
  yield hoursAgo(stage, 33);
  yield* lose(16, '清理机床后找不到，可能随铁屑倒掉');
}

export async function* misfill(stage: Stage): Story {
  const slot = stage.storySlots.wrong;
  yield hoursAgo(stage, 12);
  await take(stage, machinist(stage, slot, 3), slot, 4);
  yield hoursAgo(stage, 4);
  const report = { slotId: slot.id, quantity: 10, note: '有一盒是 DNMG150404，刀尖圆弧不对' };
  await stage.call(machinist(stage, slot, 8), wrongItems.report, report);
}

/** Loans that are past their week. */
export async function* returnLate(stage: Stage): Story {
  const { overdue, overdueMarked } = stage.storySlots;
  yield daysAgo(stage, 13, 9.5);
  await take(stage, machinist(stage, overdueMarked, 6), overdueMarked);
  yield daysAgo(stage, 9, 14);
  await take(stage, stage.accounts.operator, overdue);
}
