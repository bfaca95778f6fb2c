import { slotPurposes } from '@shared/stock/slots';
import { product } from '@server/catalogue/restore';
import {
  chosen,
  disabled,
  joined,
  note,
  of,
  org,
  person,
  ticked,
  worded,
  type RestoreRules,
} from '@server/system/backups/restore-rules';

export const slotName = (id: string) => of('slot', id, `${of('cabinet', 'cabinetId')} || ' ' || position`);

export const place = (kind: string) => `case it.${kind}
  when 'slot' then ${slotName(`it.${kind}Id`)}
  when 'storeroom' then ${of('storeroom', `it.${kind}Id`)}
  when 'user' then ${person(`it.${kind}Id`)} end`;

const markedCodes = `(select group_concat(code, ' ') from today.movementTool join today.tool on tool.id = toolId
  where movementId = it.id and ${of('product', 'it.productId', 'marked')})`;

/** The price of each or, where the pieces differ by a fen, their amount. */
const cost = `iif(it.value % it.quantity, printf('= ¥%.2f', it.value / 100.0), printf('¥%.2f', link.cost / 100.0))`;

/** The cost, the supplier and the batch, of tools that came into being. */
const received = `(select ${joined(cost, of('supplier', 'tool.supplierId'), 'batch')}
  from today.movementTool as link join today.tool on tool.id = toolId where movementId = it.id and it.fromPlace is null)`;

/** A merge changes a slot's product too, and is listed by itself. */
const binding = (
  row: string,
) => `(${'purpose, orgId, occupantId, maxQty, threshold, enabled'.replace(/\w+/g, `${row}.$&`)},
  coalesce(${of('product', `${row}.productId`, 'mergedIntoId')}, ${row}.productId))`;

const calibration = {
  table: 'calibration',
  subject: joined(product(of('tool', 'it.toolId', 'productId')), of('tool', 'it.toolId', 'code')),
  details: joined(`concat_ws(' → ', it.calibratedOn, it.dueOn)`, 'it.certificate', 'it.note'),
} as const;

export const restore: RestoreRules = {
  sort: 30,
  // A cabinet signs in under its serial number.
  accessColumns: { cabinet: ['serialNumber', 'enabled', 'allowsPlain'], storeroom: ['selfService'] },
  // One receipt can number thousands of tools, and one import thousands of bins.
  dailyGaps: { tool: 10_000, bin: 10_000 },
  records: [
    {
      table: 'storeroom',
      what: 'storeroom.title',
      subject: 'it.name',
      fields: { ...org, 'storeroom.field.selfService': ticked('it.selfService'), ...note, ...disabled },
    },
    {
      table: 'bin',
      what: 'bin.title',
      subject: 'it.name',
      fields: {
        'field.storeroomName': of('storeroom', 'it.storeroomId'),
        'bin.field.products': `(select group_concat(${product('placed.productId')}, ', ' order by placed.id)
        from today.binProduct as placed where binId = it.id)`,
        ...note,
      },
    },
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
      edited: `${binding('it')} is not ${binding('was')}`,
    },
  ],
  bookings: [
    {
      ...calibration,
      changed: 'it.withdrawnBy is not null and it.id in (select id from main.calibration where withdrawnBy is null)',
      // It bears no time, so it comes before every booking.
      at: '0',
      what: worded('gauge.lost.withdrawn'),
      actorName: 'it.withdrawnBy',
    },
    {
      ...calibration,
      where: 'it.withdrawnBy is null',
      at: 'it.recordedAt',
      what: `'gauge.lost.' || it.result`,
      actorName: 'it.actorName',
    },
    {
      table: 'movement',
      // A booking that was both made and voided since leaves nothing to enter.
      where: `not exists (select 1 from today.movement where reversesId = it.id)
      and (it.reversesId is null or it.reversesId in (select id from main.movement))`,
      at: 'it.occurredAt',
      what: `iif(it.fromPlace is null and it.consignedValue > 0, 'stores.asConsigned.', 'movement.action.') || it.action`,
      subject: product('it.productId'),
      quantity: 'it.quantity',
      fromName: place('fromPlace'),
      toName: place('toPlace'),
      personName: person('it.holderId'),
      actorName: 'it.actorName',
      details: joined(
        markedCodes,
        received,
        of('purchaseOrder', '(select purchaseOrderId from today.orderBooking where movementId = it.id)', 'code'),
        of('machine', 'it.machineId', 'code'),
        of('productionOrder', 'it.orderId', 'code'),
        `'#' || it.reversesId`,
        'it.note',
      ),
    },
  ],
};
