import type { Bulk } from './bulk';

/** Work orders, counts and alarms for the whole history, and logs for as long as the ready jobs keep them. */
export function fillRecords({ sizes, scale, insert, insertFrom, timeOf }: Bulk) {
  const { cabinets, slots, products, people } = sizes;
  const slot = { slotId: `1 + i % ${slots}`, productId: `1 + (1 + i % ${slots}) % ${products}` };
  const cabinetId = `1 + i % ${slots} / 50`;
  const [orgId, person] = [`2 + (${cabinetId}) % 10`, `2 + i % ${people}`];

  const orders = 20_000 * scale;
  const ordered = timeOf('i', orders);
  insert('workOrder', orders, {
    code: "printf('CW%07d', i)",
    name: "'补货 ' || i",
    type: "'replenish'",
    status: "'settled'",
    cabinetId,
    orgId,
    receiverId: person,
    originatorId: 1,
    qrCode: "'WO-' || i",
    qrExpiresAt: ordered,
    createdAt: ordered,
    settledAt: ordered,
  });
  insert('fillPlan', orders, {
    ...slot,
    workOrderId: 'i',
    status: "'dropped'",
    quantity: 5,
    createdAt: ordered,
    closedAt: ordered,
  });
  insert('workOrderLine', orders, { workOrderId: 'i', ...slot, quantity: 5, planId: 'i' });

  const counts = cabinets * 5;
  const counted = timeOf('i', counts);
  insert('stockCount', counts, {
    code: "printf('PD%06d', i)",
    cabinetId: `1 + i % ${cabinets}`,
    orgId: `2 + (1 + i % ${cabinets}) % 10`,
    status: "'finished'",
    createdAt: counted,
    closedAt: counted,
  });
  insertFrom('countLine', "stockCount join slot using (cabinetId) where side = 'take'", {
    countId: 'stockCount.id',
    place: "'slot'",
    placeId: 'slot.id',
    productId: 'productId',
    orgId: 'stockCount.orgId',
    book: 10,
    counted: 10,
    countedAt: 'createdAt',
  });

  const alarms = 50_000 * scale;
  const raised = timeOf('i', alarms);
  const unless = (value: string) => `iif(i > ${alarms - 250 * scale}, null, ${value})`;
  insert('alarm', alarms, {
    kind: "'lowStock'",
    subject: "'past ' || i",
    objectName: `'刀具柜 ' || (${cabinetId}) || ' A1'`,
    facts: `'{"product":"立铣刀","onHand":2,"threshold":2}'`,
    orgId,
    cabinetId,
    ...slot,
    status: `coalesce(${unless("'automatic'")}, 'pending')`,
    raisedAt: raised,
    endedAt: raised,
    handledAt: unless(raised),
    announced: 1,
  });
  const deliveries = 5000 * scale;
  insert('delivery', deliveries, {
    alarmId: `${alarms - deliveries} + i`,
    notifier: "'admin'",
    way: "'console'",
    userId: 1,
    orgId,
    status: "'sent'",
    at: timeOf('i', deliveries, 90),
  });

  const [operations, signIns, events] = [200_000 * scale, 100_000 * scale, 50_000 * scale];
  const userName = `'u' || (1 + i % ${people})`;
  insert('operationLog', operations, {
    area: "'tool'",
    action: "iif(i % 2, 'take', 'return')",
    kind: "'other'",
    method: "'POST'",
    url: "'/api/cutter-tool/tool/' || iif(i % 2, 'take', 'return')",
    userId: person,
    userName,
    orgId,
    ip: "'10.0.0.' || (i % 200)",
    input: `'{"slotId":' || i || ',"quantity":1}'`,
    ok: 'i % 50 > 0',
    at: timeOf('i', operations, 365),
    duration: 'i % 20',
  });
  insert('signInLog', signIns, {
    userName,
    orgId,
    ip: "'10.0.0.' || (i % 200)",
    ok: 1,
    event: "'signedIn'",
    at: timeOf('i', signIns, 365),
  });
  insert('cabinetEvent', events, {
    cabinetId,
    stream: "'s'",
    seq: 'i',
    type: "iif(i % 2, 'take', 'return')",
    status: "iif(i % 500, 'applied', 'closed')",
    slotId: slot.slotId,
    userId: person,
    quantity: 1,
    payload: `'{"type":"take","at":0,"slot":1,"quantity":1}'`,
    occurredAt: timeOf('i', events, 90),
    at: timeOf('i', events, 90),
  });
}
