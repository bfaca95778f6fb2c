import { sql } from 'kysely';
import { slots } from '@shared/crib/slots';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { read } from '@server/core/http/endpoint';
import { listing } from '@server/core/lists/listing';
import { found, notFound } from '@server/core/refusal';
import { toolsAt } from '../ledger/tools-at';
import { isLow, slotInScope, slotState, slotsWithCabinet, visibleSlot } from './slot-access';

export const visibleSlots = ({ db, scope }: Reading) =>
  slotsWithCabinet(db)
    .leftJoin('product', 'product.id', 'slot.productId')
    .leftJoin('org', 'org.id', 'slot.orgId')
    .leftJoin('user', 'user.id', 'slot.occupantId')
    .selectAll('slot')
    .select(['cabinet.name as cabinetName', 'cabinet.usage', 'org.name as orgName', 'user.nickName as occupantName'])
    .select(['product.productName', 'product.specification', 'product.kind as productKind'])
    .select([slotState.as('state'), sql<string>`cabinet."serialNumber" || '/' || slot.position`.as('code')])
    .select(sql<number>`case when ${isLow} then 1 else 0 end`.as('needsRefill'))
    .where('slot.retired', '=', 0)
    .where(slotInScope(scope));

const takeSlots = listing(slots.list, {
  query: (reading) => visibleSlots(reading).where('slot.side', '=', 'take'),
  order: [
    ['cabinetId', 'asc'],
    ['bank', 'asc'],
    ['y', 'asc'],
    ['x', 'asc'],
  ],
});

export const slotEndpoints = [
  ...takeSlots.endpoints(slots.export),

  read(slots.grid, async (reading, { id }) => {
    const cabinet = found(await findRow(reading.db, 'cabinet', id));
    const rows = await visibleSlots(reading)
      .where('slot.cabinetId', '=', id)
      .orderBy('slot.y')
      .orderBy('slot.x')
      .execute();
    if (rows.length === 0) throw notFound();
    return { ...cabinet, slots: rows };
  }),

  read(slots.contents, async (reading, { id }) => {
    const { productId } = await visibleSlot(reading, id);
    const product = productId ? await findRow(reading.db, 'product', productId) : undefined;
    return {
      marked: product?.marked ?? 0,
      tools: await toolsAt(reading.db, { place: 'slot', placeId: id }, 'unused').execute(),
    };
  }),
];
