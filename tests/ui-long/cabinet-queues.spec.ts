import { expect, type Page } from '@playwright/test';
import { connectAsync } from 'mqtt';
import { discrepancies } from '@shared/cabinet-link/cabinet-events';
import { cabinetLink } from '@shared/cabinet-link/link';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { newOrders } from '@shared/crib/new-orders';
import { orderSteps } from '@shared/crib/order-steps';
import { tools } from '@shared/crib/tools';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { button, dialog, pageArea, row } from '../support/console';
import { givenCrib } from '../support/given';
import { test } from '../support/staff';

async function tickAll(page: Page, total: number) {
  await expect(row(page)).toHaveCount(total, { timeout: 60_000 });
  await pageArea(page).locator('thead:visible').getByRole('checkbox').check();
}

const shoot = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });

test('discrepancies are booked together in the order they happened, and an impossible one stays open', async ({
  empty,
  hire,
}) => {
  const admin = await empty.as('admin');
  const { deptId } = (await admin.call(session.info, {})).user;
  const [sue, otto] = [await hire('supervisor', 'Sue'), await hire('operator', 'Otto')];
  const {
    slotId: slot,
    productId: product,
    cabinet,
    returnSlots,
  } = await givenCrib(admin, deptId).stockedSlot({ onHand: 8 });
  const { userName: serial, secret: password } = await admin.call(cabinetLink.issueSecret, { id: cabinet.id });
  const [broker] = (await admin.call(cabinetLink.get, { id: cabinet.id })).broker.addresses;
  const device = await connectAsync(broker, { protocolVersion: 4, clientId: serial, username: serial, password });
  // Otto's badge is not on file yet.
  for (const event of [
    { seq: 1, type: 'take', slot, quantity: 3 },
    { seq: 2, type: 'return', slot: returnSlots[0].id, product, quantity: 1, reason: 'scrap' },
    { seq: 3, type: 'take', slot, quantity: 99 },
    { seq: 4, type: 'take', slot, quantity: 1 },
  ])
    await device.publishAsync(
      `toolcrib/v1/${serial}/up/event`,
      JSON.stringify({ stream: 's', at: 0, sentAt: 0, badge: 'B-77', ...event }),
    );
  const open = async () => (await admin.call(discrepancies.list, { status: 'open' })).rows;
  await expect.poll(open).toHaveLength(4);
  await device.endAsync();
  const [{ userName }] = (await admin.call(users.list, { userId: otto.id })).rows;
  await admin.call(users.edit, { userId: otto.id, userName, nickName: 'Otto', deptId, badge: 'B-77' });

  const page = await sue.sitDown('/stock/discrepancies');
  await tickAll(page, 4);
  await shoot(page, 'discrepancies');
  await button(pageArea(page), 'Book as reported (4)').click();
  await expect(dialog(page).getByRole('listitem')).toContainText(['× 3 ', '× 1 ', '× 99 ', '× 1 ']);
  await shoot(page, 'to-book');
  const latest = (await open()).reduce((a, b) => (a.id > b.id ? a : b));
  await admin.call(discrepancies.close, { id: latest.id, note: 'A test of the door' });
  await button(dialog(page), 'Book as reported (4)').click();
  await expect(button(dialog(page), 'Try again (2)')).toBeVisible();
  await expect(dialog(page).getByRole('listitem')).toContainText([
    /× 99 .*limit/,
    'already been resolved',
    'Take × 3',
    'Return × 1',
  ]);
  // The cause that kept them open would read as a refusal.
  await expect(dialog(page)).not.toContainText('is not known');
  await shoot(page, 'booked');

  expect(await open()).toMatchObject([{ quantity: 99 }]);
  expect((await admin.call(tools.holdings, {})).rows).toMatchObject([{ holderName: 'Otto', quantity: 2 }]);
});

test("one's own cabinet orders are accepted together, but not one that has gone to someone else meanwhile", async ({
  empty,
  hire,
}) => {
  const admin = await empty.as('admin');
  const given = givenCrib(admin, (await admin.call(session.info, {})).user.deptId);
  const [sue, kim] = [await hire('supervisor', 'Sue'), await hire('storekeeper', 'Kim')];
  async function orderFor({ id: receiverId }: { id: number }) {
    const lines = [{ slotId: (await given.stockedSlot()).slotId, quantity: 2 }];
    return (await admin.call(newOrders.replenish, { name: 'Refill', receiverId, lines })).orders[0];
  }
  const [first, moved, last, kims] = [
    await orderFor(sue),
    await orderFor(sue),
    await orderFor(sue),
    await orderFor(kim),
  ];

  const page = await sue.sitDown('/cutlerycabinet/workOrders');
  await tickAll(page, 4);
  await shoot(page, 'orders');
  await button(pageArea(page), 'Accept (3)').click();
  await expect(dialog(page)).toContainText('stay as they are: 1');
  await shoot(page, 'to-accept');
  await admin.call(orderSteps.reassign, { id: moved.id, receiverId: kim.id });
  await button(dialog(page), 'Accept (3)').click();
  await expect(button(dialog(page), 'Try again (1)')).toBeVisible();
  await expect(dialog(page).getByRole('listitem').first()).toContainText(moved.code);
  await shoot(page, 'accepted');

  const codesOf = async (status: 'pending' | 'received') =>
    (await admin.call(cabinetOrders.list, { status })).rows.map(({ code }) => code).toSorted();
  expect(await codesOf('received')).toEqual([first.code, last.code]);
  expect(await codesOf('pending')).toEqual([moved.code, kims.code]);
});
