import type { Parsed } from '@shared/core/api/route';
import { middleOf, placeAt } from '@shared/production/planning';
import type { reporting } from '@shared/production/reporting';
import { Scope } from '@server/core/auth/scope';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { nextNumber } from '@server/system/numbering/next-numbers';
import { requireFirstPiece } from '../checks/first-piece-state';
import { adjustLot, requireConsistentSteps } from '../lots/balance';
import { bookedBy, lockOrder, recordEvent, requireAllowed } from '../order-access';
import { isOpenTo, personOf } from '../plans/open-plans';
import { movesOf } from '../plans/plan-rows';
import { followReport } from '../runs/follow-plans';
import { machineOf, operatorOf, shiftOfWork, stepWithRoom } from './report-checks';
import { checkedScrapReason } from './scrap-reasons';

type Report = Row<'outputReport'>;
export type OwnReport = Report & { planId: number; machineId: number; operatorId: number };

const isOwnWork = (report: Report): report is OwnReport => report.dispatchId === null;

/** Adds pieces to a report's operation and plan, or takes them away. */
export async function addPieces(
  { tx }: Work,
  { stepId, planId }: Report,
  { good, scrap }: Pick<Report, 'good' | 'scrap'>,
) {
  for (const [table, id] of [
    ['orderStep', stepId],
    ['productionPlan', planId],
  ] as const) {
    if (id === null) continue;
    await tx
      .updateTable(table)
      .set((eb) => ({ good: eb('good', '+', good), scrap: eb('scrap', '+', scrap) }))
      .where('id', '=', id)
      .execute();
  }
}

export const lotOf = ({ tx }: Work, { id }: Report) =>
  tx.selectFrom('lot').selectAll().where('reportId', '=', id).executeTakeFirst();

export async function addLot(work: Work, { id: reportId, orderId }: Report, good: number) {
  const lot = await work.tx
    .insertInto('lot')
    .values({ code: await nextNumber(work, 'lot'), orderId, reportId, createdAt: work.now })
    .returningAll()
    .executeTakeFirstOrThrow();
  await adjustLot(work, lot, { reported: good, awaiting: good });
  return lot;
}

/** The report as it is once its order is locked. What a supplier returned changes only through its dispatch. */
export async function lockReport(work: Work, id: number) {
  const { orderId, orgId, operatorId } = found(await findRow(work.tx, 'outputReport', id));
  const order = await lockOrder(work, orderId, { orgId, ownerId: operatorId });
  const report = found(await findRow(work.tx, 'outputReport', id));
  if (!isOwnWork(report)) throw new Refusal('production.error.isAReturn');
  return { order, report };
}

/** The caller's scope, with the machine's workshop if the plan is open to them. */
async function scopeOnPlan({ tx, scope, actor }: Work, plan: Row<'productionPlan'>, orgId: number) {
  if (scope.covers({ orgId })) return scope;
  const open = tx.selectFrom('productionPlan as plan').select('id').where('id', '=', plan.id);
  return (await open.where(isOpenTo(personOf(actor))).executeTakeFirst()) ? new Scope([orgId]) : scope;
}

/** A plan is open to reports from its operator, and from the workshops whose machines it is or was on. */
async function lockPlanToReport(work: Work, id: number) {
  const { tx } = work;
  const seen = found(await findRow(tx, 'productionPlan', id));
  const { orgId } = found(await findRow(tx, 'machine', seen.machineId));
  const left = (await movesOf(tx, [seen]))(seen);
  const scope = await scopeOnPlan(work, seen, orgId);
  const order = await lockOrder({ ...work, scope }, seen.orderId, { orgId, ownerId: seen.operatorId }, ...left);
  const plan = found(await findRow(tx, 'productionPlan', id));
  return { order, plan, moves: plan.version === seen.version ? left : (await movesOf(tx, [plan]))(plan) };
}

export async function reportOutput(work: Work, form: Parsed<typeof reporting.report>) {
  const { good, scrap } = form;
  const { order, plan, moves } = await lockPlanToReport(work, form.planId);
  requireAllowed(order, 'report');
  const operator = await operatorOf(work, form.operatorId);
  const shift = await shiftOfWork(work, plan, form);
  const machineId = form.machineId ?? placeAt(plan, moves, middleOf(form)).machineId;
  const { orgId } = await machineOf(work, machineId, [plan, ...moves]);
  const { operation, next } = await stepWithRoom(work, order, plan.stepId, form);
  await requireFirstPiece(work, { ...form, stepId: plan.stepId, machineId });
  const scrapReason = await checkedScrapReason(work, form);

  const where = { orderId: order.id, stepId: plan.stepId, machineId, orgId, operatorId: operator.id };
  const report = await work.tx
    .insertInto('outputReport')
    .values({ ...form, ...where, scrapReason, isFinal: Number(!next), ...shift, ...bookedBy(work) })
    .returningAll()
    .executeTakeFirstOrThrow();
  await addPieces(work, report, report);
  await recordEvent(work, order, 'reported', { operation, operator: operator.nickName, good, scrap }, form.note);
  await followReport(work, plan.id, form);
  const lot = next || good === 0 ? undefined : await addLot(work, report, good);
  return { id: report.id, lotId: lot?.id ?? null, lotCode: lot?.code ?? null };
}

/** Voids a report, and takes its pieces from its lot, its plan and its operation. */
export async function takeBackReport(work: Work, report: Report, reason: string) {
  const { tx, now } = work;
  const { id, good, scrap } = report;
  await tx.updateTable('outputReport').set({ voidedAt: now, voidReason: reason }).where('id', '=', id).execute();

  const lot = await lotOf(work, report);
  if (lot) {
    const later = tx.selectFrom('lotBooking').select('id').where('lotId', '=', lot.id).where('voidedAt', 'is', null);
    if (await later.executeTakeFirst()) throw new Refusal('production.error.lotMovedOn', { lot: lot.code });
    await adjustLot(work, lot, { reported: good, awaiting: good }, -1);
  }
  await addPieces(work, report, { good: -good, scrap: -scrap });
}

export async function voidReport(work: Work, { id, reason }: Parsed<typeof reporting.void>) {
  const { tx } = work;
  const { order, report } = await lockReport(work, id);
  const { good, scrap } = report;
  requireAllowed(order, 'handleLots');
  if (report.voidedAt !== null) throw new Refusal('production.error.alreadyVoided');
  await takeBackReport(work, report, reason);
  await requireConsistentSteps(work, order.id, scrap);
  await recordEvent(
    work,
    order,
    'reportVoided',
    { operation: found(await findRow(tx, 'orderStep', report.stepId)).name, good, scrap },
    reason,
  );
}
