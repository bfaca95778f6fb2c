import { tools } from '@shared/crib/tools';
import { hour } from '@shared/time';
import type { Actor } from '@server/core/auth/actor';
import { findRow } from '@server/core/db/rows';
import { returnTools } from '@server/crib/tools/return';
import { takeTools } from '@server/crib/tools/take';
import type { Stage } from './stage';

const reasons = ['grinding', 'grinding', 'grinding', 'grinding', 'scrap', 'scrap', 'scrap', 'changeLine', 'wrongTake'];

/** What the machinists do: take tools, and bring them back some hours or days later. */
export function shopFloor({ random, at, slots, operators, machineIds, work }: Stage) {
  let loans: { actor: Actor; form: object; until: number }[] = [];
  // A few products account for most of the use.
  const popular = slots.stock.filter((_, index) => index % 7 === 3);

  async function take(now: number) {
    const { id: slotId, product } = random.pick(random.chance(0.7) ? popular : slots.stock);
    const onHand = (await findRow(work.tx, 'slot', slotId))?.onHand ?? 0;
    const quantity = Math.min(
      onHand,
      product.consumable ? random.between(2, 5) : random.between(1, product.marked ? 1 : 2),
    );
    if (quantity === 0) return;

    // Each machinist keeps to one machine.
    const [crew, machines] = [operators[product.workshop], machineIds[product.workshop]];
    const actor = random.pick(crew);
    const machineId = machines[crew.indexOf(actor) % machines.length];
    const taken = await takeTools(at(now, actor), tools.take.input.parse({ slotId, quantity, machineId }));
    if (product.consumable) return;

    const reason = product.regrindable ? random.pick(reasons) : random.pick(['scrap', 'changeLine']);
    const hours = reason === 'wrongTake' ? 0.2 : random.between(3, random.chance(0.08) ? 330 : 70);
    const what = product.marked ? { code: taken.tools[0]?.code } : { productId: product.id, quantity };
    loans.push({ actor, form: { ...what, reason }, until: now + hours * hour });
  }

  async function returnDue(now: number) {
    const due = loans.filter(({ until }) => until <= now).slice(0, 2);
    loans = loans.filter((loan) => !due.includes(loan));
    for (const { actor, form } of due) await returnTools(at(now, actor), tools.return.input.parse(form));
  }

  return { take, returnDue };
}
