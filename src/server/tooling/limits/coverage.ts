// Which takes a rule is about, and how the ledger counts them.
import { sql, type SqlBool } from 'kysely';
import { withDescendants } from '@shared/core/tree';
import type { Db, Row } from '@server/core/db/schema';
import type { NearbyPlan } from '@server/production/plans/nearby-plans';
import { notVoided } from '@server/stock/ledger/movements';
import { orgTree } from '@server/system/access/data-scope';
import type { Terms } from './tables';

type Product = Pick<Row<'product'>, 'id' | 'categoryId' | 'kind' | 'price'>;

const categoryTree = sql<{ id: number; parentId: number | null }>`select id, "parentId" from category`;

export async function coverageOf(db: Db, rule: Terms) {
  const { kind, productId, categoryId, userId, orgId, fromPrice } = rule;
  const categoryIds = categoryId ? withDescendants((await categoryTree.execute(db)).rows, categoryId) : undefined;
  const orgIds = orgId ? withDescendants(await orgTree(db), orgId) : undefined;
  return {
    categoryIds,
    orgIds,
    covers: (product: Product, person: { id: number; orgId: number }) =>
      // A unit price is in hundredths of a fen.
      (kind !== 'oldForNew' || (product.kind === 'returnable' && product.price >= (fromPrice ?? 0) * 100)) &&
      (!productId || productId === product.id) &&
      (!categoryIds || categoryIds.includes(product.categoryId)) &&
      (!userId || userId === person.id) &&
      (!orgIds || orgIds.includes(person.orgId)),
  };
}

export type Coverage = Awaited<ReturnType<typeof coverageOf>>;

/** Takes and the refunds of wrong takes, without loans and voided ones. The index `movement_drawn` is spelt the same. */
export const isDrawn = sql<SqlBool>`(movement.action = 'take' or movement.action = 'auditPass' and movement.reason = 'wrongTake')
  and movement.lent = 0 and ${notVoided}`;

/** A merged product's takes count for its survivor. The `+ 0` keeps the product's index from being preferred. */
export const isOfProduct = (id: number) => sql<SqlBool>`(movement."productId" + 0 = ${id}
  or movement."productId" + 0 in (select id from product where "mergedIntoId" = ${id}))`;

/** Negative for a refund, as its `charge` is. */
export const drawnPieces = sql<number>`case when movement.action = 'take' then movement.quantity else -movement.quantity end`;

/** A refund counts in the period of its take, so that yesterday's mistake does not raise today's limit. */
export const drawnAt = sql<number>`case when movement.action = 'take' then movement."occurredAt" else (
  select take."occurredAt" from "movementTool" as own
    join "movementTool" as earlier on earlier."toolId" = own."toolId" and earlier."movementId" < own."movementId"
    join movement as take on take.id = earlier."movementId" and take.action = 'take'
  where own."movementId" = movement.id order by take.id desc limit 1) end`;

/** A booked take, as a rule judges it. The ledger has it already. */
export interface Judged {
  product: Row<'product'>;
  person: { id: number; orgId: number };
  quantity: number;
  /** In fen. */
  charge: number;
  orderId: number | null;
  stepId: number | null;
  /** The taker's jobs that list the product. */
  listedBy: readonly NearbyPlan[];
  /** Every piece of it is still good from an earlier loan. */
  isUsed: boolean;
  /** Reground and unused pieces from one storeroom are a movement each. */
  movementIds: number[];
  /** The time whose period it counts in. */
  at: number;
  /** A cabinet order takes the old tool back in its next step. */
  replaces: boolean;
}
