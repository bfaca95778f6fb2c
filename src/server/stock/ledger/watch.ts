// What the rest of the crib tells the alarms.
import { sql } from 'kysely';
import type { Work } from '@server/core/context';
import { slotIdOf, type Booked } from './position';
import { endAlarm, ongoing } from '@server/alarms/episodes';
import { reviewReturnSlots, reviewTakeSlots, type Slots } from './slot-alarms';
import type { AlarmReview } from '@server/system/alarms';

declare module '@server/core/context' {
  interface Work {
    /** Set for steps between which the slots' figures are not yet true. The caller reviews the slots after the last. */
    slotAlarmsPaused?: true;
  }
}

async function review(work: Work, which: Slots) {
  const returnSlots = (await reviewTakeSlots(work, which)).filter(({ side }) => side === 'return');
  for (const id of new Set(returnSlots.map(({ cabinetId }) => cabinetId))) await reviewReturnSlots(work, id);
}

/** After slots were bound, enabled or disabled. */
export async function reviewSlots(work: Work, slotIds: readonly number[]) {
  const [first, second] = slotIds;
  if (first && !work.slotAlarmsPaused) await review(work, second ? sql`slot.id in (${sql.join(slotIds)})` : first);
}

/** After every movement. */
export async function reviewMovedSlots(work: Work, { productId, from, to }: Booked) {
  const [fromId, toId] = [slotIdOf(from), slotIdOf(to)];
  // A wrong item blocks the slot that it was set aside for, even while it lies in a storeroom.
  if (from?.status === 'replenishmentMistake' || to.status === 'replenishmentMistake')
    await review(work, sql`slot."productId" = ${productId}`);
  else if (fromId !== toId) await reviewSlots(work, [fromId ?? [], toId ?? []].flat());
}

/** After a cabinet was saved, and before one is deleted. One that is out of service has no alarms of its own. */
export async function reviewCabinet(work: Work, cabinetId: number, { removed }: { removed?: boolean } = {}) {
  if (!removed) await review(work, sql`slot."cabinetId" = ${cabinetId}`);
  const over = await ongoing(work.tx)
    .innerJoin('cabinet', 'cabinet.id', 'alarm.cabinetId')
    .select(['kind', 'subject'])
    .where('cabinet.id', '=', cabinetId)
    .$if(!removed, (query) =>
      query.where('cabinet.enabled', '=', 0).where('slotId', 'is', null).where('kind', '!=', 'discrepancy'),
    )
    .execute();
  for (const { kind, subject } of over) await endAlarm(work, kind, subject);
}

/** Two returns at one moment can each fill one of a cabinet's last two return slots without seeing the other. */
export const reviewCabinets: AlarmReview = async ({ database }, step) => {
  for (const { id } of await database.reader.selectFrom('cabinet').select('id').execute())
    await step((work) => reviewCabinet(work, id));
};
