// The only code that changes a lot's figures. It changes the order's totals with them.
import { sql } from 'kysely';
import { balanceFigures, mostGood, readyFor, waitingAt, type Balance } from '@shared/production/quantities';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row, Tx } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { stepsOf } from '../order-access';

export type Lot = Row<'lot'>;

const shifted = (balance: Balance, change: Partial<Balance>, sign: 1 | -1) =>
  Object.fromEntries(balanceFigures.map((name) => [name, balance[name] + sign * (change[name] ?? 0)])) as Balance;

/** Books a change, or with the sign -1 takes it back, unless the pieces have moved on since. */
export async function adjustLot({ tx }: Work, lot: Lot, change: Partial<Balance>, sign: 1 | -1 = 1) {
  const after = shifted(lot, change, sign);
  if (Object.values(readyFor(after)).some((ready) => ready < 0))
    throw new Refusal('production.error.lotMovedOn', { lot: lot.code });
  const order = found(await findRow(tx, 'productionOrder', lot.orderId));
  await tx
    .updateTable('lot')
    .set({ ...after, version: lot.version + 1 })
    .where('id', '=', lot.id)
    .execute();
  await tx
    .updateTable('productionOrder')
    .set(shifted(order, change, sign))
    .where('id', '=', order.id)
    .execute();
}

/** A report must keep the pieces that were inspected between two operations. */
async function requireInspectedKept(tx: Tx, orderId: number) {
  const least = sql<number>`case when done.quantity > report.accepted + report.rework + report.rejected
    then done.quantity else report.accepted + report.rework + report.rejected end`;
  const short = await tx
    .selectFrom('pieceCheck as done')
    .innerJoin('outputReport as report', 'report.id', 'done.reportId')
    .innerJoin('orderStep as step', 'step.id', 'done.stepId')
    .select(['step.name as operation', least.as('least')])
    .where((eb) => eb.and({ 'done.orderId': orderId, 'done.kind': 'operation' }))
    .where('done.voidedAt', 'is', null)
    .where((eb) => eb('report.voidedAt', 'is not', null).or('report.good', '<', least))
    .orderBy('least', 'desc')
    .executeTakeFirst();
  if (short) throw new Refusal('check.error.inspectedAlready', short);
}

/** After a void: no operation may have worked pieces that it never got, or remade pieces that were never scrapped. */
export async function requireConsistentSteps({ tx, settings }: Work, orderId: number, voidedScrap: number) {
  await requireInspectedKept(tx, orderId);
  const [order, steps] = [found(await findRow(tx, 'productionOrder', orderId)), await stepsOf(tx, orderId)];
  for (const [index, { name: operation, good, piecesOut }] of steps.entries()) {
    const waiting = waitingAt(steps, index);
    const room = voidedScrap > 0 ? mostGood(order, steps, index, settings.percentOver) - good : Infinity;
    if (waiting + piecesOut < 0) throw new Refusal('production.error.workedFurther', { operation });
    if (room < 0) throw new Refusal('production.error.remade', { operation });
    if (waiting < 0 || room < piecesOut) throw new Refusal('outsource.error.sentOn', { operation });
  }
}
