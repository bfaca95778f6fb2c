// A tool's way out to a person and back. The caller has chosen the tools, locked their product and checked who may.
import { day } from '@shared/core/time';
import type { TakeWarnings } from '@shared/crib/override';
import { isDamage, type ReturnReason } from '@shared/stock/tool-flow';
import type { Wear } from '@shared/stock/wear';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { hooksOf } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import type { NearbyPlan } from '@server/production/plans/nearby-plans';
import { isAfterTheFact, requireCalibrated } from '@server/stock/gauges/state';
import type { Job } from '@server/stock/ledger/charged-to';
import { moveTools } from '@server/stock/ledger/move';
import { gone, slotIdOf, withPerson, type MoveDetails, type Place, type Tool } from '@server/stock/ledger/position';
import { keptWear, passAudit } from './audit';

interface Loan extends MoveDetails {
  product: Row<'product'>;
  person: { id: number; orgId: number };
}

interface Issuing extends Loan, Partial<Job> {
  /** An old tool of the same product comes back in the cabinet order's next step. */
  replaces?: boolean;
  wear?: 'broken';
  /** The taker's jobs that list the product, whichever is charged. */
  listedBy?: readonly NearbyPlan[];
}

export type Issued = Issuing & { tools: readonly Tool[] };

declare module '@server/core/module' {
  interface Hooks {
    /** A take is in the ledger, and has passed every other rule. A refusal undoes it. */
    afterIssue: (work: Work, issued: Issued) => Promise<void>;
  }
}

declare module '@server/core/context' {
  interface ActionState {
    /** What `afterIssue` has to tell the taker. */
    takeWarnings?: TakeWarnings;
  }
}

const booking = ({ person, note, document, occurredAt }: Loan) => ({
  holderId: person.id,
  orgId: person.orgId,
  note,
  document,
  occurredAt,
});

export const usageUntil = (at: number, tool: Pick<Tool, 'usageTime' | 'status' | 'takenAt'>) =>
  tool.usageTime + (tool.status === 'inUse' ? Math.max(at - (tool.takenAt ?? at), 0) : 0);

const endOfRun = (at: number, tool: Tool) =>
  tool.status === 'inUse' ? { usageTime: usageUntil(at, tool), lastRunAt: at } : {};

/** Hands out unused tools, and charges what each cost, unless they are only lent. */
export async function issue(work: Work, tools: readonly Tool[], loan: Issuing) {
  const { product, person, machineId, orderId, stepId } = loan;
  const takenAt = loan.occurredAt ?? work.now;
  if (!isAfterTheFact(work, loan.occurredAt)) requireCalibrated(work, product, tools);
  const consumable = product.kind === 'consumable';
  const dueAt = consumable ? null : takenAt + product.loanDays * day;
  const moved = await moveTools(work, tools, {
    ...booking(loan),
    action: 'take',
    to: consumable ? { status: 'consumed', ...gone } : { status: 'inUse', ...withPerson(person.id) },
    machineId,
    orderId,
    stepId,
    wear: loan.wear,
    ...(product.kind === 'lent' ? { lends: true } : { charge: (tool: Tool) => tool.cost }),
    changes: (tool, takeMovementId) => ({
      holderId: person.id,
      takenAt,
      takeSlotId: slotIdOf(tool),
      takeMovementId,
      dueAt,
    }),
  });
  for (const hook of hooksOf(work, 'afterIssue')) await hook(work, { ...loan, tools: moved });
  return moved;
}

export function park(work: Work, tools: readonly Tool[], loan: Loan & { to: Place; personal: boolean }) {
  return moveTools(work, tools, {
    ...booking(loan),
    action: 'park',
    to: { status: loan.personal ? 'personalStorage' : 'publicStorage', ...loan.to },
    changes: (tool) => endOfRun(loan.occurredAt ?? work.now, tool),
  });
}

/** Starts a new loan period. The charge stays with whoever took the tool first. */
export function takeAgain(work: Work, tools: readonly Tool[], loan: Loan & { machineId?: number | null }) {
  const { product, person, machineId } = loan;
  if (!isAfterTheFact(work, loan.occurredAt)) requireCalibrated(work, product, tools);
  const takenAt = loan.occurredAt ?? work.now;
  return moveTools(work, tools, {
    ...booking(loan),
    action: 'takeAgain',
    machineId,
    to: { status: 'inUse', ...withPerson(person.id) },
    changes: () => ({ holderId: person.id, takenAt, dueAt: takenAt + product.loanDays * day }),
  });
}

/** From one person's hands straight into another's, with a new loan period. The charge stays here too. */
export function handOver(work: Work, tools: readonly Tool[], loan: Loan & { machineId?: number | null }) {
  const { product, person, machineId } = loan;
  const { now } = work;
  requireCalibrated(work, product, tools);
  for (const [ownerId, [first]] of Map.groupBy(tools, (tool) => tool.holderId))
    work.changed('stock', { orgId: first?.orgId ?? null, ownerId });
  return moveTools(work, tools, {
    ...booking(loan),
    action: 'handOver',
    machineId,
    to: { status: 'inUse', ...withPerson(person.id) },
    changes: (tool) => ({
      ...endOfRun(now, tool),
      holderId: person.id,
      takenAt: now,
      dueAt: now + product.loanDays * day,
    }),
  });
}

interface Deposit extends Omit<Loan, 'person'> {
  action: 'return' | 'recall' | 'found';
  to: Place;
  /** Only lent tools need none. */
  reason: ReturnReason | null;
  wear?: Wear | null;
  /** Whose return it is. A tool that was lost from stock has nobody. */
  person: Loan['person'] | null;
  /** Someone audits them in the same step, so they need no exemption. */
  audited?: boolean;
  /** Whoever minds the storeroom has them in hand, or people help themselves there anyway. */
  onShelf?: boolean;
}

/** The tools whose charge is a day old at most, by the clock and not by a slip, whose time anyone could choose. */
async function chargedLately({ tx, now }: Work, tools: readonly Tool[]) {
  const recent = new Set<number | null>();
  for (const ids of batches([...new Set(tools.flatMap((tool) => tool.takeMovementId ?? []))])) {
    const takes = tx
      .selectFrom('movement')
      .select('id')
      .where('id', 'in', ids)
      .where('occurredAt', '>=', now - day);
    for (const { id } of await takes.execute()) recent.add(id);
  }
  return tools.filter((tool) => recent.has(tool.takeMovementId));
}

function bookDeposit(work: Work, tools: readonly Tool[], status: 'unconfirmed' | 'unused', details: Deposit) {
  const { action, to, reason, wear = null, person, product, note, document, occurredAt } = details;
  const returnedAt = occurredAt ?? work.now;
  return moveTools(work, tools, {
    action,
    to: { status, ...to },
    // Nobody has paid for a tool that was lost from stock.
    lends: action === 'found' && product.kind === 'lent' && tools.every((tool) => tool.takeMovementId === null),
    reason,
    wear,
    holderId: person?.id,
    orgId: person?.orgId,
    note,
    document,
    occurredAt,
    changes: (tool, returnMovementId) => ({
      returnedAt,
      returnMovementId,
      returnSlotId: slotIdOf(to),
      returnerId: person?.id ?? null,
      returnReason: reason,
      auditedAt: null,
      auditorId: null,
      auditPassed: null,
      ...(reason !== 'wrongTake' && { ...endOfRun(returnedAt, tool), wear: keptWear(tool, wear) }),
    }),
  });
}

/**
 * Puts tools up for audit. An exempt product's pass at once, unless they had been lost or would refund an old charge.
 * A lent tool that is back on a storeroom's shelf undamaged is stock again at once, and has no audit.
 */
export async function deposit(work: Work, tools: readonly Tool[], details: Deposit) {
  const { action, reason, product, document, occurredAt } = details;
  if (!reason && details.wear) throw new Refusal('tool.error.regrindOrScrap', {}, { field: 'reason' });
  if (!reason && tools.some(({ lent }) => !lent)) throw new Refusal('tool.error.needsReason', {}, { field: 'reason' });
  const shelvesLent = action === 'return' && details.onShelf && !isDamage(reason);
  const [forShelf, forAudit] = shelvesLent
    ? [tools.filter(({ lent }) => lent), tools.filter(({ lent }) => !lent)]
    : [[], tools];
  const shelved = await bookDeposit(work, forShelf, 'unused', details);
  const moved = await bookDeposit(work, forAudit, 'unconfirmed', details);
  if (!product.auditExempt || action === 'found' || details.audited) return [...shelved, ...moved];

  const exempt = reason === 'wrongTake' ? await chargedLately(work, moved) : moved;
  const passed = await passAudit(work, exempt, reason, null, { document, occurredAt });
  const byId = new Map(passed.map((tool) => [tool.id, tool]));
  return [...shelved, ...moved.map((tool) => byId.get(tool.id) ?? tool)];
}
