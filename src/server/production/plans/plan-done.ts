import { sql, type SqlBool } from 'kysely';

type Alias = 'plan' | 'other';

/**
 * A plan's time is up, and it has nothing left to work on: it has worked its quantity and no extra pieces are on their
 * way, or its whole operation has worked all that was not scrapped before. Until its end, scrap can be remade on it.
 */
export function ranOut(alias: Alias, at: number) {
  const plan = sql.table(alias);
  return sql<SqlBool>`(${plan}."endAt" <= ${at} and exists (
    select 1 from (
      select own.good + own.scrap as worked, opening.good + opening.scrap as begun,
        (select coalesce(sum(earlier.scrap), 0) from "orderStep" as earlier
          where earlier."orderId" = own."orderId" and earlier.sequence < own.sequence) as lost,
        (select sum(beside.quantity) from "productionPlan" as beside
          where beside."orderId" = own."orderId" and beside."stepId" = own.id) as planned
      from "orderStep" as own join "orderStep" as opening on opening."orderId" = own."orderId" and opening.sequence = 1
      where own.id = ${plan}."stepId") as pieces
    where (${plan}.good + ${plan}.scrap >= ${plan}.quantity and begun - lost <= planned)
      or (worked + lost >= begun and worked + lost >= planned)))`;
}

export const isDone = (alias: Alias, now: number) =>
  sql<SqlBool>`(${sql.table(alias)}.good >= ${sql.table(alias)}.quantity or ${ranOut(alias, now)})`;
