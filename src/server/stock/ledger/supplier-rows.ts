// What came from suppliers and went back to them. The ledger names no supplier, but each piece does, for all its life.
import { sql, type SqlBool } from 'kysely';
import type { Db } from '@server/core/db/schema';
import { bookedAction, isVoid } from './movements';

/** A load from no place brings a supplier's new tools straight into a slot, and its void takes them off the books. */
const isSupplierMovement = sql<SqlBool>`(movement.action in ('receive', 'load', 'sendBack', 'void')
  and (movement."fromStatus" is null or movement."toStatus" in ('sentBack', 'voided') or movement."fromStatus" = 'sentBack')
  and ${bookedAction} in ('receive', 'load', 'sendBack'))`;

/** A void has the kind of the movement that it reverses. */
const supplierRowKind = sql<'receipt' | 'return'>`(case
  when movement."toStatus" = 'sentBack' or movement."fromStatus" = 'sentBack' then 'return' else 'receipt' end)`;

/** 1 where pieces came to us, by a receipt or a return's void, and -1 where they left. */
const direction = sql<number>`(case when (${supplierRowKind} = 'receipt') = ${isVoid} then -1 else 1 end)`;

/**
 * Receipts, returns and their voids: one row for each movement and supplier, since a return may hold pieces of several.
 * `quantity` and `amount` are negative where pieces left us. Callers add the period, and may filter on `movement`, `line`
 * and `tool` or select more of `movement`. Pieces without a supplier have a null `supplierId`.
 */
export const supplierRows = (db: Db) =>
  db
    .selectFrom('movement')
    .innerJoin('movementTool as line', 'line.movementId', 'movement.id')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .where(isSupplierMovement)
    .groupBy(['movement.id', 'tool.supplierId'])
    .select(['movement.id as movementId', 'tool.supplierId', supplierRowKind.as('kind')])
    .select(sql<number>`${direction} * count(*)`.as('quantity'))
    .select(sql<number>`${direction} * sum(line.cost)`.as('amount'));
