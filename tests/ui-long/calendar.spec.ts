import { expect, type Page } from '@playwright/test';
import { machines } from '@shared/plant/machines';
import { shifts } from '@shared/plant/shifts';
import { session } from '@shared/system/session';
import { test } from '../support/browser';
import { button, choose, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { seriousFindings } from '../support/page-audit';

const year = new Date().getFullYear() + 2;
const cell = (page: Page, day: number) => page.locator(`[data-day="${year}-10-${String(day).padStart(2, '0')}"]`);
const press = (page: Page, name: string) => button(pageArea(page), name).first().click();

test('a foreman enters the week, a holiday, a make-up day, overtime and a later change of shifts', async ({
  page,
  empty,
}) => {
  test.slow();
  const admin = await empty.open(page, `/catalogue/calendar?day=${year}-10-01`);
  const { user } = await admin.call(session.info);
  await admin.call(machines.add, { code: 'M1', name: 'Lathe', orgId: user.deptId });
  await admin.call(shifts.add, { name: 'Day', startTime: '08:00', endTime: '16:00' });
  await admin.call(shifts.add, { name: 'Night', startTime: '22:00', endTime: '06:00' });
  const saturday = 8 + ((13 - new Date(`${year}-10-08`).getUTCDay()) % 7);
  await expect(cell(page, saturday)).toContainText('16 h');

  await press(page, 'Change');
  await submitDialog(page, { Sat: true, Sun: true });
  await expect(cell(page, saturday)).toContainText('Day off');

  await cell(page, 1).hover();
  await page.mouse.down();
  await cell(page, 7).hover();
  await page.mouse.up();
  await expect(page.locator('[data-day][aria-pressed=true]')).toHaveCount(7);
  await press(page, 'Holiday');
  await submitDialog(page, { Note: 'National Day' });
  await expect(page.locator('[data-day]', { hasText: 'Holiday · National Day' })).toHaveCount(7);

  await cell(page, saturday).click();
  await press(page, 'Working day');
  await submitDialog(page);
  await expect(cell(page, saturday)).toContainText('16 hWorking day');

  await choose(page, pageArea(page).getByLabel('Machine', { exact: true }), 'Lathe');
  await expect(pageArea(page).getByText("The factory's days")).toBeVisible();
  await press(page, 'Change');
  await submitDialog(page, { Night: true });
  await cell(page, saturday).press('Enter');
  await press(page, 'Overtime');
  await fillDialog(page, { Starts: '20:00', Ends: '01:00' });
  await submitDialog(page, { Note: 'Rush' });
  await expect(cell(page, saturday)).toContainText('13 hWorking dayOvertime 20:00–01:00 · Rush');
  expect(await seriousFindings(page)).toEqual([]);

  await page.goto(`${empty.url}/catalogue/shifts`);
  await button(row(page, '08:00'), 'Edit').click();
  await submitDialog(page, { Ends: '18:00', 'Applies from': `${year}-11-01` });
  await expect(pageArea(page).getByText('Day 08:00–18:00')).toBeVisible();
  await expect(row(page, '08:00')).toContainText('16:00');
  await press(page, 'Withdraw');
  await button(dialog(page), 'OK').click();
  await expect(pageArea(page).getByText('Coming changes of shifts')).toBeHidden();
});

test('a machine that breaks down shows as down until it is back in service', async ({ page, demo }) => {
  test.slow();
  await demo.open(page, '/catalogue/machines', 'supervisor');
  await button(row(page, 'MC-01'), 'Machine down').click();
  await button(dialog(page), '+4 h').click();
  await submitDialog(page, { Reason: 'Spindle alarm' });
  await expect(row(page, 'MC-01').getByText('Down', { exact: true })).toBeVisible();

  await page.goto(`${demo.url}/index`);
  await expect(page.locator('.overview-machines')).toContainText('Spindle alarmDown');
  await page.locator('.overview-machines').getByRole('link', { name: '立加1号' }).click();
  await expect(pageArea(page).getByRole('alert')).toContainText('Spindle alarm');
  await expect(pageArea(page).getByText('The machine is down, so its plans wait.')).toBeVisible();
  await press(page, 'Back in service');
  await submitDialog(page);
  await expect(pageArea(page).getByRole('alert')).toBeHidden();
  await expect(row(page, 'Spindle alarm')).toContainText('Over');
});
