import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { cabinets } from '@shared/stock/cabinets';
import { counter } from '@shared/crib/counter';
import { machineImport, machines } from '@shared/plant/machines';
import { scanOrder } from '@shared/crib/order-steps';
import { productImport, products } from '@shared/catalogue/products';
import { badges } from '@shared/system/badges';
import { configuration } from '@shared/system/configuration';
import { numberRules, numberSegments } from '@shared/system/numbering';
import { deviceSession, pairedDevices } from '@shared/system/pairing';
import { codeClashes } from '@shared/system/scan-codes';
import { session } from '@shared/system/session';
import { userImport, users } from '@shared/system/users';
import { hour } from '@shared/core/time';
import { sweepAlarms } from '@server/alarms/episodes';
import { unpackFactory } from '../../fixtures/stored';
import { clientOver, type Client } from '../../support/client';
import { onPostgres } from '../../support/databases';
import { productionOf } from '../../support/production';
import { password, startShop } from '../../support/shop';
import { readSheet } from '../../support/sheets';
import { copiedToPostgres } from '../faults/stored-factory';

const clash = 'scanCode.error.clash';
const outcomeOf = (call: Promise<unknown>) =>
  call.then(
    () => 'saved',
    ({ error }) => error,
  );

/** One code of each kind, and a way to save another. */
async function startWithCodes() {
  const shop = await startShop();
  const { admin, given, companyId } = shop;
  const stock = await given.stockedSlot({ cabinet: { serialNumber: 'K-1' } });
  let count = 0;
  // The form that edits, since hashing a new user's password is slow.
  async function person(fields: object) {
    const { id: userId, userName } = await given.user();
    return admin.call(users.edit, { userId, deptId: companyId, userName, nickName: 'Worker', ...fields });
  }
  const save = {
    material: (materialCode: string) => given.product({ materialCode }),
    machine: (code: string) => admin.call(machines.add, { code, name: `Mill ${++count}`, orgId: companyId }),
    badge: (badge: string) => person({ badge }),
    signInName: (userName: string) => person({ userName }),
  };
  await person({ userName: 'Ann', badge: 'b-77' });
  await save.machine('Mc 5');
  const scan = (text: string) => admin.attempt(counter.scan, { text, mode: 'take', userId: admin.id });
  return { ...shop, ...stock, person, save, scan };
}

test('whatever the scan field reads is unique as it reads it, whichever form brings the code', async () => {
  const shop = await startWithCodes();
  const { code: orderCode } = await productionOf(shop).order();
  const taken = [
    'dj00001',
    'ＤＪ００００１',
    'Ｂ－７７',
    'ａｎｎ',
    'MC5',
    'k-1、a1',
    shop.codes[0].toLowerCase(),
    orderCode,
  ];

  for (const [kind, save] of Object.entries(shop.save)) {
    for (const code of taken) expect.soft(await outcomeOf(save(code)), `${kind} ${code}`).toBe(clash);
    for (const code of ['17', '９９９']) expect.soft(await outcomeOf(save(code)), kind).toBe('scanCode.error.quantity');
    expect.soft(await outcomeOf(save('u:1')), kind).toBe('scanCode.error.reserved');
  }
  expect(await outcomeOf(shop.save.badge('wo-0123456789abcdef'))).toBe('scanCode.error.reserved');
  expect(await outcomeOf(shop.save.material('DJ 00001'))).toBe(clash);
  const hired = { deptId: shop.companyId, userName: 'new', nickName: 'New', password, badge: 'dj00001' };
  expect(await outcomeOf(shop.admin.call(users.add, hired))).toBe(clash);
  await expect(shop.save.material('B-77')).rejects.toMatchObject({
    fields: { materialCode: expect.stringContaining('“b-77” (Badge)') },
  });
});

test("a badge may be its owner's sign-in name, and a code is found however it was spelt or scanned", async () => {
  const { admin, person, save, scan, product } = await startWithCodes();
  await person({ userName: '1001', badge: '1001', nickName: 'Turner' });
  await save.badge('017');
  await admin.call(products.edit, { ...product, materialCode: 'ｄｊ００００１' });

  expect((await scan('1001')).data).toMatchObject({ person: { name: 'Turner' } });
  expect((await scan('B-77')).data).toMatchObject({ person: { name: 'Worker' } });
  expect((await scan('ｍｃ５')).data).toHaveProperty('machine');
  expect((await scan('DJ00001')).data).toMatchObject({ piles: [{ productId: product.id }] });
  expect((await admin.call(codeClashes.list)).rows).toEqual([]);
});

test("a cabinet's serial number and size may not give a slot a label that is taken", async () => {
  const { admin, given, save, cabinet } = await startWithCodes();
  await save.material('k-1/c1');
  await save.machine('K-2/A1');

  expect(await outcomeOf(given.cabinet({ serialNumber: 'k-1' }))).toBe(clash);
  expect(await outcomeOf(admin.call(cabinets.edit, { ...cabinet, serialNumber: 'K-2' }))).toBe(clash);
  expect(await outcomeOf(admin.call(cabinets.edit, { ...cabinet, takeY: 3 }))).toBe(clash);
  expect(await outcomeOf(admin.call(cabinets.edit, { ...cabinet, serialNumber: 'k-1', takeX: 3 }))).toBe('saved');
});

test('of two clashing codes that are saved at once, one is refused', async () => {
  const { save } = await startWithCodes();
  const outcomes = await Promise.all([save.machine('x9'), save.machine('Ｘ９'), save.material('X9')].map(outcomeOf));
  expect(outcomes.toSorted((a, b) => a.localeCompare(b))).toEqual(['saved', clash, clash]);
});

test('imports and registration refuse a clashing code too, and a stranger is not told whose it is', async () => {
  const { admin, anonymous, given, scan } = await startWithCodes();
  await given.org('Milling');
  const send = async (route, ...lines: string[]) =>
    JSON.stringify(
      await admin.attempt(route.upload, { file: new File([lines.join('\n').replaceAll(',', '\t')], 'rows.xls') }),
    );
  const productHeader = 'Name,Spec,Category,Brand,Unit price,Supplier name,Contact,Code';

  expect(await send(productImport, productHeader, 'Tap,M6,Taps,Own,3,Dealer,555,B-77')).toContain('(Badge)');
  expect(await send(machineImport, 'Machine code,Machine,Workshop', 'dj00001,Lathe,Milling')).toContain('(Material');
  expect(await send(userImport, 'Login,Name,Workshop,Badge', 'bob,Bob,Milling,17')).toContain('for a quantity');
  expect(await send(productImport, productHeader, 'Tap,M6,Taps,Own,3,Dealer,555,tap-6')).toContain('"added":1');
  expect((await scan('TAP-6')).error).toBe('counter.error.noneToTake');

  const [open] = (await admin.call(configuration.list, { configKey: 'sys.account.registerUser' })).rows;
  await admin.call(configuration.edit, { ...open, configValue: 'true' });
  const registering = await anonymous.attempt(session.register, { username: 'b-77', password });
  expect(registering).toMatchObject({ error: 'common.error.taken', msg: expect.not.stringContaining('Badge') });
});

test('numbering passes over codes that a scan would confuse, and rules that could give the same numbers warn', async () => {
  const { admin, given, save, scan } = await startWithCodes();
  await save.badge('dj00002');
  expect((await given.product()).materialCode).toBe('DJ00003');

  const rules = async () => new Map((await admin.call(numberRules.list)).rows.map((rule) => [rule.ruleKey, rule]));
  const warnings = async () => [...(await rules()).values()].flatMap(({ overlaps }) => overlaps || []);
  async function setPrefix(ruleKey: string, value: string) {
    const [prefix] = (await admin.call(numberSegments.list, { ruleId: (await rules()).get(ruleKey)?.id })).rows;
    await admin.call(numberSegments.edit, { ...prefix, value });
  }
  expect(await warnings()).toEqual([]);
  await setPrefix('lot', 'mo');
  expect(await warnings()).toEqual(['Lot number', 'Production order']);
  await setPrefix('lot', 'L');

  // March 2026, and the first five tools are numbered already.
  await setPrefix('product', 't2603');
  expect(await warnings()).toEqual(['Material code', 'Tool code']);
  const { materialCode } = await given.product();
  expect(materialCode).toBe('t260300006');
  expect((await scan('T260300006')).error).toBe('counter.error.noneToTake');
  expect((await given.stockedSlot({ onHand: 1, product: { materialCode: 'Drill' } })).codes).toEqual(['T260300007']);
});

test('a refused scan says when it was no badge, and the counter can ask whose a scan is', async () => {
  const { admin, anonymous, send, given, scan, product, cabinet, companyId } = await startWithCodes();
  await given.machine({ code: 'OLD', enabled: 0 });
  expect(await scan('OLD')).toMatchObject({ error: 'common.error.choiceDisabled', data: { notABadge: true } });
  for (const text of ['nonsense', 'U:1']) expect((await scan(text)).data, text).toBeFalsy();

  const worker = await given.user({ permissions: ['production:output:report'], orgId: companyId });
  const { code } = await admin.call(session.personalCode);
  const texts = [worker.userName, 'B-77', code, product.materialCode, `${cabinet.serialNumber}/A1`, '1001'];
  const whose = async (client: Client) =>
    (await Promise.all(texts.map((text) => client.call(counter.whose, { text })))).join();
  const { code: pairingSecret, token } = await anonymous.call(deviceSession.newCode, { kind: 'counter' });
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret, name: 'Door', orgId: companyId });
  const [{ code: badge }] = (await admin.call(badges.issue, { userIds: [worker.id] })).people;
  const atCounter = clientOver(
    send,
    (await clientOver(send, token).call(deviceSession.signIn, { badge })).access_token,
  );
  expect(await whose(atCounter)).toBe('own,anotherPerson,anotherPerson,thing,thing,unknown');
  // Away from a self-service counter, nobody can try out badge numbers this way.
  expect(await whose(worker)).toBe('own,unknown,anotherPerson,thing,thing,unknown');
  expect((await scan(code)).data).toHaveProperty('person');
});

test('clashes that an earlier release stored open, are listed, stop their scans and can be put right', async () => {
  const stored = unpackFactory('factory-v012.sqlite.br');
  let at = '';
  {
    using file = new DatabaseSync(stored.file);
    file.exec(`update product set materialCode = 'ｄｊ００００１' where id = 2;
      update product set materialCode = 'DJ00001' where id = 1;
      update user set badge = '17' where id = 2;
      update user set badge = 'k7' where id = 3;
      update user set badge = 'K 7' where id = 4;
      update machine set code = (select lower(min(code)) from tool) where id = 1`);
    at = new Date(Number(file.prepare('select max(recordedAt) as at from movement').get()?.at) + hour).toISOString();
  }
  const { admin, given, services } = await startShop({
    location: onPostgres() ? await copiedToPostgres(stored.file) : stored,
    at,
  });
  const listed = async (client = admin) =>
    (await client.call(codeClashes.list)).rows.map(
      ({ group, kind, clashesWith }) => `${group} ${kind}: ${clashesWith}`,
    );
  const scan = (text: string) => admin.attempt(counter.scan, { text, mode: 'take', userId: admin.id });
  async function alarm() {
    await sweepAlarms({ services, signal: new AbortController().signal });
    return (await admin.call(alarms.list, { kind: 'codeClash' })).rows;
  }

  expect(await listed()).toEqual([
    '1 badge: A typed quantity',
    '2 material: Material code',
    '2 material: Material code',
    '3 badge: Badge',
    '3 badge: Badge',
    '4 machine: Tool code',
    '4 tool: Machine number',
  ]);
  expect(readSheet(await admin.download(codeClashes.export, { kind: 'badge' })).rows).toHaveLength(3);
  expect(await alarm()).toMatchObject([{ status: 'pending', content: expect.stringContaining('7') }]);
  const outsider = await given.user({
    permissions: ['system:scanCode:list'],
    dataScope: '3',
    orgId: await given.org(),
  });
  expect(await listed(outsider)).toEqual(['2 material: Material code', '2 material: Material code']);

  const machine = await admin.call(machines.get, { id: 1 });
  for (const text of ['DJ00001', 'k7', machine.code]) expect((await scan(text)).error).toBe('scanCode.error.ambiguous');
  expect((await admin.attempt(scanOrder, { token: 'k7' })).error).toBe('scanCode.error.ambiguous');
  expect((await scan('17')).data).toMatchObject({ person: { id: 2 } });

  const editProduct = async (more: object) =>
    admin.call(products.edit, { ...(await admin.call(products.get, { id: 2 })), ...more });
  const editUser = async (id: number, more: object) =>
    admin.call(users.edit, {
      ...(await admin.call(users.list, { pageSize: 99 })).rows.find(({ userId }) => userId === id),
      ...more,
    });
  await editProduct({ price: 1 });
  for (const id of [2, 3]) await editUser(id, { remark: 'Nights' });

  await editProduct({ materialCode: 'DJ-B' });
  for (const id of [2, 3]) await editUser(id, { badge: `N${id}` });
  await admin.call(machines.edit, { ...machine, code: 'MC-1' });
  expect(await listed()).toEqual([]);
  expect((await scan('k7')).data).toMatchObject({ person: { id: 4 } });
  expect(await alarm()).toMatchObject([{ status: 'automatic' }]);
});
