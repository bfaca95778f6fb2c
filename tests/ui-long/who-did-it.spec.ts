import { setTimeout as delay } from 'node:timers/promises';
import { expect, type Page } from '@playwright/test';
import { machines } from '@shared/plant/machines';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { configuration } from '@shared/system/configuration';
import { pairedDevices, pins } from '@shared/system/pairing';
import { numberRules } from '@shared/system/numbering';
import { test, type Factory } from '../support/browser';
import { button, dialog, pageArea, row, submitDialog } from '../support/console';
import { givenCrib } from '../support/given';
import { keysOf } from '../support/scanner';
import { inDatabase } from '../support/server-process';

/** A slot K-1/A1 with 20 tools, a worker with a running plan, and a colleague whose badge is 1001. */
async function setUp(page: Page, demo: Factory) {
  const admin = await demo.as('admin');
  const stock = await givenCrib(admin, 1).stockedSlot({ onHand: 20, cabinet: { serialNumber: 'K-1', takeLimit: 20 } });
  const [worker] = inDatabase(
    demo.file,
    `select u.id, u.badge, u.nickName, u.userName from productionPlan p join productionOrder o on o.id = p.orderId
      join orderStep s on s.id = p.stepId join user u on u.id = p.operatorId
      where o.status = 2 and s.sequence = 1 and p.good + 5 < p.quantity and p.startAt < unixepoch() * 1000`,
  ) as Record<string, string>[];
  const [next] = inDatabase(
    demo.file,
    `update user set badge = '1001' where id = (select max(userId) from userRole join role on role.id = roleId
      where role.key = 'operator' and userId <> ${worker.id}) returning id, nickName`,
  ) as Record<string, string>[];
  const area = pageArea(page);
  return {
    ...stock,
    ...(await keysOf(page)),
    admin,
    worker,
    next,
    lines: area.locator('.counter-lines li'),
    alert: area.getByRole('alert'),
    atCounter: (name: string) => expect(area.locator('.counter-head h2')).toHaveText(name),
    booked: async () =>
      (await admin.call(movements.list, { productId: stock.productId })).rows
        .filter(({ action }) => action === 'take' || action === 'return')
        .map(({ action, quantity, holderName, reason }) => [action, quantity, holderName, reason].join(' ').trim())
        .toReversed(),
  };
}

async function attended(page: Page, demo: Factory, account = 'attendant') {
  const shop = await setUp(page, demo);
  await demo.open(page, '/cutlerycabinet/counter', account);
  await expect(page.getByLabel('Scan field')).toBeFocused();
  return shop;
}

async function selfService(page: Page, demo: Factory, { needsPin = false } = {}) {
  const shop = await setUp(page, demo);
  const { admin, scan, worker, atCounter } = shop;
  for (const [key, value] of Object.entries({ needsPin, idleSeconds: 300 })) {
    const [parameter] = (await admin.call(configuration.list, { configKey: `cutter.counter.${key}` })).rows;
    await admin.call(configuration.edit, { ...parameter, configValue: String(value) });
  }
  await page.goto(`${demo.url}/counter`);
  await expect(page.locator('.pairing-code')).toHaveText(/\d/);
  const pairingSecret = await page.locator('.pairing-code').innerText();
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret, name: 'Night counter', orgId: 1 });
  const prompt = page.getByLabel('Scan your badge');
  await expect(prompt).toBeFocused();

  const reports = () => inDatabase(demo.file, 'select good from outputReport order by id').map(({ good }) => good);
  const earlier = reports().length;
  const good = dialog(page).getByLabel('Good');
  async function openOutput() {
    await scan(worker.badge);
    await atCounter(worker.nickName);
    await page.keyboard.press('F10');
    await expect(page.getByRole('heading', { level: 1, name: worker.nickName })).toBeVisible();
  }
  async function openReport() {
    await openOutput();
    await button(page, 'Report output').first().click();
    await expect(good).toBeFocused();
  }
  return { ...shop, prompt, good, openOutput, openReport, reported: () => reports().slice(earlier) };
}

const slowDown = (page: Page, url: string) => page.route(url, (route) => delay(600).then(() => route.continue()));

test('at the self-service counter a badge hands over in every view and dialog, and is never a quantity', async ({
  page,
  demo,
}) => {
  const shop = await selfService(page, demo);
  const { scan, scanSlowly, type, worker, next, atCounter, good, prompt } = shop;

  await test.step('in the output view, once and then again', async () => {
    await shop.openOutput();
    await scan('1001');
    await atCounter(next.nickName);
    await scan('1001');
    await atCounter(next.nickName);
  });
  for (const [label, scanning] of [
    ['Good', scan],
    ['Good', scanSlowly],
    ['Note', scan],
  ] as const)
    await test.step(`in the report's field "${label}"`, async () => {
      await shop.openReport();
      await dialog(page).getByLabel(label).fill('5');
      await scanning('1001');
      await atCounter(next.nickName);
    });
  await test.step('in the choice of a machine', async () => {
    await button(page, 'Choose machine and order').click();
    await dialog(page).getByLabel('Machine').focus();
    await scan(worker.badge);
    await atCounter(worker.nickName);
    await page.keyboard.press('F12');
    await expect(prompt).toBeFocused();
  });
  await test.step('an unknown badge leaves nobody signed in, in either view', async () => {
    await shop.openReport();
    await scan('25');
    await expect(page.getByRole('alert')).toContainText('not known');
    await scan(worker.badge);
    await atCounter(worker.nickName);
    await scan('2002');
    await expect(page.getByRole('alert')).toContainText('not known');
    await expect(prompt).toBeFocused();
  });
  expect(shop.reported()).toEqual([]);

  await test.step("one's own badge and a label leave the quantity as it was, and a batch number can be scanned", async () => {
    await shop.openReport();
    await good.fill('2');
    await scan(worker.badge, 'K-1/A1');
    await expect(page.getByText('That is a code, not a quantity')).toBeVisible();
    await expect(good).toHaveValue('2');
    const batch = dialog(page).getByLabel('Material batch');
    await batch.fill('');
    await scan('HEAT-77');
    await expect(batch).toHaveValue('HEAT-77');
    await good.focus();
    await type('');
    await expect.poll(shop.reported).toEqual([2]);
  });
});

test('a refused report is shown, whether F12 or the next badge follows its Enter', async ({ page, demo }) => {
  const shop = await selfService(page, demo);
  const { scan, type, worker, next, prompt } = shop;
  const refusal = dialog(page).locator('.ant-form-item-explain-error, .ant-alert-error');
  await shop.openReport();
  await slowDown(page, '**/api/produce/**');
  await type('99999');
  await page.keyboard.press('F12');
  await expect(refusal).toBeVisible();
  const cause = await refusal.innerText();

  await type('');
  await scan('1001');
  await shop.atCounter(next.nickName);
  await expect(page.locator('.counter-notice')).toContainText(`Not booked for ${worker.nickName}: ${cause}`);
  await page.screenshot({ path: test.info().outputPath('notice.png') });

  await shop.openReport();
  await type('1');
  await page.keyboard.press('F12');
  await expect(prompt).toBeFocused();
  expect(shop.reported()).toEqual([1]);
});

test('keys that arrive after the Enter are no part of the quantity, however slowly the server answers', async ({
  page,
  demo,
}) => {
  const shop = await selfService(page, demo);
  await shop.openReport();
  const arrived = Promise.withResolvers<void>();
  await page.route('**/counter/whose', (route) => arrived.promise.then(() => route.continue()));
  await shop.good.fill('2');
  await shop.type('');
  await page.keyboard.press('1');
  arrived.resolve();
  await expect.poll(shop.reported).toEqual([2]);
});

test("a badge that is scanned while someone else's PIN is awaited starts over, and is no wrong PIN", async ({
  page,
  demo,
}) => {
  const { admin, scan, type, worker, next, atCounter } = await selfService(page, demo, { needsPin: true });
  await admin.call(pins.reset, { userId: Number(worker.id), pin: '1111' });
  await admin.call(pins.reset, { userId: Number(next.id), pin: '2468' });
  await scan(worker.badge);
  await expect(page.getByLabel('Type your PIN')).toBeFocused();
  await Promise.all([page.waitForResponse('**/device/badge'), scan('1001')]);
  await type('2468');
  await atCounter(next.nickName);
  expect(inDatabase(demo.file, 'select id from signInLog where ok = 0')).toEqual([]);
});

test('at the attended counter nobody is charged after an unknown badge, and a scanned number is no quantity', async ({
  page,
  demo,
}) => {
  const shop = await attended(page, demo);
  const { scan, type, worker, next, lines, alert, atCounter } = shop;

  await scan(worker.badge, 'K-1/A1', '2002', 'K-1/A1', '');
  await expect(alert).toContainText('2002');
  await expect(alert).toContainText('Scan a badge or a personal QR code first');
  await atCounter('Nobody yet');
  await page.screenshot({ path: test.info().outputPath('unknown.png') });
  expect(await shop.booked()).toEqual([]);

  await test.step('their own badge brings their list back', async () => {
    await scan(worker.badge);
    await type('12');
    await expect(lines).toHaveText([/× 12/]);
    await scan('17');
    await atCounter('Nobody yet');
    await scan(worker.badge, '');
    await expect.poll(shop.booked).toEqual([`take 12 ${worker.nickName}`]);
  });
  await test.step('a stored badge 17 hands over, also from a dialog', async () => {
    inDatabase(demo.file, `update user set badge = '17' where id = ${next.id}`);
    await scan('K-1/A1', '17');
    await atCounter(next.nickName);
    await expect(alert).toContainText('was not booked');
    await button(page, 'Choose machine and order').click();
    await dialog(page).getByLabel('Machine').focus();
    await scan(worker.badge);
    await atCounter(worker.nickName);
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });
  await test.step("a refusal outlasts the next person's badge", async () => {
    await scan('K-1/A1');
    await type('8');
    await expect(lines).toHaveText([/× 8/]);
    await shop.admin.call(tools.take, { slotId: shop.slotId, quantity: 1 });
    await slowDown(page, '**/tool/take');
    await scan('', '17');
    await atCounter(next.nickName);
    await expect(alert).toContainText('Insufficient');
  });
});

test("on an operator's own PC, what follows a colleague's badge is not booked to the operator", async ({
  page,
  demo,
}) => {
  const shop = await attended(page, demo, 'operator');
  await shop.scan('1001', 'K-1/A1', '');
  await expect(shop.alert).toContainText('Scan a badge or a personal QR code first');
  await shop.atCounter('Nobody yet');
  expect(await shop.booked()).toEqual([]);

  await shop.scan('operator', 'K-1/A1', '');
  await expect.poll(shop.booked).toHaveLength(1);
});

test('two pieces of one product that are given different reasons are returned as one of each', async ({
  page,
  demo,
}) => {
  const shop = await attended(page, demo);
  const { scan, worker, product } = shop;
  await shop.admin.call(tools.take, { slotId: shop.slotId, quantity: 2, userId: Number(worker.id) });
  await scan(worker.badge);
  await page.keyboard.press('F3');
  for (const key of ['F6', 'F9']) {
    await scan(product.materialCode);
    await page.keyboard.press(key);
  }
  await expect(shop.lines).toHaveCount(2);
  await scan('');
  const name = worker.nickName;
  await expect.poll(shop.booked).toEqual([`take 2 ${name}`, `return 1 ${name} grinding`, `return 1 ${name} wrongTake`]);
});

test('the counter stops offering a machine once it is disabled', async ({ page, demo }) => {
  const { admin, scan, worker, productId, booked } = await attended(page, demo);
  await scan(worker.badge);
  const tag = pageArea(page).getByText(/^Machine: /);
  const name = (await tag.innerText()).replace('Machine: ', '');
  const [machine] = (await admin.call(machines.list, { name })).rows;
  await admin.call(machines.edit, { ...machine, enabled: false });

  await expect(tag).toHaveCount(0);
  await scan('K-1/A1', '');
  await expect.poll(booked).toHaveLength(1);
  expect((await admin.call(movements.list, { productId })).rows[0]).toMatchObject({ machineId: null });
});

test("a numbering rule that is given another's pattern warns, and a stored clash leads to its record", async ({
  page,
  demo,
}) => {
  const [{ id }] = (await (await demo.as('admin')).call(numberRules.list, { ruleKey: 'lot' })).rows;
  await demo.open(page, `/code/detl/${id}`);
  await button(row(page, 'Fixed text'), 'Edit').click();
  await submitDialog(page, { Text: 'mo' });
  await expect(pageArea(page).getByRole('alert')).toContainText('same numbers as: Production order');
  await page.screenshot({ path: test.info().outputPath('overlap.png') });

  await page.goto(`${demo.url}/system/syscode`);
  await expect(row(page, 'May clash')).toHaveCount(2);
  await page.getByRole('tab', { name: 'Clashing codes (2)' }).click();
  await row(page, '旧普通车床').getByRole('link').click();
  await expect(page).toHaveURL(/machines\?code=T/);
  await expect(row(page)).toHaveText([/旧普通车床/]);
});
