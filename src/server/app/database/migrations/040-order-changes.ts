import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, addColumns }) => {
  await addColumns('orderStep', { goodAtCut: c.int });
  await table('formerDemand', {
    id: c.id,
    workOrderId: c.partOf('productionWorkOrder'),
    quantity: c.int,
    dueDate: c.key,
    priority: c.key,
    orgId: c.ref('org'),
  });
  await index('formerDemand', 'workOrderId');
  // A take looks for its taker's last report.
  await index('outputReport', 'operatorId, startAt');
};
