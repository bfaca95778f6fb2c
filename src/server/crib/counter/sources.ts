// Every place that a person can get a product from, for a list that may need more than one of them.
import { maxQuantity } from '@shared/core/api/values';
import { withAncestors } from '@shared/core/tree';
import { issuableStatuses } from '@shared/stock/tool-flow';
import { Scope } from '@server/core/auth/scope';
import type { Reading } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { withLifeLeft } from '@server/stock/ledger/life-left';
import { orgTree } from '@server/system/access/data-scope';
import { slotsServing } from './free-slots';
import { freePiles } from './scan';
import { mindingScope } from './take';

/** Still-good tools first. Then as for a scanned product: their workshop's slots, other slots, and the storerooms. */
export async function stockServing(reading: Reading, productId: number, person: Row<'user'>) {
  const { db } = reading;
  const { serves, isNear } = await slotsServing(db, person);
  const ofProduct = (piles: ReturnType<typeof freePiles>) =>
    piles
      .select(({ fn }) => fn.min<number | null>('cabinet.takeLimit').as('takeLimit'))
      .where('product.id', '=', productId)
      .where('product.enabled', '=', 1)
      .orderBy('id')
      .limit(maxQuantity);
  const inSlots = ofProduct(freePiles(reading, ['unused']))
    .where('slot.purpose', '=', 'stock')
    .where(serves);
  const inStorerooms = (scope: Scope) =>
    ofProduct(freePiles({ ...reading, scope }, issuableStatuses)).where('storeroom.enabled', '=', 1);
  const minded = await mindingScope(reading);
  const theirs = new Scope(withAncestors(await orgTree(db), person.orgId));
  const all = [
    ...(await inSlots.where(isNear).execute()),
    ...(await inSlots.execute()),
    ...(minded ? await inStorerooms(minded).execute() : []),
    ...(await inStorerooms(theirs).where('storeroom.selfService', '=', 1).execute()),
  ];
  const piles = [...new Map(all.map((pile) => [pile.id, pile])).values()];
  return withLifeLeft(
    reading,
    piles.sort((a, b) => Number(a.stillGoodId === null) - Number(b.stillGoodId === null)),
  );
}
