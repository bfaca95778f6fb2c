import { expect } from '@playwright/test';
import { months } from '@shared/plant/months';
import { movements } from '@shared/crib/movements';
import { statement } from '@shared/stock/statement';
import { test } from '../support/browser';
import { button, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { axeFindings } from '../support/page-audit';

test('a supervisor reopens the last closed month, goes through its checklist and closes it again', async ({
  page,
  demo,
}) => {
  const supervisor = await demo.open(page, '/reports/statement?view=months', 'supervisor');
  const [{ month }] = (await supervisor.call(months.list, {})).rows.filter(({ canReopen }) => canReopen);
  const itsRow = row(page).filter({ has: page.getByRole('link', { name: month, exact: true }) });

  await button(itsRow, 'Reopen').click();
  await button(dialog(page), 'Reopen').click();
  await expect(dialog(page).locator('.ant-form-item-explain-error')).toBeVisible();
  await submitDialog(page, { Reason: 'A delivery note was missing' });
  await expect(itsRow).toContainText('Only by hand');

  await itsRow.getByRole('link').click();
  await expect(pageArea(page).getByText('Provisional')).toBeVisible();
  await button(pageArea(page), 'Close the month').click();
  await expect(dialog(page).getByRole('listitem')).toHaveCount(10);
  expect(await axeFindings(page)).toEqual([]);
  await submitDialog(page);
  await expect(pageArea(page).getByText(/^Closed on /)).toBeVisible();
  await button(pageArea(page), 'Print').click();
  await expect(dialog(page).getByRole('heading', { level: 1 })).toContainText(`${month} · Closed on `);
  await page.goto(`${demo.url}/reports/statement?view=months`);

  await button(itsRow, 'Details').click();
  await expect(dialog(page)).toContainText('A delivery note was missing');
  await page.keyboard.press('Escape');
  await button(row(page, 'Under way'), 'Details').click();
  await dialog(page).getByRole('link', { name: 'Losses to decide' }).click();
  await expect(page).toHaveURL(/approvals/);
  await expect(row(page)).toHaveCount(1);
});

test('a slip for a closed month says where it is booked, before and after, and so does a void', async ({
  page,
  demo,
}) => {
  const supervisor = await demo.open(page, '/stock/ledger', 'supervisor');
  const { closed } = await supervisor.call(months.lastClosed, {});
  const { month, postedOn } = closed;
  const printed = await supervisor.call(statement.sheet, { month });
  const ledger = await supervisor.call(movements.list, { endTime: closed.endAt, action: 'take', pageSize: 1 });
  const [{ slotName, occurredAt }] = ledger.rows;

  await button(pageArea(page), 'Enter a paper slip').click();
  await fillDialog(page, { Slot: { choose: slotName }, 'Time on the slip': occurredAt });
  await page.keyboard.press('Tab');
  await expect(dialog(page).getByRole('status')).toContainText(`will be booked on ${postedOn}`);
  await submitDialog(page);
  await expect(page.getByText(`in a closed month, so it was booked on ${postedOn}`)).toBeVisible();
  await expect(row(page).first()).toContainText(`${occurredAt}Booked on ${postedOn}`);
  expect(await supervisor.call(statement.sheet, { month })).toEqual(printed);

  await page.goto(`${demo.url}/stock/ledger?action=receive&beginTime=${month}-01&endTime=${month}-28`);
  await button(row(page).first(), 'Void').click();
  await expect(dialog(page).getByRole('status')).toContainText(`will be booked on ${postedOn}`);
});
