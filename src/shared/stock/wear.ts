// What state a tool was in when it came off the machine. The return's reason says what becomes of it.
import { choices, type ValueOf } from '../core/api/choices';
import type { ColumnBuilder } from '../core/api/columns';
import { rule } from '../core/api/values';
import type { ReturnReason } from './tool-flow';

export const wears = choices('tool.wear', { good: 'green', worn: 'gold', chipped: 'orange', broken: 'red' });
export type Wear = ValueOf<typeof wears>;

/** For a list of piles, whose product cell shows them. */
export const wearColumns = (col: ColumnBuilder<'wear' | 'lifeLeft'>) => [
  col.choice('wear', wears, { hidden: true, unsorted: true }),
  col.number('lifeLeft', { hidden: true, computed: true }),
];

const reasonsOf: Record<Wear, readonly ReturnReason[]> = {
  good: ['changeLine'],
  worn: ['grinding', 'scrap'],
  chipped: ['grinding', 'scrap'],
  broken: ['scrap'],
};

export const fitsReason = (wear: Wear, reason: ReturnReason | null | undefined) =>
  reasonsOf[wear].some((one) => one === reason);

interface Said {
  reason?: ReturnReason | null;
  wear?: Wear | null;
}

/** The reason that was given, or the only one that the wear allows. */
export function reasonOf({ reason, wear }: Said) {
  const [only, other] = wear ? reasonsOf[wear] : [];
  return reason ?? (other ? null : (only ?? null));
}

/** For `refine(wearAgrees, wearContradicts)`. */
export const wearAgrees = ({ reason, wear }: Said) => !wear || !reason || fitsReason(wear, reason);
export const wearContradicts = rule('tool.error.wearContradicts', { field: 'wear' });
