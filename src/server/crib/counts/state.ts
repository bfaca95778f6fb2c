import { countFlow, countStatuses, type CountAction } from '@shared/crib/count-flow';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';

export type Count = Row<'stockCount'>;

export const ownerOfCount = ({ orgId, creatorId }: Count) => ({ orgId, ownerId: creatorId });

/** Locks a count that allows the action, and gives it the status that follows. It is locked before any product. */
export async function lockCountFor(work: Work, id: number, action: CountAction): Promise<Count> {
  const count = await lockRow(work.tx, 'stockCount', id);
  work.scope.require(ownerOfCount(count));
  return advance(work, count, action);
}

async function advance({ tx, actor, now, changed }: Work, count: Count, action: CountAction): Promise<Count> {
  const status = countFlow[count.status][action];
  if (!status)
    throw new Refusal('count.error.wrongStatus', {
      code: count.code,
      status: { key: countStatuses.label(count.status) },
    });
  changed('count', ownerOfCount(count));
  if (status === count.status) return count;

  const stamp =
    action === 'submit' ? { submitterName: actor.name, submittedAt: now } : { closerName: actor.name, closedAt: now };
  return tx
    .updateTable('stockCount')
    .set({ status, ...stamp })
    .where('id', '=', count.id)
    .returningAll()
    .executeTakeFirstOrThrow();
}

export const waitingDifferences = (db: Db, countId: number) =>
  db.selectFrom('approvalRequest').selectAll().where('countId', '=', countId).where('status', '=', 'unapproved');

/** Finishes a locked count if none of its differences is left to decide. */
export async function settleCount(work: Work, count: Count) {
  if (!(await waitingDifferences(work.tx, count.id).limit(1).executeTakeFirst())) await advance(work, count, 'settle');
}
