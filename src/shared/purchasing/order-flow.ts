import { choices, type ValueOf } from '../core/api/choices';

export const purchaseOrderStatuses = choices('purchaseOrder.status', {
  draft: 'default',
  awaitingApproval: 'orange',
  placed: 'blue',
  partlyReceived: 'cyan',
  received: 'green',
  closedShort: 'purple',
  cancelled: 'default',
});
export type PurchaseOrderStatus = ValueOf<typeof purchaseOrderStatuses>;

/** The supplier does not have these yet. */
export const unplacedStatuses: readonly PurchaseOrderStatus[] = ['draft', 'awaitingApproval'];
/** The supplier still owes pieces on these. */
export const awaitedStatuses: readonly PurchaseOrderStatus[] = ['placed', 'partlyReceived'];
export const unfinishedStatuses = [...unplacedStatuses, ...awaitedStatuses];

/** The statuses in which each action may be taken. */
const flow = {
  edit: unfinishedStatuses,
  promise: unfinishedStatuses,
  place: ['draft'],
  approve: ['awaitingApproval'],
  reject: ['awaitingApproval'],
  receive: awaitedStatuses,
  closeShort: ['partlyReceived'],
  reopen: ['closedShort'],
  cancel: [...unplacedStatuses, 'placed'],
} satisfies Record<string, readonly PurchaseOrderStatus[]>;
export type PurchaseOrderAction = keyof typeof flow;

export const orderAllows = ({ status }: { status: PurchaseOrderStatus }, action: PurchaseOrderAction) =>
  flow[action].some((allowed) => allowed === status);

export const purchaseOrderEvents = choices('purchaseOrder.event', {
  add: 'default',
  edit: 'default',
  submit: 'orange',
  approve: 'green',
  reject: 'red',
  place: 'blue',
  promise: 'default',
  closeShort: 'purple',
  reopen: 'blue',
  cancel: 'red',
});
export type PurchaseOrderEvent = ValueOf<typeof purchaseOrderEvents>;

/** An order with a line that has no price is of unknown amount, and so cannot count as below the limit. */
export const needsApproval = (amount: number, prices: readonly number[], limit: number) =>
  amount > limit || prices.includes(0);

/** The label of an order's prices, by whether the factory's include tax. */
export const priceField = (withTax: boolean | null) =>
  withTax === null ? 'price' : withTax ? 'grossPrice' : 'netPrice';
