// Where lists, life, need and limits meet, and the doors other than the console's.
import { expect, test } from 'vitest';
import { merging } from '@shared/catalogue/merging';
import { substitutes } from '@shared/catalogue/substitutes';
import { hour, minute } from '@shared/core/time';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { parts } from '@shared/production/parts';
import { planning } from '@shared/production/planning';
import { badges } from '@shared/system/badges';
import { deviceSession, pairedDevices } from '@shared/system/pairing';
import { toolsDue } from '@shared/tooling/due';
import { limitLog, limits } from '@shared/tooling/limits';
import { toolLists } from '@shared/tooling/tool-lists';
import { toolNeed } from '@shared/tooling/tool-need';
import { ledgerOf, startLinkedShop } from '../../support/cabinet';
import { clientOver } from '../../support/client';
import { isLong } from '../../support/long-run';
import { productionOf } from '../../support/production';
import { startLifeShop } from '../../support/tool-life';
import { listTools } from '../../support/tool-lists';

const stopped = 'limit.error.stopped';

async function start() {
  const shop = await startLifeShop();
  const { admin, storeroom, worker } = shop;
  await admin.call(limits.add, { kind: 'allowance', effect: 'stop', margin: 0 });
  const attempt = (productId: number, quantity: number, more = {}) =>
    admin.attempt(tools.issue, { storeroomId: storeroom.id, productId, quantity, userId: worker.id, ...more });
  /** `booked`, or the refusal's key. */
  const tryTake = async (...take: Parameters<typeof attempt>) => (await attempt(...take)).error ?? 'booked';
  return { ...shop, attempt, tryTake };
}

test('a take for no order is held against what the jobs that list the tool are still allowed', async () => {
  const shop = await start();
  const { admin, clock, job, stocked, production, attempt, tryTake } = shop;
  const [insert, unlisted] = [await stocked(60), await stocked(30)];
  const listed = async (hours: number) => {
    const made = await job({ quantity: 100, plan: { startAt: production.at(hours) } });
    await listTools(shop, made.partId, [{ productId: insert, piecesPerEdge: 20 }]);
    return made;
  };
  const none = { orderId: null };
  const first = await listed(-2);
  expect([await tryTake(insert, 2), await tryTake(insert, 2, none)]).toEqual(['booked', 'booked']);
  expect((await attempt(insert, 2, none)).msg).toMatch(/That makes 4 for no order\. .* are allowed 3 more\./);
  expect(await tryTake(unlisted, 25, none)).toBe('booked');

  // Two jobs list it and nobody says which: they have 3 + 5 left.
  clock.advance(minute);
  await listed(0);
  expect([await tryTake(insert, 9), await tryTake(insert, 8), await tryTake(insert, 1)]).toEqual([
    stopped,
    'booked',
    stopped,
  ]);
  await admin.call(movements.void, { id: (await ledgerOf(admin)).at(-1).id, note: 'Mistyped' });
  expect(await tryTake(insert, 8)).toBe('booked');

  // Those may have been for the job that has ended since.
  clock.advance(minute);
  await production.report(first.planId, 100);
  expect([await tryTake(insert, 6, none), await tryTake(insert, 5, none)]).toEqual([stopped, 'booked']);

  clock.advance(5 * hour);
  const attendant = await shop.given.user({ role: 'attendant' });
  const slip = { storeroomId: shop.storeroom.id, productId: insert, quantity: 1, userId: shop.worker.id, ...none };
  expect((await attendant.attempt(tools.issue, { ...slip, occurredAt: production.at(-1) })).error).toBe(stopped);
});

test('an allowance has a set for each machine, and does not count still-good tools', async () => {
  const shop = await start();
  const { admin, given, worker, production, stocked, tryTake } = shop;
  const productId = await stocked(10, { kind: 'returnable' });
  const order = await production.order();
  await listTools(shop, order.partId, [{ productId, piecesPerEdge: 1000 }]);
  const [{ id: stepId }] = order.steps;
  const times = { startAt: production.at(-1), endAt: production.at(4) };
  const plans = [];
  for (const quantity of [40, 30, 30])
    plans.push({ stepId, machineId: (await given.machine()).id, quantity, ...times });
  await admin.call(planning.add, { orderId: order.id, plans });
  const take = (quantity: number) => tryTake(productId, quantity, { stepId });
  const giveBack = (quantity: number, more: object) =>
    admin.call(tools.return, { productId, quantity, userId: worker.id, audit: true, ...more });

  expect((await admin.call(toolNeed.ofOrder, order)).lines).toMatchObject([{ needed: 3 }]);
  expect([await take(4), await take(2)]).toEqual([stopped, 'booked']);
  await giveBack(2, { wear: 'good' });
  expect(await take(2)).toBe('booked');
  await giveBack(2, { reason: 'wrongTake' });
  // Still-good ones go out first.
  expect([await take(4), await take(3), await take(1)]).toEqual([stopped, 'booked', stopped]);
  expect(await admin.call(limits.trial, { kind: 'allowance', margin: 0 })).toMatchObject({ caught: 0 });
});

test.runIf(isLong)('a measured life sets the allowance, and serves a new revision of the same material', async () => {
  const shop = await start();
  const { admin, job, stocked, production, tryTake } = shop;
  const productId = await stocked(60);
  const part = await production.part(['Turn'], { revision: 'A', material: '45' });
  const running = await job({ quantity: 600, partId: part.id });
  await listTools(shop, part.id, [{ productId }]);
  for (const date of [0, 1, 2, 3, 4, 5]) {
    await shop.take(date, 7.9, productId, 1, { stepId: running.stepId });
    await shop.shift(running, date, 100);
  }
  await shop.store();
  const revise = async (changes: object) =>
    (await admin.call(parts.add, { ...(await admin.call(parts.get, part)), ...changes })).id;
  const [revised, harder] = [await revise({ revision: 'B' }), await revise({ revision: 'C', material: '40Cr' })];
  const needed = async ({ orderId }) => (await admin.call(toolNeed.ofOrder, { id: orderId })).lines[0].needed;

  for (const partId of [part.id, revised]) {
    const next = await job({ quantity: 250, partId });
    const take = (quantity: number) => tryTake(productId, quantity, { stepId: next.stepId });
    expect([await needed(next), await take(4), await take(3)]).toEqual([3, stopped, 'booked']);
    expect((await admin.call(toolsDue.list, { machineId: next.machineId })).rows).toMatchObject([{ expected: 300 }]);
  }
  const other = await job({ quantity: 250, partId: harder });
  expect([await needed(other), await tryTake(productId, 9, { stepId: other.stepId })]).toEqual([1, 'booked']);
  // One insert still makes 100 pieces once the list says that it has four edges.
  await listTools(shop, revised, [{ productId, edges: 4 }]);
  expect(await needed(await job({ quantity: 250, partId: revised }))).toBe(3);
});

test.runIf(isLong)("another program's list and need take ids as text, and follow substitutes and merges", async () => {
  const shop = await startLifeShop();
  const { admin, send, stocked, production } = shop;
  const [insert, other, twin] = [await stocked(8), await stocked(3), await stocked(2)];
  const { id: partId } = await production.part(['Turn', 'Face']);
  const headers = { authorization: `Bearer ${admin.token}`, 'content-type': 'application/json' };
  const put = async (lines: object[]) =>
    (
      await send(`/api/produce/part/${partId}/tools`, { method: 'PUT', headers, body: JSON.stringify({ lines }) })
    ).json();
  const need = async ({ id }) =>
    (await (await send(`/api/produce/prdOrder/${id}/toolNeed`, { method: 'GET', headers })).json()).data.lines;
  const line = { sequence: 1, productId: String(insert), mounted: 2, edges: 4, piecesPerEdge: 30 };

  expect((await put([line])).code).toBe(200);
  for (const bad of [{ piecesPerEdge: 0 }, { piecesPerEdge: -1 }, { edges: 0 }, { mounted: 1.5 }, { sequence: 3 }])
    expect(Object.keys((await put([{ ...line, ...bad }])).fields)).toEqual([`lines.0.${Object.keys(bad)[0]}`]);
  const [first, second] = [await production.order({ partId, quantity: 500 }), await production.order({ partId })];
  expect(await need(first)).toMatchObject([{ productId: insert, needed: 10, available: 8, short: 2 }]);
  expect(await need(second)).toMatchObject([{ needed: 2, available: 0, short: 2 }]);
  await admin.call(substitutes.add, { productId: insert, substituteId: other });
  expect(await need(first)).toMatchObject([{ needed: 10, available: 11, short: 0 }]);
  expect(await need(second)).toMatchObject([{ needed: 2, available: 1, short: 1 }]);

  await admin.call(merging.merge, { fromId: insert, intoId: twin });
  expect(await need(second)).toMatchObject([{ productId: twin, needed: 2, available: 3, short: 0 }]);
  expect((await put([line, { ...line, sequence: 2 }])).code).toBe(200);
  expect((await admin.call(toolLists.get, { id: partId })).lines).toMatchObject([
    { productId: twin },
    { productId: twin },
  ]);
  expect(await need(first)).toMatchObject([{ needed: 20, available: 13, short: 7 }]);
  expect([(await put([])).code, await need(first)]).toEqual([200, []]);
});

test.runIf(isLong)('the self-service counter and a cabinet say the wear, and meet the same allowance', async () => {
  const { shop, admin, anonymous, send, companyId, device, slot, operator, kept } = await startLinkedShop({
    onHand: 20,
  });
  const { productId, slotId } = slot;
  const storeroomId = (await shop.given.storeroom({ selfService: 1 })).id;
  const order = await productionOf(shop).planned({ operatorId: operator.id });
  await listTools(shop, order.partId, [{ productId, piecesPerEdge: 25 }]);
  const { code: pairingSecret, token } = await anonymous.call(deviceSession.newCode, { kind: 'counter' });
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret, name: 'Door', orgId: companyId });
  const [{ code: badge }] = (await admin.call(badges.issue, { userIds: [operator.id] })).people;
  const counter = clientOver(send, (await clientOver(send, token).call(deviceSession.signIn, { badge })).access_token);

  // It needs 4, and is allowed 5.
  expect(await counter.call(tools.take, { slotId, quantity: 5 })).not.toHaveProperty('warnings');
  expect((await counter.call(tools.take, { slotId, quantity: 1 })).warnings).toHaveLength(1);
  const [rule] = (await admin.call(limits.list, {})).rows;
  await admin.call(limits.edit, { ...rule, effect: 'stop' });
  const take = { person: operator.id, slot: slotId, quantity: 1 };
  expect((await counter.attempt(tools.take, { slotId, quantity: 1, orderId: null })).error).toBe(stopped);
  expect((await device.ask({ type: 'authorizeTake', ...take })).error).toBe(stopped);
  await device.report({ type: 'take', ...take });
  expect((await admin.call(limitLog.list, {})).rows[0]).toMatchObject({ outcome: 'afterTheFact' });

  const back = { productId, quantity: 1, storeroomId };
  expect((await counter.attempt(tools.return, { ...back, wear: 'good', reason: 'scrap' })).fields).toHaveProperty(
    'wear',
  );
  await counter.call(tools.return, { ...back, wear: 'good' });
  await counter.call(tools.return, { ...back, wear: 'chipped', reason: 'grinding' });
  for (const said of [{ wear: 'broken' }, { wear: 'good' }, { wear: 'good', reason: 'scrap' }, { wear: 'worn' }])
    await device.report({ type: 'return', ...take, slot: slot.returnSlots[0].id, product: productId, ...said });
  expect((await ledgerOf(admin)).filter(({ action }) => action === 'return')).toMatchObject([
    { wear: 'good', reason: 'changeLine' },
    { wear: 'chipped', reason: 'grinding' },
    { wear: 'broken', reason: 'scrap' },
    { wear: 'good', reason: 'changeLine' },
    { wear: null, reason: 'scrap' },
  ]);
  expect(await kept(), 'worn does not say whether to regrind or scrap').toHaveLength(1);
});
