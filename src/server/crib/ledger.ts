import { sql, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { movements } from '@shared/crib/movements';
import type { Reading } from '@server/core/context';
import { batches, findRow } from '@server/core/db/rows';
import { checkedRange } from '@server/core/lists/filters';
import { listing, type Needed } from '@server/core/lists/listing';
import { monthCalendarOf } from '@server/plant/months';
import { bookedAction, countsInBooks, postedIn } from '@server/stock/ledger/postings';
import { placeNamer } from '@server/stock/ledger/place-names';
import { notVoided, visibleMovements } from '@server/stock/ledger/movements';

type Filters = Partial<Parsed<typeof movements.list>>;

/** Each voided movement's reversal. */
async function reversalsOf({ db }: Reading, movementIds: readonly number[]) {
  const reversals = new Map<number | null, number>();
  for (const ids of batches(movementIds)) {
    const rows = await db.selectFrom('movement').select(['id', 'reversesId']).where('reversesId', 'in', ids).execute();
    for (const { id, reversesId } of rows) reversals.set(reversesId, id);
  }
  return reversals;
}

const touches = (slotId: number) => sql<SqlBool>`(movement."fromPlaceId" = ${slotId} and movement."fromPlace" = 'slot'
  or movement."toPlaceId" = ${slotId} and movement."toPlace" = 'slot')`;

/** The dates asked for. Behind a report's figure they are those of the postings, so that the rows add up to it. */
async function inRange(reading: Reading, filters: Filters) {
  const { begin = 0, end } = checkedRange(true, filters, reading);
  if (filters.inReports) {
    const { asTyped } = await monthCalendarOf(reading);
    return postedIn({ begin: asTyped(begin), end: end && asTyped(end) });
  }
  const until = end === undefined ? sql`` : sql`and movement."occurredAt" < ${end}`;
  return sql<SqlBool>`movement."occurredAt" >= ${begin} ${until}`;
}

async function selectMovements(reading: Reading, filters: Filters, { keys }: Needed) {
  const { slotId, documentKind, documentId, action, inReports } = filters;
  return visibleMovements(reading)
    .innerJoin('product', 'product.id', 'movement.productId')
    .innerJoin('org', 'org.id', 'movement.orgId')
    .leftJoin('user as holder', 'holder.id', 'movement.holderId')
    .leftJoin('machine', 'machine.id', 'movement.machineId')
    .leftJoin('productionOrder', 'productionOrder.id', 'movement.orderId')
    .$if(!!slotId, (query) => query.where(touches(slotId ?? 0)))
    .where((eb) => eb.and({ 'movement.documentKind': documentKind, 'movement.documentId': documentId }))
    .$if(!!action, (query) => query.where(inReports ? bookedAction : sql`movement.action`, '=', action))
    .where(keys ? sql<SqlBool>`1 = 1` : await inRange(reading, filters))
    .selectAll('movement')
    .select(sql<number>`case when ${countsInBooks} then 1 else 0 end`.as('inReports'))
    .select(sql<number>`case when ${notVoided} then 1 else 0 end`.as('stands'))
    .select([
      'product.productName',
      'product.specification',
      'org.name as orgName',
      'holder.nickName as holderName',
      'machine.name as machineName',
      'productionOrder.code as orderCode',
    ]);
}

export const ledger = listing(
  movements.list,
  {
    query: selectMovements,
    order: [['id', 'desc']],
  },
  async (rows, reading) => {
    const nameOf = await placeNamer(
      reading,
      rows.flatMap((row) => [[row.fromPlace, row.fromPlaceId] as const, [row.toPlace, row.toPlaceId] as const]),
    );
    const reversals = await reversalsOf(
      reading,
      rows.map(({ id }) => id),
    );
    return rows.map((row) => {
      const [fromName, toName] = [nameOf(row.fromPlace, row.fromPlaceId), nameOf(row.toPlace, row.toPlaceId)];
      const slotName = row.toPlace === 'slot' ? toName : row.fromPlace === 'slot' ? fromName : '';
      return Object.assign(row, { fromName, toName, slotName, voidedById: reversals.get(row.id) ?? null });
    });
  },
);

export async function describeMovement(reading: Reading, { id }: { id: number }) {
  const { db } = reading;
  const movement = await ledger.one(reading, id);
  const { documentKind: kind, documentId } = movement;
  const numbered = documentId !== null && (kind === 'workOrder' || kind === 'stockCount');
  const document = numbered ? await findRow(db, kind, documentId) : undefined;
  const tools = await db
    .selectFrom('movementTool as line')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .select(['tool.code', 'line.cost', 'line.charge'])
    .where('line.movementId', '=', id)
    .orderBy('tool.id')
    .execute();
  return { ...movement, documentCode: document?.code ?? null, tools };
}
