import { isDamage, type ReturnReason, type ToolStatus } from '@shared/stock/tool-flow';
import { fitsReason, type Wear } from '@shared/stock/wear';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { jobOf } from '@server/stock/ledger/charged-to';
import { moveTools } from '@server/stock/ledger/move';
import type { MoveDetails, Tool } from '@server/stock/ledger/position';

const statusAfterAudit: Record<ReturnReason, ToolStatus> = {
  grinding: 'grinding',
  scrap: 'scrap',
  changeLine: 'changeLine',
  wrongTake: 'takenIncorrectly',
};

/** Only a lent tool needs no reason. */
function statusAfter({ lent }: Tool, reason: ReturnReason | null): ToolStatus {
  if (lent && !isDamage(reason)) return 'backFromLoan';
  if (!reason) throw new Refusal('approval.error.needsReason', {}, { field: 'reason' });
  return statusAfterAudit[reason];
}

/** A lent tool has no life to use up, so it is not offered first for being still good. */
export const keptWear = ({ lent }: Tool, wear: Wear | null) => (lent && wear === 'good' ? null : wear);

/** What was declared holds, unless the audit's reason rules it out. */
const wearAfter = ({ wear }: Tool, reason: ReturnReason | null) => (wear && fitsReason(wear, reason) ? wear : null);

/** A wrong take was never used, so only a piece that had been used before can be still good. */
const wearBeforeTake = ({ condition, wear }: Tool) => (condition === 'used' && wear === 'good' ? wear : null);

export function requireFittingReason(product: Row<'product'>, reason: ReturnReason | null) {
  if (product.kind === 'consumable' && reason === 'grinding')
    throw new Refusal('approval.error.consumable', { product: product.productName }, { field: 'reason' });
}

/** Ties the movements that an audit has just booked to the returns that they were about. */
async function linkAuditsToReturns({ tx }: Work, audited: readonly Tool[], auditorId: number | null) {
  const returns = new Map(audited.map((tool) => [tool.lastMovementId ?? 0, tool.returnMovementId]));
  const exempt = Number(auditorId === null);
  const rows = [...returns].map(([movementId, returnMovementId]) => ({ movementId, returnMovementId, exempt }));
  await tx.insertInto('auditOf').values(rows).execute();
}

async function chargesOf({ tx }: Work, movementId: number) {
  const lines = await tx
    .selectFrom('movementTool')
    .select(['toolId', 'charge'])
    .where('movementId', '=', movementId)
    .execute();
  return new Map(lines.map((line) => [line.toolId, line.charge]));
}

/**
 * Accepts returned tools where they lie. A wrong take's charge goes back to exactly where the take put it, once.
 * An exempt product's audit has no auditor.
 */
export async function passAudit(
  work: Work,
  tools: readonly Tool[],
  reason: ReturnReason | null,
  auditorId: number | null,
  { wear: corrected, ...details }: MoveDetails & { wear?: Wear | null } = {},
): Promise<Tool[]> {
  const auditedAt = details.occurredAt ?? work.now;
  const audited: Tool[] = [];
  for (const alike of Map.groupBy(
    tools,
    (tool) => `${tool.takeMovementId} ${tool.returnMovementId} ${tool.lent} ${tool.wear}`,
  ).values()) {
    const [first] = alike as [Tool];
    const { takeMovementId, returnerId } = first;
    const take = takeMovementId === null ? undefined : await findRow(work.tx, 'movement', takeMovementId);
    const refunds = take && reason === 'wrongTake' ? await chargesOf(work, take.id) : undefined;
    const wear = corrected ?? wearAfter(first, reason);

    const moved = await moveTools(work, alike, {
      ...details,
      action: 'auditPass',
      to: { status: statusAfter(first, reason) },
      reason,
      wear,
      holderId: take?.holderId ?? returnerId,
      orgId: take?.orgId,
      ...(take && (await jobOf(work.tx, take))),
      charge: (tool) => 0 - (refunds?.get(tool.id) ?? 0),
      changes: (tool) => ({
        returnReason: reason,
        wear: reason === 'wrongTake' ? wearBeforeTake(tool) : keptWear(tool, wear),
        auditedAt,
        auditorId,
        auditPassed: 1,
        ...(refunds && { takeMovementId: null }),
      }),
    });
    await linkAuditsToReturns(work, moved, auditorId);
    audited.push(...moved);
  }
  return audited;
}

/** Marks the tools of one return as not what was declared. They stay where they are, to be audited again. */
export async function failAudit(work: Work, tools: readonly Tool[], auditorId: number, note: string) {
  const [{ returnerId, returnReason }] = tools as [Tool];
  const failed = await moveTools(work, tools, {
    action: 'auditFail',
    to: { status: 'unconfirmed' },
    reason: returnReason,
    holderId: returnerId,
    note,
    changes: () => ({ auditedAt: work.now, auditorId, auditPassed: 0 }),
  });
  await linkAuditsToReturns(work, failed, auditorId);
  return failed;
}
