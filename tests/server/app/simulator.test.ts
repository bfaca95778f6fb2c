import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { stockCheck } from '@shared/stock/stock-check';
import { cabinetEvents, discrepancies } from '@shared/cabinet-link/cabinet-events';
import { provision } from '@server/app/simulator/provision';
import { connectAs } from '../../support/cabinet';
import { hasOpenssl, makeCertificate } from '../../support/certificates';
import { onPostgres, scratchFolder } from '../../support/databases';
import { startFactoryProcess } from '../../support/factory-process';
import { isLong } from '../../support/long-run';
import { freePort } from '../../support/ports';
import { runBuilt } from '../../support/server-process';

const simulate = (flags: string, env = {}) => runBuilt('server-simulator', flags.split(' '), env).ended;

test.skipIf(onPostgres())('the simulator enters a real factory only when told to, and can play again', async () => {
  const port = await freePort();
  const { admin, url } = await startFactoryProcess(['--mqtt-port', `${port}`]);
  const secrets = join(scratchFolder(), 'secrets.json');
  const flags = `--server ${url()} --cabinets 2 --events 20 --pause 0 --rough --secrets ${secrets}`;
  const env = { TOOLCRIB_TOKEN: admin.token };

  expect(await simulate(flags, env)).toEqual({ code: 2, output: expect.stringContaining('add --real') });
  expect(await simulate(`${flags} --real`, env)).toEqual({ code: 0, output: expect.stringContaining('20 stored') });
  expect(await simulate(`--secrets ${secrets} --mqtt-url mqtt://127.0.0.1:${port} --events 10 --pause 0`)).toEqual({
    code: 0,
    output: expect.stringContaining('10 stored'),
  });

  expect((await admin.call(cabinetEvents.list, { status: 'applied' })).total).toBe(30);
  expect((await admin.call(discrepancies.list)).rows).toEqual([]);
  expect((await admin.call(stockCheck)).differences).toEqual([]);
});

test.skipIf(onPostgres())("the simulator reaches an encrypted broker with the server's certificate", async () => {
  const { admin, url, location } = await startFactoryProcess(['--mqtt-tls', '--mqtt-port', '0']);
  const ca = join(location.kind === 'sqlite' ? dirname(location.file) : '', 'tls', 'toolcrib.crt');
  const flags = `--server ${url()} --real --cabinets 1 --events 5 --pause 0 --ca ${ca}`;

  expect((await simulate(flags, { TOOLCRIB_TOKEN: admin.token })).output).toContain('5 stored');
});

test.skipIf(onPostgres() || !isLong)('alone, the simulator starts a demo factory of its own', async () => {
  const { code, output } = await simulate('--cabinets 3 --events 30 --pause 0');

  expect(output).toMatch(/^a demo factory is at http:\S+;.*\n[^]*3 of 3 online, 30 events, 30 stored\n$/);
  expect(code).toBe(0);
});

test.skipIf(onPostgres() || !hasOpenssl)('with --mqtt-tls the embedded broker speaks only TLS', async () => {
  const factory = await startFactoryProcess();
  const [{ serial, secret }] = await provision(factory.admin.call, 1);
  const { certificate, key } = makeCertificate(scratchFolder(), 'broker');
  const port = await freePort();
  await factory.kill();
  await factory.start(['--tls-cert', certificate, '--tls-key', key, '--mqtt-tls', '--mqtt-port', `${port}`]);

  const cabinet = await connectAs(`mqtts://127.0.0.1:${port}`, serial, secret, { ca: readFileSync(certificate) });

  expect((await cabinet.hello()).cabinets).toHaveLength(1);
  await expect(connectAs(`mqtt://127.0.0.1:${port}`, serial, secret)).rejects.toThrow();
});
