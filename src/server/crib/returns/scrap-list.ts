import { sql } from 'kysely';
import { scrap, type ScrapCause } from '@shared/crib/scrap';
import { productNameColumns } from '@server/catalogue/products';
import { productSortKeys } from '@server/catalogue/search';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { listing } from '@server/core/lists/listing';
import { chargedTo } from '@server/stock/ledger/charged-to';
import { notVoided } from '@server/stock/ledger/movements';
import { isClaimed, joinPlace, toolPlaceName } from '@server/stock/ledger/piles';

const cause = sql<ScrapCause>`case when movement.action = 'giveUp' then 'givenUp' else 'returned' end`;
const note = sql<string>`coalesce(nullif(movement.note, ''), handin.note, '')`;
/** To a tenth, in whole numbers, since the two databases round a half differently. */
const usageHours = sql<number>`cast((tool."usageTime" + 180000) / 360000 as double precision) / 10`;

/** Scrap is final, so each scrapped tool has exactly one scrapping that is not voided. */
const scrapped = ({ db, scope }: Reading) =>
  db
    .selectFrom('movement')
    .innerJoin('movementTool as line', 'line.movementId', 'movement.id')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .innerJoin('product', 'product.id', 'tool.productId')
    .leftJoin('slot', joinPlace('slot'))
    .leftJoin('cabinet', 'cabinet.id', 'slot.cabinetId')
    .leftJoin('storeroom', joinPlace('storeroom'))
    .leftJoin('user as keeper', joinPlace('person', 'keeper'))
    .innerJoin('org', 'org.id', 'movement.orgId')
    .leftJoin('user as holder', 'holder.id', 'tool.holderId')
    .leftJoin('movement as handin', 'handin.id', 'tool.returnMovementId')
    .leftJoin('movement as take', 'take.id', 'tool.takeMovementId')
    .leftJoin('machine', (join) => join.on('machine.id', '=', chargedTo('machineId', 'take')))
    .select(['line.toolId as id', 'tool.code', 'tool.productId', ...productNameColumns])
    .select(['product.nameOrder', 'product.specificationOrder'])
    .select(['tool.status', 'tool.condition', 'tool.wear', 'tool.place', 'tool.placeId', toolPlaceName.as('placeName')])
    .select(['slot.cabinetId', 'tool.movedAt as since', isClaimed.as('claimed'), sql<number>`1`.as('quantity')])
    .select([
      'tool.holderId',
      'holder.nickName as holderName',
      'machine.id as machineId',
      'machine.name as machineName',
    ])
    .select(['movement.occurredAt as scrappedAt', 'movement.actorName', 'movement.orgId', 'org.name as orgName'])
    .select([cause.as('cause'), note.as('note'), usageHours.as('usageHours'), 'tool.regrinds', 'line.cost as value'])
    .where(sql<boolean>`movement."toStatus" = 'scrap' and movement.action in ('auditPass', 'giveUp')`)
    .where(notVoided)
    .where((eb) => scope.filter(eb.ref('movement.orgId'), eb.ref('tool.holderId')));

async function chargesOf({ db }: Reading, toolIds: number[]) {
  const charges = new Map<number, number>();
  for (const ids of batches(toolIds)) {
    const sums = await db
      .selectFrom('movementTool')
      .select(['toolId', sql<number>`sum(charge)`.as('charged')])
      .where('toolId', 'in', ids)
      .groupBy('toolId')
      .execute();
    for (const { toolId, charged } of sums) charges.set(toolId, charged);
  }
  return charges;
}

export const scrapListEndpoints = listing(
  scrap.list,
  {
    query: scrapped,
    narrow: true,
    sortKeys: productSortKeys,
    order: ['scrappedAt desc', 'id desc'],
  },
  async (rows, reading) => {
    const toolIds = rows.map(({ id }) => id);
    const charges = await chargesOf(reading, toolIds);
    const nowhere = reading.t('tool.place.gone');
    return rows.map((row) =>
      Object.assign(row, { charged: charges.get(row.id) ?? 0, placeName: row.placeName || nowhere }),
    );
  },
).endpoints(scrap.export);
