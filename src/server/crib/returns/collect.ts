import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { maxQuantity } from '@shared/core/api/values';
import { putBackStatuses, returns, type NextStep } from '@shared/crib/returns';
import { slotAccepts } from '@shared/stock/slots';
import { returnedStatuses } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { lockRows } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { listing } from '@server/core/lists/listing';
import { Refusal } from '@server/core/refusal';
import { withLifeLeft } from '@server/stock/ledger/life-left';
import { moveTools } from '@server/stock/ledger/move';
import { chosenStoreroom, pickPiles, pilesOf } from '@server/stock/ledger/piles';
import { inStoreroom, type MoveDetails, type Tool } from '@server/stock/ledger/position';
import {
  holdsReturns,
  lockSlot,
  slotInScope,
  slotLabel,
  slotsWithCabinet,
  visibleSlot,
} from '@server/stock/slots/slot-access';

/** Takes tools out of their return slots. Each keeps its status. The caller has locked their products. */
export async function collectTools(work: Work, tools: readonly Tool[], storeroomId: number, details: MoveDetails = {}) {
  const storeroom = await chosenStoreroom(work, storeroomId);
  const stray = tools.find(({ place }) => place !== 'slot');
  if (stray) throw new Refusal('returns.error.notInReturnSlot', { code: stray.code });

  const moved: Tool[] = [];
  for (const [status, alike] of Map.groupBy(tools, (tool) => tool.status)) {
    const to = { status, ...inStoreroom(storeroomId) };
    moved.push(...(await moveTools(work, alike, { ...details, action: 'collect', to })));
  }
  return { tools: moved, place: storeroom.name };
}

export const collectPiles = async (work: Work, { piles, storeroomId, note }: Parsed<typeof returns.collect>) =>
  collectTools(work, await pickPiles(work, piles), storeroomId, { note });

async function returnSlotsOf({ tx, scope }: Work, cabinetId: number) {
  const slots = await slotsWithCabinet(tx)
    .select('slot.id')
    .where((eb) => eb.and({ 'slot.cabinetId': cabinetId, 'slot.retired': 0 }))
    .where(holdsReturns)
    .where(slotInScope(scope))
    .execute();
  if (slots.length === 0) throw new Refusal('returns.error.noReturnSlots', {}, { field: 'cabinetId' });
  return slots.map(({ id }) => id);
}

async function chosenSlots(work: Work, slotIds: readonly number[]) {
  for (const id of slotIds) {
    const slot = await visibleSlot(work, id);
    if (!slotAccepts(slot, 0, 'unconfirmed'))
      throw new Refusal('returns.error.notReturnSlot', { slot: slotLabel(slot) });
  }
  return slotIds;
}

/** Empties slots, even disabled ones, of all but what is frozen or reserved. */
export async function emptySlots(work: Work, input: Parsed<typeof returns.emptySlots>) {
  const { tx } = work;
  const { slotIds, cabinetId, storeroomId, note } = input;
  const ids = slotIds ? await chosenSlots(work, slotIds) : await returnSlotsOf(work, cabinetId ?? 0);
  const contents = tx.selectFrom('tool').where('place', '=', 'slot').where('placeId', 'in', ids);

  const productIds = (await contents.select('productId').distinct().execute()).map(({ productId }) => productId);
  if (productIds.length === 0) throw new Refusal('returns.error.nothingToCollect');
  await lockRows(tx, 'product', productIds);
  const inside = await contents.selectAll().where('productId', 'in', productIds).orderBy('id').execute();

  const free = inside.filter(({ frozen, reservedFor }) => !frozen && reservedFor === null);
  const left = inside.length - free.length;
  if (inside.length === 0) throw new Refusal('returns.error.nothingToCollect');
  if (free.length === 0) throw new Refusal('returns.error.allClaimed', { left });
  if (free.length > maxQuantity) throw new Refusal('tool.error.tooMany', { limit: maxQuantity });
  for (const id of [...new Set(free.flatMap(({ placeId }) => placeId ?? []))].sort((a, b) => a - b))
    await lockSlot(tx, id);
  return { ...(await collectTools(work, free, storeroomId, { note })), left };
}

const nextStep = sql<NextStep>`case
  when max(tool.frozen) = 1 or max(tool."reservedFor") is not null then 'wait'
  when tool.status = 'unconfirmed' then 'audit'
  when tool.status = 'replenishmentMistake' then 'resolve'
  when tool.status = 'grinding' then 'regrind'
  when tool.status = 'scrap' then 'collect'
  else 'putBack' end`;

/** Two narrow searches, so that years of collected scrap are never read. */
const waitingIds = (db: Db) =>
  db
    .selectFrom('tool')
    .select('id')
    .where('place', '=', 'slot')
    .where('status', 'in', [...returnedStatuses, 'replenishmentMistake'])
    .where('placeId', 'in', db.selectFrom('slot').select('id').where('held', '>', 0).where(holdsReturns))
    .unionAll(db.selectFrom('tool').select('id').where('status', 'in', putBackStatuses));

export const returnedListEndpoints = listing(
  returns.list,
  {
    query: (reading) =>
      pilesOf(reading, undefined, { byHolder: true, byOwner: true })
        .select(['cabinet.id as cabinetId', 'cabinet.name as cabinetName', nextStep.as('nextStep')])
        .where('tool.id', 'in', waitingIds(reading.db))
        .groupBy('cabinet.id'),
    countsInPage: true,
    order: ['since', 'id'],
  },
  (rows, reading) => withLifeLeft(reading, rows),
).endpoints(returns.export);
