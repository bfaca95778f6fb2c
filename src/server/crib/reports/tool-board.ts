import { sql } from 'kysely';
import { boardColumns, toolBoard, type BoardColumn } from '@shared/crib/tool-board';
import { parkedStatuses, stockStatuses } from '@shared/crib/tool-flow';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { listing } from '@server/core/lists/listing';
import { toolInScope, toolsWithPlace } from '../ledger/piles';
import { byName, describedProducts, inCategory, sumWhere } from './by-product';
import { serveReport } from './serve-report';

const among = (statuses: readonly string[]) => sql`tool.status in (${sql.join(statuses)})`;

const belongsIn: Record<BoardColumn, ReturnType<typeof among>> = {
  inSlots: sql`${among(stockStatuses)} and tool.place = 'slot'`,
  inStorerooms: sql`${among(stockStatuses)} and tool.place <> 'slot'`,
  inUse: among(['inUse']),
  parked: among(parkedStatuses),
  toAudit: among(['unconfirmed']),
  toPutBack: among(['takenIncorrectly', 'changeLine']),
  toGrind: sql`tool.status = 'grinding' and tool.place <> 'grinder'`,
  atGrinder: sql`tool.status = 'grinding' and tool.place = 'grinder'`,
  scrap: among(['scrap']),
};

const presentTools = ({ db, scope }: Reading) =>
  toolsWithPlace(db).where('tool.place', 'in', ['slot', 'storeroom', 'person', 'grinder']).where(toolInScope(scope));

const toolsInUse = ({ db, scope }: Reading) =>
  toolsWithPlace(db).where('tool.status', '=', 'inUse').where(toolInScope(scope));

/** For each product, who is using it and how many, the most first. */
async function holdersOf(reading: Reading, productIds: number[]) {
  const holders = new Map<number, string[]>();
  for (const ids of batches(productIds)) {
    const held = await toolsInUse(reading)
      .select(['tool.productId', 'keeper.nickName', sql<number>`count(*)`.as('quantity')])
      .where('tool.productId', 'in', ids)
      .groupBy(['tool.productId', 'keeper.id'])
      .orderBy('quantity', 'desc')
      .orderBy('keeper.id')
      .execute();
    for (const { productId, nickName, quantity } of held)
      holders.set(productId, [...(holders.get(productId) ?? []), `${nickName} ×${quantity}`]);
  }
  return holders;
}

const rows = listing(
  toolBoard.list,
  {
    async query(reading, { categoryId, holderId }) {
      const counts = presentTools(reading)
        .select(['tool.productId', sql<number>`count(*)`.as('total')])
        .select(boardColumns.map((column) => sumWhere(belongsIn[column]).as(column)))
        .groupBy('tool.productId');
      const all = describedProducts(reading.db)
        .innerJoin(counts.as('counts'), 'counts.productId', 'product.id')
        .select(['counts.total', ...boardColumns.map((column) => `counts.${column}` as const)])
        .where(await inCategory(reading.db, categoryId));
      if (!holderId) return all;
      const theirs = toolsInUse(reading).select('tool.productId').where('tool.holderId', '=', holderId);
      return all.where('product.id', 'in', theirs);
    },
    order: byName,
  },
  async (counted, reading) => {
    const holders = await holdersOf(
      reading,
      counted.flatMap(({ id, inUse }) => (inUse > 0 ? id : [])),
    );
    return counted.map((row) => Object.assign(row, { holders: holders.get(row.id)?.join(', ') ?? '' }));
  },
);

export const toolBoardEndpoints = serveReport(toolBoard, rows);
