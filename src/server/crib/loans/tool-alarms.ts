// Both are reviewed a product at a time, under the product's lock, as stock actions are.
import { sql } from 'kysely';
import { endAlarm, followConditions, ongoing } from '@server/alarms/episodes';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import type { Booked } from '@server/stock/ledger/position';
import type { AlarmReview } from '@server/system/alarms';

/** One episode per return, for as long as any of its tools has failed its audit and is undecided. */
async function reviewFailedAudits(work: Work, productId: number) {
  const failed = await work.tx
    .selectFrom('tool')
    .innerJoin('product', 'product.id', 'tool.productId')
    .innerJoin('movement as last', 'last.id', 'tool.lastMovementId')
    .leftJoin('user', 'user.id', 'tool.returnerId')
    .select(['returnMovementId', 'returnerId', 'nickName', 'productName', 'specification', 'brandLabel'])
    .select(({ fn }) => [fn.countAll<number>().as('quantity'), fn.min('tool.orgId').as('orgId')])
    .select(sql<string | null>`max(case when last.action = 'auditFail' then last.note end)`.as('note'))
    .where((eb) => eb.and({ 'tool.status': 'unconfirmed', 'tool.productId': productId, auditPassed: 0 }))
    .groupBy(['returnMovementId', 'returnerId', 'nickName', 'productName', 'specification', 'brandLabel'])
    .orderBy('returnMovementId')
    .execute();
  const conditions = failed.map((row) => ({
    subject: `${productId}/${row.returnMovementId}`,
    objectName: row.nickName ?? '',
    orgId: row.orgId,
    ownerId: row.returnerId,
    productId,
    facts: { product: productLabel(row), quantity: row.quantity, note: row.note || '-' },
  }));
  await followConditions(work, 'auditFailed', conditions, productId);
}

export const overdueTools = ({ db, now }: Pick<Work, 'db' | 'now'>) =>
  db.selectFrom('tool').where('tool.status', '=', 'inUse').where('tool.dueAt', '<', now);

/** One episode per person and product, for as long as they hold any of it past its due time. */
export async function reviewOverdue(work: Work, productId: number) {
  const late = await overdueTools(work)
    .innerJoin('product', 'product.id', 'tool.productId')
    .innerJoin('user', 'user.id', 'tool.holderId')
    .select(['user.id as holderId', 'user.orgId', 'nickName', 'productName', 'specification', 'brandLabel'])
    .select(({ fn }) => [fn.countAll<number>().as('quantity'), fn.min<number>('dueAt').as('since')])
    .where('tool.productId', '=', productId)
    .groupBy(['user.id', 'user.orgId', 'nickName', 'productName', 'specification', 'brandLabel'])
    .orderBy('user.id')
    .execute();
  const conditions = late.map((row) => ({
    subject: `${productId}/${row.holderId}`,
    objectName: row.nickName,
    orgId: row.orgId,
    ownerId: row.holderId,
    productId,
    facts: { product: productLabel(row), quantity: row.quantity, since: row.since },
  }));
  await followConditions(work, 'toolOverdue', conditions, productId);
}

/** A return ends its episode at once. Beginning one is left to the scheduled task. */
async function endSettledOverdue(work: Work, productId: number) {
  const stillLate = overdueTools(work)
    .select('tool.id')
    .where('tool.productId', '=', productId)
    .where('tool.holderId', '=', sql<number>`alarm."ownerId"`);
  const settled = await ongoing(work.tx)
    .select('subject')
    .where('productId', '=', productId)
    .where('kind', '=', 'toolOverdue')
    .where(({ not, exists }) => not(exists(stillLate)))
    .execute();
  for (const { subject } of settled) await endAlarm(work, 'toolOverdue', subject);
}

/** After every movement, voids too. */
export async function reviewToolAlarms(work: Work, { action, productId, from, to }: Booked) {
  const [wasUnaudited, isUnaudited] = [from?.status === 'unconfirmed', to.status === 'unconfirmed'];
  if (action === 'void' ? wasUnaudited || isUnaudited : wasUnaudited && action !== 'collect')
    await reviewFailedAudits(work, productId);
  if (from?.status === 'inUse') await endSettledOverdue(work, productId);
}

export const reviewLoans: AlarmReview = async ({ database: { reader: db }, clock }, step) => {
  const products = await ongoing(db)
    .select('productId')
    .where('kind', '=', 'toolOverdue')
    .$narrowType<{ productId: number }>()
    .union(overdueTools({ db, now: clock() }).select('productId'))
    .execute();
  for (const { productId } of products)
    await step(async (work) => {
      await lockRow(work.tx, 'product', productId);
      await reviewOverdue(work, productId);
    });
};
