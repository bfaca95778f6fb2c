import type { Parsed } from '@shared/api/route';
import { toolConditions } from '@shared/crib/tool-flow';
import type { tools } from '@shared/crib/tools';
import type { Work } from '@server/core/context';
import { chosenRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { lockStockSlot, requireServes, slotLabel, type Slot } from '../cabinets/slot-access';
import { productLabel } from '../catalogue/products';
import { inSlot } from '../ledger/position';
import { toolsAt } from '../ledger/tools-at';
import { issue } from './loans';
import { personActedFor } from './person';

type Take = Parsed<typeof tools.take>;

/** The pieces with the given codes; otherwise the oldest, of the chosen condition if there is one. */
async function pickTools({ tx }: Work, slot: Slot, { quantity, codes, condition }: Take) {
  let available = toolsAt(tx, inSlot(slot.id), 'unused');
  if (condition) available = available.where('condition', '=', condition);
  if (codes?.length) available = available.where('code', 'in', codes);
  const picked = await available.limit(quantity).execute();
  if (picked.length === quantity) return picked;

  const counts = { slot: slotLabel(slot), available: picked.length, wanted: quantity };
  const missing = codes?.find((code) => !picked.some((tool) => tool.code === code));
  if (missing) throw new Refusal('tool.error.notInSlot', { code: missing, slot: counts.slot }, { field: 'codes' });
  if (!condition) throw new Refusal('tool.error.insufficientStock', counts, { field: 'quantity' });
  throw new Refusal(
    'tool.error.insufficientOfCondition',
    { ...counts, condition: { key: toolConditions.label(condition) } },
    { field: 'quantity' },
  );
}

export async function takeTools(work: Work, take: Take) {
  const { tx } = work;
  const { slotId, quantity, machineId, orderId } = take;
  const person = await personActedFor(work, take.userId);
  if (!person.enabled) throw new Refusal('common.error.choiceDisabled', {}, { field: 'userId' });
  if (machineId) work.scope.require(await chosenRow(tx, 'machine', machineId, 'machineId'));
  if (orderId) throw new Refusal('common.error.choiceGone', {}, { field: 'orderId' });

  const { slot, product } = await lockStockSlot(work, slotId);
  if (!product.enabled) throw new Refusal('product.error.disabled', { name: productLabel(product) });
  await requireServes(tx, slot, person);
  if (quantity > slot.takeLimit)
    throw new Refusal(
      'tool.error.aboveLimit',
      { cabinet: slot.cabinetName, limit: slot.takeLimit },
      { field: 'quantity' },
    );

  const taken = await issue(work, await pickTools(work, slot, take), { product, person, machineId, orderId });
  return { tools: taken, place: person.nickName };
}
