// Low stock and room in a slot. The server derives its SQL from the same sums.

/**
 * Each figure adds some of a slot's columns and subtracts others. Frozen tools are reported missing and await a
 * decision: they are still on the books, but nobody can take them, and the room that they had can be refilled.
 */
export const slotSums = {
  available: { plus: ['onHand'], minus: ['frozen'] },
  aboveThreshold: { plus: ['onHand'], minus: ['frozen', 'threshold'] },
  room: { plus: ['maxQty', 'frozen'], minus: ['held', 'planned', 'reserved'] },
  roomToLoad: { plus: ['maxQty', 'frozen'], minus: ['held', 'reserved'] },
} as const;

export interface SlotSum<Column extends string = string> {
  plus: readonly Column[];
  minus: readonly Column[];
}

/** Never negative, although a refilled slot is over its maximum when its missing tools turn up. */
const figure =
  <Column extends string>({ plus, minus }: SlotSum<Column>) =>
  (slot: Record<Column, number>) => {
    const total = (columns: readonly Column[]) => columns.reduce((sum, column) => sum + slot[column], 0);
    return Math.max(total(plus) - total(minus), 0);
  };

/** The unused tools that are not frozen. */
export const availableIn = figure(slotSums.available);

/** The room that is promised to nobody. */
export const roomIn = figure(slotSums.room);

/** A load may also use the room that the slot's fill keeps. */
export const roomToLoad = figure(slotSums.roomToLoad);

const aboveThreshold = figure(slotSums.aboveThreshold);
export const runsLow = (slot: Parameters<typeof aboveThreshold>[0]) => aboveThreshold(slot) === 0;
