// A planner's day, through the screens. The factory is closed today and tomorrow and then works around the clock, so
// every time below is exact, whenever the test runs.
import { expect, type Page } from '@playwright/test';
import { suppliers } from '@shared/catalogue/suppliers';
import { day, formatDate } from '@shared/core/time';
import { workCalendar } from '@shared/plant/calendar';
import { downtimes } from '@shared/plant/downtime';
import { machines } from '@shared/plant/machines';
import { productionOrders } from '@shared/production/orders';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { productionPlans } from '@shared/production/plans';
import { session } from '@shared/system/session';
import { test, type Factory } from '../support/browser';
import { button, dialog, fillDialog, pageArea, row } from '../support/console';
import { messagesOf } from '../support/messages';
import { receiveShort, sendOut } from '../support/outsourced-page';
import { axeFindings, navigate, readinessOf, sidewaysScrolling } from '../support/page-audit';

const [ordersPage, schedulePage] = ['/production/order/order', '/production/plans'];

const shoot = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
const answer = (page: Page) => dialog(page).locator('.preview-answer');
const lines = (page: Page, section: string) => dialog(page).locator(`[data-section=${section}] .ant-table-row`);

async function accept(page: Page) {
  await button(dialog(page), 'Accept').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

/** A hundred shafts take 6 hours on either lathe, and then 2 on the mill. */
async function startFactory(empty: Factory) {
  const admin = await empty.as('admin');
  const { deptId: orgId } = (await admin.call(session.info, {})).user;
  const began = Date.now();
  /** Day 0 is the first working day. */
  const dayOf = (days: number) => formatDate(began + (days + 2) * day, 'Asia/Shanghai');
  await admin.call(workCalendar.mark, { kind: 'holiday', firstDay: dayOf(-2), lastDay: dayOf(-1) });
  const machine = async (name: string) =>
    (await admin.call(machines.add, { code: name.replace(' ', ''), name, orgId })).id;
  const [lathes, mill] = [[await machine('Lathe 1'), await machine('Lathe 2')], await machine('Mill 1')];
  const shaft = await admin.call(parts.add, {
    name: 'Shaft',
    drawingNumber: 'S-1',
    operations: [
      { name: 'Turn', setupMinutes: 60, seconds: 180, machineIds: lathes },
      { name: 'Mill', setupMinutes: 20, seconds: 60, machineIds: [mill] },
    ],
  });
  const order = async (partId: number, due: number) =>
    (await admin.call(partRequestActions.add, { partId, quantity: 100, dueDate: dayOf(due), accept: true })).order;
  const plans = async (filters = {}) => (await admin.call(productionPlans.list, { pageSize: 200, ...filters })).rows;
  return { admin, dayOf, machine, lathes, shaft, order, plans };
}

test('forty orders are scheduled, a rush order goes in, a lathe breaks, a quantity changes and a lot comes back short', async ({
  page,
  empty,
}) => {
  const { admin, dayOf, machine, lathes, shaft, order, plans } = await startFactory(empty);
  const supplier = await admin.call(suppliers.add, { name: 'Brightcoat' });
  const cover = await admin.call(parts.add, {
    name: 'Cover',
    drawingNumber: 'C-1',
    operations: [
      { name: 'Anodise', supplierId: supplier.id, leadDays: 3 },
      { name: 'Drill', seconds: 36, machineIds: [await machine('Drill 1')] },
    ],
  });
  // The lathes finish a pair every 6 hours, which the mill does one after the other. Each is due on the day that gives.
  const shafts = [];
  for (let index = 0; index < 39; index += 1) {
    const hours = 6 * Math.floor(index / 2) + (index % 2 === 0 ? 8 : 10);
    shafts.push(await order(shaft.id, Math.ceil(hours / 24) - 1));
  }
  const predictedLate = async () => (await admin.call(productionOrders.list, { predictedLate: true })).total;
  let covers: { id: number; code: string };
  let rush: { id: number; code: string };

  await test.step('a preview that is out of date is refused, and the new one schedules all 40', async () => {
    await empty.open(page, ordersPage);
    await expect(row(page, shafts[0].code)).toContainText(/To plan.*Possible.*if scheduled now/);
    await button(pageArea(page), 'Schedule all').click();
    await expect(answer(page)).toContainText(`39 orders would be scheduled, and done by ${dayOf(5)}.`);
    covers = await order(cover.id, 10);
    await button(dialog(page), 'Accept').click();
    await expect(dialog(page).getByRole('alert')).toContainText('This preview is out of date');
    await expect(answer(page)).toContainText(`40 orders would be scheduled, and done by ${dayOf(5)}.`);
    await expect(answer(page)).toContainText('New plans: 79. No other plan moves. No order becomes late.');
    expect(await plans()).toEqual([]);
    await expect(lines(page, 'orders').nth(1)).toContainText(`${dayOf(0)} 10:00`);
    await expect(lines(page, 'moves').nth(1)).toContainText(/06:00 – 08:00Mill 1Waits for the pieces from “Turn”/);
    await page.mouse.move(0, 0);
    await shoot(page, 'stale');
    expect(await axeFindings(page)).toEqual([]);
    await accept(page);
    await expect(row(page, shafts[0].code)).toContainText(/Underway.*On course/);
    expect([(await plans()).length, await predictedLate()]).toEqual([79, 0]);

    await button(pageArea(page), 'Schedule all').click();
    await expect(answer(page)).toContainText('There is nothing to schedule');
    await expect(button(dialog(page), 'Accept')).toHaveCount(0);
    await dialog(page).locator('.ant-modal-footer').getByRole('button', { name: 'Close' }).click();
  });

  await test.step('a rush order of 400 takes 21 hours to turn and 7 to mill, and makes others late', async () => {
    await navigate(page, schedulePage);
    await button(pageArea(page), 'Rush order').click();
    await fillDialog(page, { Part: { choose: 'Shaft' }, Quantity: 400, Due: dayOf(1) });
    await button(dialog(page), 'See what moves…').click();
    const ahead = `Shaft × 400 would be done on ${dayOf(1)} 04:00, the day that it is due.`;
    await expect(answer(page)).toContainText(ahead);

    await dialog(page).getByRole('radio', { name: 'Use only free time' }).check();
    await expect(answer(page)).toContainText(`${dayOf(5)} 22:00, 4 days after it is due.`);
    await expect(answer(page)).toContainText('New plans: 2. No other plan moves. No other order becomes late.');
    await dialog(page).getByRole('radio', { name: 'Go ahead of less pressing work' }).check();
    await expect(answer(page)).toContainText(ahead);
    // The first lathe's 20 orders slip by 21 hours, which takes 15 of them past midnight. One more loses the mill.
    await expect(answer(page)).toContainText('Would be late (16)');
    await expect(lines(page, 'orders').first()).toContainText(new RegExp(`${shafts[0].code}.*08:00.*1 d late`));
    await shoot(page, 'rush');
    await accept(page);

    [rush] = (await admin.call(productionOrders.list, { priority: 'urgent' })).rows;
    expect(rush).toMatchObject({ quantity: 400, status: 2, predictedFinish: dayOf(1), verdict: 'onCourse' });
    expect([(await plans()).length, await predictedLate()]).toEqual([81, 16]);
    await navigate(page, `${ordersPage}?predictedLate=true`);
    await expect(row(page, shafts[0].code)).toContainText('At risk');
    await expect(row(page, rush.code)).toHaveCount(0);
  });

  await test.step('the first lathe is down for a day, and the rush order goes to the second', async () => {
    await navigate(page, '/catalogue/downtime');
    await button(pageArea(page), 'Machine down').first().click();
    await fillDialog(page, { Machine: { choose: 'Lathe 1' }, Reason: 'Spindle', 'Expected back': `${dayOf(1)} 00:00` });
    await button(dialog(page), 'See what moves…').click();
    await expect(answer(page)).toContainText(/The work of \d+ orders would move/);
    await expect(lines(page, 'moves').first()).toContainText(
      new RegExp(`${rush.code}.*00:00 – 21:00Lathe 1.*00:00 – 21:00Lathe 2`),
    );
    await shoot(page, 'breakdown');
    expect((await admin.call(downtimes.list, {})).total).toBe(0);
    await accept(page);
    await expect(row(page, 'Spindle')).toContainText('Lathe 1');
    const starts = (await plans({ machineId: lathes[0] })).map(({ startAt }) => startAt);
    expect(starts.toSorted()[0] >= `${dayOf(1)} 00:00:00`).toBe(true);

    await button(row(page, 'Spindle'), 'Move its work').click();
    await expect(answer(page)).toContainText('No plan would move.');
    await dialog(page).locator('.ant-modal-footer').getByRole('button', { name: 'Close' }).click();
  });

  await test.step('half of the rush order is called off', async () => {
    await navigate(page, `/production/order/detail/${rush.id}`);
    await expect(pageArea(page).locator('.order-verdict')).toContainText(`${dayOf(1)} 04:00, the day that it is due`);
    await button(pageArea(page), 'Change').click();
    await fillDialog(page, { Reason: 'The customer has stock' });
    await button(dialog(page), 'See what moves…').click();
    await expect(dialog(page)).toContainText('Nothing is changed');
    await fillDialog(page, { Quantity: 200 });
    await button(dialog(page), 'See what moves…').click();
    // 11 hours of turning, and 3 hours 40 of milling.
    await expect(answer(page)).toContainText(
      `${rush.code} would be done on ${dayOf(0)} 14:40, 1 day before it is due.`,
    );
    await shoot(page, 'change');
    await accept(page);
    await expect(pageArea(page).locator('.order-verdict')).toContainText(`${dayOf(0)} 14:40, 1 day before it is due`);
    expect((await plans({ orderId: rush.id })).map(({ quantity }) => quantity)).toEqual([200, 200]);
  });

  await test.step('the covers go out, and 90 come back', async () => {
    const operation = (name: string) =>
      pageArea(page)
        .locator('.order-outlook .ant-table-row')
        .filter({ hasText: new RegExp(`^${name}`) });
    const coversPage = `/production/order/detail/${covers.id}`;
    await navigate(page, '/production/outsourced');
    const note = await sendOut(page, covers.code);
    await navigate(page, coversPage);
    await expect(operation('Anodise')).toContainText(`Waits for 100 from Brightcoat, promised for ${dayOf(1)}`);
    await expect(operation('Drill')).toContainText('Waits for “Anodise” to come back from Brightcoat');
    await shoot(page, 'outside');

    await navigate(page, '/production/outsourced');
    await receiveShort(page, note, 90);
    await navigate(page, coversPage);
    await expect(pageArea(page)).toContainText('left this order 10 short');
    await expect(operation('Anodise').locator('[data-column=left]')).toHaveText('10');
    await expect(operation('Anodise')).toContainText('Waits to be sent to Brightcoat');
  });
});

test('an answer to a customer becomes an order, a new order is scheduled in two clicks, and that can be undone', async ({
  page,
  empty,
}) => {
  const { admin, dayOf, shaft, order, plans } = await startFactory(empty);
  await empty.open(page, schedulePage);
  await button(pageArea(page), 'When could we deliver?').click();
  await fillDialog(page, { Part: { choose: 'Shaft' }, Quantity: 500 });
  await button(dialog(page), 'Work it out').click();
  // 26 hours of turning, and 8 hours 40 of milling.
  await expect(answer(page)).toContainText(`Shaft × 500 would be done on ${dayOf(1)} 10:40.`);
  await shoot(page, 'question');
  expect((await admin.call(productionOrders.list, {})).total).toBe(0);
  await button(dialog(page), 'Make it an order…').click();
  await expect(dialog(page).getByLabel('Due', { exact: true })).toHaveValue(dayOf(1));
  await button(dialog(page), 'See what moves…').click();
  await accept(page);
  await navigate(page, ordersPage);
  await expect(row(page, 'Shaft')).toContainText(/Underway.*500.*On course/);

  const { id, code } = await order(shaft.id, 3);
  await button(row(page, code), 'Schedule').click();
  await expect(answer(page)).toContainText(`${code} would be done on ${dayOf(0)} 08:00, 3 days before it is due.`);
  await accept(page);
  expect(await plans({ orderId: id })).toHaveLength(2);
  await navigate(page, schedulePage);
  await pageArea(page).getByRole('button', { name: /^Undo/ }).click();
  await expect.poll(() => plans({ orderId: id })).toEqual([]);
});

test('a factory without machines is told to add them, and one without times what was assumed', async ({
  page,
  empty,
}) => {
  const admin = await empty.open(page, ordersPage);
  await admin.call(parts.add, { name: 'Flange', drawingNumber: 'F-1', operations: [{ name: 'Turn' }] });
  await button(pageArea(page), 'New order').first().click();
  await fillDialog(page, {
    Part: { choose: 'Flange' },
    Quantity: 10,
    Due: formatDate(Date.now() + 7 * day, 'Asia/Shanghai'),
  });
  await button(dialog(page), 'OK').click();
  await button(page, 'Schedule it').click();
  await expect(answer(page)).toContainText('cannot be scheduled');
  await expect(button(dialog(page), 'Accept')).toHaveCount(0);
  await shoot(page, 'no-machines');
  await dialog(page).getByRole('link', { name: 'Machines' }).click();
  await expect(page).toHaveURL(/machines/);
  await admin.call(machines.add, {
    code: 'L1',
    name: 'Lathe',
    orgId: (await admin.call(session.info, {})).user.deptId,
  });

  await page.goBack();
  await expect(answer(page)).toContainText('Some times are only assumed');
  await expect(lines(page, 'notes')).toContainText([
    '“Turn” has no cycle time and has never run, so 8 hours are assumed.',
  ]);
  await expect(lines(page, 'notes').getByRole('link', { name: 'Flange' })).toBeVisible();
  await shoot(page, 'assumed');
  await button(dialog(page), 'Print').click();
  await expect(dialog(page).getByRole('document')).toContainText(/not yet accepted.*Lathe.*8 hours are assumed/);
  await shoot(page, 'print');
});

for (const language of ['en', 'zh-CN'] as const) {
  test.describe(() => {
    test.use({ locale: language });

    test(`the demo's predictions and its preview fit the screen (${language})`, async ({ page, demo }) => {
      const ready = readinessOf(page);
      const boss = await demo.open(page, ordersPage, 'supervisor');
      const [atRisk] = (await boss.call(productionOrders.list, { predictedLate: true, partName: '泵轴' })).rows;
      const paths = {
        overview: '/index',
        board: '/kanban/main',
        order: `/production/order/detail/${atRisk.id}`,
        schedule: schedulePage,
        orders: ordersPage,
      };
      for (const [name, path] of Object.entries(paths)) {
        await navigate(page, path);
        await ready();
        await shoot(page, `${name}-${language}`);
        expect.soft(await sidewaysScrolling(page), name).toEqual([]);
      }
      await button(pageArea(page), messagesOf(language).get('schedulePreview.title.all')).click();
      await expect(answer(page)).toContainText(atRisk.code);
      await shoot(page, `all-${language}`);
      await lines(page, 'moves').last().scrollIntoViewIfNeeded();
      await shoot(page, `moves-${language}`);
      expect(await sidewaysScrolling(page)).toEqual([]);
    });
  });
}
