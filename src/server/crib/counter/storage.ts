import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { storage } from '@shared/crib/storage';
import { parkedStatuses } from '@shared/stock/tool-flow';
import type { Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { withLifeLeft } from '@server/stock/ledger/life-left';
import { moveTools } from '@server/stock/ledger/move';
import { chosenStoreroom, pickPiles, pilesOf } from '@server/stock/ledger/piles';
import { inStoreroom, slotIdOf, type Tool } from '@server/stock/ledger/position';
import { lockSlot } from '@server/stock/slots/slot-access';
import { deposit } from '../loans/loans';
import { requirePublicCabinet } from './free-slots';

/** Each group is one holder's, of one product. */
const byHolder = (tools: readonly Tool[]) =>
  [...Map.groupBy(tools, (tool) => `${tool.productId} ${tool.holderId}`).values()] as [Tool, ...Tool[]][];

async function recallTools(work: Work, { piles, storeroomId, reason, wear, note }: Parsed<typeof storage.recall>) {
  const { tx } = work;
  const storeroom = await chosenStoreroom(work, storeroomId);
  const to = inStoreroom(storeroomId);
  const moved: Tool[] = [];
  for (const alike of byHolder(await pickPiles(work, piles))) {
    const product = await lockRow(tx, 'product', alike[0].productId);
    const person = (await findRow(tx, 'user', alike[0].holderId ?? 0)) ?? null;
    moved.push(...(await deposit(work, alike, { action: 'recall', to, reason, wear, person, product, note })));
  }
  return { tools: moved, place: storeroom.name };
}

async function releaseTools(work: Work, { piles }: Parsed<typeof storage.release>) {
  const picked = await pickPiles(work, piles);
  for (const slotId of [...new Set(picked.flatMap((tool) => slotIdOf(tool) ?? []))].sort((a, b) => a - b))
    requirePublicCabinet(await lockSlot(work.tx, slotId));

  const moved: Tool[] = [];
  for (const alike of byHolder(picked)) {
    const { holderId } = alike[0];
    moved.push(...(await moveTools(work, alike, { action: 'release', to: { status: 'publicStorage' }, holderId })));
  }
  return { tools: moved };
}

const kind = sql<'personal' | 'public'>`case when tool.status = 'personalStorage' then 'personal' else 'public' end`;

const parked = listing(
  storage.list,
  {
    query: (reading, { placeId }) =>
      pilesOf(reading, parkedStatuses, { byHolder: true })
        .select([kind.as('storage'), sql<number>`coalesce(cabinet.id, 0)`.as('cabinetId')])
        .select(sql<string>`coalesce(cabinet.name, '')`.as('cabinetName'))
        .groupBy('cabinet.id')
        // The filter `placeId` names a slot, which a storeroom with the same id must not answer to.
        .$if(!!placeId, (query) => query.where('tool.place', '=', 'slot')),
    countsInPage: true,
    order: ['since', 'id'],
  },
  (rows, reading) => withLifeLeft(reading, rows),
);

export const storageEndpoints = [
  ...parked.endpoints(storage.export),
  write(storage.recall, recallTools),
  write(storage.release, releaseTools),
];
