import { sql } from 'kysely';
import { mostWallRows, pieceStages } from '@shared/boards/wall';
import { percentShares } from '@shared/core/percent';
import { daysUntil } from '@shared/production/figures';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { goodParts, progress, todayOf, toStock, total } from '@server/production/figures';
import { queueLength } from '@server/production/queues';
import { describedCabinets } from '@server/stock/cabinets/cabinet-list';
import { notVoided, visibleMovements } from '@server/stock/ledger/movements';
import { isLow, slotAvailable } from '@server/stock/slots/slot-figures';
import { cribFigures, slotTotals, stockSlots } from './dashboard';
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
  const totals = await openOrders(reading)
    .select([
      total(sql`case when quantity > ${goodParts} then quantity - ${goodParts} end`).as('toMake'),
      total(sql`awaiting`).as('awaiting'),
      total(sql`rework`).as('rework'),
      total(toStock('productionOrder')).as('toStock'),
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
      .toSorted((a, b) => Number(b.state === 'down') - Number(a.state === 'down') || b.isOnJob - a.isOnJob)
      .slice(0, mostWallRows),
    tiles: machines.map(({ id, name, state, downReason, stopReason, isOnJob, job }) => {
      const partName = isOnJob && job ? job.partName : '';
      return { id, name, state, detail: downReason ?? (stopReason || partName) };
    }),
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

/** The enabled cabinets that are in scope or hold stock that is, the faulty and the offline ones first. */
async function cabinetStates(reading: Reading) {
  const fills = await stockSlots(reading)
    .select(['cabinet.id', ...slotTotals])
    .groupBy('cabinet.id')
    .execute();
  const fillOf = new Map(fills.map((fill) => [fill.id, fill]));
  const enabled = await describedCabinets(reading.db)
    .where('cabinet.enabled', '=', 1)
    .orderBy('cabinet.sort')
    .orderBy('cabinet.id')
    .execute();
  const cabinets = enabled
    .filter(({ id, orgId }) => fillOf.has(id) || reading.scope.covers({ orgId }))
    .map(({ id, name, online, faulty, lastContactAt }) => {
      const { onHand = 0, maxQty = 0 } = fillOf.get(id) ?? {};
      return { id, name, online, faulty, lastContactAt, onHand, maxQty };
    })
    .toSorted((a, b) => b.faulty - a.faulty || a.online - b.online);
  return {
    cabinetCount: cabinets.length,
    offlineCount: cabinets.filter(({ online }) => !online).length,
    cabinets: cabinets.slice(0, mostWallRows),
  };
}

/** Without their sentences, which can hold notes and causes that are not for visitors. */
async function pendingAlarms({ db, scope }: Reading) {
  const pending = db
    .selectFrom('alarm')
    .where('status', '=', 'pending')
    .where((eb) => scope.filter(eb.ref('orgId'), eb.ref('ownerId')));
  return {
    ...(await pending.select((eb) => eb.fn.countAll<number>().as('alarmCount')).executeTakeFirstOrThrow()),
    alarms: await pending
      .select(['id', 'kind', 'objectName', 'raisedAt'])
      .orderBy('raisedAt', 'desc')
      .orderBy('id', 'desc')
      .limit(mostWallRows)
      .execute(),
  };
}

const lowSlots = (reading: Reading) =>
  stockSlots(reading)
    .innerJoin('product', 'product.id', 'slot.productId')
    .select(['slot.id', 'cabinet.name as cabinetName', 'position', ...productNameColumns, 'onHand', 'maxQty'])
    .select(slotAvailable.as('available'))
    .where(isLow)
    .orderBy(slotAvailable)
    .orderBy('slot.id')
    .limit(mostWallRows)
    .execute();

const latestMovements = (reading: Reading) =>
  visibleMovements(reading)
    .innerJoin('product', 'product.id', 'movement.productId')
    .leftJoin('user', 'user.id', 'movement.holderId')
    .select(['movement.id', 'occurredAt', 'action', ...productNameColumns, 'quantity'])
    .select(sql<string>`coalesce("nickName", "actorName")`.as('person'))
    .where('action', 'in', ['take', 'return', 'load'])
    .where(notVoided)
    .orderBy('movement.id', 'desc')
    .limit(20)
    .execute();

export const cribOnWall = async (reading: Reading) => ({
  ...(await cribFigures(reading, mostWallRows)),
  ...(await cabinetStates(reading)),
  ...(await pendingAlarms(reading)),
  low: await lowSlots(reading),
  latest: await latestMovements(reading),
});
