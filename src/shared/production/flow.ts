import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import type { KeysUnder } from '../core/i18n/messages';

export const priorities = choices('production.priority', { urgent: 'red', high: 'orange', normal: 'default' });
export type Priority = ValueOf<typeof priorities>;

export const workOrderStatuses = choices('production.workOrderStatus', {
  waiting: 'gold',
  accepted: 'green',
  sentBack: 'red',
  withdrawn: 'default',
});
export type WorkOrderStatus = ValueOf<typeof workOrderStatuses>;
export type WorkOrderAction = Extract<
  KeysUnder<'production.verb'>,
  'edit' | 'accept' | 'sendBack' | 'resubmit' | 'withdraw'
>;

/** A missing cell is a refusal. */
export const workOrderFlow: Record<WorkOrderStatus, Partial<Record<WorkOrderAction, WorkOrderStatus>>> = {
  waiting: { edit: 'waiting', accept: 'accepted', sendBack: 'sentBack', withdraw: 'withdrawn' },
  sentBack: { edit: 'sentBack', resubmit: 'waiting', withdraw: 'withdrawn' },
  accepted: {},
  withdrawn: {},
};

/** A production order's status is a number, on the wire too. */
export const orderStatus = { toPlan: 1, underway: 2, finished: 3, paused: 4, cancelled: 5 } as const;
export type OrderStatus = (typeof orderStatus)[keyof typeof orderStatus];
export const orderStatusNumber = z.literal(Object.values(orderStatus));
export const orderStatuses = choices('production.orderStatus', {
  1: 'gold',
  2: 'blue',
  3: 'green',
  4: 'orange',
  5: 'default',
});
export const openOrderStatuses = [orderStatus.toPlan, orderStatus.underway, orderStatus.paused] as const;

export const dueSoonDays = 7;

export type OrderAction = Exclude<KeysUnder<'production.verb'>, WorkOrderAction>;

/**
 * What an order allows in each status. Planning and resuming lead to 2 once every operation has a plan, else to 1.
 * `handleLots` is inspecting, stocking in and voiding those or an output report; shipping needs no status.
 */
export const orderFlow: Record<OrderStatus, readonly OrderAction[]> = {
  1: ['plan', 'pause', 'cancel', 'remove'],
  2: ['plan', 'report', 'handleLots', 'pause', 'finish', 'cancel', 'remove'],
  3: ['reopen'],
  4: ['plan', 'handleLots', 'resume', 'finish', 'cancel', 'remove'],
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
