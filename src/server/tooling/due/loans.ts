// Takes piece by piece, each with what ended its loan. Voided and wrong takes are left out.
import { sql, type Expression, type SqlBool } from 'kysely';
import type { ToolCondition } from '@shared/stock/tool-flow';
import type { Wear } from '@shared/stock/wear';
import type { Db } from '@server/core/db/schema';
import { chargedTo, type Job } from '@server/stock/ledger/charged-to';
import { notVoided } from '@server/stock/ledger/movements';

export interface Loan extends Job {
  takeId: number;
  toolId: number;
  productId: number;
  takenAt: number;
  /** `broken` on a consumable's take is said of the piece that it replaced. */
  takeWear: Wear | null;
  /** Null while it is held or parked, and for a consumable. */
  backAt: number | null;
  /** It came back with life left in it. */
  usable: number;
  condition: ToolCondition;
}

/** The piece's first standing movement of these kinds after the take. */
const next = (column: string, actions: readonly string[]) => sql`(
  select later.${sql.id(column)} from "movementTool" as step join movement as later on later.id = step."movementId"
  where step."toolId" = tool.id and step."movementId" > movement.id and later.action in (${sql.join(actions.map((action) => sql.lit(action)))})
    and not exists (select 1 from movement as undone where undone."reversesId" = later.id)
  order by step."movementId" limit 1)`;

const isOut = sql`tool."takeMovementId" = movement.id
  and tool.status in ('inUse', 'consumed', 'personalStorage', 'publicStorage')`;

/** `which` tests the take's `movement`, or its `tool`. The earliest come first. */
export async function loansWhere(db: Db, which: Expression<SqlBool>): Promise<Loan[]> {
  // An audit has the last word on the reason. A lent tool that went straight back to its shelf has none.
  const { rows } = await sql<Omit<Loan, 'usable'> & { reason: string | null; lent: number }>`
    select movement.id as "takeId", tool.id as "toolId", tool."productId", tool.condition, movement.lent,
      movement."occurredAt" as "takenAt", movement.wear as "takeWear",
      ${chargedTo('orderId')} as "orderId", ${chargedTo('stepId')} as "stepId", ${chargedTo('machineId')} as "machineId",
      case when ${isOut} then null else ${next('occurredAt', ['return', 'recall', 'lose'])} end as "backAt",
      case when ${isOut} then null else coalesce(
        ${next('reason', ['auditPass', 'take'])}, ${next('reason', ['return', 'recall', 'lose'])}) end as reason
    from movement join "movementTool" as line on line."movementId" = movement.id join tool on tool.id = line."toolId"
    where ${which} and movement.action = 'take' and ${notVoided}
    order by movement."occurredAt", movement.id, tool.id`.execute(db);
  return rows
    .filter(({ reason }) => reason !== 'wrongTake')
    .map(({ reason, lent, ...loan }) =>
      Object.assign(loan, { usable: Number(loan.backAt !== null && (!!lent || reason === 'changeLine')) }),
    );
}

/** The take whose id is in this column has a piece that was neither voided nor handed back as a wrong take. */
export const takeStands = (column: string) => sql<SqlBool>`exists (
  select 1 from "movementTool" as taken join tool as piece on piece.id = taken."toolId"
  where taken."movementId" = ${sql.ref(column)} and piece."takeMovementId" = ${sql.ref(column)}
    and not (piece.status = 'unconfirmed' and coalesce(piece."returnReason", '') = 'wrongTake'))`;
