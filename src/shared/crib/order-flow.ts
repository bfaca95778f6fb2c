import { choices, type ValueOf } from '../core/api/choices';

export const cabinetOrderTypes = choices('workOrder.type', {
  replenish: 'green',
  replace: 'blue',
  handOver: 'purple',
  collect: 'orange',
});
export type CabinetOrderType = ValueOf<typeof cabinetOrderTypes>;

export const cabinetOrderStatuses = choices('workOrder.status', {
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
export type CabinetOrderStatus = ValueOf<typeof cabinetOrderStatuses>;

/** Work remains to be done. Only an order in one of these has anything planned or reserved. */
export const openCabinetOrderStatuses = [
  'pending',
  'received',
  'underway',
  'handingOver',
  'replacing',
  'handover',
  'replaced',
] as const satisfies CabinetOrderStatus[];
export const isOpenOrder = (status: CabinetOrderStatus) => openCabinetOrderStatuses.some((one) => one === status);

export const cabinetOrderActions = choices('workOrder.action', {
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
export type CabinetOrderAction = ValueOf<typeof cabinetOrderActions>;

export const abnormalCauses = choices('workOrder.cause', {
  byHand: 'red',
  shortfall: 'red',
  miscount: 'red',
  otherOldTool: 'red',
  oldToolMissing: 'red',
  voided: 'red',
});
export type AbnormalCause = ValueOf<typeof abnormalCauses>;

type Cells = Partial<Record<CabinetOrderAction, CabinetOrderStatus>>;

const flagging = (status: CabinetOrderStatus): Cells => ({ flag: status, clearFlag: status });
const open = (status: CabinetOrderStatus): Cells => ({ ...flagging(status), renewCode: status });
const begun = (status: CabinetOrderStatus): Cells => ({ ...open(status), terminate: 'terminated' });

const common: Record<CabinetOrderStatus, Cells> = {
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
export const cabinetOrderFlow: Record<CabinetOrderType, Record<CabinetOrderStatus, Cells>> = {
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
    // The giver may leave before the receiver comes, so a deposit waits for no step of the receiver's.
    pending: { ...common.pending, deposit: 'handingOver' },
    received: { ...common.received, deposit: 'handingOver' },
    underway: { ...begun('underway'), deposit: 'handingOver' },
    handingOver: { ...begun('handingOver'), reassign: 'handingOver', pickUp: 'handover' },
    handover: { ...begun('handover'), finish: 'finished' },
  },
};

export const nextOrderStatus = (
  { type, status }: { type: CabinetOrderType; status: CabinetOrderStatus },
  action: CabinetOrderAction,
) => cabinetOrderFlow[type][status][action];

/** What nobody but an order's receiver may do. */
export const receiverActions: readonly CabinetOrderAction[] = [
  'accept',
  'start',
  'load',
  'collect',
  'takeNew',
  'depositOld',
  'pickUp',
  'finish',
];

const byWayOf = (...steps: CabinetOrderStatus[]): CabinetOrderStatus[] => [
  'pending',
  'received',
  'underway',
  ...steps,
  'finished',
  'settled',
];

/** The statuses of an order that goes well. */
export const orderPaths: Record<CabinetOrderType, readonly CabinetOrderStatus[]> = {
  replenish: byWayOf(),
  collect: byWayOf(),
  replace: byWayOf('replacing', 'replaced'),
  handOver: byWayOf('handingOver', 'handover'),
};
