import { loading } from '@shared/crib/loading';
import { tools } from '@shared/crib/tools';
import { day, hour, minute, startOfDay } from '@shared/time';
import type { Actor } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { loadSlot } from '@server/crib/plans/load';
import { returnTools } from '@server/crib/tools/return';
import { takeTools } from '@server/crib/tools/take';
import type { DemoSlot } from './cabinets';
import type { People } from './people';
import { seededRandom } from './random';

export const historyDays = 21;

/** Plays the crib's last weeks, up to this minute, through the same actions that its users have. */
export async function playHistory(work: Work, { accounts, operators }: People, slots: readonly DemoSlot[]) {
  const random = seededRandom(7);
  const at = (now: number, actor: Actor): Work => ({ ...work, now, actor });
  const loans: { actor: Actor; code: string; until: number }[] = [];

  async function refill(now: number, share: number) {
    for (const slot of slots) {
      if (slot.onHand > slot.threshold || !random.chance(share)) continue;
      await loadSlot(
        at(now, accounts.attendant),
        loading.load.input.parse({ slotId: slot.id, quantity: slot.maxQty - slot.onHand }),
      );
      slot.onHand = slot.maxQty;
    }
  }

  async function take(now: number) {
    // A few products account for most of the use.
    const slot = random.pick(random.chance(0.55) ? slots.filter((_, index) => index % 7 === 3) : slots);
    const quantity = Math.min(slot.onHand, slot.product.consumable ? random.between(2, 5) : random.between(1, 2));
    if (quantity === 0) return;
    const actor = random.pick(operators[slot.product.workshop]);
    const taken = await takeTools(at(now, actor), tools.take.input.parse({ slotId: slot.id, quantity }));
    slot.onHand -= quantity;
    if (slot.product.consumable) return;
    const until = now + random.between(3, random.chance(0.06) ? 300 : 70) * hour;
    loans.push(...taken.tools.map(({ code }) => ({ actor, code, until })));
  }

  async function returnOne(now: number) {
    const due = loans.findIndex(({ until }) => until <= now);
    const [loan] = due < 0 ? [] : loans.splice(due, 1);
    const reason = random.pick(['grinding', 'grinding', 'grinding', 'scrap', 'scrap', 'changeLine']);
    if (loan) await returnTools(at(now, loan.actor), tools.return.input.parse({ code: loan.code, reason }));
  }

  const today = startOfDay(work.now, work.settings.timeZone);
  for (let daysAgo = historyDays; daysAgo >= 0; daysAgo -= 1) {
    const midnight = today - daysAgo * day;
    if (daysAgo % 4 === 1) await refill(midnight, daysAgo === historyDays ? 1 : 0.4);
    for (
      let now = midnight + 8 * hour;
      now < Math.min(midnight + 22 * hour, work.now);
      now += random.between(20 * minute, 50 * minute)
    ) {
      await returnOne(now - 5 * minute);
      if (random.chance(0.8)) await take(now);
    }
  }
}
