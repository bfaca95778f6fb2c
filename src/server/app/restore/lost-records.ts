// The master data that was added or edited since the backup. The lost bookings need it first.
import type { Choices } from '@shared/core/api/choices';
import { alarmKinds } from '@shared/alarms/alarm-flow';
import { deliveryWays } from '@shared/alarms/delivery-ways';
import { slotPurposes } from '@shared/stock/slots';
import type { MessageKey } from '@shared/core/i18n/messages';
import type { Both } from './both-files';
import { joined, of, person, product, slotName } from './today-sql';

/** SQL over the table's row, which is named `it`. */
interface RecordKind {
  table: string;
  what: MessageKey;
  subject: string;
  /** What the form asks for. Empty values are left out. */
  fields: Partial<Record<MessageKey, string>>;
  /** Which of the new rows were made by a person. */
  added?: string;
  /** Which of the rows with a higher version were edited in a way that matters. */
  edited?: string;
}

/** A field that is shown as its label alone, where the condition holds. */
const ticked = (condition: string) => `case when ${condition} then json('true') end`;
/** The labels of the codes that a column holds, joined by commas. */
const chosen = (set: Choices, column: string) =>
  Object.fromEntries(set.values.map((one) => [set.label(one), ticked(`instr(',' || ${column} || ',', ',${one},')`)]));
const disabled = { 'backup.lost.disabled': ticked('not it.enabled') };
const org = { 'field.orgName': of('org', 'it.orgId') };
const note = { 'field.note': 'it.note' };
const binding = 'purpose, productId, orgId, occupantId, maxQty, threshold, enabled';

/** In the order in which they can be entered. */
export const recordKinds: RecordKind[] = [
  {
    table: 'parameter',
    what: 'parameter.title',
    subject: 'it.key',
    fields: { 'parameter.field.configValue': 'it.value' },
    // An upgrade adds the built-in ones by itself.
    added: `it.key not like 'sys.%' and it.key not like 'cutter.%'`,
    edited: 'it.value <> was.value',
  },
  {
    table: 'dictEntry',
    what: 'dictionaryEntry.title',
    subject: joined(of('dictType', 'it.typeId', 'type'), 'it.value'),
    fields: { 'dictionaryEntry.field.dictLabel': joined('it.nameZh', 'it.nameTw', 'it.nameEn'), ...disabled },
  },
  {
    table: 'category',
    what: 'category.title',
    subject: 'it.name',
    fields: { 'category.field.parentName': of('category', 'it.parentId') },
  },
  {
    table: 'brand',
    what: 'brand.title',
    subject: 'it.name',
    fields: { 'brand.field.code': 'it.code', 'brand.field.contact': 'it.contact' },
  },
  {
    table: 'product',
    what: 'product.title',
    subject: product('it.id'),
    fields: {
      'field.categoryName': of('category', 'it.categoryId'),
      'field.brandName': of('brand', 'it.brandId'),
      'field.price': `printf('%.2f', it.price / 100.0)`,
      'product.field.material': 'it.material',
      'product.field.supplierName': 'it.supplierName',
      'product.field.supplierContact': 'it.supplierContact',
      'product.kind.consumable': ticked(`it.kind = 'consumable'`),
      'product.field.marked': ticked('it.marked'),
      'product.field.auditExempt': ticked('it.auditExempt'),
      'product.field.loanDays': 'nullif(it.loanDays, 0)',
      'product.field.packSize': 'nullif(it.packSize, 1)',
      'product.field.minStock': 'nullif(it.minStock, 0)',
      ...disabled,
    },
  },
  { table: 'storeroom', what: 'storeroom.title', subject: 'it.name', fields: { ...org, ...note, ...disabled } },
  {
    table: 'cabinet',
    what: 'cabinet.title',
    subject: 'it.name',
    fields: {
      'cabinet.field.serialNumber': 'it.serialNumber',
      ...org,
      'cabinet.field.mainCabinetName': of('cabinet', 'it.mainCabinetId'),
      'cabinet.usage.personal': ticked(`it.usage = 'personal'`),
      'cabinet.field.takeX': 'it.takeX',
      'cabinet.field.takeY': 'it.takeY',
      'cabinet.field.returnX': 'it.returnX',
      'cabinet.field.returnY': 'it.returnY',
      'cabinet.field.takeCapacity': 'it.takeCapacity',
      'cabinet.field.returnCapacity': 'it.returnCapacity',
      'cabinet.field.takeLimit': 'nullif(it.takeLimit, 0)',
      'cabinet.field.banks': `(select group_concat(name || ' ' || x || '×' || y, ', ' order by number)
        from today.bank where cabinetId = it.id and number > 0)`,
      ...disabled,
    },
  },
  {
    table: 'slot',
    what: 'slot.bindTitle',
    subject: slotName('it.id'),
    fields: {
      'field.productName': product('it.productId'),
      'slot.unbound': ticked(`it.productId is null and it.side = 'take'`),
      'slot.field.maxQty': 'nullif(it.maxQty, 0)',
      'slot.field.threshold': 'nullif(it.threshold, 0)',
      'slot.field.orgName': of('org', 'it.orgId'),
      'slot.field.occupantName': person('it.occupantId'),
      ...chosen(slotPurposes, `nullif(it.purpose, 'stock')`),
      ...disabled,
    },
    added: `(coalesce(it.productId, it.orgId, it.occupantId) or not it.enabled or it.purpose <> 'stock')`,
    edited: `(${binding.replace(/\w+/g, 'it.$&')}) is not (${binding.replace(/\w+/g, 'was.$&')})`,
  },
  {
    table: 'machine',
    what: 'machine.title',
    subject: joined('it.code', 'it.name'),
    fields: { 'machine.field.model': 'it.model', ...org, ...note, ...disabled },
  },
  {
    table: 'shift',
    what: 'shift.title',
    subject: 'it.name',
    fields: { 'shift.field.startTime': 'it.startTime', 'shift.field.endTime': 'it.endTime', ...note, ...disabled },
  },
  {
    table: 'part',
    what: 'part.title',
    subject: joined('it.name', 'it.drawingNumber', 'it.revision'),
    fields: {
      'part.field.material': 'it.material',
      'part.field.operations': `(select group_concat(name || ' ' || seconds || ' s', ', ' order by sequence)
        from today.operation where partId = it.id)`,
      ...note,
      ...disabled,
    },
  },
  {
    table: 'recipient',
    what: 'recipient.title',
    subject: 'it.notifier',
    fields: {
      'recipient.field.phone': 'it.phone',
      'field.email': 'it.email',
      'recipient.field.userName': person('it.userId'),
      'recipient.field.orgName': of('org', 'it.orgId'),
      ...chosen(alarmKinds, 'it.kinds'),
      ...chosen(deliveryWays, 'it.ways'),
      ...disabled,
    },
  },
];

/** These rows carry no time, so they get 0, and come before every booking. */
export function listLostRecords(both: Both, restoreId: number, kind: RecordKind) {
  const { table, what, subject, fields, added = 'true', edited = 'true' } = kind;
  const labelled = Object.entries(fields).map(([label, value]) => `'${label}', ${value}`);
  both.run(`insert into main.lostBooking (restoreId, source, sourceId, at, what, subject, fields)
    select ${restoreId}, '${table}', iif(was.id is null, it.id, null), 0, '${what}', ${subject}, json_object(${labelled.join()})
    from today.${table} as it left join main.${table} as was on was.id = it.id
    where iif(was.id is null, ${added}, it.version > was.version and ${edited}) order by it.id`);
  // For the search.
  both.run(
    `update main.lostBooking
    set details = (select coalesce(group_concat(value, ' '), '') from json_each(fields) where type <> 'true')
    where restoreId = ? and source = ?`,
    restoreId,
    table,
  );
}
