import { day, hour } from '@shared/core/time';
import type { Bulk } from './bulk';

/** Orders of two operations and one lot. The latest are open: to plan, being made, to inspect, or to stock in. */
export function fillProduction({ database, sizes, scale, numbers, insert, insertFrom, timeOf, dateOf }: Bulk) {
  const { orders, parts, machines, people } = sizes;
  const open = 600 * scale;
  database.exec(`create temp table job as select i, ${timeOf('i', orders)} as at, 1 + i % ${parts} as partId, 2 + i % 10 as orgId,
    iif(i > ${orders - open}, i % 4, 4) as stage from ${numbers(orders)};
    create temp table step as select *, i * 2 - 2 + n as id, stage >= n as made, 1 + (i * 2 + n) % ${machines} as machineId,
      2 + (i * 2 + n) % ${people} as operatorId, at + (n - 3) * ${4 * hour} as startAt
    from job cross join (select 1 as n union all select 2)`);

  const demand = (prefix: string, at = 'at') => ({
    code: `printf('${prefix}%07d', i)`,
    partId: `1 + i % ${parts}`,
    customer: "'客户 ' || (i % 80)",
    quantity: 100,
    dueDate: dateOf(`${at} + ${14 * day}`),
    priority: "iif(i % 20, 'normal', 'urgent')",
    orgId: '2 + i % 10',
    originatorId: 1,
    createdAt: at,
  });
  insertFrom('productionWorkOrder', 'job', { id: 'i', ...demand('WO'), status: "'accepted'" });
  insert('productionWorkOrder', 100 * scale, demand('WN', timeOf('i', 100 * scale, 3)));

  const from = (stage: number) => `iif(stage >= ${stage}, 100, 0)`;
  const balance = {
    reported: from(2),
    awaiting: 'iif(stage = 2, 100, 0)',
    accepted: from(3),
    stocked: from(4),
    shipped: `iif(i <= ${orders - 2 * open}, 100, 0)`,
  };
  insertFrom('productionOrder', 'job', {
    id: 'i',
    workOrderId: 'i',
    ...demand('MO'),
    ...balance,
    status: 'case stage when 0 then 1 when 4 then 3 else 2 end',
    closedAt: 'iif(stage = 4, at, null)',
  });

  const made = { good: 'made * 100', scrap: 'made * (i % 3)' };
  insertFrom('orderStep', 'step', {
    id: 'id',
    orderId: 'i',
    operationId: 'partId * 2 - 2 + n',
    sequence: 'n',
    name: "iif(n = 1, '粗加工', '精加工')",
    seconds: 60,
    ...made,
  });
  const worked = {
    orderId: 'i',
    stepId: 'id',
    machineId: 'machineId',
    operatorId: 'operatorId',
    startAt: 'startAt',
    endAt: `startAt + ${4 * hour}`,
    ...made,
  };
  insertFrom('productionPlan', 'step where stage > 0', { id: 'id', ...worked, quantity: 100 });
  const booked = { actorId: 1, actorName: "'admin'", bookedAt: 'at' };
  insertFrom('outputReport', 'step where made', {
    id: 'id',
    planId: 'id',
    ...worked,
    orgId: '(select orgId from machine where machine.id = machineId)',
    isFinal: 'n = 2',
    materialBatch: "'MB' || (i / 20)",
    day: dateOf('startAt'),
    ...booked,
  });
  insertFrom('lot', 'job where stage >= 2', {
    id: 'i',
    code: "printf('LOT%07d', i)",
    orderId: 'i',
    reportId: 'i * 2',
    ...balance,
    createdAt: 'at',
  });

  const booking = { lotId: 'i', quantity: 100, ...booked };
  insertFrom('lotBooking', 'job where stage >= 3', { ...booking, kind: "'inspect'", accepted: 100 });
  insertFrom('lotBooking', 'job where stage = 4', { ...booking, kind: "'stockIn'", location: "'F-' || (i % 50)" });
  insertFrom('lotBooking', `job where ${balance.shipped}`, {
    ...booking,
    kind: "'ship'",
    location: "'F-' || (i % 50)",
    customer: "'客户 ' || (i % 80)",
    deliveryNote: "'DN' || i",
  });
}
