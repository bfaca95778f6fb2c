// Production as the rules describe it, worked out afresh from what was booked. It shares no code with the server.

interface Report {
  id: number;
  planId: number;
  machineId: number;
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

export interface Plan {
  id: number;
  operation: number;
  quantity: number;
  machineId: number;
  /** The clock stands still, so all work that ended by now was done before any move. */
  firstMachineId: number;
}

export interface Order {
  id: number;
  quantity: number;
  stepIds: number[];
  stopped?: 'paused' | 'finished' | 'cancelled';
  plans: Plan[];
  reports: Report[];
  bookings: Booking[];
  heldLots: number[];
  /** Each operation's good pieces when the quantity was last lowered. */
  madeAtCut?: number[];
}

export interface PartRequest {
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

function neededAt(order: Order, operation: number) {
  const scrappedLater = sum(standing(order.reports), (report) => (report.operation > operation ? report.scrap : 0));
  return order.quantity + scrappedLater + balanceOf(order).rejected;
}

export const mostAt = (order: Order, operation: number) =>
  Math.max(
    neededAt(order, operation) + Math.floor((order.quantity * percentOver) / 100),
    order.madeAtCut?.[operation] ?? 0,
  );

/** Whether its quantities make sense. A booking or a void is allowed exactly if they still do afterwards. */
export const addsUp = (order: Order) =>
  lotsOf(order).every((lotId) => Object.values(readyIn(order, lotId)).every((pieces) => pieces >= 0)) &&
  order.stepIds.every((_, at) => waitingFor(order, at) >= 0 && madeAt(order, at).good <= mostAt(order, at));

/** The most pieces of a lot that were past inspection, or in rework, at any one time. */
export const everInspected = (order: Order, lotId: number) =>
  Math.max(
    0,
    ...order.bookings.map((_, index) => {
      const { reported, awaiting } = balanceOf({ ...order, bookings: order.bookings.slice(0, index + 1) }, lotId);
      return reported - awaiting;
    }),
  );

export function madeOn({ reports }: Order, planId: number) {
  const own = standing(reports).filter((report) => report.planId === planId);
  return { good: sum(own, ({ good }) => good), scrap: sum(own, ({ scrap }) => scrap) };
}

const isOpen = (order: Order) => ![3, 5].includes(statusOf(order));
const plansAt = ({ plans }: Order, operation: number) => plans.filter((plan) => plan.operation === operation);
const unmadeOn = (order: Order, { id, quantity }: Plan) => Math.max(quantity - madeOn(order, id).good, 0);

/** How many of the pieces planned at an operation do not exist: never made, or scrapped further on. */
function missingAt(order: Order, operation: number) {
  const planned = sum(plansAt(order, operation), ({ quantity }) => quantity);
  const existing = sum(order.stepIds.slice(operation + 1), (id) => waitingFor(order, order.stepIds.indexOf(id)));
  return Math.min(planned, order.quantity) - existing - goodPartsOf(order);
}

export const goodPartsOf = (order: Order) => balanceOf(order).reported - balanceOf(order).rejected;

/** No plan's time is ever up here, and all end together, so the newest of an operation makes up for what is lost. */
export function toRemake(order: Order, plan: Plan) {
  const beside = plansAt(order, plan.operation);
  if (!isOpen(order) || plan !== beside.at(-1)) return 0;
  return Math.max(missingAt(order, plan.operation) - sum(beside, (one) => unmadeOn(order, one)), 0);
}

export const isDone = (order: Order, plan: Plan) => unmadeOn(order, plan) + toRemake(order, plan) === 0;

export const shortBy = (order: Order) =>
  isOpen(order) && plansAt(order, 0).every((plan) => unmadeOn(order, plan) === 0)
    ? Math.max(missingAt(order, 0), 0)
    : 0;

export const unplanned = (order: Order) =>
  [2, 4].includes(statusOf(order))
    ? Math.max(
        0,
        ...order.stepIds.map(
          (_, at) =>
            order.quantity - sum(plansAt(order, at), (plan) => madeOn(order, plan.id).good + unmadeOn(order, plan)),
        ),
      )
    : 0;

/** A lower quantity takes one piece at a time from the plans, until they have no more to make than is needed. */
export function changeQuantity(order: Order, quantity: number) {
  const isLower = quantity < order.quantity;
  order.quantity = quantity;
  if (!isLower) return;
  order.madeAtCut = order.stepIds.map((_, at) => madeAt(order, at).good);
  const hasReports = (plan: Plan) => order.reports.some(({ planId }) => planId === plan.id);
  for (const [at, made] of order.madeAtCut.entries()) {
    const plans = plansAt(order, at).toReversed();
    const isTooMuch = () => sum(plans, (plan) => unmadeOn(order, plan)) > Math.max(neededAt(order, at) - made, 0);
    if (!isTooMuch()) continue;
    for (const plan of plans) plan.quantity = Math.max(plan.quantity, madeOn(order, plan.id).good);
    while (isTooMuch()) {
      const open = plans.filter((plan) => unmadeOn(order, plan) > 0 && plan.quantity > Number(hasReports(plan)));
      const next = open.find((plan) => !hasReports(plan)) ?? open.find(({ id }) => !madeOn(order, id).good) ?? open[0];
      if (!next) break;
      next.quantity -= 1;
    }
  }
  order.plans = order.plans.filter((plan) => plan.quantity > 0);
}
