import { slots } from '@shared/stock/slots';
import type { Client } from '../../../support/client';
import { startShop } from '../../../support/shop';

export interface Person {
  id: number;
  userName: string;
}

/** A crib so small that its slots fill up, its stock runs out, and its people get in each other's way. */
export async function startWorld() {
  const shop = await startShop({ at: '2026-01-27T08:00:00+08:00' });
  const { admin, given, clock } = shop;
  const keeper: Person = await given.user({ role: 'admin', userName: 'keeper' });
  // Decides, and does nothing else, so that no entry is ever their own.
  const auditor: Person = await given.user({ role: 'admin', userName: 'auditor' });
  const ann: Person = await given.user({ role: 'operator', userName: 'ann' });
  const bo: Person = await given.user({ role: 'operator', userName: 'bo' });

  const catalogue = [
    await given.product({ productName: 'Mill', price: 100.1 }),
    await given.product({ productName: 'Boring bar', price: 870.55, marked: true }),
    await given.product({ productName: 'Insert', price: 19.99, kind: 'consumable' }),
    await given.product({ productName: 'Drill', price: 33.33, auditExempt: true }),
    await given.product({ productName: 'Holder', price: 640.4, kind: 'lent' }),
  ];
  const takeLimit = 3;
  const common = await given.cabinet({ takeX: 11, takeY: 1, returnX: 2, returnCapacity: 4, takeLimit });
  const personal = await given.cabinet({ usage: 'personal', takeX: 2, takeY: 1, returnCapacity: 2, takeLimit });
  const bindings = [
    ...catalogue.map(({ id }) => ({ productId: id, maxQty: 8 })),
    ...(['holding', 'handover', 'newTool', 'oldTool', 'scrap'] as const).map((purpose) => ({ purpose, maxQty: 4 })),
    { maxQty: 0 },
    { productId: catalogue[0]?.id, maxQty: 4, occupantId: ann.id },
    { purpose: 'holding' as const, maxQty: 2, occupantId: ann.id },
  ];
  for (const [index, { id }] of [...common.takeSlots, ...personal.takeSlots].entries())
    await admin.call(slots.bind, { slotIds: [id], threshold: 0, maxQty: 0, ...bindings[index] });

  const sessions = new Map<number, { client: Client; since: number }>();
  /** Signs in again when the clock has run on. */
  async function clientOf({ id }: Person) {
    let session = sessions.get(id);
    if (!session || clock.now - session.since > 11 * 3_600_000)
      session = { client: await shop.as(id), since: clock.now };
    sessions.set(id, session);
    return session.client;
  }

  return {
    shop,
    clientOf,
    keeper,
    auditor,
    workers: [ann, bo, keeper] as const,
    catalogue,
    takeLimit,
    cabinetIds: [common.id, personal.id] as const,
    /** The one slot whose purpose changes. */
    spareSlotId: common.takeSlots.at(-1)?.id,
    storeroomIds: [(await given.storeroom()).id, (await given.storeroom()).id] as const,
    machineId: (await given.machine()).id,
  };
}

export type World = Awaited<ReturnType<typeof startWorld>>;
