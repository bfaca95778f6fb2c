import { sql, type Expression } from 'kysely';
import { hindrances, otherConditions, productPage } from '@shared/crib/product-page';
import { boardColumns, type BoardColumn } from '@shared/stock/tool-board';
import { toolStatuses, type PlaceKind } from '@shared/stock/tool-flow';
import type { Reading } from '@server/core/context';
import { naturally } from '@server/core/db/text-search';
import { read } from '@server/core/endpoint';
import { isBarred } from '@server/stock/gauges/state';
import { binsOf } from '@server/stock/ledger/bin-names';
import { toolInScope, toolPlaceName, toolsWithPlace } from '@server/stock/ledger/piles';
import { sumWhere } from '@server/stock/reports/by-product';
import { boardColumnOf } from '@server/stock/reports/tool-board';
import { slotInScope, slotLabel, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { hasStatus, sightOf } from './sight';

type Sight = Awaited<ReturnType<typeof sightOf>>;

/** Named one by one, so that the index of statuses skips the years of used-up pieces. */
const presentStatuses = toolStatuses.values.filter(
  (status) => !['consumed', 'lost', 'sentBack', 'voided'].includes(status),
);

const onlyIf = <Value>(test: Expression<unknown>, value: Expression<Value>) =>
  sql<Value | null>`case when ${test} then ${value} end`;

/** Each piece, with null for what the caller may not know of it. */
function piecesOf(reading: Reading, productId: number, sight: Sight) {
  const hindrance = sql`case when tool.frozen = 1 then 'missing'
    when tool."reservedFor" is not null or tool.status = 'prefill' then 'reserved'
    when tool.status = 'replenishmentMistake' then 'wrongFill'
    when ${isBarred(reading)} then 'outOfCalibration' end`;
  const isHeld = sql`${sight.place} and ${hasStatus(['inUse', 'personalStorage'])}`;
  const isOnLoan = sql`tool.status = 'inUse' and ${sight.inFull}`;
  // An opening balance can be at the grinder too, and names none.
  const grinder = sql<string>`(select note from movement where id = tool."lastMovementId" and action = 'sendOut')`;
  const placeName = sql<string>`coalesce(${onlyIf(sql`tool.place = 'grinder' and ${sight.grinder}`, grinder)},
    ${onlyIf(sight.place, toolPlaceName)}, '')`;
  return toolsWithPlace(reading.db)
    .select([
      boardColumnOf('tool').as('stage'),
      onlyIf(sight.place, sql<PlaceKind>`tool.place`).as('place'),
      onlyIf(sight.place, sql<number>`tool."placeId"`).as('placeId'),
      placeName.as('placeName'),
      onlyIf(sight.place, sql<number>`cabinet.id`).as('cabinetId'),
      onlyIf(isHeld, sql<number>`tool."holderId"`).as('holderId'),
      onlyIf(sight.inFull, sql`tool.condition`).as('condition'),
      onlyIf(sight.inFull, hindrance).as('hindrance'),
      onlyIf(isOnLoan, sql<number>`tool."takenAt"`).as('takenAt'),
      onlyIf(isOnLoan, sql<number>`tool."dueAt"`).as('dueAt'),
    ])
    .where('tool.productId', '=', productId)
    .where(hasStatus(presentStatuses))
    .where('tool.place', '<>', 'gone')
    .where(toolInScope(reading.scope))
    .where(sight.number);
}

function filledPlaces(reading: Reading, productId: number, sight: Sight) {
  const key = ['stage', 'place', 'placeId', 'placeName', 'cabinetId', 'holderId'] as const;
  const countOf = (column: string, value: string) => sumWhere(sql`${sql.ref(column)} = ${value}`, sql`1`);
  const bins = sql<string>`case when stage = 'inStorerooms'
    then ${binsOf('piece.placeId', sql.lit(productId))} else '' end`;
  return reading.db
    .selectFrom(piecesOf(reading, productId, sight).as('piece'))
    .leftJoin('user as holder', 'holder.id', 'piece.holderId')
    .select([...key, 'holder.nickName as holderName', bins.as('bins')])
    .select(({ fn }) => [fn.countAll<number>().as('quantity'), fn.min('takenAt').as('takenAt')])
    .select(({ fn }) => [fn.min('dueAt').as('dueAt'), sumWhere(sql`"dueAt" < ${reading.now}`, sql`1`).as('overdue')])
    .select(otherConditions.map((condition) => countOf('condition', condition).as(condition)))
    .select(hindrances.map((hindrance) => countOf('hindrance', hindrance).as(hindrance)))
    .groupBy([...key, 'holder.nickName'])
    .orderBy(naturally(sql.ref('placeName')))
    .orderBy(sql`coalesce(place, ''), coalesce("placeId", 0), coalesce("holderId", 0)`)
    .execute();
}

const nothingThere = {
  stage: 'inSlots' as BoardColumn,
  place: 'slot' as const,
  bins: '',
  holderId: null,
  holderName: null,
  quantity: 0,
  used: 0,
  reground: 0,
  missing: 0,
  reserved: 0,
  wrongFill: 0,
  outOfCalibration: 0,
  takenAt: null,
  dueAt: null,
  overdue: 0,
};

/** Where it ought to lie is part of the answer. */
async function emptySlots({ db }: Reading, productId: number, sight: Sight) {
  const slots = await slotsWithCabinet(db)
    .select(['slot.id', 'cabinetId', 'cabinet.name as cabinetName', 'position'])
    .where((eb) => eb.and({ 'slot.productId': productId, 'slot.held': 0, 'slot.retired': 0 }))
    .where(slotInScope(sight.slots))
    .orderBy('slot.id')
    .execute();
  return slots.map((slot) => ({
    ...nothingThere,
    placeId: slot.id,
    placeName: slotLabel(slot),
    cabinetId: slot.cabinetId,
  }));
}

export const placesEndpoint = read(productPage.places, async (reading, { productId }) => {
  const sight = await sightOf(reading);
  const places = [
    ...(await filledPlaces(reading, productId, sight)),
    ...(await emptySlots(reading, productId, sight)),
  ].toSorted((a, b) => boardColumns.indexOf(a.stage) - boardColumns.indexOf(b.stage));
  return { places, isWhole: Number(sight.isWhole) };
});
