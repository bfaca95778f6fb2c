// What the keys do to the counter without asking the server.
import { maxQuantity } from '@shared/core/api/values';
import type { CounterMode } from '@shared/crib/counter';
import type { PileRow } from '@shared/stock/piles';
import { newKey } from '@renderer/api/call';
import { translate } from '@renderer/state/i18n';
import { newLine, withLine } from './lines';
import type { CounterState } from './state';

/** Turned down by the counter itself. */
export class Objection extends Error {}

export function withPile(state: CounterState, pile: PileRow): CounterState {
  return { ...state, lines: withLine(state.lines, newLine(pile, state.mode)) };
}

export function withQuantity(state: CounterState, quantity: number): CounterState {
  const last = state.lines.at(-1);
  if (!last || state.questions.length > 0) throw new Objection(translate('counter.chooseFirst'));
  const limit = last.pile.code ? 1 : Math.min(last.pile.quantity, maxQuantity);
  if (quantity < 1 || quantity > limit) throw new Objection(translate('counter.quantityRange', { limit, quantity }));
  return { ...state, lines: state.lines.with(-1, { ...last, quantity, key: newKey() }) };
}

/** A tool that has just been scanned follows a change between returning and parking. */
export function withMode(state: CounterState, mode: CounterMode): CounterState {
  const last = state.lines.at(-1);
  const follows =
    mode !== 'take' && last?.pile.status === 'inUse' && last.action !== mode && !last.reason && !last.storage;
  return {
    ...state,
    mode,
    lines: follows ? state.lines.with(-1, newLine(last.pile, mode, last.quantity)) : state.lines,
  };
}

/** The highlight of a question's first row needs no key; that of the person's own list does. */
export const cursorOf = ({ cursor, questions }: CounterState) => cursor ?? (questions.length > 0 ? 0 : undefined);

export function withCursorMoved(state: CounterState, step: 1 | -1, rows: number): CounterState {
  const next = (cursorOf(state) ?? (step === 1 ? -1 : 0)) + step;
  return rows > 0 ? { ...state, cursor: (next + rows) % rows } : state;
}

export function withChosen(state: CounterState, pile: PileRow | undefined): CounterState {
  const answered = { ...state, cursor: undefined, questions: state.questions.slice(1) };
  return pile ? withPile(answered, pile) : answered;
}

/** Takes back the latest thing. Nothing, when there is only the person left to forget. */
export function steppedBack(state: CounterState): CounterState | undefined {
  if (cursorOf(state) !== undefined) return withChosen(state, undefined);
  if (state.lines.length > 0) return { ...state, lines: state.lines.slice(0, -1) };
  return undefined;
}
