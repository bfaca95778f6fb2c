// The questions that a cabinet asks while someone stands in front of it.
import type { Request } from '@shared/cabinet-link/protocol';
import type { Language } from '@shared/core/i18n/languages';
import { asScanned } from '@shared/core/scan-text';
import { orderSteps, scanOrder } from '@shared/crib/order-steps';
import { stoppedByLimit, type TakeWarnings } from '@shared/crib/override';
import { tools } from '@shared/crib/tools';
import { can } from '@server/core/auth/actor';
import { everything } from '@server/core/auth/scope';
import type { Services, Work } from '@server/core/context';
import { findRow, lockRow } from '@server/core/db/rows';
import { found, Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { translators } from '@server/core/translate';
import { withOrderAuthority } from '@server/crib/cabinet-orders/order';
import { orderDetails } from '@server/crib/cabinet-orders/order-list';
import { scanForOrder } from '@server/crib/cabinet-orders/scan';
import { finishOrder } from '@server/crib/cabinet-orders/steps';
import { saveWrongTries } from '@server/stock/cabinets/link-state';
import { pilesOf } from '@server/stock/ledger/piles';
import { loadUser } from '@server/system/access/actors';
import { isPersonalCode, redeemPersonalCode } from '@server/system/access/personal-code';
import { logSignIn } from '@server/system/access/sign-in-log';
import { badgeOwner } from '@server/system/codes/owners';
import { identifyBystander } from '@server/system/pairing/bystander';
import { guessesAt, isNumber } from '@server/system/pairing/guesses';
import { allowTake } from '@server/tooling/limits/overrides';
import { cabinetActor, type Sender } from './cabinets/linked';
import { bookTake } from './events/stock-events';
import { asPerson, ownSlot, slotsOf } from './events/subjects';
import { stockOf } from './layout';

type Asking<Type extends Request['type']> = Extract<Request, { type: Type }>;

const actions = ['take', 'takeAgain', 'return', 'park', 'load'] as const;

const pileFields = (pile: Awaited<ReturnType<ReturnType<typeof pilesOf>['execute']>>[number]) => {
  const { productId: product, productName: name, specification, quantity, code } = pile;
  return { product, name, specification, quantity, code };
};

async function whoScanned(work: Work, cabinet: Sender, scan: string) {
  const guesses = isNumber(scan) ? guessesAt(await lockRow(work.tx, 'cabinet', cabinet.id), work.now) : undefined;
  if (guesses?.pause) return guesses.pause;
  const id = isPersonalCode(asScanned(scan))
    ? await redeemPersonalCode(work, asScanned(scan))
    : (await badgeOwner(work, scan))?.id;
  if (id) return id;
  if (guesses) await saveWrongTries(work.tx, cabinet.id, guesses.counted);
  return new Refusal('device.error.unknownBadge');
}

/** A refused badge is returned rather than thrown, because its count and its row in the log must be committed. */
async function identify(work: Work, cabinet: Sender, { scan }: Asking<'identify'>) {
  const id = await whoScanned(work, cabinet, scan);
  if (id instanceof Refusal) {
    await logSignIn(work.tx, work, { userName: cabinet.name, orgId: cabinet.orgId }, id);
    work.changed('session', { orgId: cabinet.orgId });
    return id;
  }
  const user = await loadUser(work, id);
  if (!user) throw new Refusal('account.error.disabled');
  if (user.supplierId) return { person: { id, name: user.name, may: [] }, holds: [], parked: [] };

  const holds = await pilesOf(work, ['inUse']).where('tool.holderId', '=', id).orderBy('id').execute();
  const parked = await pilesOf(work, ['personalStorage', 'publicStorage'])
    .where('tool.place', '=', 'slot')
    .where('tool.placeId', 'in', slotsOf(work.db, cabinet.id).select('slot.id'))
    .where((eb) => eb('tool.status', '=', 'publicStorage').or('tool.holderId', '=', id))
    .orderBy('id')
    .execute();
  return {
    person: { id, name: user.name, may: actions.filter((action) => can(user, `cutter:tool:${action}`)) },
    holds: holds.map(pileFields),
    parked: parked.map((pile) => ({ slot: pile.placeId, ...pileFields(pile) })),
  };
}

/** Thrown to roll back a trial take that succeeded. */
class Allowed extends Error {
  constructor(readonly warnings: TakeWarnings) {
    super();
  }
}

/** The take itself is tried and undone, so that no rule of the counter can be missing here. */
async function tryTake(work: Work, cabinet: Sender, take: Asking<'authorizeTake'>): Promise<never> {
  const slot = await ownSlot(work.db, cabinet.id, take.slot);
  const theirs = await asPerson(work, take.person, slot.purpose === 'holding' ? tools.takeAgain : tools.take);
  await bookTake(theirs, take, { slot, userId: take.person, occurredAt: null });
  throw new Allowed(work.state.takeWarnings);
}

/** With an override, a stopped take is allowed by its foreman and then tried again. The cabinet's event uses that up. */
async function authorize(services: Services, cabinet: Sender, request: Asking<'authorizeTake'>, language: Language) {
  const actor = cabinetActor(cabinet);
  const attempt = () =>
    transact(services, { actor, language }, (work) => tryTake(work, cabinet, request)).catch((error: unknown) => {
      if (error instanceof Allowed) return { warnings: error.warnings };
      throw error;
    });
  const { override } = request;
  return attempt().catch(async (error: unknown) => {
    const stop = error instanceof Refusal && stoppedByLimit.safeParse(error.details.data).data;
    if (!stop || !override) throw error;
    const { scan, pin, reason } = override;
    if (!reason) throw new Refusal('override.error.noReason');

    const { database, modules, clock } = services;
    const [settings, now, t] = [await services.settings(), clock(), translators[language]];
    const reading = { db: database.reader, actor, scope: everything(), modules, settings, now, language, t };
    const context = { ...reading, client: { ip: '', token: '' } };
    const foreman = await identifyBystander(services, context, scan, pin, async (tx) => {
      const { pause, counted } = guessesAt(await lockRow(tx, 'cabinet', cabinet.id), now);
      return { pause, countWrong: () => saveWrongTries(tx, cabinet.id, counted) };
    });
    await transact(services, { actor }, (work) => allowTake(work, foreman, stop.stopped, reason));
    return attempt();
  });
}

async function orderHere(work: Work, cabinet: Sender, id: number) {
  const order = await orderDetails(withOrderAuthority(work), { id });
  const home = found(await findRow(work.db, 'cabinet', order.cabinetId));
  if ((home.mainCabinetId ?? home.id) !== cabinet.id)
    throw new Refusal('cabinetEvent.error.otherCabinet', { code: order.code, cabinet: home.name });
  const lines = order.lines.map(({ slotId, productId, quantity, done, oldSlotId, newCode, oldCode }) => {
    return { slot: slotId, product: productId, quantity, done, oldSlot: oldSlotId, newCode, oldCode };
  });
  return { order: { id, code: order.code, type: order.type, status: order.status, lines } };
}

async function answerIn(work: Work, cabinet: Sender, request: Exclude<Request, { type: 'stock' | 'authorizeTake' }>) {
  if (request.type === 'identify') return identify(work, cabinet, request);
  const { id } =
    request.type === 'startOrder'
      ? await scanForOrder(await asPerson(work, request.person, scanOrder), { token: request.scan })
      : await finishOrder(await asPerson(work, request.person, orderSteps.finish), { id: request.order });
  return orderHere(work, cabinet, id);
}

export async function answer(
  services: Services,
  cabinet: Sender,
  request: Request,
  language: Language,
): Promise<object> {
  if (request.type === 'authorizeTake') return authorize(services, cabinet, request, language);
  if (request.type === 'stock') return { slots: await stockOf(services.database.reader, cabinet.id) };
  const outcome = await transact(services, { actor: cabinetActor(cabinet) }, (work) =>
    answerIn(work, cabinet, request),
  );
  if (outcome instanceof Refusal) throw outcome;
  return outcome;
}
