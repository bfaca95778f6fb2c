import { day, hour, minute, startOfDay, wallClock } from '@shared/time';
import { auditReturns, clearBackRoom, goLive, refill } from './chores';
import { shopFloor } from './shop-floor';
import type { Stage } from './stage';

export const historyDays = 90;

/** Plays the crib's last months, up to this minute, through the same actions that its users have. */
export async function playHistory(stage: Stage) {
  const { random, work } = stage;
  const { timeZone } = work.settings;
  const floor = shopFloor(stage);
  const today = startOfDay(work.now, timeZone);
  await goLive(stage, today - (historyDays + 1) * day + 9 * hour);

  for (let daysAgo = historyDays; daysAgo >= 0; daysAgo -= 1) {
    const midnight = today - daysAgo * day;
    const morning = midnight + 7 * hour;
    // The last two days' chores are left for the visitor.
    if (daysAgo >= 2 && daysAgo % 2 === 0) await auditReturns(stage, morning);
    if (daysAgo % 10 === 6) await clearBackRoom(stage, morning + 15 * minute);
    if (daysAgo % 6 === 5) await refill(stage, morning + 30 * minute);

    // Work has been picking up, and Sundays are quiet. A visitor at night still sees a take today.
    const isSunday = wallClock(midnight, timeZone).day() === 0;
    const pause = (isSunday && daysAgo > 0 ? 240 : 45 + daysAgo) * minute;
    const opens = daysAgo === 0 ? Math.min(morning + hour, Math.max(midnight, work.now - 2 * hour)) : morning + hour;
    for (
      let now = opens;
      now <= Math.min(midnight + 22 * hour, work.now);
      now += random.between(pause / 2, pause * 1.5)
    ) {
      await floor.returnDue(now);
      await floor.take(now);
    }
  }
}
