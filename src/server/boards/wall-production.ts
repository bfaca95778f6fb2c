import { sql } from 'kysely';
import { mostWallRows, pieceStages } from '@shared/boards/wall';
import { percentShares } from '@shared/core/percent';
import { daysUntil } from '@shared/production/figures';
import type { Reading } from '@server/core/context';
import { goodParts, progress, todayOf } from '@server/production/figures';
import { queueLength } from '@server/production/queues';
import { openOrders, productionFigures } from './production-figures';

const trendDays = 7;

/** By due date, so the late ones come first. */
async function orderProgress(reading: Reading) {
  const orders = await openOrders(reading)
    .select(['productionOrder.id', 'code', 'part.name as partName', 'status', 'dueDate', 'quantity'])
    .select([goodParts.as('made'), progress.as('progress')])
    .orderBy('dueDate')
    .orderBy('productionOrder.id')
    .limit(mostWallRows)
    .execute();
  return orders.map((order) => Object.assign(order, { daysLeft: daysUntil(order.dueDate, todayOf(reading)) }));
}

async function piecesByStage(reading: Reading) {
  const total = (amount: ReturnType<typeof sql>) => sql<number>`coalesce(sum(${amount}), 0)`;
  const totals = await openOrders(reading)
    .select([
      total(sql`case when quantity > ${goodParts} then quantity - ${goodParts} end`).as('toMake'),
      total(sql`awaiting`).as('awaiting'),
      total(sql`rework`).as('rework'),
      total(sql`accepted - stocked`).as('toStock'),
      total(sql`stocked`).as('stocked'),
    ])
    .executeTakeFirstOrThrow();
  const shares = percentShares(
    pieceStages.map((stage) => totals[stage]),
    1,
  );
  return pieceStages.map((stage, index) => ({ stage, quantity: totals[stage], percent: shares[index] ?? 0 }));
}

export async function productionOnWall(reading: Reading) {
  const { machines, ...figures } = await productionFigures(reading, trendDays);
  return {
    ...figures,
    machinesOverrunning: machines.filter(({ state }) => state === 'overrunning').length,
    machines: machines
      .toSorted((a, b) => Number(a.state === 'idle') - Number(b.state === 'idle'))
      .slice(0, mostWallRows),
    orders: await orderProgress(reading),
    pieces: await piecesByStage(reading),
    queues: {
      toAccept: await queueLength('toAccept', reading),
      toPlan: await queueLength('toPlan', reading),
      toInspect: await queueLength('toInspect', reading),
      toStockIn: await queueLength('toStockIn', reading),
    },
  };
}
