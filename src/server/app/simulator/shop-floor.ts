// What people do at one simulated cabinet. It keeps its own count of every slot, and does only what that count allows.
import type { CabinetEvent, Layout, LayoutSlot, Opening, SlotEvent, SlotStock } from '@shared/cabinet-link/protocol';
import { availableIn, runsLow } from '@shared/stock/slot-figures';
import type { Random } from '../random';

export interface Person {
  id: number;
  may: string[];
}

/** What someone took here and still has, or has parked. */
interface Loan {
  person: number;
  product: number;
  quantity: number;
  machine?: string;
  parkedIn?: number;
}

export function shopFloor(random: Random, people: readonly Person[], machines: readonly string[]) {
  const counts = new Map<number, SlotStock>();
  const loans = new Set<Loan>();
  let faultySlot: number | undefined;

  const any = <Item>(items: readonly Item[]) => (items.length > 0 ? random.pick(items) : undefined);
  const someone = (action: string, { occupant }: LayoutSlot) =>
    any(people.filter(({ id, may }) => may.includes(action) && (occupant ?? id) === id))?.id;

  /** Counts an event into its slot. */
  function count(slotId: number, change: number, unused: boolean) {
    const stock = counts.get(slotId);
    if (!stock) return;
    const { held, onHand, room } = stock;
    counts.set(slotId, { ...stock, held: held + change, room: room - change, onHand: onHand + (unused ? change : 0) });
  }

  function plan(layout: Layout): { event: CabinetEvent; commit: () => void } | undefined {
    const at = Date.now();
    const open = layout.cabinets
      .filter(({ enabled }) => enabled)
      .flatMap(({ slots, takeLimit }) => slots.map((slot) => ({ ...slot, takeLimit, stock: counts.get(slot.id) })))
      .flatMap(({ stock, ...slot }) => (slot.enabled && stock && !stock.blocked ? [{ ...slot, ...stock }] : []));
    // A marked tool would have to be scanned.
    const stocked = open.filter(({ purpose, product }) => purpose === 'stock' && product && !product.marked);
    const loan = any([...loans]);
    const { person, product, quantity = 0 } = loan ?? {};

    function take() {
      const slot = any(stocked.filter((one) => availableIn(one) > 0));
      const taker = slot && someone('take', slot);
      if (!slot?.product || !taker) return undefined;
      const most = Math.min(availableIn(slot), slot.takeLimit, slot.product.consumable ? 4 : 2);
      const taken = {
        person: taker,
        product: slot.product.id,
        quantity: random.between(1, most),
        machine: any(machines),
      };
      const commit = () => {
        count(slot.id, -taken.quantity, true);
        if (!slot.product?.consumable) loans.add(taken);
      };
      return { event: { type: 'take', at, slot: slot.id, ...taken } as const, commit };
    }

    function load() {
      const slot = any(stocked.filter((one) => runsLow(one) && one.room && !one.planned));
      if (!slot) return undefined;
      const loaded = { product: slot.product?.id, quantity: Math.min(slot.room, 20) };
      const commit = () => count(slot.id, loaded.quantity, true);
      return { event: { type: 'load', at, slot: slot.id, ...loaded } as const, commit };
    }

    function handIn(type: 'return' | 'park') {
      const fitting = open.filter(({ side, purpose, occupant }) =>
        type === 'return'
          ? side === 'return'
          : side === 'take' && purpose === 'holding' && (occupant ?? person) === person,
      );
      const slot = any(fitting.filter(({ room }) => room >= quantity));
      if (!loan || loan.parkedIn || !slot) return undefined;
      const reason = random.pick(['scrap', 'grinding', 'changeLine'] as const);
      const commit = () => {
        count(slot.id, quantity, false);
        if (type === 'return') loans.delete(loan);
        else Object.assign(loan, { parkedIn: slot.id, machine: undefined });
      };
      const handed = { at, slot: slot.id, person, product, quantity };
      return { event: type === 'return' ? { type, ...handed, reason } : { type, ...handed }, commit };
    }

    function takeAgain() {
      const slot = loan?.parkedIn;
      if (!loan || !slot) return undefined;
      const commit = () => {
        count(slot, -quantity, false);
        loan.parkedIn = undefined;
      };
      return { event: { type: 'take', at, slot, person, product, quantity } as const, commit };
    }

    function run() {
      // A person's tools of one product are interchangeable, so only a single loan is sure to be on its machine.
      const alike = [...loans].filter((other) => other.person === person && other.product === product);
      if (!loan?.machine || alike.length > 1 || mixed.has(`${person} ${product}`)) return undefined;
      const event = { type: 'runTime', at, machine: loan.machine, product, seconds: random.between(60, 900) } as const;
      return { event, commit: () => undefined };
    }

    function fault() {
      const slot = faultySlot ?? any(stocked)?.id;
      const active = faultySlot === undefined;
      const event = { type: 'fault', at, code: 'door-stuck', slot, active } as const;
      return slot ? { event, commit: () => void (faultySlot = active ? slot : undefined) } : undefined;
    }

    const roll = random.between(1, 100);
    if (roll <= (faultySlot ? 15 : 1)) return fault();
    if (roll <= 25) return load() ?? take();
    if (roll <= 55) return takeAgain() ?? handIn('return') ?? take();
    if (roll <= 62) return handIn('park') ?? take();
    if (roll <= 68) return run() ?? take();
    return take() ?? load();
  }

  /** The people and products of which several loans have been out at once. */
  const mixed = new Set<string>();
  function noteMixed() {
    const keys = [...loans].map(({ person, product }) => `${person} ${product}`);
    for (const key of keys) if (keys.indexOf(key) !== keys.lastIndexOf(key)) mixed.add(key);
  }

  return {
    counts,
    recount: (stock: readonly SlotStock[]) => stock.forEach((slot) => counts.set(slot.slot, slot)),
    /** Something that could happen now. It counts once it is committed. */
    next(layout: Layout) {
      noteMixed();
      return plan(layout);
    },
    /** The person at the door moves exactly what the console has booked. */
    opened({ opening, slot, change, report }: Opening, layout: Layout | undefined): SlotEvent | undefined {
      const door = layout?.cabinets.flatMap(({ slots }) => slots).find(({ id }) => id === slot);
      count(slot, change, door?.side === 'take' && (door.purpose === 'stock' || door.purpose === 'newTool'));
      return report ? { type: report, at: Date.now(), slot, opening, quantity: Math.abs(change) } : undefined;
    },
  };
}
