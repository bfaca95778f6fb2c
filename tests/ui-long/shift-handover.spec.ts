import { expect, type Page } from '@playwright/test';
import { tools } from '@shared/crib/tools';
import { pairedDevices, pins } from '@shared/system/pairing';
import { configuration } from '@shared/system/configuration';
import { session } from '@shared/system/session';
import { pageArea } from '../support/console';
import { givenCrib } from '../support/given';
import { axeFindings } from '../support/page-audit';
import { keysOf } from '../support/scanner';
import { test as staffed, type Colleague } from '../support/staff';

interface Shifts {
  gina: Colleague;
  otto: Colleague;
  probeCode: string;
  /** How many pieces Gina and Otto hold. */
  held: () => Promise<number[]>;
}

/** Gina holds two end mills from K-1/A1, and a marked probe. */
const test = staffed.extend<{ shifts: Shifts }>({
  async shifts({ empty, hire }, use) {
    const admin = await empty.as('admin');
    const given = givenCrib(admin, (await admin.call(session.info, {})).user.deptId);
    const mill = await given.stockedSlot({ cabinet: { serialNumber: 'K-1' } });
    const probe = await given.stockedSlot({ product: { productName: 'Probe', marked: true } });
    const [gina, otto] = [await hire('operator', 'Gina'), await hire('operator', 'Otto')];
    await gina.call(tools.take, { slotId: mill.slotId, quantity: 2 });
    const [{ code: probeCode }] = (await gina.call(tools.take, { slotId: probe.slotId, quantity: 1 })).tools;
    const piecesOf = async (person: Colleague) =>
      (await person.call(tools.mine, {})).reduce((total, { quantity }) => total + quantity, 0);
    await use({ gina, otto, probeCode, held: () => Promise.all([gina, otto].map(piecesOf)) });
  },
});

const partsOf = (page: Page) => ({
  heading: page.locator('.counter-head h2'),
  lines: page.locator('.counter-lines li'),
  status: page.locator('.counter').getByRole('status'),
  alert: page.locator('.counter').getByRole('alert'),
});

test('tools go to the next shift by two badges, and never by a badge that only means the next person', async ({
  hire,
  shifts: { probeCode, held },
}) => {
  const page = await (await hire('attendant', 'Ada')).sitDown('/cutlerycabinet/counter');
  const { scan } = await keysOf(page);
  const { heading, lines, status, alert } = partsOf(page);
  const press = (key: string) => page.keyboard.press(key);
  await expect(page.getByLabel('Scan field')).toBeFocused();

  await test.step('two badges and Enter alone hand nothing over', async () => {
    await scan('BADGE-Gina', 'BADGE-Otto', '');
    await expect(heading).toHaveText('Otto');
    await press('F5');
    await expect(alert).toContainText('Otto has no tool');
  });

  await test.step('nor does someone who walks up to a begun handover, and scans a slot', async () => {
    await scan('BADGE-Gina');
    await press('F5');
    await expect(lines).toHaveCount(2);
    await scan('BADGE-Otto', 'K-1/A1', '');
    await expect(alert).toContainText('Nothing is handed over yet');
    await scan('BADGE-Otto', 'BADGE-Ada', '');
    await expect(heading).toHaveText('Ada');
    expect(await held()).toEqual([3, 0]);
  });

  await test.step("a scanned piece goes alone, and the giver's badge confirms", async () => {
    await scan('BADGE-Gina');
    await press('F5');
    await scan(probeCode, 'BADGE-Otto');
    await expect(status).toContainText('To hand these to Otto');
    await expect(lines).toHaveText([/Probe/]);
    await scan('BADGE-Gina');
    await expect(status).toContainText('Handed to Otto: Probe');
    expect(await held()).toEqual([2, 1]);
  });

  await test.step('all that is held goes by default, and Enter confirms', async () => {
    await scan('BADGE-Gina');
    await press('F5');
    await scan('BADGE-Otto');
    await expect(status).toContainText('To hand these to Otto');
    await page.screenshot({ path: test.info().outputPath('handover.png') });
    expect(await axeFindings(page)).toEqual([]);
    await press('Enter');
    await expect(status).toContainText('× 2');
    await expect(heading).toHaveText('Nobody yet');
    expect(await held()).toEqual([0, 3]);
  });
});

test('at a self-service counter the receiver proves who they are, and takes over or declines', async ({
  page,
  empty,
  shifts: { gina, otto, held },
}) => {
  const admin = await empty.as('admin');
  for (const { id } of [gina, otto]) await admin.call(pins.reset, { userId: id, pin: '2468' });
  const [idle] = (await admin.call(configuration.list, { configKey: 'cutter.counter.idleSeconds' })).rows;
  await admin.call(configuration.edit, { ...idle, configValue: '120' });
  await page.goto(`${empty.url}/counter`);
  await expect(page.locator('.pairing-code')).toHaveText(/\d/);
  const pairingSecret = await page.locator('.pairing-code').innerText();
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret, name: 'Door', orgId: 1 });
  await expect(page.getByLabel('Scan your badge')).toBeFocused();
  const { scan, type } = await keysOf(page);
  const { heading, lines, status, alert } = partsOf(page);

  async function signIn(name: string, enter = type) {
    await scan(`BADGE-${name}`);
    await expect(page.getByLabel('Type your PIN')).toBeFocused();
    await enter('2468');
    await expect(heading).toContainText(name);
    await expect(page.getByLabel('Scan field')).toBeFocused();
  }
  async function offerToOtto(enter = type) {
    await signIn('Gina');
    await page.keyboard.press('F5');
    await expect(lines).toHaveCount(2);
    await signIn('Otto', enter);
    await expect(status).toContainText('Gina is handing you these tools');
  }

  await offerToOtto(scan);
  await scan('K-1/A1');
  await expect(alert).toContainText('The tools stay with Gina');
  await expect(lines).toHaveText([/^Take/]);
  expect(await held()).toEqual([3, 0]);

  await offerToOtto();
  await page.screenshot({ path: test.info().outputPath('take-over.png') });
  await page.keyboard.press('Enter');
  await expect(status).toContainText('Handed to Otto');
  expect(await held()).toEqual([0, 3]);
});

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' });

  test("the counter's green banner shows its text without scrolling", async ({ page, empty, shifts: { held } }) => {
    await empty.open(page, '/cutlerycabinet/counter');
    await expect(pageArea(page).getByLabel('扫描框')).toBeFocused();
    const { scan } = await keysOf(page);
    await scan('BADGE-Gina');
    await page.keyboard.press('F5');
    await scan('BADGE-Otto');
    await expect(partsOf(page).status).toContainText('交给Otto');
    await page.screenshot({ path: test.info().outputPath('handover-zh.png') });
    await page.keyboard.press('Enter');
    await expect.poll(held).toEqual([0, 3]);

    const text = page.locator('.counter-outcome[data-tone=success] > div');
    await expect(text).toContainText('已交给');
    expect(
      await text.evaluate((box) => [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth]),
    ).toEqual([0, 0]);
    await page.screenshot({ path: test.info().outputPath('banner-zh.png') });
  });
});
