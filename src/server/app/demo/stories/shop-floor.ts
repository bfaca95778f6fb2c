import { hour, minute, wallClock } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { findRow } from '@server/core/db/rows';
import type { DemoSlot } from '../cabinets';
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
  const quantity = Math.min(onHand, consumable ? random.between(2, 5) : random.between(1, marked ? 1 : 2));
  if (quantity === 0) return;
  const person = random.pick(stage.operators[workshop]);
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

/** Work has been picking up. Nights and Sundays are quiet. */
function usualPause({ present, now }: Stage) {
  const wall = wallClock(now(), present.settings.timeZone);
  const quiet = wall.day() === 0 || wall.hour() < 6 || wall.hour() >= 22;
  const age = (present.now - now()) / (24 * hour);
  return Math.min((170 + age * 4) * (quiet ? 4 : 1), 600) * minute;
}

/** The everyday takes. A few products account for most of them. */
export async function* runShopFloor(stage: Stage): Story {
  const { random, everyday } = stage;
  const popular = everyday.filter((_, index) => index % 6 === 3);
  yield daysAgo(stage, historyDays, 8);
  for (;;) {
    stage.start(borrow(stage, random.pick(random.chance(0.7) ? popular : everyday)));
    yield stage.after((usualPause(stage) * random.between(50, 150)) / 100);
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
