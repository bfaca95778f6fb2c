// How fast stock goes, for a slot or a product. Whole-number division, because the two databases round fractions differently.
import { sql, type Expression } from 'kysely';

type Count = Expression<number>;

/** To two decimals. */
export const dailyUseOf = (taken: Count, days: Count) =>
  sql<number>`cast((${taken} * 200 + ${days}) / (2 * ${days}) as double precision) / 100`;

/** Rounded down to one decimal. Null while there is stock and nobody takes any. */
export const daysLeftOf = (stock: Count, taken: Count, days: Count) => sql<number | null>`case when ${stock} = 0 then 0
  when ${taken} > 0 then cast(${stock} * ${days} * 10 / ${taken} as double precision) / 10 end`;
