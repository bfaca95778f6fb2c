// What the history says that a minimum or a slot's size should be. docs/buying.md has the rules.
import type { ValueOf } from '@shared/core/api/choices';
import { amountOf } from '@shared/core/unit-prices';
import type { levelAdvice, slotLimits } from '@shared/purchasing/levels';
import { coverDays, recentWindow, usualLevelOf, useWindow, type paceOf } from '@shared/purchasing/reorder';

type Advice = ValueOf<typeof levelAdvice>;
type History = ReturnType<typeof paceOf>;

/** Use wavers from week to week, so a level within this share of the suggestion is left alone. */
const tolerance = 0.2;

const isNear = (level: number, suggested: number) => Math.abs(level - suggested) <= Math.max(suggested * tolerance, 1);
const isUnused = ({ used, days }: History) => used === 0 && days >= useWindow;
const isTooShort = (history: History) => !isUnused(history) && (history.days < recentWindow || history.dailyUse === 0);

export function adviseMinimum(history: History, leadDays: number, minStock: number) {
  const { level, ...parts } = usualLevelOf(history, leadDays);
  const advise = (advice: Advice, newMinimum: number | null = null) => ({ ...parts, advice, newMinimum });
  if (isTooShort(history)) return advise('tooLittleHistory');
  // A minimum on something that nobody takes may be there for a breakdown, so one piece stays.
  if (isUnused(history)) return minStock > 1 ? advise('unused', 1) : advise('fits');
  const suggested = Math.max(level, 1);
  if (minStock > 0 && isNear(minStock, suggested)) return advise('fits');
  return advise(suggested > minStock ? 'raise' : 'lower', suggested);
}

interface Slot {
  threshold: number;
  maxQty: number;
  takeCapacity: number;
  packSize: number;
  /** What it holds or awaits. */
  contents: number;
  largestTake: number;
}

/** A refill at the threshold is whole packs and lasts `coverDays`, as far as the slot has room. */
function sizeOf(slot: Slot, level: number, dailyUse: number) {
  const { takeCapacity, packSize } = slot;
  const packs = Math.ceil(Math.max(Math.round(dailyUse * coverDays), slot.largestTake, 1) / packSize);
  const refill = packs * packSize;
  if (level + refill <= takeCapacity) return { threshold: level, maxQty: level + refill, isCapped: false };
  // Half of a slot that is too small is kept for the refill. Otherwise it would be low after every take.
  const threshold = Math.min(level, Math.floor(takeCapacity / 2));
  const room = takeCapacity - threshold;
  return { threshold, maxQty: threshold + Math.min(refill, room - (room % packSize) || room), isCapped: true };
}

export function adviseSlot(history: History, refillDays: number, slot: Slot) {
  const { level, ...parts } = usualLevelOf(history, refillDays);
  const unchanged = { ...parts, newThreshold: null, newMaxQty: null };
  if (isTooShort(history)) return { ...unchanged, advice: 'tooLittleHistory' as Advice, limitedBy: null };

  const size = sizeOf(slot, level, history.dailyUse);
  // A slot cannot be made smaller than what is in it, and one that nobody uses is never made larger.
  const least = Math.min(slot.contents, slot.maxQty, slot.takeCapacity);
  const newMaxQty = Math.max(isUnused(history) ? Math.min(size.maxQty, slot.maxQty) : size.maxQty, least);
  const limitedBy: ValueOf<typeof slotLimits> | null =
    least > size.maxQty ? 'contents' : size.isCapped ? 'capacity' : null;
  const keepsSize = isNear(slot.maxQty, newMaxQty);
  if (keepsSize && isNear(slot.threshold, size.threshold))
    return { ...unchanged, advice: (isUnused(history) ? 'unused' : 'fits') as Advice, limitedBy };
  const grows = keepsSize ? size.threshold > slot.threshold : newMaxQty > slot.maxQty;
  const advice: Advice = isUnused(history) ? 'unused' : grows ? 'raise' : 'lower';
  return { ...parts, advice, newThreshold: size.threshold, newMaxQty, limitedBy };
}

/** What a change of level is worth. `weight` puts the largest changes first, and rows without one last. */
export function moneyOf(level: number, suggested: number | null, terms?: { price: number; consigned: number }) {
  const pieces = suggested === null || terms?.consigned ? 0 : suggested - level;
  const amount = amountOf(Math.abs(pieces), terms?.price ?? 0);
  return { freed: pieces < 0 ? amount : 0, tiedUp: pieces > 0 ? amount : 0, weight: suggested === null ? -1 : amount };
}

/** For `selectGiven`. */
export const reasoningTypes = {
  advice: 'text',
  used: 'integer',
  days: 'integer',
  dailyUse: 'real',
  leadDays: 'integer',
  leadUse: 'integer',
  safetyStock: 'integer',
  freed: 'integer',
  tiedUp: 'integer',
  weight: 'integer',
} as const;
