import { Segmented } from 'antd';
import { useId } from 'react';
import { dateFormat } from '@shared/core/time';
import { choiceIn, useAddress } from '@renderer/kit/address';
import { DateRange, useToday } from '@renderer/kit/inputs/DateRange';
import { rangeIn, type DayRange } from '@renderer/kit/inputs/day-ranges';
import { SaveViewButton } from '@renderer/kit/saved-views/SaveViewButton';
import { useT } from '@renderer/state/i18n';

const spans = [7, 30, 90];

/** The days that a dashboard's statistics cover, and the strip that chooses them. */
export function usePeriod() {
  const t = useT();
  const id = useId();
  const today = useToday();
  const { params, change } = useAddress();
  // A number of days ends with today, also on a screen that stays open overnight.
  const period = rangeIn(params, today) ?? choiceIn(params, 'lastDays', spans) ?? 30;
  function setPeriod(next: number | DayRange) {
    const [begin, end, dates] = typeof next === 'number' ? [] : next;
    const [beginTime, endTime] = dates ? [] : [begin, end];
    change({ lastDays: typeof next === 'number' ? next : undefined, dates, beginTime, endTime });
  }
  const [beginTime, endTime] =
    typeof period === 'number'
      ? [today.subtract(period - 1, 'day').format(dateFormat), today.format(dateFormat)]
      : period;

  const picker = (
    <div className="panel dashboard-period">
      <label htmlFor={id}>{t('dashboard.period')}</label>
      <Segmented
        value={typeof period === 'number' ? period : 0}
        options={spans.map((value) => ({ value, label: t('dashboard.lastDays', { days: value }) }))}
        onChange={setPeriod}
      />
      <DateRange
        id={id}
        limited
        allowClear={false}
        value={[beginTime, endTime]}
        onChange={(range) => range && setPeriod(range)}
      />
      <SaveViewButton />
    </div>
  );
  return { days: { beginTime, endTime }, picker };
}
