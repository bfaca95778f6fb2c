import type { Message } from '@shared/core/i18n/messages';
import { productLabel } from '@server/catalogue/products';
import { findRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import type { Terms } from './tables';

export const yuan = (fen: number) => (fen / 100).toFixed(fen % 100 === 0 ? 0 : 2);

async function whoOf(db: Db, { userId, orgId, together }: Terms): Promise<Message | string> {
  if (userId) return found(await findRow(db, 'user', userId)).nickName;
  if (!orgId) return { key: 'limit.say.everyone' };
  const { name } = found(await findRow(db, 'org', orgId));
  return { key: together ? 'limit.say.teamTogether' : 'limit.say.teamEach', params: { name } };
}

async function whatOf(db: Db, { productId, categoryId }: Terms): Promise<Message | string> {
  if (productId) return productLabel(found(await findRow(db, 'product', productId)));
  if (!categoryId) return { key: 'limit.say.allProducts' };
  return { key: 'limit.say.category', params: { name: found(await findRow(db, 'category', categoryId)).name } };
}

/** A rule has no name. The list, a warning, a stop and the log all call it by this sentence. */
export async function sentenceOf(db: Db, rule: Terms): Promise<Message> {
  const { kind, margin, measure, period, pieces, money, fromPrice } = rule;
  const about = { who: await whoOf(db, rule), what: await whatOf(db, rule) };
  if (kind === 'allowance')
    return margin
      ? { key: 'limit.say.allowanceWithMargin', params: { ...about, margin } }
      : { key: 'limit.say.allowance', params: about };
  if (kind === 'oldForNew')
    return fromPrice
      ? { key: 'limit.say.oldForNewFromPrice', params: { ...about, price: yuan(fromPrice) } }
      : { key: 'limit.say.oldForNew', params: about };
  const amount = measure === 'money' ? yuan(money ?? 0) : (pieces ?? 0);
  const per = { key: `limit.say.per.${period ?? 'day'}` } as const;
  return { key: `limit.say.${measure ?? 'pieces'}`, params: { ...about, amount, per } };
}
