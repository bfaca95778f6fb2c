// The takes whose charge can still be moved.
import { sql, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { charges, type ChargeState } from '@shared/tooling/charges';
import { withMerged } from '@server/catalogue/merged';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { monthCalendarOf } from '@server/plant/months';
import { isStillCharged } from '@server/stock/ledger/assigning';
import { chargedTo, isChargedTo } from '@server/stock/ledger/charged-to';
import { notVoided, postedIn, visibleMovements } from '@server/stock/ledger/movements';
import { likelyJobs } from './likely-jobs';

/** When the first open month begins. */
const openSince = async (reading: Reading) => (await monthCalendarOf(reading)).lastClosed?.endAt ?? 0;

const wasAssigned = sql<SqlBool>`movement.id in (select "movementId" from "chargeAssignment")`;
const stateOfCharge = sql<ChargeState>`case when ${chargedTo('orderId')} is null then 'unassigned'
  when ${wasAssigned} then 'assigned' else 'booked' end`;
const latestAssignment = sql<number>`(select max(id) from "chargeAssignment" where "movementId" = movement.id)`;

async function selectTakes(reading: Reading, { state, productId, orderId }: Partial<Parsed<typeof charges.list>>) {
  const productIds = productId ? await withMerged(reading.db, [productId]) : [];
  return visibleMovements(reading)
    .innerJoin('product', 'product.id', 'movement.productId')
    .leftJoin('user as holder', 'holder.id', 'movement.holderId')
    .leftJoin('productionOrder', (join) => join.on('productionOrder.id', '=', chargedTo('orderId')))
    .leftJoin('orderStep as step', (join) => join.on('step.id', '=', chargedTo('stepId')))
    .leftJoin('machine', (join) => join.on('machine.id', '=', chargedTo('machineId')))
    .leftJoin('chargeAssignment as latest', (join) => join.on('latest.id', '=', latestAssignment))
    .where((eb) => eb.and({ 'movement.action': 'take', 'movement.lent': 0 }))
    .where(postedIn({ begin: await openSince(reading) }))
    .$if(!!state, (query) => query.where(stateOfCharge, '=', state ?? 'unassigned'))
    .$if(state === 'assigned', (query) => query.where(wasAssigned))
    .$if(!!productId, (query) => query.where('movement.productId', 'in', productIds))
    .$if(!!orderId, (query) => query.where(isChargedTo('orderId', orderId ?? 0)))
    .where(notVoided)
    .where(isStillCharged)
    .select(['movement.id', 'movement.occurredAt', 'movement.holderId', 'holder.nickName as holderName'])
    .select(['movement.productId', ...productNameColumns, 'movement.quantity', 'movement.charge'])
    .select(['productionOrder.id as orderId', 'productionOrder.code as orderCode', stateOfCharge.as('state')])
    .select(['step.id as stepId', 'step.name as operation', 'machine.id as machineId', 'machine.name as machineName'])
    .select(['latest.actorName as assignedBy', 'latest.at as assignedAt'])
    .$narrowType<{ holderId: number; holderName: string }>();
}

export const chargeList = listing(
  charges.list,
  { query: selectTakes, narrow: true, order: ['occurredAt desc', 'id desc'] },
  async (rows, reading) => {
    const found = await likelyJobs(
      reading,
      rows.filter(({ orderId }) => orderId === null),
    );
    return rows.map((row) => {
      const { likely = [], hint = null } = found.get(row.id) ?? {};
      return Object.assign(row, { likely, hint, likelyJob: likely.map(({ name }) => name).join(' / ') });
    });
  },
);
