// When to buy a product, and how much. docs/buying.md has the rules and a worked example.

/** Use is judged by the last 13 weeks, and the last 4 of them count again, so that it follows a season. */
export const useWindow = 91;
export const recentWindow = 28;
/** The first takes of a new product are spread over this long at least. */
const shortestWindow = 14;
/** Takes that lie closer together than this are a one-off, and say nothing about the weeks to come. */
const shortestSpan = 7;
/** In standard deviations of the use during the lead time. */
export const safetyFactor = 2;
/** A purchase lasts this long beyond the reorder point, so that a product is not proposed every day. */
export const coverDays = 7;
/** Jobs count if they start within the lead time and this many days more. */
export const jobMarginDays = 14;

/** What left the stock for good on one day. Today is 0 days ago. */
export interface DayOfUse {
  daysAgo: number;
  quantity: number;
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
const toHundredths = (value: number) => Math.round(value * 100) / 100;

/** `age` is the number of days since the product was first booked, today included. */
export function paceOf(history: readonly DayOfUse[], age: number) {
  const days = Math.min(Math.max(age, shortestWindow), useWindow);
  const recentDays = Math.min(days, recentWindow);
  const within = history.filter(({ daysAgo }) => daysAgo < days);
  const weeks = Array.from({ length: Math.ceil(days / 7) }, () => 0);
  for (const { daysAgo, quantity } of within) {
    const week = Math.floor(daysAgo / 7);
    weeks[week] = (weeks[week] ?? 0) + quantity;
  }
  // A piece that is put back may have been taken before the window began.
  const used = Math.max(sum(weeks), 0);
  const usedRecently = Math.max(sum(weeks.slice(0, recentWindow / 7)), 0);
  const counted = { used, days, usedRecently, recentDays };
  const takenOn = within.filter(({ quantity }) => quantity > 0).map(({ daysAgo }) => daysAgo);
  if (Math.max(...takenOn) - Math.min(...takenOn) < shortestSpan) return { ...counted, dailyUse: 0, weeklySpread: 0 };

  const deviations = weeks.map((quantity, week) => quantity - (used / days) * Math.min(days - week * 7, 7));
  return {
    ...counted,
    dailyUse: toHundredths((used / days + usedRecently / recentDays) / 2),
    /** The standard deviation of a week's use. */
    weeklySpread: toHundredths(Math.sqrt(sum(deviations.map((one) => one ** 2)) / (days / 7 - 1))),
  };
}

export type Pace = Pick<ReturnType<typeof paceOf>, 'dailyUse' | 'weeklySpread'>;

/** The stock that lasts until a delivery, by use alone: a product's minimum as its history would set it. */
export function usualLevelOf({ dailyUse, weeklySpread }: Pace, leadDays: number) {
  const leadUse = Math.round(dailyUse * leadDays);
  // At least one, so that what is in regular use is bought when it is gone, however soon it can be had.
  const safetyStock = dailyUse > 0 ? Math.max(Math.round(safetyFactor * weeklySpread * Math.sqrt(leadDays / 7)), 1) : 0;
  return { leadUse, safetyStock, level: leadUse + safetyStock };
}

interface Facts extends Pace {
  leadDays: number;
  minStock: number;
  packSize: number;
  /** What the jobs that start soon will draw, in all. */
  jobNeed: number;
  /** It comes back, so the same pieces serve the minimum and the jobs. */
  isLent: boolean;
  /** Free, at the grinder, on order and in drafts. */
  expected: number;
}

export function reorderOf(facts: Facts) {
  const { dailyUse, leadDays, minStock, packSize, jobNeed, isLent, expected } = facts;
  const { leadUse, safetyStock, level } = usualLevelOf(facts, leadDays);
  const usual = Math.max(level, minStock);
  // The daily use was measured on jobs like these, so only what they need beyond it is added.
  const extraNeed = Math.max(jobNeed - (isLent ? usual : leadUse), 0);
  const reorderPoint = usual + extraNeed;
  const target = Math.max(reorderPoint, level + Math.round(dailyUse * coverDays));
  const lacking = expected < reorderPoint ? target - expected : 0;
  const packs = Math.ceil(lacking / packSize);
  return { leadUse, safetyStock, extraNeed, reorderPoint, target, lacking, packs, quantity: packs * packSize };
}
