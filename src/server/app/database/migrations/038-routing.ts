import type { Migration } from '../ddl';

export const migrate: Migration = async (ddl) => {
  const { types: c, run, table, keyedTable, index, addColumns, dropNotNull } = ddl;

  await table('machineGroup', { ...c.editable, name: `${c.key} unique`, note: c.text });
  await addColumns('machine', { groupId: `${c.maybeRef('machineGroup')} on delete set null` });

  for (const name of ['operation', 'orderStep']) {
    await addColumns(name, {
      setupMinutes: c.int,
      machineGroupId: `${c.maybeRef('machineGroup')} on delete set null`,
      batch: c.int,
      supplierId: c.maybeRef('supplier'),
      leadDays: c.int,
      price: c.big,
      firstPiece: c.int,
      inspected: c.int,
    });
    await index(name, 'supplierId', '"supplierId" is not null');
  }
  await keyedTable('operationMachine', { operationId: c.partOf('operation'), machineId: c.ref('machine') }, {});
  await keyedTable('stepMachine', { stepId: c.partOf('orderStep'), machineId: c.partOf('machine') }, {});

  await addColumns('orderStep', { operationId: `${c.maybeRef('operation')} on delete set null` });
  // Where a name comes twice in a part, its first step gets the first such operation, and its second the second.
  await run(`update "orderStep" set "operationId" = (
    select operation.id from "productionOrder" as made join operation on operation."partId" = made."partId"
    where made.id = "orderStep"."orderId" and operation.name = "orderStep".name
      and (select count(*) from operation as twin
        where twin."partId" = operation."partId" and twin.name = operation.name and twin.sequence < operation.sequence)
      = (select count(*) from "orderStep" as twin
        where twin."orderId" = made.id and twin.name = operation.name and twin.sequence < "orderStep".sequence))`);
  await index('orderStep', 'operationId');

  await dropNotNull('productionPlan', ['operatorId']);
  await addColumns('productionPlan', { pinned: c.int, basis: c.textOr('hand'), workSeconds: c.maybeInt });
};
