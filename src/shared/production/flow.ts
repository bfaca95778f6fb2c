import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import type { KeysUnder } from '../core/i18n/messages';

export const priorities = choices('production.priority', { urgent: 'red', high: 'orange', normal: 'default' });
export type Priority = ValueOf<typeof priorities>;

export const partRequestStatuses = choices('production.workOrderStatus', {
  waiting: 'gold',
  accepted: 'green',
  sentBack: 'red',
  withdrawn: 'default',
});
export type PartRequestStatus = ValueOf<typeof partRequestStatuses>;
export type PartRequestAction = Extract<
  KeysUnder<'production.verb'>,
  'edit' | 'accept' | 'sendBack' | 'resubmit' | 'withdraw'
>;

/** The status that each action leads to. An action that a status does not list is refused. */
export const partRequestFlow: Record<PartRequestStatus, Partial<Record<PartRequestAction, PartRequestStatus>>> = {
  waiting: { edit: 'waiting', accept: 'accepted', sendBack: 'sentBack', withdraw: 'withdrawn' },
  sentBack: { edit: 'sentBack', resubmit: 'waiting', withdraw: 'withdrawn' },
  accepted: {},
  withdrawn: {},
};

/** A production order's status is a number, on the wire too. */
export const productionOrderStatus = { toPlan: 1, underway: 2, finished: 3, paused: 4, cancelled: 5 } as const;
export type ProductionOrderStatus = (typeof productionOrderStatus)[keyof typeof productionOrderStatus];
export const orderStatusNumber = z.literal(Object.values(productionOrderStatus));
export const productionOrderStatuses = choices('production.orderStatus', {
  1: 'gold',
  2: 'blue',
  3: 'green',
  4: 'orange',
  5: 'default',
});
export const openProductionOrderStatuses = [
  productionOrderStatus.toPlan,
  productionOrderStatus.underway,
  productionOrderStatus.paused,
] as const;

export const dueSoonDays = 7;

export type ProductionOrderAction = Exclude<KeysUnder<'production.verb'>, PartRequestAction>;

/**
 * What an order allows in each status. Planning and resuming lead to 2 once every operation has a plan, else to 1.
 * `handleLots` is inspecting, stocking in and voiding those or an output report; shipping needs no status.
 */
export const productionOrderFlow: Record<ProductionOrderStatus, readonly ProductionOrderAction[]> = {
  1: ['plan', 'change', 'pause', 'cancel', 'remove', 'sendOut', 'receiveBack'],
  2: ['plan', 'change', 'report', 'handleLots', 'pause', 'finish', 'cancel', 'remove', 'sendOut', 'receiveBack'],
  3: ['reopen'],
  4: ['plan', 'change', 'handleLots', 'resume', 'finish', 'cancel', 'remove', 'receiveBack'],
  5: ['remove'],
};

export const bookingKinds = choices('production.booking', {
  inspect: 'purple',
  reworked: 'orange',
  stockIn: 'green',
  ship: 'blue',
});
export type BookingKind = ValueOf<typeof bookingKinds>;

export type EventKind = KeysUnder<'production.event'>;

export const defectReasons = 'defect_reason';
/** The dictionary of reasons for scrap at a machine. */
export const scrapReasons = 'scrap_reason';
