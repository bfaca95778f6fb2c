// What every action on an order shares: who may, the state table, and the timeline.
import { randomBytes } from 'node:crypto';
import type { Insertable, Updateable } from 'kysely';
import {
  nextOrderStatus,
  cabinetOrderActions,
  cabinetOrderStatuses,
  cabinetOrderTypes,
  receiverActions,
  type AbnormalCause,
  type CabinetOrderAction,
} from '@shared/crib/order-flow';
import { hour } from '@shared/core/time';
import { everything } from '@server/core/auth/scope';
import type { Reading, Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import type { Db, Row, Tables } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import type { Document } from '@server/stock/ledger/position';

export type CabinetOrder = Row<'workOrder'>;
export type Line = Row<'workOrderLine'>;
type Event = Omit<Insertable<Tables['workOrderEvent']>, 'workOrderId' | 'status' | 'actorName' | 'at'>;

export const documentOf = ({ id }: CabinetOrder): Document => ({ kind: 'workOrder', id });

export const stateOf = ({ id, code, status, abnormalCause }: CabinetOrder) => ({
  id,
  code,
  status,
  abnormal: Number(abnormalCause !== null),
});

export const userIdOf = ({ actor }: Reading) => (actor.kind === 'user' ? actor.id : 0);

/** Whether someone has a part in carrying it out. */
export const isParty = (order: CabinetOrder, userId: number) =>
  order.receiverId === userId || (order.type === 'handOver' && order.holderId === userId);

export const ownerOf = (order: CabinetOrder) => ({ orgId: order.orgId, ownerId: order.originatorId });

/** The order itself is the authority for the places that it names, whatever its receiver's data scope. */
export const onOrder = (work: Work): Work => ({ ...work, scope: everything() });

/** Capitals and digits, which every scanner and keyboard layout agrees on. */
export const freshCode = ({ now, settings }: Work) => ({
  qrCode: `WO-${randomBytes(8).toString('hex').toUpperCase()}`,
  qrExpiresAt: now + settings.orderCodeHours * hour,
});

export const linesOf = (db: Db, { id }: CabinetOrder) =>
  db.selectFrom('workOrderLine').selectAll().where('workOrderId', '=', id).orderBy('id').execute();

export async function lineOf(db: Db, order: CabinetOrder, lineId: number) {
  const line = await findRow(db, 'workOrderLine', lineId);
  return found(line?.workOrderId === order.id ? line : undefined);
}

export async function saveLine({ tx }: Work, { id }: Line, changes: Updateable<Tables['workOrderLine']>) {
  await tx.updateTable('workOrderLine').set(changes).where('id', '=', id).execute();
}

export function announce(work: Work, { orgId, receiverId, holderId, originatorId }: CabinetOrder) {
  for (const ownerId of [receiverId, holderId, originatorId]) work.changed('workOrder', { orgId, ownerId });
}

export async function record(work: Work, order: CabinetOrder, event: Event) {
  const stamp = { workOrderId: order.id, status: order.status, actorName: work.actor.name, at: work.now };
  await work.tx
    .insertInto('workOrderEvent')
    .values({ ...event, ...stamp })
    .execute();
  announce(work, order);
}

const save = ({ tx }: Work, { id }: CabinetOrder, changes: Updateable<Tables['workOrder']>) =>
  tx.updateTable('workOrder').set(changes).where('id', '=', id).returningAll().executeTakeFirstOrThrow();

export interface Mismatch {
  cause: AbnormalCause;
  note?: string;
}

export async function flagMismatch(work: Work, order: CabinetOrder, { cause, note = '' }: Mismatch) {
  const flagged = await save(work, order, { abnormalCause: cause, abnormalNote: note });
  await record(work, flagged, { action: 'flag', cause, note });
  return flagged;
}

const partyActions: readonly CabinetOrderAction[] = [...receiverActions, 'deposit', 'flag', 'renewCode'];

async function lockFor(work: Work, id: number, action: CabinetOrderAction) {
  const order = await lockRow(work.tx, 'workOrder', id);
  const { code, type, status, receiverId } = order;
  const ownPart = partyActions.includes(action) && isParty(order, userIdOf(work));
  if (!work.scope.covers(ownerOf(order)) && !ownPart) work.scope.require(ownerOf(order));

  const next = nextOrderStatus(order, action);
  if (!next) {
    throw new Refusal('workOrder.error.wrongStatus', {
      code,
      action: { key: cabinetOrderActions.label(action) },
      type: { key: cabinetOrderTypes.label(type) },
      status: { key: cabinetOrderStatuses.label(status) },
    });
  }
  if (receiverActions.includes(action) && receiverId !== userIdOf(work)) {
    const { nickName } = found(await findRow(work.tx, 'user', receiverId));
    throw new Refusal('workOrder.error.notReceiver', { code, person: nickName });
  }
  return { order, next };
}

interface Outcome extends Omit<Event, 'action'> {
  changes?: Updateable<Tables['workOrder']>;
  mismatch?: Mismatch | false;
}

/** Takes one step, if the state table and the actor's part allow it. The order is locked before any product. */
export async function advance(
  work: Work,
  id: number,
  action: CabinetOrderAction,
  effect: (order: CabinetOrder) => Outcome | Promise<Outcome> = () => ({}),
) {
  const { order, next } = await lockFor(work, id, action);
  const { changes, mismatch, ...event } = await effect(order);
  const saved = await save(work, order, { ...changes, status: next });
  await record(work, saved, { action, ...event });
  return stateOf(mismatch ? await flagMismatch(work, saved, mismatch) : saved);
}
