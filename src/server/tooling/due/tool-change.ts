// Where an operation asks for first pieces, a listed cutting tool that is issued after the check asks again.
import { sql } from 'kysely';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { historyOf } from '@server/production/checks/first-piece-state';
import { askAfterToolChange, withdrawToolChange } from '@server/production/checks/requests';
import { unfinished } from '@server/production/plan-done';
import { jobOf } from '@server/stock/ledger/charged-to';
import type { Booked } from '@server/stock/ledger/position';
import { takeStands } from './loans';

type Take = Pick<Booked, 'id' | 'productId' | 'stepId' | 'machineId' | 'occurredAt'>;

async function askAgain(work: Work, { id, productId, stepId, machineId, occurredAt }: Take) {
  if (!stepId || !machineId) return;
  const { tx } = work;
  const { rows } = await sql<{ orderId: number }>`
    select step."orderId" from "orderStep" as step join "toolLine" as line on line."operationId" = step."operationId"
    where step.id = ${stepId} and step."firstPiece" = 1 and (line."productId" = ${productId} or line."productId" in (
      select "productId" from "productSubstitute" where "substituteId" = ${productId})) limit 1`.execute(tx);
  if (!rows[0]) return;

  const order = await lockRow(tx, 'productionOrder', rows[0].orderId);
  const setUp = { stepId, machineId };
  // A kit, or a slip from before the latest check, was on the machine when the piece was measured.
  const check = (await historyOf(tx, setUp)).checks.at(-1);
  if (!check || check.result === 'failed' || check.checkedAt > occurredAt) return;
  const hasWorkLeft = await tx
    .selectFrom('productionPlan as plan')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .select('plan.id')
    .where((eb) => eb.and({ 'plan.orderId': order.id, 'plan.stepId': stepId }))
    .where(unfinished(work.now))
    .executeTakeFirst();
  if (!hasWorkLeft) return;
  const tool = productLabel(found(await findRow(tx, 'product', productId)));
  await askAfterToolChange(work, order, setUp, { takeId: id, askedAt: occurredAt, tool });
}

/** Of a piece's takes, only the latest can have been undone. Its request stays while any of its pieces does. */
async function withdraw(work: Work, toolId: number) {
  const { rows } = await sql<{ takeId: number }>`
    select request."takeId" from "firstPieceRequest" as request
    where request."checkId" is null and request."takeId" = (
        select max(take.id) from "movementTool" as line join movement as take on take.id = line."movementId"
        where line."toolId" = ${toolId} and take.action = 'take')
      and not ${takeStands('request.takeId')}`.execute(work.tx);
  for (const { takeId } of rows) await withdrawToolChange(work, takeId);
}

export async function followToolChange(work: Work, booked: Booked) {
  const { action, reason, from, to, tools } = booked;
  const [first] = tools;
  if (!first || first.lent) return;
  const isOut = (status = '') => status === 'inUse' || status === 'consumed';
  if (action === 'take') return askAgain(work, booked);
  if (action !== 'void' ? reason === 'wrongTake' : isOut(from?.status) && to.status !== 'inUse')
    for (const { id } of new Map(tools.map((tool) => [tool.takeMovementId ?? tool.lastMovementId, tool])).values())
      await withdraw(work, id);
  // A wrong take's return was voided, so the take stands after all.
  else if (action === 'void' && reason === 'wrongTake' && isOut(to.status) && first.takeMovementId !== null) {
    const take = found(await findRow(work.tx, 'movement', first.takeMovementId));
    await askAgain(work, { ...take, ...(await jobOf(work.tx, take)), productId: first.productId });
  }
}
