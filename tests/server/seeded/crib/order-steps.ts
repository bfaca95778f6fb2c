// Work orders. Their steps are read off the state table, so a new action needs an input here before this compiles.
import type { Sent } from '@shared/core/api/route';
import { movements } from '@shared/crib/movements';
import { newOrders } from '@shared/crib/new-orders';
import { isOpenOrder, cabinetOrderFlow, type CabinetOrderAction, type CabinetOrderType } from '@shared/crib/order-flow';
import { orderSteps, scanOrder } from '@shared/crib/order-steps';
import type { Cell } from '../coverage';
import { isOpen, roomIn, rowOf, takesReturns, type Order } from './state';
import { call, inYuan, type Generator, type Generators, type Scene, type Step } from './step';

const types = Object.keys(cabinetOrderFlow) as CabinetOrderType[];
const cellOf = (type: CabinetOrderType, from: string, action: string, to: string): Cell => [
  `${type} ${from}`,
  action,
  `${type} ${to}`,
];

export const orderCells = types.flatMap((type) => [
  cellOf(type, 'none', 'add', 'pending'),
  ...Object.entries(cabinetOrderFlow[type]).flatMap(([from, cells]) =>
    Object.entries(cells).map(([action, to]) => cellOf(type, from, action, to)),
  ),
]);

const heading = ({ random, workers }: Scene, notId?: number | null) => ({
  name: 'Order',
  receiverId: random.pick(workers.filter(({ id }) => id !== notId))?.id ?? 0,
});

const creators: Record<CabinetOrderType, (scene: Scene) => Step | undefined> = {
  replenish(scene) {
    const { random } = scene;
    const open = scene.orders.filter(({ type, status }) => type === 'replenish' && isOpenOrder(status));
    const isOnOrder = (id: number) =>
      scene.orderLines.some(({ slotId, workOrderId }) => slotId === id && open.some((one) => one.id === workOrderId));
    const unplanned = scene.stockSlots.filter((slot) => slot.planned === 0 && roomIn(slot) > 0 && !isOnOrder(slot.id));
    const lines = random
      .some(unplanned, 2)
      .map((slot) => ({ slotId: slot.id, quantity: random.between(1, roomIn(slot)) }));
    if (lines.length === 0) return;
    const input = { ...heading(scene), lines, storeroomId: random.maybe(scene.storeroom(), 0.3) };
    return call(scene.keeper, newOrders.replenish, input, { outcome: 'done' });
  },

  replace(scene) {
    const { random } = scene;
    const [fresh] = scene.someTools(['unused'], ({ place }) => place === 'slot') ?? [];
    if (!fresh) return;
    const [old] =
      scene.someTools(['inUse'], ({ productId }) => productId === fresh.productId || random.chance(0.3)) ?? [];
    if (!old && scene.productOf(fresh).kind !== 'consumable') return;
    return call(scene.keeper, newOrders.replace, {
      ...heading(scene),
      holderId: old?.holderId,
      newSlotId: fresh.placeId ?? 0,
      productId: fresh.productId,
      oldToolId: old?.id,
      reason: random.pick(['scrap', 'grinding', 'changeLine'] as const),
    });
  },

  handOver(scene) {
    const tools = scene.someTools(['inUse'], undefined, 2);
    const slot = tools && scene.slotFor(tools, 'personalStorage');
    if (!tools || !slot) return;
    const [{ productId, holderId }] = tools;
    const lines = scene.codesOf(tools)?.map((code) => ({ productId, quantity: 1, code })) ?? [
      { productId, quantity: tools.length },
    ];
    const input = { ...heading(scene, holderId), holderId: holderId ?? 0, slotId: slot.id, lines };
    return call(scene.keeper, newOrders.handOver, input);
  },

  collect(scene) {
    const { random } = scene;
    const cabinetId = random.pick(scene.cabinetIds);
    const full = scene.slots.filter((slot) => slot.cabinetId === cabinetId && takesReturns(slot) && slot.held > 0);
    const lines = random.some(full, 2).map(({ id }) => ({ slotId: id }));
    if (lines.length === 0) return;
    const scrapSlotId = random.maybe(scene.slots.find((slot) => slot.purpose === 'scrap' && isOpen(slot))?.id);
    return call(scene.keeper, newOrders.collect, {
      ...heading(scene),
      cabinetId,
      storeroomId: scene.storeroom(),
      scrapSlotId,
      lines,
    });
  },
};

const create =
  (type: CabinetOrderType): Generator =>
  (scene) => {
    if (scene.orders.filter((order) => order.type === type && isOpenOrder(order.status)).length > 1) return;
    const step = creators[type](scene);
    return step && { ...step, cell: cellOf(type, 'none', 'add', 'pending') };
  };

const lineOf = ({ random, orderLines }: Scene, { id }: Order) =>
  rowOf(orderLines, random.pick(orderLines.filter(({ workOrderId }) => workOrderId === id))?.id ?? 0);

type Rest<Action extends CabinetOrderAction> = Omit<Sent<(typeof orderSteps)[Action]>, 'id'>;
type Part<Action extends CabinetOrderAction> = Partial<Step> & { rest?: Rest<Action> };
const receiving = ({ personOf }: Scene, { receiverId }: Order) => ({ by: personOf(receiverId) });
const always = { outcome: 'done' } as const;

/** Who takes each step, with what input. The keeper, unless it says. */
const parts: { [Action in CabinetOrderAction]: (scene: Scene, order: Order) => Part<Action> } = {
  reassign: (scene, { receiverId }) => ({ rest: { receiverId: heading(scene, receiverId).receiverId } }),
  accept: (scene, order) => ({ ...receiving(scene, order), ...always }),
  start: (scene, order) => ({ ...receiving(scene, order), ...always }),
  load(scene, order) {
    const { random } = scene;
    const { id: lineId, quantity, productId } = lineOf(scene, order);
    const source = random.pick(['storeroom', 'supplier'] as const);
    // Naming a price or another storeroom takes more than an operator's rights.
    const may = order.receiverId === scene.keeper.id;
    const fen = may && source === 'supplier' ? random.maybe(scene.price()) : undefined;
    const storeroomId = may && source === 'storeroom' ? random.maybe(scene.storeroom()) : undefined;
    const rest = { lineId, quantity: random.between(1, quantity), source, storeroomId, price: inYuan(fen) };
    return { ...receiving(scene, order), rest, prices: { [productId ?? 0]: fen } };
  },
  collect: (scene, order) => ({
    ...receiving(scene, order),
    rest: { lineId: lineOf(scene, order).id, counted: scene.random.maybe(scene.random.between(0, 3)) },
  }),
  takeNew: receiving,
  depositOld(scene, order) {
    const { random } = scene;
    const oldCode = random.maybe(
      scene.someTools(['inUse'], ({ holderId }) => holderId === order.holderId)?.[0].code,
      0.3,
    );
    return { ...receiving(scene, order), rest: random.chance(0.2) ? { missing: true } : { oldCode } };
  },
  deposit: ({ personOf, keeper }, { holderId }) => ({ by: holderId ? personOf(holderId) : keeper }),
  pickUp: receiving,
  finish: (scene, order) => ({ ...receiving(scene, order), ...always }),
  settle: (_scene, { abnormalCause }) => ({ outcome: abnormalCause ? 'refused' : 'done' }),
  cancel: () => always,
  terminate: () => ({ rest: { reason: 'Machine down' }, ...always }),
  flag: (_scene, { abnormalCause, type, status }) => ({
    rest: { reason: 'Looks odd' },
    aim: cellOf(type, status, 'clearFlag', status),
    outcome: abnormalCause ? 'refused' : 'done',
  }),
  clearFlag: (_scene, { abnormalCause }) => ({ outcome: abnormalCause ? 'done' : 'refused' }),
  renewCode: () => always,
};

export const orderActionNames = Object.keys(parts) as CabinetOrderAction[];

export function orderStep(scene: Scene, order: Order, action: CabinetOrderAction): Step {
  const { rest, ...part } = parts[action](scene, order);
  const { id, type, status } = order;
  const to = cabinetOrderFlow[type][status][action];
  const step = { by: scene.keeper, route: orderSteps[action], input: { id, ...rest }, ...part };
  return to ? { ...step, orderId: id, cell: cellOf(type, status, action, to) } : { ...step, outcome: 'refused' };
}

const advance =
  (...actions: CabinetOrderAction[]): Generator =>
  (scene) =>
    scene.orders
      .flatMap((order) =>
        actions
          .filter((action) => cabinetOrderFlow[order.type][order.status][action])
          .map((action) => orderStep(scene, order, action)),
      )
      .filter(({ outcome }) => outcome !== 'refused');

/** A cancelled order cannot be flagged, so it has a flag to clear only if it brought one along. */
const flagThenCancel: Generator = (scene) =>
  scene.orders
    .filter(({ status }) => status === 'pending' || status === 'received')
    .map((order) => ({
      ...orderStep(scene, order, order.abnormalCause ? 'cancel' : 'flag'),
      aim: cellOf(order.type, 'cancelled', 'clearFlag', 'cancelled'),
    }));

/** Only a void flags a settled order. */
const voidWhenSettled: Generator = ({ orders, latest, keeper }) =>
  orders
    .filter(({ status, abnormalCause }) => status === 'settled' && !abnormalCause)
    .flatMap((order) => {
      const last = latest.find(
        ({ documentKind, documentId }) => documentKind === 'workOrder' && documentId === order.id,
      );
      if (!last || last.action === 'void' || last.action === 'dropPlan') return [];
      const aim = cellOf(order.type, 'settled', 'clearFlag', 'settled');
      return call(keeper, movements.void, { id: last.id, note: 'Never done' }, { aim });
    });

/** That void needs a movement that is still the latest, so an order that has just booked one is hurried to its end. */
const hurryToSettle: Generator = (scene) =>
  scene.orders
    .filter(({ status }) => status === 'underway' || status === 'finished')
    .filter(({ id }) => scene.latest.some((one) => one.documentKind === 'workOrder' && one.documentId === id))
    .flatMap((order) => {
      const actions = order.abnormalCause ? (['clearFlag'] as const) : onward;
      return actions
        .filter((action) => cabinetOrderFlow[order.type][order.status][action])
        .map((action) => ({
          ...orderStep(scene, order, action),
          aim: cellOf(order.type, 'settled', 'clearFlag', 'settled'),
        }))
        .filter(({ outcome }) => outcome !== 'refused');
    });

const scan: Generator = (scene) => {
  const order = scene.random.pick(
    scene.orders.filter(({ status, qrExpiresAt }) => isOpenOrder(status) && qrExpiresAt > scene.now),
  );
  return order && call(scene.personOf(order.receiverId), scanOrder, { token: order.qrCode }, always);
};

const aside: CabinetOrderAction[] = ['reassign', 'flag', 'clearFlag', 'renewCode'];
const ending: CabinetOrderAction[] = ['cancel', 'terminate'];
const onward = orderActionNames.filter((action) => !aside.includes(action) && !ending.includes(action));

export const workOrderSteps: Generators = {
  ...Object.fromEntries(types.map((type) => [`new order, ${type}`, [1.2, create(type)]])),
  'carry out an order': [14, advance(...onward)],
  'attend to an order': [3, advance(...aside)],
  'end an order early': [1.2, advance(...ending)],
  'cancel a flagged order': [0.2, flagThenCancel],
  "void a settled order's movement": [0.2, voidWhenSettled],
  'settle an order quickly': [0.2, hurryToSettle],
  'scan an order': [0.3, scan],
};
