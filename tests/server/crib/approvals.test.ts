import { expect, test } from 'vitest';
import { alarms } from '@shared/alarms/alarms';
import { approvals } from '@shared/crib/approvals';
import { movements } from '@shared/crib/movements';
import { returns } from '@shared/crib/returns';
import { tools } from '@shared/crib/tools';
import { day } from '@shared/core/time';
import { startApprovalsShop } from '../../support/approvals';
import { readSheet } from '../../support/sheets';

const waiting = { audited: false };

test('returns, losses and count differences stand in one queue, which filters and exports', async () => {
  const shop = await startApprovalsShop();
  const { admin, queue, worker, attendant, cabinet, clock } = shop;
  await shop.cameBack('scrap', 2, waiting);
  clock.advance(1000);
  await shop.loseFromSlot(1);
  clock.advance(1000);
  const count = await shop.startCount();
  await count.enter(4);
  await count.submit();

  expect(await queue({ status: 'unapproved' })).toMatchObject([
    { kind: 'shortage', quantity: 3, value: 37.5, countCode: count.code, personId: attendant.id },
    { kind: 'loss', quantity: 1, note: 'Gone', personName: attendant.userName, placeName: `${cabinet.name} A1` },
    { kind: 'return', quantity: 2, value: 25, reason: 'scrap', personId: worker.id, placeName: `${cabinet.name} R-A1` },
  ]);
  for (const [filters, kind] of [
    [{ kind: 'loss' }, 'loss'],
    [{ personId: worker.id }, 'return'],
    [{ countCode: count.code }, 'shortage'],
  ])
    expect(await queue(filters)).toMatchObject([{ kind }]);
  expect(readSheet(await admin.download(approvals.export, { kind: 'return' })).rows).toMatchObject([
    { Kind: 'Return', Status: 'Unapproved', Quantity: 2 },
  ]);
});

test('what is open stays listed however old it is, above what was decided', async () => {
  const shop = await startApprovalsShop();
  await shop.cameBack('scrap', 1);
  await shop.cameBack('grinding', 1, waiting);
  await shop.loseFromSlot(1);
  expect((await shop.queue()).map(({ open }) => open)).toEqual([true, true, false]);

  shop.clock.advance(400 * day);
  const { rows } = await (await shop.as(shop.admin.id)).call(approvals.list, {});
  expect(rows.map(({ open }) => open)).toEqual([true, true]);
});

test('a bulk pass gives each return the status of its reason, and refunds only the wrong take', async () => {
  const shop = await startApprovalsShop();
  for (const reason of ['grinding', 'scrap', 'changeLine', 'wrongTake'] as const)
    await shop.cameBack(reason, 1, waiting);

  const passed = await shop.admin.call(approvals.pass, { keys: await shop.openKeys() });

  expect(
    passed.tools
      .map(({ status }) => status)
      .sort()
      .join(),
  ).toBe('changeLine,grinding,scrap,takenIncorrectly');
  expect(await shop.queue({ status: 'approved' })).toMatchObject(Array(4).fill({ deciderName: shop.admin.userName }));
  expect((await shop.ledger({ action: 'auditPass' })).filter(({ charge }) => charge)).toMatchObject([
    { reason: 'wrongTake', charge: -12.5, holderId: shop.worker.id },
  ]);
  expect([await shop.onHand(), (await shop.returnSlot()).held]).toEqual([6, 4]);
  await shop.expectClean();
});

test('part of a return can pass with a corrected reason, which decides the refund', async () => {
  const shop = await startApprovalsShop();
  const { admin, refusal } = shop;
  await shop.cameBack('wrongTake', 3, waiting);
  const keys = await shop.openKeys();

  expect(await refusal(approvals.pass, { keys, quantity: 4 })).toBe('approval.error.tooMany');
  expect((await admin.attempt(approvals.pass, { keys: [...keys, 'tool-9-9'], quantity: 1 })).fields).toHaveProperty(
    'quantity',
  );
  await admin.call(approvals.pass, { keys, quantity: 1, reason: 'scrap', note: 'Chipped' });
  expect(await refusal(approvals.pass, { keys, quantity: 1 })).toBe('approval.error.changed');

  expect(await shop.latest()).toMatchObject({ toStatus: 'scrap', charge: 0 });
  expect(await shop.queue()).toMatchObject([
    { status: 'unapproved', quantity: 2, reason: 'wrongTake' },
    { status: 'approved', quantity: 1, reason: 'scrap', decisionNote: 'Chipped' },
  ]);
  await shop.expectClean();
});

test('a consumable cannot be passed for regrinding', async () => {
  const shop = await startApprovalsShop({ product: { kind: 'consumable' } });
  await shop.cameBack('wrongTake', 1, waiting);
  const keys = await shop.openKeys();
  expect(await shop.refusal(approvals.pass, { keys, reason: 'grinding' })).toBe('approval.error.consumable');
});

test('a failed audit needs a note, flags the returner and raises an alarm until it is audited again', async () => {
  const shop = await startApprovalsShop();
  const { admin, queue } = shop;
  const failures = async () => (await admin.call(alarms.list, { kind: 'auditFailed', status: 'pending' })).total;
  await shop.cameBack('grinding', 2, waiting);
  const keys = await shop.openKeys();

  expect((await admin.attempt(approvals.fail, { keys, note: ' ' })).fields).toHaveProperty('note');
  expect(await shop.twice(approvals.fail, { keys, note: 'Another brand' })).toEqual([
    'accepted',
    'approval.error.changed',
  ]);
  expect(await queue()).toMatchObject([
    { status: 'rejected', open: true, quantity: 2, failedAudits: 1, decisionNote: 'Another brand' },
  ]);
  expect(await failures()).toBe(1);

  await admin.call(returns.emptySlots, { cabinetId: shop.cabinet.id, storeroomId: shop.storeroomId });
  expect(await queue()).toMatchObject([{ open: true, placeName: shop.storeroom.name, decisionNote: 'Another brand' }]);
  shop.clock.advance(1000);
  await admin.call(approvals.pass, { keys: await shop.openKeys() });
  const decided = await queue();
  expect(decided).toMatchObject([
    { status: 'approved', open: false, failedAudits: 1 },
    { status: 'rejected', open: false, quantity: 2 },
  ]);
  expect(await shop.events(decided[0].key)).toEqual(['return', 'auditFail', 'collect', 'auditPass']);
  expect(await failures()).toBe(0);
  await shop.expectClean();
});

test('a failed return can be declared lost, and waits for its audit again if that is rejected', async () => {
  const shop = await startApprovalsShop();
  const { admin, attendant, queue } = shop;
  await shop.cameBack('grinding', 2, waiting);
  await attendant.call(approvals.fail, { keys: await shop.openKeys(), note: 'Empty box' });
  async function declare() {
    const [key] = await shop.openKeys();
    expect(await shop.refusal(approvals.lose, { key, note: 'Mine' }, shop.worker)).toBe('loss.error.notYours');
    await attendant.call(approvals.lose, { key, note: 'Empty box' });
    expect(await queue({ open: true })).toMatchObject([{ kind: 'loss', quantity: 2, personId: shop.worker.id }]);
    return shop.openKeys();
  }

  await admin.call(approvals.reject, { keys: await declare(), note: 'Look again' });
  expect(await queue({ open: true })).toMatchObject([{ kind: 'return', status: 'rejected', quantity: 2 }]);
  await admin.call(approvals.approve, { keys: await declare() });
  expect(await queue({ open: true })).toEqual([]);
  expect(await shop.returnSlot()).toMatchObject({ held: 0 });
  await shop.expectClean();
});

test('passing and collecting is one step, which takes both permissions and is done once', async () => {
  const shop = await startApprovalsShop();
  const { storeroomId } = shop;
  const codes = [...(await shop.cameBack('scrap', 2, waiting)), ...(await shop.cameBack('grinding', 1, waiting))];
  const input = { keys: await shop.openKeys(), storeroomId };
  const auditor = await shop.given.user({ permissions: ['cutter:approval:audit'] });
  const before = await shop.state();

  expect(await auditor.attempt(approvals.pass, input)).toMatchObject({ code: 403 });
  expect((await shop.admin.attempt(approvals.pass, { ...input, storeroomId: 999 })).fields).toHaveProperty(
    'storeroomId',
  );
  expect(await shop.state()).toEqual(before);

  expect(await shop.twice(approvals.pass, input, shop.attendant)).toEqual(['accepted', 'approval.error.changed']);
  expect(await shop.toolsNamed(codes)).toMatchObject(
    ['scrap', 'scrap', 'grinding'].map((status) => ({ status, place: 'storeroom', placeId: storeroomId })),
  );
  expect(await shop.returnSlot()).toMatchObject({ held: 0 });
  await shop.expectClean();
});

test('nobody audits their own return, and one such entry refuses the whole batch', async () => {
  const shop = await startApprovalsShop();
  const { attendant } = shop;
  await shop.cameBack('scrap', 1, { ...waiting, by: attendant });
  await shop.cameBack('scrap', 1, waiting);
  const { rows } = await attendant.call(approvals.list, {});
  const [keys, before] = [rows.map(({ key }) => key), await shop.state()];

  expect(rows.filter(({ own }) => own)).toMatchObject([{ personId: attendant.id }]);
  for (const route of [approvals.pass, approvals.fail])
    expect(await shop.refusal(route, { keys, note: 'No' }, attendant)).toBe('approval.error.own');
  expect(await shop.state()).toEqual(before);
});

test("an exempt product's return passes by itself, unless it would refund an old charge", async () => {
  const shop = await startApprovalsShop({ product: { auditExempt: true } });
  await shop.cameBack('scrap', 2, waiting);
  const [entry] = await shop.queue();
  expect(entry).toMatchObject({ status: 'withoutApproval', open: false, quantity: 2, deciderName: '' });
  expect(await shop.events(entry.key)).toEqual(['return', 'exempt']);
  await shop.expectClean();

  await shop.take(1);
  shop.clock.advance(2 * day);
  const worker = await shop.as(shop.worker.id);
  const back = await worker.call(tools.return, { productId: shop.productId, quantity: 1, reason: 'wrongTake' });
  expect(back.tools).toMatchObject([{ status: 'unconfirmed' }]);
});

test("a marked product's pieces are audited one by one", async () => {
  const shop = await startApprovalsShop({ product: { marked: true } });
  const codes = shop.codes.slice(0, 2);
  await shop.worker.call(tools.take, { slotId: shop.slotId, quantity: 2, codes });
  for (const code of codes) await shop.worker.call(tools.return, { code, reason: 'grinding' });
  const [one, other] = await shop.queue();

  expect((await shop.admin.call(approvals.pass, { keys: [one.key] })).tools).toMatchObject([{ code: one.code }]);
  expect(await shop.queue({ open: true })).toMatchObject([{ code: other.code, key: other.key }]);
});

test('a voided audit puts the return back in the queue and takes the flag off its returner', async () => {
  const shop = await startApprovalsShop();
  await shop.cameBack('wrongTake', 2, waiting);
  const [keys, before] = [await shop.openKeys(), await shop.queue()];

  for (const route of [approvals.pass, approvals.fail]) {
    await shop.admin.call(route, { keys, note: 'Hasty' });
    await shop.admin.call(movements.void, { id: (await shop.latest()).id, note: 'Slip' });
    expect(await shop.queue()).toEqual(before);
  }
  await shop.expectClean();
});

test('each route decides only its own kind of entry', async () => {
  const shop = await startApprovalsShop();
  await shop.cameBack('scrap', 1);
  await shop.cameBack('scrap', 1, waiting);
  await shop.loseFromSlot(1);
  const [audit, request, tool] = (await shop.queue()).map(({ key }) => key).sort();

  for (const [routes, others] of [
    [
      [approvals.pass, approvals.fail, approvals.lose],
      [audit, request],
    ],
    [
      [approvals.approve, approvals.reject],
      [audit, tool],
    ],
  ] as const)
    for (const route of routes)
      for (const key of others)
        expect(await shop.refusal(route, { key, keys: [key], note: 'No' })).toBe('approval.error.otherKind');
});

test('a loss or a difference is decided once, whichever way', async () => {
  const shop = await startApprovalsShop();
  for (const [route, status] of [
    [approvals.approve, 'Approved'],
    [approvals.reject, 'Rejected'],
  ] as const) {
    const input = { keys: [await shop.loseFromSlot(2)], note: 'Seen' };
    expect(await shop.twice(route, input)).toEqual(['accepted', 'approval.error.decided']);
    for (const again of [approvals.approve, approvals.reject])
      expect((await shop.admin.attempt(again, input)).msg).toContain(`already decided this: “${status}”`);
    expect(await shop.onHand()).toBe(8);
  }
  await shop.expectClean();
});

test('a batch is all or nothing, and a key that is sent twice counts once', async () => {
  const shop = await startApprovalsShop();
  const [first, second, third] = [await shop.loseFromSlot(1), await shop.loseFromSlot(2), await shop.loseFromSlot(3)];
  await shop.admin.call(approvals.reject, { keys: [third], note: 'Found' });

  expect(await shop.refusal(approvals.approve, { keys: [first, second, third] })).toBe('approval.error.decided');
  expect(await shop.onHand()).toBe(10);
  await shop.admin.call(approvals.approve, { keys: [first, second, first] });
  expect(await shop.onHand()).toBe(7);
  await shop.expectClean();
});

test("another workshop's entries can be neither seen nor decided", async () => {
  const shop = await startApprovalsShop();
  const { given } = shop;
  await shop.cameBack('scrap', 1);
  await shop.cameBack('scrap', 1, waiting);
  await shop.loseFromSlot(1);
  const [audit, request, tool] = (await shop.queue()).map(({ key }) => key).sort();
  const orgId = await given.org();
  const permissions = [approvals.list, approvals.pass, approvals.approve, approvals.lose].map((one) => one.permission);
  const outsider = await given.user({ permissions: [...permissions, 'cutter:returns:collect'], dataScope: '3', orgId });
  const before = await shop.state();

  expect((await outsider.call(approvals.list, {})).total).toBe(0);
  for (const [key, routes] of [
    [audit, []],
    [tool, [approvals.pass, approvals.fail, approvals.lose]],
    [request, [approvals.approve, approvals.reject]],
  ] as const)
    for (const route of [approvals.details, ...routes])
      expect((await outsider.attempt(route, { key, keys: [key], note: 'No' })).code).toBeOneOf([403, 404]);
  expect(await shop.state()).toEqual(before);

  const from = await given.stockedSlot({ cabinet: { orgId } });
  await shop.cameBack('scrap', 1, { ...waiting, from, by: await given.user({ role: 'operator', orgId }) });
  const keys = (await outsider.call(approvals.list, {})).rows.map(({ key }) => key);
  expect(await outsider.attempt(approvals.pass, { keys, storeroomId: shop.storeroomId })).toMatchObject({ code: 403 });
  expect((await outsider.call(approvals.pass, { keys })).tools).toHaveLength(1);
});
