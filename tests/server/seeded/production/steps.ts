// Every action of production, with the model's verdict on it. About a third of the quantities are too high on purpose.
import type { Route } from '@shared/core/api/route';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { planning } from '@shared/production/planning';
import { reporting } from '@shared/production/reporting';
import { partRequestActions } from '@shared/production/part-request-actions';
import type { Random } from '../random';
import * as model from './model';
import type { Booking, Order, PartRequest } from './model';

export interface Step {
  kind: string;
  route: Route;
  input: object;
  allowed: boolean;
  weight: number;
  /** Brings the model up to date, given the server's answer. */
  apply: (answer) => unknown;
}

export interface Scene {
  random: Random;
  partRequests: PartRequest[];
  demand: () => { partId: number; dueDate: string };
  assignment: () => { machineId: number; operatorId: number; startAt: string; endAt: string };
  hours: () => { startAt: string; endAt: string };
  /** Longer before the plans than work may begin. */
  longAgo: { startAt: string; endAt: string };
  stepIdsOf: (orderId: number) => Promise<number[]>;
}

const reason = 'Because';
const inWork = (order: Order) => [2, 4].includes(model.statusOf(order));
const isOpen = (order: Order) => inWork(order) || model.statusOf(order) === 1;
const aboutAsMany = ({ pick, between }: Random, ready: number) =>
  Math.max(1, pick([ready, between(1, ready), ready + 1]));

/** For a change that the quantities decide on. */
function tried(order: Order, change: (order: Order, answer) => unknown) {
  const after = structuredClone(order);
  change(after, { id: 0, lotId: 0 });
  return { addsUp: model.addsUp(after), after, apply: (answer) => change(order, answer) };
}

async function becomeOrder({ stepIdsOf }: Scene, partRequest: PartRequest, { id }: { id: number }) {
  const empty = { plans: [], reports: [], bookings: [], heldLots: [] };
  partRequest.status = 'accepted';
  partRequest.order = { id, quantity: partRequest.quantity, stepIds: await stepIdsOf(id), ...empty };
}

export function newPartRequest(scene: Scene): Step {
  const { random, partRequests, demand } = scene;
  const [quantity, accept] = [random.pick([3, 20, 40]), random.chance(0.3)];
  async function apply({ id, order }) {
    const partRequest: PartRequest = { id, quantity, status: 'waiting' };
    partRequests.push(partRequest);
    if (accept) await becomeOrder(scene, partRequest, order);
  }
  const input = { ...demand(), quantity, accept };
  return { kind: 'add', route: partRequestActions.add, input, allowed: true, weight: 1, apply };
}

export function partRequestSteps(scene: Scene, partRequest: PartRequest): Step[] {
  const { demand, random } = scene;
  const { id, status } = partRequest;
  const step = (kind: string, from: string[], weight: number, apply: Step['apply'], more = {}): Step => {
    const input = { id, reason, ...more };
    return { kind, route: partRequestActions[kind], input, allowed: from.includes(status), weight, apply };
  };
  const becomes = (next: PartRequest['status']) => () => (partRequest.status = next);
  const quantity = random.between(1, 30);
  return [
    step('accept', ['waiting'], 6, (order) => becomeOrder(scene, partRequest, order)),
    step('sendBack', ['waiting'], 2, becomes('sentBack')),
    step('resubmit', ['sentBack'], 4, becomes('waiting')),
    step('withdraw', ['waiting', 'sentBack'], 1, becomes('withdrawn')),
    step('edit', ['waiting', 'sentBack'], 1, () => (partRequest.quantity = quantity), { ...demand(), quantity }),
  ];
}

export function orderSteps({ random }: Scene, partRequest: PartRequest, order: Order): Step[] {
  const step = (kind: string, allowed: boolean, weight: number, stopped: Order['stopped'], why = reason): Step => {
    const apply = () => (order.stopped = stopped);
    return { kind, route: orderActions[kind], input: { id: order.id, reason: why }, allowed, weight, apply };
  };
  const hasOutput = model.standing(order.reports).length > 0;
  const { inspect, reworked, stockIn } = model.readyIn(order);
  const canFinish = inWork(order) && hasOutput && inspect + reworked + stockIn === 0;
  const isWhole = model.balanceOf(order).stocked >= order.quantity;
  function removed() {
    partRequest.status = order.stopped === 'cancelled' ? 'withdrawn' : 'waiting';
    partRequest.order = undefined;
  }
  const made = model.goodPartsOf(order);
  const quantity = Math.max(1, random.pick([made - 1, made, random.between(made, made + 30), order.quantity]));
  function changed() {
    partRequest.quantity = quantity;
    model.changeQuantity(order, quantity);
  }
  return [
    {
      ...step('change', isOpen(order) && quantity !== order.quantity && quantity >= made, 1, undefined),
      input: { id: order.id, quantity, reason },
      apply: changed,
    },
    random.chance(0.5)
      ? step('finish', canFinish, 2, 'finished')
      : step('finish', canFinish && isWhole, 2, 'finished', ''),
    step('reopen', order.stopped === 'finished', 0.3, undefined),
    step('pause', !order.stopped, 0.4, 'paused'),
    step('resume', order.stopped === 'paused', 6, undefined),
    step('cancel', isOpen(order) && !hasOutput, 0.3, 'cancelled'),
    { ...step('remove', order.reports.length === 0, 0.3, undefined), apply: removed },
  ];
}

export function planSteps({ random, assignment }: Scene, order: Order): Step[] {
  const roomAt = (operation: number) =>
    model.mostAt(order, operation) -
    model.sum(order.plans, (plan) => (plan.operation === operation ? plan.quantity : 0));
  const adding = order.stepIds.map((stepId, operation): Step => {
    const [quantity, place] = [aboutAsMany(random, roomAt(operation)), assignment()];
    const { machineId } = place;
    return {
      kind: 'plan',
      route: planning.add,
      input: { orderId: order.id, plans: [{ stepId, quantity, ...place }] },
      allowed: isOpen(order) && quantity <= roomAt(operation),
      weight: model.isPlanned(order) ? 0.5 : 5,
      apply: ({ ids }) => order.plans.push({ id: ids[0], operation, quantity, machineId, firstMachineId: machineId }),
    };
  });
  const plan = random.pick(order.plans);
  if (!plan) return adding;

  const most = plan.quantity + Math.max(roomAt(plan.operation), 0);
  const [quantity, moved] = [aboutAsMany(random, most), assignment()];
  const without = tried(order, (one) => (one.plans = one.plans.filter(({ id }) => id !== plan.id)));
  const isNeeded = model.standing(order.reports).length > 0 && !model.isPlanned(without.after);
  return [
    ...adding,
    {
      kind: 'replan',
      route: planning.edit,
      input: { id: plan.id, quantity, ...moved },
      allowed: isOpen(order) && quantity <= most,
      weight: 0.5,
      apply: () => Object.assign(plan, { quantity, machineId: moved.machineId }),
    },
    {
      kind: 'unplan',
      route: planning.remove,
      input: { id: plan.id },
      allowed: isOpen(order) && !isNeeded && !order.reports.some(({ planId }) => planId === plan.id),
      weight: 0.5,
      apply: without.apply,
    },
  ];
}

function correction({ random, assignment }: Scene, order: Order, report: Order['reports'][number]): Step {
  const { id, lotId, operation, voided } = report;
  const good = random.pick([0, random.between(0, report.good), report.good, report.good + random.between(1, 3)]);
  const scrap = random.pick([report.scrap, report.scrap, random.between(0, 3)]);
  const machineId = random.pick([report.machineId, report.machineId, assignment().machineId]);
  const isFinal = operation === order.stepIds.length - 1;
  const { addsUp, apply } = tried(order, (one, answer) => {
    const formed = lotId === null && isFinal && good > 0 ? answer.lotId : lotId;
    Object.assign(one.reports.find((it) => it.id === id) ?? {}, { good, scrap, machineId, lotId: formed });
  });
  const differs = good !== report.good || scrap !== report.scrap || machineId !== report.machineId;
  const keepsLot = lotId === null || good >= model.everInspected(order, lotId);
  const statusAllows = inWork(order) || (order.stopped === 'finished' && (!isFinal || good === report.good));
  return {
    kind: 'correctReport',
    route: reporting.correct,
    input: { id, good, scrap, machineId, reason },
    allowed: !voided && differs && good + scrap > 0 && statusAllows && keepsLot && addsUp,
    weight: 1,
    apply,
  };
}

export function reportSteps(scene: Scene, order: Order): Step[] {
  const { random, hours, assignment, longAgo } = scene;
  const reports = order.plans.map(({ id: planId, operation, firstMachineId }): Step => {
    const named = random.chance(0.3) ? assignment().machineId : undefined;
    const scrap = random.pick([0, 0, 1, 2]);
    const room = model.mostAt(order, operation) - model.madeAt(order, operation).good;
    const good =
      scrap > 0 && random.chance(0.2)
        ? 0
        : aboutAsMany(random, Math.min(room, model.waitingFor(order, operation) - scrap));
    const { addsUp, apply } = tried(order, (one, { id, lotId }) =>
      one.reports.push({
        id,
        planId,
        machineId: named ?? firstMachineId,
        operation,
        good,
        scrap,
        lotId: operation === one.stepIds.length - 1 && good > 0 ? lotId : null,
      }),
    );
    const [input, allowed] = [
      { planId, good, scrap, machineId: named, ...hours() },
      model.statusOf(order) === 2 && addsUp,
    ];
    if (allowed && random.chance(0.05))
      return {
        kind: 'report too early',
        route: reporting.report,
        input: { ...input, ...longAgo },
        allowed: false,
        weight: 1,
        apply,
      };
    return { kind: 'report', route: reporting.report, input, allowed, weight: 3, apply };
  });
  const voids = random.some(order.reports, 2).map(({ id, lotId, voided }): Step => {
    const { addsUp, apply } = tried(order, (one) =>
      Object.assign(one.reports.find((it) => it.id === id) ?? {}, { voided: true }),
    );
    const isBookedOn = model.standing(order.bookings).some((booking) => booking.lotId === lotId);
    const allowed = inWork(order) && !voided && !isBookedOn && addsUp;
    return { kind: 'voidReport', route: reporting.void, input: { id, reason }, allowed, weight: 0.7, apply };
  });
  return [...reports, ...voids, ...random.some(order.reports, 2).map((report) => correction(scene, order, report))];
}

export function booking(order: Order, entry: Omit<Booking, 'id'>): Step {
  const { kind, lotId, quantity } = entry;
  const { addsUp, apply } = tried(order, (one, answer) =>
    one.bookings.push({ ...entry, id: answer.id ?? answer.ids[0] }),
  );
  const more = { defects: ['burr'], location: 'A-1', customer: 'Acme', deliveryNote: `DN-${order.id}` };
  const input = { ...entry, ...more, lines: [{ lotId, quantity }] };
  const allowed = addsUp && (kind === 'ship' ? !order.heldLots.includes(lotId) : inWork(order));
  return { kind, route: lotActions[kind], input, allowed, weight: 4, apply };
}

export function holding(order: Order, lotId: number, kind: 'hold' | 'release'): Step {
  const others = order.heldLots.filter((id) => id !== lotId);
  return {
    kind,
    route: lotActions[kind],
    input: { lotId, reason },
    allowed: order.heldLots.includes(lotId) === (kind === 'release'),
    weight: kind === 'hold' ? 0.3 : 1,
    apply: () => (order.heldLots = kind === 'hold' ? [...others, lotId] : others),
  };
}

const voidRoutes = {
  inspect: lotActions.voidQuality,
  reworked: lotActions.voidQuality,
  stockIn: lotActions.voidStockIn,
  ship: lotActions.voidShipment,
};

export function lotSteps({ random }: Scene, order: Order): Step[] {
  const bookings = random.some(model.lotsOf(order), 3).flatMap((lotId) => {
    const ready = model.readyIn(order, lotId);
    const quantity = aboutAsMany(random, ready.inspect);
    const rework = random.pick([0, random.between(0, quantity)]);
    const rejected = random.pick([0, random.between(0, Math.min(quantity - rework, 3))]);
    return [
      booking(order, { lotId, kind: 'inspect', quantity, accepted: quantity - rework - rejected, rework, rejected }),
      ...(['reworked', 'stockIn', 'ship'] as const).map((kind) =>
        booking(order, { lotId, kind, quantity: aboutAsMany(random, ready[kind]) }),
      ),
      holding(order, lotId, random.pick(['hold', 'release'])),
    ];
  });
  const voids = random.some(order.bookings, 4).map(({ id, kind, voided }): Step => {
    const { addsUp, apply } = tried(order, (one) =>
      Object.assign(one.bookings.find((it) => it.id === id) ?? {}, { voided: true }),
    );
    const allowed = !voided && addsUp && (kind === 'ship' || inWork(order));
    return { kind: `void ${kind}`, route: voidRoutes[kind], input: { id, reason }, allowed, weight: 1, apply };
  });
  return [...bookings, ...voids];
}
