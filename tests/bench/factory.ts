// A factory with years behind it. Booking a million movements one by one would take an hour, so they are written in
// bulk, and the stock check then vouches for them.
import { DatabaseSync } from 'node:sqlite';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { stockCheck } from '@shared/crib/stock-check';
import { session } from '@shared/system/session';
import { day } from '@shared/time';
import { clientOver } from '../support/client';
import { scratchFolder } from '../support/databases';
import { runCli, startServerProcess } from '../support/server-process';

const password = 'benchmark password';

/** The large factory is scale 1. */
const sizesAt = (scale: number) => ({
  cabinets: 200 * scale,
  slots: 10_000 * scale,
  products: 5000 * scale,
  people: 2000 * scale,
  machines: 500 * scale,
  /** Each has five movements: load, take, return, audit and collection. Ten more lie in each slot. */
  scrapped: 180_000 * scale,
});

function fill(database: DatabaseSync, scale: number, days: number) {
  const { cabinets, slots, products, people, machines, scrapped } = sizesAt(scale);
  const now = Date.now();
  /** Inserts `count` rows. `i` counts them from 1. */
  const insert = (table: string, count: number, values: Record<string, string | number>) =>
    database.exec(`with recursive n(i) as (select 1 union all select i + 1 from n where i < ${count})
      insert into "${table}" (${Object.keys(values)
        .map((name) => `"${name}"`)
        .join()}) select ${Object.values(values).join()} from n`);
  const workshop = (number: string) => `2 + (${number}) % 10`;

  insert('org', 10, { id: 'i + 1', parentId: 1, name: "'车间 ' || i", createdAt: now });
  insert('user', people, {
    id: 'i + 1',
    orgId: workshop('i'),
    userName: "'u' || i",
    signInName: "'u' || i",
    nickName: "'员工' || i",
    badge: "'B' || i",
    passwordHash: "''",
    createdAt: now,
  });
  insert('machine', machines, { code: "'M' || i", name: "'机床 ' || i", orgId: workshop('i') });
  insert('storeroom', 1, { name: "'总库'", orgId: 1 });
  insert('category', 20, { name: "'分类 ' || i" });
  insert('brand', 30, { name: "'品牌 ' || i" });
  insert('product', products, {
    productName: "'立铣刀 ' || (i % 97)",
    specification: "'D' || i || '×75'",
    categoryId: '1 + i % 20',
    brandId: '1 + i % 30',
    price: '1000 + i * 7',
    materialCode: "printf('P%05d', i)",
    supplierName: "'供应商'",
    supplierContact: "'555'",
    kind: "'returnable'",
    loanDays: 7,
  });
  insert('cabinet', cabinets, {
    name: "'刀具柜 ' || i",
    serialNumber: "'SN' || i",
    type: "'main'",
    usage: "'public'",
    orgId: workshop('i'),
    takeX: 10,
    takeY: 5,
    returnX: 1,
    returnY: 1,
    takeCapacity: 1000,
    returnCapacity: 1000,
    takeLimit: 10,
  });
  insert('slot', slots, {
    cabinetId: '1 + (i - 1) / 50',
    side: "'take'",
    x: '1 + (i - 1) % 10',
    y: '1 + (i - 1) % 50 / 10',
    position: 'char(65 + (i - 1) % 50 / 10) || (1 + (i - 1) % 10)',
    productId: `1 + i % ${products}`,
    onHand: 10,
    held: 10,
    maxQty: 1000,
    threshold: 2,
  });
  insert('slot', cabinets, { cabinetId: 'i', side: "'return'", x: 1, y: 1, position: "'R-A1'", maxQty: 1000 });

  const [tools, movements] = [scrapped + slots * 10, scrapped * 5 + slots * 10];
  const step = Math.floor((days * day) / movements);
  const timeOf = (movement: string) => `${now - days * day} + (${movement}) * ${step}`;
  database.exec(`create temp table life as with recursive n(id) as (select 1 union all select id + 1 from n where id < ${tools})
    select n.id, slot.id as slotId, ${slots} + cabinetId as returnSlotId, productId, price, cabinet.orgId,
      2 + n.id % ${people} as userId, 1 + n.id % ${machines} as machineId, n.id <= ${scrapped} as used,
      case when n.id <= ${scrapped} then n.id * 5 - 4 else ${scrapped * 4} + n.id end as first
    from n join slot on slot.id = 1 + n.id * 7919 % ${slots} join cabinet on cabinet.id = cabinetId join product on product.id = productId;
    create temp table stage (k, action, fromStatus, fromPlace, toStatus, toPlace);
    insert into stage values (0, 'load', null, null, 'unused', 'slot'), (1, 'take', 'unused', 'slot', 'inUse', 'person'),
      (2, 'return', 'inUse', 'person', 'unconfirmed', 'slot'), (3, 'auditPass', 'unconfirmed', 'slot', 'scrap', 'slot'),
      (4, 'collect', 'scrap', 'slot', 'scrap', 'storeroom');
    insert into movement (id, action, productId, quantity, value, fromStatus, fromPlace, fromPlaceId, toStatus, toPlace, toPlaceId,
      actorKind, actorId, actorName, holderId, orgId, reason, machineId, charge, occurredAt, recordedAt)
    select first + k, action, productId, 1, price, fromStatus, fromPlace,
      case k when 0 then null when 1 then slotId when 2 then userId else returnSlotId end, toStatus, toPlace,
      case k when 0 then slotId when 1 then userId when 4 then 1 else returnSlotId end,
      'user', userId, '员工' || (userId - 1), iif(k in (1, 2, 3), userId, null), orgId, iif(k in (2, 3), 'scrap', null),
      iif(k = 1, machineId, null), iif(k = 1, price, 0), ${timeOf('first + k')}, ${timeOf('first + k')}
    from life cross join stage where used or k = 0;
    insert into tool (id, code, productId, status, place, placeId, condition, cost, receivedAt, orgId, lastMovementId, movedAt,
      holderId, takenAt, takeSlotId, takeMovementId, returnedAt, returnMovementId, returnerId, returnReason, auditedAt, auditPassed)
    select id, printf('B%07d', id), productId, iif(used, 'scrap', 'unused'), iif(used, 'storeroom', 'slot'), iif(used, 1, slotId),
      iif(used, 'used', 'new'), price, ${timeOf('first')}, orgId, first + used * 4, ${timeOf('first + used * 4')},
      iif(used, userId, null), iif(used, ${timeOf('first + 1')}, null), iif(used, slotId, null), iif(used, first + 1, null),
      iif(used, ${timeOf('first + 2')}, null), iif(used, first + 2, null), iif(used, userId, null), iif(used, 'scrap', null),
      iif(used, ${timeOf('first + 3')}, null), iif(used, 1, null)
    from life;
    insert into movementTool (movementId, toolId, cost, charge, before)
    select first + k, id, price, iif(k = 1, price, 0), '{}' from life cross join stage where used or k = 0`);
}

/** The built server in a process of its own, on a factory whose history spans `days`. */
export async function startFactory({ scale, days }: { scale: number; days: number }) {
  const folder = scratchFolder();
  await runCli(['admin', '--data', folder], { TOOLCRIB_ADMIN_PASSWORD: password }).ended;
  const database = new DatabaseSync(join(folder, 'factory.sqlite'));
  database.exec('begin');
  fill(database, scale, days);
  database.exec('commit');
  database.close();

  const server = await startServerProcess(['--data', folder, '--no-captcha']);
  onTestFinished(() => server.stop().then(() => undefined));
  const send = (path, init) => fetch(server.url + path, init);
  const admin = clientOver(
    send,
    (await clientOver(send).call(session.signIn, { username: 'admin', password })).access_token,
  );
  expect((await admin.call(stockCheck)).differences.slice(0, 3)).toEqual([]);
  return { admin, sizes: sizesAt(scale) };
}
