import type { Sent } from '@shared/core/api/route';
import { cabinets } from '@shared/stock/cabinets';
import { slots, type SlotPurpose } from '@shared/stock/slots';
import type { Work } from '@server/core/context';
import { found } from '@server/core/refusal';
import { bindSlots } from '@server/stock/cabinets/binding';
import { addCabinet } from '@server/stock/cabinets/cabinets';
import type { DemoProduct, Workshop } from './catalogue';
import type { People } from './people';

/**
 * The products, by specification, that each belong to one story. The everyday takes leave them alone, so a story
 * finds its slot as it expects, and can freeze or reserve tools without being in anyone's way.
 */
export const storyProducts = {
  voided: 'Φ2×6×50',
  slip: 'Φ10 H7',
  transferred: 'Φ16×48×100',
  sentBack: 'M16×2 6H',
  replacedEarlier: 'Φ14×42×100',
  replaced: 'Φ10×30×100',
  handedEarlier: 'MCLNR2525M12',
  handed: 'Φ12×36×100',
  overdue: 'Φ8 H7',
  overdueMarked: 'Φ32-42',
  parkedPersonally: 'R3×12',
  parkedPublicly: 'MWLNR2020K08',
  lost: 'Φ6 H7',
  failedAudit: 'Φ6.8 5D',
  wrong: 'DNMG150408',
  shortEarlier: 'Φ5 5D',
  short: 'Φ6 直柄',
  surplus: 'A3 60°',
  orderPending: 'WNMG080404',
  orderUnderway: 'TNMG160404',
  orderShort: 'APMT1135PDER',
  orderCancelled: 'MGMN200',
  planned: 'RPMT1204MO',
  today: 'Φ8 直柄',
} as const;

type StoryProduct = keyof typeof storyProducts;

const banks = [{ name: '螺纹刀片扩展柜', x: 4, y: 2 }];

const layouts = [
  { name: '铣削1号柜', serialNumber: 'TC-M01', workshop: 'milling', takeX: 6, takeY: 6, bound: 28, serves: true },
  { name: '铣削2号柜', serialNumber: 'TC-M02', workshop: 'milling', takeX: 6, takeY: 4, bound: 23 },
  { name: '铣削2号副柜', serialNumber: 'TC-M03', workshop: 'milling', takeX: 5, takeY: 4, bound: 19, auxiliary: true },
  { name: '车削1号柜', serialNumber: 'TC-T01', workshop: 'turning', takeX: 6, takeY: 6, bound: 27, serves: true },
  { name: '车削2号柜', serialNumber: 'TC-T02', workshop: 'turning', takeX: 6, takeY: 3, bound: 23, banks },
] as const;

/** The bottom row of each workshop's first cabinet. */
const services = ['holding', 'holding', 'handover', 'newTool', 'oldTool', 'scrap'] as const;

export interface DemoSlot {
  id: number;
  cabinetId: number;
  product: DemoProduct;
  maxQty: number;
}

const bind = (work: Work, slotId: number, form: Omit<Sent<typeof slots.bind>, 'slotIds'>) =>
  bindSlots(work, slots.bind.input.parse({ slotIds: [slotId], ...form }));

async function cabinetWithSlots(work: Work, form: object) {
  const cabinetId = await addCabinet(work, cabinets.add.input.parse({ returnX: 3, returnY: 2, takeLimit: 5, ...form }));
  const rows = work.tx.selectFrom('slot').select('id').where('cabinetId', '=', cabinetId).where('side', '=', 'take');
  return { cabinetId, slotIds: (await rows.orderBy('id').execute()).map(({ id }) => id) };
}

/** The setters' own drawers: each has a product of their own and a place to park. */
async function addPersonalCabinet(work: Work, { orgIds, operators }: People, products: readonly DemoProduct[]) {
  const form = { name: '调机员个人柜', serialNumber: 'TC-P01', usage: 'personal', orgId: orgIds.milling, sort: 5 };
  const size = { takeX: 4, takeY: 2, returnX: 2, returnY: 1, returnCapacity: 2 };
  const { cabinetId, slotIds } = await cabinetWithSlots(work, { ...form, ...size });
  const own = products.filter((product) => product.form.productName === '倒角刀');
  const bound: DemoSlot[] = [];
  for (const [index, id] of slotIds.entries()) {
    const [occupantId, product] = [operators.milling[index % 4]?.id, own[index]];
    const use = product ? { productId: product.id, threshold: 1 } : { purpose: 'holding' as const, threshold: 0 };
    await bind(work, id, { occupantId, maxQty: 4, ...use });
    if (product) bound.push({ id, cabinetId, product, maxQty: 4 });
  }
  return bound;
}

/** Sets up the cabinets, and binds each of a workshop's products to one slot there. */
export async function addCabinets(work: Work, people: People, products: readonly DemoProduct[]) {
  const waiting = Object.groupBy(products, ({ workshop }) => workshop);
  const stock: DemoSlot[] = [];
  const serving = { milling: {}, turning: {} } as Record<Workshop, Record<SlotPurpose | 'cabinetId', number>>;
  let previousId = 0;

  for (const [sort, layout] of layouts.entries()) {
    const { workshop } = layout;
    const linked = 'auxiliary' in layout && { type: 'auxiliary', mainCabinetId: previousId };
    const { cabinetId, slotIds } = await cabinetWithSlots(work, {
      ...layout,
      ...linked,
      orgId: people.orgIds[workshop],
      sort,
    });
    previousId = cabinetId;

    for (const id of slotIds.slice(0, layout.bound)) {
      const product = waiting[workshop]?.shift();
      if (!product) break;
      const [maxQty, threshold] = product.consumable ? [30, 8] : product.marked ? [3, 0] : [8, 3];
      await bind(work, id, { productId: product.id, maxQty, threshold });
      stock.push({ id, cabinetId, product, maxQty });
    }
    if (!('serves' in layout)) continue;
    serving[workshop].cabinetId = cabinetId;
    for (const [index, purpose] of services.entries()) {
      serving[workshop][purpose] = slotIds.at(index - services.length) ?? 0;
      await bind(work, serving[workshop][purpose], { purpose, maxQty: 10, threshold: 0 });
    }
  }
  const personal = await addPersonalCabinet(work, people, products);
  const named = Object.entries(storyProducts).map(
    ([name, size]) => [name, found(stock.find(({ product }) => product.form.specification === size))] as const,
  );
  const reserved = new Set([...personal, ...named.map(([, slot]) => slot)].map(({ product }) => product));
  return {
    stock,
    serving,
    personal,
    storySlots: Object.fromEntries(named) as Record<StoryProduct, DemoSlot>,
    /** The slots that no story needs for itself. */
    everyday: stock.filter(({ product }) => !reserved.has(product)),
  };
}

export type Cabinets = Awaited<ReturnType<typeof addCabinets>>;
