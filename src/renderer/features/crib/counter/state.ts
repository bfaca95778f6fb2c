import type { CounterMode, Named } from '@shared/crib/counter';
import type { PileRow } from '@shared/stock/piles';
import type { Pace } from '@renderer/kit/inputs/scanner-keys';
import type { Booking, Line } from './lines';

interface Booked extends Line {
  /** Where the tools are to go, in words. */
  place: string;
}

export interface CounterState extends Omit<Booking, 'person'> {
  person?: Named;
  mode: CounterMode;
  lines: Line[];
  /** Scans that could mean several piles. The first awaits its answer. */
  questions: PileRow[][];
  /** The highlighted row: of the first question, else of what the person holds. */
  cursor?: number;
  /** What the last Enter booked, and what was refused since. Both, when a list was booked in part. */
  booked: Booked[];
  /** The latest refusal, after an earlier one that nobody has had time to read. */
  refusal?: { texts: string[]; at: number };
  /** The list of whoever was here before a scan that may have been a stranger's badge. Their own badge brings it back. */
  interrupted?: CounterState;
}

export const blank = (person?: Named): CounterState => ({
  person,
  mode: 'take',
  into: {},
  lines: [],
  questions: [],
  booked: [],
});

/** One thing that the scanner, a key or the mouse did. */
export type Input =
  | { kind: 'text'; text: string; pace: Pace }
  | { kind: 'enter' | 'escape' | 'idle' }
  | { kind: 'purpose'; userId?: number | null; machineId?: number | null; orderId?: number | null }
  | { kind: 'mode'; mode: CounterMode }
  | { kind: 'option'; index: number; key?: string }
  | { kind: 'cursor'; step: 1 | -1 }
  | { kind: 'choose'; index: number }
  | { kind: 'remove'; key: string };
