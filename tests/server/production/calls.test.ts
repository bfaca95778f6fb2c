import { expect, onTestFinished, test } from 'vitest';
import { channels } from '@shared/alarms/channels';
import { deliveries } from '@shared/alarms/deliveries';
import { inbox } from '@shared/alarms/inbox';
import { recipients } from '@shared/alarms/recipients';
import { minute } from '@shared/core/time';
import { callRules, calls } from '@shared/production/calls';
import { jobRuns } from '@shared/production/job-runs';
import { raiseAlarm } from '@server/alarms/episodes';
import { createCourier } from '@server/alarms/messages/courier';
import type { Services } from '@server/core/context';
import { lastStates } from '@server/plant/states/state-log';
import type { Client } from '../../support/client';
import { onPostgres } from '../../support/databases';
import { listenTo } from '../../support/events';
import { startMailServer, startRobot } from '../../support/far-ends';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

/** What a running server does every few seconds. */
async function deliver(services: Services) {
  const courier = createCourier(services);
  onTestFinished(courier.stop);
  await courier.tick();
  await courier.idle();
}

const bellOf = async (user: Client) => (await user.call(inbox.latest)).messages.map(({ content }) => content);

/** Two workshops with a machine and a supervisor each, and an attendant who serves both. */
async function startFloor() {
  const shop = await startShop();
  const { given } = shop;
  const [milling, turning, crib] = [await given.org(), await given.org(), await given.org()];
  const mill = await given.machine({ code: 'M1', name: 'Mill', orgId: milling });
  const lathe = await given.machine({ orgId: turning });
  const operator = await given.user({ role: 'operator', userName: 'operator', orgId: milling });
  return {
    shop,
    milling,
    turning,
    mill,
    lathe,
    operator,
    millBoss: await given.user({ role: 'supervisor', userName: 'mill-boss', orgId: milling }),
    latheBoss: await given.user({ role: 'supervisor', userName: 'lathe-boss', orgId: turning }),
    attendant: await given.user({ role: 'attendant', userName: 'attendant', orgId: crib, phone: '13800000007' }),
    raise: (kind, note = '', machineId = mill.id) => operator.call(calls.raise, { machineId, kind, note }),
  };
}

test('with no set-up a call reaches the fitting people of its workshop, once, and records who came and when', async () => {
  const { shop, raise, operator, attendant, millBoss, latheBoss, mill, lathe, turning } = await startFloor();
  const pushed = await listenTo(attendant);
  const taps = await Promise.all([raise('tool'), raise('tool')]);
  const [{ id }] = taps;
  expect(taps.toSorted((a, b) => Number(b.isNew) - Number(a.isNew))).toEqual([
    { id, isNew: true, told: ['attendant'] },
    { id, isNew: false, told: [] },
  ]);
  expect(await pushed()).toContain('call');
  await raise('tool', 'Tap broke');
  await deliver(shop.services);
  expect(await bellOf(attendant)).toEqual(['M1 Mill: operator needs help with a tool. Note: Tap broke']);
  expect([await bellOf(millBoss), await bellOf(shop.admin)]).toEqual([[], []]);
  expect(await attendant.call(calls.open)).toMatchObject({ mayAnswer: true, calls: [{ isForMe: true }] });
  expect((await millBoss.call(calls.open)).calls).toMatchObject([{ isForMe: false }]);

  // The factory has no inspector, so the call goes straight to the next step.
  const [fault, quality] = [await raise('fault'), await raise('quality', '', lathe.id)];
  expect([fault.told, quality.told]).toEqual([['mill-boss'], ['lathe-boss']]);

  shop.clock.advance(3.5 * minute);
  expect(await operator.attempt(calls.answer, { id })).toMatchObject({ code: 403 });
  await Promise.all([attendant.call(calls.answer, { id }), attendant.call(calls.answer, { id })]);
  expect(await millBoss.attempt(calls.answer, { id })).toMatchObject({ msg: 'attendant is already on the way.' });
  expect((await operator.call(calls.open)).calls.at(-1)).toMatchObject({
    id,
    isMine: true,
    minutes: 3,
    status: 'answered',
    answererName: 'attendant',
  });

  const colleague = await shop.given.user({ role: 'operator' });
  expect(await colleague.attempt(calls.withdraw, quality)).toMatchObject({ error: 'call.error.notYours' });
  await operator.call(calls.withdraw, quality);
  expect(await latheBoss.attempt(calls.answer, quality)).toMatchObject({ error: 'call.error.withdrawn' });
  shop.clock.advance(4 * minute);
  await operator.call(calls.resolve, { id, result: 'New tap' });
  await millBoss.call(calls.resolve, fault);
  expect(await attendant.attempt(calls.resolve, { id })).toMatchObject({ error: 'call.error.resolved' });

  expect((await millBoss.call(calls.list)).rows).toMatchObject([
    { status: 'withdrawn', minutesToAnswer: null, minutesToResolve: null },
    { status: 'resolved', answererName: 'mill-boss', minutesToAnswer: 7.5, minutesToResolve: 7.5 },
    { status: 'resolved', result: 'New tap', closerName: 'operator', minutesToAnswer: 3.5, minutesToResolve: 7.5 },
  ]);
  const figures = { count: 3, escalated: 0, minutesToAnswer: 5.5, minutesToResolve: 7.5 };
  expect(await millBoss.call(calls.figures)).toEqual(figures);
  expect(await millBoss.call(calls.figures, { kind: 'tool', pageSize: 1 })).toMatchObject({ minutesToAnswer: 3.5 });

  const permissions = ['production:call:list', 'production:call:answer', 'production:output:report'];
  const turner = await shop.given.user({ permissions, dataScope: '3', orgId: turning });
  const again = await raise('tool');
  expect(again.isNew).toBe(true);
  expect((await turner.call(calls.list)).rows).toMatchObject([{ id: quality.id }]);
  expect((await turner.call(calls.open)).calls).toEqual([]);
  expect(await turner.attempt(calls.answer, again)).toMatchObject({ code: 403 });
  expect(await turner.attempt(calls.raise, { machineId: mill.id, kind: 'material' })).toMatchObject({
    error: 'call.error.otherWorkshop',
  });
});

test('an unanswered call goes higher once, however many servers look and whichever took the call', async () => {
  const { shop, raise, attendant, millBoss, latheBoss, lathe } = await startFloor();
  const { id } = await raise('tool');
  await attendant.call(calls.answer, await raise('tool', '', lathe.id));
  shop.clock.advance(10 * minute - 1);
  await deliver(shop.services);
  expect(await bellOf(millBoss)).toEqual([]);

  // A server that starts now has only the database to go by.
  const later = await startShop({ location: shop.database.location, at: new Date(shop.clock.now).toISOString() });
  for (const { clock } of [shop, later]) clock.advance(1);
  await deliver(later.services);
  const higher = "M1 Mill: nobody has answered operator's call (Tool) in 10 min.";
  expect(await bellOf(millBoss)).toEqual([higher]);

  await raise('material');
  for (const { clock } of [shop, later]) clock.advance(10 * minute);
  const servers = onPostgres() ? [shop, later] : [shop, shop];
  await Promise.all(servers.map(({ services }) => deliver(services)));
  shop.clock.advance(5 * minute);
  await deliver(shop.services);
  expect((await bellOf(millBoss)).filter((text) => text.includes('nobody'))).toEqual([
    higher.replace('Tool', 'Material'),
    higher,
  ]);
  expect(await bellOf(attendant)).toEqual([higher, 'M1 Mill: operator needs help with a tool.']);
  expect(await bellOf(shop.admin)).toEqual([higher.replace('Tool', 'Material')]);
  expect(await bellOf(latheBoss)).toEqual([]);
  await millBoss.call(calls.answer, { id });
  expect(await millBoss.call(calls.figures)).toMatchObject({ count: 3, escalated: 2 });
});

test('a call goes out by mail and to the group ahead of other alarms, to the roles that the factory chose', async () => {
  const { shop, raise, millBoss, attendant, operator, milling } = await startFloor();
  const { admin, given, services } = shop;
  const [mail, robot] = [await startMailServer(), await startRobot()];
  await admin.call(channels.saveMail, mail.settings);
  await admin.call(channels.saveGroup, { way: 'wecom', enabled: true, webhook: robot.webhook });
  const fitter = await given.user({ permissions: ['production:call:answer'], phone: '13800000009' });
  await shop.db.updateTable('user').set({ email: 'fitter@example.test' }).where('id', '=', fitter.id).execute();

  const rule = { kind: 'fault', roleIds: [fitter.roleId], higherRoleIds: [attendant.roleId], minutes: 3 } as const;
  const save = (user: Client, more = {}) => user.attempt(callRules.save, { rules: [{ ...rule, ...more }] });
  expect(await save(millBoss, { roleIds: [operator.roleId] })).toMatchObject({ error: 'call.error.roleCannotAnswer' });
  const local = await given.user({ permissions: ['production:call:configure'], dataScope: '3', orgId: milling });
  expect(await save(local)).toMatchObject({ error: 'call.error.wholeFactory' });
  expect(await save(millBoss)).toMatchObject({ code: 200 });
  expect((await millBoss.call(callRules.get)).rules.slice(0, 2)).toMatchObject([
    rule,
    { kind: 'material', minutes: 10 },
  ]);

  // More than a minute's mail waits already.
  const office = { notifier: 'Office', phone: '13800000001', email: 'office@example.test' };
  await admin.call(recipients.add, { ...office, kinds: ['cabinetFault'], ways: ['email'] });
  for (let subject = 1; subject <= 11; subject += 1)
    await shop.act((work) => raiseAlarm(work, { kind: 'cabinetFault', subject, facts: { cause: 'E1' } }));
  await raise('fault', 'Spindle alarm');
  await deliver(services);
  expect(mail.mails[0]).toMatchObject({ to: ['fitter@example.test'], subject: '[toolcrib] Call: fault M1 Mill' });
  expect(robot.posts.map(({ body }) => body.text)).toEqual([
    { content: expect.stringContaining('Spindle alarm'), mentioned_mobile_list: ['13800000009'] },
  ]);
  expect(await bellOf(millBoss)).toEqual([]);

  mail.state.down = true;
  shop.clock.advance(3 * minute);
  await deliver(services);
  expect(robot.posts).toHaveLength(2);
  expect(robot.posts[1].body.text.mentioned_mobile_list.toSorted()).toEqual(['13800000007', '13800000009']);
  const { rows } = await admin.call(deliveries.list, { notifier: fitter.userName, status: 'waiting' });
  mail.state.down = false;
  await admin.call(deliveries.retry, { ids: rows.map(({ id }) => id) });
  await deliver(services);
  expect(mail.mails.at(-1)).toMatchObject({ subject: '[toolcrib] Call unanswered M1 Mill' });
});

test('a fault call puts its machine in fault until it ends, and never makes up what the machine does next', async () => {
  const { shop, raise, operator, millBoss, mill } = await startFloor();
  const stateOf = async () => {
    shop.clock.advance(minute);
    const last = lastStates({ db: shop.db, now: shop.clock.now }).where('machineId', '=', mill.id);
    return last.executeTakeFirst();
  };
  await raise('material');
  expect(await stateOf()).toBeUndefined();
  const first = await raise('fault', 'Oil leak');
  expect(await stateOf()).toMatchObject({ state: 'fault', note: 'Oil leak', holds: 1 });
  await millBoss.call(calls.resolve, first);
  expect(await stateOf()).toMatchObject({ state: 'unknown' });

  const { plans } = await productionOf(shop).planned({ plan: { machineId: mill.id, operatorId: operator.id } });
  const planId = plans[0].id;
  await operator.call(jobRuns.start, { planId });
  await operator.call(calls.withdraw, await raise('fault'));
  expect(await stateOf()).toMatchObject({ state: 'running', planId, operatorId: operator.id });

  const real = await raise('fault');
  await millBoss.call(calls.answer, real);
  expect(await stateOf()).toMatchObject({ state: 'fault', planId });
  await millBoss.call(calls.resolve, real);
  expect(await stateOf()).toMatchObject({ state: 'idle', planId, operatorId: operator.id });

  const overtaken = await raise('fault');
  await operator.call(jobRuns.start, { planId });
  await millBoss.call(calls.resolve, overtaken);
  expect(await stateOf()).toMatchObject({ state: 'running' });

  await operator.call(jobRuns.stop, { machineId: mill.id, reason: 'fault' });
  await operator.call(calls.withdraw, await raise('fault'));
  expect(await stateOf()).toMatchObject({ state: 'fault' });
});
