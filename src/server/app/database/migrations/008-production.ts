import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique }) => {
  const count = (column: string) => `${c.int} check ("${column}" >= 0)`;
  const numbered = { code: `${c.key} unique` };
  const booked = { actorId: c.maybeRef('user'), actorName: c.text, bookedAt: c.time, note: c.text };
  const voidable = { voidedAt: c.maybeTime, voidReason: c.text };

  await table('part', {
    ...c.editable,
    name: c.key,
    initials: c.text,
    drawingNumber: c.key,
    revision: c.text,
    material: c.text,
    note: c.text,
    enabled: c.on,
  });
  await unique('part', 'drawingNumber, revision');
  await table('operation', { id: c.id, partId: c.partOf('part'), sequence: c.int, name: c.key, seconds: c.int });
  await unique('operation', 'partId, sequence');

  const demand = {
    ...c.editable,
    ...numbered,
    partId: c.ref('part'),
    customer: c.text,
    customerReference: c.text,
    quantity: `${c.int} check (quantity > 0)`,
    dueDate: c.key,
    priority: c.key,
    orgId: c.ref('org'),
    originatorId: c.maybeRef('user'),
    note: c.text,
    createdAt: c.time,
  };
  await table('productionWorkOrder', { ...demand, status: c.textOr('waiting'), sendBackReason: c.text });
  await index('productionWorkOrder', 'status, dueDate');
  await index('productionWorkOrder', 'partId, dueDate');
  await table(
    'productionOrder',
    {
      ...demand,
      workOrderId: `${c.ref('productionWorkOrder')} unique`,
      status: c.intOr(1),
      reported: c.int,
      awaiting: count('awaiting'),
      rework: count('rework'),
      accepted: c.int,
      rejected: count('rejected'),
      stocked: c.int,
      shipped: count('shipped'),
      closedAt: c.maybeTime,
      closingReason: c.text,
    },
    'check (reported = awaiting + rework + accepted + rejected and shipped <= stocked and stocked <= accepted)',
  );
  await index('productionOrder', 'status, dueDate');
  await index('productionOrder', 'partId');

  const made = { good: count('good'), scrap: count('scrap') };
  await table('orderStep', {
    id: c.id,
    orderId: c.partOf('productionOrder'),
    sequence: c.int,
    name: c.key,
    seconds: c.int,
    ...made,
  });
  await unique('orderStep', 'orderId, sequence');
  const worked = { machineId: c.ref('machine'), operatorId: c.ref('user'), startAt: c.time, endAt: c.time };
  await table('productionPlan', {
    ...c.editable,
    orderId: c.partOf('productionOrder'),
    stepId: c.partOf('orderStep'),
    ...worked,
    quantity: `${c.int} check (quantity > 0)`,
    ...made,
  });
  await index('productionPlan', 'orderId');
  await index('productionPlan', 'machineId, endAt');
  await index('productionPlan', 'operatorId, endAt');

  await table('outputReport', {
    id: c.id,
    orderId: c.ref('productionOrder'),
    stepId: c.ref('orderStep'),
    planId: c.ref('productionPlan'),
    ...worked,
    ...made,
    isFinal: c.int,
    materialBatch: c.text,
    day: c.key,
    shiftName: c.text,
    ...booked,
    ...voidable,
  });
  await index('outputReport', 'orderId');
  await index('outputReport', 'planId');
  await index('outputReport', 'day');

  await table(
    'lot',
    {
      id: c.id,
      ...numbered,
      orderId: c.ref('productionOrder'),
      reportId: `${c.ref('outputReport')} unique`,
      reported: c.int,
      awaiting: count('awaiting'),
      rework: count('rework'),
      accepted: c.int,
      rejected: count('rejected'),
      stocked: c.int,
      shipped: count('shipped'),
      held: c.int,
      holdReason: c.text,
      createdAt: c.time,
      version: c.editable.version,
    },
    'check (reported = awaiting + rework + accepted + rejected and shipped <= stocked and stocked <= accepted)',
  );
  await index('lot', 'orderId');
  await index('lot', 'awaiting', 'awaiting > 0');
  await index('lot', 'rework', 'rework > 0');
  await index('lot', 'accepted', 'accepted > stocked');
  await index('lot', 'stocked', 'stocked > shipped');

  await table('lotBooking', {
    id: c.id,
    lotId: c.ref('lot'),
    kind: c.key,
    quantity: `${c.int} check (quantity > 0)`,
    accepted: c.int,
    rework: c.int,
    rejected: c.int,
    defects: c.textOr('[]'),
    location: c.text,
    customer: c.text,
    deliveryNote: c.text,
    ...booked,
    ...voidable,
  });
  await index('lotBooking', 'lotId');
  await index('lotBooking', 'kind, bookedAt');
  await index('lotBooking', 'deliveryNote');

  await table('productionEvent', {
    id: c.id,
    workOrderId: c.partOf('productionWorkOrder'),
    kind: c.key,
    facts: c.textOr('{}'),
    note: c.text,
    actorName: c.text,
    at: c.time,
  });
  await index('productionEvent', 'workOrderId');
  await table('wallLayout', { ...c.editable, orgId: `${c.partOf('org')} unique`, layout: c.key });
  await index('movement', 'orderId', '"orderId" is not null');
  await index('movement', 'machineId, occurredAt', '"machineId" is not null');
};
