import { expect, test } from 'vitest';
import { cabinets } from '@shared/stock/cabinets';
import { dashboard } from '@shared/boards/dashboard';
import { movements } from '@shared/crib/movements';
import { scrap } from '@shared/crib/scrap';
import { slots, slotStates } from '@shared/stock/slots';
import { statistics } from '@shared/boards/statistics';
import { monthEnd } from '../../support/month-end';
import { startShop } from '../../support/shop';

const period = { beginTime: '2026-02-28', endTime: '2026-03-02' };

test("takes, returns and scrap are counted by the factory's days, without voids", async () => {
  const { admin, reader, south, mill, insert, ann, take, giveBack, audit, voidLatest } = await monthEnd();
  const before = await admin.call(statistics, period);

  expect(before.days).toEqual(['2026-02-28', '2026-03-01', '2026-03-02']);
  expect(before.takes).toMatchObject({
    taken: [2, 3, 2],
    returned: [0, 0, 3],
    cost: 200 + 30 + 30,
    leaders: [
      { productId: mill.productId, quantity: 4 },
      { productId: insert.productId, quantity: 3 },
    ],
  });
  expect(before.scrap).toMatchObject({ scrapped: [0, 0, 1], value: 100, leaders: [{ quantity: 1 }] });
  expect((await admin.call(statistics, {})).takes.taken).toEqual([3, 2]);
  expect(await admin.call(dashboard, {})).toMatchObject({ stockValue: 1100, onHand: 21, inUse: 1, takenToday: 2 });

  const takes = await admin.call(movements.list, { ...period, action: 'take', stands: true });
  expect(takes.rows.map(({ quantity }) => quantity)).toEqual([1, 1, 3, 2]);
  expect((await admin.call(scrap.list, period)).rows).toMatchObject([{ value: 100 }]);

  const workshop = await reader(south);
  expect(await workshop.call(statistics, period)).toMatchObject({
    takes: { taken: [0, 3, 1], returned: [0, 0, 1], cost: 30 },
    scrap: { scrapped: [0, 0, 0], leaders: [] },
  });
  expect((await workshop.call(dashboard, {})).stockValue).toBe(160);

  const [code] = await take(mill, ann.id, 1);
  await giveBack(code, ann.id, 'scrap');
  await audit(code, 'scrap');
  await voidLatest();
  expect((await admin.call(statistics, period)).scrap).toEqual(before.scrap);
  expect((await admin.attempt(statistics, { beginTime: '2025-08-01' })).error).toBe('common.error.rangeTooLong');
});

test('an alarm counts on the day that it was raised, for those who may see it', async () => {
  const { admin, given, act, companyId } = await startShop();
  const north = await given.org();
  const alarms = [
    ['2026-02-27T23:59:59', 'lowStock', 'pending', north],
    ['2026-02-28T00:00:00', 'lowStock', 'automatic', north],
    ['2026-03-01T12:00:00', 'lowStock', 'manual', companyId],
    ['2026-03-02T23:59:59', 'cabinetOffline', 'pending', companyId],
    ['2026-03-03T00:00:00', 'cabinetFault', 'pending', north],
  ] as const;
  const rows = alarms.map(([at, kind, status, orgId]) => {
    return { kind, status, orgId, subject: at, objectName: '', facts: '{}', raisedAt: Date.parse(`${at}+08:00`) };
  });
  await act(({ tx }) => tx.insertInto('alarm').values(rows).execute());

  expect((await admin.call(statistics, period)).alarms).toMatchObject({
    byKind: { lowStock: 2, cabinetOffline: 1, cabinetFault: 0 },
    byStatus: { pending: 1, manual: 1, automatic: 1 },
  });
  const workshop = await given.user({ permissions: ['cutter:dashboard:view'], dataScope: '2', scopeOrgIds: [north] });
  expect((await workshop.call(statistics, period)).alarms.byStatus).toEqual({ pending: 0, manual: 0, automatic: 1 });
});

test('each equipment figure equals the list that it opens', async () => {
  const { admin, given, act } = await startShop();
  const { cabinet: main } = await given.stockedSlot({ onHand: 5 });
  await given.cabinet({ type: 'auxiliary', mainCabinetId: main.id });
  await given.stockedSlot({ onHand: 2 });
  await given.cabinet({ enabled: false });
  await act(({ tx }) => tx.updateTable('cabinet').set({ online: 1 }).where('id', '=', main.id).execute());

  const { equipment } = await admin.call(statistics, {});
  expect(equipment).toMatchObject({
    cabinets: { online: 2, offline: 1, disabled: 1 },
    slots: { normal: 1, low: 1, unused: 10, disabled: 4 },
  });
  expect((await admin.call(cabinets.list, { enabled: true, online: false })).total).toBe(1);
  for (const state of slotStates.values)
    expect((await admin.call(slots.list, { state })).total, state).toBe(equipment.slots[state]);
});
