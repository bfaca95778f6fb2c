import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, addColumns, index, appendOnly }) => {
  await addColumns('movement', { stepId: c.maybeInt });
  await table('chargeAssignment', {
    id: c.id,
    movementId: c.ref('movement'),
    takeId: c.ref('movement'),
    orderId: c.maybeRef('productionOrder'),
    stepId: c.maybeInt,
    machineId: c.maybeRef('machine'),
    actorName: c.text,
    at: c.time,
  });
  await index('chargeAssignment', 'movementId, id');
  await index('chargeAssignment', 'orderId');
  await index('chargeAssignment', 'machineId');
  await appendOnly('chargeAssignment');
};
