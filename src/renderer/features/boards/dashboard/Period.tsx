import { Segmented } from 'antd';
import { useId, useState } from 'react';
import { dateFormat } from '@shared/core/time';
import { DateRange, useToday, type DayRange } from '@renderer/kit/inputs/DateRange';
import { useT } from '@renderer/state/i18n';

const spans = [7, 30, 90];

/** The days that a dashboard's statistics cover, and the strip that chooses them. */
export function usePeriod() {
  const t = useT();
  const id = useId();
  const today = useToday();
  // A number of days ends with today, also on a screen that stays open overnight.
  const [period, setPeriod] = useState<number | DayRange>(30);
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
    </div>
  );
  return { days: { beginTime, endTime }, picker };
}
