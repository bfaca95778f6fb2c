import { setTimeout as delay } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { movements } from '@shared/crib/movements';
import { session } from '@shared/system/session';
import { minute } from '@shared/core/time';
import { slots } from '@shared/stock/slots';
import { users } from '@shared/system/users';
import { test } from '../support/browser';
import { pageArea } from '../support/console';
import { givenCrib } from '../support/given';

test('the counter takes, returns and parks by scanner and keyboard alone', async ({ page, demo }) => {
  const admin = await demo.as('admin');
  const given = givenCrib(admin, (await admin.call(session.info, {})).user.deptId);
  const mill = await given.stockedSlot({ onHand: 8, cabinet: { serialNumber: 'K-1' } });
  const probe = await given.stockedSlot({ product: { productName: 'Probe', marked: true } });
  await admin.call(slots.bind, { slotIds: [mill.takeSlots[1].id], purpose: 'holding', maxQty: 5, threshold: 0 });
  const [{ badge, nickName }] = (await admin.call(users.list, { userName: 'planner' })).rows;
  const booked = async (productId) =>
    (await admin.call(movements.list, { productId })).rows
      .filter(({ action }) => action !== 'load')
      .map(({ action, quantity, reason }) => [action, quantity, reason].join(' ').trim())
      .toReversed();

  await page.clock.install();
  await demo.open(page, '/cutlerycabinet/counter', 'attendant');
  const { keyboard } = page;
  const area = pageArea(page);
  const [field, status, alert] = [area.getByLabel('Scan field'), area.getByRole('status'), area.getByRole('alert')];
  const scan = (...texts: string[]) => keyboard.type(texts.map((text) => `${text}\n`).join(''));
  await expect(field).toBeFocused();

  await test.step('scans that outrun the server are each counted once', async () => {
    await page.route('**/counter/scan', (route) => delay(150).then(() => route.continue()));
    await scan(badge, 'K-1/A1', 'K-1/A1', probe.codes[1], probe.codes[1], 'Ｋ－１、Ａ１', '', '');
    await expect(status).toContainText(`${mill.product.specification} (${mill.product.brandName}) × 3`);
    expect([await booked(mill.productId), await booked(probe.productId)]).toEqual([['take 3'], ['take 1']]);
    await expect(area.locator('.counter-side')).toContainText(probe.codes[1]);
  });

  await test.step('an Enter that was pressed before a refusal showed books nothing', async () => {
    const typed = Promise.withResolvers<void>();
    await page.route('**/counter/scan', (route) => typed.promise.then(() => route.continue()));
    await scan('K-1/B2', 'K-1/A1', '');
    typed.resolve();
    await expect(area.locator('.counter-lines li')).toHaveCount(1);
    await expect(alert).toContainText('B2');
    await keyboard.press('Escape');
    await expect(area.locator('.counter-lines li')).toHaveCount(0);
    await page.unroute('**/counter/scan');
  });

  await test.step('a return needs its reason', async () => {
    await keyboard.press('F3');
    await scan(mill.product.materialCode, '２', '');
    await expect(alert).toContainText('reason');
    await keyboard.press('F7');
    await scan('');
    await expect(status).toContainText('R-A1');
  });

  await test.step('an input method that keeps the Enter for itself loses no scan', async () => {
    await keyboard.press('F4');
    const ime = await page.context().newCDPSession(page);
    await ime.send('Input.imeSetComposition', { text: 'k-1/a1', selectionStart: 6, selectionEnd: 6 });
    await ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Process', code: 'Enter' });
    await ime.send('Input.insertText', { text: 'k-1/a1' });
    await scan('');
    await expect(status).toContainText('Parked');
  });

  await test.step('a parked tool is chosen with the arrow keys', async () => {
    await expect(area.locator('.counter-side')).toContainText('Personal storage');
    await keyboard.press('ArrowUp');
    await scan('', '');
    await expect(status).toContainText('Taken');
    expect(await booked(mill.productId)).toEqual(['take 3', 'return 2 scrap', 'park 1', 'takeAgain 1']);
  });

  await test.step('the person is forgotten after a minute, and a scan finds the field again', async () => {
    await expect(area.getByRole('heading', { name: nickName })).toBeVisible();
    await page.clock.fastForward(minute);
    await expect(status).toContainText('Scan a badge');
    await keyboard.press('Tab');
    await scan('K-1/A1');
    await expect(alert).toContainText('Scan a badge or a personal QR code first');
    await expect(field).toBeFocused();
  });
});
