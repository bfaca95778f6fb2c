import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, addColumns, dropNotNull, index }) => {
  const count = (column: string) => `${c.int} check ("${column}" >= 0)`;
  const booked = { actorId: c.maybeRef('user'), actorName: c.text, bookedAt: c.time, note: c.text };
  const voidable = { voidedAt: c.maybeTime, voidReason: c.text };
  const outcomes = { good: count('good'), scrap: count('scrap'), lost: count('lost'), unworked: count('unworked') };

  await table('dispatchNote', {
    id: c.id,
    code: `${c.key} unique`,
    supplierId: c.ref('supplier'),
    sentAt: c.time,
    ...booked,
  });
  await index('dispatchNote', 'supplierId');

  await table(
    'dispatch',
    {
      ...c.editable,
      noteId: c.ref('dispatchNote'),
      orderId: c.ref('productionOrder'),
      stepId: c.ref('orderStep'),
      quantity: `${c.int} check (quantity > 0)`,
      price: c.big,
      promisedOn: c.key,
      piecesOut: count('piecesOut'),
      ...outcomes,
      ...voidable,
    },
    'check ("voidedAt" is not null or quantity = "piecesOut" + good + scrap + lost + unworked)',
  );
  await index('dispatch', 'noteId');
  await index('dispatch', 'orderId');
  await index('dispatch', 'promisedOn', '"piecesOut" > 0');

  await addColumns('orderStep', { piecesOut: count('piecesOut') });
  await dropNotNull('outputReport', ['planId', 'machineId', 'operatorId']);
  await addColumns('outputReport', { dispatchId: c.maybeRef('dispatch') });

  await table('dispatchReturn', {
    id: c.id,
    dispatchId: c.ref('dispatch'),
    reportId: c.maybeRef('outputReport'),
    returnedAt: c.time,
    ...outcomes,
    amount: c.big,
    supplierNote: c.text,
    reason: c.text,
    ...booked,
    ...voidable,
  });
  await index('dispatchReturn', 'dispatchId');
};
