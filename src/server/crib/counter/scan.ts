// What a scanned label means for the person at the counter. Booking checks everything again.
import { sql } from 'kysely';
import type { Parsed, Produced } from '@shared/core/api/route';
import { asScanned } from '@shared/core/scan-text';
import { withAncestors } from '@shared/core/tree';
import type { counter } from '@shared/crib/counter';
import { canMove, issuableStatuses, parkedStatuses, toolStatuses, type ToolStatus } from '@shared/stock/tool-flow';
import type { CodeKind } from '@shared/system/scan-codes';
import { survivorId } from '@server/catalogue/merged';
import { productLabel } from '@server/catalogue/products';
import { substitutesOf } from '@server/catalogue/substitutes';
import { can } from '@server/core/auth/actor';
import { Scope } from '@server/core/auth/scope';
import type { Reading, Work } from '@server/core/context';
import { chosenRow, findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { requireOrder } from '@server/production/plans/running-plan';
import { calibrationOfPile, isBarred, requireCalibrated } from '@server/stock/gauges/state';
import { requireFree } from '@server/stock/ledger/book';
import { stillGoodId, withLifeLeft } from '@server/stock/ledger/life-left';
import { pilesOf } from '@server/stock/ledger/piles';
import { requireOpen, requireServes, slotLabel, visibleSlot, type Slot } from '@server/stock/slots/slot-access';
import { orgTree } from '@server/system/access/data-scope';
import { isPersonalCode, redeemPersonalCode } from '@server/system/access/personal-code';
import { isPerson, meaningOf, ownersOfOne, type Owner } from '@server/system/codes/owners';
import { personActedFor } from '@server/system/users/person';
import { slotsServing } from './free-slots';
import { heldBy } from './holdings';
import { outOfStock } from './out-of-stock';
import { mayAuditFor } from './over-counter';
import { withStillGood } from './still-good';
import { isOpenTo, mindingScope } from './take';

type Person = Row<'user'>;
type Piles = (NonNullable<Produced<typeof counter.scan>['piles']>[number] & { stillGoodId: number | null })[];

export const mostOffered = 20;

/** Still-good stock comes first. */
export const freePiles = (reading: Reading, statuses: readonly ToolStatus[]) =>
  pilesOf(reading, statuses, { byHolder: true })
    .select(calibrationOfPile(reading))
    .where((eb) => eb.or([eb('tool.status', '=', 'inUse'), eb.not(isBarred(reading))]))
    .where('tool.frozen', '=', 0)
    .where('tool.reservedFor', 'is', null)
    .orderBy(sql`min(case when tool.status = 'unused' then ${stillGoodId} end) nulls last`)
    .limit(mostOffered);

/** Their own, and what is public. */
const parkedFor = (reading: Reading, person: Person) =>
  freePiles(reading, parkedStatuses)
    .where((eb) => eb.or([eb('tool.status', '=', 'publicStorage'), eb('tool.holderId', '=', person.id)]))
    .orderBy('tool.status');

async function pilesInSlot(reading: Reading, slot: Slot, person: Person): Promise<Piles> {
  requireOpen(slot);
  if (slot.purpose === 'stock') await requireServes(reading.db, slot, person);
  const piles = await (slot.purpose === 'stock' ? freePiles(reading, ['unused']) : parkedFor(reading, person))
    .where((eb) => eb.and({ 'tool.place': 'slot', 'tool.placeId': slot.id }))
    .orderBy('id')
    .execute();
  if (piles.length > 0) return piles;
  const empty = new Refusal('counter.error.nothingInSlot', { slot: slotLabel(slot), person: person.nickName });
  throw slot.productId ? await outOfStock(reading, slot.productId, empty, sql`slot.id = ${slot.id}`) : empty;
}

/** What is parked and the slots of the person's own workshop; failing those other slots, and at last the storerooms. */
export async function pilesToTake(reading: Reading, product: Row<'product'>, person: Person): Promise<Piles> {
  const { db } = reading;
  const { serves, isNear } = await slotsServing(db, person);
  const ofProduct = (piles: ReturnType<typeof freePiles>) => piles.where('product.id', '=', product.id).orderBy('id');

  const parked = await ofProduct(parkedFor(reading, person))
    .where((eb) => eb.or([serves, eb('tool.place', '=', 'storeroom')]))
    .execute();
  const inSlots = ofProduct(freePiles(reading, ['unused']))
    .where('slot.purpose', '=', 'stock')
    .where(serves);
  let stock = await inSlots.where(isNear).execute();
  if (stock.length === 0) stock = await inSlots.execute();
  const inStorerooms = (scope: Scope) =>
    ofProduct(freePiles({ ...reading, scope }, issuableStatuses)).where('storeroom.enabled', '=', 1);
  const minded = stock.length === 0 && (await mindingScope(reading));
  if (minded) stock = await inStorerooms(minded).execute();
  if (stock.length === 0) {
    const theirs = new Scope(withAncestors(await orgTree(db), person.orgId));
    stock = await inStorerooms(theirs).where('storeroom.selfService', '=', 1).execute();
  }
  if (stock.length + parked.length > 0) return [...stock, ...parked];

  const kept = !minded && (await inStorerooms(reading.scope).executeTakeFirst());
  const none = kept
    ? new Refusal('counter.error.askAttendant', { product: productLabel(product), place: kept.placeName })
    : new Refusal('counter.error.noneToTake', { product: productLabel(product), person: person.nickName });
  throw await outOfStock(reading, product.id, none);
}

export async function pilesInstead(reading: Reading, { productId, userId }: Parsed<typeof counter.substitutes>) {
  const person = await personActedFor(reading, userId);
  const piles: Piles = [];
  const wanted = found(await findRow(reading.db, 'product', productId));
  for (const product of [wanted, ...(await substitutesOf(reading.db, productId))]) {
    try {
      piles.push(...(await pilesToTake(reading, product, person)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return withLifeLeft(reading, piles.slice(0, mostOffered));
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
  const person = await personActedFor(reading, userId);
  const { id } = person;
  const parked = pilesOf(reading, parkedStatuses, { byHolder: true }).where('tool.holderId', '=', id).orderBy('id');
  return {
    held: await withLifeLeft(reading, await heldBy(reading, id).execute()),
    parked: await withLifeLeft(reading, await parked.execute()),
    mayAudit: Number(await mayAuditFor(reading, person)),
  };
}

type Meaning = Omit<Produced<typeof counter.scan>, 'piles'> & { piles?: Piles };

export const completed = async (reading: Reading, { piles, ...meaning }: Meaning) => ({
  ...meaning,
  piles: piles && (await withStillGood(reading, piles)),
});

type Scan = Parsed<typeof counter.scan>;
type Reader = (work: Work, id: number, scan: Scan) => Promise<Meaning>;

const servesOthers = ({ actor }: Work) => can(actor, 'cutter:tool:onBehalf');

function personAtCounter(work: Work, { userId }: Scan) {
  if (userId === null && servesOthers(work)) throw new Refusal('counter.error.badgeFirst');
  return personActedFor(work, userId);
}

async function identifyPerson(work: Work, userId: number): Promise<Meaning> {
  if (userId !== work.actor.id && !servesOthers(work)) throw new Refusal('counter.error.onlyOneself');
  const { id, nickName, orgId } = await personActedFor(work, userId);
  work.scope.require({ orgId, ownerId: id });
  return { person: { id, name: nickName } };
}

async function pilesOfProduct(work: Work, product: Row<'product'>, scan: Scan) {
  const person = await personAtCounter(work, scan);
  return { piles: await (scan.mode === 'take' ? pilesToTake : pilesToHandIn)(work, product, person) };
}

const slotCode: Reader = async (work, id, scan) => {
  const slot = await visibleSlot(work, id);
  const into = slot.side === 'return' ? 'return' : slot.purpose === 'holding' && scan.mode === 'park' && 'park';
  if (into) {
    requireOpen(slot);
    return { into: { id: slot.id, name: slotLabel(slot), mode: into } };
  }
  // An unmarked tool has no label of its own, so its slot's label is scanned instead.
  if (scan.mode !== 'take' && slot.productId !== null)
    return pilesOfProduct(work, await lockRow(work.tx, 'product', slot.productId), scan);
  return { piles: await pilesInSlot(work, slot, await personAtCounter(work, scan)) };
};

const toolCode: Reader = async (work, id, scan) => {
  const tool = found(await findRow(work.tx, 'tool', id));
  const { code, status, holderId } = tool;
  const [pile] = await pilesOf(work, [status], { byHolder: true })
    .select(calibrationOfPile(work))
    .where('tool.id', '=', tool.id)
    .execute();
  if (!pile) throw new Refusal('common.error.outOfScope', {}, { code: 403 });

  const isOut = canMove(status, 'return', 'unconfirmed');
  if (!isOut && !canMove(status, 'take', 'inUse') && !canMove(status, 'takeAgain', 'inUse'))
    throw new Refusal('counter.error.notForCounter', { code, status: { key: toolStatuses.label(status) } });
  requireFree([tool], null);
  if (!isOut) requireCalibrated(work, found(await findRow(work.tx, 'product', tool.productId)), [tool]);
  const piles = [{ ...pile, code }];
  if (isOut && holderId !== null && scan.userId === null && servesOthers(work))
    return { ...(await identifyPerson(work, holderId)), piles };

  const person = await personAtCounter(work, scan);
  if ((isOut || status === 'personalStorage') && holderId !== person.id)
    throw new Refusal('tool.error.notHeldBy', { code, person: person.nickName });
  return { piles };
};

/** A bin's label stands for its products. They are taken from its own storeroom, where the person found them. */
const binCode: Reader = async (work, id, scan) => {
  const { tx } = work;
  const bin = found(await findRow(tx, 'bin', id));
  const storeroom = found(await findRow(tx, 'storeroom', bin.storeroomId));
  const person = await personAtCounter(work, scan);
  work.scope.require({ orgId: person.orgId, ownerId: person.id });
  const productIds = tx.selectFrom('binProduct').select('productId').where('binId', '=', id);
  const ofBin = (piles: ReturnType<typeof freePiles>) => piles.where('tool.productId', 'in', productIds).orderBy('id');
  const about = { bin: `${storeroom.name} ${bin.name}`, person: person.nickName };

  if (scan.mode !== 'take') {
    const piles = await ofBin(freePiles(work, ['inUse', 'consumed']))
      .where('tool.holderId', '=', person.id)
      .execute();
    if (piles.length > 0) return { piles };
    throw new Refusal('counter.error.noneHeldOfBin', about);
  }
  const scope = (await isOpenTo(tx, storeroom, person)) ? new Scope([storeroom.orgId]) : await mindingScope(work);
  if (!scope) throw new Refusal('counter.error.binNeedsAttendant');
  scope.require(storeroom);
  const piles = await ofBin(freePiles({ ...work, scope }, issuableStatuses))
    .where('storeroom.id', '=', storeroom.id)
    .execute();
  if (piles.length > 0) return { piles };
  const [first, second] = await productIds.limit(2).execute();
  const empty = new Refusal(`counter.error.${first ? 'nothingInBin' : 'binUnused'}`, about);
  throw first && !second ? await outOfStock(work, first.productId, empty, sql`storeroom.id = ${storeroom.id}`) : empty;
};

export const readers: Record<CodeKind, Reader> = {
  badge: identifyPerson,
  signInName: identifyPerson,
  slot: slotCode,
  bin: binCode,
  tool: toolCode,
  material: async (work, id, scan) =>
    pilesOfProduct(work, found(await findRow(work.tx, 'product', await survivorId(work.tx, id))), scan),
  async barcode(work, id, scan) {
    const { productId, quantity: pack } = found(await findRow(work.tx, 'productBarcode', id));
    return { ...(await pilesOfProduct(work, found(await findRow(work.tx, 'product', productId)), scan)), pack };
  },
  async machine({ tx, scope }, id) {
    const machine = await chosenRow(tx, 'machine', id, 'machineId');
    scope.require(machine);
    return { machine };
  },
  async order(work, id, scan) {
    // A traveller may come before the badge. Tools also come back for an order that has been closed since.
    const person = await personActedFor(work, scan.userId);
    const { code, closedAt } = await requireOrder(work, id, person.id, scan.mode === 'return' ? 0 : null);
    return { [closedAt === null ? 'order' : 'closedOrder']: { id, name: code } };
  },
};

/**
 * Someone else's badge or sign-in name is an unknown code to all but those who may act for others, or badge numbers
 * could be tried out here. Only a self-service counter has to tell the next person's badge from a quantity.
 */
const isReadBy =
  (work: Work) =>
  ({ kind, id }: Owner) =>
    !isPerson({ kind }) ||
    servesOthers(work) ||
    id === work.actor.id ||
    (kind === 'badge' && work.actor.pairedAs === 'worker');

export async function readScan(work: Work, scan: Scan): Promise<Meaning> {
  const text = asScanned(scan.text);
  if (isPersonalCode(text)) return identifyPerson(work, await redeemPersonalCode(work, text));
  const owner = await meaningOf(work, text, isReadBy(work));
  if (!owner) throw new Refusal('counter.error.unknown', { text });
  try {
    return await completed(work, await readers[owner.kind](work, owner.id, scan));
  } catch (error) {
    if (!(error instanceof Refusal) || isPerson(owner)) throw error;
    const data = { ...(error.details.data as object | undefined), notABadge: true };
    throw new Refusal(error.key, error.params, { ...error.details, data });
  }
}

/** Anything that may be another person's badge counts as one, even if it is also something else's code. */
export async function whoseScan(work: Work, { text }: Parsed<typeof counter.whose>) {
  if (isPersonalCode(asScanned(text))) return 'anotherPerson';
  const owners = (await ownersOfOne(work, text)).filter(isReadBy(work));
  const people = owners.filter(isPerson);
  if (people.length > 0) return people.every(({ id }) => id === work.actor.id) ? 'own' : 'anotherPerson';
  return owners.length > 0 ? 'thing' : 'unknown';
}
