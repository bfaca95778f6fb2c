// What a foreman asks most. Each is answered from the home page in at most three clicks or one search.
import { expect, type Page } from '@playwright/test';
import dayjs from 'dayjs';
import { products } from '@shared/catalogue/products';
import { tools } from '@shared/crib/tools';
import { productionOrders } from '@shared/production/orders';
import { slots } from '@shared/stock/slots';
import { stores } from '@shared/stock/stores';
import { serverClock } from '@shared/system/clock';
import { toolCost } from '@shared/tooling/cost';
import { trace } from '@shared/tooling/trace';
import { test, type Factory } from '../support/browser';
import { button, dialog, openPage, pageArea } from '../support/console';
import { messagesOf } from '../support/messages';

/** The page itself counts the effort: every click, and every Enter in the search box. */
async function atHome(page: Page, demo: Factory) {
  const effort = { clicks: 0, searches: 0 };
  await page.exposeFunction('spend', (what: keyof typeof effort) => void (effort[what] += 1));
  await page.addInitScript(() => {
    const { spend } = window as unknown as { spend: (what: string) => void };
    addEventListener('pointerdown', () => spend('clicks'), true);
    addEventListener('keydown', ({ key }) => key === 'Enter' && spend('searches'), true);
  });
  const boss = await demo.open(page, '/', 'supervisor');
  await expect(page).toHaveURL(`${demo.url}/index`);
  await expect(button(page, 'Find or scan anything')).toBeVisible();

  async function search(text: string) {
    await page.keyboard.press('Control+k');
    await expect(dialog(page).getByRole('combobox')).toBeFocused();
    await page.keyboard.insertText(text);
    await page.keyboard.press('Enter');
  }
  const panel = (title: string) => pageArea(page).locator('.panel', { hasText: title }).first();
  return { boss, effort, search, panel };
}

const oneSearch = { clicks: 0, searches: 1 };
const sum = (rows: { quantity: number }[]) => rows.reduce((total, { quantity }) => total + quantity, 0);
const cellOf = (figure: number) => ({ name: figure.toLocaleString('en'), exact: true });

test.afterEach(({ page }, info) => page.screenshot({ path: info.outputPath('answer.png') }));

test('where is a Φ10 end mill', async ({ page, demo }) => {
  const { boss, effort, search, panel } = await atHome(page, demo);
  await search('D10 立铣刀');

  const [mill] = (await boss.call(products.list, { keyword: 'Φ10 立铣刀' })).rows;
  expect(mill.specification).toMatch(/^Φ10\D/);
  await expect(page).toHaveURL(`${demo.url}/catalogue/product/${mill.id}`);
  const inSlots = (await boss.call(slots.list, { productId: mill.id })).rows.filter(({ onHand }) => onHand > 0);
  const stored = (await boss.call(stores.list, { productId: mill.id })).rows;
  const places = [
    ...inSlots.map(({ cabinetName, position, onHand }) => [`${cabinetName} ${position}`, onHand] as const),
    ...[...Map.groupBy(stored, ({ placeName }) => placeName)].map(([name, piles]) => [name, sum(piles)] as const),
  ];
  expect(places).not.toEqual([]);
  const table = panel(messagesOf('en').get('productPage.where'));
  for (const [place, quantity] of places)
    await expect(table.getByRole('row', { name: place }).first().getByRole('cell', cellOf(quantity))).toBeInViewport();
  expect(effort).toEqual(oneSearch);
});

test('what does this person hold', async ({ page, demo }) => {
  const { boss, effort, search, panel } = await atHome(page, demo);
  const [{ holderId, holderName }] = (await boss.call(tools.holdings, {})).rows;
  await search(holderName);

  await expect(page).toHaveURL(`${demo.url}/people/${holderId}`);
  const held = (await boss.call(tools.holdings, { holderId })).rows;
  const table = panel(messagesOf('en').get('tool.holder.now'));
  await expect(table).toContainText(
    messagesOf('en')
      .get('tool.holder.count.inUse')
      .replace('{{count}}', `${sum(held)}`),
  );
  for (const { productName, specification, quantity } of held) {
    const lines = table.getByRole('row').filter({ hasText: `${productName} ${specification}` });
    await expect(lines.getByRole('cell', cellOf(quantity)).first()).toBeInViewport();
  }
  expect(effort).toEqual(oneSearch);
});

test('will this order be late', async ({ page, demo }) => {
  const { boss, effort, search } = await atHome(page, demo);
  const open = (await boss.call(productionOrders.list, { open: true })).rows;
  const orders = [...Map.groupBy(open, ({ verdict }) => verdict).values()].map(([order]) => order);
  expect(orders.map(({ late }) => late)).toEqual(expect.arrayContaining([true, false]));

  for (const [index, { id, code, verdict }] of orders.entries()) {
    if (index > 0) await page.goto(demo.url);
    await expect(button(page, 'Find or scan anything')).toBeVisible();
    await search(code);
    await expect(page).toHaveURL(`${demo.url}/production/order/detail/${id}`);
    const answer = messagesOf('en').get(`productionOrder.outlook.verdict.${verdict}`);
    await expect(pageArea(page).locator('.order-verdict').getByText(answer, { exact: true })).toBeInViewport();
    expect(effort).toEqual({ clicks: 0, searches: index + 1 });
  }
});

test('what did tools cost last month', async ({ page, demo }) => {
  const { boss, effort } = await atHome(page, demo);
  await openPage(page, 'Tool cost');
  await pageArea(page).getByText('Last month', { exact: true }).click();

  const month = dayjs((await boss.call(serverClock.state, {})).now).subtract(1, 'month');
  const [beginTime, endTime] = [month.startOf('month'), month.endOf('month')].map((day) => day.format('YYYY-MM-DD'));
  const { cost } = await boss.call(toolCost.person.totals, { beginTime, endTime });
  expect(cost).toBeGreaterThan(0);
  const amount = cost.toLocaleString('en', { minimumFractionDigits: 2 });
  await expect(pageArea(page).locator('.ant-table-summary').getByText(amount).last()).toBeInViewport();
  await expect(pageArea(page).getByPlaceholder('Start date')).toHaveValue(beginTime);
  expect(effort).toEqual({ clicks: 3, searches: 0 });
});

test('who got this lot', async ({ page, demo }) => {
  const { boss, effort, search } = await atHome(page, demo);
  const [delivery] = (await boss.call(trace.find, { keyword: '0' })).deliveries;
  const [{ lotCode }] = await boss.call(trace.delivery, delivery);
  await search(lotCode);

  const { shipments } = await boss.call(trace.lot, { lot: lotCode });
  expect(shipments).not.toEqual([]);
  const answer = pageArea(page).getByText(/^Shipped to /);
  await expect(answer).toBeInViewport();
  for (const [customer, lines] of Map.groupBy(shipments, (shipment) => shipment.customer))
    await expect(answer).toContainText(`${customer} × ${sum(lines).toLocaleString('en')}`);
  expect(effort).toEqual(oneSearch);
});
