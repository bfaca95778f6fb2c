// Production as the rules describe it, worked out afresh from what was booked. It shares no code with the server.

interface Report {
  id: number;
  planId: number;
  operation: number;
  good: number;
  scrap: number;
  lotId: number | null;
  voided?: boolean;
}

export interface Booking {
  id: number;
  lotId: number;
  kind: 'inspect' | 'reworked' | 'stockIn' | 'ship';
  quantity: number;
  accepted?: number;
  rework?: number;
  rejected?: number;
  voided?: boolean;
}

export interface Order {
  id: number;
  quantity: number;
  stepIds: number[];
  stopped?: 'paused' | 'finished' | 'cancelled';
  plans: { id: number; operation: number; quantity: number }[];
  reports: Report[];
  bookings: Booking[];
  heldLots: number[];
}

export interface WorkOrder {
  id: number;
  quantity: number;
  status: 'waiting' | 'sentBack' | 'accepted' | 'withdrawn';
  order?: Order;
}

const percentOver = 5;

export const sum = <Item>(items: readonly Item[], of: (item: Item) => number | undefined) =>
  items.reduce((total, item) => total + (of(item) ?? 0), 0);
export const standing = <Item extends { voided?: boolean }>(items: Item[]) => items.filter(({ voided }) => !voided);
export const lotsOf = (order: Order) => order.reports.flatMap(({ lotId }) => lotId ?? []);
export const isPlanned = ({ stepIds, plans }: Order) =>
  stepIds.every((_, operation) => plans.some((plan) => plan.operation === operation));

export const statusOf = (order: Order) =>
  order.stopped ? { finished: 3, paused: 4, cancelled: 5 }[order.stopped] : isPlanned(order) ? 2 : 1;

/** Of one lot, or of all the order's. */
export function balanceOf({ reports, bookings }: Order, only?: number) {
  const counts = ({ lotId }: Report | Booking) => lotId !== null && (only === undefined || lotId === only);
  const booked = standing(bookings).filter(counts);
  const total = (kind: Booking['kind']) => sum(booked, (one) => (one.kind === kind ? one.quantity : 0));
  const reported = sum(standing(reports).filter(counts), ({ good }) => good);
  return {
    reported,
    awaiting: reported - total('inspect') + total('reworked'),
    rework: sum(booked, ({ rework }) => rework) - total('reworked'),
    accepted: sum(booked, ({ accepted }) => accepted),
    rejected: sum(booked, ({ rejected }) => rejected),
    stocked: total('stockIn'),
    shipped: total('ship'),
  };
}

export function readyIn(order: Order, lotId?: number) {
  const { awaiting, rework, accepted, stocked, shipped } = balanceOf(order, lotId);
  return { inspect: awaiting, reworked: rework, stockIn: accepted - stocked, ship: stocked - shipped };
}

export function madeAt({ reports }: Order, operation: number) {
  const own = standing(reports).filter((report) => report.operation === operation);
  return { good: sum(own, ({ good }) => good), scrap: sum(own, ({ scrap }) => scrap) };
}

export function waitingFor(order: Order, operation: number) {
  const { good, scrap } = madeAt(order, operation);
  return operation === 0 ? Infinity : madeAt(order, operation - 1).good - good - scrap;
}

export function mostAt(order: Order, operation: number) {
  const scrappedLater = sum(standing(order.reports), (report) => (report.operation > operation ? report.scrap : 0));
  return order.quantity + Math.floor((order.quantity * percentOver) / 100) + scrappedLater + balanceOf(order).rejected;
}

/** Whether its quantities make sense. A booking or a void is allowed exactly if they still do afterwards. */
export const addsUp = (order: Order) =>
  lotsOf(order).every((lotId) => Object.values(readyIn(order, lotId)).every((pieces) => pieces >= 0)) &&
  order.stepIds.every((_, at) => waitingFor(order, at) >= 0 && madeAt(order, at).good <= mostAt(order, at));
