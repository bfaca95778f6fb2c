// Returning, parking and handing over the tools that a person holds, and taking parked ones again.
import { sql, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import type { FromHeld, tools } from '@shared/crib/tools';
import { toolStatuses, type ReturnReason } from '@shared/stock/tool-flow';
import { reasonOf } from '@shared/stock/wear';
import { productLabel } from '@server/catalogue/products';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { purposeOfTake } from '@server/production/plans/running-plan';
import { arrivedAfter, tooFewAtSlipTime } from '@server/stock/ledger/backdating';
import { chargedTo } from '@server/stock/ledger/charged-to';
import { pickPiles } from '@server/stock/ledger/piles';
import { inStoreroom, type MoveDetails, type Tool } from '@server/stock/ledger/position';
import { lockSlot, requireOpen, requireServes } from '@server/stock/slots/slot-access';
import { personActedFor, takerActedFor } from '@server/system/users/person';
import { deposit, handOver, park, takeAgain } from '../loans/loans';
import { inChosenHoldingSlot, inChosenSlot, inFreeHoldingSlots, inFreeSlots, type Deposit } from './free-slots';
import { auditOnArrival, auditScope, byStoreroom, shelfOf, type HandIn } from './over-counter';
import { isOpenTo, mindingScope } from './take';

type Wanted = FromHeld & { reason?: ReturnReason | null; orderId?: number | null };

async function findByCode(work: Work, code: string, { userId, reason }: Wanted) {
  const seen = await work.tx.selectFrom('tool').select(['id', 'productId']).where('code', '=', code).executeTakeFirst();
  if (!seen) throw new Refusal('tool.error.unknownCode', { code }, { field: 'code' });
  const product = await lockRow(work.tx, 'product', seen.productId);
  const tool = await lockRow(work.tx, 'tool', seen.id);

  if (tool.status !== 'inUse' && tool.status !== 'consumed') {
    throw new Refusal(
      'tool.error.notOut',
      { code, status: { key: toolStatuses.label(tool.status) } },
      { field: 'code' },
    );
  }
  const person = await personActedFor(work, userId ?? tool.holderId);
  if (tool.holderId !== person.id)
    throw new Refusal('tool.error.notHeldBy', { code, person: person.nickName }, { field: 'code' });
  if (tool.status === 'consumed' && reason !== 'wrongTake')
    throw new Refusal('tool.error.consumed', {}, { field: 'reason' });
  return { product, person, held: [tool] };
}

const takenFor = (orderId: number) => sql`case when exists (select 1 from movement
  where movement.id = tool."takeMovementId" and ${chargedTo('orderId')} = ${orderId}) then 0 else 1 end`;

async function findByProduct(work: Work, back: Wanted) {
  const { productId, quantity, condition, userId, reason, orderId, occurredAt } = back;
  const person = await personActedFor(work, userId);
  const product = await lockRow(work.tx, 'product', productId ?? 0);
  const wanted = quantity ?? 1;

  // A wrong take is the latest one; otherwise what has been out longest comes back first.
  const wrongTake = reason === 'wrongTake';
  const direction = wrongTake ? 'desc' : 'asc';
  let candidates = work.tx
    .selectFrom('tool')
    .selectAll()
    .where((eb) => eb.and({ holderId: person.id, productId: product.id, condition: condition ?? undefined, frozen: 0 }))
    .where('status', 'in', wrongTake ? ['inUse', 'consumed'] : ['inUse'])
    .where('reservedFor', 'is', null);
  if (occurredAt != null) {
    // Only an unmarked piece that is still out can replace the one that the slip was about.
    const later = arrivedAfter(work, occurredAt);
    candidates = candidates
      .where((eb) => eb.or([eb(later, '=', 0), ...(product.marked ? [] : [eb('status', '=', 'inUse')])]))
      .orderBy(later);
  }
  if (orderId) candidates = candidates.orderBy(takenFor(orderId));
  const held = await candidates
    .orderBy('takenAt', direction)
    .orderBy('lastMovementId', direction)
    .orderBy('id')
    .limit(wanted + 1)
    .execute();

  if (held.length < wanted) {
    if (product.kind === 'consumable' && !wrongTake) throw new Refusal('tool.error.consumed', {}, { field: 'reason' });
    if (occurredAt != null)
      throw tooFewAtSlipTime(work, occurredAt, { place: person.nickName, available: held.length, wanted });
    throw new Refusal(
      'tool.error.holdsFewer',
      { person: person.nickName, product: productLabel(product), held: held.length },
      { field: 'quantity' },
    );
  }
  if (product.marked && held.length > wanted)
    throw new Refusal('tool.error.needsCode', { product: productLabel(product) }, { field: 'code' });
  return { product, person, held: held.slice(0, wanted) };
}

/** Locks the product, and checks that the actor may act for the holder. */
const findHeld = (work: Work, wanted: Wanted) =>
  wanted.code ? findByCode(work, wanted.code, wanted) : findByProduct(work, wanted);

type Held = Awaited<ReturnType<typeof findHeld>>;
type Return = Partial<Parsed<typeof tools.return>>;

/** Where to put the tools, in words. */
const placesOf = (deposits: readonly Deposit[]) =>
  deposits.map(({ name, tools }) => name + (deposits.length > 1 ? ` × ${tools.length}` : '')).join(', ');

/** Shares tools out between storerooms and the slots that `inSlots` finds. */
async function depositsOf(work: Work, held: Tool[], handIn: HandIn, inSlots: (some: Tool[]) => Promise<Deposit[]>) {
  const deposits: (Deposit & { storeroom?: Row<'storeroom'> })[] = [];
  for (const [storeroom, some] of await byStoreroom(work, held, handIn)) {
    if (storeroom) deposits.push({ to: inStoreroom(storeroom.id), name: storeroom.name, tools: some, storeroom });
    else deposits.push(...(await inSlots(some)));
  }
  return deposits;
}

/** Nobody's own word ends their loan, where they could not have taken the tool themselves. */
const mayShelve = async (work: Work, storeroom: Row<'storeroom'>, person: Row<'user'>) =>
  (await isOpenTo(work.tx, storeroom, person)) || !!(await mindingScope(work))?.covers(storeroom);

/** Returns tools that are in use, or recalls parked ones. The caller has locked their product and checked who may. */
export async function returnHeld(work: Work, { product, person, held }: Held, input: Return) {
  const { wear, slotId, occurredAt } = input;
  const reason = reasonOf(input);
  const minded = input.audit ? await auditScope(work, person) : undefined;
  const handIn = { ...input, person, minded, slots: sql<SqlBool>`slot.side = 'return'`, backToOrigin: true };
  const deposits: Awaited<ReturnType<typeof depositsOf>> = slotId
    ? await inChosenSlot(work, slotId, held)
    : await depositsOf(work, held, handIn, (some) => inFreeSlots(work, some));

  const action = held[0]?.status === 'personalStorage' ? 'recall' : 'return';
  const moved: Tool[] = [];
  for (const part of deposits) {
    const { to, storeroom, tools: some } = part;
    const audited = !!storeroom && !!minded?.covers({ orgId: storeroom.orgId, ownerId: person.id });
    const onShelf = !!storeroom && some.some(({ lent }) => lent) && (await mayShelve(work, storeroom, person));
    const back = await deposit(work, some, { action, to, reason, wear, person, product, occurredAt, audited, onShelf });
    const settled = audited ? await auditOnArrival(work, back, { storeroom, reason, occurredAt }) : back;
    if (storeroom && settled.some(({ status }) => status === 'unused'))
      part.name = await shelfOf(work, storeroom, product.id);
    moved.push(...settled);
  }
  return { tools: moved, place: placesOf(deposits) };
}

export const returnTools = async (work: Work, input: Parsed<typeof tools.return>) =>
  returnHeld(work, await findHeld(work, input), input);

export async function parkTools(work: Work, input: Parsed<typeof tools.park>) {
  const { slotId, occurredAt } = input;
  const { product, person, held } = await findHeld(work, input);
  const parking = { person, personal: input.storage === 'personal' };
  const handIn = { ...input, person, slots: sql<SqlBool>`slot.purpose = 'holding'` };
  const deposits = slotId
    ? await inChosenHoldingSlot(work, slotId, held, parking)
    : await depositsOf(work, held, handIn, (some) => inFreeHoldingSlots(work, some, parking));

  const moved: Tool[] = [];
  for (const { to, tools: parked } of deposits)
    moved.push(...(await park(work, parked, { ...parking, product, to, occurredAt })));
  return { tools: moved, place: placesOf(deposits) };
}

/** Whoever is to have a person's tools next. */
export function colleagueOf(work: Work, holder: { id: number }, userId: number) {
  if (userId === holder.id) throw new Refusal('tool.error.sameHolder', {}, { field: 'userId' });
  return takerActedFor(work, userId);
}

/** They go on to the machine of the colleague's running plan, if there is one. The caller has locked their products. */
export async function handToColleague(work: Work, held: readonly Tool[], person: Row<'user'>) {
  const { machineId } = await purposeOfTake(work, person.id, {});
  const moved: Tool[] = [];
  for (const [productId, some] of Map.groupBy(held, (tool) => tool.productId)) {
    const product = await lockRow(work.tx, 'product', productId);
    moved.push(...(await handOver(work, some, { product, person, machineId })));
  }
  return { tools: moved, place: person.nickName };
}

export async function handOverTools(work: Work, { userId, ...pile }: Parsed<typeof tools.handOver>) {
  requirePermission(work.actor, 'cutter:tool:take');
  const picked = await pickPiles(work, [pile]);
  const person = await colleagueOf(work, { id: picked[0]?.holderId ?? 0 }, userId);
  return handToColleague(work, picked, person);
}

export async function takeToolsAgain(
  work: Work,
  { userId, machineId: named, occurredAt, ...pile }: Parsed<typeof tools.takeAgain> & MoveDetails,
) {
  const person = await takerActedFor(work, userId);
  const personal = pile.status === 'personalStorage';
  const { machineId } = await purposeOfTake(work, person.id, { machineId: named, occurredAt });
  const holderId = pile.holderId ?? (personal && !pile.codes?.length ? person.id : null);
  const picked = await pickPiles(work, [{ ...pile, holderId }], { occurredAt });
  if (personal && picked.some((tool) => tool.holderId !== person.id))
    throw new Refusal('tool.error.parkedByAnother', { person: person.nickName });

  if (pile.place === 'slot' && pile.placeId !== null) {
    const slot = await lockSlot(work.tx, pile.placeId);
    requireOpen(slot);
    // An owner who has moved to another workshop still gets their own tools back.
    if (!personal) await requireServes(work.tx, slot, person);
  }
  const product = await lockRow(work.tx, 'product', pile.productId);
  return { tools: await takeAgain(work, picked, { product, person, machineId, occurredAt }), place: person.nickName };
}
