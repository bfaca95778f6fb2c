import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { day } from '@shared/core/time';
import { workCalendar } from '@shared/plant/calendar';
import { shifts } from '@shared/plant/shifts';
import { productionOrders } from '@shared/production/orders';
import { schedule } from '@shared/production/schedule';
import { scratchFolder } from '../support/databases';
import { captchaAnswer, runCli } from '../support/server-process';
import { password, serve } from './factory';
import { bulkOf } from './factory/bulk';
import { percentile, report, timed } from './figures';
import { reveal, signIn } from './window/in-page';
import { launch, profileWith } from './window/launch';

const [machines, groups, parts, rounds] = [60, 6, 300, 5];

/** So many orders of four operations, none planned. Each operation can go to any of a group of ten machines. */
async function shopWith(orders: number) {
  const folder = scratchFolder();
  await runCli(['admin', '--data', folder], { TOOLCRIB_ADMIN_PASSWORD: password }).ended;
  {
    using database = new DatabaseSync(join(folder, 'factory.sqlite'));
    const { insert, insertFrom, dateOf, now } = bulkOf(database, 1, 1);
    insert('machineGroup', groups, { name: "'Group ' || i" });
    insert('machine', machines, { code: "'M' || i", name: "'Machine ' || i", orgId: 1, groupId: `1 + i % ${groups}` });
    insert('part', parts, { name: "'Part ' || i", drawingNumber: "'D' || i" });
    insert('operation', parts * 4, {
      partId: '(i + 3) / 4',
      sequence: '1 + (i - 1) % 4',
      name: "'Operation ' || (1 + (i - 1) % 4)",
      seconds: '30 + i * 37 % 200',
      setupMinutes: '15 * (i % 5)',
      batch: 'iif(i % 7, 0, 25)',
      machineGroupId: `1 + (i + i / 4) % ${groups}`,
    });
    const demand = (prefix: string) => ({
      code: `printf('${prefix}%05d', i)`,
      partId: `1 + i * 7 % ${parts}`,
      quantity: '20 + i * 13 % 180',
      dueDate: dateOf(`${now} + (3 + i * 11 % ${orders / 25}) * ${day}`),
      priority: "iif(i % 20, 'normal', 'urgent')",
      orgId: 1,
      createdAt: now,
    });
    insert('productionWorkOrder', orders, { ...demand('WO'), status: "'accepted'" });
    insert('productionOrder', orders, { ...demand('MO'), workOrderId: 'i' });
    const copied = ['sequence', 'name', 'seconds', 'setupMinutes', 'batch', 'machineGroupId'].map((name) => [
      name,
      name,
    ]);
    insertFrom('orderStep', 'productionOrder as placed join operation using (partId)', {
      orderId: 'placed.id',
      ...Object.fromEntries(copied),
    });
  }
  const server = await serve('--data', folder);
  await server.admin.call(shifts.add, { name: 'Early', startTime: '06:00', endTime: '14:00' });
  await server.admin.call(shifts.add, { name: 'Late', startTime: '14:00', endTime: '22:00' });
  await server.admin.call(workCalendar.setWeek, { weekdays: [1, 2, 3, 4, 5, 6] });
  return { ...server, folder };
}

async function medianOf(action: () => Promise<unknown>) {
  const times = [];
  for (let round = 0; round < rounds; round += 1) times.push((await timed(action)).time);
  return percentile(times, 0.5);
}

/** The slowest of the requests that another client sends, one after the other, while the action runs. */
async function slowestBeside(action: () => Promise<unknown>, other: () => Promise<unknown>) {
  const done = new AbortController();
  const acting = timed(action).finally(() => done.abort());
  const times = [];
  while (!done.signal.aborted) times.push((await timed(other)).time);
  return { ...(await acting), slowest: Math.max(...times) };
}

test('Scheduling', async () => {
  const { admin } = await shopWith(500);
  const read = () => admin.call(shifts.list, {});
  const propose = (client = admin) => client.request(schedule.propose, {}).then((answer) => answer.arrayBuffer());
  const first = await timed(() => admin.call(schedule.propose, {}));
  expect(first.result.plans).toHaveLength(2000);
  const usual = await medianOf(propose);
  report(
    '500 orders on 60 machines: proposal',
    usual,
    1000,
    'ms',
    `the first after a start ${first.time.toFixed(0)} ms`,
  );
  const idle = `${(await medianOf(read)).toFixed(1)} ms when idle`;
  report('  slowest other request meanwhile', (await slowestBeside(propose, read)).slowest, 100, 'ms', idle);
  report(
    '  preview, with predictions before and after',
    await medianOf(() => admin.call(schedule.preview, {})),
    1000,
    'ms',
  );

  const { token } = await admin.call(schedule.preview, {});
  let count = 0;
  const write = () =>
    admin.call(workCalendar.reset, { firstDay: `${2100 + (count += 1)}-01-01`, lastDay: `${2100 + count}-01-01` });
  const accepted = await slowestBeside(() => admin.call(schedule.accept, { token }), write);
  expect(accepted.result.added).toBe(2000);
  report('  accepting it', accepted.time, 1000, 'ms');
  report('  slowest other booking meanwhile', accepted.slowest, 100, 'ms');
  const rush = { order: { partId: 1, quantity: 500, priority: 'urgent' } };
  report('  preview of a rush order', await medianOf(() => admin.call(schedule.preview, rush)), 1000, 'ms');
  const predicted = async () => (await write(), timed(() => admin.call(productionOrders.list, {})));
  report('  orders list with fresh predictions', await medianOf(predicted), 100, 'ms');

  const large = await shopWith(5000);
  expect((await large.admin.call(schedule.propose, {})).plans).toHaveLength(20_000);
  const tenfold = await medianOf(() => propose(large.admin));
  report('5,000 orders: proposal', tenfold / usual, 15, 'times', `${tenfold.toFixed(0)} ms`);
  const beside = await slowestBeside(
    () => propose(large.admin),
    () => large.admin.call(shifts.list, {}),
  );
  report('  slowest other request meanwhile', beside.slowest, 100, 'ms');
});

/** The middle of a bar that is well in view and may be dragged, the `skip`th of them. It runs in the page. */
function barToDrag(_wait, skip: number) {
  const inView = [...document.querySelectorAll('.plan-bar')]
    .map((bar) => ({ bar, box: bar.getBoundingClientRect() }))
    .filter(
      ({ bar, box }) =>
        box.width > 10 &&
        box.right < innerWidth - 200 &&
        document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2)?.closest('.plan-bar') === bar,
    );
  const { box } = inView[(skip * 17) % inView.length];
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

test('A drop on the timeline', async () => {
  const { admin, folder, stop } = await shopWith(500);
  await admin.call(schedule.accept, { token: (await admin.call(schedule.preview, {})).token });
  await stop('SIGTERM');

  const window = launch(resolve('.'), profileWith({ connection: { kind: 'factory' }, dataFolder: folder }));
  await window.seen('.captcha img');
  await window.run(signIn, ['admin', password, captchaAnswer(join(folder, 'factory.sqlite'))]);
  await window.seen('.page .panel');
  await window.run(reveal, ['/production']);
  await window.run(() => document.querySelector<HTMLElement>('.sidebar [data-menu-id$="-/production/plans"]').click());
  await window.seen('.plan-bar');

  const mouse = (type: string, { x, y }) =>
    window.devTools('Input.dispatchMouseEvent', {
      type,
      x,
      y,
      button: 'left',
      buttons: Number(type !== 'mouseReleased'),
      clickCount: 1,
    });
  for (let drop = 1; drop <= 15; drop += 1) {
    await setTimeout(1500);
    const { x, y } = await window.run(barToDrag, drop);
    await mouse('mousePressed', { x, y });
    for (const right of [10, 40, 80]) await mouse('mouseMoved', { x: x + right, y });
    await mouse('mouseReleased', { x: x + 80, y });
  }
  await setTimeout(1500);
  const times = await window.run(() => performance.getEntriesByName('timeline-drop').map(({ duration }) => duration));
  // A bar that snaps back to where it was, or is refused, has no result to draw.
  expect(times.length).toBeGreaterThan(9);
  report(
    'A drop among 2,000 plans, until it is drawn: median',
    percentile(times, 0.5),
    200,
    'ms',
    `worst ${Math.max(...times).toFixed(0)} ms of ${times.length}`,
  );
  await window.quit();
});
