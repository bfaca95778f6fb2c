// A tool's way out to a person and back. The caller has chosen the tools, locked their product and checked who may.
import type { ReturnReason } from '@shared/crib/tool-flow';
import { day } from '@shared/time';
import type { Work } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { passAudit } from '../approvals/audit';
import { moveTools } from '../ledger/move';
import { gone, inSlot, slotIdOf, withPerson, type Circumstances, type Place, type Tool } from '../ledger/position';

interface Loan extends Circumstances {
  product: Row<'product'>;
  person: { id: number; orgId: number };
}

const booking = ({ person, note, document, occurredAt }: Loan) => ({
  holderId: person.id,
  orgId: person.orgId,
  note,
  document,
  occurredAt,
});

const usageUntil = (at: number, tool: Tool) =>
  tool.usageTime + (tool.status === 'inUse' ? Math.max(at - (tool.takenAt ?? at), 0) : 0);

/** Hands out unused tools, and charges what each cost. */
export function issue(
  work: Work,
  tools: readonly Tool[],
  loan: Loan & { machineId?: number | null; orderId?: number | null },
) {
  const { product, person, machineId, orderId } = loan;
  const takenAt = loan.occurredAt ?? work.now;
  const consumable = product.kind === 'consumable';
  const dueAt = consumable ? null : takenAt + product.loanDays * day;
  return moveTools(work, tools, {
    ...booking(loan),
    action: 'take',
    to: consumable ? { status: 'consumed', ...gone } : { status: 'inUse', ...withPerson(person.id) },
    machineId,
    orderId,
    charge: (tool) => tool.cost,
    changes: (tool, takeMovementId) => ({
      holderId: person.id,
      takenAt,
      takeSlotId: slotIdOf(tool),
      takeMovementId,
      dueAt,
    }),
  });
}

export function park(work: Work, tools: readonly Tool[], loan: Loan & { slotId: number; personal: boolean }) {
  return moveTools(work, tools, {
    ...booking(loan),
    action: 'park',
    to: { status: loan.personal ? 'personalStorage' : 'publicStorage', ...inSlot(loan.slotId) },
    changes: (tool) => ({ usageTime: usageUntil(loan.occurredAt ?? work.now, tool) }),
  });
}

/** Starts a new loan period. The charge stays with whoever took the tool first. */
export function takeAgain(work: Work, tools: readonly Tool[], loan: Loan) {
  const { product, person } = loan;
  const takenAt = loan.occurredAt ?? work.now;
  return moveTools(work, tools, {
    ...booking(loan),
    action: 'takeAgain',
    to: { status: 'inUse', ...withPerson(person.id) },
    changes: () => ({ holderId: person.id, takenAt, dueAt: takenAt + product.loanDays * day }),
  });
}

interface Deposit extends Omit<Loan, 'person'> {
  action: 'return' | 'recall' | 'found';
  to: Place;
  reason: ReturnReason;
  /** Whose return it is. A tool that was lost from stock has nobody. */
  person: Loan['person'] | null;
}

/** Puts tools up for audit. An exempt product's pass at once, unless they had been lost. */
export async function deposit(
  work: Work,
  tools: readonly Tool[],
  { action, to, reason, person, product, ...more }: Deposit,
) {
  const { note, document, occurredAt } = more;
  const returnedAt = occurredAt ?? work.now;
  const moved = await moveTools(work, tools, {
    action,
    to: { status: 'unconfirmed', ...to },
    reason,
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
      usageTime: reason === 'wrongTake' ? tool.usageTime : usageUntil(returnedAt, tool),
    }),
  });
  return product.auditExempt && action !== 'found'
    ? passAudit(work, moved, reason, null, { document, occurredAt })
    : moved;
}
