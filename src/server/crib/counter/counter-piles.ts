// The tools that a label can mean for the person at the counter. Booking checks everything again.
import type { Produced } from '@shared/core/api/route';
import type { counter } from '@shared/crib/counter';
import { parkedStatuses, type ToolStatus } from '@shared/stock/tool-flow';
import { issuingPermissions } from '@shared/crib/tools';
import { can } from '@server/core/auth/actor';
import { scopeFor } from '@server/system/access/data-scope';
import type { Reading } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { requireOpen, requireServes, slotLabel, type Slot } from '@server/stock/slots/slot-access';
import { productLabel } from '@server/catalogue/products';
import { pilesOf } from '@server/stock/ledger/piles';
import { slotsServing } from './holding-slots';
import { heldBy } from './holdings';
import { personActedFor } from '@server/system/users/person';

type Person = Row<'user'>;
type Piles = NonNullable<Produced<typeof counter.scan>['piles']>;

const mostOffered = 20;

const freePiles = (reading: Reading, statuses: readonly ToolStatus[]) =>
  pilesOf(reading, statuses, { byHolder: true })
    .where('tool.frozen', '=', 0)
    .where('tool.reservedFor', 'is', null)
    .limit(mostOffered);

/** Their own, and what is public. */
const parkedFor = (reading: Reading, person: Person) =>
  freePiles(reading, parkedStatuses)
    .where((eb) => eb.or([eb('tool.status', '=', 'publicStorage'), eb('tool.holderId', '=', person.id)]))
    .orderBy('tool.status');

export async function pilesInSlot(reading: Reading, slot: Slot, person: Person): Promise<Piles> {
  requireOpen(slot);
  if (slot.purpose === 'stock') await requireServes(reading.db, slot, person);
  const piles = await (slot.purpose === 'stock' ? freePiles(reading, ['unused']) : parkedFor(reading, person))
    .where((eb) => eb.and({ 'tool.place': 'slot', 'tool.placeId': slot.id }))
    .orderBy('id')
    .execute();
  if (piles.length > 0) return piles;
  throw new Refusal('counter.error.nothingInSlot', { slot: slotLabel(slot), person: person.nickName });
}

/** What is parked and the slots of the person's own workshop; failing those other slots, and at last the storerooms. */
export async function pilesToTake(reading: Reading, product: Row<'product'>, person: Person): Promise<Piles> {
  const { db, actor } = reading;
  const { serves, isNear } = await slotsServing(db, person);
  const ofProduct = (piles: ReturnType<typeof freePiles>) => piles.where('product.id', '=', product.id).orderBy('id');

  const parked = await ofProduct(parkedFor(reading, person)).where(serves).execute();
  const inSlots = ofProduct(freePiles(reading, ['unused']))
    .where('slot.purpose', '=', 'stock')
    .where(serves);
  let stock = await inSlots.where(isNear).execute();
  if (stock.length === 0) stock = await inSlots.execute();
  if (stock.length === 0 && issuingPermissions.every((permission) => can(actor, permission))) {
    const keeping = { ...reading, scope: await scopeFor(db, actor, 'cutter:stores:list') };
    stock = await ofProduct(freePiles(keeping, ['unused']))
      .where('storeroom.enabled', '=', 1)
      .execute();
  }
  if (stock.length + parked.length > 0) return [...stock, ...parked];
  throw new Refusal('counter.error.noneToTake', { product: productLabel(product), person: person.nickName });
}

export async function pilesToHandIn(reading: Reading, product: Row<'product'>, person: Person): Promise<Piles> {
  const piles = await freePiles(reading, ['inUse', 'consumed'])
    .where((eb) => eb.and({ 'tool.holderId': person.id, 'tool.productId': product.id }))
    .orderBy('id')
    .execute();
  if (piles.length > 0) return piles;
  throw new Refusal('counter.error.noneHeld', { product: productLabel(product), person: person.nickName });
}

export async function heldAtCounter(reading: Reading, { userId }: { userId: number }) {
  const { id } = await personActedFor(reading, userId);
  const parked = pilesOf(reading, parkedStatuses, { byHolder: true }).where('tool.holderId', '=', id).orderBy('id');
  return { held: await heldBy(reading, id).execute(), parked: await parked.execute() };
}
