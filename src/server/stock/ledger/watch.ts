// What the rest of the crib tells the alarms.
import { sql } from 'kysely';
import type { ToolStatus } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { slotIdOf, type Booked } from './position';
import { endAlarm, ongoing } from '@server/alarms/episodes/episodes';
import { reviewReturnSlots, reviewTakeSlots, type Slots } from './slot-conditions';
import { endSettledOverdue, reviewFailedAudits } from '@server/crib/loans/tool-conditions';

/** Work in several steps, of which only the last leaves a slot's figures true. Its caller reviews the slots afterwards. */
type StagedWork = Work & { slotsUnsettled?: true };
export const withoutSlotReviews = (work: Work): StagedWork => ({ ...work, slotsUnsettled: true });

async function review(work: Work, which: Slots) {
  const returnSlots = (await reviewTakeSlots(work, which)).filter(({ side }) => side === 'return');
  for (const id of new Set(returnSlots.map(({ cabinetId }) => cabinetId))) await reviewReturnSlots(work, id);
}

/** After slots were bound, enabled or disabled. */
export async function reviewSlots(work: StagedWork, slotIds: readonly number[]) {
  const [first, second] = slotIds;
  if (first && !work.slotsUnsettled) await review(work, second ? sql`slot.id in (${sql.join(slotIds)})` : first);
}

/** After every movement, voids too, with the slots already counted. */
export async function afterMove(work: Work, { action, productId, from, to }: Booked) {
  const touches = (status: ToolStatus) => from?.status === status || to.status === status;
  const [fromId, toId] = [slotIdOf(from), slotIdOf(to)];

  // A wrong item blocks the slot that it was set aside for, even while it lies in a storeroom.
  if (touches('replenishmentMistake')) await review(work, sql`slot."productId" = ${productId}`);
  else if (fromId !== toId)
    await reviewSlots(
      work,
      [fromId, toId].filter((id) => id !== null),
    );

  if (action === 'void' ? touches('unconfirmed') : from?.status === 'unconfirmed' && action !== 'collect')
    await reviewFailedAudits(work, productId);
  if (from?.status === 'inUse') await endSettledOverdue(work, productId);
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
