// Everything that is booked on an order, its plans or its lots locks the order first, so bookings happen one at a time.
import { sql, type SqlBool } from 'kysely';
import type { MessageParams } from '@shared/i18n/messages';
import { openOrderStatuses, orderFlow, orderStatuses, type EventKind, type OrderAction } from '@shared/production/flow';
import type { Scope } from '@server/core/auth/scope';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { insertRow } from '@server/core/db/writes';
import { prebuilt } from '@server/core/db/prebuilt';
import { Refusal } from '@server/core/refusal';

export type Order = Row<'productionOrder'>;
type Demand = Pick<Order, 'orgId' | 'originatorId'>;

export const ownerOf = ({ orgId, originatorId }: Demand) => ({ orgId, ownerId: originatorId });

/** Of the production order that a query knows as `table`. */
export const orderIsOpen = (table = 'productionOrder') =>
  sql<SqlBool>`${sql.table(table)}.status in (${sql.join(openOrderStatuses.map((status) => sql.lit(status)))})`;

export const orderInScope = (scope: Scope) =>
  scope.filter(sql<number>`"productionOrder"."orgId"`, sql<number | null>`"productionOrder"."originatorId"`);

/** For plans and reports, which are seen with their order, and by the operator in the column `operator`. */
export const orderOrOwn = (scope: Scope, operator: string) =>
  sql<SqlBool>`(${orderInScope(scope)} or ${scope.filter(sql<number>`"productionOrder"."orgId"`, sql.ref<number>(operator))})`;

/** A plan or report is also its operator's own. */
export async function lockOrder({ tx, scope }: Work, id: number, operatorId?: number): Promise<Order> {
  const order = await lockRow(tx, 'productionOrder', id);
  if (!scope.covers({ orgId: order.orgId, ownerId: operatorId })) scope.require(ownerOf(order));
  return order;
}

export function requireAllowed({ code, status }: Order, action: OrderAction) {
  if (orderFlow[status].includes(action)) return;
  const params = {
    code,
    status: { key: orderStatuses.label(`${status}`) },
    action: { key: `production.verb.${action}` },
  } as const;
  throw new Refusal('production.error.wrongStatus', params);
}

export const stepsOf = prebuilt((db, orderId: number) =>
  db.selectFrom('orderStep').selectAll().where('orderId', '=', orderId).orderBy('sequence'),
);

export const userIdOf = ({ actor }: Work) => (actor.kind === 'user' ? actor.id : null);

export const bookedBy = (work: Work) => ({ actorId: userIdOf(work), actorName: work.actor.name, bookedAt: work.now });

/** Adds a line to the timeline, and tells every screen that may see the order. */
export async function record(
  work: Work,
  about: Demand & { workOrderId: number },
  kind: EventKind,
  facts: MessageParams = {},
  note = '',
) {
  const event = {
    workOrderId: about.workOrderId,
    kind,
    facts: JSON.stringify(facts),
    note,
    actorName: work.actor.name,
    at: work.now,
  };
  await insertRow(work.tx, 'productionEvent', event);
  work.changed('production', ownerOf(about));
}
