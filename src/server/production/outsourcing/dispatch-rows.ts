import { sql, type Expression } from 'kysely';
import type { ValueOf } from '@shared/core/api/choices';
import { seePrices, type dispatchStates } from '@shared/production/outsourcing';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { matchesWords } from '@server/core/db/text-search';
import { scopeFor } from '@server/system/access/data-scope';
import { orderInScope } from '../order-access';
import { isOverdue } from './overdue';

/** Hides money in the query itself, so that no filter or sort gives it away. It is seen in its own permission's scope. */
export async function priceGuard({ db, actor }: Reading) {
  const seen = can(actor, seePrices) ? orderInScope(await scopeFor(db, actor, seePrices)) : sql`1 = 0`;
  return (money: Expression<unknown>) => sql<number | null>`case when ${seen} then ${money} end`;
}

export const visibleDispatches = ({ db, scope }: Pick<Reading, 'db' | 'scope'>) =>
  db
    .selectFrom('dispatch')
    .innerJoin('dispatchNote as note', 'note.id', 'dispatch.noteId')
    .innerJoin('supplier', 'supplier.id', 'note.supplierId')
    .innerJoin('orderStep as step', 'step.id', 'dispatch.stepId')
    .innerJoin('productionOrder', 'productionOrder.id', 'dispatch.orderId')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .where(orderInScope(scope));

/** For a query that has an operation as `step`, with its order, its part and a supplier. */
export const aboutStep = [
  'step.orderId',
  'productionOrder.code as orderCode',
  'productionOrder.status as orderStatus',
  'part.name as partName',
  'part.drawingNumber',
  'part.revision',
  'step.id as stepId',
  'step.name as operation',
  'supplier.id as supplierId',
  'supplier.name as supplierName',
] as const;

const searched = ['note.code', 'productionOrder.code', 'part.name', 'part.drawingNumber', 'step.name', 'supplier.name'];

export const dispatchMatches = (keyword: string | undefined) =>
  matchesWords(
    searched.map((column) => sql.ref(column)),
    keyword,
  );

const stateOf = (reading: Reading) => sql<ValueOf<typeof dispatchStates>>`case
  when dispatch."voidedAt" is not null then 'voided' when ${isOverdue(reading)} then 'overdue'
  when dispatch."piecesOut" > 0 then 'out' when dispatch.good < dispatch.quantity then 'short' else 'back' end`;

/** Without prices. */
export const dispatchLines = (reading: Reading) =>
  visibleDispatches(reading)
    .select(aboutStep)
    .select(['dispatch.id', 'dispatch.noteId', 'note.code', 'note.sentAt', 'dispatch.promisedOn'])
    .select(['dispatch.quantity', 'dispatch.piecesOut', 'dispatch.good', 'dispatch.scrap', 'dispatch.lost'])
    .select(['dispatch.unworked', sql<number>`dispatch.scrap + dispatch.lost`.as('losses')])
    .select(stateOf(reading).as('state'));
