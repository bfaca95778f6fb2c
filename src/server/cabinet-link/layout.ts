// What a cabinet is told of itself.
import type { Layout, LayoutSlot, SlotStock } from '@shared/cabinet-link/protocol';
import { roomIn } from '@shared/stock/slot-figures';
import { digest } from '@server/core/auth/secrets';
import type { Db } from '@server/core/db/schema';
import { slotsOf } from './events/subjects';

const slotRows = (db: Db, cabinetId: number) =>
  slotsOf(db, cabinetId)
    .leftJoin('product', 'product.id', 'slot.productId')
    .selectAll('slot')
    .select(['productName', 'specification', 'marked', 'product.kind'])
    .orderBy('slot.id')
    .execute();

function asSlot(row: Awaited<ReturnType<typeof slotRows>>[number]): LayoutSlot {
  const { id, position, side, bank, x, y, purpose, maxQty, threshold, productId } = row;
  const [name, specification] = [row.productName ?? '', row.specification ?? ''];
  const product = productId
    ? { id: productId, name, specification, marked: !!row.marked, consumable: row.kind === 'consumable' }
    : null;
  const use = { purpose, enabled: !!row.enabled, maxQty, threshold, occupant: row.occupantId, product };
  return { id, position, side, bank, x, y, ...use };
}

export async function layoutOf(db: Db, cabinetId: number): Promise<Layout> {
  const joined = await db
    .selectFrom('cabinet')
    .selectAll()
    .where((eb) => eb('id', '=', cabinetId).or('mainCabinetId', '=', cabinetId))
    .orderBy('type', 'desc')
    .orderBy('id')
    .execute();
  const slots = Map.groupBy(await slotRows(db, cabinetId), (slot) => slot.cabinetId);
  const cabinets = joined.map(({ id, serialNumber: serial, name, enabled, takeLimit }) => {
    return { serial, name, enabled: !!enabled, takeLimit, slots: slots.get(id)?.map(asSlot) ?? [] };
  });
  const open = db.selectFrom('storeroom').select(['id', 'name']).where('enabled', '=', 1);
  const content = { cabinets, storerooms: await open.orderBy('id').execute() };
  return { revision: digest(JSON.stringify(content)).slice(0, 16), ...content };
}

export async function stockOf(db: Db, cabinetId: number): Promise<SlotStock[]> {
  const slots = await slotsOf(db, cabinetId).selectAll('slot').orderBy('slot.id').execute();
  return slots.map((slot) => {
    const { id, onHand, frozen, held, planned } = slot;
    return { slot: id, onHand, frozen, held, planned, room: roomIn(slot), blocked: !!slot.blocked };
  });
}
