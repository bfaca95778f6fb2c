// The list that a scanned traveller has made: its job's kit, or the tools that should come back.
import type { Received } from '@shared/core/api/route';
import type { Named } from '@shared/crib/counter';
import type { KitJob, travellers } from '@shared/crib/travellers';
import { newLine, optionKeys, type Line, type LineJob } from './lines';
import type { CounterState } from './state';

export interface Traveller {
  order: Named;
  /** Tools may still come back for it, but no take can name it. */
  isClosed?: boolean;
  /** The job that was asked for. Otherwise the server says which is meant. */
  job?: Partial<Pick<KitJob, 'planId' | 'stepId'>>;
  /** When it was scanned, and later when its list was put up. */
  at: number;
  /** Neither is there while it waits for a badge. */
  kit?: Received<typeof travellers.kit>;
  back?: Received<typeof travellers.dueBack>;
  /** The keys of the lines as it listed them. */
  listed?: string;
}

export const keysOf = (lines: readonly Line[]) => lines.map(({ key }) => key).join();

export const isUntouched = ({ traveller, lines }: CounterState) => traveller?.listed === keysOf(lines);

/** Whoever scans a tool next has scanned the traveller only to name its order. */
export const withoutUntouched = (state: CounterState): CounterState =>
  isUntouched(state) ? { ...state, lines: [], traveller: undefined } : state;

/** A marked tool that is scanned takes the place of the one that the kit has named. */
export function swappedIn(lines: readonly Line[], added: Line): Line[] | undefined {
  const { code, productId } = added.pile;
  const isTake = added.action === 'take' || added.action === 'issue';
  const alike = lines.filter(({ job, onTraveller, pile }) => job && onTraveller && pile.productId === productId);
  const named = alike.find(({ pile }) => pile.code === code) ?? alike.find(({ onTraveller }) => !onTraveller?.scanned);
  if (!code || !isTake || !named?.onTraveller) return undefined;
  const line = { ...added, job: named.job, onTraveller: { ...named.onTraveller, scanned: true } };
  return [...lines.filter((one) => one !== named), line];
}

/** It gives way to other tools, unless some of its own are still listed. */
export function shownTraveller({ traveller, lines }: CounterState) {
  const isCurrent = lines.length === 0 || lines.some(({ onTraveller }) => onTraveller);
  return isCurrent && (traveller?.kit ?? traveller?.back) ? traveller : undefined;
}

/** What is short stays named. */
export const afterBooking = ({ traveller }: CounterState) =>
  traveller?.kit?.short.length ? { ...traveller, listed: undefined } : undefined;

export const jobName = ({ operation, machineName }: KitJob) => [operation, machineName].filter(Boolean).join(' · ');

/** A machine that was scanned counts before the plan's. */
export function chosenJob({ traveller, machineId }: CounterState): LineJob | undefined {
  const job = traveller?.kit?.jobs.find(({ chosen }) => chosen);
  if (!traveller || !job) return undefined;
  const machine = machineId === undefined ? job.machineId : machineId;
  return { stepId: job.stepId, orderId: traveller.order.id, machineId: machine, name: jobName(job) };
}

/** The jobs that F6 to F9 choose between. The keys are a line's own once another tool is listed. */
export function keyedJobs(state: CounterState) {
  const jobs = state.lines.every(({ onTraveller }) => onTraveller) ? (state.traveller?.kit?.jobs ?? []) : [];
  return jobs.length > 1 ? jobs.slice(0, optionKeys.length) : [];
}

/** Undefined if there are none, so that the arrow keys stay with the person's own tools. */
export function substitutesOffered(state: CounterState) {
  const piles = shownTraveller(state)?.kit?.short.flatMap(({ substitutes }) => substitutes);
  return piles?.length ? piles : undefined;
}

export function withSubstitute(state: CounterState, index: number): CounterState {
  const { traveller } = state;
  const pile = substitutesOffered(state)?.[index];
  const lacking = pile && traveller?.kit?.short.find(({ substitutes }) => substitutes.includes(pile));
  if (!traveller?.kit || !pile || !lacking) return state;
  const quantity = Math.min(lacking.quantity, pile.most);
  const onTraveller = { orderId: traveller.order.id, tNumbers: lacking.tNumbers };
  const rest = pile.quantity - quantity;
  const short = traveller.kit.short.map((one) => ({
    ...one,
    quantity: one.quantity - (one === lacking ? quantity : 0),
    substitutes: one.substitutes
      .map((other) => (other.id === pile.id ? { ...other, quantity: rest, most: Math.min(other.most, rest) } : other))
      .filter((other) => other.quantity > 0),
  }));
  return {
    ...state,
    cursor: undefined,
    lines: [...state.lines, { ...newLine(pile, 'take', quantity), job: chosenJob(state), onTraveller }],
    traveller: { ...traveller, kit: { ...traveller.kit, short: short.filter((one) => one.quantity > 0) } },
  };
}

/** The keys work on the last line, so the list turns until the wanted one is there. It keeps its order all round. */
export function withLineLast(state: CounterState, wanted: { key: string } | { step: 1 | -1 }): CounterState {
  const { lines, traveller } = state;
  const after = 'key' in wanted ? lines.findIndex(({ key }) => key === wanted.key) + 1 : wanted.step;
  return {
    ...state,
    lines: [...lines.slice(after), ...lines.slice(0, after)],
    traveller: traveller && { ...traveller, listed: undefined },
  };
}

/** What to do next, where that is the traveller's business. */
export function travellerStep(state: CounterState) {
  const { kit, back } = shownTraveller(state) ?? {};
  if (!state.person) return state.traveller && 'badgeForTraveller';
  if (!isUntouched(state) || state.questions.length > 0) return undefined;
  if (back) return state.lines.length === 0 ? 'nothingBack' : undefined;
  if (!kit) return undefined;
  if (!chosenJob(state)) return 'kitJob';
  if (state.lines.length > 0) return 'kit';
  return kit.short.length > 0 ? 'kitShort' : 'kitIssued';
}
