import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, instant, optionalId, optionalText, quantity, rowId, text } from '../core/api/values';
import { cabinets } from '../stock/cabinets';

const { route, list, exportOf } = contractsOf('cabinetEvent');

export const eventTypes = choices('cabinetEvent.type', {
  take: 'blue',
  return: 'gold',
  park: 'geekblue',
  load: 'green',
  fault: 'red',
  runTime: 'cyan',
  gap: 'volcano',
  unreadable: 'default',
});
export type EventType = ValueOf<typeof eventTypes>;

export const discrepancyStatuses = choices('cabinetEvent.discrepancy', {
  open: 'red',
  booked: 'green',
  closed: 'blue',
});

export const eventStatuses = choices('cabinetEvent.status', {
  applied: 'green',
  confirmed: 'cyan',
  open: 'red',
  booked: 'green',
  closed: 'blue',
  refused: 'orange',
});
export type EventStatus = ValueOf<typeof eventStatuses>;

const eventRow = z.object({
  id: rowId,
  cabinetId: rowId,
  cabinetName: z.string(),
  stream: z.string(),
  seq: z.int().nullable(),
  type: eventTypes.schema,
  status: eventStatuses.schema,
  slotId: rowId.nullable(),
  slotName: z.string().nullable(),
  userId: rowId.nullable(),
  /** The same as `userId`. */
  personId: rowId.nullable(),
  personName: z.string().nullable(),
  quantity: z.int().nullable(),
  /** Why it was not applied, in the reader's language. */
  cause: z.string(),
  /** As the cabinet sent it, without a badge. */
  message: z.string(),
  occurredAt: instant,
  receivedAt: instant,
});

const discrepancyRow = eventRow.extend({
  status: discrepancyStatuses.schema,
  bookable: flag,
  resolverName: z.string(),
  resolvedAt: instant.nullable(),
  note: z.string(),
});
export type Discrepancy = z.input<typeof discrepancyRow>;

const ofCabinet = { search: true, width: 120, unsorted: true, pick: { field: 'cabinetId', from: cabinets.options } };
const unsorted = true;

const log = list({
  name: 'cabinetEvent',
  path: '/cutter-tool/cabinet-event/list',
  permission: 'cutter:cabinetEvent:list',
  scope: 'organization',
  watches: ['cabinetEvent'],
  row: eventRow,
  columns: (col) => [
    col.time('receivedAt', { search: true, history: true }),
    col.text('cabinetName', ofCabinet),
    col.choice('type', eventTypes, { search: true, unsorted, width: 96 }),
    col.choice('status', eventStatuses, { search: true, unsorted }),
    col.text('slotName', { unsorted }),
    col.text('personName', { unsorted, width: 90 }),
    col.number('quantity', { unsorted, width: 72 }),
    col.text('cause', { computed: true, width: 240 }),
    col.time('occurredAt', { hidden: true, unsorted }),
    col.text('stream', { hidden: true, unsorted }),
    col.number('seq', { hidden: true, unsorted }),
    col.text('message', { hidden: true, computed: true, width: 320 }),
  ],
});

const kept = list({
  name: 'discrepancy',
  title: 'menu.discrepancies',
  path: '/cutter-tool/discrepancy/list',
  permission: 'cutter:discrepancy:list',
  scope: 'organization',
  watches: ['discrepancy'],
  row: discrepancyRow,
  columns: (col) => [
    col.choice('status', discrepancyStatuses, { search: true, width: 84 }),
    col.time('occurredAt', { search: true, width: 160 }),
    col.text('cabinetName', { ...ofCabinet, hidden: true }),
    col.choice('type', eventTypes, { search: true, width: 84 }),
    col.text('slotName', { width: 130 }),
    col.text('personName', { width: 84 }),
    col.number('quantity', { width: 72 }),
    col.text('cause', { computed: true, width: 280 }),
    col.text('resolverName', { hidden: true }),
    col.time('resolvedAt', { hidden: true }),
    col.text('note', { hidden: true, width: 200 }),
    col.time('receivedAt', { hidden: true }),
    col.text('message', { hidden: true, computed: true, width: 320 }),
  ],
});

export const cabinetEvents = { list: log, export: exportOf(log, 'cutter:cabinetEvent:export') };

const resolving = { method: 'POST', permission: 'cutter:discrepancy:resolve', scope: 'organization' } as const;

export const discrepancies = {
  list: kept,
  export: exportOf(kept, 'cutter:discrepancy:export'),
  /** Books the event now, as reported or with another person or quantity. */
  book: route({
    ...resolving,
    path: '/cutter-tool/discrepancy/:id/book',
    input: byId.extend({ userId: optionalId, quantity: quantity.nullish(), note: optionalText(200) }),
    output: z.void(),
  }),
  /** Books nothing. The note says how it was settled. */
  close: route({
    ...resolving,
    path: '/cutter-tool/discrepancy/:id/close',
    input: byId.extend({ note: text(200) }),
    output: z.void(),
  }),
};
