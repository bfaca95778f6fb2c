import type { ReturnReason, ToolStatus } from '@shared/crib/tool-flow';
import type { Work } from '@server/core/context';
import { moveTools, type Tool } from '../ledger/move';

const statusAfterAudit: Record<ReturnReason, ToolStatus> = {
  grinding: 'grinding',
  scrap: 'scrap',
  changeLine: 'changeLine',
  wrongTake: 'takenIncorrectly',
};

/** Accepts returned tools where they lie. A wrong take's charge goes back to exactly where the take put it. */
export async function passAudit(
  work: Work,
  tools: readonly Tool[],
  reason: ReturnReason,
  auditorId: number | null,
): Promise<Tool[]> {
  const { tx, now } = work;
  const audited: Tool[] = [];
  for (const alike of Map.groupBy(tools, (tool) => `${tool.takeMovementId} ${tool.place} ${tool.placeId}`).values()) {
    const [{ takeMovementId, place, placeId }] = alike as [Tool];
    const take = await tx
      .selectFrom('movement')
      .selectAll()
      .where('id', '=', takeMovementId ?? 0)
      .executeTakeFirstOrThrow();
    const lines = await tx
      .selectFrom('movementTool')
      .select(['toolId', 'charge'])
      .where('movementId', '=', take.id)
      .execute();
    const charged = new Map(lines.map((line) => [line.toolId, line.charge]));

    const moved = await moveTools(work, alike, {
      action: 'auditPass',
      to: { status: statusAfterAudit[reason], place, placeId },
      reason,
      holderId: take.holderId,
      orgId: take.orgId,
      machineId: take.machineId,
      orderId: take.orderId,
      charge: (tool) => (reason === 'wrongTake' ? 0 - (charged.get(tool.id) ?? 0) : 0),
      changes: () => ({ returnReason: reason, auditedAt: now, auditorId, auditPassed: 1 }),
    });
    audited.push(...moved);
  }
  return audited;
}
