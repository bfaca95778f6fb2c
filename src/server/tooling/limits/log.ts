import type { Message, Translate } from '@shared/core/i18n/messages';
import { limitLog } from '@shared/tooling/limits';
import { productNameColumns } from '@server/catalogue/products';
import type { Db } from '@server/core/db/schema';
import { listing } from '@server/core/lists/listing';
import { overrideLifetime, stopLifetime } from './overrides';

function worded(t: Translate, stored: string) {
  const { key, params } = JSON.parse(stored) as Message;
  return t(key, params);
}

export const logEndpoints = listing(
  limitLog.list,
  {
    query: ({ db, scope }, { ruleId }) =>
      db
        .selectFrom('limitEvent as event')
        .innerJoin('user as holder', 'holder.id', 'event.holderId')
        .innerJoin('org', 'org.id', 'event.orgId')
        .innerJoin('product', 'product.id', 'event.productId')
        .selectAll('event')
        .select(['holder.nickName as holderName', 'org.name as orgName', ...productNameColumns])
        .where((eb) => scope.filter(eb.ref('event.orgId'), eb.ref('event.holderId')))
        .$if(!!ruleId, (query) => query.where('event.ruleId', '=', ruleId ?? 0)),
    order: ['at desc', 'id desc'],
  },
  async (rows, { t, now, actor }) =>
    rows.map((row) => {
      const waits = row.movementId === null && (row.allowedAt ?? 0) <= now - overrideLifetime;
      const overridable = Number(waits && row.at > now - stopLifetime && row.holderId !== actor.id);
      return Object.assign(row, { rule: worded(t, row.rule), figures: worded(t, row.figures), overridable });
    }),
).endpoints(limitLog.export);

export const anyLimitEvent = async (db: Db) =>
  !!(await db.selectFrom('limitEvent').select('id').limit(1).executeTakeFirst());
