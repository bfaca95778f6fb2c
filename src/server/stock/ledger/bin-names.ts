// For rows that say where something lies. They are correlated subqueries, so they add no rows to a list.
import { sql, type Expression } from 'kysely';
import { naturally } from '@server/core/db/text-search';

/** A column's name, such as `product.id`, or an expression. */
type Id = string | Expression<number | null>;

const idOf = (id: Id) => (typeof id === 'string' ? sql.ref(id) : id);

/** A-1-2 comes before A-1-10. */
export const walkingOrder = naturally(sql.ref('bin.name'));

/** From `from` on: the bins that a product has in a storeroom, as `bin`. */
export const fromBinsOf = (storeroomId: Id, productId: Id) =>
  sql`from "binProduct" as placed join bin on bin.id = placed."binId"
    where placed."productId" = ${idOf(productId)} and bin."storeroomId" = ${idOf(storeroomId)}`;

/** The names of a product's bins in a storeroom, in walking order. Empty if it has none there. */
export const binsOf = (storeroomId: Id, productId: Id) =>
  sql<string>`(select coalesce(string_agg(bin.name, ', ' order by ${walkingOrder}, bin.id), '') ${fromBinsOf(storeroomId, productId)})`;
