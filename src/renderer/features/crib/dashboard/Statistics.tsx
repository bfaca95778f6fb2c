import { Segmented } from 'antd';
import { useState } from 'react';
import { statistics } from '@shared/crib/statistics';
import { dateFormat } from '@shared/time';
import { useRead } from '@renderer/api/queries';
import { DateRange, useToday, type DayRange } from '@renderer/kit/inputs/DateRange';
import { Loaded } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { Queues } from './Queues';
import { AlarmsPanel, EquipmentPanel } from './StatusPanels';
import { ScrapPanel, TakesPanel } from './ToolPanels';

const spans = [7, 30, 90];

export function Statistics() {
  const t = useT();
  const today = useToday();
  // A number of days ends with today, also on a screen that stays open overnight.
  const [period, setPeriod] = useState<number | DayRange>(30);
  const [beginTime, endTime] =
    typeof period === 'number'
      ? [today.subtract(period - 1, 'day').format(dateFormat), today.format(dateFormat)]
      : period;
  const days = { beginTime, endTime };
  const query = useRead(statistics, days, { keepPrevious: true });

  return (
    <div className="dashboard" aria-busy={query.isPlaceholderData}>
      <div className="panel dashboard-period">
        <label htmlFor="dashboard-period">{t('dashboard.period')}</label>
        <Segmented
          value={typeof period === 'number' ? period : 0}
          options={spans.map((value) => ({ value, label: t('dashboard.lastDays', { days: value }) }))}
          onChange={setPeriod}
        />
        <DateRange
          id="dashboard-period"
          limited
          allowClear={false}
          value={[beginTime, endTime]}
          onChange={(range) => range && setPeriod(range)}
        />
      </div>
      <Queues />
      <Loaded query={query}>
        {(figures) => (
          <>
            <TakesPanel figures={figures} days={days} />
            <AlarmsPanel figures={figures} days={days} />
            <ScrapPanel figures={figures} days={days} />
            <EquipmentPanel figures={figures} days={days} />
          </>
        )}
      </Loaded>
    </div>
  );
}
