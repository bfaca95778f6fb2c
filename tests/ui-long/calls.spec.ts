import { expect, type Page } from '@playwright/test';
import { demoPassword } from '@shared/system/demo';
import { test } from '../support/browser';
import { button, choose, dialog, row, signInByForm, submitDialog } from '../support/console';
import { expectResult, openTerminal, phone, tap, tapTab } from '../support/terminal';

const shoot = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });

test('an operator calls, sees who is coming, and the call ends on a phone or in the console', async ({
  browser,
  page,
  demo,
}) => {
  const [operator, attendant] = [await browser.newPage(phone), await browser.newPage(phone)];
  await openTerminal(attendant, demo, 'attendant');
  await openTerminal(operator, demo);
  await page.goto(demo.url);
  await signInByForm(page, 'supervisor', demoPassword);
  const open = page.getByRole('region', { name: 'Calls for help' });

  await tapTab(operator, 'Calls');
  await tap(operator, 'Call for help');
  await operator.getByLabel('Name or code').fill('立加3');
  await tap(operator, /^立加3号/);
  await expect(operator.getByRole('heading', { name: '立加3号' })).toBeVisible();
  await shoot(operator, 'call');
  await operator.context().setOffline(true);
  await operator.getByLabel('A few words').fill('Tap M8 broke');
  await tap(operator, /^Tool/);
  await expectResult(operator, 'bad', 'The call did not get through');
  await operator.context().setOffline(false);
  await tap(operator, /^Tool/);
  await expectResult(operator, 'good', 'Told: 林晓梅');
  await tap(operator, /^Tool/);
  await expectResult(operator, 'good', 'Already called');

  const notice = attendant.getByRole('link', { name: '立加3号 calls: Tool' });
  await expect(notice).toBeVisible();
  await shoot(attendant, 'notice');
  await notice.tap();
  const card = attendant.getByRole('region', { name: '立加3号 Tool' });
  await expect(card).toContainText('Tap M8 broke');
  await shoot(attendant, 'answering');
  await button(card, 'On my way').tap();
  await expectResult(attendant, 'good', 'Go to 立加3号');
  await expect(operator.getByText('林晓梅 is on the way')).toBeVisible();
  await shoot(operator, 'coming');
  await button(card, 'It is solved').tap();
  await card.getByLabel('What was done').fill('Brought a new tap');
  await tap(attendant, 'End the call');
  await expect(operator.getByText('林晓梅 is on the way')).toBeHidden();

  await tap(operator, /^Fault/);
  await expectResult(operator, 'good', 'Told: 陈建国');
  await page.goto(`${demo.url}/index`);
  await expect(open.getByRole('listitem')).toHaveCount(2);
  await shoot(page, 'overview');
  await button(open, 'On my way').click();
  await expect(operator.getByText('陈建国 is on the way')).toBeVisible();
  await page.getByRole('button', { name: /unread/ }).click();
  await page
    .getByRole('button', { name: /^Call: fault/ })
    .first()
    .click();
  await expect(row(page, 'Brought a new tap')).toContainText('Resolved');
  await shoot(page, 'list');
  await button(row(page, '立加3号').first(), 'Resolve').click();
  await submitDialog(page, { 'What was done': 'Reset the drive' });
  await expect(operator.getByText('陈建国 is on the way')).toBeHidden();

  await button(page, 'Who is called').click();
  await dialog(page).getByLabel('Material: Minutes').fill('0');
  await button(dialog(page), 'OK').click();
  await expect(dialog(page).locator('.ant-form-item-explain-error, .ant-alert-error')).toBeVisible();
  await shoot(page, 'rules');
  await dialog(page).getByLabel('Material: Minutes').fill('5');
  await choose(page, dialog(page).getByLabel('Material: Called at once'), 'Planner (1)');
  await dialog(page).getByLabel('Material: Minutes').click();
  await submitDialog(page);
  await tap(operator, /^Material/);
  await expectResult(operator, 'good', /赵雅琴.*吴德胜/);
  await tap(operator, 'Withdraw');
  await expectResult(operator, 'good', 'Call withdrawn');
});
