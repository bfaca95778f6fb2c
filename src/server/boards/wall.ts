import { sql } from 'kysely';
import { wall } from '@shared/boards/wall';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/http/endpoint';
import { isLow } from '@server/crib/cabinets/slot-access';
import { cribFigures, slotTotals, stockSlots } from '@server/crib/figures';
import { stands, visibleMovements } from '@server/crib/ledger/movements';

const cabinetFill = (reading: Reading) =>
  stockSlots(reading)
    .select(['cabinet.id', 'cabinet.name', ...slotTotals])
    .groupBy('cabinet.id')
    .orderBy('cabinet.sort')
    .orderBy('cabinet.id')
    .execute();

const lowSlots = (reading: Reading) =>
  stockSlots(reading)
    .innerJoin('product', 'product.id', 'slot.productId')
    .select(['slot.id', 'cabinet.name as cabinetName', 'position', 'productName', 'specification', 'onHand', 'maxQty'])
    .where(isLow)
    .orderBy('onHand')
    .orderBy('slot.id')
    .limit(100)
    .execute();

const latestMovements = (reading: Reading) =>
  visibleMovements(reading)
    .innerJoin('product', 'product.id', 'movement.productId')
    .leftJoin('user', 'user.id', 'movement.holderId')
    .select(['movement.id', 'occurredAt', 'action', 'productName', 'specification', 'quantity'])
    .select(sql<string>`coalesce("nickName", "actorName")`.as('person'))
    .where('action', 'in', ['take', 'return', 'load'])
    .where(stands)
    .orderBy('movement.id', 'desc')
    .limit(20)
    .execute();

export const wallEndpoint = read(
  wall,
  async (reading) => ({
    at: reading.now,
    ...(await cribFigures(reading)),
    cabinets: await cabinetFill(reading),
    low: await lowSlots(reading),
    latest: await latestMovements(reading),
  }),
  { shared: true },
);
