import { expect, type Page } from '@playwright/test';
import { formatTime, hour } from '@shared/core/time';
import { machines } from '@shared/plant/machines';
import { dimensions } from '@shared/production/dimensions';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { session } from '@shared/system/session';
import { button, dialog, fillDialog, pageArea, row, submitDialog } from '../support/console';
import { axeFindings, sidewaysScrolling } from '../support/page-audit';
import { test } from '../support/staff';

const at = (hours: number) => formatTime(Date.now() + hours * hour, 'Asia/Shanghai');
const view = (page: Page, name: string | RegExp) => pageArea(page).getByRole('tab', { name });
const box = (page: Page, label: string) => dialog(page).getByLabel(label, { exact: true });

async function enter(page: Page, ...texts: string[]) {
  for (const text of texts) await page.keyboard.type(`${text}\n`);
}

/** With the pointer off the buttons, which are paler under it. */
async function expectAccessible(page: Page) {
  await page.mouse.move(0, 0);
  await expect.poll(() => axeFindings(page)).toEqual([]);
}

test('a first piece fails, passes by concession and prints, and only inspected pieces go on', async ({
  empty,
  hire,
}) => {
  test.slow();
  const admin = await empty.as('admin');
  const [otto, ines] = [await hire('operator', 'Otto'), await hire('inspector', 'Ines')];
  const inspector = await ines.sitDown('/production/quality/addQuality');
  await expect(pageArea(inspector).getByRole('tab')).toHaveCount(3);

  const orgId = (await admin.call(session.info, {})).user.deptId;
  const operations = [{ name: 'Turn', firstPiece: true, inspected: true }, { name: 'Mill' }];
  const { id: partId } = await admin.call(parts.add, { name: 'Shaft', drawingNumber: 'D-1', operations });
  const { id: machineId } = await admin.call(machines.add, { code: 'L1', name: 'Lathe', orgId });
  const demand = { partId, customer: 'Acme', quantity: 50, dueDate: at(96).slice(0, 10) };
  const order = await admin.call(partRequestActions.accept, await admin.call(partRequestActions.add, demand));
  const plan = { machineId, operatorId: otto.id, startAt: at(-2), endAt: at(6), quantity: 50 };
  const { steps } = await admin.call(productionPlans.sheet, order);
  await admin.call(planning.add, { orderId: order.id, plans: steps.map(({ id }) => ({ ...plan, stepId: id })) });

  // The operator is refused, and asks from the same form.
  const operator = await otto.sitDown('/production/output');
  const card = (name: string) => operator.getByRole('listitem', { name: `Shaft · ${name}` });
  await expect(card('Turn')).toContainText('Not checked');
  await button(card('Turn'), 'Report output').click();
  await fillDialog(operator, { Good: 20 });
  await button(dialog(operator), 'Report output').click();
  await expect(dialog(operator)).toContainText('needs a first-piece check on Lathe');
  await button(dialog(operator), 'Ask for the check').click();
  await expect(dialog(operator)).toContainText('Awaits the inspector');

  // The inspector follows the badge, and lists what to measure from the check itself.
  await inspector.getByRole('button', { name: 'Reminders: 1 waiting' }).click();
  await inspector.getByRole('menuitem', { name: /First pieces to check/ }).click();
  await expect(row(inspector, 'Lathe')).toContainText('Otto');
  await button(row(inspector, 'Lathe'), 'Check').click();
  await button(dialog(inspector), 'List what to measure').click();
  await box(inspector, 'Dimension, line 1').click();
  await enter(inspector, 'Diameter', 'Φ25 +0.021', 'mm', 'Micrometer', 'Thread', 'M8-6H', '', 'Plug gauge');
  await enter(inspector, 'Roughness', 'Ra≤1.6', 'μm', '');
  await expect(dialog(inspector)).toContainText('One deviation is missing');
  await button(dialog(inspector), 'OK').click();
  await expect(dialog(inspector)).toContainText('Turn, Diameter: “Φ25 +0.021”');
  await fillDialog(inspector, { 'Tolerance, line 1': 'Φ25 ＋0.021/0' });
  await expect(dialog(inspector)).toContainText('25.000 ~ 25.021');
  await expectAccessible(inspector);
  await submitDialog(inspector);
  expect((await admin.call(dimensions.ofPart, { id: partId })).operations[0].dimensions).toHaveLength(3);

  const outcome = dialog(inspector).locator('.check-outcome');
  await box(inspector, 'Diameter').fill('25.021');
  await expect(dialog(inspector).getByLabel('Within tolerance')).toBeVisible();
  await box(inspector, 'Diameter').fill('25.03');
  await expect(outcome).toContainText('Failed');
  await submitDialog(inspector);
  await expect(dialog(operator).getByRole('group', { name: 'First pieces' })).toContainText('Failed');

  // The second try, unasked and by the keyboard alone, at a digital gauge's pace.
  await button(pageArea(inspector), 'Check unasked').first().click();
  await fillDialog(inspector, { 'Choose the order, operation and machine': { choose: 'Lathe' } });
  await expect(box(inspector, 'Diameter')).toBeFocused();
  await enter(inspector, '25.022', ' ', '1.6');
  await expect(button(dialog(inspector), 'Record')).toBeFocused();
  await dialog(inspector).getByText('Pass it all the same').click();
  await fillDialog(inspector, { Concession: 'Ground afterwards' });
  await expect(outcome).toContainText('Concession');
  await expectAccessible(inspector);
  await submitDialog(inspector);

  await view(inspector, 'Check history').click();
  await expect(row(inspector)).toHaveText([/Concession/, /Failed/]);
  expect(await sidewaysScrolling(inspector)).toEqual([]);
  await button(row(inspector, 'Concession'), 'View and print').click();
  await expect(dialog(inspector)).toContainText('25.022 ✗');
  await inspector.emulateMedia({ media: 'print' });
  await expect(inspector.locator('.sheet-printed')).toBeVisible();
  await expect(inspector.locator('.sheet-printed')).toContainText(/Result: Concession.*Ground afterwards/);
  await inspector.emulateMedia({ media: 'screen' });
  await dialog(inspector).locator('.ant-modal-footer').getByRole('button').first().click();

  // What the operator had typed is still there.
  await expect(dialog(operator)).toContainText('Concession');
  await submitDialog(operator);
  await button(card('Mill'), 'Report output').click();
  await expect(dialog(operator)).toContainText('20 more await inspection or rework');
  await button(dialog(operator), 'Cancel').click();

  await view(inspector, 'Between operations (1)').click();
  await button(row(inspector, 'Turn'), 'Inspect').click();
  await button(dialog(inspector), 'Another piece').click();
  await fillDialog(inspector, { 'Diameter, Piece 1': '25.01', 'Diameter, Piece 2': '24.9' });
  await expect(dialog(inspector)).toContainText('Pieces out of tolerance that would be accepted: 1');
  await fillDialog(inspector, { Rework: 2, Scrap: 1, 'Defect reasons': { choose: 'Burr' } });
  await box(inspector, 'Note').click();
  await submitDialog(inspector);
  await expect(button(row(inspector, 'Turn'), 'Finish rework')).toBeVisible();

  await button(card('Mill'), 'Report output').click();
  await expect(dialog(operator)).toContainText('Waiting from “Turn”: 17');
  await submitDialog(operator, { Good: 17 });

  await inspector.goto(`${empty.url}/production/order/detail/${order.id}`);
  await expect(pageArea(inspector).locator('.order-stages')).toContainText(/1\. Turn20.*2 in rework.*1 scrap/);
  await expect(row(inspector, 'In process')).toContainText('Partly passed');
  await expect(pageArea(inspector).locator('.order-timeline')).toContainText('First piece of Turn on Lathe: Failed');
});
