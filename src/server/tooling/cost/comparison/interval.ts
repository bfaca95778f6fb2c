// Whether two measured costs differ: Welch's 95% interval, which allows for small samples and unequal scatter.
import jStat from 'jstat';
import type { Estimate } from '@shared/tooling/life-estimate';

/** A mean of so many samples. */
export interface Measured {
  value: number;
  standardError: number;
  samples: number;
}

/** A tool's cost per piece goes inversely with its life, so to first order it has the life's relative error. */
export function measuredCost(value: number, life: Estimate): Measured {
  return {
    value,
    standardError: (value * (life.standardError ?? 0)) / (life.piecesPerEdge ?? 1),
    samples: life.stints,
  };
}

const sum = (parts: readonly Measured[], of: (part: Measured) => number) =>
  parts.reduce((total, part) => total + of(part), 0);

/** A true difference of this many standard errors is found four times in five. */
const errorsToSettle = 2.8;

/** How much more the second side costs. Each side is the sum of its parts, which were measured independently. */
export function differenceOf(first: readonly Measured[], second: readonly Measured[]) {
  const parts = [...first, ...second];
  const amount = sum(second, ({ value }) => value) - sum(first, ({ value }) => value);
  const variance = sum(parts, ({ standardError }) => standardError ** 2);
  const freedom = variance ** 2 / sum(parts, ({ standardError, samples }) => standardError ** 4 / (samples - 1));
  const margin = variance > 0 ? jStat.studentt.inv(0.975, freedom) * Math.sqrt(variance) : 0;
  return {
    amount,
    least: amount - margin,
    most: amount + margin,
    isClear: Math.abs(amount) > margin,
    /** How many times as much data would settle it, if the difference is what it seems. */
    growth: amount === 0 ? Infinity : Math.max(errorsToSettle ** 2 * variance, margin ** 2) / amount ** 2,
  };
}
