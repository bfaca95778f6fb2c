import type { ReturnReason, ToolStatus } from '@shared/crib/tool-flow';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { moveTools } from '../ledger/move';
import type { Circumstances, Tool } from '../ledger/position';

const statusAfterAudit: Record<ReturnReason, ToolStatus> = {
  grinding: 'grinding',
  scrap: 'scrap',
  changeLine: 'changeLine',
  wrongTake: 'takenIncorrectly',
};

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
  reason: ReturnReason,
  auditorId: number | null,
  circumstances: Circumstances = {},
): Promise<Tool[]> {
  const auditedAt = circumstances.occurredAt ?? work.now;
  const audited: Tool[] = [];
  for (const alike of Map.groupBy(tools, (tool) => `${tool.takeMovementId} ${tool.returnerId}`).values()) {
    const [{ takeMovementId, returnerId }] = alike as [Tool];
    const take = takeMovementId === null ? undefined : await findRow(work.tx, 'movement', takeMovementId);
    const refunds = take && reason === 'wrongTake' ? await chargesOf(work, take.id) : undefined;

    const moved = await moveTools(work, alike, {
      ...circumstances,
      action: 'auditPass',
      to: { status: statusAfterAudit[reason] },
      reason,
      holderId: take?.holderId ?? returnerId,
      orgId: take?.orgId,
      machineId: take?.machineId,
      orderId: take?.orderId,
      charge: (tool) => 0 - (refunds?.get(tool.id) ?? 0),
      changes: () => ({
        returnReason: reason,
        auditedAt,
        auditorId,
        auditPassed: 1,
        ...(refunds && { takeMovementId: null }),
      }),
    });
    audited.push(...moved);
  }
  return audited;
}
