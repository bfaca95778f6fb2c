import { expect, type Page } from '@playwright/test';
import { day, formatDate } from '@shared/core/time';
import { downtimes } from '@shared/plant/downtime';
import { machines } from '@shared/plant/machines';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { session } from '@shared/system/session';
import type { Client } from '../support/client';
import { button, choose, dialog, pageArea, submitDialog } from '../support/console';
import { axeFindings } from '../support/page-audit';
import { test } from '../support/staff';

const dayIn = (days: number) => formatDate(Date.now() + days * day, 'Asia/Shanghai');

/** 30 machines that work around the clock. In three days, two orders are turned from 08:00 and then milled in turn. */
async function shopOf(admin: Client) {
  const firstDay = dayIn(3);
  const { deptId: orgId } = (await admin.call(session.info, {})).user;
  const machine = {};
  const names = ['Lathe 1', 'Lathe 2', 'Mill', ...Array.from({ length: 26 }, (_, at) => `Saw ${at + 1}`), 'Lathe 3'];
  for (const [at, name] of names.entries())
    machine[name] = (await admin.call(machines.add, { code: `M${at}`, name, orgId })).id;
  const { id: partId } = await admin.call(parts.add, {
    name: 'Shaft',
    drawingNumber: 'S-1',
    operations: [
      { name: 'Turn', seconds: 120, machineIds: [machine['Lathe 1'], machine['Lathe 2'], machine['Lathe 3']] },
      { name: 'Mill', seconds: 120, machineIds: [machine.Mill] },
    ],
  });
  const at = (hour: number) => `${firstDay} ${String(hour).padStart(2, '0')}:00:00`;
  async function order(...places: [name: string, hour: number][]) {
    const form = { partId, quantity: 60, dueDate: dayIn(30), accept: true };
    const { order: made } = await admin.call(partRequestActions.add, form);
    const { steps } = await admin.call(productionPlans.sheet, made);
    const plans = places.map(([name, hour], index) => ({
      stepId: steps[index].id,
      machineId: machine[name],
      quantity: 60,
      startAt: at(hour),
      endAt: at(hour + 2),
    }));
    return { code: made.code, ids: (await admin.call(planning.add, { orderId: made.id, plans })).ids };
  }
  const [a, b] = [await order(['Lathe 1', 8], ['Mill', 10]), await order(['Lathe 2', 8], ['Mill', 12])];
  const [[turnA, millA], [turnB, millB]] = [a.ids, b.ids];
  const stored = async () =>
    (await admin.call(productionPlans.list, {})).rows
      .toSorted((one, other) => one.id - other.id)
      .map(({ machineName, startAt, quantity }) => `${machineName} ${startAt.slice(11, 16)} ${quantity}`);
  const path = `/production/plans?view=timeline&zoom=day&firstDay=${firstDay}`;
  return { machine, at, b, turnA, millA, turnB, millB, stored, path };
}

const asPlanned = ['Lathe 1 08:00 60', 'Mill 10:00 60', 'Lathe 2 08:00 60', 'Mill 12:00 60'];

const barOf = (page: Page, id: number) => page.locator(`.plan-bar[data-plan="${id}"]`);
const rowOf = (page: Page, name: string) => pageArea(page).getByRole('group', { name, exact: true });
const told = (page: Page, text: string) => expect(page.locator('.ant-message')).toContainText(text);

/** Every bar as it is drawn, in the words of `stored`. */
const drawn = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll<HTMLElement>('.plan-bar')]
      .sort((a, b) => Number(a.dataset.plan) - Number(b.dataset.plan))
      .map((bar) => {
        const machine = bar.closest('[role=group]').getAttribute('aria-label');
        return `${machine} ${bar.dataset.start.slice(11, 16)} ${/ of (\d+) made/.exec(bar.title)[1]}`;
      }),
  );

/** Takes a bar by its middle, and holds it over a machine's row, so many hours later. */
async function hold(page: Page, id: number, machine: string, hours: number) {
  const bar = await barOf(page, id).boundingBox();
  const track = await rowOf(page, machine).locator('.timeline-track').boundingBox();
  const x = bar.x + bar.width / 2;
  await page.mouse.move(x, bar.y + bar.height / 2);
  await page.mouse.down();
  await page.mouse.move(x + (hours * track.width) / 24, track.y + track.height / 2, { steps: 4 });
}

async function drag(...move: Parameters<typeof hold>) {
  await hold(...move);
  await move[0].mouse.up();
}

test('a planner drags, splits and pins bars, is told why a drop is refused, and undoes it all', async ({
  empty,
  hire,
}) => {
  const { at, turnA, millA, turnB, millB, stored, path } = await shopOf(await empty.as('admin'));
  const page = await (await hire('planner', 'Paul')).sitDown(path);
  const [note, footer] = [page.locator('.timeline-note'), pageArea(page).getByRole('group', { name: 'Chosen plan' })];
  async function expectPlans(plans: string[]) {
    await expect.poll(() => drawn(page)).toEqual(plans);
    await expect(page.locator('.timeline-ghost')).toHaveCount(0);
    expect(await stored()).toEqual(plans);
  }
  await expectPlans(asPlanned);
  await expect(button(pageArea(page), 'Undo')).toBeDisabled();

  await hold(page, turnA, 'Mill', 0);
  await expect(note).toContainText('This machine cannot take it');
  await expect(page.locator('.timeline-row:not([data-unable])')).toHaveCount(3);
  await page.mouse.up();
  await told(page, 'Mill cannot do “Turn”. It runs on Lathe 1, Lathe 2, Lathe 3.');
  await expectPlans(asPlanned);

  await drag(page, millA, 'Mill', -3);
  await told(page, `“Mill” cannot start before ${at(10).slice(0, 16)}`);
  await expectPlans(asPlanned);

  await hold(page, turnA, 'Lathe 2', 6.3);
  await expect(note).toHaveText(/^Lathe 2 · .* 14:15 – 16:15$/);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expectPlans(asPlanned);

  // The timeline is not read again, so only the drop's own answer can show the result.
  const reads = '**/prdPlan/board?*';
  await page.route(reads, (route) => route.abort());
  // It snaps to the start of the other bar, and so goes ahead of it.
  await drag(page, millB, 'Mill', -1.87);
  await told(page, 'Other plans pushed: 1.');
  const swapped = ['Lathe 1 08:00 60', 'Mill 12:00 60', 'Lathe 2 08:00 60', 'Mill 10:00 60'];
  await expectPlans(swapped);
  await drag(page, turnA, 'Lathe 2', 5);
  const pushed = ['Lathe 2 13:00 60', 'Mill 15:00 60', 'Lathe 2 08:00 60', 'Mill 10:00 60'];
  await expectPlans(pushed);
  await expect(page.locator('.timeline')).toHaveAttribute('data-edits', '2');
  await expect(rowOf(page, 'Lathe 2').getByRole('img', { name: '4 of 24 h planned' })).toHaveText('17%');
  await page.unroute(reads);

  await page.keyboard.press('Control+z');
  await expectPlans(swapped);
  await button(pageArea(page), 'Undo').click();
  await expectPlans(asPlanned);

  await barOf(page, millB).click();
  await expect(barOf(page, turnB)).toHaveAttribute('data-light', 'order');
  await expect(page.locator('.plan-bar[data-light]')).toHaveCount(2);
  await expect(footer).toContainText('Waits for Mill to finish');
  await button(footer, 'Pin').click();
  await expect(barOf(page, millB)).toHaveAccessibleName(/Pinned/);
  await drag(page, millA, 'Mill', 1);
  const behindPin = ['Lathe 1 08:00 60', 'Mill 14:00 60', 'Lathe 2 08:00 60', 'Mill 12:00 60'];
  await expectPlans(behindPin);

  await barOf(page, turnA).click();
  await button(footer, 'Split…').click();
  await submitDialog(page, { 'Pieces to split off': 15, Machine: { choose: 'Lathe 2' } });
  await expectPlans(['Lathe 1 08:00 45', ...behindPin.slice(1), 'Lathe 2 10:00 15']);
  expect(await axeFindings(page)).toEqual([]);
  await page.keyboard.press('Control+z');
  await expectPlans(behindPin);
});

test('a bar reaches machines and days that are out of sight, by the pointer and by the keyboard', async ({
  empty,
  hire,
}) => {
  const { b, turnA, millA, turnB, stored, path } = await shopOf(await empty.as('admin'));
  const page = await (await hire('planner', 'Paul')).sitDown(path);
  const note = page.locator('.timeline-note');

  await barOf(page, turnB).press('Enter');
  await barOf(page, turnB).press('Enter');
  await button(dialog(page), 'Move…').press('Enter');
  await submitDialog(page, { Machine: { choose: 'Lathe 1' } });
  await told(page, 'Moved to Lathe 1');
  expect((await stored()).slice(0, 3)).toEqual(['Lathe 1 10:00 60', 'Mill 12:00 60', 'Lathe 1 08:00 60']);
  await dialog(page).getByRole('button', { name: 'Close' }).click();
  await barOf(page, turnB).press('ArrowRight');
  await expect(barOf(page, turnA)).toBeFocused();

  const frame = await page.locator('.timeline-scroll').boundingBox();
  const { x, width } = await barOf(page, turnB).boundingBox();
  await hold(page, turnB, 'Lathe 2', 0);
  await page.mouse.move(x + width / 2, frame.y + frame.height + 10);
  await expect(note).toHaveText(/^Lathe 3 · .* 08:00 – 10:00$/);
  await page.mouse.up();
  await expect(rowOf(page, 'Lathe 3').locator('.plan-bar')).toHaveCount(1);

  await rowOf(page, 'Lathe 1').scrollIntoViewIfNeeded();
  const { y } = await barOf(page, millA).boundingBox();
  await hold(page, millA, 'Mill', 1);
  await page.mouse.move(frame.x + frame.width + 4, y + 10);
  await expect(page).not.toHaveURL(empty.url + path);
  await page.mouse.move(x, y + 10);
  await page.mouse.up();
  await expect(page.locator('.plan-bar')).toHaveCount(1);
  await expect(barOf(page, millA)).toBeVisible();

  await choose(page, pageArea(page).getByLabel('Find an order'), b.code);
  await expect(barOf(page, turnB)).toHaveAttribute('data-light', 'plan');
  await expect(barOf(page, turnB)).toBeInViewport();
});

test('15 machines show at 1366x768 with their load and downtime, and one who may not plan moves nothing', async ({
  page,
  empty,
  hire,
}) => {
  const admin = await empty.as('admin');
  const { machine, at, millA, stored, path } = await shopOf(admin);
  const down = { machineId: machine.Mill, kind: 'planned', startAt: at(0), endAt: at(8), reason: 'New spindle' };
  await admin.call(downtimes.add, down);
  await empty.open(page, path);

  await expect(rowOf(page, 'Mill')).toContainText('New spindle');
  await expect(rowOf(page, 'Mill').getByRole('img', { name: '4 of 16 h planned' })).toHaveText('25%');
  await expect(page.locator('.timeline-row').nth(14)).toBeInViewport({ ratio: 1 });
  await expect(page.locator('.timeline-legend')).toBeInViewport({ ratio: 1 });
  await rowOf(page, 'Lathe 3').scrollIntoViewIfNeeded();
  await expect(page.locator('.timeline-scale')).toBeInViewport({ ratio: 1 });
  await button(pageArea(page), 'Actions for Lathe 3').click();
  await page.getByRole('menuitem', { name: 'Machine down' }).click();
  await expect(dialog(page)).toContainText('Lathe 3');

  const sue = await (await hire('operator', 'Sue')).sitDown(path);
  await drag(sue, millA, 'Mill', 6);
  await barOf(sue, millA).click();
  const footer = pageArea(sue).getByRole('group', { name: 'Chosen plan' });
  await expect(footer).toContainText('Waits for the pieces from “Turn”');
  await expect(pageArea(sue).getByRole('button', { name: /^(Move…|Split…|Pin|Undo)$/ })).toHaveCount(0);
  expect(await stored()).toEqual(asPlanned);
});
