import { expect } from '@playwright/test';
import { formatTime, hour } from '@shared/core/time';
import { productionOrders } from '@shared/production/orders';
import { partRequestActions } from '@shared/production/part-request-actions';
import { planning } from '@shared/production/planning';
import { routing } from '@shared/production/routing';
import { stores } from '@shared/stock/stores';
import { badges } from '@shared/system/badges';
import { button, dialog, openPage, pageArea, row } from '../support/console';
import { overrideDialog, overrideStop } from '../support/limits';
import { keysOf } from '../support/scanner';
import { test } from '../support/staff';
import { bookTrial } from '../support/trial';

const at = (hours: number) => formatTime(Date.now() + hours * hour, 'Asia/Shanghai');

test('from a proposed list through a shortage, a kit, a stopped take and its override to the comparison', async ({
  empty,
  hire,
}) => {
  test.slow();
  const admin = await empty.as('admin');
  const [sam, ada, otto] = [
    await hire('supervisor', 'Sam'),
    await hire('attendant', 'Ada'),
    await hire('operator', 'Otto'),
  ];
  const [{ code: badge }] = (await admin.call(badges.issue, { userIds: [sam.id], replace: true })).people;
  // One order has used up six inserts at ¥40 and 100 pieces each, and then six at ¥50 and 200. Of the latter, 19 are left.
  const product = { specification: 'K10' };
  const trial = await bookTrial(admin, {
    listed: false,
    old: { product },
    tried: { product: { ...product, materialCode: 'INS-2' } },
  });
  const { partId, machineId, storeroomId, triedId: productId } = trial;
  const form = { partId, customer: 'Acme', quantity: 4400, dueDate: at(200).slice(0, 10) };
  const { id } = await admin.call(partRequestActions.accept, await admin.call(partRequestActions.add, form));
  const [{ id: stepId }] = (await admin.call(routing.ofOrder, { id })).operations;
  const plan = { stepId, machineId, operatorId: otto.id, startAt: at(2), endAt: at(20), quantity: 4400 };
  await admin.call(planning.add, { orderId: id, plans: [plan] });
  const { code } = await admin.call(productionOrders.get, { id });

  const office = await sam.sitDown('/catalogue/parts');
  const need = office.locator('.order-need .ant-table-row');

  await test.step('the takes propose the brand in use, with its measured life', async () => {
    await row(office, 'Shaft').getByRole('button', { name: /^More/ }).click();
    await office.getByRole('menuitem', { name: 'Tool list', exact: true }).click();
    await button(dialog(office), 'Propose from takes').click();
    await expect(dialog(office)).toContainText('1,800');
    await button(dialog(office), 'Add to the list (1)').click();
    await expect(dialog(office).getByLabel('Pieces per edge, line 1')).toHaveValue('200');
    await button(dialog(office), 'Save').click();
    await expect(office.getByRole('dialog')).toHaveCount(0);
  });

  await test.step('4,400 pieces need 22 inserts, so 3 are short', async () => {
    await office.goto(`${empty.url}/production/order/detail/${id}`);
    await expect(need.locator('td')).toContainText(['Insert K10', '22', '19', '3']);
    await openPage(office, 'Jobs about to start');
    await expect(row(office, code)).toContainText(/Otto.*Short.*Insert K10.*× 3/);
  });

  const counter = await ada.sitDown('/cutlerycabinet/counter');
  const { scan, type } = await keysOf(counter);
  const [lines, status] = [counter.locator('.counter-lines li'), pageArea(counter).getByRole('status')];

  await test.step('the kit offers what there is, and after a delivery the rest', async () => {
    await scan('BADGE-Otto', code);
    await expect(lines).toHaveText([/Insert K10.*Shaft store.*× 19/]);
    await expect(counter.getByRole('region', { name: 'Short' })).toContainText('× 3');
    await counter.keyboard.press('Enter');
    await expect(status).toContainText('× 19');
    await admin.call(stores.receive, { storeroomId, lines: [{ productId, quantity: 20 }] });
    await expect(row(office, code)).toContainText('Partly issued');
    await scan('BADGE-Otto', code);
    await expect(lines).toHaveText([/× 3/]);
    await counter.keyboard.press('Enter');
    await expect(row(office, code)).toContainText('Issued');
  });

  await test.step("the 28th insert is beyond the allowance of 27, and takes a foreman's badge", async () => {
    await openPage(office, 'Limits');
    await button(row(office, '20%'), 'Edit').click();
    await dialog(office).getByRole('radio', { name: 'Stop' }).check();
    await button(dialog(office), 'OK').click();
    await expect(row(office, '20%')).toContainText('Stop');

    await scan('BADGE-Otto', code, 'INS-2');
    await expect(lines).toHaveText([/× 1/]);
    await type('6', '');
    await expect(overrideDialog(counter)).toContainText(
      `That makes 28 for order ${code}, which needs 22 and is allowed 27.`,
    );
    await overrideStop(counter, { badge, reason: 'Hard bar' });
    await expect(status).toContainText('× 6');
    await openPage(office, 'Limit log');
    await expect(row(office, 'Overridden')).toContainText(/Otto.*Sam.*Hard bar/);
  });

  await test.step('¥40 ÷ 100 against ¥50 ÷ 200 is ¥0.15 a piece, on 21,900 pieces a year', async () => {
    await openPage(office, 'Compare tools');
    await expect(row(office, 'Shaft')).toContainText(
      /0\.25 a piece · On the list.*0\.40 a piece.*Saves money.*3,285\.00/,
    );
    await button(row(office, 'Shaft'), 'Compare').click();
    await expect(pageArea(office).getByRole('alert').first()).toContainText('saves about ¥3,285 a year');
  });
});
