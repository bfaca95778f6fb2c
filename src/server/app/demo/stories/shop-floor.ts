import { hour, minute } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { findRow } from '@server/core/db/rows';
import type { DemoSlot } from '../cabinets';
import { dailyUse, takenSince } from '../daily-use';
import { daysAgo, historyDays, hoursAgo, type Stage } from '../stage';
import type { Story } from '../timeline';
import { giveBack, machineOf, machinist, park, take } from './loans';

/** Why each sort of tool comes back. The more often a reason is listed, the likelier it is. */
const reasons = {
  regrind: ['grinding', 'grinding', 'grinding', 'grinding', 'grinding', 'scrap', 'scrap', 'changeLine'],
  discard: ['scrap', 'scrap', 'scrap', 'changeLine'],
  keep: ['changeLine', 'changeLine', 'changeLine', 'changeLine', 'changeLine', 'scrap'],
} as const;

async function* borrow(stage: Stage, slot: DemoSlot): Story {
  const { random, after } = stage;
  const { consumable, marked, workshop, whenWorn } = slot.product;
  const onHand = (await findRow(stage.present.tx, 'slot', slot.id))?.onHand ?? 0;
  const quantity = Math.min(onHand, consumable ? random.between(4, 5) : random.between(1, marked ? 1 : 2));
  if (quantity === 0) return;
  const crew = stage.operators[workshop];
  const atWork = crew.filter((one) => stage.ordersOnMachines.has(machineOf(stage, one) ?? 0));
  const person = random.pick(atWork.length > 0 && random.chance(0.8) ? atWork : crew);
  const loan = await take(stage, person, slot, quantity);
  if (consumable) return;

  if (random.chance(0.04)) {
    yield after(12 * minute);
    await giveBack(stage, loan, 'wrongTake');
    return;
  }
  if (!marked && random.chance(0.04)) {
    yield after(4 * hour);
    const pile = await park(stage, loan, 'personal');
    yield after(16 * hour);
    await stage.call(person, tools.takeAgain, { ...pile, machineId: machineOf(stage, person) });
  }
  // Whole days later or within the shift, so that tools come back when their takers are at work.
  const days = random.between(0, random.chance(0.06) ? 12 : 3);
  yield after(days * 24 * hour + random.between(days === 0 ? 120 : -90, 240) * minute);
  await giveBack(stage, loan, random.pick(reasons[whenWorn]));
}

/** Takes go on from 06:00 to 23:00. */
const [firstHour, hoursOpen, rounds] = [6, 17, 12];

/**
 * The everyday takes. They make up what the other stories leave of a day's use, so that no day stands out. A few
 * products account for most of them, and most pieces are inserts.
 */
export async function* runShopFloor(stage: Stage): Story {
  const { random, everyday, present } = stage;
  const ofKind = (consumable: boolean) => everyday.filter(({ product }) => !!product.consumable === consumable);
  const [inserts, others] = [ofKind(true), ofKind(false)];
  for (let days = historyDays; days >= 0; days -= 1) {
    const use = (dailyUse * random.between(85, 115)) / 100;
    for (let round = 0; round < rounds; round += 1) {
      yield daysAgo(stage, days, firstHour + ((round + random.between(0, 90) / 100) * hoursOpen) / rounds);
      if ((await takenSince(present.tx, daysAgo(stage, days, 0))) + 2 > (use * (round + 1)) / rounds) continue;
      const slots = random.chance(0.66) ? inserts : others;
      const popular = slots.filter((_, index) => index % 5 === 3);
      stage.start(borrow(stage, random.pick(random.chance(0.6) ? popular : slots)));
    }
  }
}

export async function* parkTools(stage: Stage): Story {
  const { parkedPersonally, parkedPublicly } = stage.storySlots;
  yield hoursAgo(stage, 31);
  const own = await take(stage, stage.accounts.operator, parkedPersonally, 2);
  yield hoursAgo(stage, 30);
  const shared = await take(stage, machinist(stage, parkedPublicly, 4), parkedPublicly);
  yield hoursAgo(stage, 24);
  await park(stage, { ...own, quantity: 1 }, 'personal');
  yield hoursAgo(stage, 23);
  await park(stage, shared, 'public');
}

/** A visitor just after midnight still finds takes, a return, scrap and an alarm under today's date. */
export async function* startToday(stage: Stage): Story {
  const slot = stage.storySlots.today;
  const from = Math.max(daysAgo(stage, 0, 0), hoursAgo(stage, 2));
  const partWay = (share: number) => from + (stage.present.now - from) * share;
  yield partWay(0.1);
  const loan = await take(stage, machinist(stage, slot, 1), slot, 2);
  yield partWay(0.5);
  await take(stage, machinist(stage, slot, 6), slot, 3);
  yield partWay(0.8);
  await giveBack(stage, { ...loan, quantity: 1 }, 'scrap');
}
