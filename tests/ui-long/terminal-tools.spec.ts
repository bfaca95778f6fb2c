import { expect, type Browser, type Page } from '@playwright/test';
import { substitutes } from '@shared/catalogue/substitutes';
import { formatTime, hour } from '@shared/core/time';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { machines } from '@shared/plant/machines';
import { dimensions } from '@shared/production/dimensions';
import { jobRuns } from '@shared/production/job-runs';
import { partFiles } from '@shared/production/part-files';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { storerooms } from '@shared/stock/storerooms';
import { demoPassword } from '@shared/system/demo';
import { session } from '@shared/system/session';
import { limitLog, limits } from '@shared/tooling/limits';
import type { Factory } from '../support/browser';
import { activePdf, fileOf, pngBytes } from '../support/documents';
import { givenCrib } from '../support/given';
import { test, type Colleague } from '../support/staff';
import { expectResult, openTerminal, phone, tap, tapTab } from '../support/terminal';
import { listTools } from '../support/tool-lists';
import { colourAt, watchedAddress } from '../support/viewer';

test.use(phone);

const at = (hours: number) => formatTime(Date.now() + hours * hour, 'Asia/Shanghai');
const body = (page: Page) => page.locator('.screen-body');

/** Also checks that the screen suits a thumb. */
async function shot(page: Page, name: string) {
  await expect(page.getByRole('progressbar', { name: /Loading|加载/ })).toHaveCount(0);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  const unfit = await page.locator('main :is(button, input, select)').evaluateAll((all) =>
    all.flatMap((one) => {
      const { width, height, right } = one.getBoundingClientRect();
      return Math.min(width, height) < 48 || right > innerWidth ? one.outerHTML : [];
    }),
  );
  expect(unfit).toEqual([]);
}

/** A second phone of the same person, in Chinese. */
async function inChinese(browser: Browser, signedIn: Page) {
  const storageState = await signedIn.context().storageState();
  for (const origin of storageState.origins)
    origin.localStorage = origin.localStorage.filter(({ name }) => name !== 'terminal-language');
  const page = await browser.newPage({ ...phone, locale: 'zh-CN', storageState });
  await page.goto(signedIn.url());
  return page;
}

async function plannedJob(empty: Factory, operator: Colleague, firstPiece: boolean) {
  const admin = await empty.as('admin');
  const orgId = (await admin.call(session.info, {})).user.deptId;
  const operations = [{ name: 'Turn', firstPiece }];
  const { id: partId } = await admin.call(parts.add, { name: 'Shaft', drawingNumber: 'D-1', operations });
  const { id: machineId } = await admin.call(machines.add, { code: 'L1', name: 'Lathe', orgId });
  const demand = { partId, customer: 'Acme', quantity: 200, dueDate: at(96).slice(0, 10) };
  const { id: orderId } = await admin.call(partRequestActions.accept, await admin.call(partRequestActions.add, demand));
  const { steps } = await admin.call(productionPlans.sheet, { id: orderId });
  const plan = {
    stepId: steps[0].id,
    machineId,
    operatorId: operator.id,
    startAt: at(-2),
    endAt: at(6),
    quantity: 200,
  };
  const { ids } = await admin.call(planning.add, { orderId, plans: [plan] });
  return { admin, given: givenCrib(admin, orgId), orgId, partId, orderId, planId: ids[0] };
}

test('a due tool is changed in one flow, a foreman allows a stopped take, and a tool is found and returned', async ({
  page,
  browser,
  empty,
  hire,
}) => {
  test.slow();
  const [otto, mia] = [await hire('operator', 'Otto'), await hire('operator', 'Mia')];
  await hire('supervisor', 'Sam');
  const { admin, given, orgId, partId, orderId, planId } = await plannedJob(empty, otto, false);
  const stocked = (productName: string, specification: string, serialNumber: string, more = {}) =>
    given.stockedSlot({
      onHand: 9,
      product: { productName, specification, ...more },
      cabinet: { name: `Cabinet ${serialNumber}`, serialNumber, returnX: 3 },
    });
  const [drill, spare] = [await stocked('Drill', 'Φ8.5', 'K1'), await stocked('Cobalt drill', 'Φ8.5', 'K2')];
  const insert = await stocked('Insert', 'CNMG120408', 'K3', { kind: 'consumable' });
  await admin.call(substitutes.add, { productId: drill.productId, substituteId: spare.productId });
  await listTools({ admin }, partId, [
    { productId: insert.productId, mounted: 2, edges: 4, piecesPerEdge: 30 },
    { productId: drill.productId, piecesPerEdge: 20 },
  ]);
  await mia.call(tools.take, { slotId: drill.slotId, quantity: 1 });
  await admin.call(tools.take, { slotId: drill.slotId, quantity: 1, userId: otto.id, orderId });
  await otto.call(jobRuns.start, { planId });
  // Times are to the second, and the pieces must be made after the take.
  await page.waitForTimeout(2100);
  await otto.call(reporting.report, { planId, good: 23, startAt: at(-1 / 3600), endAt: at(0) });

  await openTerminal(page, empty, 'otto');
  await expect(body(page)).toContainText(/T2 Drill Φ8.5.*Overdue/);
  await shot(page, 'job');
  await tap(page, /^Tool list/);
  await expect(body(page)).toContainText(/T1 Insert CNMG120408 × 2.*Nothing issued.*3 pcs over/);
  await shot(page, 'list');
  const chinese = await inChinese(browser, page);
  await expect(body(chinese)).toContainText('已超 3 件');
  await shot(chinese, 'list-zh');
  await tap(chinese, /^T2/);
  await expect(body(chinese)).toContainText('替代品');
  await shot(chinese, 'tool-zh');
  await tap(chinese, '换刀');
  await tap(chinese, '磨损，修磨');
  await shot(chinese, 'change-zh');
  await chinese.close();

  await test.step('old back, new out', async () => {
    await tap(page, /^T2/);
    await expect(body(page)).toContainText(/Cabinet K1 A1× 7.*You× 1Mia× 1.*Cobalt drill/);
    await shot(page, 'tool');
    await tap(page, 'Change');
    await expect(page.getByRole('button', { name: 'Return 1, take 1' })).toBeDisabled();
    await tap(page, 'Worn, regrind');
    await shot(page, 'change');
    await tap(page, 'Return 1, take 1');
    await expect(page.locator('.result')).toBeVisible();
    await shot(page, 'changed');
    await expectResult(page, 'good', /Hand Drill Φ8.5 in at Cabinet K1.*Take Drill Φ8.5 × 1 from Cabinet K1 A1/s);
    await expect(body(page)).toContainText('20 pcs left');
    expect((await admin.call(movements.list, {})).rows.slice(0, 2)).toMatchObject([
      { action: 'take', holderName: 'Otto', orderId, machineName: 'Lathe' },
      { action: 'return', holderName: 'Otto', wear: 'worn', reason: 'grinding' },
    ]);
  });

  await test.step('a warning books the take', async () => {
    await admin.call(limits.add, { kind: 'period', measure: 'pieces', period: 'month', pieces: 1, effect: 'warn' });
    await tap(page, /^T1/);
    await tap(page, 'Take');
    await tap(page, 'Take 2');
    await expectResult(page, 'warn', /× 2 from Cabinet K3 A1.*That makes 4/s);
  });

  await test.step('a stop keeps the return, and the take goes through once after the foreman has allowed it', async () => {
    await admin.call(limits.add, { kind: 'period', measure: 'pieces', period: 'week', pieces: 1, effect: 'stop' });
    await tap(page, /^T2/);
    await tap(page, 'Change');
    await tap(page, 'Broken');
    await tap(page, 'Return 1, take 1');
    await expect(body(page)).toContainText(/That makes 5.*The old one is returned/);
    await tap(page, /^Allowed from the office/);
    await expect(page.getByRole('alert')).toHaveText('It has not been allowed yet.');
    await page.getByLabel("Foreman's badge").fill('sam');
    await page.getByLabel('Reason').fill('Hard spot');
    await tap(page, 'Allow once');
    await page.getByLabel("Foreman's password").fill(demoPassword);
    await shot(page, 'stop');
    await tap(page, 'Allow once');
    await expectResult(page, 'warn', 'Take Drill Φ8.5 × 1');
    expect((await admin.call(limitLog.list, {})).rows).toContainEqual(expect.objectContaining({ foremanName: 'Sam' }));
    expect(await otto.call(tools.mine, {})).toMatchObject([{ productId: drill.productId, quantity: 1 }]);
  });

  await test.step('found by size and by label, and returned', async () => {
    await tap(page, 'Back');
    await tapTab(page, 'Tools');
    await expect(body(page)).toContainText('Drill Φ8.5 × 1');
    await page.getByRole('searchbox').fill('8.5');
    await expect(body(page).getByRole('button')).toHaveCount(2);
    await shot(page, 'find');
    await page.getByRole('searchbox').fill('K1/A1');
    await page.keyboard.press('Enter');
    await tap(page, 'Return');
    await tap(page, 'Still good');
    await tap(page, 'Return 1');
    await expectResult(page, 'good', 'Hand Drill Φ8.5 in at');
    await expect(body(page)).toContainText('You hold no tools');
  });

  await test.step('of marked gauges none is guessed, a scanned one is lent, and a parked one is taken again', async () => {
    const { codes } = await stocked('Plug gauge', 'M8', 'K4', { kind: 'lent', marked: true });
    await page.getByRole('searchbox').fill('plug');
    await tap(page, /^Plug gauge/);
    await tap(page, 'Take');
    await expect(page.getByRole('button', { name: 'Take 1' })).toBeDisabled();
    await page.goBack();
    await page.getByRole('searchbox').fill(codes[8]);
    await page.keyboard.press('Enter');
    await tap(page, 'Take');
    await expect(page.getByRole('button', { name: codes[8], pressed: true })).toBeVisible();
    await expect(page.getByRole('button', { name: 'Take 1' })).toBeEnabled();
    await shot(page, 'marked');
    await tap(page, 'Take 1');
    await expectResult(page, 'good', 'Take Plug gauge M8 × 1');
    expect(await otto.call(tools.mine, {})).toMatchObject([{ code: codes[8] }]);

    await admin.call(storerooms.add, { name: 'Store', orgId });
    await otto.call(tools.park, { code: codes[8], storage: 'personal' });
    await tap(page, /^Plug gauge.*Parked/);
    await tap(page, 'Take');
    await tap(page, 'Take 1');
    await expectResult(page, 'good', 'from Store');
    await tap(page, /^Plug gauge/);
    await tap(page, 'Return');
    await tap(page, 'Return 1');
    await expectResult(page, 'good', 'Hand Plug gauge M8 in');
    expect(await otto.call(tools.mine, {})).toEqual([]);
  });
});

test('a drawing is zoomed and runs nothing, and a first piece fails and then passes on the inspector’s phone', async ({
  page,
  browser,
  empty,
  hire,
}) => {
  test.slow();
  const otto = await hire('operator', 'Otto');
  await hire('inspector', 'Ines');
  const { admin, partId, planId } = await plannedJob(empty, otto, true);
  const { address, asked } = await watchedAddress();
  await admin.call(partFiles.add, { partId, kind: 'drawing', file: fileOf('shaft.pdf', await activePdf(address)) });
  await admin.call(partFiles.add, { partId, kind: 'setupSheet', file: fileOf('vice.png', pngBytes()) });
  const [{ id }] = (await admin.call(dimensions.ofPart, { id: partId })).operations;
  const listed = [
    { name: 'Diameter', tolerance: 'Φ25 ±0.02', unit: 'mm', gauge: 'Micrometer' },
    { name: 'Thread', tolerance: 'M8-6H' },
  ];
  await admin.call(dimensions.save, { partId, operations: [{ id, dimensions: listed }] });
  await otto.call(jobRuns.setUp, { planId });
  await openTerminal(page, empty, 'otto');

  await test.step('the drawing', async () => {
    await tap(page, 'Drawing');
    await expect.poll(() => colourAt(page, 2, 5), { timeout: 60_000 }).toBe('255,0,0');
    await shot(page, 'drawing');
    const paper = page.locator('.file-paper');
    const width = async () => (await paper.boundingBox())?.width ?? 0;
    const fitted = await width();
    await paper.tap();
    const touch = await page.context().newCDPSession(page);
    const fingers = (type: 'touchStart' | 'touchMove', apart: number) =>
      touch.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: [-1, 1].map((side) => ({ x: 195 + (side * apart) / 2, y: 400 })),
      });
    await fingers('touchStart', 100);
    await fingers('touchMove', 300);
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect.poll(async () => (await width()) / fitted).toBeCloseTo(3, 1);
    await tap(page, 'Fit the page');
    await expect.poll(width).toBe(fitted);
    await tap(page, 'Next page');
    await expect.poll(() => colourAt(page, 5, 5), { timeout: 30_000 }).toBe('0,0,0');
    for (const place of [page, ...page.workers()])
      expect(await place.evaluate('globalThis.ranFromFile')).toBeUndefined();
    expect(asked).toEqual([]);
    await page.getByRole('combobox').selectOption({ index: 1 });
    await expect.poll(() => colourAt(page, 2, 5)).toBe('0,0,255');
    await tap(page, 'Back');
  });

  const inspector = await browser.newPage(phone);
  await openTerminal(inspector, empty, 'ines');
  await expect(body(inspector)).toContainText('Nobody is waiting');
  async function ask() {
    await tap(page, 'Ask for the check');
    await expectResult(page, 'good', 'The inspector has been asked');
    await tap(page, /^First piece/);
  }
  await expect(body(page)).toContainText(/Good pieces wait for a pass.*Not checked/);
  await shot(page, 'blocked');
  await tap(page, /^First piece/);
  await ask();
  await expect(body(inspector)).toContainText('Lathe · Shaft · Turn');
  await shot(inspector, 'queue');

  await tap(inspector, /^Lathe/);
  const diameter = inspector.getByLabel('Diameter');
  await diameter.fill('25,03');
  await expect(body(inspector)).toContainText('This is not a number');
  await expect(inspector.getByRole('button', { name: 'Fail' })).toBeDisabled();
  await diameter.fill('25.03');
  await tap(inspector, 'Drawing');
  await tap(inspector, 'Back');
  await expect(diameter).toHaveValue('25.03');
  await tap(inspector, 'Good');
  await shot(inspector, 'check');
  const chinese = await inChinese(browser, inspector);
  await chinese.getByLabel('Diameter').fill('25.01');
  await shot(chinese, 'check-zh');
  await chinese.close();
  await tap(inspector, 'Concession');
  await expect(inspector.getByRole('alert')).toContainText('Give the reason');
  await tap(inspector, 'Fail');
  await expectResult(inspector, 'bad', 'First piece recorded: Failed');

  await expect(body(page)).toContainText(/Failed.*Ines.*24.98 ~ 25.02 mm25.03 \(out\)/);
  await shot(page, 'failed');
  const operatorInChinese = await inChinese(browser, page);
  await expect(body(operatorInChinese)).toContainText('25.03（超差）');
  await shot(operatorInChinese, 'failed-zh');
  await operatorInChinese.close();
  await ask();
  await tap(inspector, /^Lathe/);
  await diameter.fill('25.02');
  await expect(inspector.getByRole('button', { name: 'Pass' })).toBeDisabled();
  await tap(inspector, 'Good');
  await tap(inspector, 'Pass');
  await expectResult(inspector, 'good', 'Passed');
  await expect(body(inspector)).toContainText('Nobody is waiting');
  await expect(body(page)).toContainText('Go on with the job');
  await otto.call(reporting.report, { planId, good: 5, startAt: at(-1), endAt: at(0) });
  await inspector.close();
});
