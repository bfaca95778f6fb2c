// The alarms of slots: low stock, a wrong fill, and full return slots.
import { sql, type Expression, type SqlBool } from 'kysely';
import { endAlarm, ongoing, raiseAlarm } from '@server/alarms/episodes';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import type { AlarmReview } from '@server/system/alarms';
import { everFilled, slotLabel, slotsWithCabinet, stockOrg } from '../slots/slot-access';
import { isLow, slotAvailable, slotRoomToLoad } from '../slots/slot-figures';
import { slotIdOf, type Booked } from './position';
import { prebuilt } from './prebuilt';

/** A slot that was bound and never filled is work in progress, and setting up a cabinet must not raise dozens. */
const raisesLowStock = sql<number>`case
  when slot.retired = 1 or not (${isLow}) then 0
  when slot."onHand" > 0 then 1
  when ${everFilled} then 1
  else 0 end`;

const episode = (kind: 'lowStock' | 'wrongFill') =>
  sql<string | null>`(
    select subject from alarm where alarm."slotId" = slot.id and alarm.kind = ${kind} and alarm."endedAt" is null limit 1
  )`;

const conditionsOf = (db: Db, which: Expression<SqlBool>) =>
  slotsWithCabinet(db)
    .leftJoin('product', 'product.id', 'slot.productId')
    .select(['slot.id', 'slot.cabinetId', 'side', 'position', 'productId', 'occupantId', 'blocked'])
    .select(slotAvailable.as('onHand'))
    .select([
      'threshold',
      'cabinet.name as cabinetName',
      'productName',
      'specification',
      'brandLabel',
      stockOrg.as('orgId'),
    ])
    .select([raisesLowStock.as('low'), episode('lowStock').as('wasLow'), episode('wrongFill').as('wasWrong')])
    .where(which)
    .orderBy('slot.id');
const conditionsOfOne = prebuilt((db, id: number) => conditionsOf(db, sql`slot.id = ${id}`));

/** A test of slots, or one slot's id. */
type Slots = Expression<SqlBool> | number;

/** Low stock and wrong fills. One query, unless an episode begins or ends. Resolves to the slots that it read. */
async function reviewTakeSlots(work: Work, which: Slots) {
  const slots = await (typeof which === 'number'
    ? conditionsOfOne(work.tx, which)
    : conditionsOf(work.tx, which).execute());

  for (const slot of slots) {
    const { id, cabinetId, productId, orgId, onHand, threshold, blocked, low, wasLow, wasWrong } = slot;
    const about = { objectName: slotLabel(slot), orgId, ownerId: slot.occupantId, cabinetId, slotId: id, productId };
    const product = productLabel(slot);

    if (blocked && !wasWrong) await raiseAlarm(work, { ...about, kind: 'wrongFill', subject: id, facts: { product } });
    if (!blocked && wasWrong) await endAlarm(work, 'wrongFill', wasWrong);
    // A blocked slot is neither low nor filled until it has been sorted out.
    if (blocked) continue;

    const subject = low ? `${id}/${productId}` : null;
    if (subject === wasLow) continue;
    if (wasLow) await endAlarm(work, 'lowStock', wasLow);
    if (subject) await raiseAlarm(work, { ...about, kind: 'lowStock', subject, facts: { product, onHand, threshold } });
  }
  return slots;
}

/** A cabinet's return slots are full when it has some in service and none of them has room. */
async function reviewReturnSlots(work: Work, cabinetId: number) {
  const { tx } = work;
  const slots = tx
    .selectFrom('slot')
    .where('slot.cabinetId', '=', cabinetId)
    .where(sql<SqlBool>`slot.side = 'return' and slot.enabled = 1 and slot.retired = 0`);
  const cabinet = await tx
    .selectFrom('cabinet')
    .select([
      'name',
      'orgId',
      'enabled',
      slots.select(sql<number | null>`sum(held)`.as('held')).as('held'),
      slots.select(sql<number | null>`max(${slotRoomToLoad})`.as('room')).as('room'),
      ongoing(tx)
        .select('alarm.id')
        .where('kind', '=', 'returnFull')
        .where('subject', '=', sql<string>`cast(cabinet.id as text)`)
        .as('was'),
    ])
    .where('id', '=', cabinetId)
    .executeTakeFirst();
  if (!cabinet) return;

  const { name: objectName, orgId, enabled, held, room, was } = cabinet;
  if (!enabled || !held || (room ?? 0) > 0) {
    if (was) await endAlarm(work, 'returnFull', cabinetId);
  } else if (!was) {
    await raiseAlarm(work, { kind: 'returnFull', subject: cabinetId, objectName, orgId, cabinetId, facts: { held } });
  }
}

declare module '@server/core/context' {
  interface Work {
    /** Set for steps between which the slots' figures are not yet true. The caller reviews the slots after the last. */
    slotAlarmsPaused?: true;
  }
}

async function review(work: Work, which: Slots) {
  const returnSlots = (await reviewTakeSlots(work, which)).filter(({ side }) => side === 'return');
  for (const id of new Set(returnSlots.map(({ cabinetId }) => cabinetId))) await reviewReturnSlots(work, id);
}

/** After slots were bound, enabled or disabled. */
export async function reviewSlots(work: Work, slotIds: readonly number[]) {
  const [first, second] = slotIds;
  if (first && !work.slotAlarmsPaused) await review(work, second ? sql`slot.id in (${sql.join(slotIds)})` : first);
}

/** After every movement. */
export async function reviewMovedSlots(work: Work, { productId, from, to }: Booked) {
  const [fromId, toId] = [slotIdOf(from), slotIdOf(to)];
  // A wrong item blocks the slot that it was set aside for, even while it lies in a storeroom.
  if (from?.status === 'replenishmentMistake' || to.status === 'replenishmentMistake')
    await review(work, sql`slot."productId" = ${productId}`);
  else if (fromId !== toId) await reviewSlots(work, [fromId ?? [], toId ?? []].flat());
}

/** After a cabinet was saved, and before one is deleted. One that is out of service has no alarms of its own. */
export async function reviewCabinet(work: Work, cabinetId: number, { removed }: { removed?: boolean } = {}) {
  if (!removed) await review(work, sql`slot."cabinetId" = ${cabinetId}`);
  const over = await ongoing(work.tx)
    .innerJoin('cabinet', 'cabinet.id', 'alarm.cabinetId')
    .select(['kind', 'subject'])
    .where('cabinet.id', '=', cabinetId)
    .$if(!removed, (query) =>
      query.where('cabinet.enabled', '=', 0).where('slotId', 'is', null).where('kind', '!=', 'discrepancy'),
    )
    .execute();
  for (const { kind, subject } of over) await endAlarm(work, kind, subject);
}

/** Two returns at one moment can each fill one of a cabinet's last two return slots without seeing the other. */
export const reviewCabinets: AlarmReview = async ({ database }, step) => {
  for (const { id } of await database.reader.selectFrom('cabinet').select('id').execute())
    await step((work) => reviewCabinet(work, id));
};
