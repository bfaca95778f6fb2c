import { sql } from 'kysely';
import { listFit } from '@server/production/plans/nearby-plans';

/** What the list of the query's `step` says of a product. */
export const listFitOf = (productId: number) => sql<number>`coalesce((
  select max(case when line."productId" = ${productId} then ${sql.lit(listFit.listed)}
    when exists (select 1 from "productSubstitute" as pair
      where pair."productId" = line."productId" and pair."substituteId" = ${productId}) then ${sql.lit(listFit.substitute)}
    else ${sql.lit(listFit.lacking)} end)
  from "toolLine" as line where line."operationId" = step."operationId"), ${sql.lit(listFit.noList)})`;
