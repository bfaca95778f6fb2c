import { expect } from '@playwright/test';
import { substitutes } from '@shared/catalogue/substitutes';
import { formatTime, hour } from '@shared/core/time';
import { movements } from '@shared/crib/movements';
import { machines } from '@shared/plant/machines';
import { productionOrders } from '@shared/production/orders';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { routing } from '@shared/production/routing';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { pairedDevices } from '@shared/system/pairing';
import { badges } from '@shared/system/badges';
import { toolLists } from '@shared/tooling/tool-lists';
import type { Client } from '../support/client';
import { button, dialog, openPage, pageArea, row, submitDialog } from '../support/console';
import { givenCrib } from '../support/given';
import { axeFindings, sidewaysScrolling } from '../support/page-audit';
import { keysOf } from '../support/scanner';
import { test } from '../support/staff';

const at = (hours: number) => formatTime(Date.now() + hours * hour, 'Asia/Shanghai');

/** A shaft that is being turned, and a flange that follows it on the lathe and shares its gauge. */
async function twoJobs(admin: Client, operatorId: number) {
  const given = givenCrib(admin, 1);
  const insert = await given.stockedSlot({
    onHand: 12,
    product: { productName: 'Insert', specification: 'CNMG', kind: 'consumable' },
    cabinet: { name: 'East', serialNumber: 'K-1', takeLimit: 10 },
  });
  const { id: storeroomId } = await admin.call(storerooms.add, { name: 'Store', orgId: 1 });
  async function stocked(productName: string, quantity: number, more = {}) {
    const { id: productId } = await given.product({ productName, ...more });
    await admin.call(stores.receive, { storeroomId, lines: [{ productId, quantity }] });
    return productId;
  }
  const [tap, coated, gauge] = [
    await stocked('Tap', 1),
    await stocked('Coated', 5),
    await stocked('Gauge', 2, { kind: 'lent' }),
  ];
  await admin.call(substitutes.add, { productId: tap, substituteId: coated });
  const { id: machineId } = await admin.call(machines.add, { code: 'L1', name: 'Lathe', orgId: 1 });

  async function order(name: string, [from, until]: number[], lines) {
    const { id: partId } = await admin.call(parts.add, { name, drawingNumber: name, operations: [{ name: 'Turn' }] });
    await admin.call(toolLists.save, { id: partId, lines: lines.map((line) => ({ sequence: 1, ...line })) });
    const form = { partId, customer: 'Acme', quantity: 500, dueDate: at(200).slice(0, 10) };
    const { id } = await admin.call(partRequestActions.accept, await admin.call(partRequestActions.add, form));
    const [{ id: stepId }] = (await admin.call(routing.ofOrder, { id })).operations;
    const plan = { stepId, machineId, operatorId, startAt: at(from), endAt: at(until), quantity: 500 };
    await admin.call(planning.add, { orderId: id, plans: [plan] });
    return admin.call(productionOrders.get, { id });
  }
  const inserts = { productId: insert.productId, mounted: 2, edges: 4, piecesPerEdge: 30 };
  const shaft = await order('Shaft', [-1, 3], [inserts, { productId: tap, piecesPerEdge: 200 }, { productId: gauge }]);
  const flange = await order('Flange', [4, 8], [{ productId: insert.productId }, { productId: gauge }]);
  return { shaft, flange };
}

test("a traveller issues its job's kit, and at the job's end takes its tools back", async ({ empty, hire }) => {
  test.slow();
  const admin = await empty.as('admin');
  const [ada, otto] = [await hire('attendant', 'Ada'), await hire('operator', 'Otto')];
  const { shaft, flange } = await twoJobs(admin, otto.id);
  const page = await ada.sitDown('/cutlerycabinet/kits');
  const { scan, type } = await keysOf(page);
  const area = pageArea(page);
  const [lines, side, status] = [
    area.locator('.counter-lines li'),
    area.locator('.counter-side'),
    area.getByRole('status'),
  ];
  const { keyboard } = page;

  await test.step('the list leads to the pick list and the counter', async () => {
    await expect(row(page)).toHaveText([/Started.*Shaft.*Lathe.*Otto.*To pick/, /Flange.*To pick/]);
    await button(row(page, 'Shaft'), 'Pick list').click();
    await expect(page.locator('.sheet-preview tbody tr')).toHaveText([
      /East A1T1Insert.*10$/,
      /T2Tap.*1$/,
      /T3Gauge.*1$/,
    ]);
    await expect(page.locator('.sheet-preview')).toContainText(/Short: Tap.*× 2Substitute: Coated/);
    await dialog(page).locator('.ant-modal-close').click();
    await button(row(page, 'Shaft'), 'Issue kit').click();
    await expect(lines).toHaveText([/Insert.*East A1.*× 10/, /Tap.*Store.*× 1/, /Gauge.*× 1/]);
    await expect(area.locator('.counter-head')).toContainText('Otto');
    await expect(side).toContainText(/Turn · Lathe · Otto.*ShortTap.*× 2.*Coated/);
    expect(await axeFindings(page)).toEqual([]);
  });

  await test.step('a tool after the traveller is a single take for its order', async () => {
    await scan('K-1/A1');
    await expect(lines).toHaveText([/Insert.*× 1/]);
    await keyboard.press('Enter');
    await expect(status).toContainText('Taken');
    await keyboard.press('Escape');
    await expect(status).toContainText('Scan a badge');
  });

  await test.step('the traveller may come first, and its list be changed by keyboard', async () => {
    await scan(shaft.code);
    await expect(status).toContainText('Now scan the badge');
    await scan('BADGE-Otto');
    await expect(lines).toHaveText([/Insert.*× 9/, /Tap/, /Gauge/]);
    await keyboard.press('PageDown');
    await type('5');
    await keyboard.press('ArrowDown');
    await keyboard.press('Enter');
    await expect(lines).toHaveText([/Tap.*× 1/, /Gauge/, /Insert.*× 5/, /Coated.*× 2/]);
    await keyboard.press('Enter');
    await expect(status).toContainText(/Tap.*Gauge.*Insert.*× 5.*Coated.*× 2/);
    await scan(shaft.code);
    await expect(lines).toHaveText([/Insert.*× 4/]);
    await keyboard.press('Enter');
    await expect(status).toContainText('× 4');
    await scan(shaft.code);
    await expect(status).toContainText('This job has its kit');
    const { rows } = await admin.call(movements.list, { action: 'take' });
    expect(rows.map((take) => `${take.orderCode} ${take.machineName}`)).toEqual(Array(6).fill(`${shaft.code} Lathe`));
  });

  await test.step('the last report says what should come back', async () => {
    const desk = await otto.sitDown('/production/output');
    await button(desk.getByRole('listitem', { name: 'Shaft · Turn' }), 'Report output').click();
    await submitDialog(desk, { Good: 500 });
    await expect(desk.locator('.tools-out li')).toHaveText([
      /Tap.*× 1/,
      /Coated.*× 2/,
      new RegExp(`Gauge.*Keep for ${flange.code}`),
    ]);

    await empty.open(desk, `/production/order/detail/${shaft.id}`);
    await expect(pageArea(desk).locator('.tools-out li')).toHaveCount(3);
    await button(pageArea(desk), 'Finish').click();
    await expect(dialog(desk).locator('.tools-out li').first()).toContainText(/Tap.*Otto · Lathe/);
  });

  await test.step('the traveller takes them back, each with its wear', async () => {
    await openPage(page, 'To come back');
    await expect(row(page)).toHaveCount(3);
    await openPage(page, 'Counter');
    await expect(area.getByLabel('Scan field')).toBeFocused();
    await scan('BADGE-Otto');
    await keyboard.press('F3');
    await scan(shaft.code);
    await expect(lines).toHaveText([/Coated.*× 2/, /Tap.*× 1/]);
    await expect(side).toContainText(`Keep for ${flange.code}`);
    await keyboard.press('F7');
    await keyboard.press('F8');
    await keyboard.press('Enter');
    await expect(status).toContainText(/Coated.*Tap/);
    const { rows } = await admin.call(movements.list, { action: 'return' });
    expect(rows.map(({ productName, wear }) => `${productName} ${wear}`)).toEqual(['Tap good', 'Coated worn']);

    await scan(flange.code);
    await expect(lines).toHaveText([/Insert.*× 1/]);
    await expect(side).toContainText(/On the machine alreadyGauge/);
  });
});

test("at a self-service counter a traveller gives one's own kit, from the cabinets", async ({ page, empty, hire }) => {
  const admin = await empty.as('admin');
  const otto = await hire('operator', 'Otto');
  const { shaft } = await twoJobs(admin, otto.id);
  const [{ code: badge }] = (await admin.call(badges.issue, { userIds: [otto.id], replace: true })).people;
  await page.goto(`${empty.url}/counter`);
  await expect(page.locator('.pairing-code')).toHaveText(/\d/);
  const pairingSecret = await page.locator('.pairing-code').innerText();
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret, name: 'Door', orgId: 1 });
  await expect(page.getByLabel('Scan your badge')).toBeFocused();
  const { scan } = await keysOf(page);
  await scan(badge);
  await expect(page.getByLabel('Scan field')).toBeFocused();
  await scan(shaft.code);
  await expect(page.locator('.counter-lines li')).toHaveText([/Insert.*× 10/]);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('status').filter({ hasText: 'Taken' })).toContainText('× 10');
  await expect(page.getByRole('region', { name: 'Short' })).toContainText(/Tap.*× 3.*Gauge.*× 1/);
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test('the demo has a kit to pick, and a job that has ended with a tool out', async ({ page, demo }) => {
    const area = pageArea(page);
    await demo.open(page, '/cutlerycabinet/kits?within=72', 'attendant');
    await expect(row(page, '待配刀').first()).toBeVisible();
    expect(await sidewaysScrolling(page)).toEqual([]);
    await button(row(page, '缺刀').first(), '配刀单').click();
    await expect(page.locator('.sheet-preview')).toContainText('M2.5');
    await dialog(page).locator('.ant-modal-close').click();
    await button(row(page, '缺刀').first(), '发刀').click();
    await expect(area.locator('.counter-lines li').first()).toBeVisible();
    await page.goBack();
    await button(row(page, '减速箱体').first(), '发刀').click();
    await expect(area.locator('.counter-traveller button')).toHaveCount(4);
    await page.keyboard.press('F9');
    await expect(area.locator('.counter-lines li').last()).toContainText(/Φ8.5|M10/);

    await demo.open(page, '/cutlerycabinet/dueBack', 'attendant');
    await expect(row(page, '液压刀柄')).toContainText('连接法兰');
  });
});
