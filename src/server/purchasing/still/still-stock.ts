// Our stock's value by how long it has lain, and by whether anything still calls for it.
import { sql, type Expression, type SqlBool } from 'kysely';
import { day, minute, startOfDay } from '@shared/core/time';
import { bandEnds, dayBands, stillStock, stillSummary, type DayBand } from '@shared/purchasing/still';
import { stockStatuses } from '@shared/stock/tool-flow';
import { withMergedIn } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { orderIsOpen } from '@server/production/order-access';
import { isStillCharged } from '@server/stock/ledger/assigning';
import { notVoided } from '@server/stock/ledger/movements';
import { toolInScope, toolsWithPlace } from '@server/stock/ledger/piles';
import { byName, describedProducts, inCategory } from '@server/stock/reports/by-product';
import { anyToolList } from '@server/tooling/need/need';

/** In the factory's days: today is 0. */
function daysSince({ now, settings }: Reading, time: Expression<unknown>) {
  const endOfToday = startOfDay(now, settings.timeZone) + day - 1;
  return sql<number>`((${sql.lit(endOfToday)} - ${time}) / ${sql.lit(day)})`;
}

function bandOf(days: Expression<number>) {
  const cases = Object.entries(bandEnds).map(
    ([band, end]) => sql`when ${days} <= ${sql.lit(end)} then ${sql.lit(band)}`,
  );
  return sql<DayBand>`(case ${sql.join(cases, sql` `)} else 'longer' end)`;
}

const ageOfPiece = (reading: Reading) => bandOf(daysSince(reading, sql`tool."receivedAt"`));

const ownPieces = ({ db, scope }: Reading) =>
  toolsWithPlace(db)
    .where('tool.status', 'in', stockStatuses)
    .where('tool.consigned', '=', 0)
    .where(toolInScope(scope));

const isIssue = sql`movement."productId" = named.id and movement.action = 'take' and ${notVoided} and ${isStillCharged}`;

// Nothing that was booked before a take that was booked at once can have happened after it, so the years are not read.
const lastPromptIssue = sql`(select movement.id from movement
  where ${isIssue} and movement."recordedAt" - movement."occurredAt" < ${sql.lit(minute)} order by movement.id desc limit 1)`;

const lastIssue = sql<number | null>`(select max((select max(movement."occurredAt") from movement
    where ${isIssue} and movement.id >= coalesce(${lastPromptIssue}, 0)))
  from product as named where named.id in ${withMergedIn('tool.productId')})`;

/** The list of a part that is no longer made still counts while an order for it is open. */
const currentlyListed = sql`select line."productId" from "toolLine" as line
  join operation on operation.id = line."operationId" join part on part.id = operation."partId"
  where part.enabled = 1 or part.id in (select "partId" from "productionOrder" where ${orderIsOpen()})`;

const isUnlisted = sql<SqlBool>`exists (select 1 from "toolLine") and product.id not in (${currentlyListed}
  union select "substituteId" from "productSubstitute" where "productId" in (${currentlyListed}))`;

async function selectRows(reading: Reading, { categoryId, age }: { categoryId?: number; age?: DayBand }) {
  const isAsked = age ? sql`${ageOfPiece(reading)} = ${age}` : sql`1 = 1`;
  const stock = ownPieces(reading)
    .select(['tool.productId', lastIssue.as('lastIssuedAt'), sql<number>`min(tool."receivedAt")`.as('firstAt')])
    .select(sql<number>`count(case when ${isAsked} then 1 end)`.as('quantity'))
    .select(sql<number>`sum(case when ${isAsked} then tool.cost end)`.as('value'))
    .select(sql<number>`min(case when ${isAsked} then tool."receivedAt" end)`.as('oldestAt'))
    .groupBy('tool.productId');
  const ageDays = daysSince(reading, sql`stock."oldestAt"`);
  const idleDays = daysSince(reading, sql`coalesce(stock."lastIssuedAt", stock."firstAt")`);
  return describedProducts(reading.db)
    .innerJoin(stock.as('stock'), 'stock.productId', 'product.id')
    .select(['stock.quantity', 'stock.value', 'stock.oldestAt', 'stock.lastIssuedAt'])
    .select([ageDays.as('ageDays'), bandOf(ageDays).as('age'), idleDays.as('idleDays'), bandOf(idleDays).as('idle')])
    .select(sql<number>`case when ${isUnlisted} then 1 else 0 end`.as('unlisted'))
    .where('stock.quantity', '>', 0)
    .where(await inCategory(reading.db, categoryId));
}

const rows = listing(stillStock.list, {
  query: selectRows,
  countsInPage: true,
  sortKeys: byName.sortKeys,
  order: ['idleDays desc', 'value desc', 'id'],
});

const valueOf = (some: readonly { value: number }[]) => some.reduce((sum, { value }) => sum + value, 0);

async function summary(reading: Reading) {
  const products = await rows.all(reading);
  const ages = await ownPieces(reading)
    .select([ageOfPiece(reading).as('age'), sql<number>`sum(tool.cost)`.as('value')])
    .groupBy(sql`1`)
    .execute();
  return {
    value: valueOf(products),
    age: dayBands.values.map((band) => ({ band, value: valueOf(ages.filter(({ age }) => age === band)) })),
    idle: dayBands.values.map((band) => ({ band, value: valueOf(products.filter(({ idle }) => idle === band)) })),
    unlisted: (await anyToolList(reading.db)) ? valueOf(products.filter(({ unlisted }) => unlisted)) : null,
  };
}

export const stillEndpoints = [...serveReport(stillStock, rows), read(stillSummary, summary, { shared: true })];

/** Before the first take, all stock lies still and nothing has a history. */
export const anyTake = async (db: Db) =>
  !!(await db.selectFrom('movement').select('id').where('action', '=', 'take').limit(1).executeTakeFirst());
