import { expect, type Page } from '@playwright/test';
import { products } from '@shared/catalogue/products';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { movements } from '@shared/crib/movements';
import { records } from '@shared/crib/records';
import { machines } from '@shared/plant/machines';
import { productionOrders } from '@shared/production/orders';
import { bins } from '@shared/stock/bins';
import { slots } from '@shared/stock/slots';
import { stores } from '@shared/stock/stores';
import { users } from '@shared/system/users';
import { trace } from '@shared/tooling/trace';
import { test, type Factory } from '../support/browser';
import { button, dialog, pageArea, row } from '../support/console';
import { axeFindings, navigate } from '../support/page-audit';
import { keysOf } from '../support/scanner';

test('the search box finds records, and Enter opens only what answers the text', async ({ page, demo }, info) => {
  const boss = await demo.open(page, '/', 'supervisor');
  const box = dialog(page).getByRole('combobox');
  const group = (name: string) => dialog(page).getByRole('group', { name, exact: true }).getByRole('option');
  async function search(text: string) {
    await page.keyboard.press('Control+k');
    await box.fill(text);
  }
  const [machine] = (await boss.call(machines.list, {})).rows;
  const [order] = (await boss.call(productionOrders.list, {})).rows;

  await test.step('the top bar shows the way in, and more matches lead to their list', async () => {
    await expect(button(page, 'Find or scan anything')).toContainText('Ctrl+K');
    await button(page, 'Find or scan anything').click();
    await page.screenshot({ path: info.outputPath('empty.png') });
    await box.fill('lxd');
    await expect(group('Product').first()).toContainText(/立铣刀.*in stock/);
    expect(await axeFindings(page)).toEqual([]);
    await page.screenshot({ path: info.outputPath('products.png') });
    await group('Product').getByText('Show all that match').click();
    await expect(page).toHaveURL(/\/catalogue\/products\?keyword=lxd$/);

    await search(order.customer);
    await group('Production order').getByText('Show all that match').click();
    await expect(pageArea(page).getByLabel('Keywords')).toHaveValue(order.customer);
    const { total } = await boss.call(productionOrders.list, { keyword: order.customer });
    await expect(row(page)).toHaveCount(Math.min(total, 20));
    await page.screenshot({ path: info.outputPath('more.png') });
  });

  await test.step('an Enter that comes before the answer waits for it', async () => {
    await search(machine.code);
    await expect(group('Machine').first()).toContainText(machine.name);
    const held = Promise.withResolvers<void>();
    await page.route('**/system/find', (route) => held.promise.then(() => route.continue()), { times: 1 });
    await box.fill(order.code);
    await Promise.all([page.waitForRequest('**/system/find'), box.press('Enter')]);
    await expect(box).toBeVisible();
    held.resolve();
    await expect(page).toHaveURL(new RegExp(`/production/order/detail/${order.id}$`));
  });

  await test.step('the Enter that confirms pinyin opens nothing', async () => {
    await search('');
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Input.imeSetComposition', { text: 'ledger', selectionStart: 6, selectionEnd: 6 });
    await page.keyboard.press('Enter');
    await devtools.send('Input.insertText', { text: '志明' });
    await expect(group('Person').first()).toContainText('黄志明');
    await expect(page).toHaveURL(/order\/detail/);
    await page.keyboard.press('Escape');
  });

  await test.step('a delivery note opens what was on it', async () => {
    const [pile] = (await boss.call(stores.list, { status: 'unused' })).rows;
    const lines = [{ productId: pile.productId, quantity: 7, price: 10 }];
    for (const note of ['HX-77', 'HX-778']) await boss.call(stores.receive, { storeroomId: pile.placeId, note, lines });
    await search('hx-77');
    await box.press('Enter');
    await expect(row(page)).toHaveCount(1);
    await expect(row(page)).toContainText(pile.productName);
    await page.screenshot({ path: info.outputPath('receipt.png') });

    const [shipped] = (await boss.call(trace.find, { keyword: '0' })).deliveries;
    await search(shipped.deliveryNote);
    await box.press('Enter');
    const [line] = await boss.call(trace.delivery, shipped);
    await expect(row(page, line.lotCode).first()).toContainText(shipped.customer);
  });

  await test.step('pages are found while the server is away', async () => {
    await page.route('**/system/find', (route) => route.abort());
    await search('ledgr');
    await expect(dialog(page)).toContainText('Only pages were searched');
    await box.press('Enter');
    await expect(page).toHaveURL(/\/stock\/ledger/);
    await page.unrouteAll();
  });

  await button(page, 'Language').click();
  await page.getByRole('menuitem', { name: '简体中文' }).click();
  await expect(button(page, '搜索或扫码')).toBeVisible();
  await search('01');
  await expect(group('批次').first()).toBeVisible();
  await page.screenshot({ path: info.outputPath('chinese.png') });
});

/** Signs in as the supervisor, with a scanner and some records to scan. */
async function withScanner(page: Page, demo: Factory) {
  const boss = await demo.open(page, '/catalogue/machines', 'supervisor');
  const keys = await keysOf(page);
  const area = pageArea(page);
  const addresses: string[] = [];
  page.on('request', (request) => addresses.push(request.url()));
  page.on('framenavigated', (frame) => addresses.push(frame.url()));

  const [person] = (await boss.call(users.list, { nickName: '黄志明' })).rows;
  const [product] = (await boss.call(products.list, {})).rows;
  const [machine] = (await boss.call(machines.list, {})).rows;
  const [order] = (await boss.call(productionOrders.list, {})).rows;
  const [lot] = (await boss.call(trace.find, { keyword: 'L' })).lots;
  const at = (path: string) => expect(page).toHaveURL(demo.url + path);
  await expect(row(page).first()).toBeVisible();
  const expectBadgeInNoAddress = () =>
    expect(addresses.filter((address) => address.includes(person.badge))).toEqual([]);
  return { ...keys, boss, area, at, person, product, machine, order, lot, expectBadgeInNoAddress };
}

test('every printed code opens its record from another page', async ({ page, demo }, info) => {
  const { boss, scan, area, at, person, product, machine, order, lot, expectBadgeInNoAddress } = await withScanner(
    page,
    demo,
  );
  const [tool] = (await boss.call(records.list, {})).rows;
  const [bin] = (await boss.call(bins.list, {})).rows;
  const [slot] = (await boss.call(slots.list, {})).rows;
  const job = await boss.call(cabinetOrders.get, (await boss.call(cabinetOrders.list, {})).rows[0]);
  const home = async () => {
    await navigate(page, '/index');
    await expect(page.locator('.navbar-trail')).toHaveText('Overview');
  };

  await test.step('each printed code', async () => {
    for (const [code, path, shown] of [
      [person.badge, `/people/${person.userId}`, person.nickName],
      [product.materialCode, `/catalogue/product/${product.id}`, product.specification],
      [machine.code, `/catalogue/machine/${machine.id}`, machine.name],
      [order.code, `/production/order/detail/${order.id}`, order.partName],
      [lot.lotCode, `/production/trace?lot=${lot.lotCode}`, lot.partName],
      [bin.code, `/stock/stores?view=bins&code=${bin.code}`, bin.name],
      [slot.code, `/cutlerycabinet/slots?slotId=${slot.id}`, slot.position],
      [tool.code, `/tools/records?code=${tool.code}`, tool.productName],
      [job.qrCode, '/cutlerycabinet/workOrders', job.code],
    ]) {
      await home();
      await scan(code);
      await at(path);
      const inDrawer = [tool.code, job.qrCode].includes(code);
      await expect(inDrawer ? dialog(page) : area).toContainText(shown);
    }
  });

  await test.step('an unknown code says so, and neither its spaces nor its Enter press a button', async () => {
    await navigate(page, '/catalogue/machines');
    await button(area, 'Add').focus();
    await scan('NO SUCH-CODE');
    await expect(page.getByText('Nothing has the code that was scanned.')).toBeVisible();
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await page.screenshot({ path: info.outputPath('unknown.png') });
  });

  expectBadgeInNoAddress();
});

test('a scan spoils no filter or form, and goes to a scan field where there is one', async ({ page, demo }, info) => {
  const { boss, scan, scanThroughPinyin, typeFast, area, at, expectBadgeInNoAddress, ...known } = await withScanner(
    page,
    demo,
  );
  const { person, product, machine, order, lot } = known;

  await test.step("in a filter, a record's code opens the record, and anything else filters", async () => {
    const filter = area.getByRole('search').getByLabel('Machine number');
    await filter.fill('half');
    await scan(person.badge);
    await at(`/people/${person.userId}`);
    await page.goBack();
    await expect(filter).toHaveValue('half');

    await filter.focus();
    await scanThroughPinyin(product.materialCode, '到家');
    await at(`/catalogue/product/${product.id}`);
    await page.goBack();
    await expect(filter).toHaveValue('half');

    await filter.focus();
    await scan('XYZ-1');
    await at('/catalogue/machines?code=XYZ-1');
    await filter.clear();
    await typeFast(machine.code);
    await at(`/catalogue/machines?code=${machine.code}`);
  });

  await test.step('a form takes a scan only into an empty text field, and is not sent', async () => {
    await button(area, 'Add').first().click();
    const [number, name] = ['Machine number', 'Machine name'].map((label) => dialog(page).getByLabel(label));
    await number.focus();
    await scanThroughPinyin('MC-900', '名城-900');
    await expect(number).toHaveValue('MC-900');
    await name.fill('New lathe');
    await scan(person.badge);
    await expect(page.getByText('The scan was not used.')).toBeVisible();
    await expect(name).toHaveValue('New lathe');
    await dialog(page).locator('.ant-btn-primary').focus();
    await scan(product.materialCode);
    await expect(number).toHaveValue('MC-900');
    await expect(dialog(page).locator('.ant-form-item-explain-error')).toHaveCount(0);
    await page.screenshot({ path: info.outputPath('form.png') });
  });

  await test.step('a dialog with a scan field gets its scans wherever the focus is', async () => {
    const receipts = async () => (await boss.call(movements.list, { action: 'receive' })).total;
    const before = await receipts();
    await navigate(page, '/stock/stores');
    await button(area, 'Receive').first().click();
    await dialog(page).locator('.ant-btn-primary').last().focus();
    await scan(product.materialCode);
    await expect(dialog(page).locator('.receipt-lines')).toContainText(product.productName);
    expect(await receipts()).toBe(before);
  });

  await test.step('the trace keeps a traveller but not a badge, and the search box opens a scan', async () => {
    await navigate(page, '/production/trace');
    await expect(area.getByRole('textbox')).toBeFocused();
    await scan(lot.orderCode);
    await at(`/production/trace?keyword=${lot.orderCode}`);
    await scan(person.badge);
    await at(`/people/${person.userId}`);

    await page.keyboard.press('Control+k');
    await expect(dialog(page).getByRole('combobox')).toBeFocused();
    await scanThroughPinyin(order.code, '魔');
    await at(`/production/order/detail/${order.id}`);
    await expect(page.getByRole('combobox', { name: 'Find or scan anything' })).toBeHidden();
  });

  await test.step('an inspector is not told that a badge is one', async () => {
    await demo.open(page, '/production/quality/addQuality', 'inspector');
    await expect(area.locator('.ant-table')).toBeVisible();
    await scan(person.badge);
    await expect(page.getByText('Nothing has the code that was scanned.')).toBeVisible();
    await at('/production/quality/addQuality');
  });
  expectBadgeInNoAddress();
});

test('what is typed straight after Ctrl+K is not lost, each time', async ({ page, empty }) => {
  await empty.open(page);
  await page.getByRole('button', { name: 'Find or scan anything' }).waitFor();
  for (const text of ['brands', 'shifts']) {
    await page.keyboard.press('Control+k');
    await page.keyboard.type(text);
    await expect(dialog(page).getByRole('combobox')).toHaveValue(text);
    await expect(dialog(page).getByRole('combobox')).toBeFocused();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }
});
