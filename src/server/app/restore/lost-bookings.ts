// Writes down what the replaced file holds and the backup does not, so that it can be entered again.
import type { MessageKey } from '@shared/core/i18n/messages';
import type { Both } from './both-files';
import { listLostRecords, recordKinds } from './lost-records';
import { joined, of, person, product, slotName } from './today-sql';

/** SQL over the table's row, which is named `it`. */
interface Kind {
  table: string;
  /** Which rows changed. Without it, those that were added. */
  changed?: string;
  where?: string;
  at: string;
  what: string;
  subject: string;
  quantity?: string;
  fromName?: string;
  toName?: string;
  personName?: string;
  actorName?: string;
  details?: string;
}

const worded = (key: MessageKey) => `'${key}'`;
const order = (id: string) => of('productionOrder', id, 'code');
const isVoidedSince = (table: string) =>
  `it.voidedAt is not null and it.id in (select id from main.${table} where voidedAt is null)`;

const place = (kind: string) => `case it.${kind}
  when 'slot' then ${slotName(`it.${kind}Id`)}
  when 'storeroom' then ${of('storeroom', `it.${kind}Id`)}
  when 'user' then ${person(`it.${kind}Id`)} end`;

const markedCodes = `(select group_concat(code, ' ') from today.movementTool join today.tool on tool.id = toolId
  where movementId = it.id and ${of('product', 'it.productId', 'marked')})`;

/** The price of each, the supplier and the batch, of tools that came into being. */
const received = `(select ${joined(`printf('¥%.2f', link.cost / 100.0)`, 'supplierName', 'batch')}
  from today.movementTool as link join today.tool on tool.id = toolId where movementId = it.id and it.fromPlace is null)`;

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
};

const lotBooking = {
  table: 'lotBooking',
  at: 'it.bookedAt',
  subject: of('lot', 'it.lotId', joined(order('orderId'), 'code')),
  quantity: 'it.quantity',
  toName: joined('it.location', 'it.customer'),
  actorName: 'it.actorName',
  details: joined('it.deliveryNote', 'it.note'),
};

const inspected = (column: string, what: MessageKey): Kind => ({
  ...lotBooking,
  where: `it.voidedAt is null and it.${column} > 0`,
  what: worded(what),
  quantity: `it.${column}`,
});

const demand = (table: string, what: MessageKey): Kind => ({
  table,
  at: 'it.createdAt',
  what: worded(what),
  subject: joined('it.code', of('part', 'it.partId')),
  quantity: 'it.quantity',
  toName: 'it.customer',
  actorName: person('it.originatorId'),
  details: joined('it.dueDate', 'it.customerReference', 'it.note'),
});

const voided = (kind: Omit<Kind, 'what'>, what: MessageKey): Kind => ({
  ...kind,
  changed: isVoidedSince(kind.table),
  at: 'it.voidedAt',
  what: worded(what),
  details: 'it.voidReason',
});

const kinds: Kind[] = [
  {
    table: 'movement',
    // A booking that was both made and voided since leaves nothing to enter.
    where: `not exists (select 1 from today.movement where reversesId = it.id)
      and (it.reversesId is null or it.reversesId in (select id from main.movement))`,
    at: 'it.occurredAt',
    what: `'movement.action.' || it.action`,
    subject: product('it.productId'),
    quantity: 'it.quantity',
    fromName: place('fromPlace'),
    toName: place('toPlace'),
    personName: person('it.holderId'),
    actorName: 'it.actorName',
    details: joined(
      markedCodes,
      received,
      of('machine', 'it.machineId', 'code'),
      order('it.orderId'),
      `'#' || it.reversesId`,
      'it.note',
    ),
  },
  {
    table: 'workOrder',
    at: 'it.createdAt',
    what: worded('movement.document.workOrder'),
    subject: joined('it.code', 'it.name'),
    toName: of('cabinet', 'it.cabinetId'),
    personName: person('it.receiverId'),
    actorName: 'it.originatorName',
    details: joined(
      `(select group_concat(${joined(slotName('line.slotId'), product('line.productId'))} || ' × ' || line.quantity, ', ' order by line.id)
        from today.workOrderLine as line where line.workOrderId = it.id)`,
      'it.note',
    ),
  },
  {
    table: 'countLine',
    changed: 'it.countedAt is not null and it.countedAt is not (select countedAt from main.countLine where id = it.id)',
    at: 'it.countedAt',
    what: worded('movement.document.stockCount'),
    subject: product('it.productId'),
    quantity: 'it.counted',
    fromName: place('place'),
    actorName: 'it.counterName',
    details: of('stockCount', 'it.countId', 'code'),
  },
  {
    table: 'approvalRequest',
    where: 'it.countId is null and it.decidedAt is null',
    at: 'it.requestedAt',
    what: worded('movement.document.loss'),
    subject: product('it.productId'),
    quantity: 'it.quantity',
    fromName: place('place'),
    personName: person('it.personId'),
    actorName: 'it.requesterName',
    details: 'it.note',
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
  { ...report, where: 'it.voidedAt is null and it.good > 0', what: worded('backup.lost.good') },
  { ...report, where: 'it.voidedAt is null and it.scrap > 0', what: worded('backup.lost.scrap'), quantity: 'it.scrap' },
  {
    ...report,
    changed: 'it.voidedAt is null and it.version > (select version from main.outputReport where id = it.id)',
    what: worded('backup.lost.corrected'),
    details: 'it.correctReason',
  },
  voided(report, 'backup.lost.reportVoided'),
  inspected('accepted', 'backup.lost.accepted'),
  inspected('rework', 'backup.lost.rework'),
  inspected('rejected', 'backup.lost.rejected'),
  {
    ...lotBooking,
    where: 'it.voidedAt is null and it.accepted + it.rework + it.rejected = 0',
    what: `'production.booking.' || it.kind`,
  },
  voided(lotBooking, 'backup.lost.bookingVoided'),
];

const texts = ['subject', 'fromName', 'toName', 'personName', 'actorName', 'details'] as const;

function listLostBookings(both: Both, restoreId: number, kind: Kind) {
  const { table, changed, where = 'true', at, what, quantity = 'null' } = kind;
  both.run(`insert into main.lostBooking (restoreId, source, sourceId, at, what, quantity, ${texts.join()})
    select ${restoreId}, '${table}', ${changed ? 'null' : 'it.id'}, ${at}, ${what}, ${quantity},
      ${texts.map((name) => `coalesce(${kind[name] ?? 'null'}, '')`).join()}
    from today.${table} as it
    where ${changed ?? `it.id not in (select id from main.${table})`} and ${where} order by it.id`);
}

/** One step for each kind, so that a damaged table costs only the kinds that need it. */
export const listingSteps = (both: Both, restoreId: number) => [
  ...recordKinds.map((kind) => () => listLostRecords(both, restoreId, kind)),
  ...kinds.map((kind) => () => listLostBookings(both, restoreId, kind)),
];

/** The earlier restores' lists are no part of the books. */
export function keepEarlierLists(both: Both, backupAt: number) {
  const known = both.list<number>('select id from main.restore');
  for (const table of ['restore', 'lostBooking']) both.replaceRows(table);
  // Restoring a replaced file undoes its restore, and brings the bookings back. Its name drops the milliseconds.
  both.run(
    `delete from main.lostBooking
    where restoreId in (select id from main.restore where id not in (${known.join()}) and at < ?) and sourceId is null`,
    backupAt + 1000,
  );
  for (const table of new Set([...recordKinds, ...kinds].map((kind) => kind.table)))
    both.run(`delete from main.lostBooking where source = ? and sourceId in (select id from main.${table})`, table);
}
