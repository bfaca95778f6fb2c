import type { Parsed } from '@shared/core/api/route';
import { machineOptions } from '@shared/plant/machines';
import type { CheckResult, Measurement } from '@shared/production/checks';
import type { firstPieces } from '@shared/production/first-pieces';
import { tally } from '@shared/production/tolerances';
import type { Work } from '@server/core/context';
import { findRow, insertRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { routeScope } from '@server/system/access/data-scope';
import { bookedBy, ownerOf, planInScope, requireAllowed } from '../order-access';
import { isOpenTo, personOf } from '../plans/open-plans';
import { changedAt, historyOf, passOf, stateOf, type SetUp } from './first-piece-state';
import { measurementsOf, timeOfCheck } from './measuring';
import { addRequest, answer, askFirstPieceAgain, isOpenFor, recordOn } from './requests';

type CheckForm = Parsed<typeof firstPieces.check>;

/**
 * Open to whoever has in scope the order, one of the operation's plans, or the machine for which it was asked. As for
 * reports, `personId` also reaches the plans without an operator in their own workshop.
 */
async function lockSetUp(work: Work, { stepId, machineId }: SetUp, personId = 0) {
  const { tx, scope } = work;
  const { orderId } = found(await findRow(tx, 'orderStep', stepId));
  const machine = await findRow(tx, 'machine', machineId);
  if (!machine) throw new Refusal('common.error.choiceGone', {}, { field: 'machineId' });
  const plans = await tx
    .selectFrom('productionPlan as plan')
    .innerJoin('productionOrder', 'productionOrder.id', 'plan.orderId')
    .select('plan.machineId')
    .where((eb) => eb.and({ 'plan.orderId': orderId, 'plan.stepId': stepId }))
    .where((eb) => eb.or([planInScope(scope), isOpenTo(personId)]))
    .execute();
  const wasAsked = (await historyOf(tx, { stepId, machineId })).requests.length > 0;
  const order = await lockRow(tx, 'productionOrder', orderId);
  if (plans.length === 0 && !(wasAsked && scope.covers(machine))) scope.require(ownerOf(order));

  const step = found(await findRow(tx, 'orderStep', stepId));
  if (!step.firstPiece) throw new Refusal('firstPiece.error.notNeeded', { operation: step.name });
  const isPlanned = plans.some((plan) => plan.machineId === machineId);
  return { order, step, machine, isKnown: isPlanned || wasAsked };
}

export async function askFirstPiece(work: Work, form: Parsed<typeof firstPieces.ask>) {
  const { order, step, machine, isKnown } = await lockSetUp(work, form, personOf(work.actor));
  requireAllowed(order, 'report');
  if (!isKnown) (await routeScope(work.tx, work.actor, machineOptions)).require(machine);
  if (form.again) return askFirstPieceAgain(work, order, form, form.note);
  const { state } = stateOf(await historyOf(work.tx, form));
  if (state === 'passed' || state === 'concession')
    throw new Refusal('firstPiece.error.passedAlready', { operation: step.name, machine: machine.name });
  if (state !== 'asked') await addRequest(work, order, form, 0, form.note);
}

export async function withdrawRequest(work: Work, { id }: { id: number }) {
  const request = found(await findRow(work.tx, 'firstPieceRequest', id));
  const { order } = await lockSetUp(work, request);
  const withdrawn = await work.tx.deleteFrom('firstPieceRequest').where(isOpenFor(request)).returning('id').execute();
  if (!withdrawn.some((one) => one.id === id)) throw new Refusal('firstPiece.error.answered');
  await recordOn(work, order, request, 'firstPieceWithdrawn', '');
}

function resultOf(measurements: readonly Measurement[], { passed, concession, note }: CheckForm): CheckResult {
  const { badSamples, unmeasured } = tally(measurements);
  if (measurements.length === 0 && passed == null)
    throw new Refusal('firstPiece.error.passOrFail', {}, { field: 'passed' });
  if (passed === false) {
    if (badSamples === 0 && !note) throw new Refusal('firstPiece.error.whyFailed', {}, { field: 'note' });
    return 'failed';
  }
  if (badSamples > 0 && !concession) {
    if (passed) throw new Refusal('firstPiece.error.whyPassed', {}, { field: 'concession' });
    return 'failed';
  }
  if (unmeasured > 0) throw new Refusal('firstPiece.error.unmeasured', { count: unmeasured }, { field: 'measured' });
  return badSamples > 0 ? 'concession' : 'passed';
}

export async function checkFirstPiece(work: Work, form: CheckForm) {
  const { tx, scope } = work;
  const { stepId, machineId, note } = form;
  const { order, step, machine, isKnown } = await lockSetUp(work, form);
  requireAllowed(order, 'handleLots');
  if (!isKnown) scope.require(machine);
  const measurements = await measurementsOf(work, step, form.measured);
  const result = resultOf(measurements, form);
  const concession = result === 'concession' ? form.concession : '';
  const checkedAt = await timeOfCheck(work, order, form.checkedAt);

  const id = await insertRow(tx, 'pieceCheck', {
    kind: 'firstPiece',
    result,
    orderId: order.id,
    stepId,
    machineId,
    orgId: machine.orgId,
    quantity: Math.max(tally(measurements).samples, 1),
    measurements: JSON.stringify(measurements),
    concession,
    checkedAt,
    note,
    ...bookedBy(work),
  });
  // A late slip answers no request if another check, or a change of the set-up, came after it.
  const history = await historyOf(tx, form);
  if (history.checks.at(-1)?.id === id && checkedAt >= changedAt(history)) await answer(work, form, id);
  await recordOn(work, order, form, 'firstPieceChecked', concession || note, result);
  return { id, result };
}

/** After a void: the requests that the check answered wait again, unless another check settles the matter. */
export async function reopenRequests(work: Work, { id, stepId, machineId, checkedAt }: Row<'pieceCheck'>) {
  const { tx } = work;
  const setUp = { stepId, machineId: found(machineId ?? undefined) };
  const history = await historyOf(tx, setUp);
  const later = history.checks.findLast((check) => check.checkedAt >= checkedAt);
  await tx
    .updateTable('firstPieceRequest')
    .set({ checkId: later?.id ?? null })
    .where('checkId', '=', id)
    .execute();
  const pass = passOf(history);
  if (pass) await answer(work, setUp, pass.id);
}
