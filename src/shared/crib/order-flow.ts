import { choices, type ValueOf } from '../core/api/choices';

export const orderTypes = choices('workOrder.type', {
  replenish: 'green',
  replace: 'blue',
  handOver: 'purple',
  collect: 'orange',
});
export type OrderType = ValueOf<typeof orderTypes>;

export const orderStatuses = choices('workOrder.status', {
  pending: 'gold',
  received: 'cyan',
  underway: 'blue',
  handingOver: 'geekblue',
  replacing: 'geekblue',
  handover: 'purple',
  replaced: 'purple',
  finished: 'green',
  terminated: 'red',
  settled: 'default',
  cancelled: 'default',
});
export type OrderStatus = ValueOf<typeof orderStatuses>;

/** Work remains to be done. Only an order in one of these has anything planned or reserved. */
export const openOrderStatuses = [
  'pending',
  'received',
  'underway',
  'handingOver',
  'replacing',
  'handover',
  'replaced',
] as const satisfies OrderStatus[];
export const isOpenOrder = (status: OrderStatus) => openOrderStatuses.some((one) => one === status);

export const orderActions = choices('workOrder.action', {
  reassign: 'gold',
  accept: 'cyan',
  start: 'blue',
  load: 'green',
  collect: 'orange',
  takeNew: 'geekblue',
  depositOld: 'purple',
  deposit: 'geekblue',
  pickUp: 'purple',
  finish: 'green',
  settle: 'default',
  cancel: 'default',
  terminate: 'red',
  flag: 'red',
  clearFlag: 'default',
  renewCode: 'default',
});
export type OrderAction = ValueOf<typeof orderActions>;

export const abnormalCauses = choices('workOrder.cause', {
  byHand: 'red',
  shortfall: 'red',
  miscount: 'red',
  otherOldTool: 'red',
  oldToolMissing: 'red',
  voided: 'red',
});
export type AbnormalCause = ValueOf<typeof abnormalCauses>;

type Cells = Partial<Record<OrderAction, OrderStatus>>;

const flagging = (status: OrderStatus): Cells => ({ flag: status, clearFlag: status });
const open = (status: OrderStatus): Cells => ({ ...flagging(status), renewCode: status });
const begun = (status: OrderStatus): Cells => ({ ...open(status), terminate: 'terminated' });

const common: Record<OrderStatus, Cells> = {
  pending: { ...open('pending'), accept: 'received', reassign: 'pending', cancel: 'cancelled' },
  received: { ...open('received'), start: 'underway', reassign: 'pending', cancel: 'cancelled' },
  underway: {},
  handingOver: {},
  replacing: {},
  handover: {},
  replaced: {},
  finished: { ...flagging('finished'), settle: 'settled' },
  terminated: flagging('terminated'),
  settled: { clearFlag: 'settled' },
  cancelled: { clearFlag: 'cancelled' },
};

/** What each action turns an order into. A missing cell is a refusal. */
export const orderFlow: Record<OrderType, Record<OrderStatus, Cells>> = {
  replenish: { ...common, underway: { ...begun('underway'), load: 'underway', finish: 'finished' } },
  collect: { ...common, underway: { ...begun('underway'), collect: 'underway', finish: 'finished' } },
  replace: {
    ...common,
    underway: { ...begun('underway'), takeNew: 'replacing' },
    replacing: { ...begun('replacing'), depositOld: 'replaced' },
    replaced: { ...begun('replaced'), finish: 'finished' },
  },
  handOver: {
    ...common,
    underway: { ...begun('underway'), deposit: 'handingOver' },
    handingOver: { ...begun('handingOver'), pickUp: 'handover' },
    handover: { ...begun('handover'), finish: 'finished' },
  },
};

export const nextOrderStatus = ({ type, status }: { type: OrderType; status: OrderStatus }, action: OrderAction) =>
  orderFlow[type][status][action];

/** What nobody but an order's receiver may do. */
export const receiverActions: readonly OrderAction[] = [
  'accept',
  'start',
  'load',
  'collect',
  'takeNew',
  'depositOld',
  'pickUp',
  'finish',
];

const byWayOf = (...steps: OrderStatus[]): OrderStatus[] => [
  'pending',
  'received',
  'underway',
  ...steps,
  'finished',
  'settled',
];

/** The statuses of an order that goes well. */
export const orderPaths: Record<OrderType, readonly OrderStatus[]> = {
  replenish: byWayOf(),
  collect: byWayOf(),
  replace: byWayOf('replacing', 'replaced'),
  handOver: byWayOf('handingOver', 'handover'),
};
