import dayjs, { type Dayjs } from 'dayjs';
import { date } from '@shared/core/api/values';
import { dateFormat, maxRangeMonths } from '@shared/core/time';

/** The ready periods. An address names one as `dates`, and so moves with the calendar. */
const presets = {
  today: (today) => [today, today],
  last7Days: (today) => [today.subtract(6, 'day'), today],
  last30Days: (today) => [today.subtract(29, 'day'), today],
  thisMonth: (today) => [today.startOf('month'), today],
  lastMonth: (today) => [today.subtract(1, 'month').startOf('month'), today.subtract(1, 'month').endOf('month')],
} satisfies Record<string, (today: Dayjs) => [Dayjs, Dayjs]>;

export type Preset = keyof typeof presets;
export const presetNames = Object.keys(presets) as Preset[];

/** The first and the last day, as `yyyy-MM-dd`, and the ready period that they were chosen as. */
export type DayRange = [begin: string, end: string, preset?: Preset];

export function presetRange(preset: Preset, today: Dayjs): DayRange {
  const [begin, end] = presets[preset](today);
  return [begin.format(dateFormat), end.format(dateFormat), preset];
}

export function tooFarApart(a: Dayjs, b: Dayjs) {
  const [first, last] = a.isBefore(b) ? [a, b] : [b, a];
  return first.isBefore(last.subtract(maxRangeMonths, 'month'), 'day');
}

export const isUsableRange = (begin: string, end: string) => begin <= end && !tooFarApart(dayjs(begin), dayjs(end));

/** The days that an address names, by `dates` or by `beginTime` and `endTime`. */
export function rangeIn(params: URLSearchParams, today: Dayjs): DayRange | undefined {
  const preset = presetNames.find((name) => name === params.get('dates'));
  if (preset) return presetRange(preset, today);
  const [begin, end] = ['beginTime', 'endTime'].map((name) => date.safeParse(params.get(name)).data);
  return begin && end && isUsableRange(begin, end) ? [begin, end] : undefined;
}
