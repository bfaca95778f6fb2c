import type { Parsed } from '@shared/api/route';
import { mostGood, waitingAt } from '@shared/production/quantities';
import type { reporting } from '@shared/production/reporting';
import { minute } from '@shared/time';
import { requirePermission, scopeFor } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { chosenRow, findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import { nextNumber } from '@server/system/numbering/next-numbers';
import { requireNothingRests, shiftLot } from '../lots/balance';
import { bookedBy, lockOrder, record, requireAllowed, stepsOf, userIdOf } from '../orders/order-access';
import { lockPlan } from '../plans/planning';
import { shiftOfWork } from './shift-of-work';

/** A workshop PC's clock may run this far ahead of the server's. */
const clockSlack = 5 * minute;

async function operatorOf(work: Work, operatorId: number | null) {
  const id = operatorId ?? work.actor.id;
  const isSelf = id === userIdOf(work);
  if (!isSelf) requirePermission(work.actor, 'production:output:onBehalf');
  const operator = await chosenRow(work.tx, 'user', id, 'operatorId');
  if (!isSelf)
    (await scopeFor(work.tx, work.actor, 'production:output:onBehalf')).require({ orgId: operator.orgId, ownerId: id });
  return operator;
}

async function count(work: Work, { stepId, planId, operatorId, good, scrap }: Row<'outputReport'>, sign: 1 | -1) {
  for (const [table, id] of [
    ['orderStep', stepId],
    ['productionPlan', planId],
  ] as const) {
    await work.tx
      .updateTable(table)
      .set((eb) => ({ good: eb('good', '+', sign * good), scrap: eb('scrap', '+', sign * scrap) }))
      .where('id', '=', id)
      .execute();
  }
  work.changed('production', { orgId: null, ownerId: operatorId });
}

export async function reportOutput(work: Work, form: Parsed<typeof reporting.report>) {
  const { tx, now, settings } = work;
  const { good, scrap, startAt, endAt } = form;
  const { order, plan } = await lockPlan(work, form.planId);
  requireAllowed(order, 'report');
  const operator = await operatorOf(work, form.operatorId);
  if (endAt > now + clockSlack) throw new Refusal('production.error.inFuture', {}, { field: 'endAt' });

  const steps = await stepsOf(tx, order.id);
  const index = steps.findIndex(({ id }) => id === plan.stepId);
  const { name: operation, good: goodSoFar } = found(steps[index]);
  const [waiting, most] = [waitingAt(steps, index), mostGood(order, steps, index, settings.percentOver)];
  if (good + scrap > waiting)
    throw new Refusal(
      'production.error.notPassedOn',
      { before: steps[index - 1]?.name ?? '', waiting },
      { field: 'good' },
    );
  if (good > 0 && goodSoFar + good > most)
    throw new Refusal(
      'production.error.overOrder',
      { operation, most, room: Math.max(most - goodSoFar, 0) },
      { field: 'good' },
    );

  const isFinal = index === steps.length - 1;
  const where = { orderId: order.id, stepId: plan.stepId, machineId: plan.machineId, operatorId: operator.id };
  const report = await tx
    .insertInto('outputReport')
    .values({
      ...form,
      ...where,
      isFinal: Number(isFinal),
      ...(await shiftOfWork(work, startAt, endAt)),
      ...bookedBy(work),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await count(work, report, 1);
  await record(work, order, 'reported', { operation, operator: operator.nickName, good, scrap }, form.note);
  if (!isFinal || good === 0) return { id: report.id, lotId: null, lotCode: null };

  const lot = await tx
    .insertInto('lot')
    .values({ code: await nextNumber(work, 'lot'), orderId: order.id, reportId: report.id, createdAt: now })
    .returningAll()
    .executeTakeFirstOrThrow();
  await shiftLot(work, lot, { reported: good, awaiting: good });
  return { id: report.id, lotId: lot.id, lotCode: lot.code };
}

export async function voidReport(work: Work, { id, reason }: Parsed<typeof reporting.void>) {
  const { tx, now } = work;
  const report = found(await findRow(tx, 'outputReport', id));
  const { good, scrap } = report;
  const order = await lockOrder(work, report.orderId, report.operatorId);
  requireAllowed(order, 'handleLots');
  const standing = tx.updateTable('outputReport').where('id', '=', id).where('voidedAt', 'is', null);
  if (!(await standing.set({ voidedAt: now, voidReason: reason }).returning('id').executeTakeFirst()))
    throw new Refusal('production.error.alreadyVoided');

  const lot = await tx.selectFrom('lot').selectAll().where('reportId', '=', id).executeTakeFirst();
  if (lot) {
    const later = tx.selectFrom('lotBooking').select('id').where('lotId', '=', lot.id).where('voidedAt', 'is', null);
    if (await later.executeTakeFirst()) throw new Refusal('production.error.lotMovedOn', { lot: lot.code });
    await shiftLot(work, lot, { reported: good, awaiting: good }, -1);
  }
  await count(work, report, -1);
  await requireNothingRests(work, order.id, scrap);
  await record(
    work,
    order,
    'reportVoided',
    { operation: found(await findRow(tx, 'orderStep', report.stepId)).name, good, scrap },
    reason,
  );
}
