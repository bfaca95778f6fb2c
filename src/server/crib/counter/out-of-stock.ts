// What the counter says when a product, or a place, has nothing to give.
import type { Expression, SqlBool } from 'kysely';
import { stockStatuses } from '@shared/stock/tool-flow';
import { substitutesOf } from '@server/catalogue/substitutes';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { calibrationRefusal, isBarred } from '@server/stock/gauges/state';
import { toolInScope, toolsWithPlace } from '@server/stock/ledger/piles';

/** Names a gauge's date where that is the cause, and tells the page whether to ask for substitutes. */
export async function outOfStock(reading: Reading, productId: number, plain: Refusal, there?: Expression<SqlBool>) {
  const { db, scope } = reading;
  const product = found(await findRow(db, 'product', productId));
  const barred = await toolsWithPlace(db)
    .selectAll('tool')
    .where('tool.productId', '=', productId)
    .where('tool.status', 'in', stockStatuses)
    .where((eb) => eb.and([isBarred(reading), there ?? toolInScope(scope)]))
    .orderBy('tool.id')
    .executeTakeFirst();
  const { key, params } = (barred && calibrationRefusal(reading, product, barred)) ?? plain;
  const hasSubstitutes = (await substitutesOf(db, productId)).length > 0;
  return new Refusal(key, params, hasSubstitutes ? { data: { substitutesFor: productId } } : {});
}
