import { expect } from '@playwright/test';
import { machines } from '@shared/plant/machines';
import { toolLists } from '@shared/tooling/tool-lists';
import { test } from '../support/browser';
import { button, choose, dialog, openPage, pageArea, row, submitDialog } from '../support/console';
import { bookTrial } from '../support/trial';

test('a trial shows in the cost per piece, and its winner goes on the tool list', async ({ page, empty }) => {
  test.slow();
  const admin = await empty.as('admin');
  const { partId, triedId, machineId } = await bookTrial(admin);
  await empty.open(page, '/reports/cost/perPiece');
  const area = pageArea(page);

  // (6 × 40 + 7 × 50) ÷ 1,800, against 40 ÷ 100.
  await expect(row(page, 'Shaft')).toContainText(/590\.00.*1,800.*0\.33.*0\.40.*-0\.07.*-130\.00/);
  await button(row(page, 'Shaft'), 'By operation').click();
  await button(row(page, 'Turn'), 'Details').click();
  await expect(dialog(page)).toContainText(/By product.*350\.00.*240\.00.*Takes and refunds/);
  await page.keyboard.press('Escape');

  await openPage(page, 'Compare tools');
  await expect(row(page, 'Shaft')).toContainText(/Saves money.*3,285\.00/);
  await button(row(page, 'Shaft'), 'Compare').click();
  const lead = area.getByRole('alert').first();
  await expect(lead).toContainText(/Brand 5\) saves about ¥3,285 a year \(¥2,635 to ¥3,935\).*Cycle time is left out/);
  await expect(area.getByRole('row', { name: 'Tool cost per piece' })).toContainText('0.25 = 50.00 × 1 ÷ (1 × 200)');

  await area.getByLabel('Pieces a year').fill('many');
  await expect(area).toContainText('A whole number from 1');
  await area.getByLabel('Pieces a year').fill('1000');
  await expect(lead).toContainText('¥150 a year');
  await area.getByLabel('hourly rate').fill('180');
  await expect(lead).toContainText(/cannot tell.*On tool cost alone/);
  await expect(button(area, 'Put it on the tool list')).toHaveCount(0);
  await area.getByLabel('hourly rate').fill('60');
  await expect(lead).toContainText('¥100 a year');

  await button(area, 'Print').click();
  await expect(dialog(page).getByRole('document')).toContainText(/Shaft › Turn.*¥100 a year.*15 × 60\.00 ÷ 3600/);
  await button(dialog(page), 'Close').last().click();
  await button(area, 'Put it on the tool list').click();
  await expect(lead).toContainText('It is on the tool list');
  expect((await admin.call(toolLists.get, { id: partId })).lines).toMatchObject([
    { productId: triedId, piecesPerEdge: 200 },
  ]);

  await button(area, 'All comparisons').click();
  await choose(page, area.getByRole('combobox', { name: 'Operation' }), 'Turn');
  await expect(lead).toContainText('¥3,285 a year');

  // A machine's rate can be entered, and taken off again.
  for (const [typed, hourlyRate] of [
    ['90.5', 90.5],
    ['', 0],
  ] as const) {
    await page.goto(`${empty.url}/catalogue/machines`);
    await button(row(page, 'Shaft lathe'), 'Edit').click();
    await submitDialog(page, { 'Hourly rate': typed });
    await expect.poll(() => admin.call(machines.get, { id: machineId })).toMatchObject({ hourlyRate });
  }
});
