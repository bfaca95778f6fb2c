import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { wall } from '@shared/boards/wall';
import { alarms } from '@shared/alarms/alarms';
import { cabinets } from '@shared/stock/cabinets';
import { slots } from '@shared/stock/slots';
import { statistics } from '@shared/boards/statistics';
import { tools } from '@shared/crib/tools';
import { cabinetEvents } from '@shared/cabinet-link/cabinet-events';
import { cabinetLink, simulation } from '@shared/cabinet-link/link';
import { configuration } from '@shared/system/configuration';
import { minute } from '@shared/core/time';
import { watchPacketSizes } from '@server/cabinet-link/brokers/embedded';
import { linkedCabinets } from '@server/cabinet-link/cabinets/linked';
import { connectAs, eventually, startLink, startLinkedShop } from '../../support/cabinet';
import { onPostgres } from '../../support/databases';
import { hasMosquitto, startMosquitto } from '../../support/mosquitto';
import { startShop } from '../../support/shop';

const passwordsOf = async ({ db }) =>
  (await linkedCabinets(db).execute()).map(({ serialNumber, hash }) => `${serialNumber}:${hash}\n`).join('');

async function startWith(kind: 'embedded' | 'mosquitto') {
  const shop = await startShop();
  const { admin, given } = shop;
  const mosquitto = kind === 'mosquitto' ? await startMosquitto() : undefined;
  const link = await startLink(shop, { url: mosquitto?.serverUrl });
  const [url] = link.addresses();
  async function issue(slot) {
    const { userName: serial, secret } = await admin.call(cabinetLink.issueSecret, { id: slot.cabinet.id });
    await mosquitto?.admit(await passwordsOf(shop));
    return { slot, serial, secret, connect: (options = {}) => connectAs(url, serial, secret, options) };
  }
  const [one, two] = [await issue(await given.stockedSlot()), await issue(await given.stockedSlot())];
  const linkOf = ({ slot }) => admin.call(cabinetLink.get, { id: slot.cabinet.id });
  const brokerIs = (state: string) => eventually(async () => expect((await linkOf(one)).broker.state).toBe(state));
  await brokerIs('up');
  const take = ({ slot }) => ({ type: 'take', slot: slot.slotId, quantity: 1, person: admin.id });
  return { ...shop, shop, mosquitto, link, brokerUrl: url, one, two, issue, linkOf, brokerIs, take };
}

describe.each(['embedded', 'mosquitto'] as const)('on the %s broker', (kind) => {
  const it = test.skipIf(kind === 'mosquitto' && !hasMosquitto);

  it('a wrong secret is refused, and a replaced one is disconnected and refused', async () => {
    const { brokerUrl, one, two, issue } = await startWith(kind);
    const refused = /Bad username or password|Not authorized/;
    for (const secret of ['wrong', two.secret, undefined])
      await expect(connectAs(brokerUrl, one.serial, secret)).rejects.toThrow(refused);
    await expect(connectAs(brokerUrl, 'NOBODY', one.secret)).rejects.toThrow(refused);
    const anonymous = { protocolId: 'MQIsdp', protocolVersion: 3, username: undefined };
    await expect(connectAs(brokerUrl, one.serial, undefined, anonymous)).rejects.toThrow(refused);

    const device = await one.connect();
    const renewed = await issue(one.slot);

    await eventually(() => expect(device.client.connected).toBe(false));
    await expect(one.connect()).rejects.toThrow(refused);
    expect((await (await renewed.connect()).hello()).cabinets[0].serial).toBe(one.serial);
  });

  it("a cabinet cannot publish as another, hear another's messages, or take its connection", async () => {
    const { admin, one, two, take, linkOf } = await startWith(kind);
    const victim = await two.connect();
    const theirs = `toolcrib/v1/${two.serial}`;
    const will = { topic: `${theirs}/up/presence`, payload: Buffer.from('{"online":false}') };
    const intruder = await one.connect({ clientId: two.serial });
    for (const topic of [`${theirs}/down/+`, 'toolcrib/v1/+/down/+', '#'])
      await intruder.client.subscribeAsync(topic).catch(() => 0);
    await victim.hello();
    await intruder.ask({ type: 'stock' });
    // Its own layout may come at any time, now that it is online.
    expect(intruder.heard.layout.filter(({ cabinets }) => cabinets[0].serial !== one.serial)).toEqual([]);

    for (const [topic, message] of [
      [`${theirs}/up/event`, { stream: 's1', seq: 1, at: 0, sentAt: 0, ...take(two), quantity: 4 }],
      [`${theirs}/down/open`, { opening: 1, slot: two.slot.slotId }],
    ] as const) {
      const { client } = await one.connect({ will });
      // Mosquitto acknowledges it and drops it. The embedded broker ends the connection.
      await Promise.race([client.publishAsync(topic, JSON.stringify(message), { qos: 1 }), once(client, 'close')]);
      client.stream.destroy();
    }
    await (await one.connect()).hello();

    expect((await linkOf(two)).online).toBe(true);
    await victim.report(take(two));
    expect(await two.slot.read()).toMatchObject({ onHand: 4 });
    expect((await admin.call(cabinetEvents.list, {})).total).toBe(1);
    expect(victim.heard.open).toEqual([]);
  });

  it('malformed and oversized messages are refused and logged, and disturb nobody', async () => {
    const { admin, one, two, take } = await startWith(kind);
    const [noisy, quiet] = [await one.connect(), await two.connect()];
    const bad = [
      ['event', 'take one', 'notJson'],
      ['event', Buffer.from([0x7b, 0xff, 0x00]), 'notJson'],
      ['event', `${'['.repeat(5000)}${']'.repeat(5000)}`, 'notJson'],
      ['event', { stream: 's1', seq: 2 ** 40 }, 'malformed'],
      ['request', 'null', 'malformed'],
      ['presence', { online: 'yes' }, 'malformed'],
      ['gossip', {}, 'unknownTopic'],
      ['event', { stream: 's1', seq: 1, ...take(one), padding: 'x'.repeat(40_000) }, 'tooLarge'],
    ] as const;

    for (const [topic, message, error] of bad) {
      noisy.send(topic, message);
      expect(await noisy.next('refused')).toMatchObject({ kind: topic, error: `cabinetEvent.error.${error}` });
    }
    await noisy.report(take(one));
    noisy.send('event', Buffer.alloc(1_000_000));
    await quiet.report(take(two));

    const refusals = async () => (await admin.call(cabinetEvents.list, { status: 'refused' })).rows;
    await eventually(async () => expect(await refusals()).toHaveLength(bad.length + 1));
    expect((await refusals())[0].cause).toMatch(/has 10000\d\d bytes/);
    expect([(await one.slot.read()).onHand, (await two.slot.read()).onHand]).toEqual([4, 4]);
  });

  it('a last will shows the cabinet as offline, and a long silence raises an alarm that its return ends', async () => {
    const { admin, clock, link, one, linkOf } = await startWith(kind);
    const offlineAlarms = async () => (await admin.call(alarms.list, { kind: 'cabinetOffline' })).rows;
    const device = await one.connect();
    await device.hello();
    expect(await linkOf(one)).toMatchObject({ online: true, lastContactAt: '2026-03-10 10:00:00' });

    device.client.stream.destroy();
    await eventually(async () => expect((await linkOf(one)).online).toBe(false));
    clock.advance(2 * minute);
    await link.review();
    expect(await offlineAlarms()).toEqual([]);
    clock.advance(minute);
    await link.review();
    expect(await offlineAlarms()).toMatchObject([{ status: 'pending', objectName: one.slot.cabinet.name }]);
    const { troubled } = (await admin.call(statistics, {})).equipment;
    expect(troubled).toMatchObject([{ id: one.slot.cabinet.id, online: false, lastContactAt: '2026-03-10 10:00:00' }]);

    await (await one.connect()).hello();
    expect(await offlineAlarms()).toMatchObject([{ status: 'automatic' }]);
    clock.advance(3 * minute);
    await link.review();
    expect((await linkOf(one)).online).toBe(false);
  });
});

test('a fault shows on the cabinet list, the dashboard and the wall until the cabinet clears it', async () => {
  const { admin, device, slot } = await startLinkedShop();
  const shown = async () => [
    (await admin.call(cabinets.list, {})).rows[0],
    (await admin.call(statistics, {})).equipment.cabinets,
    (await admin.call(wall, {})).cabinets[0],
  ];
  const fault = { type: 'fault', code: 'E12', slot: slot.slotId, text: 'Door stuck' };

  for (let time = 0; time < 2; time += 1) await device.report({ ...fault, active: true });
  expect(await shown()).toMatchObject([
    { online: true, faulty: true, faults: `${slot.cabinet.name} A1 reports a fault: Door stuck (E12)` },
    { online: 1, faulty: 1 },
    { online: true, faulty: true, lastContactAt: '2026-03-10 10:00:00' },
  ]);

  await device.report({ ...fault, active: false });
  expect(await shown()).toMatchObject([{ faulty: false, faults: '' }, { faulty: 0 }, { faulty: false }]);
  expect((await admin.call(alarms.list, { kind: 'cabinetFault' })).rows).toMatchObject([{ status: 'automatic' }]);
});

test('a cabinet gets its layout when it lacks it, and again when it changes', async () => {
  const { admin, device, slot, layout } = await startLinkedShop();
  expect(layout.cabinets).toMatchObject([{ takeLimit: 5, slots: { length: 5 } }]);
  expect(layout.cabinets[0].slots[0]).toMatchObject({
    id: slot.slotId,
    position: 'A1',
    maxQty: 20,
    product: { id: slot.productId },
  });

  device.send('presence', { online: true, layout: layout.revision });
  await device.ask({ type: 'stock' });
  expect(device.heard.layout).toEqual([]);

  await admin.call(slots.changeStatus, { slotIds: [slot.slotId], enabled: false });
  expect((await device.next('layout')).cabinets[0].slots[0].enabled).toBe(false);
});

test('the embedded broker opens with the first secret, names a port that is taken, and closes with the last', async () => {
  const shop = await startShop();
  const { admin } = shop;
  const squatter = createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  onTestFinished(() => void squatter.close());
  const { port } = squatter.address() as { port: number };
  const [parameter] = (await admin.call(configuration.list, { configKey: 'cutter.cabinet.port' })).rows;
  await admin.call(configuration.edit, { ...parameter, configValue: String(port) });
  const link = await startLink(shop, { port: undefined });
  const { id } = await shop.given.cabinet();
  const broker = async () => (await admin.call(cabinetLink.get, { id })).broker;
  expect(await broker()).toMatchObject({ state: 'off', addresses: [] });

  const { userName, secret } = await admin.call(cabinetLink.issueSecret, { id });
  await eventually(async () => expect((await broker()).problem).toContain(`port ${port}`));
  squatter.close();
  await link.review();
  expect(await broker()).toMatchObject({ state: 'up', addresses: [`mqtt://127.0.0.1:${port}`] });
  await (await connectAs(`mqtt://127.0.0.1:${port}`, userName, secret)).hello();

  await admin.call(cabinetLink.revokeSecret, { id });
  await link.review();
  expect(await admin.call(cabinetLink.get, { id })).toMatchObject({
    online: false,
    issuedAt: null,
    broker: { state: 'off' },
  });
  await expect(once(connect(port, '127.0.0.1'), 'connect')).rejects.toThrow('ECONNREFUSED');
});

test('a secret is stored only as a hash, an auxiliary cabinet gets none, and a real factory simulates nothing', async () => {
  const { admin, db, given, slot, secret } = await startLinkedShop();
  const auxiliary = await given.cabinet({ type: 'auxiliary', mainCabinetId: slot.cabinet.id });
  await admin.call(cabinetLink.issueSecret, { id: slot.cabinet.id }, { 'idempotency-key': 'k' });

  expect(JSON.stringify(await db.selectFrom('cabinetSecret').selectAll().execute())).not.toContain(secret);
  expect(await db.selectFrom('idempotency').selectAll().execute()).toEqual([]);
  expect(await admin.attempt(cabinetLink.issueSecret, { id: auxiliary.id })).toMatchObject({
    error: 'link.error.auxiliary',
  });
  expect(await admin.attempt(simulation.set, { running: true })).toMatchObject({ error: 'link.error.notADemo' });
});

test('a packet is known to be too large at its header, wherever the stream is cut', () => {
  const stream = Uint8Array.of(0xc0, 0, 0x30, 0x81, 0x01, ...new Uint8Array(129).fill(0xff), 0x30, 0xc9, 0x01);
  for (let cut = 0; cut <= stream.length; cut += 1) {
    const sizes: number[] = [];
    const watch = watchPacketSizes(200, (size) => sizes.push(size));
    [stream.subarray(0, cut), stream.subarray(cut)].forEach(watch);
    expect(sizes).toEqual([201]);
  }
});

test.skipIf(!hasMosquitto)('the server says when its outside broker is away, and goes on when it is back', async () => {
  const { mosquitto, one, linkOf, brokerIs, take } = await startWith('mosquitto');
  await mosquitto.stop();
  await brokerIs('down');
  expect((await linkOf(one)).broker.problem).not.toContain('broker-password');

  await mosquitto.start();
  await brokerIs('up');
  await (await one.connect()).report(take(one));
  expect(await one.slot.read()).toMatchObject({ onHand: 4 });
});

test.skipIf(!hasMosquitto || !onPostgres())(
  'of two replicas one consumes the broker, and the other takes over',
  async () => {
    const { database, mosquitto, link, one, take } = await startWith('mosquitto');
    const second = await startShop({ location: database.location });
    const standby = await startLink(second, { url: mosquitto.serverUrl });
    const device = await one.connect();
    await device.hello();
    expect(standby.addresses()).toEqual([]);

    await second.admin.call(tools.take, { slotId: one.slot.slotId, quantity: 1 });
    expect(await device.next('open')).toMatchObject({ change: -1 });

    await link.stop();
    await eventually(async () => {
      await standby.review();
      device.sendEvent({ seq: 1, ...take(one) });
      expect(device.heard.stored.at(-1)).toMatchObject({ seq: 1 });
    });
    expect(await one.slot.read()).toMatchObject({ onHand: 3 });
  },
);
