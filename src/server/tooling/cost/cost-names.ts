import { sql, type RawBuilder } from 'kysely';
import { costGroupings, groupedBy, type CostGrouping } from '@shared/tooling/cost';
import { survivorOf, type Merges } from '@server/catalogue/merged';
import { productIdMatches } from '@server/catalogue/search';
import type { Tx } from '@server/core/db/schema';
import { anyOf, matchesWords } from '@server/core/db/text-search';
import type { StoredMonth } from '@server/plant/closing';
import type { Month } from '@server/plant/months';
import { chargedTo } from '@server/stock/ledger/charged-to';
import { countsInBooks, isCharged, postedIn } from '@server/stock/ledger/movements';

declare module '@server/core/db/schema' {
  interface Tables {
    /** A row of a closed month's tool cost, as it was named. */
    monthName: { monthId: number; kind: CostGrouping; namedId: number; name: string; detail: string; brand: string };
  }
}

type Id = RawBuilder<unknown>;
type Name = RawBuilder<string | null>;
type Names = Record<'name' | 'detail' | 'brand', Name>;

const lookUp = (table: string, column: string, id: Id) =>
  sql<string | null>`(select ${sql.id(column)} from ${sql.id(table)} where ${sql.id(table)}.id = ${id})`;

const lookUps: Record<CostGrouping, (id: Id) => { name: Name; detail: Name; brand?: Name }> = {
  person: (id) => ({
    name: lookUp('user', 'nickName', id),
    detail: lookUp('org', 'name', lookUp('user', 'orgId', id)),
  }),
  org: (id) => ({ name: lookUp('org', 'name', id), detail: sql`''` }),
  machine: (id) => ({ name: lookUp('machine', 'name', id), detail: lookUp('machine', 'code', id) }),
  order: (id) => ({
    name: lookUp('productionOrder', 'code', id),
    detail: lookUp('part', 'name', lookUp('productionOrder', 'partId', id)),
  }),
  product: (id) => ({
    name: lookUp('product', 'productName', id),
    detail: lookUp('product', 'specification', id),
    brand: lookUp('product', 'brandLabel', id),
  }),
};

/** The id under which a movement's cost is added up. */
export function groupOf(by: CostGrouping, merges?: Merges) {
  if (by === 'product') return survivorOf('movement.productId', merges);
  return by === 'machine' || by === 'order' ? chargedTo(groupedBy[by]) : sql.ref<number | null>(groupedBy[by]);
}

/** The columns that name a row of the tool cost. */
const namesToday = (by: CostGrouping, id: Id): Names => ({ brand: sql`''`, ...lookUps[by](id) });

/** The same, as the latest of these months stored them. A period that reaches into an open month has today's names. */
export function namesIn(months: readonly Month[], by: CostGrouping, id: Id): Names {
  const today = namesToday(by, id);
  if (months.length === 0 || months.at(-1)?.closedAt === null) return today;
  const stored = (column: keyof Names) => {
    const latestFirst = months.toReversed().map(
      (month) => sql`(select ${sql.id(column)} from "monthName"
        where "monthId" = ${month.id ?? 0} and kind = ${by} and "namedId" = ${id})`,
    );
    return sql<string | null>`coalesce(${sql.join([...latestFirst, today[column]])})`;
  };
  return { name: stored('name'), detail: stored('detail'), brand: stored('brand') };
}

/** Whether a movement's product is found by these words, today or as one of these months named it. */
export function isProductNamed(months: readonly Month[], keyword: string) {
  const monthIds = sql.join([0, ...months.map(({ id }) => id ?? 0)]);
  const matches = matchesWords(['name', 'detail', 'brand'].map(sql.ref), keyword);
  const id = sql.ref('productId');
  return anyOf([
    productIdMatches(id, keyword),
    sql`${id} in (select "namedId" from "monthName" where "monthId" in (${monthIds}) and kind = 'product' and ${matches})`,
  ]);
}

/** A closed month's tool cost needs only its names stored, since no later movement is posted in it. */
export async function storeCostNames(tx: Tx, months: readonly StoredMonth[]) {
  for (const { id, beginAt, endAt } of months) {
    const named = costGroupings.map((by) => {
      const column = sql.id(groupedBy[by]);
      const { name, detail, brand } = namesToday(by, sql`named.id`);
      return sql`select ${sql.lit(id)}, ${sql.lit(by)}, named.id, coalesce(${name}, ''), coalesce(${detail}, ''),
        coalesce(${brand}, '')
      from (select distinct ${column} as id from charged where ${column} is not null) as named`;
    });
    await sql`with charged as materialized (
      select ${sql.join(costGroupings.map((by) => sql`${groupOf(by)} as ${sql.id(groupedBy[by])}`))} from movement
      where ${postedIn({ begin: beginAt, end: endAt })} and ${isCharged} and ${countsInBooks}
    )
    insert into "monthName" ("monthId", kind, "namedId", name, detail, brand) ${sql.join(named, sql` union all `)}`.execute(
      tx,
    );
  }
}

export async function dropCostNames(tx: Tx, monthId: number) {
  await tx.deleteFrom('monthName').where('monthId', '=', monthId).execute();
}
