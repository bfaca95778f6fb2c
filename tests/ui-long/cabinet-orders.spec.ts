import { expect, type Page } from '@playwright/test';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps } from '@shared/crib/order-steps';
import { slots } from '@shared/stock/slots';
import { stockCheck } from '@shared/stock/stock-check';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { tools } from '@shared/crib/tools';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { session } from '@shared/system/session';
import { button, dialog, fillDialog, openPage, pageArea, row, submitDialog } from '../support/console';
import { givenCrib } from '../support/given';
import { agree, closeOrder, expectStatus, newOrder, openOrder, orderDrawer, press } from '../support/order-pages';
import { axeFindings, readinessOf } from '../support/page-audit';
import { inDatabase } from '../support/server-process';
import { test as staffed, type Colleague } from '../support/staff';

const path = '/cutlerycabinet/workOrders';

interface Crib {
  sue: Colleague;
  otto: Colleague;
  slotId: number;
  spareSlotId: number;
  productId: number;
  readSlot: () => Promise<{ cabinetId: number; onHand: number; planned: number }>;
}

/** A cabinet with 6 of 20 in A1, a handover slot A2, and 30 more in the storeroom. The books must agree at the end. */
const test = staffed.extend<{ crib: Crib }>({
  async crib({ empty, hire }, use) {
    const admin = await empty.as('admin');
    const orgId = (await admin.call(session.info, {})).user.deptId;
    const { slotId, productId, takeSlots, read } = await givenCrib(admin, orgId).stockedSlot({
      onHand: 6,
      cabinet: { name: 'Milling line 1' },
      product: { productName: 'Carbide end mill', specification: 'D10×30×75 4F' },
      binding: { threshold: 6 },
    });
    await admin.call(slots.bind, { slotIds: [takeSlots[1].id], purpose: 'handover', maxQty: 5, threshold: 0 });
    const storeroom = await admin.call(storerooms.add, { name: 'Main store', orgId });
    await admin.call(stores.receive, { storeroomId: storeroom.id, lines: [{ productId, quantity: 30 }] });
    const [sue, otto] = [await hire('supervisor', 'Sue'), await hire('operator', 'Otto')];
    await use({ sue, otto, slotId, spareSlotId: takeSlots[2].id, productId, readSlot: read });
    expect((await admin.call(stockCheck, {})).differences).toEqual([]);
  },
});

async function scan(page: Page, text: string) {
  await expect(pageArea(page).getByLabel('Scan an order')).toBeFocused();
  await page.keyboard.type(`${text}\n`);
}

async function settle(page: Page) {
  await button(row(page, 'Finished'), 'Settle').click();
  await expect(row(page)).toContainText('Settled');
}

test.describe('work orders', () => {
  test.slow();

  test('a storekeeper turns the refill proposal into an order, and loads all its lines at once', async ({
    crib: { sue, productId, spareSlotId, readSlot },
    hire,
  }) => {
    await sue.call(slots.bind, { slotIds: [spareSlotId], productId, maxQty: 5, threshold: 1 });
    const page = await (await hire('storekeeper', 'Stan')).sitDown('/stock/refill');
    await expect(row(page)).toHaveCount(2);
    await button(pageArea(page), 'Order all').click();
    await submitDialog(page, { Receiver: { choose: 'Stan' } });
    await openPage(page, 'Cabinet orders');
    await openOrder(page, 'Stan');
    await press(page, 'Start', 'Load all');
    await agree(page, 'set aside (19)');
    await expect(orderDrawer(page).getByRole('status')).toHaveText('Waiting for Stan to finish the order');
    await press(page, 'Finish');
    await closeOrder(page);
    await expect(row(page)).toContainText(/Finished.*19 \/ 19/);
    expect(await readSlot()).toMatchObject({ onHand: 20, planned: 0 });
  });

  test('a replenishment is printed, started by its QR code, loaded short, and settled once cleared', async ({
    crib: { sue, readSlot },
    hire,
  }) => {
    const stan = await hire('storekeeper', 'Stan');
    const supervisor = await sue.sitDown(path);
    const ready = readinessOf(supervisor);
    await newOrder(supervisor, 'Replenish');
    await fillDialog(supervisor, { Receiver: { choose: 'Stan' }, Cabinet: { choose: 'Milling' } });
    const quantity = dialog(supervisor).getByLabel('Quantity A1');
    await expect(quantity).toHaveValue('14');
    await quantity.fill('15');
    await button(dialog(supervisor), 'Create order').click();
    await expect(dialog(supervisor)).toContainText(/maximum|at most/);
    await quantity.fill('10');
    await submitDialog(supervisor);
    expect(await readSlot()).toMatchObject({ onHand: 6, planned: 10 });

    await openOrder(supervisor, 'Stan');
    await expect(orderDrawer(supervisor)).toContainText('10 in Main store');
    await press(supervisor, 'Pick list');
    await supervisor.emulateMedia({ media: 'print' });
    const sheet = supervisor.locator('.sheet-printed');
    await expect(supervisor.locator('#root')).toBeHidden();
    await expect(sheet.locator('tbody td')).toHaveText([/A1/, /Carbide end mill/, '10 in Main store', '10', '']);
    await expect(sheet.locator('.ant-qrcode svg')).toBeVisible();
    const qrCode = await sheet.locator('figcaption div').innerText();
    await supervisor.emulateMedia({ media: 'screen' });
    await button(dialog(supervisor), 'Close').last().click();

    const storekeeper = await stan.sitDown(path);
    await scan(storekeeper, qrCode);
    await press(storekeeper, 'Accept');
    await expectStatus(storekeeper, 'Received');
    await closeOrder(storekeeper);
    await scan(storekeeper, qrCode);
    await expectStatus(storekeeper, 'Underway');
    await press(storekeeper, 'Load');
    await submitDialog(storekeeper, { Quantity: 7 });
    await expect(orderDrawer(storekeeper)).toContainText('7 / 10');
    await press(storekeeper, 'Finish');
    await agree(storekeeper, '7 of 10 done');

    await expect(orderDrawer(supervisor).getByRole('alert')).toContainText('Less was done than planned');
    await expect(button(orderDrawer(supervisor), 'Settle')).toHaveCount(0);
    await ready();
    expect.soft(await axeFindings(supervisor)).toEqual([]);
    await press(supervisor, 'Clear flag');
    await submitDialog(supervisor, { Note: 'Three were chipped' });
    await press(supervisor, 'Settle');
    await expectStatus(supervisor, 'Settled');
    await expect(orderDrawer(supervisor)).toContainText('Three were chipped');
    expect(await readSlot()).toMatchObject({ onHand: 13, planned: 0 });
  });

  test('a replacement swaps the tool, and a collection brings the old one in', async ({
    crib: { sue, otto, slotId, readSlot },
    hire,
  }) => {
    const stan = await hire('storekeeper', 'Stan');
    await otto.call(tools.take, { slotId, quantity: 1 });
    const supervisor = await sue.sitDown(path);
    await newOrder(supervisor, 'Replace');
    await fillDialog(supervisor, { Receiver: { choose: 'Otto' }, "New tool's slot": { choose: 'A1' } });
    await submitDialog(supervisor);

    const operator = await otto.sitDown(path);
    await button(row(operator), 'Accept').click();
    await button(row(operator), 'Start').click();
    await button(row(operator), 'Carry out').click();
    await press(operator, 'Take new');
    await agree(operator, /Carbide end mill.*A1/);
    await expectStatus(operator, 'Replacing');
    await press(operator, 'Return old');
    await submitDialog(operator);
    await press(operator, 'Finish');
    await settle(supervisor);
    expect(await readSlot()).toMatchObject({ onHand: 4 });
    expect(await otto.call(tools.mine, {})).toMatchObject([{ quantity: 1 }]);

    await newOrder(supervisor, 'Collect');
    await fillDialog(supervisor, { Receiver: { choose: 'Stan' }, Cabinet: { choose: 'Milling' } });
    await expect(dialog(supervisor)).toContainText('holds 1');
    await submitDialog(supervisor);

    const storekeeper = await stan.sitDown(path);
    await scan(storekeeper, 'BADGE-Stan');
    await press(storekeeper, 'Accept', 'Start', 'Collect');
    await submitDialog(storekeeper);
    await expect(orderDrawer(storekeeper)).toContainText('1 / 1');
    await press(storekeeper, 'Finish');
    await button(row(supervisor, 'Finished'), 'Settle').click();
    await expect(row(supervisor)).toContainText(['Settled', 'Settled']);
  });

  test('a handover passes tools from the giver to the receiver', async ({ crib: { sue, otto, slotId }, hire }) => {
    const gina = await hire('operator', 'Gina');
    await gina.call(tools.take, { slotId, quantity: 3 });
    const supervisor = await sue.sitDown(path);
    await newOrder(supervisor, 'Hand over');
    await fillDialog(supervisor, {
      Giver: { choose: 'Gina' },
      Receiver: { choose: 'Otto' },
      'Handover slot': { choose: 'Milling' },
    });
    await row(supervisor, 'holds 3').getByRole('checkbox').check();
    await dialog(supervisor).getByLabel('Quantity Carbide').fill('2');
    await submitDialog(supervisor);

    const [receiver, giver] = [await otto.sitDown(path), await gina.sitDown(path)];
    await openOrder(receiver, 'Hand over');
    await press(receiver, 'Accept', 'Start');
    await expectStatus(receiver, 'Underway');
    await expect(orderDrawer(receiver).getByRole('status')).toHaveText('Waiting for Gina to deposit the tools');
    await expect(button(orderDrawer(receiver), 'Pick up')).toHaveCount(0);
    await button(row(giver), 'Carry out').click();
    await press(giver, 'Deposit');
    await agree(giver, "Gina's tools");
    await press(receiver, 'Pick up');
    await agree(receiver, "Gina's tools");
    await press(receiver, 'Finish');
    await settle(supervisor);
    expect([await gina.call(tools.mine, {}), await otto.call(tools.mine, {})]).toMatchObject([
      [{ quantity: 1 }],
      [{ quantity: 2 }],
    ]);
  });

  test('between shifts that do not overlap, the giver deposits first', async ({
    crib: { sue, otto, slotId, productId, readSlot },
    hire,
  }) => {
    const gina = await hire('operator', 'Gina');
    await gina.call(tools.take, { slotId, quantity: 2 });
    const handOverSlot = (await sue.call(slots.grid, { id: (await readSlot()).cabinetId })).slots.find(
      ({ purpose }) => purpose === 'handover',
    );
    const heading = { name: 'Night shift', holderId: gina.id, receiverId: otto.id, slotId: handOverSlot.id };
    await sue.call(newOrders.handOver, { ...heading, lines: [{ productId, quantity: 2 }] });

    const giver = await gina.sitDown(path);
    await button(row(giver), 'Carry out').click();
    await expect(orderDrawer(giver).getByRole('status')).toContainText('need not wait for Otto');
    await press(giver, 'Deposit');
    await agree(giver, "Gina's tools");
    await expectStatus(giver, 'Handing over');
    await expect(orderDrawer(giver).locator('.ant-steps-horizontal')).not.toContainText('Received');

    const receiver = await otto.sitDown(path);
    await button(row(receiver), 'Carry out').click();
    await press(receiver, 'Pick up');
    await agree(receiver, "Gina's tools");
    await press(receiver, 'Finish');
    expect(await otto.call(tools.mine, {})).toMatchObject([{ quantity: 2 }]);
  });

  test('orders are reassigned, cancelled, flagged and terminated, and an expired code is renewed', async ({
    crib: { sue, otto, slotId, readSlot },
    empty,
  }) => {
    const order = async (name: string, receiverId: number) =>
      (await sue.call(newOrders.replenish, { name, receiverId, lines: [{ slotId, quantity: 5 }] })).orders[0];
    const first = await order('Monday fill', sue.id);
    const page = await sue.sitDown(path);

    inDatabase(empty.file, 'update workOrder set qrExpiresAt = 0');
    await scan(page, (await sue.call(cabinetOrders.get, { id: first.id })).qrCode);
    await expect(page.getByText('The QR code expired')).toBeVisible();
    await openOrder(page, 'Monday fill');
    await expect(orderDrawer(page)).toContainText('The code has expired');
    await press(page, 'Renew QR code');
    await expect(orderDrawer(page)).toContainText('Valid until');

    await press(page, 'Reassign');
    await submitDialog(page, { Receiver: { choose: 'Otto' } });
    await expect(orderDrawer(page).locator('.order-facts')).toContainText('Otto');
    await expect(button(orderDrawer(page), 'Accept')).toHaveCount(0);
    await press(page, 'Cancel order');
    await agree(page, first.code);
    await expectStatus(page, 'Cancelled');
    expect(await readSlot()).toMatchObject({ onHand: 6, planned: 0 });
    await closeOrder(page);

    const { id } = await order('Tuesday fill', otto.id);
    await otto.call(orderSteps.accept, { id });
    await otto.call(orderSteps.start, { id });
    const [line] = (await otto.call(cabinetOrders.get, { id })).lines;
    await otto.call(orderSteps.load, { id, lineId: line.id, quantity: 2 });
    await expect(row(page, 'Tuesday fill')).toContainText('2 / 5');
    await openOrder(page, 'Tuesday fill');
    await press(page, 'Flag as abnormal');
    await submitDialog(page, { Reason: 'The door jams' });
    await expect(orderDrawer(page).getByRole('alert')).toContainText('The door jams');
    await press(page, 'Terminate');
    await submitDialog(page, { Reason: 'Waiting for the locksmith' });
    await expectStatus(page, 'Terminated');
    await closeOrder(page);
    await expect(row(page, 'Terminated').getByRole('img', { name: 'Abnormal' })).toBeVisible();
    const table = pageArea(page).locator('.ant-table-body, .ant-table-content');
    expect.soft(await table.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
    expect(await readSlot()).toMatchObject({ onHand: 8, planned: 0 });
  });
});
