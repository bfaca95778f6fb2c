import { expect, type Page } from '@playwright/test';
import { staticRoutes } from '@renderer/app/static-routes';
import { test } from '../support/browser';
import { button, openMenu, pageArea, signInByForm } from '../support/console';

const path = (page: Page) => page.url().replace(/^http:\/\/[^/]+/, '');
const expectAt = (page: Page, expected: string) => expect.poll(() => path(page)).toBe(expected);

test('without a token only the open paths show, and signing in leads to where the user was going', async ({
  page,
  empty,
}) => {
  for (const open of ['/login', '/bind', '/register']) {
    await page.goto(empty.url + open);
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    expect(path(page)).toBe(open);
  }
  await page.goto(`${empty.url}/auth-redirect?redirect=/bind`);
  await expectAt(page, '/bind');

  const wanted = '/stock/ledger?action=take&beginTime=2026-01-01#top';
  await page.goto(empty.url + wanted);
  await expectAt(page, `/login?redirect=${encodeURIComponent(wanted)}`);
  await signInByForm(page, 'admin', 'demo1234');
  await expectAt(page, wanted);

  await test.step('a signed-in user who opens /login goes home', async () => {
    await page.goto(`${empty.url}/login`);
    await expectAt(page, '/index');
  });

  await test.step('a redirect never leaves the app', async () => {
    const elsewhere = `127.0.0.2:${new URL(empty.url).port}`;
    for (const link of [
      `/login?redirect=//${elsewhere}`,
      `/auth-redirect?redirect=http://${elsewhere}`,
      `/login?redirect=/%5C${elsewhere}`,
    ]) {
      await page.goto(empty.url + link);
      await expect(page).toHaveURL(`${empty.url}/index`);
    }
  });

  await test.step('logging out asks first, and ends the token', async () => {
    await button(page, 'admin').click();
    await page.getByRole('menuitem', { name: 'Log out' }).click();
    await expect(page.getByRole('dialog')).toContainText('Are you sure to log out of the system?');
    await button(page, 'OK').click();
    await expect(page).toHaveURL(/\/login/);
    await expect
      .poll(async () => (await page.context().cookies()).map(({ name }) => name))
      .not.toContain('Admin-Token');
  });
});

test('an unknown path is /404, an id must be digits, and a built-in page without its permission is /401', async ({
  page,
  demo,
}) => {
  await demo.open(page, '/no/such/page');
  await expectAt(page, '/404');
  await button(page, 'Back to the home page').click();
  await expectAt(page, '/index');

  for (const { path: pattern } of staticRoutes.filter((route) => route.path.includes(':'))) {
    await page.goto(demo.url + pattern.replace(/:\w+/, '1a'));
    await expectAt(page, '/404');
  }

  await demo.open(page, '/job/log', 'operator');
  await expectAt(page, '/401');
  await expect(page.getByText('You may not open this page')).toBeVisible();
  await page.goto(`${demo.url}/catalogue/brands`);
  await expectAt(page, '/401');
  await page.goto(demo.url);
  await expectAt(page, '/index');

  // Someone with no part in production has no root path.
  await demo.open(page, '/', 'attendant');
  await expectAt(page, '/cutlerycabinet/index');
});

test("the server's menu decides the routes, the sidebar and the home page", async ({ page, empty }) => {
  const entry = (at, component, title, more = {}, meta = {}) => ({
    path: at,
    component,
    hidden: false,
    meta: { title, icon: '', ...meta },
    ...more,
  });
  const brands = 'crib/brands/index';
  const data = [
    { path: '/', component: 'Layout', hidden: false, children: [entry('index', 'crib/dashboard/index', 'Overview')] },
    entry('/a', 'Layout', 'Outer', {
      children: [
        entry('b', 'ParentView', 'Inner', {
          children: [entry('deep', brands, 'Deep'), entry('brief', brands, 'Brief', {}, { noCache: true })],
        }),
        entry('secret', brands, 'Secret', { hidden: true }),
        entry('pinned', brands, 'Pinned', { query: '{"name":"Sharp"}' }, { affix: true }),
        entry('theirs', 'their/own/page', 'Theirs'),
        entry('untitled', brands, '', { hidden: true }),
      ],
    }),
    entry(`${empty.url}/api/health`, 'Layout', 'Manual'),
  ];
  await page.route('**/getRouters', (route) => route.fulfill({ json: { code: 200, data } }));
  await page.route('**/getRemindTotal', (route) =>
    route.fulfill({ json: { code: 200, data: { djdQty: 0, djhQty: 0, dzjQty: 0, drkQty: 0 } } }),
  );
  const tabs = page.getByRole('navigation', { name: 'Open pages' });
  const nameFilter = pageArea(page).getByLabel('Brand name', { exact: true }).first();

  await empty.open(page);
  await expectAt(page, '/index');
  await expect(tabs.getByRole('button')).toHaveText(['Overview', 'Pinned']);

  await test.step('a third-level page keeps its state, and a noCache one does not', async () => {
    for (const title of ['Deep', 'Brief']) {
      await openMenu(page, 'Outer', 'Inner', title);
      await expectAt(page, `/a/b/${title.toLowerCase()}`);
      await expect(nameFilter).toHaveValue('');
      await nameFilter.fill('typed');
    }
    await button(tabs, 'Deep').click();
    await expect(page.locator('.ant-breadcrumb')).toHaveText(/Outer.*Inner.*Deep/);
    await expect(nameFilter).toHaveValue('typed');
    await button(tabs, 'Brief').click();
    await expect(nameFilter).toHaveValue('');
  });

  await test.step("an entry's query, a page that we do not ship, and an external link", async () => {
    await openMenu(page, 'Outer', 'Pinned');
    await expect(nameFilter).toHaveValue('Sharp');
    await openMenu(page, 'Outer', 'Theirs');
    await expect(pageArea(page)).toContainText('This page is not available in the desktop client');
    const [opened] = await Promise.all([page.context().waitForEvent('page'), openMenu(page, 'Manual')]);
    await expect(opened).toHaveURL(`${empty.url}/api/health`);
  });

  await test.step('a hidden page has a route but no entry', async () => {
    await page.goto(`${empty.url}/a/secret/`);
    await expect(button(tabs, 'Secret')).toBeVisible();
    await openMenu(page, 'Outer');
    await expect(page.getByRole('menuitem', { name: 'Theirs' })).toBeVisible();
    await expect(page.getByRole('menuitem', { name: 'Secret' })).toHaveCount(0);
    await page.goto(`${empty.url}/a/untitled`);
    await expect(button(tabs, 'no-name')).toBeVisible();
  });
});
