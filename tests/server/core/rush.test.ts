import { describe, expect, test } from 'vitest';
import { wall } from '@shared/boards/wall';
import { tools } from '@shared/crib/tools';
import { loadUser } from '@server/system/access/actors';
import { EventHub } from '@server/core/events';
import { throttleInRush } from '@server/core/http/shared-results';
import { transact } from '@server/core/transact';
import { takeTools } from '@server/crib/counter/take';
import { startLinkedShop } from '../../support/cabinet';
import { onPostgres } from '../../support/databases';
import { startShop } from '../../support/shop';
import { modules } from '@server/app/modules';

describe.skipIf(onPostgres())('writes that arrive together', () => {
  async function start() {
    const { database } = await startShop();
    const db = database.reader;
    const committedBefore: number[] = [];
    const stored = async () => (await db.selectFrom('captcha').select('uuid').execute()).map(({ uuid }) => uuid).sort();
    const write = (uuid: string, fails = false) =>
      database.write(async (tx) => {
        committedBefore.push((await stored()).length);
        await tx.insertInto('captcha').values({ uuid, answer: '', expiresAt: 0 }).execute();
        if (fails) throw new Error(uuid);
        return uuid;
      });
    return { write, stored, committedBefore };
  }

  test('share a commit, and each gets its own result', async () => {
    const { write, stored, committedBefore } = await start();

    expect(await Promise.all([write('a'), write('b'), write('c')])).toEqual(['a', 'b', 'c']);
    expect(committedBefore).toEqual([0, 0, 0]);
    expect(await stored()).toEqual(['a', 'b', 'c']);
  });

  test('lose nothing to one that fails, which leaves nothing', async () => {
    const { write, stored } = await start();

    expect(await Promise.allSettled([write('a'), write('b', true), write('c')])).toMatchObject([
      { value: 'a' },
      { reason: { message: 'b' } },
      { value: 'c' },
    ]);
    expect(await stored()).toEqual(['a', 'c']);
  });

  test('make the screens take turns, which a failure does not end', async () => {
    const events = new EventHub();
    const inTurn = throttleInRush(events);
    const begun: string[] = [];
    const refresh = (name: string) => inTurn(() => (begun.push(name), Promise.reject(new Error(name))));

    const calm = refresh('calm');
    for (let commit = 0; commit < 20; commit += 1) events.publish([{ topic: 'wall' }]);
    const all = Promise.allSettled([calm, refresh('first'), refresh('second')]);

    expect(begun).toEqual(['calm']);
    await all;
    expect(begun).toEqual(['calm', 'first', 'second']);
  });
});

test('two people who take from one slot at the same moment each get their own opening of its door', async () => {
  const { admin, operator, slot, services, db } = await startLinkedShop();
  const actors = await Promise.all([admin, operator].map(({ id }) => loadUser({ db, modules }, id)));
  const take = tools.take.input.parse({ slotId: slot.slotId, quantity: 1 });

  await Promise.all(actors.map((actor) => transact(services, { actor }, (work) => takeTools(work, take))));

  expect(await db.selectFrom('slotOpening').select(['userId', 'change']).orderBy('userId').execute()).toEqual([
    { userId: admin.id, change: -1 },
    { userId: operator.id, change: -1 },
  ]);
});

test('a wall that asks after a take shows it, however many others are being booked', async () => {
  const { admin, given } = await startShop();
  const { slotId } = await given.stockedSlot({ onHand: 40, binding: { maxQty: 40 } });

  const shown = await Promise.all(
    Array.from({ length: 4 }, async () => {
      const seen: number[] = [];
      for (let turn = 1; turn <= 10; turn += 1) {
        await admin.call(tools.take, { slotId, quantity: 1 });
        seen.push((await admin.call(wall, {})).takenToday);
      }
      return seen;
    }),
  );

  for (const seen of shown) expect(seen).toEqual([...new Set(seen)].sort((a, b) => a - b));
  expect(Math.max(...shown.flat())).toBe(40);
});
