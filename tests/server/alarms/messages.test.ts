import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import tls from 'node:tls';
import { expect, onTestFinished, test, vi } from 'vitest';
import { alarmKinds } from '@shared/alarms/alarm-flow';
import { channels } from '@shared/alarms/channels';
import { deliveries } from '@shared/alarms/deliveries';
import { inbox } from '@shared/alarms/inbox';
import { recipients } from '@shared/alarms/recipients';
import { day, minute } from '@shared/core/time';
import { raiseAlarm } from '@server/alarms/episodes';
import { createCourier } from '@server/alarms/messages/courier';
import { hasOpenssl, makeCertificate } from '../../support/certificates';
import { scratchFolder } from '../../support/databases';
import { answering, mailPassword, startMailServer, startProxy, startRobot } from '../../support/far-ends';
import { freePort } from '../../support/ports';
import { startShop } from '../../support/shop';

const someone = { notifier: 'Wang', phone: '13800000001', email: 'wang@example.test', kinds: alarmKinds.values };

/** A shop whose courier works only when told. */
async function startOffice(options = {}, timeOut?: number) {
  const shop = await startShop(options);
  const courier = createCourier(shop.services, { timeOut });
  onTestFinished(courier.stop);
  let count = 0;
  return {
    ...shop,
    courier,
    recipient: (form) => shop.admin.call(recipients.add, { ...someone, language: 'en', ...form }),
    fault: (about = {}) =>
      shop.act((work) =>
        raiseAlarm(work, { kind: 'cabinetFault', subject: (count += 1), facts: { cause: 'E1' }, ...about }),
      ),
    async deliver(after = 0) {
      shop.clock.advance(after);
      await courier.tick();
      await courier.idle();
      return (await (await shop.as(shop.admin.id)).call(deliveries.list, { pageSize: 100 })).rows;
    },
  };
}

test('each user hears once of the kinds and organizations that they are listed for, and reads only their own', async () => {
  const { given, recipient, fault, deliver, admin } = await startOffice();
  const [plant, elsewhere] = [await given.org(), await given.org()];
  const line = await given.org('Line', plant);
  const [wang, li] = [await given.user(), await given.user()];
  const listed = { ways: ['console', 'desktop'], userId: wang.id, orgId: plant, kinds: ['lowStock'] };
  await Promise.all([recipient(listed), recipient(listed), recipient({ ...listed, userId: li.id, enabled: false })]);
  for (const orgId of [line, elsewhere]) await given.stockedSlot({ onHand: 1, cabinet: { orgId } });
  await fault({ orgId: line });

  expect(await deliver()).toMatchObject([
    { way: 'desktop', status: 'waiting' },
    { way: 'console', status: 'sent' },
  ]);
  const { messages, ...bell } = await wang.call(inbox.latest, {}, { 'accept-language': 'zh-CN' });
  expect(bell).toMatchObject({ unread: 1, console: true, waitingId: expect.any(Number) });
  expect(messages).toMatchObject([{ title: '库存不足', read: false }]);
  expect(await li.call(inbox.latest)).toMatchObject({ unread: 0, console: false, messages: [] });

  await admin.call(inbox.markRead, { id: messages[0].id });
  expect(await wang.call(inbox.latest)).toMatchObject({ unread: 1 });
  await wang.call(inbox.markRead, { id: messages[0].id });
  const windows = await Promise.all([li, wang, wang].map((one) => one.call(inbox.collect)));
  expect(windows.flatMap((one) => one.messages)).toMatchObject([{ alarmId: messages[0].alarmId }]);
  expect(await wang.call(inbox.latest)).toMatchObject({ unread: 0, waitingId: null });

  await given.stockedSlot({ onHand: 1, cabinet: { orgId: plant } });
  await deliver();
  expect((await deliver(day))[0]).toMatchObject({ status: 'failed', cause: expect.stringContaining('For a day') });
});

test('a recipient needs a phone and whatever each way needs, within the scope of whoever adds them', async () => {
  const { given, admin, recipient, fault, deliver, companyId } = await startOffice();
  const refused = async (form, by = admin) => by.attempt(recipients.add, { ...someone, ways: ['wecom'], ...form });
  expect((await refused({ phone: '' })).fields).toHaveProperty('phone');
  expect((await refused({ phone: '12345' })).fields).toHaveProperty('phone');
  expect((await refused({ ways: ['email'], email: '' })).fields).toHaveProperty('email');
  expect((await refused({ email: 'a@example.test\r\nBcc: b@example.test' })).fields).toHaveProperty('email');
  expect((await refused({ ways: ['desktop'] })).fields).toHaveProperty('userId');

  const { id } = await recipient({ ways: ['wecom'] });
  await fault();
  const [delivery] = await deliver();
  expect(delivery).toMatchObject({ status: 'failed', cause: expect.stringContaining('not set up') });
  const permissions = ['recipient:list', 'recipient:add', 'recipient:test', 'delivery:list', 'delivery:retry'];
  const orgId = await given.org();
  const local = await given.user({ permissions: permissions.map((one) => `cutter:${one}`), dataScope: '3', orgId });
  expect(await refused({}, local)).toMatchObject({ error: 'recipient.error.needsOrg' });
  expect(await refused({ orgId: companyId }, local)).toMatchObject({ code: 403 });
  expect(await local.attempt(recipients.test, { id })).toMatchObject({ code: 403 });
  expect(await local.attempt(deliveries.retry, { ids: [delivery.id] })).toMatchObject({ code: 403 });
  for (const { list } of [recipients, deliveries]) expect(await local.attempt(list)).toMatchObject({ total: 0 });

  await admin.call(recipients.remove, { ids: [id] });
  const again = await admin.attempt(deliveries.retry, { ids: [delivery.id] });
  expect(again).toMatchObject({ error: 'delivery.error.unwanted' });
});

test('mail waits out an outage and a restart, then arrives once from two servers, with names as plain text', async () => {
  const [first, server] = [await startOffice(), await startMailServer()];
  await first.admin.call(channels.saveMail, server.settings);
  await first.recipient({ ways: ['email'], language: 'zh-CN' });
  await first.fault({ objectName: '一号柜\r\nBcc: thief@example.test', facts: { cause: '<img src=x>' } });

  server.state.down = true;
  expect(await first.deliver()).toMatchObject([{ status: 'waiting', attempts: 1, retryAt: '2026-03-10 10:01:00' }]);
  expect(await first.deliver(minute - 1)).toMatchObject([{ attempts: 1 }]);
  expect(await first.deliver(1)).toMatchObject([{ attempts: 2, retryAt: '2026-03-10 10:03:00' }]);
  await first.courier.stop();

  server.state.down = false;
  const later = { location: first.database.location, at: '2026-03-10T02:03:00Z' };
  const servers = [await startOffice(later), await startOffice(later)];
  await Promise.all(servers.map((one) => one.deliver()));

  expect(await servers[0].deliver(day)).toMatchObject([{ status: 'sent', attempts: 3, cause: '' }]);
  expect(server.mails).toMatchObject([
    { to: [someone.email], subject: '[toolcrib] 刀具柜故障 一号柜 Bcc: thief@example.test', html: false },
  ]);
  expect(server.mails[0].text).toContain('报告故障：<img src=x>');
  expect(server.mails[0].headers.has('bcc')).toBe(false);
});

test('a test says why mail did not arrive, and no secret is returned, logged or sent elsewhere', async () => {
  const [{ admin, recipient, deliver, db }, server, robot] = [
    await startOffice(),
    await startMailServer(),
    await startRobot(),
  ];
  const { id } = await recipient({ ways: ['email'] });
  async function tested(settings) {
    await admin.call(channels.saveMail, { ...server.settings, ...settings });
    const { ids } = await admin.call(recipients.test, { id });
    await deliver();
    return (await admin.call(recipients.testResults, { ids }))[0];
  }

  expect(await tested({ password: 'wrong-pass-9' })).toMatchObject({
    status: 'failed',
    cause: expect.stringMatching(/account or password.*Not \*\*\*/),
  });
  // The server's certificate is its own, which nobody vouches for.
  expect((await tested({ security: 'starttls' })).cause).toContain('No encrypted connection');
  const { port } = (await startMailServer({ secure: true })).settings;
  expect((await tested({ security: 'tls', port })).cause).toMatch(/No encrypted connection.*\(.*certificate/);
  expect(server.mails).toEqual([]);
  expect(await tested({})).toMatchObject({ status: 'sent' });
  expect(await tested({ password: '' })).toMatchObject({ status: 'sent' });
  const moved = await admin.attempt(channels.saveMail, { ...server.settings, port, password: '' });
  expect(moved).toMatchObject({ error: 'channel.error.needsPassword' });

  const group = { way: 'dingtalk', enabled: true, webhook: robot.webhook, signed: true, secret: 'SECsign' } as const;
  await admin.call(channels.saveGroup, group);
  expect((await admin.attempt(channels.saveGroup, { ...group, webhook: 'robot' })).fields).toHaveProperty('webhook');
  const shown = await admin.call(channels.get);
  expect(shown).toMatchObject({ dingtalk: { signed: true }, wecom: { host: '', enabled: false } });
  const kept = await Promise.all(
    (['operationLog', 'delivery'] as const).map((table) => db.selectFrom(table).selectAll().execute()),
  );
  expect(JSON.stringify([shown, kept])).not.toMatch(new RegExp(`${mailPassword}|wrong-pass|robot-key|SECsign`));
});

test('a group gets one message for an alarm, which mentions each phone and nobody else', async () => {
  const [{ admin, recipient, fault, deliver, clock }, wecom, dingtalk] = [
    await startOffice(),
    await startRobot(),
    await startRobot(),
  ];
  await admin.call(channels.saveGroup, { way: 'wecom', enabled: true, webhook: wecom.webhook });
  const signing = { way: 'dingtalk', enabled: true, signed: true } as const;
  await admin.call(channels.saveGroup, { ...signing, webhook: dingtalk.webhook, secret: 'SECsign' });
  await admin.call(channels.saveGroup, signing);
  const phones = ['13800000001', '13800000002'];
  for (const phone of phones) await recipient({ phone, ways: ['wecom', 'dingtalk'] });
  await fault({ objectName: '<@all>', facts: { cause: '卡'.repeat(900) } });

  expect((await deliver()).map(({ status }) => status)).toEqual(['sent', 'sent', 'sent', 'sent']);
  expect(wecom.posts).toMatchObject([{ body: { msgtype: 'text', text: { mentioned_mobile_list: phones } } }]);
  const { content } = wecom.posts[0].body.text;
  expect(content).toContain('[toolcrib] Cabinet fault ＜＠all>');
  expect(Buffer.byteLength(content)).toBeLessThanOrEqual(2048);
  expect(dingtalk.posts).toMatchObject([
    { body: { text: { content: `${content}\n@${phones[0]} @${phones[1]}` }, at: { atMobiles: phones } } },
  ]);
  expect(Object.fromEntries(dingtalk.posts[0].url.searchParams)).toEqual({
    key: 'robot-key-55',
    timestamp: String(clock.now),
    sign: createHmac('sha256', 'SECsign').update(`${clock.now}\nSECsign`).digest('base64'),
  });

  for (let more = 0; more < 20; more += 1) await fault();
  await deliver();
  expect(wecom.posts).toHaveLength(18);
  await deliver(minute);
  expect(wecom.posts).toHaveLength(21);
});

test('a robot that is busy, silent or gone is tried again; a refusal or a redirect waits for "send again"', async () => {
  const [{ admin, recipient, fault, deliver }, robot] = [await startOffice({}, 1500), await startRobot()];
  await admin.call(channels.saveGroup, { way: 'wecom', enabled: true, webhook: robot.webhook });
  await recipient({ ways: ['wecom'] });
  await fault();
  async function tried(answer) {
    robot.state.answer = answer;
    const [{ status, cause }] = await deliver(30 * minute);
    return `${status}: ${cause}`;
  }

  expect(await tried(answering(45009, 'api freq out of limit'))).toMatch(/^waiting: .*45009/);
  expect(await tried(() => {})).toMatch(/^waiting: .*in time/);
  expect(await tried((response) => response.destroy())).toMatch(/^waiting: Could not reach/);
  expect(await tried((response) => response.end('<html>'))).toMatch(/^waiting: .*HTTP 200/);
  expect(await tried(answering(93000, 'invalid robot-key-55'))).toMatch(/^failed: .*93000 invalid \*\*\*$/);
  const ids = (await deliver()).map(({ id }) => id);
  await admin.call(deliveries.retry, { ids });
  const redirect = (response) => response.writeHead(307, { location: `${robot.origin}/moved` }).end();
  expect(await tried(redirect)).toMatch(/^failed: .*redirect/);
  expect(robot.posts).toHaveLength(6);

  await admin.call(deliveries.retry, { ids });
  expect(await tried(answering(0))).toBe('sent: ');
  expect(await admin.attempt(deliveries.retry, { ids })).toMatchObject({ error: 'delivery.error.wrongStatus' });
});

test('a channel that hangs holds up neither the stock nor other channels, and a dead try is taken over', async () => {
  const [office, robot, server] = [await startOffice(), await startRobot(), await startMailServer()];
  const { admin, given, recipient, courier } = office;
  await admin.call(channels.saveGroup, { way: 'wecom', enabled: true, webhook: robot.webhook });
  await admin.call(channels.saveMail, server.settings);
  await recipient({ ways: ['wecom', 'email'] });
  robot.state.answer = () => {};
  courier.start();

  await given.stockedSlot({ onHand: 1 });
  await expect.poll(() => robot.posts, { timeout: 10_000 }).toHaveLength(1);
  await given.stockedSlot({ onHand: 1 });
  await expect
    .poll(async () => (await admin.call(deliveries.list, { status: 'sent' })).total, { timeout: 10_000 })
    .toBe(2);

  robot.state.answer = answering(0);
  const other = await startOffice({ location: office.database.location });
  await other.deliver(minute);
  expect(robot.posts).toHaveLength(2);
  await other.deliver(minute);
  await courier.stop();
  expect((await other.deliver()).map(({ status }) => status)).toEqual(['sent', 'sent', 'sent', 'sent']);
  expect(robot.posts).toHaveLength(3);
});

test('a message that cannot be delivered is given up after about a day', async () => {
  const [{ admin, recipient, fault, deliver }, robot] = [await startOffice(), await startRobot()];
  await admin.call(channels.saveGroup, { way: 'wecom', enabled: true, webhook: robot.webhook });
  await recipient({ ways: ['wecom'] });
  await fault();
  robot.state.answer = (response) => void response.writeHead(503).end();
  for (let round = 0; round < 12; round += 1) await deliver(day / 3);
  expect(await deliver()).toMatchObject([{ status: 'failed', attempts: 11, cause: expect.stringContaining('503') }]);
});

test('mail goes out ten a minute, and rests when the provider says "too many"', async () => {
  let limited = false;
  const tooMany = Object.assign(new Error('Connection frequency limited'), { responseCode: 550 });
  const server = await startMailServer({ onMailFrom: (_from, _session, done) => done(limited ? tooMany : undefined) });
  const { admin, recipient, fault, deliver } = await startOffice();
  await admin.call(channels.saveMail, server.settings);
  await recipient({ ways: ['email'] });
  for (let count = 0; count < 12; count += 1) await fault();
  await deliver();
  expect(server.mails).toHaveLength(10);

  limited = true;
  const waiting = (await deliver(minute)).filter(({ status }) => status !== 'sent');
  expect(waiting).toMatchObject([
    { status: 'waiting', attempts: 0 },
    { status: 'waiting', attempts: 1, cause: expect.stringContaining('limits how much mail') },
  ]);
  limited = false;
  await deliver(4 * minute);
  expect(server.mails).toHaveLength(10);
  await deliver(minute);
  expect(server.mails).toHaveLength(12);
});

test("DingTalk's used-up allowance is explained, and the message waits", async () => {
  const [{ admin, recipient, fault, deliver }, robot] = [await startOffice(), await startRobot()];
  await admin.call(channels.saveGroup, { way: 'dingtalk', enabled: true, webhook: robot.webhook });
  await recipient({ ways: ['dingtalk'] });
  await fault();
  robot.state.answer = answering(90030, 'webhook over limit');
  expect(await deliver()).toMatchObject([{ status: 'waiting', cause: expect.stringMatching(/allowance.*90030/) }]);
});

test.skipIf(!hasOpenssl)(
  "mail and webhooks go through the factory's proxy, and trust what the system trusts",
  async () => {
    const files = makeCertificate(scratchFolder(), 'factory');
    const keys = { cert: readFileSync(files.certificate, 'utf8'), key: readFileSync(files.key, 'utf8') };
    const [server, robot, proxy] = [await startMailServer(keys), await startRobot(keys), await startProxy()];
    const findProxies = async () => [proxy.url];
    const { admin, recipient, fault, deliver, services } = await startOffice();
    await admin.call(channels.saveMail, { ...server.settings, security: 'starttls' });
    await admin.call(channels.saveGroup, { way: 'wecom', enabled: true, webhook: robot.webhook });
    await recipient({ ways: ['email', 'wecom'] });
    await fault();
    expect((await deliver()).map(({ cause }) => cause)).toEqual(Array(2).fill(expect.stringMatching(/self.signed/i)));

    const system = vi
      .spyOn(tls, 'getCACertificates')
      .mockImplementation((kind) => (kind === 'system' ? [keys.cert] : []));
    onTestFinished(() => system.mockRestore());
    const courier = createCourier(services, { findProxies });
    async function sendAnother() {
      await fault();
      await courier.tick();
      await courier.idle();
      return [server.mails.length, robot.posts.length];
    }
    expect(await sendAnother()).toEqual([1, 1]);
    expect(proxy.tunnels.toSorted()).toEqual(
      [`127.0.0.1:${server.settings.port}`, new URL(robot.origin).host].toSorted(),
    );

    await admin.call(channels.saveMail, server.settings);
    // Saving tries the first mail again too.
    expect(await sendAnother()).toEqual([3, 2]);
    expect(proxy.tunnels).toHaveLength(5);

    // A proxy that refuses leaves the direct way.
    proxy.url.password = 'wrong';
    expect(await sendAnother()).toEqual([4, 3]);
    expect(proxy.tunnels).toHaveLength(5);
    await admin.call(channels.saveMail, { ...server.settings, port: await freePort() });
    await sendAnother();
    const causes = (await deliver()).map(({ cause }) => cause).join();
    expect(causes).toMatch(/HTTP 407; 127.0.0.1:\d+: ECONNREFUSED/);
    expect(causes).not.toContain('wrong');
  },
);
