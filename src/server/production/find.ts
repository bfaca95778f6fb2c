// Orders, and the requests that are not yet orders, as the search box and a scan find them.
import { sql, type Expression, type SqlBool } from 'kysely';
import { partRequestStatuses, productionOrderStatuses } from '@shared/production/flow';
import { productionOrders } from '@shared/production/orders';
import { partRequests } from '@shared/production/part-requests';
import type { Reading } from '@server/core/context';
import { matchesWords } from '@server/core/db/text-search';
import { exactly, ownedAs, searchLimit, type Finder } from '@server/system/find/finder';
import { isLate } from './figures';
import { orderIsOpen } from './order-access';
import { orderMatches } from './orders/orders';
import { followedOrders, visiblePartRequests } from './queues';

/** Open ones come first, the most pressing on top, and then the newest. */
async function ordersWhere(reading: Reading, test: Expression<SqlBool>, text = '') {
  const { t } = reading;
  const rows = await followedOrders(reading)
    .innerJoin('productionWorkOrder', 'productionWorkOrder.id', 'productionOrder.workOrderId')
    .select(['productionOrder.id', 'productionOrder.code', 'productionOrder.status', 'part.name as partName'])
    .select(['productionOrder.customer', 'productionOrder.quantity', 'productionOrder.dueDate'])
    .select(sql<number>`case when ${isLate(reading)} then 1 else 0 end`.as('late'))
    .select(({ ref }) =>
      exactly(
        text,
        ref('productionOrder.code'),
        ref('productionWorkOrder.code'),
        ref('productionOrder.customerReference'),
      ),
    )
    .where(test)
    .orderBy('exact', 'desc')
    .orderBy(sql`case when ${orderIsOpen()} then "productionOrder"."dueDate" else '9999' end`)
    .orderBy('productionOrder.id', 'desc')
    .limit(searchLimit)
    .execute();
  return rows.map(({ id, code, exact, partName, quantity, customer, status, dueDate, late }) => ({
    id,
    code,
    exact,
    title: `${code} · ${partName} × ${quantity}`,
    facts: [
      customer,
      t(productionOrderStatuses.label(`${status}`)),
      t(late ? 'find.fact.overdue' : 'find.fact.due', { dueDate }),
    ],
  }));
}

const requestColumns = ['code', 'customer', 'customerReference']
  .map((name) => `productionWorkOrder.${name}`)
  .concat('part.name', 'part.initials', 'part.drawingNumber')
  .map((name) => sql.ref(name));

/** An accepted request is found as its order. */
async function requestsMatching(reading: Reading, text: string) {
  const { t } = reading;
  const rows = await visiblePartRequests(reading)
    .selectAll('productionWorkOrder')
    .select(({ ref }) => ['part.name as partName', exactly(text, ref('productionWorkOrder.code'))])
    .where('productionWorkOrder.status', 'in', ['waiting', 'sentBack'])
    .where(matchesWords(requestColumns, text))
    .orderBy('exact', 'desc')
    .orderBy('productionWorkOrder.id', 'desc')
    .limit(searchLimit)
    .execute();
  return rows.map(({ id, code, exact, partName, quantity, customer, status, dueDate }) => ({
    id,
    code,
    exact,
    title: `${code} · ${partName} × ${quantity}`,
    facts: [customer, t(partRequestStatuses.label(status)), t('find.fact.due', { dueDate })],
  }));
}

export const orderFinders: Finder[] = [
  {
    kind: 'order',
    shownBy: productionOrders.list,
    search: (reading, text) => ordersWhere(reading, orderMatches(text), text),
    scan: ownedAs('order', (reading, ids) =>
      ordersWhere(reading, sql<SqlBool>`"productionOrder".id in (${sql.join(ids)})`),
    ),
  },
  { kind: 'partRequest', shownBy: partRequests.list, search: requestsMatching },
];
