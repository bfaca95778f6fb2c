import { expect } from '@playwright/test';
import { formatTime, hour } from '@shared/core/time';
import { movements } from '@shared/crib/movements';
import { machines } from '@shared/plant/machines';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { pairedDevices } from '@shared/system/pairing';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { charges } from '@shared/tooling/charges';
import { test, type Factory } from '../support/browser';
import { button, dialog, pageArea, row, slot } from '../support/console';
import { givenCrib } from '../support/given';
import { listTools } from '../support/tool-lists';

/** The demo's operator also runs two jobs that both list a drill. Only the second lists a tap. */
async function twoMoreJobs(demo: Factory) {
  const admin = await demo.as('admin');
  const [{ userId: operatorId, deptId: orgId }] = (await admin.call(users.list, { userName: 'operator' })).rows;
  const given = givenCrib(admin, (await admin.call(session.info, {})).user.deptId);
  const stocked = (productName: string, serialNumber: string) =>
    given.stockedSlot({ onHand: 12, product: { productName }, cabinet: { serialNumber } });
  const [drill, tap] = [await stocked('Drill', 'K-1'), await stocked('Tap', 'K-2')];
  const at = (hours: number) => formatTime(Date.now() + hours * hour, 'Asia/Shanghai');
  for (const [index, name] of ['Bracket', 'Cover'].entries()) {
    const part = await admin.call(parts.add, { name, drawingNumber: name, operations: [{ name: 'Milling' }] });
    await listTools(
      { admin },
      part.id,
      [drill, tap].slice(0, index + 1).map(({ productId }) => ({ productId })),
    );
    const demand = { partId: part.id, customer: 'Acme', quantity: 100, dueDate: at(99).slice(0, 10), orgId };
    const { id: orderId } = await admin.call(
      partRequestActions.accept,
      await admin.call(partRequestActions.add, demand),
    );
    const { id: machineId } = await admin.call(machines.add, { name: `Mill ${index + 1}`, code: `M${index}`, orgId });
    const stepId = (await admin.call(productionPlans.sheet, { id: orderId })).steps[0].id;
    const plan = { stepId, machineId, operatorId, quantity: 100, startAt: at(-1 - index), endAt: at(6) };
    await admin.call(planning.add, { orderId, plans: [plan] });
  }
  const booked = async ({ productId }) =>
    (await admin.call(movements.list, { productId, action: 'take' })).rows
      .map(({ quantity, machineName, orderId }) => `${quantity} ${orderId ? machineName : 'no job'}`)
      .toReversed();
  return { admin, drill, tap, booked };
}

test('the counter asks which job a tool is for, and a take without one is assigned later', async ({ page, demo }) => {
  const shot = (name: string) =>
    page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  const { admin, drill, tap, booked } = await twoMoreJobs(demo);
  const { keyboard } = page;
  const scan = (...texts: string[]) => keyboard.type(texts.map((text) => `${text}\n`).join(''));
  const [status, chosen] = [
    page.locator('.counter').getByRole('status'),
    page.locator('.job-keys [aria-pressed=true]'),
  ];

  await test.step('one booking has lines for different jobs', async () => {
    await demo.open(page, '/cutlerycabinet/counter', 'attendant');
    await expect(page.getByLabel('Scan field')).toBeFocused();
    await scan('B1004', 'K-1/A1', 'K-2/A1');
    await expect(chosen).toHaveText([/Mill 2/]);
    await expect(status).toContainText('Several jobs use this tool');
    await shot('question');
    await scan('');
    await expect(page.locator('.counter').getByRole('alert')).toContainText('which job');
    await keyboard.press('F6');
    await expect(chosen).toHaveText([/Mill 1/, /Mill 2/]);
    await scan('K-1/A1');
    await keyboard.press('F9');
    await expect(chosen).toHaveText([/Mill 1/, /Mill 2/, /No job/]);
    await scan('');
    await expect.poll(() => booked(drill)).toEqual(['1 Mill 1', '1 no job']);
    expect(await booked(tap)).toEqual(['1 Mill 2']);
  });

  await test.step("the cabinet's take dialog asks too", async () => {
    await demo.open(page, `/cutlerycabinet/slots?cabinetId=${drill.cabinet.id}`, 'operator');
    await slot(page, 'A1').first().click();
    await button(page, 'Take').click();
    await expect(dialog(page)).toContainText('Which job is it for?');
    await expect(button(dialog(page), 'Take')).toBeDisabled();
    await shot('dialog');
    await keyboard.press('F7');
    await expect(chosen).toHaveText([/Mill 2/]);
    await button(dialog(page), 'Take').click();
    await expect.poll(async () => (await booked(drill)).at(2)).toBe('1 Mill 2');
  });

  await test.step('the supervisor assigns what is left', async () => {
    await demo.open(page, '/reports/cost/unassigned', 'supervisor');
    await expect(row(page, 'Drill')).toContainText('Several fit');
    await shot('unassigned');
    await button(row(page, 'Drill'), 'Assign').click();
    await dialog(page).getByRole('button', { name: /Cover/ }).click();
    await shot('assign');
    await button(dialog(page), 'Assign').click();
    await expect(row(page, 'Drill')).toHaveCount(0);
    expect(await booked(drill)).toEqual(['1 Mill 1', '1 Mill 2', '1 Mill 2']);

    const { rows } = await admin.call(charges.list, { state: 'booked', productId: tap.productId });
    await admin.call(charges.unassign, { id: rows[0].id });
    await row(page, 'Tap').getByRole('checkbox').check();
    await button(pageArea(page), 'Accept the likely job (1)').click();
    await button(dialog(page), 'Accept the likely job (1)').click();
    await expect(row(page, 'Tap')).toHaveCount(0);
    await page.getByRole('tab', { name: 'Assigned later' }).click();
    await expect(row(page, 'Tap')).toContainText('陈建国');
    await shot('assigned');
  });

  await test.step('the self-service counter asks alike', async () => {
    await page.context().clearCookies();
    await page.goto(`${demo.url}/counter`);
    await expect(page.locator('.pairing-code')).toHaveText(/\d/);
    const pairingSecret = await page.locator('.pairing-code').innerText();
    await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret, name: 'Night counter', orgId: 1 });
    for (const [prompt, text] of [
      ['Scan your badge', 'B1004'],
      ['Type your PIN', '1234'],
      ['Scan field', 'K-1/A1'],
    ]) {
      await expect(page.getByLabel(prompt)).toBeFocused();
      await scan(text);
    }
    await expect(status).toContainText('Several jobs use this tool');
    await shot('self-service');
    await keyboard.press('F6');
    await scan('');
    await expect.poll(async () => (await booked(drill)).at(3)).toBe('1 Mill 1');
  });
});
