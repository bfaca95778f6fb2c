// What a machinist does at a cabinet.
import { formatTime } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import type { ReturnReason } from '@shared/stock/tool-flow';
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
}

/** A member of the workshop that uses a slot's product. The first miller is the `operator` account. */
export const machinist = ({ operators }: Stage, { product }: DemoSlot, index: number) =>
  found(operators[product.workshop][index]);

/** Each machinist keeps to one machine. */
export function machineOf({ operators, machineIds }: Stage, person: Actor) {
  const workshop = operators.milling.includes(person) ? 'milling' : 'turning';
  return machineIds[workshop][operators[workshop].indexOf(person) % machineIds[workshop].length];
}

/** Every take at a cabinet goes through here. */
export async function take(stage: Stage, person: Actor, slot: DemoSlot, quantity = 1): Promise<Loan> {
  const machineId = machineOf(stage, person);
  const orderId = stage.ordersOnMachines.get(machineId ?? 0) ?? null;
  const taken = await stage.call(person, tools.take, { slotId: slot.id, quantity, machineId, orderId });
  const code = slot.product.marked ? taken.tools[0]?.code : undefined;
  return { person, slot, productId: slot.product.id, quantity, code };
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
