// How queries on `movement` read the ledger. Money figures by period read it alike for open and closed months.
import { sql, type SqlBool } from 'kysely';
import type { Cause } from '@shared/stock/statement';
import { stockStatuses, type ToolAction } from '@shared/stock/tool-flow';
import type { Reading } from '@server/core/context';

export const visibleMovements = ({ db, scope }: Reading) =>
  db.selectFrom('movement').where((eb) => scope.filter(eb.ref('movement.orgId'), eb.ref('movement.holderId')));

/** A movement that is neither a void nor voided. Figures that count actions count these. */
export const notVoided = sql<SqlBool>`(movement."reversesId" is null
  and not exists (select 1 from movement as reversal where reversal."reversesId" = movement.id))`;

/** A receipt's note is the number of the supplier's delivery note. These rows have an index. */
export const isNotedReceipt = sql<SqlBool>`(movement.action = 'receive' and movement.note <> '')`;

/** Posted in `[begin, end)`. Each of the two branches has an index. */
export function postedIn({ begin, end }: { begin: number; end?: number }) {
  const within = (column: string) =>
    end === undefined
      ? sql`${sql.ref(column)} >= ${begin}`
      : sql`${sql.ref(column)} >= ${begin} and ${sql.ref(column)} < ${end}`;
  return sql<SqlBool>`(${within('movement.occurredAt')} and movement."postedAt" is null
    or ${within('movement.postedAt')})`;
}

const samePosting = sql`coalesce(other."postedAt", 0) = coalesce(movement."postedAt", 0)`;

/**
 * A voided pair drops out only when both have the same posting. Otherwise the original's month was closed: it stays
 * there, and the void counts against it in its own month.
 */
export const countsInBooks = sql<SqlBool>`(case when movement."reversesId" is null
  then not exists (select 1 from movement as other where other."reversesId" = movement.id and ${samePosting})
  else not exists (select 1 from movement as other where other.id = movement."reversesId" and ${samePosting}) end)`;

export const isVoid = sql<SqlBool>`(movement."reversesId" is not null)`;

/** A void counts under the action that it reverses. */
export const bookedAction = sql<ToolAction>`(case when ${isVoid}
  then (select other.action from movement as other where other.id = movement."reversesId") else movement.action end)`;

/** An amount, negative for a void. */
export const netOfVoids = (column: 'quantity' | 'value') =>
  sql<number>`(case when ${isVoid} then -1 else 1 end * ${sql.ref(`movement.${column}`)})`;

/** The movements that the tool cost adds up. */
export const isCharged = sql<SqlBool>`(movement.charge <> 0 or ${bookedAction} = 'take' and movement.lent = 0)`;

export const isStockAt = (end: 'from' | 'to') =>
  sql<SqlBool>`(coalesce(${sql.ref(`movement.${end}Status`)}, '')
    in (${sql.join(stockStatuses.map((status) => sql.lit(status)))}))`;

/**
 * The statement's column for an action that brings tools into stock or takes them out. Null for one that never does,
 * and for a void, which counts under the action that it reverses.
 */
const statementColumn: Record<ToolAction, Cause | null> = {
  receive: 'received',
  opening: 'broughtIn',
  plan: null,
  dropPlan: null,
  load: 'received',
  transfer: null,
  reportWrong: null,
  putBack: 'putBack',
  sendBack: 'sentBack',
  take: 'taken',
  park: null,
  takeAgain: null,
  handOver: null,
  return: null,
  recall: null,
  found: null,
  auditPass: null,
  auditFail: null,
  collect: null,
  sendOut: null,
  receiveBack: 'reground',
  giveUp: null,
  release: null,
  surplus: 'surplus',
  takeBack: 'surplus',
  lose: 'lost',
  void: null,
};

const causeOfAction = sql<Cause>`case ${bookedAction} ${sql.join(
  Object.entries(statementColumn).flatMap(([action, cause]) =>
    cause ? sql`when ${sql.lit(action)} then ${sql.lit(cause)}` : [],
  ),
  sql` `,
)} end`;

/** Of a movement into stock or out of it. A loan leaves by a take, and may come back by several actions. */
export const causeOfMovement = sql<Cause>`case when movement.lent = 0 then ${causeOfAction}
  when ${bookedAction} = 'take' then 'lent' else 'lentBack' end`;

/** A movement's `actorId` as rows give it: a person's id, or null for a cabinet or the system. */
export const bookingPerson = ({ actorKind, actorId }: { actorKind: string; actorId: number }) => ({
  actorId: actorKind === 'user' ? actorId : null,
});
