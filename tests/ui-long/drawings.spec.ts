import { readFileSync } from 'node:fs';
import { PDFDocument } from '@cantoo/pdf-lib';
import { expect, type Page } from '@playwright/test';
import { machines } from '@shared/plant/machines';
import { lotActions } from '@shared/production/lot-actions';
import { lots } from '@shared/production/lots';
import { partFileLimits, partFiles } from '@shared/production/part-files';
import { parts } from '@shared/production/parts';
import { productionPlans } from '@shared/production/plans';
import { planning } from '@shared/production/planning';
import { test } from '../support/browser';
import { button, choose, dialog, fillDialog, pageArea, row } from '../support/console';
import { activePdf, fileOf, pdfBytes, pngBytes } from '../support/documents';
import { consoleBrowsers, removeNewerApis } from '../support/older-browsers';
import { seriousFindings } from '../support/page-audit';
import { inDatabase } from '../support/server-process';
import { colourAt, expectDrawnAndInert, watchedAddress } from '../support/viewer';

const shot = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });

/** Which way up each printed page is. */
async function printed(page: Page, name: string) {
  const pdf = await page.pdf({ path: test.info().outputPath(`${name}.pdf`), format: 'A4', preferCSSPageSize: true });
  return (await PDFDocument.load(pdf)).getPages().map((one) => (one.getWidth() > one.getHeight() ? 'wide' : 'tall'));
}

const sent = (name: string, buffer: Buffer) => ({ name, buffer, mimeType: 'application/octet-stream' });
const closeTop = (page: Page) => dialog(page).locator('.ant-modal-close').click();
const preview = (page: Page) => page.locator('.sheet-preview');

test('a part gets its files, which are shown without running anything, and a new revision is offered its sheets', async ({
  page,
  empty,
}) => {
  const { address, asked } = await watchedAddress();
  const complaints: string[] = [];
  page.on('pageerror', ({ message }) => complaints.push(message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  const operations = [{ name: 'Rough' }, { name: 'Finish' }];
  await (await empty.as('admin')).call(parts.add, { name: 'Valve', drawingNumber: 'V-1', revision: 'A', operations });
  await empty.open(page, '/catalogue/parts');
  const active = await activePdf(address);
  const inputs = dialog(page).locator('.ant-upload input');
  const listed = dialog(page).locator('.part-files li');

  await test.step('the good ones of several files are added, and each bad one is named with its cause', async () => {
    await button(row(page, 'Valve'), 'Drawings').click();
    await expect(dialog(page)).toContainText('Up to 20 MB each');
    await inputs
      .first()
      .setInputFiles([
        sent('page.pdf', Buffer.from('<html></html>')),
        sent('阀块 图纸.pdf', active),
        sent('huge.pdf', Buffer.alloc(partFileLimits.bytes + 1)),
      ]);
    await expect(dialog(page).getByRole('alert')).toHaveText(
      [/page\.pdf” is not a PDF/, /huge\.pdf” is larger than 20 MB/],
      { timeout: 30_000 },
    );
    await expect(listed).toHaveText([/阀块 图纸\.pdf/]);
    await shot(page, 'refused');

    await choose(page, dialog(page).getByLabel('For operation'), 'Finish');
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const dragged = new DataTransfer();
        dragged.items.add(new File([new Uint8Array(bytes)], 'vice.jpg'));
        return dragged;
      },
      [...pngBytes()],
    );
    await dialog(page).getByText('Add set-up sheets').dispatchEvent('drop', { dataTransfer });
    await expect(dialog(page).getByRole('alert')).toContainText('is really a PNG file', { timeout: 30_000 });
    await expect(listed.last()).toContainText(/vice\.png.*Set-up sheet.*Finish/);
    await shot(page, 'files');
    expect(await seriousFindings(page, '.dialog')).toEqual([]);
  });

  await test.step('the viewer draws, turns, zooms, prints and saves', async () => {
    await button(dialog(page), '阀块 图纸.pdf').click();
    await expectDrawnAndInert(page, asked);
    await shot(page, 'font-not-embedded');
    expect(await seriousFindings(page, '.file-viewer')).toEqual([]);
    const [saved] = await Promise.all([page.waitForEvent('download'), button(dialog(page), 'Save').click()]);
    expect([saved.suggestedFilename(), readFileSync(await saved.path())]).toEqual(['阀块 图纸.pdf', active]);
    await button(dialog(page), 'Print').click();
    await dialog(page).getByLabel('Pages 1 to 3').click();
    await expect(preview(page).locator('img')).toHaveCount(3, { timeout: 30_000 });
    expect(await printed(page, 'three-pages')).toEqual(['wide', 'wide', 'wide']);
    await closeTop(page);

    await choose(page, dialog(page).getByLabel('File', { exact: true }), 'vice.png');
    await expect.poll(() => colourAt(page, 2, 8)).toBe('0,0,255');
    await button(dialog(page), 'Rotate').click();
    await expect.poll(() => colourAt(page, 2, 8)).toBe('255,255,255');
    expect(await colourAt(page, 8, 2)).toBe('0,0,255');
    const height = async () => (await page.locator('.file-paper').boundingBox())?.height ?? 0;
    const fitted = await height();
    await button(dialog(page), 'Zoom in').click();
    await expect.poll(height).toBeGreaterThan(1.4 * fitted);
    await button(dialog(page), 'Fit the page').click();
    await expect.poll(height).toBe(fitted);
    await page.keyboard.press('Escape');
    await closeTop(page);
  });

  await test.step('a new revision', async () => {
    await button(row(page, 'Valve'), 'More').click();
    await page.getByRole('menuitem', { name: 'New revision' }).click();
    await fillDialog(page, { Revision: 'B' });
    await dialog(page).locator('.ant-btn-primary').last().click();
    await expect(dialog(page)).toContainText('Use the set-up sheets of Valve V-1 A here too?');
    await expect(listed).toHaveCount(0);
    await shot(page, 'new-revision');
    await button(dialog(page), 'Carry over').click();
    await expect(listed).toHaveText([/vice\.png.*Finish/]);
  });
  expect(complaints).toEqual([]);
});

test('without the APIs that Chrome 109 lacks, a PDF is still drawn', async ({ page, empty }) => {
  const admin = await empty.as('admin');
  const { id } = await admin.call(parts.add, { name: 'Valve', drawingNumber: 'V-1' });
  await admin.call(partFiles.add, { partId: id, kind: 'drawing', file: fileOf('A.pdf', await pdfBytes()) });
  await removeNewerApis(page, { chrome: consoleBrowsers.chrome });
  await empty.open(page, '/catalogue/parts');
  await button(row(page, 'Valve'), 'Drawings').click();
  await button(dialog(page), 'A.pdf').click();
  await expect.poll(() => colourAt(page, 2, 5)).toBe('255,0,0');
});

test('a drawing that is replaced during an order is kept as withdrawn, and says so on paper', async ({
  page,
  demo,
}) => {
  await demo.open(page, '/catalogue/parts', 'supervisor');
  await expect(row(page, '液压阀块').getByLabel('Drawings and set-up sheets')).toBeVisible();
  await shot(page, 'parts');
  await button(row(page, '液压阀块'), 'Drawings').click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(dialog(page), 'Replace').first().click(),
  ]);
  await chooser.setFiles(sent('corrected.pdf', await pdfBytes()));
  await expect(button(dialog(page), 'corrected.pdf')).toBeVisible({ timeout: 30_000 });

  const [{ id }] = inDatabase(demo.file, 'select id from productionOrder where partId = 1 and status = 2 limit 1');
  await page.goto(`${demo.url}/production/order/detail/${Number(id)}`);
  await expect(pageArea(page).locator('.file-buttons button')).toHaveText([/corrected/, /装夹示意/, 'All files (3)']);
  await shot(page, 'order');
  await button(page, 'All files (3)').click();
  await button(dialog(page), 'Show withdrawn files (1)').click();
  await shot(page, 'withdrawn');
  await button(dialog(page), 'HT-1101-C 液压阀块.pdf').click();
  await expect(dialog(page).getByRole('alert')).toContainText('Not for production');
  await button(dialog(page), 'Print').click();
  await expect(preview(page)).toContainText('Withdrawn by', { timeout: 30_000 });
  expect(await printed(page, 'withdrawn')).toEqual(['wide']);
});

const words = {
  en: { zoom: 'Zoom in', note: 'Print note', jobs: 'Print next jobs', total: 'Total pieces' },
  'zh-CN': { zoom: '放大', note: '打印送货单', jobs: '打印派工单', total: '合计（件）' },
};

for (const [locale, word] of Object.entries(words))
  test.describe(locale, () => {
    test.use({ locale });

    test('an operator is one click from the drawing, and notes and job lists print', async ({ page, demo }) => {
      await demo.open(page, '/production/output', 'operator');
      await expect(page.locator('.plan-card .file-buttons').first()).toBeVisible();
      await shot(page, 'cards');
      await page.locator('.plan-card-foot button').first().click();
      await expect(dialog(page).locator('.file-buttons')).toBeVisible();
      await shot(page, 'report');
      await dialog(page).locator('.file-buttons button').first().click();
      await expect(page.locator('.file-detail canvas')).toBeVisible({ timeout: 30_000 });
      await shot(page, 'viewer');
      for (let times = 0; times < 4; times += 1) await button(dialog(page), word.zoom).click();
      await expect(page.locator('.file-detail canvas')).toBeVisible();
      await shot(page, 'zoomed');

      // Seventy of the demo's shipments become one long note.
      const latest = "select id from lotBooking where kind = 'ship' order by id desc limit 70";
      inDatabase(
        demo.file,
        `update lotBooking set deliveryNote = 'SH-LONG', customer = '澄江液压' where id in (${latest})`,
      );
      const admin = await demo.open(page, '/production/goods?view=history');
      await button(row(page, 'SH-LONG').first(), word.note).click();
      const { rows } = await admin.call(lots.shipments, { deliveryNote: 'SH-LONG', pageSize: 100 });
      const total = rows.reduce((sum, { quantity }) => sum + quantity, 0).toLocaleString('en');
      await expect(preview(page).locator('.delivery-end tr').first()).toHaveText(word.total + total);
      await shot(page, 'note');
      expect((await printed(page, 'note')).length).toBeGreaterThan(1);

      const [plan] = (await admin.call(productionPlans.list, { state: 'upcoming' })).rows;
      const { orderId, stepId, machineId, operatorId, startAt, endAt } = plan;
      await admin.call(planning.edit, { ...plan, quantity: plan.quantity - 9 });
      const small = { stepId, machineId, operatorId, startAt, endAt, quantity: 1 };
      await admin.call(planning.add, { orderId, plans: Array.from({ length: 9 }, () => small) });
      await page.goto(`${demo.url}/catalogue/machine/${machineId}`);
      await expect(button(page, word.jobs)).toBeVisible();
      await shot(page, 'machine');
      await button(page, word.jobs).click();
      await expect(preview(page).locator('h2')).toContainText((await admin.call(machines.get, { id: machineId })).code);
      await expect(preview(page).locator('tbody tr')).toHaveCount(8);
      await shot(page, 'jobs');
      expect(await printed(page, 'jobs')).toEqual(['tall']);
    });
  });

test('shipping can open the note, whose number leads to the trace, until its last line is voided', async ({
  page,
  demo,
}) => {
  const admin = await demo.open(page, '/production/goods');
  await button(pageArea(page), 'Ship').first().click();
  await fillDialog(page, { 'Delivery note': 'SH-NEW', Note: 'Two crates', 'Print the delivery note next': true });
  await shot(page, 'ship');
  await dialog(page).locator('.ant-btn-primary').click();
  await expect(preview(page).locator('figcaption')).toHaveText('SH-NEW');
  await expect(preview(page)).not.toContainText('Two crates');
  await dialog(page).getByLabel("Print the shipment's note too").click();
  await expect(preview(page)).toContainText('Two crates');
  expect(await printed(page, 'short-note')).toEqual(['tall']);

  await page.goto(`${demo.url}/production/trace?deliveryNote=sh-new`);
  await button(pageArea(page), 'Print note').first().click();
  await expect(preview(page).locator('figcaption')).toHaveText('SH-NEW');
  const [{ id }] = (await admin.call(lots.shipments, { deliveryNote: 'SH-NEW' })).rows;
  await admin.call(lotActions.voidShipment, { id, reason: 'Wrong lot' });
  await expect(preview(page)).toContainText('has nothing to print');
  await expect(button(dialog(page), 'Print')).toBeDisabled();
});
