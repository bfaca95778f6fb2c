import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index }) => {
  await table('workOrder', {
    id: c.id,
    code: `${c.key} unique`,
    name: c.key,
    type: c.key,
    status: c.key,
    cabinetId: c.ref('cabinet'),
    orgId: c.ref('org'),
    receiverId: c.ref('user'),
    holderId: c.maybeRef('user'),
    originatorId: c.maybeRef('user'),
    originatorName: c.text,
    note: c.text,
    reason: c.maybeText,
    machineId: c.maybeRef('machine'),
    storeroomId: c.maybeRef('storeroom'),
    scrapSlotId: c.maybeRef('slot'),
    abnormalCause: c.maybeText,
    abnormalNote: c.text,
    qrCode: `${c.key} unique`,
    qrExpiresAt: c.time,
    createdAt: c.time,
    settledAt: c.maybeTime,
  });
  await index('workOrder', 'status');
  await index('workOrder', 'receiverId');

  await table('workOrderLine', {
    id: c.id,
    workOrderId: c.partOf('workOrder'),
    slotId: c.ref('slot'),
    productId: c.maybeRef('product'),
    quantity: `${c.int} check (quantity > 0)`,
    done: c.int,
    planId: c.maybeRef('fillPlan'),
    deposited: c.int,
    newToolId: c.maybeRef('tool'),
    oldToolId: c.maybeRef('tool'),
    oldSlotId: c.maybeRef('slot'),
  });
  await index('workOrderLine', 'workOrderId');
  await index('workOrderLine', 'slotId');

  await table('workOrderEvent', {
    id: c.id,
    workOrderId: c.partOf('workOrder'),
    action: c.key,
    status: c.key,
    cause: c.maybeText,
    subject: c.text,
    quantity: c.maybeInt,
    note: c.text,
    actorName: c.text,
    at: c.time,
  });
  await index('workOrderEvent', 'workOrderId');
};
