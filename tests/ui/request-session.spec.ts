import { expect, type Page, type Route } from '@playwright/test';
import { brands } from '@shared/catalogue/brands';
import { tools } from '@shared/crib/tools';
import { session } from '@shared/system/session';
import { minute } from '@shared/core/time';
import { test, type Factory } from '../support/browser';
import { button, dialog, fillDialog, pageArea, slot } from '../support/console';
import { givenCrib } from '../support/given';
import { addressOf, answerWith, callIn, messages, openRequests, watchRequests } from '../support/requests';

const expiryDialog = (page: Page) => page.getByRole('dialog').filter({ hasText: 'Login status expired' });
const cookie = async (page: Page, wanted: string) =>
  (await page.context().cookies()).find(({ name }) => name === wanted)?.value;

test('ten calls that fail with 401 together give one dialog, and staying pauses polling', async ({ page, empty }) => {
  const admin = await openRequests(page, empty);
  const polls = watchRequests(page, session.menu);
  await page.getByLabel('Note').fill('half a thought');
  await admin.call(session.signOut);
  const straggler = new Promise<Route>((resolve) => void page.route(addressOf(brands.list), resolve));
  const late = callIn(page, brands.list);
  await straggler;

  const outcomes = await Promise.all(Array.from({ length: 10 }, () => callIn(page, brands.options)));

  expect(outcomes.filter(({ failure }) => failure?.includes('not signed in'))).toHaveLength(10);
  await expect(page.getByRole('dialog')).toHaveCount(1);
  await expect(expiryDialog(page)).toContainText('System prompt');
  await expect(button(expiryDialog(page), 'Cancel')).toBeFocused();
  await expect(messages(page)).toHaveCount(0);

  await button(expiryDialog(page), 'Cancel').click();
  await expect(page.locator('.ant-modal')).toHaveCount(0);
  await (await straggler).continue();
  await late;
  await page.clock.fastForward(5 * minute);
  await callIn(page, session.health);
  expect(polls).toHaveLength(0);
  await expect(page.locator('.ant-modal')).toHaveCount(0);
  await expect(page.getByLabel('Note')).toHaveValue('half a thought');

  await button(page, 'Reload').click();
  await expect(expiryDialog(page)).toBeVisible();
});

test('an expired session keeps a half-filled form until the user logs in again', async ({ page, empty }) => {
  const admin = await empty.open(page, '/catalogue/brands');
  await button(pageArea(page), 'Add').first().click();
  await fillDialog(page, { 'Brand name': 'Sandvik', Contact: '555' });
  const form = page.getByRole('dialog').filter({ hasText: 'Brands: add' });
  await answerWith(page, brands.add, { code: 401 });

  await form.locator('.ant-btn-primary').last().click();
  await button(expiryDialog(page), 'Cancel').click();
  await expect(page.locator('.ant-modal-confirm')).toHaveCount(0);
  await expect(form.getByLabel('Brand name')).toHaveValue('Sandvik');

  await form.locator('.ant-btn-primary').last().click();
  await button(expiryDialog(page), 'Log in again').click();
  await button(page, 'Close the pages and sign out').click();
  await expect(page).toHaveURL(/\/login/);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect.poll(() => cookie(page, 'Admin-Token')).toBeUndefined();
  await expect.poll(async () => (await admin.attempt(session.info)).code).toBe(401);

  await test.step('a failed load of the user shows its message and goes to /login', async () => {
    await answerWith(page, session.info, { code: 500, msg: 'The directory is down' });
    await empty.open(page, '/catalogue/brands');
    await expect(messages(page)).toHaveText(['The directory is down']);
    await expect(page).toHaveURL(/\/login/);
    await expect.poll(() => cookie(page, 'Admin-Token')).toBeUndefined();
  });
});

test('only real activity refreshes the token, and a server that hangs raises the banner', async ({ page, empty }) => {
  const refreshes = watchRequests(page, session.refresh);
  await page.clock.install();
  await Promise.all([page.waitForResponse(/\/events/), empty.open(page, '/catalogue/brands')]);
  await expect(page.getByText('No brands yet')).toBeVisible();
  const press = () => page.keyboard.press('Shift');
  const banner = page.getByText('The connection to the server is lost');

  await test.step('silence raises the banner, and an answer takes it down', async () => {
    const held: Route[] = [];
    let hanging = true;
    await page.route('**/api/**', (route) => (hanging ? void held.push(route) : route.continue()));
    await press();
    await page.clock.fastForward(11 * minute);
    await expect(banner).toBeVisible();
    hanging = false;
    await Promise.allSettled(held.map((route) => route.continue()));
    await expect(banner).toBeHidden();
    expect(refreshes).toHaveLength(0);
  });

  await test.step('a key press after ten minutes refreshes once, and the expiry is kept', async () => {
    await press();
    await press();
    await expect.poll(() => cookie(page, 'Admin-Expires-In')).toBe('43200');
    expect(refreshes).toHaveLength(1);
  });

  await test.step('an answer without data changes nothing', async () => {
    const token = await cookie(page, 'Admin-Token');
    await answerWith(page, session.refresh, { code: 200 });
    await page.clock.fastForward(11 * minute);
    await Promise.all([page.waitForResponse(/auth\/refresh/), press()]);
    await expect(banner).toBeHidden();
    expect([await cookie(page, 'Admin-Token'), await cookie(page, 'Admin-Expires-In')]).toEqual([token, '43200']);
    await expect(messages(page)).toHaveCount(0);
  });
});

/** Takes one of five tools. The server books it, but its reply never arrives and twenty seconds pass. */
async function takeAndLoseReply(page: Page, factory: Factory) {
  const admin = await factory.as('admin');
  const stocked = await givenCrib(admin, (await admin.call(session.info)).user.deptId).stockedSlot({ onHand: 5 });
  const sent = watchRequests(page, tools.take);
  let lost = false;
  await page.route(addressOf(tools.take), async (route) => {
    if (lost) return route.continue();
    await route.fetch();
    lost = true;
  });
  await page.clock.install();
  await factory.open(page, '/cutlerycabinet/slots');
  await slot(page, stocked.takeSlots[0].position).first().click();
  await button(page, 'Take').click();
  await button(dialog(page), 'Take').click();
  await expect.poll(() => lost).toBe(true);
  await page.clock.fastForward(20_000);
  return { sent, onHand: async () => (await stocked.read()).onHand };
}

test('a take that times out and is retried is booked once', async ({ page, empty }) => {
  const { sent, onHand } = await takeAndLoseReply(page, empty);

  await expect(page.locator('.ant-modal')).toHaveCount(0);
  const [first] = sent.map((request) => request.headers()['idempotency-key']);
  expect(first).toBeTruthy();
  expect(sent.map((request) => request.headers()['idempotency-key'])).toEqual([first, first]);
  expect(await onHand()).toBe(4);
});

test('a write is not retried unless the server promises to book it once', async ({ page, empty }) => {
  await answerWith(page, session.health, { code: 200, data: { product: 'toolcrib', idempotency: false } });
  const { sent, onHand } = await takeAndLoseReply(page, empty);

  await expect(dialog(page)).toContainText('System interface request timed out');
  expect(sent).toHaveLength(1);
  expect(await onHand()).toBe(4);
});
