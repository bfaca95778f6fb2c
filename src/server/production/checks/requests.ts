// The inspector's queue of first pieces. A caller has locked the order.
import { sql, type SqlBool } from 'kysely';
import { checkResults, type CheckResult } from '@shared/production/checks';
import type { Work } from '@server/core/context';
import { findRow, insertRow, lockRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { recordEvent, type ProductionOrder } from '../order-access';
import type { SetUp } from './first-piece-state';

export const isOpenFor = ({ stepId, machineId }: SetUp) =>
  sql<SqlBool>`("stepId" = ${stepId} and "machineId" = ${machineId} and "checkId" is null)`;

export const answer = ({ tx }: Work, setUp: SetUp, checkId: number) =>
  tx.updateTable('firstPieceRequest').set({ checkId }).where(isOpenFor(setUp)).execute();

export async function addRequest(work: Work, order: ProductionOrder, setUp: SetUp, again: number, note: string) {
  const { tx, now, actor } = work;
  const { stepId, machineId } = setUp;
  await insertRow(tx, 'firstPieceRequest', { stepId, machineId, again, askedAt: now, actorName: actor.name, note });
  await recordOn(work, order, setUp, again ? 'firstPieceAskedAgain' : 'firstPieceAsked', note);
}

export async function recordOn(
  work: Work,
  order: ProductionOrder,
  { stepId, machineId }: SetUp,
  kind: 'firstPieceAsked' | 'firstPieceAskedAgain' | 'firstPieceWithdrawn' | 'firstPieceChecked',
  note: string,
  result?: CheckResult,
) {
  const step = found(await findRow(work.tx, 'orderStep', stepId));
  const machine = found(await findRow(work.tx, 'machine', machineId));
  const facts = {
    operation: step.name,
    machine: machine.name,
    ...(result && { result: { key: checkResults.label(result) } }),
  };
  await recordEvent(work, order, kind, facts, note);
  // The machine may be none that the order is planned on.
  work.changed('production', { orgId: machine.orgId });
}

/**
 * After a change to the set-up: work that ends from now on needs a new pass, and the inspector is
 * asked for it. It does nothing for an operation without a first-piece check.
 */
export async function askFirstPieceAgain(work: Work, order: ProductionOrder, setUp: SetUp, reason: string) {
  if (found(await findRow(work.tx, 'orderStep', setUp.stepId)).firstPiece)
    await addRequest(work, order, setUp, 1, reason);
}

interface ToolChange {
  takeId: number;
  /** That of the take, which may be a paper slip's. */
  askedAt: number;
  tool: string;
}

/** The same for a tool that was issued to the running job. */
export async function askAfterToolChange(
  work: Work,
  order: ProductionOrder,
  setUp: SetUp,
  { tool, ...change }: ToolChange,
) {
  await insertRow(work.tx, 'firstPieceRequest', {
    ...setUp,
    ...change,
    again: 1,
    actorName: work.actor.name,
    note: tool,
  });
  await recordOn(work, order, setUp, 'firstPieceAskedAgain', tool);
}

/** Its take was a mistake, so the set-up has not changed. It locks the order itself. */
export async function withdrawToolChange(work: Work, takeId: number) {
  const { tx } = work;
  const open = sql<SqlBool>`"takeId" = ${takeId} and "checkId" is null`;
  for (const request of await tx.selectFrom('firstPieceRequest').selectAll().where(open).execute()) {
    const { orderId } = found(await findRow(tx, 'orderStep', request.stepId));
    const order = await lockRow(tx, 'productionOrder', orderId);
    if (await tx.deleteFrom('firstPieceRequest').where(open).returning('id').executeTakeFirst())
      await recordOn(work, order, request, 'firstPieceWithdrawn', request.note);
  }
}
