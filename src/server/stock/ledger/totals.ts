// `toolTotal` counts the tools of each product in each position, so that a report need not read every tool.
import { sql, type Expression, type SqlBool } from 'kysely';
import { stockStatuses, toolStatuses } from '@shared/stock/tool-flow';
import type { Reading } from '@server/core/context';
import type { Tx } from '@server/core/db/schema';
import { slotInScope, slotsWithCabinet } from '../slots/slot-access';
import type { Tool } from './position';
import { prebuilt } from './prebuilt';

export const totalKey = ['productId', 'status', 'place', 'placeId', 'orgId', 'holderId'] as const;

/** Only the grinder has no organization of its own. Scrap piles up for years, so it is not told apart by who had it. */
const keyOf = ({ productId, status, place, placeId, orgId, holderId }: Tool) =>
  [
    productId,
    status,
    place,
    placeId ?? 0,
    place === 'grinder' ? orgId : 0,
    status === 'scrap' ? 0 : (holderId ?? 0),
  ] as const;
type Key = [...ReturnType<typeof keyOf>];

/** The same, for a query on `tool`. */
export const keyInSql = sql`"productId", status, place, coalesce("placeId", 0),
  case place when 'grinder' then "orgId" else 0 end, case status when 'scrap' then 0 else coalesce("holderId", 0) end`;

const keyColumns = (...[productId, status, place, placeId, orgId, holderId]: Key) => ({
  productId,
  status,
  place,
  placeId,
  orgId,
  holderId,
});

const add = prebuilt((db, quantity: number, consigned: number, value: number, ...key: Key) =>
  db
    .insertInto('toolTotal')
    .values({ ...keyColumns(...key), quantity, consigned, value })
    .onConflict((conflict) =>
      conflict.columns(totalKey).doUpdateSet({
        quantity: sql`"toolTotal".quantity + excluded.quantity`,
        consigned: sql`"toolTotal".consigned + excluded.consigned`,
        value: sql`"toolTotal".value + excluded.value`,
      }),
    )
    .returning('quantity'),
);
const drop = prebuilt((db, ...key: Key) => db.deleteFrom('toolTotal').where((eb) => eb.and(keyColumns(...key))));

/** Subtracts tools as they were, and adds them as they are. Their product's lock guards these rows. */
export async function updateTotals(tx: Tx, before: readonly Tool[], after: readonly Tool[]) {
  const changes = [...before.map((tool) => ({ tool, sign: -1 })), ...after.map((tool) => ({ tool, sign: 1 }))];
  const present = changes.filter(({ tool }) => tool.place !== 'gone');
  for (const alike of Map.groupBy(present, ({ tool }) => keyOf(tool).join()).values()) {
    const key = keyOf((alike[0] as (typeof alike)[number]).tool);
    const quantity = alike.reduce((sum, { sign }) => sum + sign, 0);
    const consigned = alike.reduce((sum, { sign, tool }) => sum + sign * tool.consigned, 0);
    const value = alike.reduce((sum, { sign, tool }) => sum + (tool.consigned ? 0 : sign * tool.cost), 0);
    const [left] = await add(tx, quantity, consigned, value, ...key);
    if (left?.quantity === 0) await drop(tx, ...key);
  }
}

/** As `toolInScope`, but it lists the places in scope once and does not look up each row's. */
function totalInScope({ db, scope }: Reading) {
  if (scope.isEverything) return sql<SqlBool>`1 = 1`;
  const places = {
    slot: slotsWithCabinet(db).select('slot.id').where(slotInScope(scope)),
    storeroom: db
      .selectFrom('storeroom')
      .select('id')
      .where(scope.filter(sql`storeroom."orgId"`)),
    person: db
      .selectFrom('user')
      .select('id')
      .where(scope.filter(sql`"user"."orgId"`)),
  };
  const tests = Object.entries<Expression<unknown>>(places).map(
    ([place, ids]) => sql`(total.place = ${sql.lit(place)} and total."placeId" in ${ids})`,
  );
  return sql<SqlBool>`(${sql.join(tests, sql` or `)} or ${scope.filter(sql`total."orgId"`, sql`total."holderId"`)})`;
}

export const totalIsStock = sql<SqlBool>`total.status in (${sql.join(stockStatuses.map((status) => sql.lit(status)))})`;

/** The totals within the caller's scope, of these products or of all. */
export const visibleTotals = (reading: Reading, productIds?: readonly number[]) =>
  reading.db
    .selectFrom('toolTotal as total')
    .where(totalInScope(reading))
    .$if(!!productIds, (query) => query.where('total.productId', 'in', productIds ?? []));

export const stockTotals = (reading: Reading, productIds?: readonly number[]) =>
  visibleTotals(reading, productIds).where(totalIsStock);

export const inUseTotals = (reading: Reading, productIds?: readonly number[]) =>
  visibleTotals(reading, productIds).where('total.status', '=', 'inUse').where('total.place', '=', 'person');

/** For a subquery within a query on `product`. */
export const ofProduct = sql<SqlBool>`total."productId" = product.id`;

/** Makes one product's tools another's, the used-up ones too. Each keeps its place, its cost and its movements. */
export async function mergeTools(tx: Tx, fromId: number, intoId: number) {
  await tx
    .updateTable('tool')
    .set({ productId: intoId })
    .where('status', 'in', toolStatuses.values)
    .where('productId', '=', fromId)
    .execute();
  const totals = await tx.deleteFrom('toolTotal').where('productId', '=', fromId).returningAll().execute();
  for (const { quantity, consigned, value, status, place, placeId, orgId, holderId } of totals)
    await add(tx, quantity, consigned, value, intoId, status, place, placeId, orgId, holderId);
}
