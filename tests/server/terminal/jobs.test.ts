import { expect, test } from 'vitest';
import { hour, minute } from '@shared/core/time';
import { jobRuns } from '@shared/production/job-runs';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { outputReports } from '@shared/production/output';
import { reporting } from '@shared/production/reporting';
import { terminalJobs } from '@shared/terminal/jobs';
import { ownOutput } from '@shared/terminal/own-output';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

async function start() {
  const shop = await startShop();
  const { given } = shop;
  const make = productionOf(shop);
  const orgId = await given.org('Turning');
  const lathe = await given.machine({ orgId });
  const worker = (home = orgId) =>
    given.user({ orgId: home, dataScope: '5', permissions: ['production:output:report'] });
  const open = (from = -2, more = {}) =>
    make.planned({
      plan: { machineId: lathe.id, operatorId: undefined, startAt: make.at(from), endAt: make.at(from + 8) },
      ...more,
    });
  return { ...shop, make, lathe, worker, open, operator: await worker() };
}

test('a label or a traveller leads to the job that is meant, and any other code says what to do', async () => {
  const { admin, given, make, lathe, worker, open, operator } = await start();
  const scan = (text: string, who = operator) => who.attempt(terminalJobs.scan, { text });
  const first = await open();
  const [{ id: planId }] = first.plans;
  expect((await scan(lathe.code)).data).toEqual({ kind: 'machine', id: lathe.id, planId });
  expect((await scan(first.code.toLowerCase())).data).toEqual({ kind: 'order', id: first.id, planId });

  const second = await open(6, { operations: ['Turn', 'Face'] });
  const [turn, face] = second.plans.map(({ id }) => id);
  expect((await scan(lathe.code)).data).toMatchObject({ planId: null });
  expect((await scan(second.code)).data).toMatchObject({ planId: null });
  expect((await operator.call(terminalJobs.ofOrder, second)).jobs).toMatchObject([{ id: turn }, { id: face }]);
  expect(await operator.call(terminalJobs.mine, {})).toMatchObject({ currentId: null });

  await operator.call(jobRuns.setUp, { planId: turn });
  const colleague = await worker();
  expect((await scan(lathe.code, colleague)).data).toMatchObject({ planId: turn });
  expect((await scan(second.code)).data).toMatchObject({ planId: turn });
  expect(await operator.call(terminalJobs.mine, {})).toMatchObject({ currentId: turn });
  expect((await colleague.call(terminalJobs.ofMachine, lathe)).jobs).toMatchObject([
    { id: turn, run: { state: 'setup', isOwn: false } },
    { id: planId, run: null },
    { id: face },
  ]);

  await operator.call(jobRuns.stop, { machineId: lathe.id, reason: 'material' });
  expect(await operator.call(terminalJobs.get, { id: turn })).toMatchObject({
    run: { state: 'stopped', reason: 'Waiting for material' },
    goesOnWith: 'setup',
  });

  const stranger = await worker(await given.org('Milling'));
  expect((await scan(lathe.code, stranger)).error).toBe('terminalJob.error.otherWorkshop');
  expect((await scan(first.code, stranger)).error).toBe('terminalJob.error.noJob');
  expect((await stranger.attempt(terminalJobs.get, { id: planId })).error).toBe('terminalJob.error.gone');
  for (const text of [`https://example.com/${'x'.repeat(2000)}`, operator.userName])
    expect((await scan(text)).msg).toContain('pick a job from the list');
  await make.report(planId, 100);
  expect((await scan(first.code)).error).toBe('terminalJob.error.allMade');
  await admin.call(orderActions.pause, { id: second.id, reason: 'Drawing in doubt' });
  expect((await scan(second.code)).msg).toContain('“Paused”');
  expect((await operator.call(terminalJobs.get, { id: turn })).closedBecause).toContain('“Paused”');
});

test('a report is offered the time that its author ran the job since their last one, and what has been passed on', async () => {
  const { clock, make, worker, open, operator } = await start();
  const [{ id: planId }, { id: face }] = (await open(-2, { operations: ['Turn', 'Face'] })).plans;
  const job = (who = operator, id = planId) => who.call(terminalJobs.get, { id });
  const pass = (minutes: number) => void (clock.now += minutes * minute);
  expect(await job()).toMatchObject({ left: 100, before: null, goesOnWith: 'setup', lastReport: null });

  await operator.call(jobRuns.setUp, { planId });
  pass(10);
  await operator.call(jobRuns.start, { planId });
  const began = make.at();
  pass(10);
  expect(await job()).toMatchObject({ unreportedFrom: began, unreportedUntil: null, goesOnWith: 'running' });
  const reported = make.at();
  const form = { startAt: began, scrap: 2, materialBatch: 'H7' };
  const { id } = await operator.call(reporting.report, make.outputForm(planId, 30, form));
  pass(10);
  const next = await worker();
  await next.call(jobRuns.start, { planId, takeOver: true });
  const handedOver = make.at();
  pass(5);

  expect(await job()).toMatchObject({
    left: 70,
    unreportedFrom: reported,
    unreportedUntil: handedOver,
    lastReport: { id },
  });
  expect(await job(next)).toMatchObject({ unreportedFrom: handedOver, unreportedUntil: null, lastReport: null });
  expect(await job(next, face)).toMatchObject({
    before: { name: 'Turn', waiting: 30 },
    materialBatch: 'H7',
    goesOnWith: 'setup',
  });
  expect(await operator.call(terminalJobs.mine, {})).toMatchObject({ currentId: null });
});

test('an operator sees their own output, and puts their own mistyped report right until others rely on it', async () => {
  const { admin, as, clock, make, worker, open, operator } = await start();
  const [{ id: planId }] = (await open()).plans;
  const report = (good: number, more = {}) => operator.call(reporting.report, make.outputForm(planId, good, more));
  const correct = ({ id }: { id: number }, good: number, more = {}, who = operator) =>
    who.attempt(ownOutput.correct, { id, good, scrap: 0, ...more });
  const [typo, twice, inspected, checked] = [await report(52), await report(5), await report(10), await report(7)];
  const onBehalf = await make.report(planId, 3, { operatorId: operator.id });
  await make.report(planId, 11);
  await admin.call(lotActions.inspect, { lotId: inspected.lotId, accepted: 9, rejected: 1, defects: ['size'] });
  await admin.call(reporting.correct, { id: checked.id, good: 6, reason: 'Counted' });
  // Without states, the job that was last reported is the current one.
  expect(await operator.call(terminalJobs.mine, {})).toMatchObject({ currentId: planId });

  expect(await correct(typo, 24)).toMatchObject({ code: 200 });
  expect(await correct(typo, 25, { scrap: 2, scrapReason: 'setup' })).toMatchObject({ code: 200 });
  expect(await correct(twice, 0)).toMatchObject({ code: 200 });
  expect(await correct(typo, 1, {}, await worker())).toMatchObject({ code: 403 });
  expect((await correct(typo, 500)).error).toBe('production.error.overOrder');
  expect((await correct(inspected, 9)).error).toBe('production.error.lotNeeds');
  for (const one of [checked, onBehalf]) expect((await correct(one, 9)).error).toBe('ownOutput.error.askSupervisor');

  const sums = { good: 44, scrap: 2, rejected: 1 };
  expect(await operator.call(ownOutput.get, {})).toMatchObject({
    shift: sums,
    month: sums,
    work: [sums],
    reports: [
      { good: 3, canCorrect: false },
      { good: 6, canCorrect: false },
      { good: 10, canCorrect: true },
      { good: 25, scrapReasonName: 'Set-up piece', canCorrect: true },
    ],
  });
  expect((await admin.call(outputReports.list, { voided: true })).rows).toMatchObject([{ id: twice.id }]);

  clock.now += 24 * hour;
  const nextDay = await as(operator.id);
  expect(await nextDay.call(ownOutput.get, {})).toMatchObject({ shift: { good: 0 }, month: sums });
  expect((await nextDay.attempt(ownOutput.correct, { id: typo.id, good: 26, scrap: 0 })).error).toBe(
    'ownOutput.error.askSupervisor',
  );
});
