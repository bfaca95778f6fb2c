import { expect, mergeTests, type Page } from '@playwright/test';
import { formatTime, hour } from '@shared/core/time';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { machines } from '@shared/plant/machines';
import { calls } from '@shared/production/calls';
import { dimensions } from '@shared/production/dimensions';
import { jobRuns } from '@shared/production/job-runs';
import { outputReports } from '@shared/production/output';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { session } from '@shared/system/session';
import type { Factory } from '../support/browser';
import { test as withCamera } from '../support/camera';
import { submitDialog } from '../support/console';
import { givenCrib } from '../support/given';
import { inDatabase } from '../support/server-process';
import { test as withStaff } from '../support/staff';
import { expectResult, openTerminal, phone, tap, tapNumber, tapTab } from '../support/terminal';
import { listTools } from '../support/tool-lists';

const test = mergeTests(withStaff, withCamera);
test.use(phone);

const at = (hours: number) => formatTime(Date.now() + hours * hour, 'Asia/Shanghai');
const body = (page: Page) => page.locator('.screen-body');
const nextStep = (page: Page) => page.locator('.next-step');
const back = (page: Page) => tap(page, 'Back');

/** Also checks that the screen suits a thumb: nothing small, and nothing off to the side. */
async function shot(page: Page, name: string) {
  await expect(page.locator('.waiting')).toHaveCount(0);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  const unfit = await page.locator('main :is(button, input)').evaluateAll((all) =>
    all.flatMap((one) => {
      const { width, height, right } = one.getBoundingClientRect();
      return Math.min(width, height) < 48 || right > innerWidth ? one.outerHTML : [];
    }),
  );
  expect(unfit).toEqual([]);
}

/** The taps that a task takes, apart from those on the number pad. */
async function tapsOf(page: Page, task: () => Promise<void>) {
  const counted = await page.evaluateHandle(() => {
    const seen = { taps: 0 };
    addEventListener('touchend', ({ target }) => (seen.taps += Number(!(target as Element).closest('.number-pad'))));
    return seen;
  });
  await task();
  return (await counted.jsonValue()).taps;
}

/** An order of 100 shafts. Each operation is planned on a machine of its own, for nobody in particular. */
async function plannedOrder(empty: Factory, operations: { name: string; firstPiece?: boolean }[]) {
  const admin = await empty.as('admin');
  const orgId = (await admin.call(session.info, {})).user.deptId;
  const { id: partId } = await admin.call(parts.add, { name: 'Shaft', drawingNumber: 'D-1', operations });
  const demand = { partId, customer: 'Acme', quantity: 100, dueDate: at(96).slice(0, 10) };
  const { id: orderId } = await admin.call(partRequestActions.accept, await admin.call(partRequestActions.add, demand));
  const { code, steps } = await admin.call(productionPlans.sheet, { id: orderId });
  const plans = [];
  for (const [index, { id: stepId }] of steps.entries()) {
    const machine = await admin.call(machines.add, { code: `M${index + 1}`, name: ['Lathe', 'Mill'][index], orgId });
    plans.push({ stepId, machineId: machine.id, startAt: at(-2), endAt: at(6), quantity: 100 });
  }
  const { ids: planIds } = await admin.call(planning.add, { orderId, plans });
  const reports = async () => (await admin.call(outputReports.list, { voided: false })).rows;
  return { admin, orgId, partId, orderId, code, planIds, reports };
}

test('an operator works a whole shift on a phone, and a report without Wi-Fi is booked once', async ({
  page,
  browser,
  camera,
  empty,
  hire,
}) => {
  test.slow();
  const otto = await hire('operator', 'Otto');
  await hire('inspector', 'Ines');
  const sam = await hire('supervisor', 'Sam');
  const { admin, orgId, partId, orderId, reports } = await plannedOrder(empty, [{ name: 'Turn', firstPiece: true }]);
  const { operations } = await admin.call(dimensions.ofPart, { id: partId });
  const toMeasure = [{ name: 'Diameter', tolerance: '25 ±0.02', unit: 'mm' }];
  await admin.call(dimensions.save, { partId, operations: [{ id: operations[0].id, dimensions: toMeasure }] });
  const drill = await givenCrib(admin, orgId).stockedSlot({
    onHand: 5,
    product: { productName: 'Drill', specification: 'Φ8.5' },
    cabinet: { returnX: 3 },
  });
  await listTools({ admin }, partId, [{ productId: drill.productId, piecesPerEdge: 200 }]);
  await admin.call(tools.take, { slotId: drill.slotId, quantity: 1, userId: otto.id, orderId });

  const inspector = await browser.newPage(phone);
  await openTerminal(inspector, empty, 'ines');
  async function passFirstPiece() {
    await tap(inspector, /^Lathe/);
    await inspector.getByLabel('Diameter').fill('25.01');
    await tap(inspector, 'Pass');
    await expectResult(inspector, 'good', 'Passed');
    await expect(page.getByRole('button', { name: /^First piece/ })).toContainText('Passed');
  }

  await test.step("scan the machine's label", async () => {
    await openTerminal(page, empty, 'otto');
    await expect(body(page)).toContainText('Shaft · Turn');
    await shot(page, 'jobs');
    await camera.show('M1');
    await tap(page, 'Scan');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Lathe');
    await expect(body(page)).toContainText('100 left');
  });

  await test.step('set up, and have the first piece checked', async () => {
    await expect(nextStep(page)).toHaveText('Start set-up');
    await shot(page, 'job-new');
    await tap(page, 'Start set-up');
    await expectResult(page, 'good', 'Set-up started');
    await expect(body(page)).toContainText('Setting up');
    await tap(page, /^First piece/);
    await tap(page, 'Ask for the check');
    await expectResult(page, 'good', 'The inspector has been asked');
    await shot(page, 'job-set-up');
    await passFirstPiece();
  });

  await test.step('start, and report within three taps and the number', async () => {
    await expect(nextStep(page)).toHaveText('Start');
    await tap(page, 'Start');
    await expectResult(page, 'good', 'Started');
    await page.goto(`${empty.url}/terminal`);
    await expect(nextStep(page)).toHaveText('Report output');
    const taps = await tapsOf(page, async () => {
      await tap(page, 'Report output');
      await tapNumber(page, 40);
      await shot(page, 'report');
      await tap(page, 'Send');
      await expect(page.locator('.result.good')).toContainText(/40 good\s+60 left/);
      // The green result leaves by itself.
      await expect(page.locator('.result')).toBeHidden();
      await expect(body(page)).toContainText('40 / 100');
    });
    expect(taps).toBe(2);
    await shot(page, 'job-running');
  });

  await test.step('stop to change a tool, which asks for a new first piece', async () => {
    await tap(page, 'Stop');
    await expect(body(page)).toContainText('Tool change');
    await shot(page, 'stop');
    await tap(page, 'Tool change');
    await expectResult(page, 'good', 'Stopped');
    await expect(body(page)).toContainText('Stopped · Tool change');
    await tap(page, /^Tool list/);
    await tap(page, /^T1/);
    await tap(page, 'Change');
    await tap(page, 'Worn, regrind');
    await tap(page, 'Return 1, take 1');
    await expectResult(page, 'good', 'Drill');
    await page.goto(`${empty.url}/terminal`);
    await expect(page.getByRole('button', { name: /^First piece/ })).toContainText('Asked');
    await shot(page, 'job-stopped');
    await passFirstPiece();
    await tap(page, 'Start again');
    await expectResult(page, 'good', 'Started');
  });

  await test.step('call for material', async () => {
    await tap(page, /^Call for help/);
    await tap(page, /^Material/);
    await expectResult(page, 'good', 'Help is called');
    const [call] = (await sam.call(calls.list, {})).rows;
    expect(call).toMatchObject({ machineName: 'Lathe', kind: 'material', callerName: 'Otto' });
    await sam.call(calls.answer, call);
    await expect(body(page)).toContainText('Sam is on the way');
    await sam.call(calls.resolve, { id: call.id });
    await back(page);
  });

  await test.step('report with the network cut', async () => {
    await expect(nextStep(page)).toHaveText('Report output');
    await page.context().setOffline(true);
    await tap(page, 'Report output');
    await tapNumber(page, 35);
    await tap(page, /^Scrap/);
    await tapNumber(page, 2);
    await tap(page, 'Choose the reason for scrap');
    await shot(page, 'scrap-reason');
    await tap(page, 'Broken tool');
    await expectResult(page, 'warn', 'Kept, not sent yet');
    await expect(page.getByText('Unsent reports: 1')).toBeVisible();
    await expect(body(page)).toContainText('25 left');
    await shot(page, 'job-offline');
    expect(await reports()).toHaveLength(1);
    await page.context().setOffline(false);
    await expect(body(page)).toContainText('Last report: 35 good, 2 scrapped');
    await expect(body(page)).toContainText('75 / 100');
  });

  await test.step('finish', async () => {
    await tap(page, 'Finish');
    await expect(page.getByRole('alert')).toContainText('Pieces not yet reported: 25');
    await shot(page, 'finish');
    await tap(page, 'Finish anyway');
    await expectResult(page, 'good', 'Finished');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('My jobs');
    await tapTab(page, 'Me');
    await tap(page, 'My output');
    await expect(page.getByRole('region', { name: 'Month' })).toContainText(/75\s*2 scrapped/);
    await shot(page, 'own-output');
  });

  const byOtto = { operatorName: 'Otto', machineName: 'Lathe' };
  const [second, first] = await reports();
  expect(await reports()).toMatchObject([
    { ...byOtto, good: 35, scrap: 2, scrapReasonName: 'Broken tool' },
    { ...byOtto, good: 40, scrap: 0 },
  ]);
  expect(second.startAt >= first.endAt).toBe(true);
  const { rows: ledger } = await admin.call(movements.list, { userId: otto.id });
  expect(ledger.filter(({ action }) => action === 'take')).toHaveLength(2);
  expect(inDatabase(empty.file, 'select state from machineState order by id').map(({ state }) => state)).toEqual([
    'setup',
    'running',
    'stopped',
    'running',
    'idle',
  ]);
  await inspector.close();
});

test('a count beyond what is left, a busy machine and a mistyped report each say what to do', async ({
  page,
  empty,
  hire,
}) => {
  const [, mia] = [await hire('operator', 'Otto'), await hire('operator', 'Mia')];
  const { code, planIds, reports } = await plannedOrder(empty, [{ name: 'Turn' }, { name: 'Slot' }]);
  await mia.call(reporting.report, { planId: planIds[0], good: 30, startAt: at(-1), endAt: at(0) });
  await openTerminal(page, empty, 'otto');
  const send = page.getByRole('button', { name: 'Send', exact: true });

  await test.step('a traveller offers its operations', async () => {
    await tap(page, 'Scan');
    await page.getByLabel('Or type the code').fill('nonsense');
    await page.keyboard.press('Enter');
    await expect(body(page)).toContainText('pick a job from the list');
    await page.getByLabel('Or type the code').fill(code);
    await page.keyboard.press('Enter');
    await tap(page, /^Shaft · Slot/);
    await expect(body(page)).toContainText('Waiting from “Turn”: 30');
  });

  await test.step('a colleague has started the machine', async () => {
    await mia.call(jobRuns.start, { planId: planIds[1] });
    await expect(nextStep(page)).toHaveText('Take over');
    await tap(page, 'Take over');
    await expect(page.getByRole('alert')).toContainText('Mia');
    await shot(page, 'take-over');
    await tap(page, 'Take over');
    await expectResult(page, 'good', 'Started');
  });

  await test.step('more than has come from the operation before', async () => {
    await expect(page).toHaveURL(/\/terminal\/?$/);
    await tap(page, 'Report output');
    await tapNumber(page, 31);
    await expect(page.getByRole('alert')).toContainText('Only 30 have come from “Turn”. Count again');
    await expect(send).toBeDisabled();
    await shot(page, 'too-many');
    await tap(page, 'All that has come: 30');
    await tap(page, /Times, material batch, note/);
    await page.getByLabel('Material batch').fill('H-77');
    await shot(page, 'report-details');
    await tap(page, 'OK');
    await send.tap();
    await expectResult(page, 'good', '30 good');
  });

  await test.step('it was 13', async () => {
    await tap(page, /^Last report: 30 good/);
    await tapNumber(page, 13);
    await shot(page, 'correct');
    await send.tap();
    await expectResult(page, 'good', 'Corrected');
    await expect(body(page)).toContainText('13 / 100');
    expect((await reports())[0]).toMatchObject({
      good: 13,
      corrected: true,
      materialBatch: 'H-77',
      operatorName: 'Otto',
    });
  });

  await test.step('more than the order takes, in Chinese', async () => {
    await tapTab(page, 'Me');
    await tap(page, /^Language/);
    await tap(page, '简体中文');
    await page.goto(`${empty.url}/terminal`);
    await expect(body(page)).toContainText('还差 87 件');
    await shot(page, 'job-zh');
    await page.goto(`${empty.url}/terminal/job/${planIds[0]}/report`);
    for (const digit of '700') await tap(page, digit);
    await expect(page.getByRole('alert')).toContainText('任务还差 70 件');
    await expect(page.getByRole('button', { name: '提交' })).toBeDisabled();
    await shot(page, 'too-many-zh');
  });

  await test.step("the console's form asks for the reason for scrap, and its list shows it", async () => {
    await page.setViewportSize({ width: 1366, height: 768 });
    await mia.call(reporting.report, {
      planId: planIds[0],
      good: 5,
      scrap: 1,
      scrapReason: 'program',
      startAt: at(0),
      endAt: at(0),
    });
    await empty.open(page, '/production/output?view=reports');
    const row = page.getByRole('row', { name: /Program or offset/ });
    await expect(row).toBeVisible();
    await page.screenshot({ path: test.info().outputPath('console-list.png') });
    await row.getByRole('button', { name: 'Correct' }).click();
    await submitDialog(page, { 'Reason for scrap': { choose: 'Clamping' }, Reason: 'Looked again' });
    await expect(page.getByRole('row', { name: /Clamping/ })).toBeVisible();
  });
});
