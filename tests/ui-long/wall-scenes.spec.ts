import { expect, type Page } from '@playwright/test';
import { wall } from '@shared/boards/wall';
import { wallPath } from '@shared/boards/wall-path';
import { wallScenes } from '@shared/boards/wall-scenes';
import { day, formatDate, formatTime, hour } from '@shared/core/time';
import { downtimes } from '@shared/plant/downtime';
import { faultReason } from '@shared/plant/machine-states';
import { machines } from '@shared/plant/machines';
import { calls } from '@shared/production/calls';
import { jobRuns } from '@shared/production/job-runs';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { pairedDevices } from '@shared/system/pairing';
import { test, type Factory } from '../support/browser';
import type { Client } from '../support/client';
import { button, choose, dialog, submitDialog } from '../support/console';
import { inDatabase } from '../support/server-process';
import { expectSound, openOnTelevision, screens } from '../support/wall';

const fullHd = [screens[1]];

/** Fills the demo up to 60 machines, in every state, with 25 more late orders. Resolves to the new machines. */
async function fillShop(admin: Client, factory: Factory) {
  const { orgId, timeZone, production } = await admin.call(wall, {});
  const at = (hours: number) => formatTime(Date.now() + hours * hour, timeZone);
  const part = await admin.call(parts.add, {
    name: 'Hydraulic manifold block, left hand 液压集成阀块（左）',
    drawingNumber: 'HM-200',
    operations: [{ name: 'Mill' }],
  });
  const otherReason = (await admin.call(jobRuns.stopReasons)).find(({ isFault }) => !isFault).value;
  const names = ['VMC ', '数控车床', 'Five-axis machining centre '];
  const ids: number[] = [];
  for (let count = production.machineCount + 1; count <= 60; count += 1) {
    const name = `${names[count % 10 === 0 ? 2 : count % 2]}${count}`;
    const { id: machineId } = await admin.call(machines.add, { code: `X-${count}`, name, orgId });
    const turn = ids.push(machineId);
    if (turn === 30 || turn === 31)
      await admin.call(jobRuns.stop, { machineId, reason: turn === 30 ? faultReason : otherReason });
    if (turn === 32) await admin.call(downtimes.add, { machineId, endAt: at(5), reason: 'Spindle' });
    if (turn > 25) continue;

    const form = { partId: part.id, quantity: 1200, dueDate: formatDate(Date.now() + day, timeZone) };
    const { id: orderId } = await admin.call(partRequestActions.accept, await admin.call(partRequestActions.add, form));
    const [step] = inDatabase(factory.file, 'select id from orderStep where orderId = ?', orderId);
    const plan = {
      stepId: Number(step.id),
      machineId,
      quantity: 1200,
      startAt: at(-3),
      endAt: at(turn === 1 ? -1 : 5),
    };
    const [planId] = (await admin.call(planning.add, { orderId, plans: [plan] })).ids;
    if (turn > 6) await admin.call(turn % 5 === 0 ? jobRuns.setUp : jobRuns.start, { planId });
  }
  const past = formatDate(Date.now() - 12 * day, timeZone);
  inDatabase(factory.file, 'update productionOrder set dueDate = ? where partId = ?', past, part.id);
  return ids;
}

/** Runs in the page. Holds back the scenes' timers, which are the only long ones that repeat without asking the server. */
function holdScenes() {
  const repeat = window.setInterval;
  window.setInterval = ((run, wait) =>
    repeat(run, [10_000, 15_000, 20_000].includes(wait) ? 3_600_000 : wait)) as typeof repeat;
}

async function expectScenesSound(page: Page, name: string, sizes = screens) {
  for (const scene of wallScenes) {
    await page.locator(`[data-turn=${scene}]`).dispatchEvent('click');
    await expect(page.locator('.wall-scene')).toHaveAttribute('data-scene', scene);
    if (scene === 'tools') await expect(page.locator('[data-group]')).toHaveCount(3);
    await expectSound(page, `${scene}-${name}`, sizes);
  }
}

for (const locale of ['zh-CN', 'en']) {
  test.describe(locale, () => {
    test.use({ locale });
    test.setTimeout(300_000);

    test('no text is under 36 px, clipped or overlapping in any scene, with 60 machines and with calls', async ({
      page,
      demo,
    }) => {
      await page.addInitScript(holdScenes);
      const admin = await demo.as('admin');
      const { token } = await admin.call(pairedDevices.pairOwn, { name: 'Hall', orgId: 1 });
      await page.context().addCookies([{ name: 'Device-Token-screen', value: token, url: demo.url }]);
      await page.goto(`${demo.url}/bind`);
      for (const { id } of (await admin.call(wall, {})).calls) await admin.call(calls.resolve, { id });
      await expect(page.locator('.wall-calls')).toHaveCount(0);
      await expectScenesSound(page, `demo-${locale}`, fullHd);

      const ids = await fillShop(admin, demo);
      const first = await admin.call(calls.raise, { machineId: ids[29], kind: 'fault' });
      await expect(page.locator('.wall-calls li')).toHaveCount(1);
      await expectScenesSound(page, `call-${locale}`);

      await page.locator('[data-turn=machines]').dispatchEvent('click');
      const tiles = page.locator('.wall-tiles li');
      for (const [width, height] of screens) {
        await page.setViewportSize({ width, height });
        await expect(tiles).toHaveCount(60);
      }
      // Without its colour, a state is still told by its sign.
      const looks = await tiles.evaluateAll((all) =>
        all.map((one) => [one.dataset.state, one.querySelector('svg').innerHTML]),
      );
      const signs = new Map(looks as [string, string][]);
      expect([...signs.keys()]).toEqual(
        expect.arrayContaining(['running', 'setup', 'stopped', 'fault', 'down', expect.stringMatching(/planned|off/)]),
      );
      expect(new Set(signs.values()).size).toBe(signs.size);

      await admin.call(calls.answer, { id: first.id });
      for (const machineId of ids.slice(8, 10)) await admin.call(calls.raise, { machineId, kind: 'material' });
      await expect(page.locator('.wall-call-count b')).toHaveText('3');
      await expectSound(page, `three-calls-${locale}`, fullHd);
      await admin.call(calls.raise, { machineId: ids[0], kind: 'quality' });
      await expect(page.locator('.wall-call-count b')).toHaveText('4');
      await expectSound(page, `four-calls-${locale}`, [screens[3], screens[1]]);
      await expect(tiles).toHaveCount(60);

      for (const { id } of (await admin.call(wall, {})).calls) await admin.call(calls.resolve, { id });
      await expect(page.locator('.wall-calls')).toHaveCount(0);
      await expectSound(page, `sixty-${locale}`, fullHd);
      await admin.call(calls.raise, { machineId: ids[0], kind: 'tool' });
      await expect(page.locator('.wall-calls')).toBeVisible();
      await demo.stop();
      await expect(page.locator('.wall-stale')).toBeVisible();
      await expectScenesSound(page, `stale-${locale}`, fullHd);
      await demo.start();
    });
  });
}

test('an empty factory has no scenes, and its wall says what will fill it', async ({ page, empty }) => {
  await openOnTelevision(page, empty);
  await expect(page.locator('.wall-empty')).toContainText('Nothing to show yet');
  await expectSound(page, 'no-scenes', fullHd);
});

test('the chosen scenes take turns for their seconds, however often the figures change', async ({ page, demo }) => {
  const admin = await demo.open(page, wallPath);
  await button(page, 'Wall settings').click();
  for (const name of ['Machines', 'Output against plan', 'Late orders', 'Tools'])
    await dialog(page).getByRole('checkbox', { name }).click();
  await dialog(page).locator('.ant-btn-primary').click();
  await expect(dialog(page)).toContainText('Choose at least one scene');
  for (const name of ['Tools', 'Late orders']) {
    await dialog(page).getByRole('checkbox', { name }).click();
    await choose(page, dialog(page).getByLabel(`Seconds for ${name}`), '5 s');
  }
  await page.screenshot({ path: test.info().outputPath('scene-settings.png') });
  await submitDialog(page);
  const { display, production } = await admin.call(wall, {});
  expect(display.scenes).toEqual([
    { name: 'tools', seconds: 5 },
    { name: 'late', seconds: 5 },
  ]);

  for (const scene of ['tools', 'late', 'tools'])
    await expect
      .poll(
        async () => {
          const { id } = await admin.call(calls.raise, { machineId: production.tiles[0].id, kind: 'tool' });
          await admin.call(calls.resolve, { id });
          return page.locator('.wall-scene').getAttribute('data-scene');
        },
        { timeout: 20_000, intervals: [500] },
      )
      .toBe(scene);
});
