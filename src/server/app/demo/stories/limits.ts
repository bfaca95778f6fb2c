// Two limits that warn, and one that stops a take until the supervisor allows it.
import { sql } from 'kysely';
import { hour, minute } from '@shared/core/time';
import { limits, usualMargin } from '@shared/tooling/limits';
import { Refusal } from '@server/core/refusal';
import { allowTake } from '@server/tooling/limits/overrides';
import { daysAgo, type Stage } from '../stage';
import type { Story } from '../timeline';
import { giveBack, machinist, take } from './loans';

export async function* setLimits(stage: Stage): Story {
  const { call, accounts, present, workOf } = stage;
  const { supervisor } = accounts;
  // No everyday take is of this product, so the rule that stops holds up no other story.
  const slot = stage.storySlots.transferred;
  const productId = slot.product.id;

  yield daysAgo(stage, 5, 8);
  await call(supervisor, limits.add, { kind: 'allowance', margin: usualMargin });
  await call(supervisor, limits.add, { kind: 'period', measure: 'piecesEach', period: 'shift', pieces: 4 });
  await call(supervisor, limits.add, { kind: 'oldForNew', effect: 'stop', productId });

  yield daysAgo(stage, 4, 9);
  const person = machinist(stage, slot, 7);
  const first = await take(stage, person, slot);
  yield stage.after(2 * hour);
  // The whole demo is one transaction, so a savepoint stands in for the stop's rollback.
  await sql`savepoint stopped`.execute(present.tx);
  await take(stage, person, slot).catch(async (error: unknown) => {
    if (!(error instanceof Refusal) || !error.details.afterRollback) throw error;
    await sql`rollback to savepoint stopped`.execute(present.tx);
    await error.details.afterRollback(workOf(person));
  });
  await sql`release savepoint stopped`.execute(present.tx);

  yield stage.after(4 * minute);
  await allowTake(workOf(supervisor), supervisor, { userId: person.id, productId, quantity: 1 }, '粗精加工各用一把');
  const second = await take(stage, person, slot);
  yield stage.after(5 * hour);
  for (const loan of [first, second]) await giveBack(stage, loan, 'grinding');
}
