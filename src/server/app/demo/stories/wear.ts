import { minute } from '@shared/core/time';
import { found } from '@server/core/refusal';
import { daysAgo, type Stage } from '../stage';
import type { Story } from '../timeline';
import { giveBack, machineOf, machinist, take } from './loans';
import { makeSureOf } from './stores';

/** A small tap keeps breaking on one machine, which raises an alarm. */
export async function* breakTaps(stage: Stage): Story {
  const slot = found(stage.everyday.find(({ product }) => product.form.specification === 'M4×0.7 6H'));
  const person = machinist(stage, slot, 1);
  let machineId: number | undefined;
  for (const days of [4, 3, 2]) {
    yield daysAgo(stage, days, 10);
    yield* makeSureOf(stage, slot, 1);
    machineId ??= machineOf(stage, person);
    const loan = await take(stage, person, slot, 1, { machineId, orderId: null });
    yield stage.after(35 * minute);
    await giveBack(stage, { ...loan, wear: 'broken' }, 'scrap');
  }
}
