import { expect } from '@playwright/test';
import { connectAsync } from 'mqtt';
import { slots } from '@shared/crib/slots';
import { cabinetEvents, discrepancies } from '@shared/devices/cabinet-events';
import { configuration } from '@shared/system/configuration';
import { test } from '../support/browser';
import type { Client } from '../support/client';
import { button, dialog, openMenu, pageArea, row, submitDialog } from '../support/console';
import { freePort } from '../support/ports';
import { inDatabase } from '../support/server-process';

async function onFreePort(admin: Client) {
  const port = await freePort();
  const [parameter] = (await admin.call(configuration.list, { configKey: 'cutter.cabinet.port' })).rows;
  await admin.call(configuration.edit, { ...parameter, configValue: `${port}` });
  return `mqtt://127.0.0.1:${port}`;
}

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
  const admin = await demo.open(page, '/catalogue/cabinets');
  const broker = await onFreePort(admin);

  await button(row(page, serial).first(), 'Link').click();
  await button(dialog(page), 'Issue a secret').click();
  await expect(dialog(page)).toContainText('shown only this once');
  await expect(dialog(page)).toContainText(broker);
  const password = await dialog(page).locator('code').last().innerText();
  const cabinet = await connectAsync(broker, { protocolVersion: 4, clientId: serial, username: serial, password });
  const send = (kind, message) => cabinet.publishAsync(`toolcrib/v1/${serial}/up/${kind}`, JSON.stringify(message));
  await send('presence', { online: true });
  await expect(dialog(page)).toContainText('Online');
  await dialog(page).locator('.ant-modal-footer').getByRole('button', { name: 'Close' }).click();

  const event = { stream: 's', at: 0, sentAt: 0 };
  await send('event', { ...event, seq: 1, type: 'take', slot: slot.id, quantity: 999, badge: 'B1001' });
  await send('event', { ...event, seq: 2, type: 'fault', code: 'DOOR', text: 'Door jammed', active: true });
  await expect(row(page, serial).first()).toContainText('Door jammed');
  await openMenu(page, 'Dashboard');
  await expect(pageArea(page)).toContainText('Door jammed');
  await page.screenshot({ path: test.info().outputPath('dashboard.png'), fullPage: true });

  await page.goto(`${demo.url}/stock/discrepancies`);
  await button(row(page, '999'), 'Book').click();
  await submitDialog(page, { Quantity: 1, Note: 'One was taken' });
  await expect.poll(async () => (await admin.call(slots.get, { id: slot.id })).onHand).toBe(Number(slot.onHand) - 1);
  await cabinet.endAsync();
});

test("the demo mark's button sets the cabinets going, and stops them", async ({ page, demo }) => {
  const admin = await demo.open(page);
  await onFreePort(admin);
  const applied = async () => (await admin.call(cabinetEvents.list, { status: 'applied' })).total;
  const [before, kept] = [await applied(), (await admin.call(discrepancies.list)).total];

  await button(page, 'Simulate cabinets').click();
  await expect.poll(applied, { timeout: 40_000 }).toBeGreaterThan(before + 2);
  await button(page, 'Stop simulating').click();

  await expect(button(page, 'Simulate cabinets')).toBeVisible();
  expect((await admin.call(discrepancies.list)).total).toBe(kept);
});
