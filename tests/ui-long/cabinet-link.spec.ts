import { expect } from '@playwright/test';
import { connectAsync } from 'mqtt';

import { cabinetEvents, discrepancies } from '@shared/cabinet-link/cabinet-events';
import { test } from '../support/browser';
import { button, dialog, pageArea, row, submitDialog } from '../support/console';
import { inDatabase } from '../support/server-process';

test('a cabinet is linked with the secret that is shown, and its impossible take is corrected and booked', async ({
  page,
  demo,
}) => {
  const [slot] = inDatabase(
    demo.file,
    `select s.id, s.onHand, c.serialNumber as serial from slot s join cabinet c on c.id = s.cabinetId join product p on p.id = s.productId
      where c.type = 'main' and s.orgId is null and c.usage = 'public' and p.marked = 0 and s.blocked = 0 and s.enabled = 1 and s.onHand > 3
      and not exists (select 1 from tool where place = 'slot' and placeId = s.id and (frozen or reservedFor is not null))`,
  );
  const serial = String(slot.serial);
  await demo.open(page, '/catalogue/cabinets');

  await button(row(page, serial).first(), 'More').click();
  await page.getByRole('menuitem', { name: 'Link' }).click();
  await button(dialog(page), 'Issue a secret').click();
  await expect(dialog(page)).toContainText('shown only this once');
  await expect(dialog(page)).toContainText('mqtt://');
  const [broker, , password] = await dialog(page).locator('code').allInnerTexts();
  const cabinet = await connectAsync(broker, { protocolVersion: 4, clientId: serial, username: serial, password });
  const send = (kind, message) => cabinet.publishAsync(`toolcrib/v1/${serial}/up/${kind}`, JSON.stringify(message));
  await send('presence', { online: true });
  await expect(dialog(page)).toContainText('Online');
  await dialog(page).locator('.ant-modal-footer').getByRole('button', { name: 'Close' }).click();

  const event = { stream: 's', at: 0, sentAt: 0 };
  await send('event', { ...event, seq: 1, type: 'take', slot: slot.id, quantity: 999, badge: 'B1001' });
  await send('event', { ...event, seq: 2, type: 'fault', code: 'DOOR', text: 'Door jammed', active: true });
  await expect(row(page, serial).first()).toContainText('Fault');
  await page.goto(`${demo.url}/cutlerycabinet/index`);
  await pageArea(page).getByText('Fault', { exact: true }).last().scrollIntoViewIfNeeded();
  await page.screenshot({ path: test.info().outputPath('dashboard.png') });

  await page.goto(`${demo.url}/stock/discrepancies`);
  await button(row(page, '999'), 'Book').click();
  await submitDialog(page, { Quantity: 1, Note: 'One was taken' });
  expect(inDatabase(demo.file, 'select onHand from slot where id = ?', slot.id)).toEqual([
    { onHand: Number(slot.onHand) - 1 },
  ]);
  await cabinet.endAsync();
});

test("the demo mark's button sets the cabinets going, and stops them", async ({ page, demo }) => {
  const admin = await demo.open(page);
  const applied = async () => (await admin.call(cabinetEvents.list, { status: 'applied' })).total;
  const [before, kept] = [await applied(), (await admin.call(discrepancies.list)).total];

  await button(page, 'Simulate cabinets').click();
  await expect.poll(applied, { timeout: 40_000 }).toBeGreaterThan(before + 2);
  await button(page, 'Stop simulating').click();

  await expect(button(page, 'Simulate cabinets')).toBeVisible();
  expect((await admin.call(discrepancies.list)).total).toBe(kept);
});
