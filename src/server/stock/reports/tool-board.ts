import { sql, type RawBuilder } from 'kysely';
import { boardColumns, toolBoard, type BoardColumn } from '@shared/stock/tool-board';
import { parkedStatuses, stockStatuses } from '@shared/stock/tool-flow';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { listing, type Needed } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { inUseTotals, ofProduct, visibleTotals } from '../ledger/totals';
import { byName, describedProducts, inCategory, orZero, piecesWhere } from './by-product';

/** For rows of `toolTotal` or of `tool`, under this name. */
function testsOn(table: string): Record<BoardColumn, RawBuilder<unknown>> {
  const among = (statuses: readonly string[]) => sql`${sql.ref(`${table}.status`)} in (${sql.join(statuses)})`;
  const place = sql.ref(`${table}.place`);
  return {
    inSlots: sql`${among(stockStatuses)} and ${place} = 'slot'`,
    inStorerooms: sql`${among(stockStatuses)} and ${place} <> 'slot'`,
    inUse: among(['inUse']),
    parked: among(parkedStatuses),
    toAudit: among(['unconfirmed']),
    toPutBack: among(['takenIncorrectly', 'changeLine', 'backFromLoan']),
    toGrind: sql`${among(['grinding'])} and ${place} <> 'grinder'`,
    atGrinder: sql`${among(['grinding'])} and ${place} = 'grinder'`,
    scrap: among(['scrap']),
  };
}

const belongsIn = testsOn('total');

export function boardColumnOf(table: string) {
  const cases = Object.entries(testsOn(table)).map(([column, test]) => sql`when ${test} then ${sql.lit(column)}`);
  return sql<BoardColumn>`case ${sql.join(cases, sql` `)} end`;
}

/** For each product, who is using it and how many, the most first. */
async function holdersOf(reading: Reading, productIds: number[]) {
  const holders = new Map<number, { holderId: number; holderName: string; quantity: number }[]>();
  for (const ids of batches(productIds)) {
    const held = await inUseTotals(reading, ids)
      .innerJoin('user as keeper', 'keeper.id', 'total.placeId')
      .select(['total.productId', 'keeper.id as holderId', 'keeper.nickName as holderName', 'total.quantity'])
      .orderBy('quantity', 'desc')
      .orderBy('keeper.id')
      .execute();
    for (const [productId, some] of Map.groupBy(held, (one) => one.productId)) holders.set(productId, some);
  }
  return holders;
}

const rows = listing(
  toolBoard.list,
  {
    async query(reading, { categoryId, holderId }, { keys }: Needed) {
      const counts = visibleTotals(reading, keys)
        .select(['total.productId', sql<number>`sum(total.quantity)`.as('total')])
        .select(boardColumns.map((column) => piecesWhere(belongsIn[column]).as(column)))
        .groupBy('total.productId');
      const all = describedProducts(reading.db)
        .leftJoin(counts.as('counts'), 'counts.productId', 'product.id')
        .select([...boardColumns, 'total' as const].map((column) => orZero(`counts.${column}`).as(column)))
        .where((eb) => eb.exists(visibleTotals(reading).select('total.productId').where(ofProduct)))
        .where(await inCategory(reading.db, categoryId));
      if (!holderId) return all;
      const theirs = inUseTotals(reading).select('total.productId').where('total.placeId', '=', holderId);
      return all.where('product.id', 'in', theirs);
    },
    ...byName,
    narrow: true,
  },
  async (counted, reading) => {
    const holders = await holdersOf(
      reading,
      counted.flatMap((row) => (row.inUse > 0 ? row.id : [])),
    );
    return counted.map((row) => {
      const heldBy = holders.get(row.id) ?? [];
      const named = heldBy.map(({ holderName, quantity }) => `${holderName} ×${quantity}`);
      return Object.assign(row, { heldBy, holders: named.join(', ') });
    });
  },
);

export const toolBoardEndpoints = serveReport(toolBoard, rows);
