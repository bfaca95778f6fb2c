// A list's column links by its key: `holderName` to the row's `holderId`. So a new column has to fit, or be listed here.
import { expect, test } from 'vitest';
import type { AnyListRoute } from '@shared/core/api/list';
import { endpoints } from '@server/app/modules';
import { modules } from '@renderer/app/modules';

const rolesOf = (kind?: string) =>
  modules.flatMap(({ records = {} }) =>
    Object.entries(records).flatMap(([name, { roles }]) => (!kind || name === kind ? roles : [])),
  );

/** Things that have no page of their own, and a product's other fields. */
const pageless = new Set(
  `apiKey brand cabinet category company config count dept dict group job mainCabinet material menu operation org parent part returnSlot
  role scrapReason shift slot storeroom table takeSlot workOrder`.split(/\s+/),
);

/** People who are given by name alone. A click looks them up. */
const signatures =
  `alarm.confirmerName alarm.handlerName apiKey.creatorName approval.deciderName call.closerName countLine.counterName
  device.pairerName dispatch.actorName dispatchReturn.actorName
  discrepancy.resolverName downtime.actorName limitLog.actorName lostBooking.actorName lostBooking.personName
  machineState.actorName machineTime.actorName
  purchaseOrder.approverName purchaseOrder.buyerName
  plan.creatorName receipt.actorName scrap.actorName stockCount.creatorName workOrder.originatorName`.split(/\s+/);

/** Columns that their page links in a cell of its own, by the field that the cell needs. */
const ownCells = {
  id: 'cost-machine.machineName cost-order.orderCode cost-person.holderName cost-product.productName product.productName',
  userId: `apiKey.personName online.nickName operationLog.operName recipient.notifier roleCandidate.nickName
    roleMember.nickName signInLog.userName user.nickName`,
  personId: 'delivery.notifier',
  firstId: 'lookAlikes.firstName',
  secondId: 'lookAlikes.secondName',
  closedBy: 'month.closedBy',
  assignedBy: 'charge.assignedBy',
  askedBy: 'firstPieceRequest.askedBy',
  fromPlaceId: 'movement.fromName',
  toPlaceId: 'movement.toName',
  placeId: 'approval.placeName gauge.placeName record.placeName regrind.placeName returns.placeName scrap.placeName',
  dispatchCode: 'outputReport.dispatchCode',
  lotCode: `dispatchReturn.lotCode finishedGoods.lotCode goodsStockIn.lotCode inspection.lotCode lotInRework.lotCode lotToInspect.lotCode
    lotToStockIn.lotCode outputReport.lotCode pieceCheck.lotCode shipment.lotCode`,
};

const unlinked = {
  'a hidden column, for the export': 'machineState.correctedBy',
  'the name beside it is the link': `cost-machine.machineCode lookAlikes.firstCode lookAlikes.secondCode online.userName
    recipient.userName roleCandidate.userName roleMember.userName user.userName`,
  'never a person': 'portalPlace.placeName receipt.placeName stockCount.placeName storage.placeName stores.placeName',
  "any kind of thing: the alarm's drawer links its product and person": 'alarm.objectName',
  'text about records that a restore may have removed': 'lostBooking.fromName lostBooking.toName',
};

const tables = endpoints.flatMap(({ route }) => ('table' in route ? [(route as AnyListRoute).table] : []));
const names = tables.flatMap(({ name, columns, row }) =>
  columns
    .filter(({ key, kind }) => kind === 'text' && /(Name|Code|By)$|^notifier$/.test(key))
    .map(({ key }) => ({
      column: `${name}.${key}`,
      role: key.replace(/(Name|Code)$/, ''),
      fields: Object.keys(row.shape),
    }))
    .filter(({ role }) => !pageless.has(role)),
);
const named = (column: string) => names.find((one) => one.column === column);
const words = (text: string) => text.split(/\s+/);

test('every column that names a record has its id beside it, or is a known exception', () => {
  const without = names.filter(({ role, fields }) => !rolesOf().includes(role) || !fields.includes(`${role}Id`));
  const known = [...signatures, ...[...Object.values(ownCells), ...Object.values(unlinked)].flatMap(words)];
  expect(new Set(without.map(({ column }) => column))).toEqual(new Set(known));
});

test('a column that links by name alone names a person', () => {
  for (const column of signatures) expect(rolesOf('person'), column).toContain(named(column)?.role);
});

test('a cell that links by another field finds it in the row', () => {
  for (const [field, columns] of Object.entries(ownCells))
    for (const column of words(columns)) expect(named(column)?.fields, column).toContain(field);
});
