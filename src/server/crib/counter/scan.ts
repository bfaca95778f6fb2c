import type { Parsed, Produced } from '@shared/core/api/route';
import type { counter } from '@shared/crib/counter';
import { canMove, toolStatuses } from '@shared/stock/tool-flow';
import { asScanned } from '@shared/core/scan-text';
import type { CodeKind } from '@shared/system/scan-codes';
import { can } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { chosenRow, findRow, lockRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import { requireOrder } from '@server/production/plans/running-plan';
import { isPerson, meaningOf, ownersOfOne, type Owner } from '@server/system/codes/owners';
import { isPersonalCode, redeemPersonalCode } from '@server/system/access/personal-code';
import { requireOpen, slotLabel, visibleSlot } from '@server/stock/slots/slot-access';
import { requireFree } from '@server/stock/ledger/book-move';
import { pilesOf } from '@server/stock/ledger/piles';
import { pilesInSlot, pilesToHandIn, pilesToTake } from './counter-piles';
import { personActedFor } from '@server/system/users/person';

type Meaning = Produced<typeof counter.scan>;

type Scan = Parsed<typeof counter.scan>;
type Reader = (work: Work, id: number, scan: Scan) => Promise<Meaning>;

const servesOthers = ({ actor }: Work) => can(actor, 'cutter:tool:onBehalf');

function personAtCounter(work: Work, { userId }: Scan) {
  if (userId === null && servesOthers(work)) throw new Refusal('counter.error.badgeFirst');
  return personActedFor(work, userId);
}

async function greet(work: Work, userId: number): Promise<Meaning> {
  if (userId !== work.actor.id && !servesOthers(work)) throw new Refusal('counter.error.onlyOneself');
  const { id, nickName, orgId } = await personActedFor(work, userId);
  work.scope.require({ orgId, ownerId: id });
  return { person: { id, name: nickName } };
}

async function usesOfProduct(work: Work, product: Row<'product'>, scan: Scan) {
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
  // An unmarked tool has no label of its own, so its slot's label stands for it.
  if (scan.mode !== 'take' && slot.productId !== null)
    return usesOfProduct(work, await lockRow(work.tx, 'product', slot.productId), scan);
  return { piles: await pilesInSlot(work, slot, await personAtCounter(work, scan)) };
};

const toolCode: Reader = async (work, id, scan) => {
  const tool = found(await findRow(work.tx, 'tool', id));
  const { code, status, holderId } = tool;
  const [pile] = await pilesOf(work, [status], { byHolder: true }).where('tool.id', '=', tool.id).execute();
  if (!pile) throw new Refusal('common.error.outOfScope', {}, { code: 403 });

  const isOut = canMove(status, 'return', 'unconfirmed');
  if (!isOut && !canMove(status, 'take', 'inUse') && !canMove(status, 'takeAgain', 'inUse'))
    throw new Refusal('counter.error.notForCounter', { code, status: { key: toolStatuses.label(status) } });
  requireFree([tool], null);
  const piles = [{ ...pile, code }];
  if (isOut && holderId !== null && scan.userId === null && servesOthers(work))
    return { ...(await greet(work, holderId)), piles };

  const person = await personAtCounter(work, scan);
  if ((isOut || status === 'personalStorage') && holderId !== person.id)
    throw new Refusal('tool.error.notHeldBy', { code, person: person.nickName });
  return { piles };
};

const readers: Record<CodeKind, Reader> = {
  badge: greet,
  signInName: greet,
  slot: slotCode,
  tool: toolCode,
  material: async (work, id, scan) => usesOfProduct(work, found(await findRow(work.tx, 'product', id)), scan),
  async machine({ tx, scope }, id) {
    const machine = await chosenRow(tx, 'machine', id, 'machineId');
    scope.require(machine);
    return { machine };
  },
  async order(work, id, scan) {
    const { code } = await requireOrder(work, id, (await personAtCounter(work, scan)).id);
    return { order: { id, name: code } };
  },
};

/** A sign-in name is for someone who has forgotten their badge, and only whoever may act for them can use it. */
const isReadBy =
  (work: Work) =>
  ({ kind, id }: Owner) =>
    kind !== 'signInName' || servesOthers(work) || id === work.actor.id;

export async function readScan(work: Work, scan: Scan): Promise<Meaning> {
  const text = asScanned(scan.text);
  if (isPersonalCode(text)) return greet(work, await redeemPersonalCode(work, text));
  const owner = await meaningOf(work, text, isReadBy(work));
  if (!owner) throw new Refusal('counter.error.unknown', { text });
  try {
    return await readers[owner.kind](work, owner.id, scan);
  } catch (error) {
    if (!(error instanceof Refusal) || isPerson(owner)) throw error;
    throw new Refusal(error.key, error.params, { ...error.details, data: { notABadge: true } });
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
