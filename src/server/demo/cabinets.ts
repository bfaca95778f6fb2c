import { cabinets } from '@shared/crib/cabinets';
import { slots } from '@shared/crib/slots';
import type { Work } from '@server/core/context';
import { bindSlots } from '@server/crib/cabinets/binding';
import { addCabinet } from '@server/crib/cabinets/cabinets';
import type { DemoProduct } from './catalogue';
import type { People } from './people';

const layouts = [
  { name: '铣削1号柜', serialNumber: 'TC-M01', workshop: 'milling', takeX: 6, takeY: 5, bound: 28 },
  { name: '铣削2号柜', serialNumber: 'TC-M02', workshop: 'milling', takeX: 6, takeY: 4, bound: 23 },
  { name: '铣削2号副柜', serialNumber: 'TC-M03', workshop: 'milling', takeX: 5, takeY: 4, bound: 19, auxiliary: true },
  { name: '车削1号柜', serialNumber: 'TC-T01', workshop: 'turning', takeX: 6, takeY: 5, bound: 27 },
  { name: '车削2号柜', serialNumber: 'TC-T02', workshop: 'turning', takeX: 6, takeY: 4, bound: 23 },
] as const;

export interface DemoSlot {
  id: number;
  product: DemoProduct;
  maxQty: number;
  threshold: number;
  onHand: number;
}

/** Sets up the cabinets, and binds each of a workshop's products to one slot there. */
export async function addCabinets(
  work: Work,
  { orgIds }: People,
  products: readonly DemoProduct[],
): Promise<DemoSlot[]> {
  const waiting = Object.groupBy(products, ({ workshop }) => workshop);
  const bound: DemoSlot[] = [];
  let previousId = 0;

  for (const [sort, layout] of layouts.entries()) {
    const linked = 'auxiliary' in layout && { type: 'auxiliary', mainCabinetId: previousId };
    const form = { ...layout, ...linked, orgId: orgIds[layout.workshop], returnX: 3, returnY: 2, takeLimit: 5, sort };
    previousId = await addCabinet(work, cabinets.add.input.parse(form));

    const free = await work.tx
      .selectFrom('slot')
      .select('id')
      .where('cabinetId', '=', previousId)
      .where('side', '=', 'take')
      .orderBy('id')
      .limit(layout.bound)
      .execute();
    for (const { id } of free) {
      const product = waiting[layout.workshop]?.shift();
      if (!product) break;
      const [maxQty, threshold] = product.consumable ? [30, 8] : product.marked ? [3, 0] : [10, 3];
      await bindSlots(work, slots.bind.input.parse({ slotIds: [id], productId: product.id, maxQty, threshold }));
      bound.push({ id, product, maxQty, threshold, onHand: 0 });
    }
  }
  return bound;
}
