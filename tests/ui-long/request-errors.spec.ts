import { expect } from '@playwright/test';
import { brands } from '@shared/catalogue/brands';
import { session } from '@shared/system/session';
import { test } from '../support/browser';
import { button } from '../support/console';
import {
  addressOf,
  answerWith,
  callIn,
  messages,
  notifications,
  openRequests,
  stopClock,
  watchRequests,
} from '../support/requests';

const read = brands.options;

test("the body's code decides what the caller gets and what the user sees", async ({ page, empty }) => {
  const admin = await openRequests(page, empty);
  const { id } = await admin.call(brands.add, { name: 'Sandvik', contact: '555', sort: 0 });
  const replying = async (json: object) => {
    await answerWith(page, read, json);
    return callIn(page, read);
  };

  await test.step('200 and no code give the data, 999 the whole body, and nothing shows', async () => {
    expect(await callIn(page, read)).toMatchObject({ output: [{ value: id, label: 'Sandvik' }] });
    expect(await replying({ data: [1] })).toEqual({ output: [1] });
    const body = { code: 999, msg: 'Ask first', data: [2], extra: true };
    expect(await replying(body)).toEqual({ output: body });
    await expect(messages(page).or(notifications(page))).toHaveCount(0);
  });

  await test.step('a 64-bit id keeps its digits', async () => {
    const body = '{"code":200,"data":[1234567890123456789,9007199254740991,1.5]}';
    await page.route(addressOf(read), (held) => held.fulfill({ contentType: 'application/json', body }));
    expect(await callIn(page, read)).toEqual({ output: ['1234567890123456789', 9007199254740991, 1.5] });
  });

  await test.step('400 and 500 show a message, as text, and reject', async () => {
    const { failure } = await callIn(page, brands.add, { name: '', contact: '555', sort: 0 });
    expect(failure).toContain('Brand name');
    await expect(messages(page).filter({ hasText: failure })).toBeVisible();
    expect(await replying({ code: 500, msg: '<b>Broken</b>' })).toEqual({ failure: '<b>Broken</b>' });
    await expect(messages(page).filter({ hasText: '<b>Broken</b>' })).toBeVisible();
    await expect(notifications(page)).toHaveCount(0);
  });

  await test.step('any other code shows a notification with its data as text', async () => {
    expect(await replying({ code: 601, msg: 'Short', data: '<i>Slot A1</i>' })).toEqual({ failure: 'Short' });
    await expect(notifications(page).locator('.ant-notification-notice-title')).toHaveText('Short');
    await expect(notifications(page)).toContainText('<i>Slot A1</i>');
    await replying({ code: 602, msg: 'Listed', data: { left: 2 } });
    await expect(notifications(page).filter({ hasText: 'Listed' })).toContainText('{"left":2}');
  });

  await test.step('a refusal without a message gets the default for its code', async () => {
    for (const [code, failure, place] of [
      [403, 'No permission for this operation', notifications],
      [404, 'Resource does not exist', notifications],
      [500, 'Unknown system error, please report to the administrator', messages],
    ] as const) {
      expect(await replying({ code })).toEqual({ failure });
      await expect(place(page).filter({ hasText: failure })).toBeVisible();
    }
    expect(await replying({ code: 401 })).toEqual({ failure: 'Authentication failed, cannot access system resources' });
    await expect(page.getByRole('dialog')).toContainText('Login status expired');
  });
});

test('a read that fails on the way is tried once more, and then its cause shows for five seconds', async ({
  page,
  empty,
}) => {
  await openRequests(page, empty);
  const sent = watchRequests(page, read);
  await stopClock(page);

  async function expectShown(outcome: Promise<unknown>, failure: string) {
    expect(await outcome).toEqual({ failure });
    expect(sent.splice(0)).toHaveLength(2);
    const shown = messages(page).filter({ hasText: failure });
    await expect(shown).toHaveCount(1);
    await page.clock.runFor(4500);
    await expect(shown).toBeVisible();
    await expect(shown).not.toHaveClass(/leave/);
    await page.clock.runFor(1000);
    await expect(shown.and(page.locator(':not([class*=leave])'))).toHaveCount(0);
  }

  await test.step('a second try that works shows nothing', async () => {
    await page.route(addressOf(read), (held) => held.abort(), { times: 1 });
    expect(await callIn(page, read)).toEqual({ output: [] });
    expect(sent.splice(0)).toHaveLength(2);
    await expect(messages(page)).toHaveCount(0);
  });

  await test.step('no connection', async () => {
    await page.route(addressOf(read), (held) => held.abort());
    await expectShown(callIn(page, read), 'Backend interface connection error. Check the network and the server.');
  });

  await test.step('an HTTP status', async () => {
    await page.route(addressOf(read), (held) => held.fulfill({ status: 502, body: 'Bad gateway' }));
    await expectShown(callIn(page, read), 'System interface 502 error');
  });

  await test.step('no answer in twenty seconds', async () => {
    await page.route(addressOf(read), () => {});
    const outcome = callIn(page, read);
    await expect.poll(() => sent.length).toBe(1);
    await page.clock.fastForward(19_999);
    await callIn(page, session.health);
    expect(sent).toHaveLength(1);
    await page.clock.fastForward(1);
    await expect.poll(() => sent.length).toBe(2);
    await page.clock.fastForward(20_000);
    await expectShown(outcome, 'System interface request timed out');
  });
});

test('a poll fails quietly and is marked as background, but a reload by the user is neither', async ({
  page,
  empty,
}) => {
  await openRequests(page, empty);
  const sent = watchRequests(page, session.menu);

  await answerWith(page, session.menu, { code: 500, msg: 'Poll failed' });
  await Promise.all([page.waitForResponse(/getRouters/), page.clock.fastForward(60_000)]);
  await answerWith(page, session.menu, { code: 500, msg: 'Reload failed' });
  await button(page, 'Reload').click();

  await expect(messages(page)).toHaveText(['Reload failed']);
  expect(sent.map((request) => request.headers()['x-background'])).toEqual(['1', undefined]);
});
