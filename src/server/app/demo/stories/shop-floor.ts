import { hour, minute } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { dailyUse, takenSince } from '../daily-use';
import { daysAgo, everyFewDays, historyDays, hoursAgo, type Stage } from '../stage';
import type { Story } from '../timeline';
import { giveBack, machineOf, machinist, park, take } from './loans';
import { makeSureOf } from './stores';

/** Inserts are drawn ahead from 06:00 to 23:00, and for no longer than this. */
const [firstHour, hoursOpen, rounds] = [6, 17, 12];
const longestAhead = 48 * hour;

/** On a quiet day, the machinists draw the inserts that they will need next. So no day's use stands out. */
export async function* drawAhead(stage: Stage): Story {
  const { random, supplies, present } = stage;
  for (let days = historyDays; days >= 0; days -= 1) {
    const use = (dailyUse * random.between(90, 110)) / 100;
    for (let round = 0; round < rounds; round += 1) {
      yield daysAgo(stage, days, firstHour + ((round + random.between(0, 90) / 100) * hoursOpen) / rounds);
      const soon = [...supplies].filter((supply) => supply.lastsUntil() < stage.after(longestAhead));
      const [next] = soon.toSorted((a, b) => a.lastsUntil() - b.lastsUntil());
      if (next && (await takenSince(present.tx, daysAgo(stage, days, 0))) + 3 < (use * (round + 1)) / rounds)
        yield* next.draw(5);
    }
  }
}

/** In turns: a tool that is taken by mistake, and a drill for mending a fixture, which is parked overnight. */
export async function* doOddJobs(stage: Stage): Story {
  const { random, after, everyday } = stage;
  const ofName = (name: string) => everyday.filter(({ product }) => product.form.productName === name);
  for (const [round, days] of everyFewDays(4, 6).entries()) {
    yield daysAgo(stage, days, random.between(9, 16));
    const isMistake = round % 2 === 0;
    const slot = random.pick(ofName(isMistake ? '圆鼻铣刀' : '含钴麻花钻').slice(0, 3));
    const person = machinist(stage, slot, random.between(1, 15));
    yield* makeSureOf(stage, slot, 1);
    const loan = await take(stage, person, slot, 1, isMistake ? undefined : null);
    yield after(isMistake ? 12 * minute : 4 * hour);
    if (!isMistake) {
      const pile = await park(stage, loan, 'personal');
      yield after(16 * hour);
      await stage.call(person, tools.takeAgain, { ...pile, machineId: machineOf(stage, person) });
      yield after(2 * hour);
    }
    await giveBack(stage, loan, isMistake ? 'wrongTake' : 'scrap');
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
