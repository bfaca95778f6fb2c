import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, run, table, addColumns, index, primaryKey }) => {
  await addColumns('countLine', { lastMovementId: c.int });
  await index('movement', 'productId, recordedAt, id');
  await run(`update "countLine" set "lastMovementId" = coalesce((
    select id from movement where movement."productId" = "countLine"."productId" and "recordedAt" <= "countedAt"
    order by "recordedAt" desc, id desc limit 1), 0) where counted is not null`);
  await run('drop index "movement_productId_recordedAt_id"');
  await index('countLine', 'productId, placeId, countedAt');

  await table(
    'lateEntry',
    { lineId: c.partOf('countLine'), movementId: c.ref('movement'), change: c.int, happenedAt: c.time },
    primaryKey('lineId, movementId'),
  );
  await index('lateEntry', 'movementId');

  await addColumns('approvalRequest', { netPosted: c.int, firstQuantity: c.maybeInt, revision: c.maybeText });
  await run(`update "approvalRequest" set "netPosted" = case kind when 'surplus' then posted else -posted end
    where posted is not null`);
  await run(`update "approvalRequest" set revision = 'voided' where status = 'approved' and exists (
    select 1 from movement as reversal
    join "movementTool" as line on line."movementId" = reversal.id
    join "requestTool" on "requestTool"."toolId" = line."toolId" and "requestTool"."requestId" = "approvalRequest".id
    where reversal."documentKind" = case when "countId" is null then 'loss' else 'stockCount' end
      and reversal."documentId" = coalesce("countId", "approvalRequest".id) and reversal.action = 'void')`);

  // Until now only a finished order was told of a void.
  await run(`update "workOrder" set "abnormalCause" = 'voided'
    where status in ('settled', 'terminated') and "abnormalCause" is null
      and exists (select 1 from movement
        where "documentKind" = 'workOrder' and "documentId" = "workOrder".id and action = 'void')
      and not exists (select 1 from "workOrderEvent" where "workOrderId" = "workOrder".id and cause = 'voided')`);
};
