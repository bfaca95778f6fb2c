import { day } from '@shared/core/time';
import type { Bulk } from './bulk';

/**
 * Each tool has come some way through five movements: load, take, return, audit and collection. Ten lie in each slot,
 * some are in use or await their audit, and most are scrap. Some more lie in the storeroom.
 */
export function fillLedger({ database, sizes, scale, numbers, insertFrom, timeOf }: Bulk) {
  const { slots, people, machines, movements, orders } = sizes;
  const [stored, loaded, waiting, out] = [4000 * scale, slots * 10, 1000 * scale, 4000 * scale];
  const scrapped = (movements - stored - loaded - waiting * 3 - out * 2) / 5;
  const at = (movement: string) => timeOf(movement, movements);
  // The tools that are in use or await their audit are every third of the latest.
  const [stock, lively] = [stored + loaded, (waiting + out) * 3];
  const late = `(i - ${stock + scrapped + waiting + out - lively})`;

  database.exec(`create temp table life as
    select *, 1 + sum(steps) over (order by id) - steps as first from (
      select i as id, slot.id as slotId, ${slots} + cabinetId as returnSlotId, productId, price / 100 as price,
        iif(i <= ${stored}, 1, cabinet.orgId) as orgId, i <= ${stored} as stored,
        2 + (i + i / ${people}) % ${people} as userId, 1 + i % ${machines} as machineId,
        case when i <= ${stock} then 1 when ${late} <= 0 or ${late} % 3 then 5 when ${late} % 15 then 2 else 3 end as steps
      from ${numbers(stock + scrapped + waiting + out)} join slot on slot.id = 1 + (i - 1) * 7919 % ${slots}
        join cabinet on cabinet.id = cabinetId join product on product.id = productId);
    create temp table stage (k, action, fromStatus, fromPlace, toStatus, toPlace);
    insert into stage values (0, 'load', null, null, 'unused', 'slot'), (1, 'take', 'unused', 'slot', 'inUse', 'person'),
      (2, 'return', 'inUse', 'person', 'unconfirmed', 'slot'), (3, 'auditPass', 'unconfirmed', 'slot', 'scrap', 'slot'),
      (4, 'collect', 'scrap', 'slot', 'scrap', 'storeroom')`);

  const steps = 'life cross join stage where k < steps';
  const place = "iif(stored, 'storeroom', toPlace)";
  const placeId =
    'case when stored or k = 4 then 1 when k = 0 then slotId when k = 1 then userId else returnSlotId end';
  const charge = 'iif(k = 1, price, 0)';
  insertFrom('movement', steps, {
    id: 'first + k',
    action: "iif(stored, 'receive', action)",
    productId: 'productId',
    quantity: 1,
    value: 'price',
    fromStatus: 'fromStatus',
    fromPlace: 'fromPlace',
    fromPlaceId: 'case k when 0 then null when 1 then slotId when 2 then userId else returnSlotId end',
    toStatus: 'toStatus',
    toPlace: place,
    toPlaceId: placeId,
    actorKind: "'user'",
    actorId: 'userId',
    actorName: "'员工' || (userId - 1)",
    holderId: 'iif(k in (1, 2, 3), userId, null)',
    orgId: 'orgId',
    reason: "iif(k in (2, 3), 'scrap', null)",
    machineId: 'iif(k = 1, machineId, null)',
    orderId: `iif(k = 1, 1 + (first - 1) / ${movements / orders}, null)`,
    charge,
    occurredAt: at('first + k'),
    recordedAt: at('first + k'),
  });

  const after = (step: number, value: string | number) => `iif(k >= ${step}, ${value}, null)`;
  insertFrom('tool', 'life join stage on k = steps - 1', {
    id: 'id',
    code: "printf('B%07d', id)",
    productId: 'productId',
    status: 'toStatus',
    place,
    placeId,
    condition: "'new'",
    cost: 'price',
    batch: "'L' || (id / 500)",
    receivedAt: at('first'),
    orgId: 'orgId',
    lastMovementId: 'first + k',
    movedAt: at('first + k'),
    holderId: after(1, 'userId'),
    takenAt: after(1, at('first + 1')),
    takeSlotId: after(1, 'slotId'),
    takeMovementId: after(1, 'first + 1'),
    dueAt: `iif(k = 1, ${at('first + 1')} + ${90 * day}, null)`,
    returnedAt: after(2, at('first + 2')),
    returnMovementId: after(2, 'first + 2'),
    returnSlotId: after(2, 'returnSlotId'),
    returnerId: after(2, 'userId'),
    returnReason: after(2, "'scrap'"),
    auditedAt: after(3, at('first + 3')),
    auditorId: after(3, 1),
    auditPassed: after(3, 1),
  });
  insertFrom('movementTool', steps, { movementId: 'first + k', toolId: 'id', cost: 'price', charge, before: "'{}'" });
  database.exec(`insert into toolTotal select productId, status, place, placeId, 0, iif(status = 'scrap', 0, coalesce(holderId, 0)),
    count(*), sum(cost), 0 from tool group by 1, 2, 3, 4, 5, 6`);
  insertFrom('auditOf', 'life where steps = 5', { movementId: 'first + 3', returnMovementId: 'first + 2' });
  database.exec(`update slot set held = (select count(*) from tool where place = 'slot' and placeId = slot.id) where side = 'return';
    update slot set threshold = 10 where side = 'take' and id % 40 = 0`);
}
