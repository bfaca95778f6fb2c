import type { Parsed } from '@shared/core/api/route';
import { partRequestFlow, partRequestStatuses, type PartRequestAction } from '@shared/production/flow';
import { partRequestActions } from '@shared/production/part-request-actions';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { chosenRow, insertRow, lockRow, lockRows, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { companyOf, scopeFor } from '@server/system/access/data-scope';
import { nextNumber } from '@server/system/numbering/next-numbers';
import { ownerOf, recordEvent, requireWorkshop, userIdOf } from '../order-access';
import { createOrder } from '../orders/order-changes';

type Form<Name extends keyof typeof partRequestActions> = Parsed<(typeof partRequestActions)[Name]>;
type PartRequest = Row<'productionWorkOrder'>;

async function checked(work: Work, form: Omit<Form<'add'>, 'accept'>, before?: PartRequest) {
  const { tx, actor } = work;
  const orgId = form.orgId ?? before?.orgId ?? actor.orgId ?? (await companyOf(tx));
  if (form.partId !== before?.partId) await chosenRow(tx, 'part', form.partId, 'partId');
  if (orgId !== before?.orgId) await requireWorkshop(work, orgId);
  return { ...form, orgId };
}

/** Takes one step of the state table, and answers with the part request as it was. */
async function advance(
  work: Work,
  target: { id: number; version?: number | null },
  action: PartRequestAction,
  sendBackReason?: string,
) {
  const request = await lockRow(work.tx, 'productionWorkOrder', target.id);
  work.scope.require(ownerOf(request));
  const status = partRequestFlow[request.status][action];
  if (!status) {
    const names = {
      status: { key: partRequestStatuses.label(request.status) },
      action: { key: `production.verb.${action}` },
    } as const;
    throw new Refusal('production.error.wrongStatus', { code: request.code, ...names });
  }
  if (action === 'accept' && (target.version ?? request.version) !== request.version)
    throw new Refusal('productionWorkOrder.error.changed', { code: request.code });
  await saveEdit(work.tx, 'productionWorkOrder', target, { status, sendBackReason });
  return { ...request, workOrderId: request.id };
}

/** The same work, in the data scope in which its actor accepts. */
async function asAcceptor(work: Work, request: Pick<PartRequest, 'orgId' | 'originatorId'>): Promise<Work> {
  const { permission } = partRequestActions.accept;
  requirePermission(work.actor, permission);
  const scope = await scopeFor(work.tx, work.actor, permission);
  if (!scope.covers(ownerOf(request)))
    throw new Refusal('productionWorkOrder.error.notYoursToAccept', {}, { field: 'orgId' });
  return { ...work, scope };
}

/** An import may bring the number that the part request has elsewhere. */
export async function addPartRequest(work: Work, { accept, ...form }: Form<'add'>, givenCode?: string) {
  const values = { ...(await checked(work, form)), originatorId: userIdOf(work), createdAt: work.now };
  const accepting = accept && (await asAcceptor(work, values));
  const code = givenCode ?? (await nextNumber(work, 'productionWorkOrder'));
  const id = await insertRow(work.tx, 'productionWorkOrder', { ...values, code });
  await recordEvent(work, { ...values, workOrderId: id }, 'created');
  return { id, code, order: accepting ? await acceptPartRequest(accepting, { id }) : undefined };
}

export async function editPartRequest(work: Work, { id, version, ...form }: Form<'edit'>) {
  const before = await advance(work, { id, version }, 'edit');
  const values = await checked(work, form, before);
  await work.tx.updateTable('productionWorkOrder').set(values).where('id', '=', id).execute();
  work.changed('production', ownerOf(before));
  await recordEvent(work, { ...before, ...values }, 'edited');
}

export const acceptPartRequest = async (work: Work, target: Form<'accept'>) =>
  createOrder(work, await advance(work, target, 'accept'));

export async function acceptPartRequests(work: Work, { workOrders }: Form<'acceptAll'>) {
  const targets = new Map(workOrders.toSorted((a, b) => a.id - b.id).map((target) => [target.id, target]));
  // All of them before the first number is drawn, so that this cannot deadlock with another acceptance.
  await lockRows(work.tx, 'productionWorkOrder', [...targets.keys()]);
  const orders = [];
  for (const target of targets.values()) orders.push(await acceptPartRequest(work, target));
  return orders;
}

export const sendBackPartRequest = async (work: Work, { reason, ...target }: Form<'sendBack'>) =>
  recordEvent(work, await advance(work, target, 'sendBack', reason), 'sentBack', {}, reason);

export const resubmitPartRequest = async (work: Work, target: Form<'resubmit'>) =>
  recordEvent(work, await advance(work, target, 'resubmit', ''), 'resubmitted');

export const withdrawPartRequest = async (work: Work, target: Form<'withdraw'>) =>
  recordEvent(work, await advance(work, target, 'withdraw'), 'withdrawn');
