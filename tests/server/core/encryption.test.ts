import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { connect, createServer, type AddressInfo } from 'node:net';
import os from 'node:os';
import { join } from 'node:path';
import tls from 'node:tls';
import { pino } from 'pino';
import { Agent } from 'undici';
import { expect, onTestFinished, test, vi } from 'vitest';
import { wall } from '@shared/boards/wall';
import { cabinets } from '@shared/stock/cabinets';
import { cabinetLink } from '@shared/cabinet-link/link';
import { deviceSession, pairedDevices } from '@shared/system/pairing';
import { session } from '@shared/system/session';
import { ownCertificate } from '@server/core/http/own-certificate';
import { optionsOf } from '../../support/cli-options';
import { provision } from '@server/app/simulator/provision';
import { startServer } from '@server/app/start-server';
import { createAdministrator } from '@server/system/administrator';
import { RemoteServers } from '../../../electron/main/remote-server';
import { connectAs, eventually, startLink } from '../../support/cabinet';
import { clientOver } from '../../support/client';
import { emptyDatabase, onPostgres, scratchFolder } from '../../support/databases';
import { freePort } from '../../support/ports';
import { startShop } from '../../support/shop';

const onSqlite = test.skipIf(onPostgres());
const password = 'correct horse';
const form = { username: 'admin', password };

const clientAt = (url: string, token?: string, more = {}) =>
  clientOver((path, init) => fetch(url + path, { ...init, ...more }), token);

async function serve(flags: string[], folder = scratchFolder()) {
  const options = optionsOf(['--data', folder, '--host', '0.0.0.0', '--port', '0', '--no-captcha', ...flags], {});
  const server = await startServer({ ...options, log: pino({ level: 'silent' }), launchWorker: async () => {} });
  let stopped;
  const stop = () => (stopped ??= server.stop());
  onTestFinished(stop);
  await createAdministrator(server.services, { companyName: 'Acme', userName: 'admin', nickName: 'Admin', password });
  const ca = () => readFileSync(join(folder, 'tls', 'toolcrib.crt'), 'utf8');
  const port = Number(new URL(server.url).port);

  async function signIn(at = port) {
    const [url, trusting] = [`https://127.0.0.1:${at}`, { dispatcher: new Agent({ connect: { ca: ca() } }) }];
    const { access_token: token } = await clientAt(url, undefined, trusting).call(session.signIn, form);
    return { ...clientAt(url, token, trusting), token };
  }
  return { ...server, stop, ca, port, signIn, plain: `http://127.0.0.1:${port}` };
}

function desktopApp() {
  let pins = {};
  return new RemoteServers({ get: () => pins, set: (next) => (pins = next) });
}

/** Passes connections on to a port, and keeps every byte of both directions. */
async function recorder(to: number) {
  const heard: Buffer[] = [];
  const relay = createServer((near) => {
    const far = connect(to, '127.0.0.1');
    for (const [from, onward] of [
      [near, far],
      [far, near],
    ])
      from
        .on('data', (bytes: Buffer) => heard.push(bytes))
        .on('error', () => onward.destroy())
        .pipe(onward);
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => void relay.close());
  return { port: (relay.address() as AddressInfo).port, text: () => Buffer.concat(heard).toString('latin1') };
}

onSqlite("on the network, a capture of a sign-in and of a cabinet's connection holds no secret", async () => {
  const brokerPort = await freePort();
  const server = await serve(['--mqtt-port', `${brokerPort}`]);
  const [web, broker] = [await recorder(server.port), await recorder(brokerPort)];

  const admin = await server.signIn(web.port);
  const [{ serial, secret }] = await provision(admin.call, 1);
  const cabinet = await connectAs(`mqtts://127.0.0.1:${broker.port}`, serial, secret, { ca: server.ca() });
  expect((await cabinet.hello()).cabinets).toHaveLength(1);

  for (const capture of [web.text(), broker.text()]) {
    expect(capture.length).toBeGreaterThan(1000);
    for (const hidden of [password, admin.token, secret, serial]) expect(capture).not.toContain(hidden);
  }
  expect(server.fingerprint).toBe(new X509Certificate(server.ca()).fingerprint256);
  await expect(connectAs(`mqtt://127.0.0.1:${brokerPort}`, serial, secret)).rejects.toThrow('Not authorized');
});

onSqlite('the plain address leads a browser to the encrypted one, and refuses a program', async () => {
  const { plain, port, fingerprint, ca } = await serve([]);
  const page = (language: string) =>
    fetch(`${plain}/bind?a=1`, { headers: { 'accept-language': language } }).then((reply) => reply.text());

  expect(await page('en')).toContain(`href="https://127.0.0.1:${port}/bind?a=1"`);
  expect(await page('zh-CN')).toContain(fingerprint);
  expect(await page('zh-TW')).toContain('下載憑證');
  expect(await (await fetch(`${plain}/trust/toolcrib.crt`)).text()).toBe(ca());
  for (const route of [session.signIn, deviceSession.newCode])
    expect((await clientAt(plain).attempt(route, { ...form, kind: 'screen' })).msg).toContain(
      `https://127.0.0.1:${port}`,
    );
});

onSqlite('the plain way for a TV serves the wall and its pairing, and nothing else', async () => {
  const { plain, signIn } = await serve(['--plain-wall']);
  const admin = await signIn();
  const { code, token } = await clientAt(plain).call(deviceSession.newCode, { kind: 'screen' });
  const { id } = await admin.call(pairedDevices.pair, {
    kind: 'screen',
    pairingSecret: code,
    name: 'TV',
    orgId: (await admin.call(wall, {})).orgId,
  });
  const tv = clientAt(plain, token);

  expect(await tv.call(wall, {})).toMatchObject({ cabinetCount: 0 });
  for (const refused of [
    clientAt(plain).attempt(session.signIn, form),
    clientAt(plain).attempt(deviceSession.newCode, { kind: 'counter' }),
    clientAt(plain, admin.token).attempt(wall),
    tv.attempt(cabinets.list),
  ])
    expect((await refused).error).toBe('network.error.useHttps');
  await admin.call(pairedDevices.revoke, { ids: [id] });
  expect((await tv.attempt(wall)).code).toBe(401);
});

onSqlite.each(['--plain-http', '--trust-proxy=127.0.0.1'])('behind a proxy, %s serves plain HTTP', async (flag) => {
  expect((await clientAt((await serve([flag])).plain).attempt(session.signIn, form)).code).toBe(200);
});

onSqlite(
  'the certificate is renewed under the same authority, which is private and never replaced unasked',
  async () => {
    const folder = scratchFolder();
    const own = ownCertificate(folder, () => {});
    const first = await own();
    expect((await own()).keys).toEqual(first.keys);

    vi.useFakeTimers({ toFake: ['Date', 'setInterval'], now: Date.now() + 300 * 86_400_000 });
    onTestFinished(() => void vi.useRealTimers());
    const setSecureContext = vi.fn();
    first.keepFresh({ setSecureContext, once: () => {} } as never);
    vi.advanceTimersToNextTimer();
    vi.clearAllTimers();
    const renewed = await own();
    vi.useRealTimers();
    await eventually(() => expect(setSecureContext).toHaveBeenCalledWith(renewed.keys));
    expect(renewed.keys.cert).not.toBe(first.keys.cert);
    expect(new X509Certificate(renewed.keys.cert).verify(first.authority.publicKey)).toBe(true);

    const file = join(folder, 'tls', 'authority.key');
    if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
    writeFileSync(file, 'rubbish');
    await expect(own()).rejects.toMatchObject({ key: 'network.error.authorityDamaged' });
  },
);

onSqlite('the app sends nothing before a fingerprint is accepted, and nothing to another certificate', async () => {
  const remote = desktopApp();
  const first = await serve([]);
  const again = ['--port', `${first.port}`];
  const asked = (key: string, { fingerprint }) => ({ key: `network.trust.${key}`, params: { fingerprint } });

  expect(await remote.api(first.plain)).toBeUndefined();
  expect(await remote.test(`127.0.0.1:${first.port}`)).toMatchObject({ failure: asked('first', first) });
  remote.trust();
  const api = await remote.api(first.plain);
  expect(api.base).toBe(`https://127.0.0.1:${first.port}/api`);

  await first.stop();
  const other = await serve(again);
  await expect(api.fetch(`${api.base}/health`, {})).rejects.toThrow();
  expect(await remote.api(first.plain)).toBeUndefined();
  expect(await remote.questionAbout(first.plain)).toMatchObject(asked('changed', other));
  remote.trust();
  expect(await remote.test(first.plain)).toMatchObject({ ok: true });

  await other.stop();
  await serve([...again, '--plain-http']);
  expect(await remote.test(first.plain)).toMatchObject({ failure: { key: 'network.trust.gone' } });
  remote.trust();
  expect(await remote.test(first.plain)).toMatchObject({ value: { address: first.plain } });
});

test('only the cabinet that is allowed to connects without TLS, and the console says why another is refused', async () => {
  const shop = await startShop();
  const { call } = shop.admin;
  const [old, other] = await provision(call, 2);
  const own = ownCertificate(scratchFolder(), () => {});
  const [address] = (await startLink(shop, { tls: own })).addresses();
  const connectPlain = ({ serial, secret }) => connectAs(address.replace('mqtts:', 'mqtt:'), serial, secret);
  const rowOf = async ({ serial }) => (await call(cabinets.list, { serialNumber: serial })).rows[0];
  const edit = async (changes) => call(cabinets.edit, { ...(await rowOf(old)), ...changes });

  await expect(connectPlain({ ...old, secret: 'wrong' })).rejects.toThrow('Bad username or password');
  expect(await rowOf(old)).toMatchObject({ allowsPlain: false, plainRefused: false });
  await expect(connectPlain(old)).rejects.toThrow('Not authorized');
  expect(await call(cabinetLink.get, await rowOf(old))).toMatchObject({ plainRefused: true });

  expect(await edit({ allowsPlain: true })).toMatchObject({ plainRefused: false });
  expect(await edit({ allowsPlain: undefined })).toMatchObject({ allowsPlain: true });
  const cabinet = await connectPlain(old);
  expect((await cabinet.hello()).cabinets).toHaveLength(1);

  await expect(connectPlain(other)).rejects.toThrow('Not authorized');
  expect(await rowOf(other)).toMatchObject({ plainRefused: true });
  await (await connectAs(address, other.serial, other.secret, { ca: (await own()).authority.toString() })).hello();
  expect(await rowOf(other)).toMatchObject({ online: true, plainRefused: false });

  await edit({ allowsPlain: false });
  await eventually(() => expect(cabinet.client.connected).toBe(false));
});

onSqlite('a PC that gets a new address renews its certificate, and an app that pinned it asks nothing', async () => {
  const intervals = vi.spyOn(globalThis, 'setInterval');
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
  const brokerPort = await freePort();
  const server = await serve(['--mqtt-port', `${brokerPort}`]);
  const remote = desktopApp();
  await remote.test(server.plain);
  remote.trust();

  // Only the certificates are asked about this address. Every connection is to loopback.
  const address = '192.0.2.77';
  async function namesIt(port: number) {
    const socket = tls.connect({ host: '127.0.0.1', port, ca: server.ca() });
    await once(socket, 'secureConnect');
    const named = !!socket.getPeerX509Certificate().checkIP(address);
    socket.destroy();
    return named;
  }
  const bothNameIt = () => Promise.all([server.port, brokerPort].map(namesIt));
  expect(await bothNameIt()).toEqual([false, false]);

  vi.spyOn(os, 'networkInterfaces').mockReturnValue({ eth0: [{ address, family: 'IPv4', internal: false }] } as never);
  syncBuiltinESMExports();
  for (const [tick, every] of intervals.mock.calls) if (every === 60_000) tick();

  await eventually(async () => expect(await bothNameIt()).toEqual([true, true]));
  expect(server.brokerAddresses()).toEqual([`mqtts://${address}:${brokerPort}`]);
  for (const host of ['127.0.0.1', 'localhost'])
    expect(await remote.test(`${host}:${server.port}`)).toMatchObject({ ok: true });
});

test('replicas that start together in one folder have one authority', async () => {
  const folder = scratchFolder();
  const started = await Promise.all([1, 2, 3].map(() => ownCertificate(folder, () => {})()));
  expect(new Set(started.map(({ authority }) => authority.fingerprint256)).size).toBe(1);
});

test.runIf(onPostgres())('an app that pinned one replica works with each, on whatever machine', async () => {
  const { url } = (await emptyDatabase()) as { url: string };
  const flags = ['--database-url', url, '--secret-key', 'k'.repeat(32), '--host', '0.0.0.0', '--port', '0'];
  async function replica() {
    const options = optionsOf(flags, {});
    const keySource = { ...options.keySource, folder: scratchFolder() };
    const log = pino({ level: 'silent' });
    const server = await startServer({ ...options, keySource, log, launchWorker: async () => {} });
    onTestFinished(server.stop);
    return { ...server, address: server.url.replace('0.0.0.0', '127.0.0.1') };
  }
  const replicas = [...(await Promise.all([replica(), replica()])), await replica()];
  const remote = desktopApp();
  await remote.test(replicas[0].address);
  remote.trust();
  const pinned = await remote.api(replicas[0].address);

  for (const { address } of replicas) expect((await pinned.fetch(`${address}/api/health`, {})).status).toBe(200);
  const stored = await replicas[0].services.database.reader.selectFrom('meta').selectAll().execute();
  expect(JSON.stringify(stored)).not.toContain('PRIVATE KEY');
});
