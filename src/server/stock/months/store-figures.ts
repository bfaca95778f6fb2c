// The stock figures that closing a month stores.
import { sql, type RawBuilder } from 'kysely';
import { mergesToday, survivorOf } from '@server/catalogue/merged';
import type { Db, Tx } from '@server/core/db/schema';
import type { StoredMonth } from '@server/plant/closing';
import { ownValue } from '../ledger/consignment';
import { causeOfMovement, countsInBooks, isStockAt, isVoid, postedIn } from '../ledger/movements';
import { totalIsStock } from '../ledger/totals';

const stockColumns = sql`"productId", part, "orgId", "occupantId", "toOrgId", "toOccupantId", quantity, value`;

/** Who owns a place now: the joins that find out, and the organization and occupant. */
function ownerOf(alias: string, place: string, placeId: string) {
  const [slot, cabinet, store] = ['Slot', 'Cabinet', 'Store'].map((name) => sql.id(alias + name));
  return {
    joins: sql`left join slot as ${slot} on ${sql.ref(place)} = 'slot' and ${slot}.id = ${sql.ref(placeId)}
      left join cabinet as ${cabinet} on ${cabinet}.id = ${slot}."cabinetId"
      left join storeroom as ${store} on ${sql.ref(place)} = 'storeroom' and ${store}.id = ${sql.ref(placeId)}`,
    org: sql`coalesce(${slot}."orgId", ${cabinet}."orgId", ${store}."orgId", 0)`,
    occupant: sql`coalesce(${slot}."occupantId", 0)`,
  };
}

/** A period's flows, as rows of `monthStock`. A voided transfer is a negative one in the original's direction. */
function flowsIn(period: { begin: number; end?: number }) {
  const [from, to] = [ownerOf('from', 'fromPlace', 'fromPlaceId'), ownerOf('to', 'toPlace', 'toPlaceId')];
  const [leaves, enters] = [isStockAt('from'), isStockAt('to')];
  const isTransfer = sql`(${leaves} and ${enters})`;
  const isFromFirst = sql`(${leaves} and not (${enters} and ${isVoid}))`;
  const owner = (key: 'org' | 'occupant') => sql`case when ${isFromFirst} then ${from[key]} else ${to[key]} end`;
  const receiver = (key: 'org' | 'occupant') =>
    sql`case when not ${isTransfer} then 0 when ${isFromFirst} then ${to[key]} else ${from[key]} end`;
  const amount = (figure: RawBuilder<unknown>) =>
    sql`sum(case when ${enters} and not (${leaves} and ${isVoid}) then ${figure} else 0 - ${figure} end)`;
  return sql`select ${survivorOf('movement.productId')}, case when ${isTransfer} then 'transfer' else ${causeOfMovement} end,
      ${owner('org')}, ${owner('occupant')}, ${receiver('org')}, ${receiver('occupant')},
      ${amount(sql`movement.quantity`)}, ${amount(ownValue)}
    from movement ${from.joins} ${to.joins}
    where ${postedIn(period)} and (${leaves} or ${enters}) and ${countsInBooks}
      and not (${isTransfer} and ${from.org} = ${to.org} and ${from.occupant} = ${to.occupant})
    group by 1, 2, 3, 4, 5, 6`;
}

/** The stock as it is now, and the flows since a time. */
function stockSince(begin: number) {
  const { joins, org, occupant } = ownerOf('own', 'total.place', 'total.placeId');
  return sql`select total."productId", 'closing', ${org}, ${occupant}, 0, 0, total.quantity, total.value
    from "toolTotal" as total ${joins} where ${totalIsStock}
    union all ${flowsIn({ begin })}`;
}

/** A month's closing is a later closing less the flows between the two. */
const storeClosing = (tx: Tx, { id }: StoredMonth, later: RawBuilder<unknown>) =>
  sql`with later (${stockColumns}) as (${later})
    insert into "monthStock" ("monthId", ${stockColumns})
    select ${sql.lit(id)}, "productId", 'closing', "orgId", "occupantId", 0, 0, sum(sign * quantity), sum(sign * value)
    from (
      select "productId", "orgId", "occupantId", quantity, value,
        case when part in ('closing', 'transfer') then 1 else -1 end as sign from later
      union all
      select "productId", "toOrgId", "toOccupantId", quantity, value, -1 from later where part = 'transfer'
    ) as sides
    group by "productId", "orgId", "occupantId"
    having sum(sign * quantity) <> 0 or sum(sign * value) <> 0`.execute(tx);

async function storeProducts(tx: Tx, { id }: StoredMonth) {
  await sql`with recursive path (id, ids) as (
      select id, ',' || id || ',' from category where "parentId" is null
      union all
      select category.id, path.ids || category.id || ',' from category join path on path.id = category."parentId"
    )
    insert into "monthProduct"
      ("monthId", "productId", "productName", specification, "materialCode", "categoryName", "categoryPath",
        "brandLabel", "nameOrder", "specificationOrder")
    select ${sql.lit(id)}, product.id, "productName", specification, "materialCode", category.name, path.ids,
      "brandLabel", "nameOrder", "specificationOrder"
    from product join category on category.id = product."categoryId" join path on path.id = category.id
    where product.id in (select "productId" from "monthStock" where "monthId" = ${id})`.execute(tx);
}

/**
 * Stores consecutive months. It works back from the stock as it is now, each month from the one after it, so it reads
 * no part of the ledger twice for the stock, and none from before the first month.
 */
export async function storeFigures(tx: Tx, months: readonly StoredMonth[]) {
  let next: StoredMonth | undefined;
  for (const month of months.toReversed()) {
    const later = next
      ? sql`select ${stockColumns} from "monthStock" where "monthId" = ${next.id}`
      : stockSince(month.endAt);
    await storeClosing(tx, month, later);
    await sql`with flow (${stockColumns}) as (${flowsIn({ begin: month.beginAt, end: month.endAt })})
      insert into "monthStock" ("monthId", ${stockColumns})
      select ${sql.lit(month.id)}, ${stockColumns} from flow`.execute(tx);
    await storeProducts(tx, month);
    await sql`insert into "monthMerge" ("monthId", "productId", "intoId")
      select ${sql.lit(month.id)}, "productId", "intoId" from ${mergesToday} as gone`.execute(tx);
    next = month;
  }
}

export async function dropFigures(tx: Tx, monthId: number) {
  for (const table of ['monthStock', 'monthProduct', 'monthMerge'] as const)
    await tx.deleteFrom(table).where('monthId', '=', monthId).execute();
}

export async function earliestPosting(db: Db) {
  const earliest = await db
    .selectFrom('movement')
    .select('occurredAt')
    .where('postedAt', 'is', null)
    .where(countsInBooks)
    .orderBy('occurredAt')
    .limit(1)
    .executeTakeFirst();
  return earliest?.occurredAt;
}
