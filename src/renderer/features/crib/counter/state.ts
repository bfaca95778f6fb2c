import { maxQuantity } from '@shared/core/api/values';
import type { CounterMode, Named } from '@shared/crib/counter';
import type { TakeWarnings } from '@shared/crib/override';
import type { PileRow } from '@shared/stock/piles';
import { newKey } from '@renderer/api/call';
import type { Pace } from '@renderer/kit/inputs/scanner-keys';
import { translate } from '@renderer/state/i18n';
import type { StopShown } from '../override/OverrideDialog';
import { newLine, withLine, type Booking, type DeskMode, type Line, type LineJob, type Way } from './lines';
import type { Offer, OfferList } from './offers';
import type { fateOf } from './return-fields';
import { isUntouched, swappedIn, withoutUntouched, type Traveller } from './traveller';

interface Booked extends Line {
  /** Where the tools are to go, in words. */
  place: string;
  /** Of a return that needs no further audit. */
  fate?: ReturnType<typeof fateOf>;
  warnings?: TakeWarnings;
}

/** A pile that a scan may mean. `pack` is the pieces that a maker's barcode stands for. */
export type Candidate = PileRow & { pack?: number; isSubstitute?: true };

export const offersSubstitutes = (question: readonly Candidate[] | undefined) => !!question?.[0]?.isSubstitute;

/** A giver's word at a self-service counter, on its way to the receiver's turn. */
export interface Offered {
  token: string;
  giverName: string;
  lines: Line[];
}

export interface CounterState extends Omit<Booking, 'person'> {
  person?: Named;
  mode: DeskMode;
  lines: Line[];
  /** The one that was scanned last, with what it has listed. */
  traveller?: Traveller;
  /** A handover lists all that the giver holds, until the first piece is chosen. */
  whole?: boolean;
  /** `at` is when the screen named them. */
  receiver?: Named & { at: number };
  /** The lines are what the worker before has offered to this one. */
  offered?: Offered;
  /** Scans that could mean several piles. The first awaits its answer. */
  questions: Candidate[][];
  /** The highlighted row: of the first question, else of what the person holds. */
  cursor?: number;
  /** What the last Enter booked, and what was refused since. Both, when a list was booked in part. */
  booked: Booked[];
  /** The latest refusal, after an earlier one that nobody has had time to read. */
  refusal?: { texts: string[]; at: number };
  /** A limit has stopped the first line, and a foreman is asked. */
  stop?: StopShown;
  /** The list of whoever was here before a scan that may have been a stranger's badge. Their own badge brings it back. */
  interrupted?: CounterState;
}

export const blank = (person?: Named): CounterState => ({
  person,
  mode: 'take',
  into: {},
  way: 'usual',
  lines: [],
  questions: [],
  booked: [],
});

export interface TextInput {
  kind: 'text';
  text: string;
  pace: Pace;
  /** What the field held, if an input method made words of the keys that `text` spells. */
  words?: string;
  /** What was offered for it, and on the screen, when it was entered. */
  seen?: OfferList;
}

/** One thing that the scanner, a key or the mouse did. */
export type Input =
  | TextInput
  | { kind: 'offer'; offer: Offer; resumes?: boolean }
  | { kind: 'enter' | 'escape' | 'idle' | 'closeStop' }
  | { kind: 'purpose'; userId?: number | null; machineId?: number | null; orderId?: number | null }
  | { kind: 'mode'; mode: DeskMode }
  | { kind: 'way'; among: readonly Way[] }
  | { kind: 'option'; index: number; key?: string }
  | { kind: 'job'; key: string; job: LineJob | null }
  | { kind: 'cursor'; step: 1 | -1 }
  | { kind: 'choose' | 'kitJob'; index: number }
  | { kind: 'kit'; order: Named; planId: number; userId?: number }
  | { kind: 'line'; wanted: { key: string } | { step: 1 | -1 } }
  | { kind: 'remove'; key: string };

// What the keys do to the counter without asking the server.

/** A refusal by the counter itself, without asking the server. */
export class CounterRefusal extends Error {}

export function withPile(before: CounterState, pile: Candidate): CounterState {
  const state = withoutUntouched(before);
  const { mode, person, whole } = state;
  if (mode === 'handOver' && (pile.status !== 'inUse' || pile.holderId !== person?.id))
    throw new CounterRefusal(translate('counter.handOver.notInHand', { name: person?.name ?? '' }));
  const added = newLine(pile, mode, pile.code ? 1 : pile.pack);
  const lines = swappedIn(state.lines, added) ?? withLine(whole ? [] : state.lines, added);
  return { ...state, lines, whole: false };
}

export function withQuantity(state: CounterState, quantity: number): CounterState {
  const last = state.lines.at(-1);
  if (!last || state.questions.length > 0) throw new CounterRefusal(translate('counter.chooseFirst'));
  const limit = last.pile.code ? 1 : Math.min(last.pile.quantity, maxQuantity);
  if (quantity < 1 || quantity > limit)
    throw new CounterRefusal(translate('counter.quantityRange', { limit, quantity }));
  return { ...state, whole: false, lines: state.lines.with(-1, { ...last, quantity, key: newKey() }) };
}

/** A tool that has just been scanned follows a change between returning and parking. */
export function withMode(state: CounterState, mode: CounterMode): CounterState {
  if (state.mode === 'handOver') return { ...blank(state.person), refusal: state.refusal, mode };
  const last = state.lines.at(-1);
  const follows =
    mode !== 'take' && last?.pile.status === 'inUse' && last.action !== mode && !last.reason && !last.storage;
  return {
    ...state,
    mode,
    lines: follows ? state.lines.with(-1, newLine(last.pile, mode, last.quantity)) : state.lines,
  };
}

export const hasReturns = ({ lines }: CounterState) => lines.some(({ action }) => action === 'return');

/** Takes the next of these ways. It replaces a return slot that was scanned. */
export function withNextWay(state: CounterState, among: readonly Way[]): CounterState {
  if (!hasReturns(state)) return state;
  const way = among[(among.indexOf(state.way) + 1) % among.length] ?? state.way;
  return { ...state, way, into: { ...state.into, return: undefined } };
}

/** A question starts with its first row highlighted. The person's own list has no highlight until an arrow key. */
export const cursorOf = ({ cursor, questions }: CounterState) => cursor ?? (questions.length > 0 ? 0 : undefined);

export function withCursorMoved(state: CounterState, step: 1 | -1, rows: number): CounterState {
  const next = (cursorOf(state) ?? (step === 1 ? -1 : 0)) + step;
  return rows > 0 ? { ...state, cursor: (next + rows) % rows } : state;
}

export function withChosen(state: CounterState, pile: PileRow | undefined): CounterState {
  const answered = { ...state, cursor: undefined, questions: state.questions.slice(1) };
  return pile ? withPile(answered, pile) : answered;
}

/** Undoes the latest choice or line. Undefined when only the person is left to clear. */
export function steppedBack(state: CounterState): CounterState | undefined {
  if (cursorOf(state) !== undefined) return withChosen(state, undefined);
  if (isUntouched(state)) return withoutUntouched(state);
  if (state.receiver) return { ...state, receiver: undefined };
  if (state.mode === 'handOver' && (state.whole || state.lines.length <= 1)) return blank(state.person);
  if (state.lines.length > 0) return { ...state, lines: state.lines.slice(0, -1) };
  return undefined;
}
