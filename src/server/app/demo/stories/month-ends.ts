import { day, hour, minute } from '@shared/core/time';
import { months } from '@shared/plant/months';
import { jobActor } from '@server/core/auth/actor';
import { closeDueMonths } from '@server/plant/closing';
import { booksOf } from '@server/plant/months';
import type { Stage } from '../stage';
import type { Story } from '../timeline';
import { giveBack, machinist, takeOnPaper } from './loans';

/** The supervisor closes the first month, and the others close by themselves. After the last, a paper slip turns up. */
export async function* closeTheMonths(stage: Stage): Story {
  const { call, accounts, present } = stage;
  const { open, dueAt } = await booksOf(present);
  const due = open.map((month) => ({ ...month, at: (dueAt(month) ?? Infinity) + 15 * minute }));
  const withSlip = due.findLast(({ at }) => at + 12 * hour < present.now);

  for (const [index, { name, endAt, at }] of due.entries()) {
    yield index === 0 ? endAt + day + 16 * hour : at;
    if (index === 0) await call(accounts.supervisor, months.close, { month: name });
    else await closeDueMonths(stage.workOf(jobActor('closeMonths')));
    if (name !== withSlip?.name) continue;

    yield at + 9 * hour;
    const slot = stage.storySlots.slip;
    const loan = await takeOnPaper(stage, machinist(stage, slot, 5), slot, endAt - 2.5 * hour);
    yield stage.after(hour);
    await giveBack(stage, loan, 'grinding');
  }
}
