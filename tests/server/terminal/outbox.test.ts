import { expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { inbox } from '@shared/alarms/inbox';
import { day, hour, minute } from '@shared/core/time';
import { jobRuns } from '@shared/production/job-runs';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { outputReports } from '@shared/production/output';
import { terminalOutbox } from '@shared/terminal/outbox';
import { announceAlarms } from '@server/alarms/messages/outbox';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

/** It is 10:00 on 10 March, and the job has run since 08:00. */
async function start() {
  const shop = await startShop();
  const { admin, given, clock, as, act } = shop;
  const make = productionOf(shop);
  const operator = await given.user({ role: 'operator', userName: 'wang' });
  const order = await make.planned({ operatorId: operator.id });
  const startAt = make.at(-2);

  /** A report that is made now. The function that it gives words it as a terminal would, when it is sent. */
  function keep(key: string, good: number) {
    const made = clock.now;
    return (more = {}) => ({
      key,
      authorId: operator.id,
      label: 'Flange · Turn',
      kept: true,
      report: { planId: order.plans[0].id, good, scrap: 0 },
      startAt,
      age: clock.now - made,
      clock: { heard: made - minute, made },
      ...more,
    });
  }

  const booked = async () =>
    (await (await as(admin.id)).call(outputReports.list, { orderId: order.id })).rows.toReversed();

  async function bell(person: typeof operator) {
    await act(announceAlarms);
    return (await person.call(inbox.latest, {})).messages.map(({ content }) => content);
  }

  return { ...shop, make, operator, order, keep, booked, bell };
}

test('a report whose answer was lost is booked once: from two tabs at once, and after the New Year holiday', async () => {
  const { operator, keep, booked, clock, as } = await start();
  const report = keep('a', 30);

  const answers = await Promise.all(
    [false, true, true].map((kept) => operator.call(terminalOutbox.send, report({ kept }))),
  );
  const [{ lotCode }] = answers;
  expect(lotCode).toMatch(/^L/);
  expect(answers).toEqual([{ lotCode }, { lotCode }, { lotCode }]);

  clock.advance(28 * day);
  expect((await operator.attempt(terminalOutbox.send, report())).code).toBe(401);
  const again = await as(operator.id);
  expect(await again.call(terminalOutbox.send, report())).toEqual({ lotCode });
  expect((await again.attempt(terminalOutbox.discard, { key: 'a' })).error).toBe('keptReport.error.booked');
  expect(await booked()).toMatchObject([{ good: 30, lotCode }]);
});

test('kept reports count for when they were made, one after the other, however wrong the phone’s clock is', async () => {
  const { operator, keep, booked, clock, as } = await start();
  const first = keep('a', 1);
  clock.advance(hour);
  const second = keep('b', 2);
  clock.advance(hour);
  const [third, heard] = [keep('c', 3), clock.now - minute];
  clock.advance(hour);
  const fourth = keep('d', 4);
  clock.advance(3 * day);
  const monday = await as(operator.id);

  await monday.call(terminalOutbox.send, keep('0', 9)({ endAt: '2026-03-10 09:00:00' }));
  await monday.call(terminalOutbox.send, first());
  // The phone was set right when the network came back.
  await monday.call(terminalOutbox.send, second({ age: 400 * day }));
  // Its battery had run down, and it woke in 1970.
  await monday.call(terminalOutbox.send, third({ clock: { heard, made: 5 * minute } }));
  // It had never heard the server's time.
  await monday.call(terminalOutbox.send, fourth({ clock: null }));
  // Nothing that it says can be true.
  await monday.call(terminalOutbox.send, keep('e', 5)({ age: -day, clock: { heard, made: clock.now + day } }));

  expect((await booked()).map(({ good, startAt, endAt }) => [good, startAt, endAt])).toEqual([
    [9, '2026-03-10 08:00:00', '2026-03-10 09:00:00'],
    [1, '2026-03-10 09:00:00', '2026-03-10 10:00:00'],
    [2, '2026-03-10 10:00:00', '2026-03-10 11:00:00'],
    [3, '2026-03-10 11:00:00', '2026-03-10 12:00:00'],
    [4, '2026-03-10 12:00:00', '2026-03-10 13:00:00'],
    [5, '2026-03-12 13:00:00', '2026-03-13 13:00:00'],
  ]);
  expect((await booked())[0]).toMatchObject({ day: '2026-03-10', bookedAt: '2026-03-13 13:00:00' });
});

test('a report that arrives after its job was finished is booked, and leaves the next job running', async () => {
  const { admin, operator, make, order, keep, booked, clock, db } = await start();
  const [{ id: planId, machineId }] = order.plans;
  const next = await make.planned({ plan: { machineId, startAt: make.at(6), endAt: make.at(9) } });
  await operator.call(jobRuns.start, { planId });
  clock.advance(hour);
  const everyPiece = keep('a', 100);

  clock.advance(hour);
  await operator.call(jobRuns.finish, { planId });
  await admin.call(jobRuns.start, { planId: next.plans[0].id });
  await operator.call(terminalOutbox.send, everyPiece());

  expect(await booked()).toMatchObject([{ good: 100, endAt: '2026-03-10 11:00:00' }]);
  expect(await db.selectFrom('machineState').select(['state', 'planId']).where('endAt', 'is', null).execute()).toEqual([
    { state: 'running', planId: next.plans[0].id },
  ]);
});

test('a refused report stays with its author, in their bell too, until they correct or discard it', async () => {
  const { admin, operator, given, order, keep, booked, bell, clock } = await start();
  const colleague = await given.user({ role: 'operator' });
  const refused = async (person = operator) => (await person.call(terminalOutbox.refused, {})).reports;
  const pending = async () => (await admin.call(alarms.list, { kind: 'reportRefused', status: 'pending' })).total;
  const [tooMany, late, mistyped] = [keep('a', 500), keep('b', 20), keep('c', 1e12)];

  // Someone who is still at the screen reads the refusal there.
  const atOnce = await operator.attempt(terminalOutbox.send, tooMany({ kept: false }));
  expect([atOnce.error, atOnce.data, await refused()]).toEqual(['production.error.overOrder', undefined, []]);

  clock.advance(hour);
  for (const report of [tooMany, tooMany])
    expect(await operator.attempt(terminalOutbox.send, report())).toMatchObject({ data: { recorded: true } });
  expect(await refused()).toMatchObject([{ key: 'a', good: 500, madeAt: '2026-03-10 10:00:00', cause: atOnce.msg }]);
  expect(await bell(operator)).toEqual([
    `wang’s report of 2026-03-10 10:00 on Flange · Turn (500 good, 0 scrap) was not booked. ${atOnce.msg} They can correct or discard it on the terminal.`,
  ]);
  expect([await bell(colleague), await refused(colleague), await pending()]).toEqual([[], [], 1]);

  const correct = (key: string, good: number, person = operator) =>
    person.attempt(terminalOutbox.correct, { key, good, scrap: 0 });
  expect((await correct('a', 50, colleague)).error).toBe('keptReport.error.gone');
  expect((await correct('a', 400)).error).toBe('production.error.overOrder');
  expect((await correct('a', 50)).code).toBe(200);
  expect((await correct('a', 50)).error).toBe('keptReport.error.booked');
  await operator.call(terminalOutbox.send, tooMany());
  expect([await refused(), await pending()]).toEqual([[], 0]);

  await admin.call(orderActions.pause, { id: order.id, reason: 'No material' });
  for (const report of [late, mistyped]) await operator.attempt(terminalOutbox.send, report());
  expect(await refused()).toMatchObject([{ key: 'b', cause: expect.stringContaining(order.code) }, { key: 'c' }]);
  await admin.call(orderActions.resume, { id: order.id });
  expect((await correct('b', 20)).code).toBe(200);
  await operator.call(terminalOutbox.discard, { key: 'c' });

  // A request that was stuck in the network arrives after its report was discarded.
  await operator.call(terminalOutbox.discard, { key: 'd' });
  await operator.call(terminalOutbox.send, keep('d', 7)());
  expect([await refused(), await pending()]).toEqual([[], 0]);
  expect(await booked()).toMatchObject([
    { good: 50, endAt: '2026-03-10 10:00:00' },
    { good: 20, endAt: '2026-03-10 10:00:00' },
  ]);
});

test('a report is booked only in its author’s name and with their rights, and a wrong server clock only delays it', async () => {
  const { admin, operator, given, order, keep, booked, bell, clock, as, db } = await start();
  const report = keep('a', 10);

  const byAnother = await admin.attempt(terminalOutbox.send, report());
  expect([byAnother.error, byAnother.data]).toEqual(['keptReport.error.notYours', undefined]);

  const elsewhere = await given.org();
  for (const [options, error] of [
    [{ permissions: [] }, 'common.error.forbidden'],
    [{ permissions: ['production:output:report'], dataScope: '3', orgId: elsewhere }, 'common.error.outOfScope'],
  ] as const) {
    const moved = await given.user(options);
    expect((await moved.attempt(terminalOutbox.send, report({ authorId: moved.id }))).error).toBe(error);
    expect(await bell(moved)).toHaveLength(1);
  }
  expect(await booked()).toEqual([]);

  clock.wrongBy = -hour;
  const early = await (await as(operator.id)).attempt(terminalOutbox.send, report());
  expect([early.error, early.data]).toEqual(['clock.error.behind', undefined]);
  clock.wrongBy = 0;
  await operator.call(terminalOutbox.send, report());
  const [{ id: lotId }] = await db.selectFrom('lot').select('id').execute();
  await admin.call(lotActions.inspect, { lotId, accepted: 10 });
  await admin.call(lotActions.stockIn, { lotId, quantity: 10, location: 'A-1' });

  const last = keep('b', 5);
  await admin.call(orderActions.finish, { id: order.id, reason: 'The customer takes ten' });
  expect(await operator.attempt(terminalOutbox.send, last())).toMatchObject({
    error: 'production.error.wrongStatus',
    data: { recorded: true },
  });
  expect(await booked()).toMatchObject([{ good: 10, operatorName: 'wang', actorName: 'wang' }]);
});
