// The one rule for what storerooms can supply, so that a proposal counts just what a plan sets aside and a load takes.
import type { Expression } from 'kysely';
import type { Reading } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { inAnyStoreroom } from '../ledger/piles';

export const loadableStatuses = ['unused', 'repaired', 'prefill'] as const;

/** Free tools, reground or not, and those set aside for the given plan. */
const supplies = (db: Db, planId: number) =>
  db
    .selectFrom('tool')
    .innerJoin('storeroom', 'storeroom.id', 'tool.placeId')
    .where(inAnyStoreroom)
    .where((eb) => eb.and({ 'tool.frozen': 0, 'storeroom.enabled': 1 }))
    .where('tool.reservedFor', 'is', null)
    .where('tool.status', 'in', loadableStatuses)
    .where((eb) => eb.or([eb('tool.status', '!=', 'prefill'), eb('tool.planId', '=', planId)]));

/** In the storerooms within scope. */
export const loadable = ({ db, scope }: Reading, planId = 0) =>
  supplies(db, planId).where((eb) => scope.filter(eb.ref('storeroom.orgId')));

/** One product in one storeroom. What is set aside for the plan comes first, then the oldest. Those for which `last` is 1 come last. */
export const loadableFrom = (db: Db, storeroomId: number, productId: number, planId = 0, last?: Expression<number>) =>
  supplies(db, planId)
    .selectAll('tool')
    .where((eb) => eb.and({ 'tool.placeId': storeroomId, 'tool.productId': productId }))
    .$call((query) => (last ? query.orderBy(last) : query))
    .orderBy((eb) => eb('tool.status', '=', 'prefill'), 'desc')
    .orderBy('tool.receivedAt')
    .orderBy('tool.id');
