// On 25 October 2026 Berlin's clocks show 02:00 to 03:00 twice: from 00:00 UTC, and again from 01:00 UTC.
import { expect, test } from 'vitest';
import { movements } from '@shared/crib/movements';
import { tools } from '@shared/crib/tools';
import { builtInParameters } from '@shared/system/parameters';
import { day, hour } from '@shared/core/time';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

const wall = (time: string) => `2026-10-25 ${time}:00`;
const utc = (time: number) => new Date(time).toISOString().slice(11, 16);

async function startInBerlin(time: string) {
  const shop = await startShop({ at: '2026-10-24T22:00:00Z' });
  await shop.act(async ({ tx, changed }) => {
    await tx
      .updateTable('parameter')
      .set({ value: 'Europe/Berlin' })
      .where('key', '=', builtInParameters.timeZone.key)
      .execute();
    changed('parameter');
  });
  const { slotId } = await shop.given.stockedSlot();
  const make = productionOf(shop);
  const [plan] = (await make.planned()).plans;
  shop.clock.now = Date.parse(`2026-10-25T${time}:00Z`);
  return { ...shop, slotId, make, plan };
}

test.each([
  { now: '00:31', typed: ['02:00', '02:30'], stored: ['00:00', '00:30'] },
  { now: '01:11', typed: ['02:40', '02:10'], stored: ['00:40', '01:10'] },
  { now: '01:31', typed: ['01:30', '02:30'], stored: ['23:30', '01:30'] },
  { now: '07:00', typed: ['02:40', '02:10'], stored: ['00:40', '01:10'] },
])('at $now UTC, output from $typed is booked as $stored', async ({ now, typed, stored }) => {
  const { make, plan, db } = await startInBerlin(now);
  await make.report(plan.id, 5, { startAt: wall(typed[0]), endAt: wall(typed[1]) });
  const { startAt, endAt } = await db.selectFrom('outputReport').selectAll().executeTakeFirstOrThrow();
  expect([startAt, endAt].map(utc)).toEqual(stored);
});

test('a slip from a minute ago is booked in both of the hours, and a search for that hour finds both', async () => {
  const { admin, clock, slotId, db } = await startInBerlin('00:31');
  for (const pause of [hour, day / 4]) {
    await admin.call(tools.take, { slotId, quantity: 1, occurredAt: wall('02:30') });
    clock.advance(pause);
  }

  const taken = await db
    .selectFrom('movement')
    .select('occurredAt')
    .where('action', '=', 'take')
    .orderBy('id')
    .execute();
  expect(taken.map(({ occurredAt }) => utc(occurredAt))).toEqual(['00:30', '01:30']);
  const found = async (beginTime: string, endTime: string) =>
    (await admin.call(movements.list, { beginTime, endTime })).total;
  expect([await found(wall('02:00'), wall('02:45')), await found(wall('01:00'), '2026-10-25 01:59:59')]).toEqual([
    2, 0,
  ]);
});
