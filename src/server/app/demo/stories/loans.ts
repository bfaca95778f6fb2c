// What a machinist does at a cabinet.
import { formatTime } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import type { ReturnReason } from '@shared/stock/tool-flow';
import type { Wear } from '@shared/stock/wear';
import type { Actor } from '@server/core/auth/actor';
import { found } from '@server/core/refusal';
import type { DemoSlot } from '../cabinets';
import type { Stage } from '../stage';

export interface Loan {
  person: Actor;
  slot: DemoSlot;
  productId: number;
  quantity: number;
  /** Of a marked piece. */
  code?: string;
  /** How it comes back. */
  wear?: Wear;
}

/** A member of the workshop that uses a slot's product. The first miller is the `operator` account. */
export const machinist = ({ operators }: Stage, { product }: DemoSlot, index: number) =>
  found(operators[product.workshop][index]);

/** Each machinist has one machine, and helps at a busy one while it stands still. */
export function machineOf({ operators, machineIds, jobsOnMachines }: Stage, person: Actor) {
  const workshop = operators.milling.includes(person) ? 'milling' : 'turning';
  const own = found(machineIds[workshop][operators[workshop].indexOf(person) % machineIds[workshop].length]);
  return [own, ...machineIds[workshop]].find((id) => jobsOnMachines.has(id)) ?? own;
}

/** The job that a machinist works on, or else only their machine. */
export function jobOf(stage: Stage, person: Actor) {
  const machineId = machineOf(stage, person);
  return stage.jobsOnMachines.get(machineId) ?? { machineId, orderId: null };
}

/** Every take at a cabinet goes through here. A job of null is none. */
export async function take(
  stage: Stage,
  person: Actor,
  slot: DemoSlot,
  quantity = 1,
  job?: ReturnType<typeof jobOf> | null,
) {
  const named = job === null ? { machineId: null, orderId: null } : (job ?? jobOf(stage, person));
  const taken = await stage.call(person, tools.take, { slotId: slot.id, quantity, ...named });
  const firstCode = found(taken.tools[0]).code;
  const code = slot.product.marked ? firstCode : undefined;
  return { person, slot, productId: slot.product.id, quantity, code, firstCode };
}

/** The attendant enters the slip for a piece that was taken earlier. */
export async function takeOnPaper(stage: Stage, person: Actor, slot: DemoSlot, takenAt: number): Promise<Loan> {
  const slip = { userId: person.id, occurredAt: formatTime(takenAt, stage.present.settings.timeZone) };
  const taken = { slotId: slot.id, quantity: 1, machineId: machineOf(stage, person) };
  await stage.call(stage.accounts.attendant, tools.take, { ...taken, ...slip });
  return { person, slot, productId: slot.product.id, quantity: 1 };
}

export const giveBack = ({ call }: Stage, loan: Loan, reason: ReturnReason, slotId?: number) =>
  call(loan.person, tools.return, { ...loan, reason, slotId });

/** Parks in the workshop's holding slot, and gives the pile that the tools then are. */
export async function park({ call, serving }: Stage, loan: Loan, storage: 'personal' | 'public') {
  const { person, productId, quantity, slot } = loan;
  const slotId = serving[slot.product.workshop].holding;
  await call(person, tools.park, { ...loan, storage, slotId });
  return { productId, quantity, status: `${storage}Storage`, place: 'slot', placeId: slotId } as const;
}
