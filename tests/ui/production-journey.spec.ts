import { expect, type Page } from '@playwright/test';
import { machines } from '@shared/plant/machines';
import { productionOrders } from '@shared/production/orders';
import { parts } from '@shared/production/parts';
import { reminderCategories } from '@shared/production/reminders';
import { session } from '@shared/system/session';
import { button, choose, dialog, fillDialog, openPage, pageArea, row, submitDialog } from '../support/console';
import { test } from '../support/staff';

const queueNames = ['Waiting to accept', 'Waiting to plan', 'Waiting for quality check', 'Waiting for stock-in'];

/** Opens each of the four lists from its badge. */
async function expectQueues(page: Page, ...counts: [accept: number, plan: number, inspect: number, stockIn: number]) {
  const total = counts.reduce((sum, count) => sum + count);
  for (const [index, count] of counts.entries()) {
    await button(page, total > 0 ? `Reminders: ${total} waiting` : 'Reminders').click();
    await page.locator('.reminder', { hasText: `${queueNames[index]} ${count}` }).click();
    await expect(page).toHaveURL(new RegExp(reminderCategories[index].path.split('?')[0]));
    await expect(count > 0 ? row(page).first() : pageArea(page).locator('.ant-empty')).toBeVisible();
    await expect(row(page)).toHaveCount(count);
  }
}

const view = (page: Page, name: string | RegExp) => pageArea(page).getByRole('tab', { name }).click();

test('an order of 100 goes from work order to shipping, and each badge equals its list at every step', async ({
  empty,
  hire,
}) => {
  test.slow();
  const admin = await empty.as('admin');
  const orgId = (await admin.call(session.info, {})).user.deptId;
  for (const name of ['Lathe', 'Centre']) await admin.call(machines.add, { code: name, name, orgId });
  await admin.call(parts.add, {
    name: 'Flange',
    drawingNumber: 'F-1',
    operations: [{ name: 'Turn' }, { name: 'Mill' }],
  });
  const [sue, paul, otto, iris, stan] = await Promise.all([
    hire('supervisor', 'Sue'),
    hire('planner', 'Paul'),
    hire('operator', 'Otto'),
    hire('inspector', 'Iris'),
    hire('storekeeper', 'Stan'),
  ]);
  const supervisor = await sue.sitDown();
  await expectQueues(supervisor, 0, 0, 0, 0);

  await test.step('the planner orders, accepts and plans both operations', async () => {
    const planner = await paul.sitDown('/production/workOrders');
    await button(pageArea(planner), 'New work order').first().click();
    await fillDialog(planner, { Part: { choose: 'Flange' }, Quantity: 100, Customer: 'Acme', Due: '2099-01-01' });
    await dialog(planner).getByLabel('Note').focus();
    await dialog(planner).getByLabel('Accept at once').uncheck();
    await submitDialog(planner);
    await expectQueues(supervisor, 1, 0, 0, 0);

    await openPage(planner, 'Waiting to accept');
    await button(row(planner, 'Flange'), 'Accept').click();
    await expectQueues(supervisor, 0, 1, 0, 0);

    await openPage(planner, 'Production orders');
    await button(row(planner, 'To plan'), 'Schedule').click();
    await button(dialog(planner), 'Plan by hand').click();
    for (const [operation, machine] of Object.entries({ Turn: 'Lathe', Mill: 'Centre' })) {
      await choose(planner, dialog(planner).getByLabel(`${operation}: Machine`), machine);
      await choose(planner, dialog(planner).getByLabel(`${operation}: Operator`), 'Otto');
    }
    await submitDialog(planner);
    await expect(row(planner, 'Flange')).toContainText('Underway');
    await expectQueues(supervisor, 0, 0, 0, 0);
    await planner.close();
  });

  const operator = await otto.sitDown();
  const card = (operation: string) => pageArea(operator).getByRole('listitem', { name: `Flange · ${operation}` });
  async function report(operation: string, values: Record<string, string | number>) {
    await button(card(operation), 'Report output').click();
    await submitDialog(operator, values);
  }

  await test.step('the operator reports in parts, and the supervisor voids his typing mistake', async () => {
    await report('Turn', { Good: 70, 'Material batch': 'HEAT-7' });
    await button(card('Mill'), 'Report output').click();
    await fillDialog(operator, { Good: 600 });
    await button(dialog(operator), 'Report output').click();
    await expect(dialog(operator)).toContainText('Only 70 pieces from “Turn” are waiting');
    await submitDialog(operator, { Good: 66 });
    await expectQueues(supervisor, 0, 0, 1, 0);

    await openPage(supervisor, 'Output');
    await view(supervisor, 'Output reports');
    await button(row(supervisor, 'Mill'), 'Void').click();
    await submitDialog(supervisor, { Reason: 'It was 60' });
    await expect(card('Mill')).toContainText('0 of 100 made');
    await expectQueues(supervisor, 0, 0, 0, 0);

    await report('Mill', { Good: 60 });
    await expectQueues(supervisor, 0, 0, 1, 0);
  });

  const inspector = await iris.sitDown('/production/quality/addQuality');
  const storekeeper = await stan.sitDown('/production/stock/addStock');
  async function stockIn(offered: number) {
    await button(row(storekeeper).first(), 'Stock in').click();
    await expect(dialog(storekeeper).getByLabel('Quantity')).toHaveValue(`${offered}`);
    await fillDialog(storekeeper, { Location: 'A-1' });
    await dialog(storekeeper).getByLabel('Note').focus();
    await submitDialog(storekeeper);
  }

  await test.step('the inspector sends five to rework and scraps three, and the rest is stocked at once', async () => {
    await button(row(inspector), 'Inspect').click();
    await fillDialog(inspector, { Rework: 5, Scrap: 3, 'Defect reasons': { choose: 'Burrs' } });
    await dialog(inspector).getByLabel('Note').focus();
    await expect(dialog(inspector).getByLabel('Accepted')).toHaveValue('52');
    await submitDialog(inspector);
    await expectQueues(supervisor, 0, 0, 0, 1);
    await stockIn(52);
    await expectQueues(supervisor, 0, 0, 0, 0);
  });

  await test.step('the rest is made, with three more for the scrap, and the rework comes back', async () => {
    await report('Turn', { Good: 33 });
    await report('Mill', { Good: 43 });
    await operator.close();
    await expectQueues(supervisor, 0, 0, 1, 0);

    await view(inspector, /In rework/);
    await button(row(inspector), 'Finish rework').click();
    await submitDialog(inspector);
    await expectQueues(supervisor, 0, 0, 2, 0);

    await view(inspector, /To inspect/);
    for (const left of [1, 0]) {
      await button(row(inspector).first(), 'Inspect').click();
      await submitDialog(inspector);
      await expectQueues(supervisor, 0, 0, left, 2 - left);
    }
    await inspector.close();
  });

  const [{ id }] = (await sue.call(productionOrders.list, {})).rows;
  await test.step('the order is finished only once all is stocked', async () => {
    const finish = async () => {
      await supervisor.goto(`${empty.url}/production/order/detail/${id}`);
      await button(pageArea(supervisor), 'Finish').click();
    };
    await finish();
    await fillDialog(supervisor, { 'Why it falls short': 'Impatience' });
    await button(dialog(supervisor), 'Finish').click();
    await expect(dialog(supervisor).getByText(/cannot be finished yet.*48 await stock-in/)).toHaveCount(2);
    await fillDialog(supervisor, { 'Why it falls short': '' });
    await supervisor.goto(empty.url);

    await stockIn(5);
    await expectQueues(supervisor, 0, 0, 0, 1);
    await stockIn(43);
    await finish();
    await submitDialog(supervisor);
    await expect(pageArea(supervisor)).toContainText('Finished with 100 of 100 stocked');
    await expectQueues(supervisor, 0, 0, 0, 0);
  });

  await test.step('the storekeeper ships both lots, and the delivery note leads back to the machines', async () => {
    await openPage(storekeeper, 'Finished goods');
    await expect(row(storekeeper)).toHaveCount(2);
    await pageArea(storekeeper).locator('thead').getByRole('checkbox').check();
    await button(pageArea(storekeeper), 'Ship together (2)').click();
    await submitDialog(storekeeper, { 'Delivery note': 'DN-1' });
    await expectQueues(supervisor, 0, 0, 0, 0);

    await view(storekeeper, 'Shipments');
    await row(storekeeper).first().getByRole('link', { name: 'DN-1' }).click();
    for (const fact of ['Lathe', 'Centre', 'Otto', 'HEAT-7', 'Acme'])
      await expect(pageArea(storekeeper)).toContainText(fact);
  });

  const { timeline, ...order } = await sue.call(productionOrders.get, { id });
  expect(order).toMatchObject({ status: 3, reported: 103, rejected: 3, accepted: 100, stocked: 100, shipped: 100 });
  const deeds = timeline
    .toReversed()
    .map(
      ({ who, what }) =>
        `${who}: ${/created|Accepted|Planned|Voided|reported|Inspected|Stocked|Reworked|Finished|Shipped/.exec(what)?.[0]}`,
    );
  expect([...new Set(deeds)]).toEqual([
    'Paul: created',
    'Paul: Accepted',
    'Paul: Planned',
    'Otto: reported',
    'Sue: Voided',
    'Iris: Inspected',
    'Stan: Stocked',
    'Iris: Reworked',
    'Sue: Finished',
    'Stan: Shipped',
  ]);
});
