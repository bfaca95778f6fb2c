import { expect, type Page } from '@playwright/test';
import { movements } from '@shared/crib/movements';
import { stockCheck } from '@shared/stock/stock-check';
import { button, choose, dialog, fillDialog, openPage, pageArea, row, slot, submitDialog } from '../support/console';
import { agree, closeOrder, expectStatus, newOrder, openOrder, press } from '../support/order-pages';
import { test } from '../support/staff';

const firstStep = (page: Page, name: string) => pageArea(page).getByRole('listitem', { name });

async function add(page: Page, values: Parameters<typeof submitDialog>[1]) {
  await button(pageArea(page), 'Add').first().click();
  await submitDialog(page, values);
}

test('from an empty factory to a reground tool back in its slot, each step by the role whose job it is', async ({
  page: admin,
  empty,
  hire,
}) => {
  test.slow();
  const [sue, stan, otto, ada] = await Promise.all([
    hire('supervisor', 'Sue'),
    hire('storekeeper', 'Stan'),
    hire('operator', 'Otto'),
    hire('attendant', 'Ada'),
  ]);

  await test.step('the administrator says who hears of alarms', async () => {
    await empty.open(admin, '/cutlerycabinet/index');
    await button(firstStep(admin, 'Who hears of alarms'), 'Set up').click();
    await expect(admin).toHaveURL(/messages$/);
    await add(admin, { Notifier: 'Ada', Phone: '13800000001', User: { choose: 'Ada' } });
    await admin.close();
  });

  const supervisor = await sue.sitDown();
  await test.step('the supervisor follows the first steps, up to a bound slot', async () => {
    async function follow(step: string, way: string) {
      await openPage(supervisor, 'Dashboard');
      await button(firstStep(supervisor, step), way).click();
      await expect(supervisor).not.toHaveURL(/index$/);
    }
    await openPage(supervisor, 'Categories');
    await add(supervisor, { 'Category name': 'End mills' });
    await openPage(supervisor, 'Brands');
    await add(supervisor, { 'Brand name': 'Keen', Contact: '555' });
    await follow('Products and stock', 'Type them in');
    await add(supervisor, {
      'Product name': 'End mill',
      Specification: 'D10',
      Category: { choose: 'End mills' },
      Brand: { choose: 'Keen' },
      Price: 80,
      Supplier: 'Dealer',
    });
    await follow('Products and stock', 'Add a storeroom');
    await add(supervisor, { Name: 'Main store' });
    await follow('A tool cabinet', 'Set up');
    await add(supervisor, { 'Cabinet name': 'Milling', 'Serial number': 'K-1' });
    await button(row(supervisor, 'Milling'), 'Slots').click();
    await slot(supervisor, 'A1').click();
    await button(pageArea(supervisor), 'Bind').click();
    await submitDialog(supervisor, { Product: { choose: 'End mill' }, Maximum: 4, Threshold: 2 });
    await expect(slot(supervisor, 'A1')).toContainText('0/4');
  });

  const storekeeper = await stan.sitDown('/cutlerycabinet/slots');
  await test.step('the storekeeper receives a delivery', async () => {
    await expect(slot(storekeeper, 'A1')).toContainText('Empty');
    await openPage(storekeeper, 'Storeroom stock');
    await button(pageArea(storekeeper), 'Receive').first().click();
    await submitDialog(storekeeper, { Product: { choose: 'End mill' }, Quantity: 10 });
    await expect(row(storekeeper, 'End mill')).toContainText('Main store');
  });

  await test.step('the supervisor orders a fill, the storekeeper loads it, and the supervisor settles', async () => {
    await openPage(supervisor, 'Cabinet orders');
    await newOrder(supervisor, 'Replenish');
    await fillDialog(supervisor, { Receiver: { choose: 'Stan' }, Cabinet: { choose: 'Milling' } });
    await expect(dialog(supervisor).getByLabel('Quantity A1')).toHaveValue('4');
    await submitDialog(supervisor);

    await openPage(storekeeper, 'Cabinet orders');
    await openOrder(storekeeper, 'Milling');
    await press(storekeeper, 'Accept', 'Start', 'Load all');
    await agree(storekeeper, 'set aside (4)');
    await expect(row(storekeeper, 'End mill')).toContainText('4 / 4');
    await press(storekeeper, 'Finish');
    await expectStatus(storekeeper, 'Finished');
    await closeOrder(storekeeper);

    await button(row(supervisor, 'Finished'), 'Settle').click();
    await expect(row(supervisor, 'Milling')).toContainText('Settled');
    await supervisor.close();
  });

  const attendant = await ada.sitDown();
  const operator = await otto.sitDown();
  await test.step('the operator takes two, which leaves the slot low', async () => {
    await openPage(operator, 'Slot grid');
    await slot(operator, 'A1').click();
    await button(pageArea(operator), 'Take').click();
    await submitDialog(operator, { Quantity: 2 });
    await expect(slot(operator, 'A1')).toContainText(/Low.*2\/4/);
  });

  await test.step('the attendant finds the alarm in the bell, and handles it', async () => {
    await attendant.getByRole('button', { name: /Alarm messages, \d unread/ }).click();
    await attendant.locator('.alarm-bell-list button').filter({ hasText: 'Low stock' }).first().click();
    await button(dialog(attendant), 'Handle').click();
    await submitDialog(attendant, { Result: 'A reground one is coming' });
    await button(dialog(attendant), 'Close').click();
    await expect(row(attendant, 'Low stock').first()).toContainText(/Processed manually.*Ada/);
  });

  await test.step('the operator returns one for regrinding, and the attendant audits it', async () => {
    await button(pageArea(operator), 'Return').click();
    await dialog(operator).getByText('Regrind', { exact: true }).click();
    await submitDialog(operator, { Quantity: 1 });
    await expect(pageArea(operator).getByText('End mill × 1')).toBeVisible();

    await openPage(attendant, 'Approvals');
    await button(row(attendant, 'Otto'), 'Pass').click();
    await choose(attendant, dialog(attendant).getByLabel('Collect into'), 'Main store');
    await submitDialog(attendant);
    await attendant.close();
  });

  await test.step('the storekeeper has it reground, and loads it again', async () => {
    await openPage(storekeeper, 'Regrinding');
    await button(row(storekeeper, 'Waiting'), 'Send out').click();
    await fillDialog(storekeeper, { Grinder: 'Sharp & Co' });
    await button(dialog(storekeeper), 'Send out').click();
    await expect(storekeeper.getByRole('document', { name: 'Dispatch note' })).toContainText('Sharp & Co');
    await button(dialog(storekeeper), 'Close').last().click();

    await button(row(storekeeper, 'At the grinder'), 'Receive back').click();
    await submitDialog(storekeeper, { Size: 'D9.8', 'Cost per piece': 15 });
    await button(row(storekeeper, 'D9.8'), 'Load').click();
    await submitDialog(storekeeper);
    await expect(slot(operator, 'A1')).toContainText('3/4');
    await expect(slot(operator, 'A1')).not.toContainText('Low');
  });

  const ledger = (await sue.call(movements.list, {})).rows.toReversed();
  expect(ledger.map(({ actorName, action, quantity }) => `${actorName} ${action} ${quantity}`)).toEqual([
    'Stan receive 10',
    'Sue plan 4',
    'Stan load 4',
    'Otto take 2',
    'Otto return 1',
    'Ada auditPass 1',
    'Ada collect 1',
    'Stan sendOut 1',
    'Stan receiveBack 1',
    'Stan load 1',
  ]);
  expect((await sue.call(stockCheck, {})).differences).toEqual([]);
});
