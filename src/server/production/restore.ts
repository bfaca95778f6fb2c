import type { MessageKey } from '@shared/core/i18n/messages';
import { priorities } from '@shared/production/flow';
import {
  chosen,
  disabled,
  joined,
  note,
  of,
  person,
  worded,
  type LostBooking,
  type RestoreRules,
} from '@server/system/backups/restore-rules';
import { lostCallRules, lostCalls } from './calls/restore';
import { lostDispatches } from './outsourcing/restore';

const order = (id: string) => of('productionOrder', id, 'code');
const isVoidedSince = (table: string) =>
  `it.voidedAt is not null and it.id in (select id from main.${table} where voidedAt is null)`;

/** What a supplier returned is entered again as a return. */
const isOwnWork = 'it.dispatchId is null';

const report = {
  table: 'outputReport',
  at: 'it.endAt',
  subject: joined(order('it.orderId'), of('orderStep', 'it.stepId')),
  quantity: 'it.good',
  fromName: of('machine', 'it.machineId', 'code'),
  toName: '(select code from today.lot where reportId = it.id)',
  personName: person('it.operatorId'),
  actorName: 'it.actorName',
  details: joined('it.materialBatch', 'it.note'),
} as const;

const lotBooking = {
  table: 'lotBooking',
  at: 'it.bookedAt',
  subject: of('lot', 'it.lotId', joined(order('orderId'), 'code')),
  quantity: 'it.quantity',
  toName: joined('it.location', 'it.customer'),
  actorName: 'it.actorName',
  details: joined('it.deliveryNote', 'it.note'),
} as const;

const inspected = (column: string, what: MessageKey): LostBooking => ({
  ...lotBooking,
  where: `it.voidedAt is null and it.${column} > 0`,
  what: worded(what),
  quantity: `it.${column}`,
});

const check = {
  table: 'pieceCheck',
  at: 'it.checkedAt',
  subject: joined(order('it.orderId'), of('orderStep', 'it.stepId')),
  quantity: 'it.quantity',
  fromName: of('machine', 'it.machineId', 'code'),
  actorName: 'it.actorName',
  details: joined(
    `(select group_concat(value ->> 'name' || ' ' || replace(value ->> 'values', '"', ''), ', ')
      from json_each(it.measurements))`,
    'it.concession',
    'it.note',
  ),
} as const;

const checked = (column: string, what: MessageKey): LostBooking => ({
  ...check,
  where: `it.voidedAt is null and it.kind = 'operation' and it.${column} > 0`,
  what: worded(what),
  quantity: `it.${column}`,
});

const demand = (table: LostBooking['table'], what: MessageKey): LostBooking => ({
  table,
  at: 'it.createdAt',
  what: worded(what),
  subject: joined('it.code', of('part', 'it.partId')),
  quantity: 'it.quantity',
  toName: 'it.customer',
  actorName: person('it.originatorId'),
  details: joined('it.dueDate', 'it.customerReference', 'it.note'),
});

const voided = (kind: Omit<LostBooking, 'what'>, what: MessageKey): LostBooking => ({
  ...kind,
  changed: isVoidedSince(kind.table),
  at: 'it.voidedAt',
  what: worded(what),
  details: 'it.voidReason',
});

/** A value of each of a part's operations, each known as `step`, unless none has one. */
const ofOperations = (
  value: string,
) => `(select iif(count(entry) > 0, group_concat(coalesce(entry, '-'), ' → ' order by sequence), '')
  from (select sequence, nullif(${value}, 0) as entry from today.operation as step where step.partId = it.id))`;

const partFile = {
  table: 'partFile',
  subject: of('part', 'it.partId', joined('name', 'drawingNumber', 'revision')),
  details: joined('it.name', 'it.operationName'),
} as const;

export const restore: RestoreRules = {
  sort: 60,
  records: [
    {
      table: 'part',
      what: 'part.title',
      subject: joined('it.name', 'it.drawingNumber', 'it.revision'),
      fields: {
        'part.field.material': 'it.material',
        'part.field.operations': `(select group_concat(name || ' ' || seconds || ' s', ', ' order by sequence)
        from today.operation where partId = it.id)`,
        'dimension.title': `(select group_concat(trim(listed.name || ' ' || tolerance), ', ' order by sequence, listed.id)
        from today.dimension as listed join today.operation as step on step.id = operationId where partId = it.id)`,
        'part.field.setupTimes': ofOperations('step.setupMinutes'),
        'part.field.machineNames': ofOperations(`(select group_concat(name, ', ' order by code) from today.machine
          where id in (select machineId from today.operationMachine where operationId = step.id))`),
        'part.field.groupNames': ofOperations(of('machineGroup', 'step.machineGroupId')),
        'part.field.batches': ofOperations('step.batch'),
        'part.field.supplierNames': ofOperations(of('supplier', 'step.supplierId')),
        'part.field.leadTimes': ofOperations('step.leadDays'),
        'part.field.prices': ofOperations('step.price / 10000.0'),
        'part.field.firstPieces': ofOperations('iif(step.firstPiece, step.name, null)'),
        'part.field.inspections': ofOperations('iif(step.inspected, step.name, null)'),
        ...note,
        ...disabled,
      },
    },
    // A new order is among the bookings, with the values that it has now.
    {
      table: 'productionOrder',
      what: 'backup.lost.order',
      subject: joined('it.code', of('part', 'it.partId')),
      added: 'false',
      edited:
        '(it.quantity, it.dueDate, it.priority, it.orgId) <> (was.quantity, was.dueDate, was.priority, was.orgId)',
      fields: {
        'orderChange.field.quantity': 'it.quantity',
        'orderChange.field.dueDate': 'it.dueDate',
        ...chosen(priorities, 'it.priority'),
        'orderChange.field.orgId': of('org', 'it.orgId'),
        'field.reason': `(select note from today.productionEvent
          where workOrderId = it.workOrderId and kind = 'changed' order by id desc limit 1)`,
      },
    },
    lostCallRules,
  ],
  bookings: [
    {
      ...partFile,
      where: 'it.withdrawnAt is null',
      at: 'it.addedAt',
      what: `'partFile.kind.' || it.kind`,
      actorName: 'it.addedBy',
    },
    {
      ...partFile,
      changed: 'it.withdrawnAt is not null and it.id in (select id from main.partFile where withdrawnAt is null)',
      at: 'it.withdrawnAt',
      what: worded('partFile.lostWithdrawal'),
      actorName: 'it.withdrawnBy',
    },
    demand('productionWorkOrder', 'backup.lost.workOrder'),
    demand('productionOrder', 'backup.lost.order'),
    {
      ...report,
      table: 'productionPlan',
      at: 'it.startAt',
      what: worded('backup.lost.plan'),
      quantity: 'it.quantity',
      toName: undefined,
      actorName: undefined,
      details: undefined,
    },
    { ...report, where: `${isOwnWork} and it.voidedAt is null and it.good > 0`, what: worded('backup.lost.good') },
    {
      ...report,
      where: `${isOwnWork} and it.voidedAt is null and it.scrap > 0`,
      what: worded('backup.lost.scrap'),
      quantity: 'it.scrap',
    },
    {
      ...report,
      changed: 'it.voidedAt is null and it.version > (select version from main.outputReport where id = it.id)',
      where: isOwnWork,
      what: worded('backup.lost.corrected'),
      details: 'it.correctReason',
    },
    { ...voided(report, 'backup.lost.reportVoided'), where: isOwnWork },
    ...lostDispatches,
    ...lostCalls,
    { ...check, where: `it.voidedAt is null and it.kind = 'firstPiece'`, what: `'check.lost.' || it.result` },
    checked('accepted', 'backup.lost.accepted'),
    checked('rework', 'backup.lost.rework'),
    checked('rejected', 'backup.lost.rejected'),
    { ...check, where: `it.voidedAt is null and it.kind = 'reworked'`, what: worded('check.kind.reworked') },
    {
      ...check,
      where: `it.kind = 'lot' and ${of('lotBooking', 'it.bookingId', 'voidedAt')} is null`,
      what: worded('check.field.values'),
    },
    voided(check, 'check.lost.voided'),
    inspected('accepted', 'backup.lost.accepted'),
    inspected('rework', 'backup.lost.rework'),
    inspected('rejected', 'backup.lost.rejected'),
    {
      ...lotBooking,
      where: 'it.voidedAt is null and it.accepted + it.rework + it.rejected = 0',
      what: `'production.booking.' || it.kind`,
    },
    voided(lotBooking, 'backup.lost.bookingVoided'),
  ],
};
