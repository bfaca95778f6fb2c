// The shop as it physically is. Nothing here is ever read from the books.
import type { Route } from '@shared/core/api/route';
import { slots } from '@shared/stock/slots';
import { hour } from '@shared/core/time';
import type { Client } from '../../../../support/client';
import { startShop } from '../../../../support/shop';

export const slotSize = 8;

export interface Workshop {
  orgId: number;
  cabinetId: number;
  storeroomId: number;
  /** Each sees this workshop alone. */
  attendant: number;
  supervisor: number;
  workers: number[];
}

/** One product in one slot or storeroom. */
export interface Drawer {
  name: string;
  workshop: Workshop;
  place: 'slot' | 'storeroom';
  placeId: number;
  productId: number;
  marked: boolean;
  /** What really lies there: a marked piece's code, or an empty text. */
  pieces: string[];
  /** Since when it has differed from the books in a way that only a count can find. */
  unaccountedAt?: number;
}

/** A booking that somebody has to make. */
export interface Booking {
  by: number;
  route: Route;
  input: object;
  /** Where from and where to. */
  drawers: Drawer[];
  foundNoRoom?: boolean;
}

export async function startFloor() {
  const shop = await startShop({ at: '2026-01-27T08:00:00+08:00' });
  const { admin, given, clock } = shop;
  const catalogue = [
    await given.product({ productName: 'Mill', price: 100.1 }),
    await given.product({ productName: 'Insert', price: 19.99, kind: 'consumable' }),
    await given.product({ productName: 'Boring bar', price: 870.55, marked: true }),
  ];

  // South has entered the mill a second time.
  const twin = await given.product({ productName: 'Mill', price: 90.9 });

  const drawers: Drawer[] = [];
  async function addWorkshop(name: string, stocked = catalogue): Promise<Workshop> {
    const orgId = await given.org(name);
    const person = async (role: string) => (await given.user({ role, orgId })).id;
    const cabinet = await given.cabinet({ orgId, takeX: 3, takeY: 1, takeLimit: slotSize });
    const workshop = {
      orgId,
      cabinetId: cabinet.id,
      storeroomId: (await given.storeroom({ orgId })).id,
      attendant: await person('attendant'),
      supervisor: await person('supervisor'),
      workers: [await person('operator'), await person('operator')],
    };
    for (const [index, { id: productId, productName, marked }] of stocked.entries()) {
      const placeId = cabinet.takeSlots[index]?.id ?? 0;
      await admin.call(slots.bind, { slotIds: [placeId], productId, maxQty: slotSize, threshold: 1 });
      const drawer = { workshop, productId, marked: !!marked };
      drawers.push({ ...drawer, name: `${name} slot, ${productName}`, place: 'slot', placeId, pieces: [] });
      const inStore = { name: `${name} storeroom, ${productName}`, placeId: workshop.storeroomId, pieces: [] };
      if (!marked) drawers.push({ ...drawer, ...inStore, place: 'storeroom' });
    }
    return workshop;
  }
  const workshops = [await addWorkshop('North'), await addWorkshop('South', catalogue.with(0, twin))] as const;
  await shop.db.updateTable('role').set({ dataScope: '3' }).where('key', 'in', ['attendant', 'supervisor']).execute();

  const sessions = new Map<number, { client: Client; since: number }>();
  /** Signs in again when the clock has run on. */
  async function clientOf(id: number) {
    let session = sessions.get(id);
    if (!session || clock.now - session.since > 11 * hour) session = { client: await shop.as(id), since: clock.now };
    sessions.set(id, session);
    return session.client;
  }

  return {
    shop,
    clientOf,
    catalogue,
    twins: { fromId: twin.id, intoId: catalogue[0]?.id ?? 0 },
    workshops,
    drawers,
    /** Sees the whole factory. */
    manager: admin.id,
    /** What happened and is only on paper so far, the oldest first. */
    paper: [] as Booking[],
    /** Bookings of things that never happened, still to be voided. */
    mistakes: [] as { id: number; drawer: Drawer; arrived: number }[],
    /** Pieces that each person really took. */
    taken: new Map<number, number>(),
    /** Pieces that the books must show as lost in the end. */
    missing: { pieces: 0 },
  };
}

export type Floor = Awaited<ReturnType<typeof startFloor>>;
