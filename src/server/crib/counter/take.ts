import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { withAncestors } from '@shared/core/tree';
import { issuingPermissions, type tools } from '@shared/crib/tools';
import { issuableStatuses, toolConditions } from '@shared/stock/tool-flow';
import { can, requirePermission } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { purposeOfTake } from '@server/production/plans/running-plan';
import { calibratedFirst } from '@server/stock/gauges/state';
import { arrivedAfter, tooFewAtSlipTime } from '@server/stock/ledger/backdating';
import { missedFirst, releaseLacking } from '@server/stock/ledger/late-picks';
import { stillGoodId } from '@server/stock/ledger/life-left';
import { chosenStoreroom, requireEnabledProduct, toolsAt } from '@server/stock/ledger/piles';
import { inSlot, inStoreroom, type Place } from '@server/stock/ledger/position';
import { lockStockSlot, requireServes, slotLabel } from '@server/stock/slots/slot-access';
import { orgTree, scopeFor } from '@server/system/access/data-scope';
import { takerActedFor } from '@server/system/users/person';
import { issue } from '../loans/loans';

type Take = Omit<Parsed<typeof tools.take>, 'slotId'>;

interface Source {
  place: Place;
  name: string;
  product: Row<'product'>;
}

const usualOrder = sql`${stillGoodId} nulls last, tool.consigned, tool."receivedAt", tool.id`;

/** The pieces with the given codes; otherwise those that are still good, then our own before consigned ones, and then the oldest, of the chosen condition if there is one. */
async function pickTools(work: Work, { place, name, product }: Source, take: Take) {
  const { quantity, codes, condition, occurredAt } = take;
  const statuses = place.place === 'storeroom' ? issuableStatuses : (['unused'] as const);
  const there = toolsAt(work.tx, place, ...statuses).where('productId', '=', product.id);
  let available = calibratedFirst(work, product, there.clearOrderBy().orderBy(usualOrder));
  if (condition) available = available.where('condition', '=', condition);
  if (codes?.length) available = available.where('code', 'in', codes);
  if (occurredAt != null) {
    available = available.clearOrderBy().orderBy(arrivedAfter(work, occurredAt));
    available = available.orderBy('outOfCalibration').orderBy(usualOrder);
  }
  const wanted = { ...take, ...place, productId: product.id, statuses };
  const picked = await missedFirst(work, wanted, await available.limit(quantity).execute());
  picked.push(...(await releaseLacking(work, wanted, picked)));
  if (picked.length === quantity) return picked;

  const counts = { slot: name, available: picked.length, wanted: quantity };
  const missing = codes?.find((code) => !picked.some((tool) => tool.code === code));
  if (missing) throw new Refusal('tool.error.notInSlot', { code: missing, slot: name }, { field: 'codes' });
  if (occurredAt != null) throw tooFewAtSlipTime(work, occurredAt, { ...counts, place: name });
  if (!condition) throw new Refusal('tool.error.insufficientStock', counts, { field: 'quantity' });
  throw new Refusal(
    'tool.error.insufficientOfCondition',
    { ...counts, condition: { key: toolConditions.label(condition) } },
    { field: 'quantity' },
  );
}

async function handOut(work: Work, source: Source, person: Row<'user'>, take: Take) {
  const { product } = source;
  const { occurredAt } = take;
  const job = await purposeOfTake(work, person.id, { ...take, productId: product.id });
  requireEnabledProduct(product);
  const wear = take.replacesBroken && product.kind === 'consumable' ? 'broken' : undefined;
  if (take.replacesBroken && !wear && !work.alreadyHappened)
    throw new Refusal('tool.error.brokenOnReturn', {}, { field: 'replacesBroken' });

  const picked = await pickTools(work, source, take);
  return {
    tools: await issue(work, picked, { product, person, ...job, wear, occurredAt }),
    place: person.nickName,
    warnings: work.state.takeWarnings,
  };
}

export async function takeTools(work: Work, take: Parsed<typeof tools.take>) {
  const person = await takerActedFor(work, take.userId);
  const { slot, product } = await lockStockSlot(work, take.slotId);
  await requireServes(work.tx, slot, person);
  if (take.quantity > slot.takeLimit)
    throw new Refusal(
      'tool.error.aboveLimit',
      { cabinet: slot.cabinetName, limit: slot.takeLimit },
      { field: 'quantity' },
    );
  return handOut(work, { place: inSlot(slot.id), name: slotLabel(slot), product }, person, take);
}

/** The scope in which the actor minds storerooms, and so issues from them. Undefined if they mind none. */
export const mindingScope = async ({ db, actor }: Reading) =>
  issuingPermissions.every((permission) => can(actor, permission))
    ? scopeFor(db, actor, 'cutter:stores:list')
    : undefined;

/** A self-service storeroom serves its organization and those below. */
export const isOpenTo = async (db: Db, storeroom: Row<'storeroom'>, person: { orgId: number }) =>
  !!storeroom.selfService && withAncestors(await orgTree(db), person.orgId).includes(storeroom.orgId);

/** A take from a storeroom. Whoever minds it books that, unless it is open to the taker. */
export async function issueTools(work: Work, take: Parsed<typeof tools.issue>) {
  const { tx, actor } = work;
  const person = await takerActedFor(work, take.userId);
  const storeroom = await chosenStoreroom(work, take.storeroomId);
  if (!(await isOpenTo(tx, storeroom, person))) {
    for (const permission of issuingPermissions) requirePermission(actor, permission);
    for (const permission of ['cutter:tool:onBehalf', 'cutter:stores:list'] as const)
      (await scopeFor(tx, actor, permission)).require(storeroom);
  }
  const product = await lockRow(tx, 'product', take.productId);
  return handOut(work, { place: inStoreroom(storeroom.id), name: storeroom.name, product }, person, take);
}
