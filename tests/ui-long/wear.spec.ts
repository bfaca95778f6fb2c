import { expect } from '@playwright/test';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { stores } from '@shared/stock/stores';
import { badges } from '@shared/system/badges';
import { users } from '@shared/system/users';
import { toolsDue } from '@shared/tooling/due';
import { test } from '../support/browser';
import { button, dialog, pageArea, row, submitDialog } from '../support/console';
import { givenCrib } from '../support/given';
import { keysOf } from '../support/scanner';

test('one key says the wear, an audit corrects it, and a still-good tool is offered first', async ({ page, demo }) => {
  const admin = await demo.as('admin');
  const given = givenCrib(admin, 1);
  const mill = await given.stockedSlot({ onHand: 8, cabinet: { serialNumber: 'K-1' } });
  const insert = await given.stockedSlot({ product: { kind: 'consumable' } });
  const [{ badge, userId }] = (await admin.call(users.list, { userName: 'planner' })).rows;
  await admin.call(tools.take, { slotId: mill.slotId, quantity: 3, userId });
  const said = async (productId: number) =>
    (await admin.call(movements.list, { productId })).rows
      .filter(({ wear }) => wear)
      .map(({ action, wear, reason }) => [action, wear, reason].join(' ').trim())
      .toReversed();
  await demo.open(page, '/cutlerycabinet/counter', 'attendant');
  const { scan } = await keysOf(page);
  const area = pageArea(page);
  await expect(area.getByLabel('Scan field')).toBeFocused();

  await test.step('two returns and a broken insert’s replacement', async () => {
    await scan(badge, insert.product.materialCode);
    await page.keyboard.press('Shift+F8');
    await page.keyboard.press('F3');
    for (const key of ['F8', 'Shift+F8']) {
      await scan(mill.product.materialCode);
      await page.keyboard.press(key);
    }
    await expect(area.locator('.counter-lines [aria-pressed=true]')).toHaveText([
      /old one broke/,
      /Still good/,
      /Broken/,
    ]);
    await scan('');
    await expect.poll(() => said(mill.productId)).toEqual(['return good changeLine', 'return broken scrap']);
    expect(await said(insert.productId)).toEqual(['take broken']);
  });

  await test.step('the counter points to a still-good tool, with its remaining life', async () => {
    const { rows } = await admin.call(stores.list, { condition: 'used', pageSize: 100 });
    const [{ productName, specification, lifeLeft }] = rows.filter((pile) => pile.lifeLeft);
    await page.keyboard.type(`${productName} ${specification}`, { delay: 70 });
    await expect(area.locator('.counter-offers li').first()).toContainText(`${lifeLeft}% left`);
    await page.keyboard.press('Enter');
    await expect(area).toContainText(`${lifeLeft}% left`);
  });

  await test.step('the audit finds the broken one only chipped', async () => {
    await page.goto(`${demo.url}/cutlerycabinet/approvals?productId=${mill.productId}`);
    await button(row(page, 'Broken'), 'Pass').click();
    await expect(dialog(page).getByLabel('Broken')).toBeChecked();
    await submitDialog(page, { 'Chipped, scrap': true });
    expect((await said(mill.productId)).at(-1)).toBe('auditPass chipped scrap');
  });

  await test.step('a machine’s page and the list show what is due', async () => {
    const [first] = (await admin.call(toolsDue.list, {})).rows;
    await demo.open(page, '/cutlerycabinet/due', 'supervisor');
    await expect(row(page).first()).toContainText(first.specification);
    await row(page).first().getByRole('link', { name: first.machineName }).click();
    await expect(pageArea(page).locator('.panel', { hasText: 'Tools due next' })).toContainText(first.station);
  });
});

test('five returns fit on the screen, and a click reopens an earlier one', async ({ page, demo }) => {
  const admin = await demo.as('admin');
  const given = givenCrib(admin, 1);
  const [{ badge, userId }] = (await admin.call(users.list, { userName: 'planner' })).rows;
  const mill = await given.stockedSlot({ onHand: 8, cabinet: { serialNumber: 'K-1' } });
  await admin.call(tools.take, { slotId: mill.slotId, quantity: 5, userId });
  await demo.open(page, '/cutlerycabinet/counter', 'attendant');
  const { scan } = await keysOf(page);
  const lines = page.locator('.counter-lines li');
  await expect(page.getByLabel('Scan field')).toBeFocused();
  await scan(badge);
  await page.keyboard.press('F3');
  for (const key of ['F6', 'F7', 'F8', 'F9', 'Shift+F8']) {
    await scan(mill.product.materialCode);
    await page.keyboard.press(key);
  }
  const said = lines.locator('[aria-pressed=true]');
  await expect(said).toHaveText([/Worn, regrind/, /Worn, scrap/, /Still good/, /Wrong take/, /Broken/]);
  for (const line of await lines.all()) await expect(line).toBeInViewport({ ratio: 0.95 });

  await said.first().click();
  await lines.getByRole('button', { name: /Chipped, regrind/ }).click();
  await expect(said).toHaveText([/Worn, scrap/, /Still good/, /Wrong take/, /Broken/, /Chipped, regrind/]);
});

test('a factory without tool lists is asked for the reason alone', async ({ page, empty }) => {
  const admin = await empty.as('admin');
  const given = givenCrib(admin, 1);
  const mill = await given.stockedSlot({ cabinet: { serialNumber: 'K-1' } });
  const insert = await given.stockedSlot({ product: { kind: 'consumable' } });
  await admin.call(tools.take, { slotId: mill.slotId, quantity: 1 });
  const [{ userId }] = (await admin.call(users.list, { userName: 'admin' })).rows;
  const [{ code }] = (await admin.call(badges.issue, { userIds: [userId], replace: true })).people;
  await empty.open(page, '/cutlerycabinet/counter');
  const { scan } = await keysOf(page);
  const keys = page.locator('.counter-options button');
  await expect(page.getByLabel('Scan field')).toBeFocused();
  await scan(code, insert.product.materialCode);
  await expect(page.locator('.counter-lines li')).toHaveCount(1);
  await expect(keys).toHaveCount(0);

  await page.keyboard.press('F3');
  await scan(mill.product.materialCode);
  await expect(keys).toHaveText([/Regrind/, /Scrap/, /Changeover/, /Wrong take/]);
  await page.keyboard.press('F7');
  await scan('');
  const returns = async () => (await admin.call(movements.list, { action: 'return' })).rows;
  await expect.poll(returns).toMatchObject([{ reason: 'scrap', wear: null }]);
});
