// What the machinists do at the cabinets. They handle only what they took themselves, so the queues stay the visitor's.
import { sql } from 'kysely';
import { startOfDay } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { returns } from '@shared/crib/returns';
import { productionOrderStatus } from '@shared/production/flow';
import { demoAccounts } from '@shared/system/demo';
import type { Db } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { isOpenSlot, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { hasRoomFor, slotRoom } from '@server/stock/slots/slot-figures';
import { dailyUse, takenSince } from '../daily-use';
import { everydaySlots, spare } from '../everyday-slots';
import type { Scene } from './scene';

/** The serial number of the cabinet that has a slot's link. */
const serial = sql<string>`(select main."serialNumber" from cabinet as main
  where main.id = coalesce(cabinet."mainCabinetId", cabinet.id))`.as('serial');

/** Today must not tower over the days before it, however long the demo runs. */
const mostTakenInADay = Math.round(dailyUse * 1.5);
const mostOnLoan = 6;
const emptiedAt = 2;

const publicSlots = (db: Db) => slotsWithCabinet(db).where(isOpenSlot).where('cabinet.usage', '=', 'public');

/** The last of each cabinet's return slots. The history and the counter fill the first. */
const ownReturnSlots = (db: Db) =>
  publicSlots(db).where('slot.id', 'in', (eb) =>
    eb
      .selectFrom('slot')
      .select((slot) => slot.fn.max('id').as('id'))
      .where((slot) => slot.and({ side: 'return', retired: 0 }))
      .groupBy('cabinetId'),
  );

/** What was taken at a simulated cabinet, and is in use or parked. */
const ownLoans = (db: Db) =>
  db
    .selectFrom('tool')
    .innerJoin('movement', 'movement.id', 'tool.takeMovementId')
    .innerJoin('cabinetSecret', 'cabinetSecret.cabinetId', 'movement.actorId')
    .innerJoin('slot', 'slot.id', 'tool.takeSlotId')
    .innerJoin('cabinet', 'cabinet.id', 'slot.cabinetId')
    .select(['tool.code', 'tool.status', 'tool.placeId', 'tool.holderId', 'slot.cabinetId', 'cabinet.orgId'])
    .where((eb) => eb.and({ 'movement.actorKind': 'cabinet', simulated: 1, 'tool.frozen': 0 }))
    .where('tool.status', 'in', ['inUse', 'personalStorage'])
    .where('tool.reservedFor', 'is', null)
    .orderBy('tool.takenAt')
    .execute();

type Loan = Awaited<ReturnType<typeof ownLoans>>[number];

/** A tool from the list of a job that is under way, by someone of its workshop who names the machine. */
async function take({ services, db, any, linkOf }: Scene, kind: 'consumable' | 'returnable') {
  const spareSlots = everydaySlots(db)
    .select(['slot.id', 'cabinet.orgId', serial])
    .where('product.kind', '=', kind)
    .where(spare, '>', 0);
  const now = services.clock();
  const listed = await spareSlots
    .innerJoin('toolLine as line', 'line.productId', 'product.id')
    .innerJoin('orderStep as step', 'step.operationId', 'line.operationId')
    .innerJoin('productionOrder as order', 'order.id', 'step.orderId')
    .innerJoin('productionPlan as plan', 'plan.stepId', 'step.id')
    .innerJoin('machine', 'machine.id', 'plan.machineId')
    .select('machine.code as machine')
    .where('order.status', '=', productionOrderStatus.underway)
    .where((eb) => eb('plan.startAt', '<=', now).and('plan.endAt', '>', now))
    .whereRef('plan.good', '<', 'plan.quantity')
    .execute();
  // Without such a job, the shop goes on with odd ones.
  const job = any(listed);
  const slot = job ?? any(await spareSlots.execute());
  const link = slot && linkOf(slot.serial);
  if (!link) return;
  const crew = db.selectFrom('user').select('id').where('orgId', '=', slot.orgId).where('enabled', '=', 1);
  const person = any(await crew.where('userName', 'not in', demoAccounts).execute())?.id;
  if (!person) return;
  const wish = { person, slot: slot.id, quantity: 1, machine: job?.machine };
  if ((await link.ask({ type: 'authorizeTake', ...wish }))?.ok) link.report({ type: 'take', at: Date.now(), ...wish });
}

/** Fills a slot that has nothing more to spare. One that is low already is in the visitor's refill queue. */
async function topUp({ db, any, linkOf }: Scene) {
  const slots = everydaySlots(db).select(['slot.id', slotRoom.as('room'), serial]);
  const slot = any(await slots.where(spare, '=', 0).where(hasRoomFor(1)).execute());
  if (slot) linkOf(slot.serial)?.report({ type: 'load', at: Date.now(), slot: slot.id, quantity: slot.room });
  return !!slot;
}

/** Takes a parked tool out again. One that is in use is returned or parked. */
async function move({ db, random, linkOf }: Scene, loan: Loan, mayReturn: boolean) {
  const { code, status, placeId, holderId: person, cabinetId, orgId } = loan;
  const places = {
    take: publicSlots(db).where('slot.id', '=', placeId),
    return: ownReturnSlots(db).where('cabinet.id', '=', cabinetId).where(hasRoomFor(2)),
    park: publicSlots(db).where('purpose', '=', 'holding').where('cabinet.orgId', '=', orgId).where(hasRoomFor(2)),
  };
  const type = status === 'personalStorage' ? 'take' : mayReturn && random.chance(0.7) ? 'return' : 'park';
  const slot = await places[type].select(['slot.id', serial]).orderBy('slot.id', 'desc').executeTakeFirst();
  if (!slot) return;
  const moved = { at: Date.now(), slot: slot.id, person, quantity: 1, codes: [code] };
  const reason = random.chance(0.8) ? 'grinding' : 'scrap';
  linkOf(slot.serial)?.report(type === 'return' ? { type, ...moved, reason } : { type, ...moved });
}

/** One visit to a cabinet. Takes grow rarer as the day's use is reached, and then tools are only parked and fetched. */
export async function useCabinet(scene: Scene) {
  const { services, db, random } = scene;
  const { timeZone } = await services.settings();
  const left = mostTakenInADay - (await takenSince(db, startOfDay(services.clock(), timeZone)));
  const loans = await ownLoans(db);
  const [oldest] = loans;
  if (!oldest) return take(scene, 'returnable');
  if (random.chance(Math.min(left / 20, 0.55)))
    return take(scene, loans.length < mostOnLoan && random.chance(0.45) ? 'returnable' : 'consumable');
  if (random.chance(0.1) && (await topUp(scene))) return undefined;
  // The last loan stays out, or the next visit would be a take, whatever the day's use.
  return move(scene, oldest, loans.length > 1);
}

/** The attendant audits what the machinists have returned, and takes it where returns went last time. */
export async function emptyReturnSlot({ db, book }: Scene) {
  const slot = await ownReturnSlots(db).select('slot.id').where('held', '>=', emptiedAt).executeTakeFirst();
  if (!slot) return;
  const collected = db.selectFrom('movement').where((eb) => eb.and({ action: 'collect', toPlace: 'storeroom' }));
  const { toPlaceId } = found(await collected.select('toPlaceId').orderBy('id', 'desc').limit(1).executeTakeFirst());
  await book(async (call) => {
    const { rows } = await call('attendant', approvals.list, { status: 'unapproved', kind: 'return', pageSize: 1000 });
    const keys = rows.filter(({ place, placeId }) => place === 'slot' && placeId === slot.id).map(({ key }) => key);
    if (keys.length > 0) await call('attendant', approvals.pass, { keys });
    await call('attendant', returns.emptySlots, { slotIds: [slot.id], storeroomId: toPlaceId ?? 0 });
  });
}
