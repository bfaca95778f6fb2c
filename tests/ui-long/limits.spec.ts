import { expect } from '@playwright/test';
import { tools } from '@shared/crib/tools';
import { badges } from '@shared/system/badges';
import { configuration } from '@shared/system/configuration';
import { pairedDevices, pins } from '@shared/system/pairing';
import { session } from '@shared/system/session';
import { limitLog, limits } from '@shared/tooling/limits';
import { button, dialog, pageArea, row, slot } from '../support/console';
import { givenCrib } from '../support/given';
import { overrideDialog, overrideStop } from '../support/limits';
import { axeFindings } from '../support/page-audit';
import { keysOf } from '../support/scanner';
import { test } from '../support/staff';

test('a usual rule is switched on, warns, then stops, and a foreman overrides by badge and keyboard', async ({
  empty,
  hire,
}) => {
  test.slow();
  const admin = await empty.as('admin');
  const given = givenCrib(admin, (await admin.call(session.info, {})).user.deptId);
  const { slotId } = await given.stockedSlot({ onHand: 20, cabinet: { serialNumber: 'K-1' } });
  const [sam, ada, otto] = [
    await hire('supervisor', 'Sam'),
    await hire('attendant', 'Ada'),
    await hire('operator', 'Otto'),
  ];
  const [{ code: badge }] = (await admin.call(badges.issue, { userIds: [sam.id], replace: true })).people;
  await otto.call(tools.take, { slotId, quantity: 3 });

  const office = await sam.sitDown('/cutlerycabinet/limits');
  await button(office, '10 of a product per shift').click();
  await expect(dialog(office)).toContainText('it would have caught 0 of 1', { timeout: 30_000 });
  await dialog(office).getByLabel('Most pieces').fill('2');
  await expect(dialog(office)).toContainText('Each person may take at most 2 of any one product per shift');
  await expect(dialog(office)).toContainText('it would have caught 1 of 1', { timeout: 30_000 });
  await button(dialog(office), 'OK').click();
  await expect(row(office, 'at most 2')).toContainText('Warn');

  const counter = await ada.sitDown('/cutlerycabinet/counter');
  const { scan } = await keysOf(counter);
  const [alert, status] = [pageArea(counter).getByRole('alert'), pageArea(counter).getByRole('status')];
  async function takeOne() {
    await scan('BADGE-Otto', 'K-1/A1');
    await expect(counter.locator('.counter-lines li')).toHaveCount(1);
    await counter.keyboard.press('Enter');
  }
  await takeOne();
  await expect(alert).toContainText('That makes 4 in the shift, with 2 allowed.');

  await button(row(office, 'at most 2'), 'Edit').click();
  await dialog(office).getByRole('radio', { name: 'Stop' }).check();
  await button(dialog(office), 'OK').click();
  await expect(row(office, 'at most 2')).toContainText('Stop');

  await takeOne();
  await expect(overrideDialog(counter)).toContainText('That makes 5 in the shift');
  await expect(counter.getByLabel("Foreman's badge")).toBeFocused();
  expect(await axeFindings(counter)).toEqual([]);
  await counter.keyboard.press('Escape');
  await expect(counter.getByLabel('Scan field')).toBeFocused();
  await counter.keyboard.press('Enter');
  await overrideStop(counter, { badge, reason: 'Rush job' });
  await expect(status).toContainText('End mill');
  await expect(counter.getByLabel('Scan field')).toBeFocused();

  // A foreman who serves someone else gives only a reason, here from the log.
  await otto.attempt(tools.take, { slotId, quantity: 2 });
  await office.getByRole('link', { name: 'Limit log' }).click();
  await expect(row(office, 'Overridden')).toContainText('Rush job');
  await button(row(office, 'Stopped'), 'Allow once').click();
  await overrideStop(office, { reason: 'Two set-ups' });
  await otto.call(tools.take, { slotId, quantity: 2 });
  await expect(row(office, 'Overridden')).toHaveCount(2);
  await row(office).first().getByRole('link', { name: 'Otto' }).click();
  await expect(pageArea(office).locator('.panel', { hasText: 'Limit log' })).toContainText('That makes 7');

  // A take dialog offers the same, and is sent again by itself.
  const grid = await ada.sitDown('/cutlerycabinet/slots');
  await slot(grid, 'A1').click();
  await button(pageArea(grid), 'Take').click();
  await dialog(grid).getByLabel('Quantity').fill('3');
  await button(dialog(grid), 'Take').click();
  await expect(button(grid, "Foreman's override")).toBeFocused();
  await grid.keyboard.press('Enter');
  await expect(overrideDialog(grid)).toBeVisible();
  await overrideStop(grid, { badge, reason: 'Trial' });
  await expect.poll(async () => (await admin.call(limitLog.list, { outcome: 'overridden' })).total).toBe(3);
});

test('at a self-service counter a return in the same booking counts, and a foreman needs their PIN', async ({
  page,
  empty,
  hire,
}) => {
  const admin = await empty.as('admin');
  const given = givenCrib(admin, (await admin.call(session.info, {})).user.deptId);
  const { slotId } = await given.stockedSlot({ cabinet: { serialNumber: 'K-1' } });
  const [sam, otto] = [await hire('supervisor', 'Sam'), await hire('operator', 'Otto')];
  for (const { id } of [sam, otto]) await admin.call(pins.reset, { userId: id, pin: '2468' });
  await otto.call(tools.take, { slotId, quantity: 1 });
  await admin.call(limits.add, { kind: 'oldForNew', effect: 'stop' });
  const [idle] = (await admin.call(configuration.list, { configKey: 'cutter.counter.idleSeconds' })).rows;
  await admin.call(configuration.edit, { ...idle, configValue: '120' });
  await page.goto(`${empty.url}/counter`);
  await expect(page.locator('.pairing-code')).toHaveText(/\d/);
  const pairingSecret = await page.locator('.pairing-code').innerText();
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret, name: 'Door', orgId: 1 });
  await expect(page.getByLabel('Scan your badge')).toBeFocused();
  const { scan, type } = await keysOf(page);
  const lines = page.locator('.counter-lines li');
  await scan('BADGE-Otto');
  await expect(page.getByLabel('Type your PIN')).toBeFocused();
  await type('2468');
  await expect(page.getByLabel('Scan field')).toBeFocused();

  await scan('K-1/A1');
  await page.keyboard.press('F3');
  await scan('K-1/A1');
  await expect(lines).toHaveText([/^Take/, /^Return/]);
  await page.keyboard.press('F6');
  await page.keyboard.press('Enter');
  await expect(lines).toHaveCount(0);
  expect((await admin.call(limitLog.list, {})).total).toBe(0);

  await scan('K-1/A1');
  await expect(lines).toHaveCount(1);
  await page.keyboard.press('Enter');
  await overrideStop(page, { badge: 'BADGE-Sam', pin: '2468', reason: 'Second spindle' });
  await expect(lines).toHaveCount(0);
  await expect(page.locator('.counter-head h2')).toContainText('Otto');
  expect((await admin.call(limitLog.list, {})).rows).toMatchObject([{ outcome: 'overridden', foremanName: 'Sam' }]);
});
