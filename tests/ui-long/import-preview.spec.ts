import { expect, type Page } from '@playwright/test';
import { userImport, users } from '@shared/system/users';
import { test } from '../support/browser';
import { button, choose, dialog } from '../support/console';
import { messagesOf } from '../support/messages';
import { seriousFindings } from '../support/page-audit';
import { fileOf, workbookOf, type Rows } from '../support/sheets';

const header = ['工号', '叫法', '岗位', '手机', '手机(备用)', '卡', '班次'];
const staff = [
  ['H001', '员工甲', '操作员', '13800000001', '13900000001', '0008123456', '白班'],
  ['H002', '员工乙', '操作员', '13800000002', '', '0008123457', '夜班'],
  ['H003', '员工丙', '仓管', '13800000003', '', '0008123458', '白班'],
];

const give = (page: Page, rows: Rows) =>
  dialog(page)
    .locator('[type=file]')
    .setInputFiles({ name: '员工名单.xlsx', mimeType: 'application/octet-stream', buffer: workbookOf(rows) });

for (const locale of ['zh-CN', 'en'] as const) {
  const messages = messagesOf(locale);
  const t = (key: string, params: Record<string, string | number> = {}) =>
    (messages.get(key) ?? key).replace(/\{\{(\w+)\}\}/g, (_, name) => String(params[name]));
  const label = (key: string) => messages.get(`user.field.${key}`) ?? t(`field.${key}`);

  test.describe(locale, () => {
    test.use({ locale });
    test.slow();

    test("a shop's own sheet is matched in the preview, stored as shown, and known the next time", async ({
      page,
      empty,
    }) => {
      const admin = await empty.open(page, '/system/user');
      const stored = async (userName: string) => (await admin.call(users.list, { userName })).rows[0];
      const control = (name: string) => dialog(page).getByLabel(name, { exact: true });
      const importing = button(dialog(page), t('kit.import.submit'));
      const outcomes = control(t('kit.import.outcomes'));
      const settled = () => expect(page.locator('.import-preview')).toHaveAttribute('aria-busy', 'false');
      async function picture(name: string) {
        await settled();
        await page.screenshot({ path: test.info().outputPath(`${name}-${locale}.png`), animations: 'disabled' });
      }

      await button(page, t('action.import')).click();
      await give(page, [['员工名单'], header, ...staff]);

      await test.step('nothing can be imported while a column is missing or in doubt', async () => {
        await picture('open');
        await expect(importing).toBeDisabled();
        await button(dialog(page), 'D 手机').click();
        await settled();
        await choose(page, control(t('kit.import.columnOf', { field: label('nickName') })), 'B 叫法');
        await expect(outcomes).toContainText(`${t('kit.import.outcome.added')} 3H001 员工甲`);
      });

      await test.step('a column is matched by hand, and a missing one gets one value', async () => {
        await choose(page, control(t('kit.import.readAsOf', { column: 'F 卡' })), label('badge'));
        await choose(page, control(t('kit.import.addValue')), label('deptName'));
        await control(t('kit.import.oneValueOf', { field: label('deptName') })).fill('CNC一车间');
        await expect(outcomes).toContainText('CNC一车间');
        await picture('matched');
        expect(await seriousFindings(page, '.dialog')).toEqual([]);
      });

      await test.step('a changed answer is previewed before it can be imported, and proposals need no click', async () => {
        const held = Promise.withResolvers<void>();
        await page.route('**/preview', (route) => held.promise.then(() => route.continue()), { times: 1 });
        await choose(page, control(t('excel.question.role', { title: '仓管' })), t('excel.question.noRole'));
        await expect(importing).toBeDisabled();
        held.resolve();
        expect(await stored('H001')).toBeUndefined();
        await importing.click();
        await expect(page.getByRole('dialog')).toHaveCount(0);
        expect([await stored('H001'), await stored('H003')]).toMatchObject([
          {
            nickName: '员工甲',
            deptName: 'CNC一车间',
            phonenumber: '13800000001',
            badge: '0008123456',
            roleNames: expect.stringMatching(/\w/),
          },
          { badge: '0008123458', roleNames: '' },
        ]);
      });

      await test.step('the next file is matched from memory, which can be set aside', async () => {
        await page.reload();
        await button(page, t('action.import')).click();
        await give(page, [header, staff[0], staff[1].with(1, '员工戊'), ['H004', '员工丁', '操作员', '123']]);
        await expect(dialog(page)).toContainText(t('kit.import.remembered'));
        await expect(outcomes).toContainText(`${t('kit.import.outcome.left')} 1H002`);
        await expect(page.locator('.import-wrong')).toHaveText('123');
        await picture('remembered');
        await importing.click();
        await expect(dialog(page)).toHaveAccessibleName(t('kit.import.failed'));
        await button(dialog(page), t('kit.import.backToPreview')).click();
        await button(dialog(page), t('kit.import.forget')).click();
        await expect(dialog(page)).toContainText(t('kit.import.lacking', { field: label('nickName') }));
      });

      await test.step("a colleague's import in between renews the preview, and stores nothing unseen", async () => {
        const rows = [
          ['工号', '姓名'],
          ['H005', '员工己'],
          ['H006', '员工庚'],
        ];
        await give(page, rows);
        await expect(outcomes).toContainText(`${t('kit.import.outcome.added')} 2`);
        await admin.call(userImport.upload, { file: fileOf(rows.slice(0, 2)) });
        await importing.click();
        await expect(dialog(page)).toContainText(t('excel.error.outdated'));
        await expect(outcomes).toContainText(`${t('kit.import.outcome.added')} 1H006`);
        expect(await stored('H006')).toBeUndefined();
      });
    });
  });
}
