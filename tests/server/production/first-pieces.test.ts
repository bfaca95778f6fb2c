import { expect, test } from 'vitest';
import { hour, minute } from '@shared/core/time';
import { checks } from '@shared/production/checks';
import { dimensions } from '@shared/production/dimensions';
import { firstPieces } from '@shared/production/first-pieces';
import { planning } from '@shared/production/planning';
import { reminderTotals } from '@shared/production/reminders';
import { reporting } from '@shared/production/reporting';
import { checkedOrder, drawn } from '../../support/checks';
import { readSheet } from '../../support/sheets';
import { startShop } from '../../support/shop';

const [inside, outside] = [
  ['25.02', 'good'],
  ['25.021', 'good'],
];

async function start(options = {}) {
  const shop = await startShop();
  const made = await checkedOrder(shop, { firstPiece: true }, options);
  const { admin } = shop;
  const report = (good: number, more = {}) =>
    admin.attempt(reporting.report, made.make.outputForm(made.turn.id, good, more));
  const states = async () => (await admin.call(firstPieces.ofOrder, { id: made.order.id })).map(({ state }) => state);
  const queue = async () => (await admin.call(firstPieces.asked)).rows;
  return { ...shop, ...made, report, states, queue };
}

test('good pieces wait for a first piece that has passed, and every try stays on record', async () => {
  const { admin, order, setUp, check, report, states, queue, details, list } = await start();
  expect((await report(5)).fields.good).toMatch(/^“Turn” needs a first-piece check on .* Ask for the check\./);
  expect(await report(0, { scrap: 1 })).toMatchObject({ code: 200 });

  await admin.call(firstPieces.ask, setUp);
  await admin.call(firstPieces.ask, setUp);
  expect([await states(), await queue()]).toMatchObject([['asked'], [{ orderCode: order.code, operation: 'Turn' }]]);
  expect(await admin.call(checks.queues)).toEqual({ firstPieces: 1, between: null, recorded: false });
  expect(await admin.call(reminderTotals)).toEqual({ djdQty: 0, djhQty: 0, dzjQty: 0, drkQty: 0 });
  expect(await report(5)).toMatchObject({ error: 'firstPiece.error.asked' });

  expect(await check(['25.01'])).toMatchObject({ error: 'firstPiece.error.unmeasured' });
  expect(await check([], { measured: [], passed: true })).toMatchObject({ error: 'firstPiece.error.unmeasured' });
  expect((await check(['25,01', 'good'])).fields.measured).toContain('“25,01” for “Diameter” is not a number');
  expect(await check(['25', '8'])).toMatchObject({ error: 'check.error.notGoodOrBad' });
  expect(await check(outside, { passed: true })).toMatchObject({ error: 'firstPiece.error.whyPassed' });
  expect(await check(inside, { passed: false })).toMatchObject({ error: 'firstPiece.error.whyFailed' });
  expect((await check(['25.021'])).data.result).toBe('failed');
  expect([await states(), await queue()]).toEqual([['failed'], []]);
  expect(await report(5)).toMatchObject({ error: 'firstPiece.error.failed' });

  const { id, result } = (await check(inside, { concession: 'Not needed' })).data;
  expect([result, await states(), (await report(5)).code]).toEqual(['passed', ['passed'], 200]);
  expect(await admin.attempt(firstPieces.ask, setUp)).toMatchObject({ error: 'firstPiece.error.passedAlready' });

  await list([{ name: 'Diameter', tolerance: '25 ±0.01' }]);
  expect(await admin.call(checks.get, { id })).toMatchObject({
    concession: '',
    measurements: [
      { ...drawn[0], low: '24.98', high: '25.02', values: ['25.02'] },
      { ...drawn[1], low: null, high: null, values: ['good'] },
    ],
  });
  expect(readSheet(await admin.download(checks.export)).rows).toMatchObject([
    { Result: 'Passed', 'Measured values': 'Diameter Φ25 ±0.02: 25.02; Thread M8-6H: Good' },
    { Result: 'Failed', 'Measured values': 'Diameter Φ25 ±0.02: 25.021 (out)' },
  ]);
  expect((await details()).timeline.map(({ what }) => what).join()).toMatch(/: Passed,.*: Failed,Asked for a first/);
});

test('a first piece holds for one machine, and no correction gets round it', async () => {
  const { admin, given, make, turn, check, report, states } = await start();
  const scrapOnly = (await report(0, { scrap: 2 })).data;
  const correct = (of: { id: number }, more: object) =>
    admin.attempt(reporting.correct, { id: of.id, reason: 'Mistyped', ...more });
  expect(await correct(scrapOnly, { good: 2, scrap: 0 })).toMatchObject({ error: 'firstPiece.error.needed' });

  const pass = (await check(outside, { concession: 'Agreed by design' })).data;
  expect([pass.result, await states()]).toEqual(['concession', ['concession']]);
  const made = (await report(10)).data;
  const { id: machineId } = await given.machine();
  expect(await report(5, { machineId })).toMatchObject({ error: 'firstPiece.error.needed' });
  expect(await correct(made, { good: 10, machineId })).toMatchObject({ error: 'firstPiece.error.needed' });

  await admin.call(checks.void, { id: pass.id, reason: 'Wrong order' });
  expect(await correct(made, { good: 11 })).toMatchObject({ error: 'firstPiece.error.needed' });
  expect(await correct(made, { good: 9 })).toMatchObject({ code: 200 });

  await check(inside);
  await admin.call(planning.edit, { ...turn, machineId });
  expect(await states()).toEqual(['passed', 'needed']);
  expect(await report(5, { startAt: make.at(), endAt: make.at(0.05) })).toMatchObject({
    error: 'firstPiece.error.needed',
  });
});

test('a later failure or a changed set-up holds later work, and a late slip counts at its own time', async () => {
  const { admin, clock, make, setUp, check, report, states, queue } = await start();
  const earlier = { startAt: make.at(-1), endAt: make.at() };
  expect(await check(inside, { checkedAt: make.at(1) })).toMatchObject({ error: 'check.error.inFuture' });
  expect(await check(inside, { checkedAt: make.at(-24 * 8) })).toMatchObject({ error: 'check.error.tooEarly' });
  await admin.call(firstPieces.ask, setUp);
  await check(inside, { checkedAt: make.at(-1) });
  await check(outside, { checkedAt: make.at(-1.5) });
  expect([await states(), await queue()]).toEqual([['passed'], []]);

  clock.advance(hour);
  await admin.call(firstPieces.ask, { ...setUp, again: true, note: 'New insert' });
  clock.advance(minute);
  await admin.call(firstPieces.ask, { ...setUp, again: true, note: 'Another insert' });
  expect(await queue()).toMatchObject([{ note: 'Another insert' }]);
  expect(await report(5)).toMatchObject({ error: 'firstPiece.error.asked' });
  const slip = (await report(5, earlier)).data;
  expect(
    await admin.attempt(reporting.correct, { ...slip, ...earlier, endAt: make.at(), good: 5, reason: 'Ran on' }),
  ).toMatchObject({ error: 'firstPiece.error.asked' });
  await check(inside, { checkedAt: make.at(-0.5) });
  expect(await states()).toEqual(['asked']);

  clock.advance(minute);
  const pass = (await check(inside)).data;
  expect([await queue(), (await report(5)).code]).toEqual([[], 200]);
  await admin.call(checks.void, { id: pass.id, reason: 'Wrong machine' });
  expect([await states(), (await queue()).length]).toEqual([['asked'], 1]);
  await check(inside);

  clock.advance(hour);
  const failure = (await check(inside, { passed: false, note: 'Chatter marks' })).data;
  expect(await report(5)).toMatchObject({ error: 'firstPiece.error.failed' });
  await admin.call(firstPieces.ask, setUp);
  await admin.call(checks.void, { id: failure.id, reason: 'Another part' });
  expect([await states(), await queue()]).toEqual([['passed'], []]);
});

test('an operator asks and a workshop checks, each only for their own work', async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const [turning, milling] = [await given.org('Turning'), await given.org('Milling')];
  const operating = { permissions: ['production:output:report'], dataScope: '5' };
  const [operator, other] = [await given.user(operating), await given.user(operating)];
  const checking = { permissions: ['list', 'firstPiece'].map((one) => `production:addQuality:${one}`), dataScope: '3' };
  const [here, there] = [
    await given.user({ ...checking, orgId: turning }),
    await given.user({ ...checking, orgId: milling }),
  ];
  const plan = { machineId: (await given.machine({ orgId: turning })).id };
  expect(await admin.call(checks.queues)).toEqual({ firstPieces: null, between: null, recorded: false });
  const options = { listed: [], operatorId: operator.id, plan };
  const { order, turn, mill, setUp } = await checkedOrder(shop, { firstPiece: true }, options);

  expect(await other.attempt(firstPieces.ask, setUp)).toMatchObject({ code: 403 });
  expect(await operator.attempt(firstPieces.ask, mill)).toMatchObject({ error: 'firstPiece.error.notNeeded' });
  await operator.call(firstPieces.ask, setUp);
  expect(await operator.call(firstPieces.ofOrder, order)).toMatchObject([{ state: 'asked' }]);
  expect(await other.call(firstPieces.ofOrder, order)).toEqual([]);
  expect(await operator.attempt(firstPieces.check, { ...setUp, passed: true })).toMatchObject({ code: 403 });

  const [request] = (await here.call(firstPieces.asked)).rows;
  expect([(await there.call(firstPieces.asked)).total, await there.call(firstPieces.plans)]).toEqual([0, []]);
  expect(await there.attempt(firstPieces.check, { ...setUp, passed: true })).toMatchObject({ code: 403 });
  expect(await there.attempt(firstPieces.withdraw, request)).toMatchObject({ code: 403 });
  await here.call(firstPieces.withdraw, request);
  expect(await here.call(checks.queues)).toMatchObject({ firstPieces: 0 });

  expect(await here.call(firstPieces.plans, { keyword: order.code })).toMatchObject([{ value: turn.id }]);
  const unasked = await here.call(firstPieces.ofPlan, turn);
  expect(await here.attempt(firstPieces.check, unasked)).toMatchObject({ error: 'firstPiece.error.passOrFail' });
  const { id } = await here.call(firstPieces.check, { ...unasked, passed: true, note: 'As the sample' });
  expect(await here.call(checks.list)).toMatchObject({ rows: [{ id, result: 'passed', measurements: [] }] });
  expect([(await there.call(checks.list)).total, (await there.attempt(checks.get, { id })).code]).toEqual([0, 404]);
});

test('a list of what to measure refuses what is in doubt, and no value is judged by limits that were not shown', async () => {
  const { admin, part, turn, setUp, list, measured } = await start();
  const before = await admin.call(dimensions.ofPart, part);
  const form = { ...setUp, measured: await measured(turn.stepId, inside) };
  expect((await list([{ name: 'Bore', tolerance: '25 +0.02' }])).fields.operations).toBe(
    'Turn, Bore: “25 +0.02”. One deviation is missing. Give both, as in 25 +0.02/0 or 25 0/-0.02.',
  );
  await list(drawn);
  expect(await admin.attempt(firstPieces.check, form)).toMatchObject({ code: 200 });
  expect(await admin.attempt(dimensions.save, { ...before, partId: part.id })).toMatchObject({
    error: 'common.error.stale',
  });

  await list([{ name: 'Bore', tolerance: 'Φ25H7', goodBad: true }]);
  expect(await admin.attempt(firstPieces.check, form)).toMatchObject({ error: 'check.error.tolerancesChanged' });
});
