// Repeated breakage of one product, on an operation or on a machine. It is reviewed under the product's lock.
import { sql, type SqlBool } from 'kysely';
import { day } from '@shared/core/time';
import { followConditions, ongoing, restateAlarm } from '@server/alarms/episodes';
import { survivorOf } from '@server/catalogue/merged';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { chargedTo } from '@server/stock/ledger/charged-to';
import type { Booked } from '@server/stock/ledger/position';
import type { AlarmReview } from '@server/system/alarms';
import { takeStands } from './loans';

const limit = { breakages: 3, days: 7 };

/** Each broken piece with its take: those that came back so, and one for each consumable's take that replaced one. */
const breakages = (db: Db, now: number) => {
  const since = now - limit.days * day;
  const pieces = sql<{ takeId: number; productId: number }>`(
    select "takeMovementId" as "takeId", "productId" from tool where wear = 'broken' and "returnedAt" > ${since}
    union all select id, ${survivorOf('movement.productId')} from movement
    where wear = 'broken' and "occurredAt" > ${since} and action = 'take' and ${takeStands('movement.id')})`;
  return db.selectFrom(pieces.as('piece'));
};

async function reviewBreakage(work: Work, productId: number) {
  const product = await lockRow(work.tx, 'product', productId);
  const broken = await breakages(work.tx, work.now)
    .innerJoin('movement', 'movement.id', 'piece.takeId')
    .leftJoin('machine', (join) => join.on('machine.id', '=', chargedTo('machineId')))
    .leftJoin('orderStep as step', (join) => join.on('step.id', '=', chargedTo('stepId')))
    .leftJoin('operation', 'operation.id', 'step.operationId')
    .leftJoin('part', 'part.id', 'operation.partId')
    .select(['machine.id as machineId', 'machine.name as machineName', 'operation.id as operationId'])
    .select(sql<string>`part.name || ' ' || operation.name`.as('operationName'))
    .select(sql<number>`coalesce(machine."orgId", movement."orgId")`.as('orgId'))
    .where('piece.productId', '=', productId)
    .where(sql<SqlBool>`movement.lent = 0`)
    .orderBy('movement.id')
    .execute();

  const repeatedOn = (field: 'operationId' | 'machineId') =>
    [...Map.groupBy(broken, (piece) => piece[field])].flatMap(([id, pieces]) => {
      const last = pieces.at(-1);
      return id !== null && last && pieces.length >= limit.breakages ? { id, field, pieces, last } : [];
    });
  const onOperations = repeatedOn('operationId');
  // The same breakages are not told twice.
  const onMachines = repeatedOn('machineId').filter(({ pieces }) =>
    pieces.some(({ operationId }) => !onOperations.some(({ id }) => id === operationId)),
  );
  const conditions = [...onOperations, ...onMachines].map(({ id, field, pieces, last }) => ({
    subject: `${productId}/${field}/${id}`,
    objectName: field === 'operationId' ? last.operationName : (last.machineName ?? ''),
    orgId: last.orgId,
    productId,
    facts: { product: productLabel(product), quantity: pieces.length, days: limit.days },
  }));
  await followConditions(work, 'repeatedBreakage', conditions, productId);
  for (const condition of conditions) await restateAlarm(work, { ...condition, kind: 'repeatedBreakage' });
}

const episodes = (db: Db) => ongoing(db).select('productId').where('kind', '=', 'repeatedBreakage');

/** At once when a breakage is booked, and when an audit, a wrong take or a void may have taken one back. */
export async function reviewBookedBreakage(work: Work, { action, reason, wear, productId }: Booked) {
  const mayTakeBack = action === 'void' || action === 'auditPass' || reason === 'wrongTake';
  if (
    wear === 'broken' ||
    (mayTakeBack && (await episodes(work.tx).where('productId', '=', productId).executeTakeFirst()))
  )
    await reviewBreakage(work, productId);
}

export const reviewBreakages: AlarmReview = async ({ database: { reader: db }, clock }, step) => {
  const products = await episodes(db)
    .$narrowType<{ productId: number }>()
    .union(breakages(db, clock()).select('piece.productId'))
    .orderBy('productId')
    .execute();
  for (const { productId } of products) await step((work) => reviewBreakage(work, productId));
};
