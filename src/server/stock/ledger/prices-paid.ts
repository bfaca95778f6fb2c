import { mostPricesPaid, type PricePaid } from '@server/catalogue/prices/history';
import type { Db } from '@server/core/db/schema';
import { notVoided } from './movements';
import { supplierRows } from './supplier-rows';

export async function pricesReceived(db: Db, productIds: readonly number[]): Promise<PricePaid[]> {
  const rows = await supplierRows(db)
    .select(['movement.occurredAt as at', 'movement.note as reference', 'movement.actorName'])
    .where('movement.productId', 'in', productIds)
    .where('movement.action', 'in', ['receive', 'load'])
    .where(notVoided)
    .orderBy('movement.id', 'desc')
    .limit(mostPricesPaid)
    .execute();
  return rows.flatMap(({ movementId: id, supplierId, at, quantity, amount, reference, actorName }) =>
    supplierId ? { source: 'receipt', id, supplierId, at, quantity, amount, reference, actorName } : [],
  );
}
