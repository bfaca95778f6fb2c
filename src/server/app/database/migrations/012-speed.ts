import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, run, keyedTable, index, namedIndex, fewValues }) => {
  await keyedTable(
    'toolTotal',
    { productId: c.ref('product'), status: c.key, place: c.key, placeId: c.int, orgId: c.int, holderId: c.int },
    { quantity: c.int, value: c.big },
  );
  await run(`insert into "toolTotal"
    select "productId", status, place, coalesce("placeId", 0), case place when 'grinder' then "orgId" else 0 end,
      case status when 'scrap' then 0 else coalesce("holderId", 0) end, count(*), sum(cost)
    from tool where place <> 'gone' group by 1, 2, 3, 4, 5, 6`);
  await index('toolTotal', 'place, placeId, status, quantity, value');

  await run('drop index "movement_occurredAt"');
  await index('movement', 'occurredAt, action, orgId, holderId');
  await index('movement', 'fromPlaceId, occurredAt', `"fromPlace" = 'slot'`);
  await index(
    'movement',
    'occurredAt, action, orgId, productId, reversesId',
    `"toStatus" = 'scrap' and action in ('auditPass', 'giveUp')`,
  );
  await index('tool', 'batch');
  await index('tool', 'takenAt');
  await namedIndex('audit', 'tool', '"auditPassed", ("auditorId" is null)', '"auditPassed" is not null');
  await index('product', 'productName, specification');
  await index('cabinetEvent', 'status, at');
  await index('operationLog', 'at, area, kind, ok, orgId');
  await run('drop index "operationLog_at"');

  await namedIndex(
    'pressing',
    'productionOrder',
    '(case when status in (1, 2, 4) then 1 else 0 end) desc, "closedAt" desc, "dueDate"',
  );
  await index('productionOrder', 'dueDate');
  await index('productionOrder', 'closedAt');
  await index('productionWorkOrder', 'customer');
  await index('orderStep', 'orderId, good');
  await namedIndex('latestOrder', 'productionPlan', '"orderId" desc, "stepId"');
  await run('drop index "productionPlan_orderId"');
  await index('productionPlan', 'endAt, startAt');
  await fewValues('lotBooking', 'kind, bookedAt');
  await namedIndex('anyCaseNote', 'lotBooking', 'lower("deliveryNote")');
};
