import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import type { counts } from '@shared/crib/counts';
import type { Work } from '@server/core/context';
import { batches, findRow, lockRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { nextNumber } from '@server/system/numbering/next-numbers';
import { userIdOf } from './requests';
import { slotInScope, slotsWithCabinet, stockOrg } from '@server/stock/slots/slot-access';
import { expectedStock } from './lines';
import { ownerOfCount, type Count } from './state';

/** Each slot's own product, even if it is empty, and whatever stock lies in a slot that has none. In walking order. */
async function cabinetLines({ tx, scope }: Work, cabinetId: number) {
  const productId = sql<number>`coalesce(slot."productId", stock."productId")`;
  const stock = expectedStock(tx)
    .select(['placeId', 'productId'])
    .distinct()
    .where('place', '=', 'slot')
    .where('placeId', 'in', tx.selectFrom('slot').select('id').where('cabinetId', '=', cabinetId));
  const lines = await slotsWithCabinet(tx)
    .leftJoin(stock.as('stock'), 'stock.placeId', 'slot.id')
    .select(['slot.id as placeId', productId.as('productId'), stockOrg.as('orgId')])
    .where((eb) => eb.and({ 'slot.cabinetId': cabinetId, 'slot.retired': 0 }))
    .where(productId, 'is not', null)
    .where(slotInScope(scope))
    .orderBy('slot.bank')
    .orderBy('slot.position')
    .orderBy(productId)
    .execute();
  return lines.map((line) => ({ ...line, place: 'slot' as const }));
}

async function storeroomLines({ tx }: Work, placeId: number, orgId: number) {
  const stocked = expectedStock(tx).select('productId').where('place', '=', 'storeroom').where('placeId', '=', placeId);
  const products = await tx
    .selectFrom('product')
    .select('id')
    .where('id', 'in', stocked)
    .orderBy('productName')
    .orderBy('specification')
    .orderBy('id')
    .execute();
  return products.map(({ id }) => ({ place: 'storeroom' as const, placeId, productId: id, orgId }));
}

/** A place has one open count at most, so that no difference can be posted twice. A disabled one can be counted too. */
export async function startCount(
  work: Work,
  { cabinetId, storeroomId, note }: Parsed<typeof counts.start>,
): Promise<Count> {
  const { tx, actor, now } = work;
  const [table, field, placeId] =
    cabinetId === null
      ? (['storeroom', 'storeroomId', storeroomId ?? 0] as const)
      : (['cabinet', 'cabinetId', cabinetId] as const);
  if (!(await findRow(tx, table, placeId))) throw new Refusal('common.error.choiceGone', {}, { field });
  const { name, orgId } = await lockRow(tx, table, placeId);
  work.scope.require({ orgId });

  const open = await tx
    .selectFrom('stockCount')
    .select('code')
    .where(field, '=', placeId)
    .where('closedAt', 'is', null)
    .executeTakeFirst();
  if (open) throw new Refusal('count.error.alreadyOpen', { name, code: open.code }, { field });

  const code = await nextNumber(work, 'stockCount');
  const creation = { creatorId: userIdOf(actor), creatorName: actor.name, createdAt: now };
  const count = await tx
    .insertInto('stockCount')
    .values({ code, cabinetId, storeroomId, orgId, note, ...creation })
    .returningAll()
    .executeTakeFirstOrThrow();
  const lines = table === 'cabinet' ? await cabinetLines(work, placeId) : await storeroomLines(work, placeId, orgId);
  for (const batch of batches(lines.map((line) => ({ ...line, countId: count.id }))))
    await tx.insertInto('countLine').values(batch).execute();
  work.changed('count', ownerOfCount(count));
  return count;
}
