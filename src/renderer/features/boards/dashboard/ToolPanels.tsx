import { useNavigate } from 'react-router-dom';
import type { Received } from '@shared/core/api/route';
import type { statistics } from '@shared/boards/statistics';
import { Chart } from '@renderer/kit/chart/Chart';
import { chartColours } from '@renderer/kit/chart/chart-data';
import { formatNumber } from '@renderer/kit/format';
import { addressOf, pagePermission, type LinkTarget } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { formatYuan } from '@renderer/features/stock/reports/yuan';
import { Ranking } from './Ranking';
import { Stat, type Days } from './Stat';

export interface PanelProps {
  figures: Received<typeof statistics>;
  days: Days;
}

export const sum = (amounts: readonly number[]) => amounts.reduce((total, amount) => total + amount, 0);

/** The ledger's entries of one action. */
export const inLedger = (action: 'take' | 'return', filters: LinkTarget['filters']): LinkTarget => ({
  to: 'ledger',
  filters: { action, stands: true, ...filters },
});

function useOpenDay(days: readonly string[]) {
  const can = useCan();
  const navigate = useNavigate();
  return (index: number, { to, filters }: LinkTarget) =>
    can(pagePermission(to)) &&
    void navigate(addressOf(to, { ...filters, beginTime: days[index], endTime: days[index] }));
}

export function TakesPanel({ figures, days }: PanelProps) {
  const t = useT();
  const openDay = useOpenDay(figures.days);
  const { taken, returned, cost, leaders } = figures.takes;
  const totals = (
    <ul className="stats">
      <Stat label={t('dashboard.taken')} value={formatNumber(sum(taken))} {...inLedger('take', days)} />
      <Stat label={t('dashboard.returned')} value={formatNumber(sum(returned))} {...inLedger('return', days)} />
      <Stat label={t('dashboard.cost')} value={formatYuan(cost)} to="cost" filters={days} />
    </ul>
  );
  return (
    <Panel title={t('dashboard.takes')} extra={totals} className="dashboard-takes">
      <div className="dashboard-body">
        <Chart
          kind="columns"
          label={t('dashboard.takes')}
          empty={t('dashboard.noTakes')}
          categories={figures.days}
          series={[
            { name: t('dashboard.taken'), colour: chartColours.blue, values: taken },
            { name: t('dashboard.returned'), colour: chartColours.teal, values: returned },
          ]}
          onPick={(day, series) => openDay(day, inLedger(series === 0 ? 'take' : 'return', {}))}
        />
        {leaders.length > 0 && (
          <Ranking
            title={t('dashboard.mostTaken')}
            colour={chartColours.blue}
            entries={leaders.map(({ productId, ...leader }) =>
              Object.assign(leader, { id: productId }, inLedger('take', { ...days, productId })),
            )}
          />
        )}
      </div>
    </Panel>
  );
}

export function ScrapPanel({ figures, days }: PanelProps) {
  const t = useT();
  const openDay = useOpenDay(figures.days);
  const { scrapped, value, leaders } = figures.scrap;
  const to = 'scrap' as const;
  const totals = (
    <ul className="stats">
      <Stat label={t('dashboard.scrapped')} value={formatNumber(sum(scrapped))} to={to} filters={days} />
      <Stat label={t('field.value')} value={formatYuan(value)} to={to} filters={days} />
    </ul>
  );
  return (
    <Panel title={t('dashboard.scrap')} extra={totals}>
      <div className="dashboard-body">
        <Chart
          kind="columns"
          label={t('dashboard.scrap')}
          empty={t('dashboard.noScrap')}
          categories={figures.days}
          series={[{ name: t('dashboard.scrapped'), colour: chartColours.red, values: scrapped }]}
          onPick={(day) => openDay(day, { to })}
        />
        {leaders.length > 0 && (
          <Ranking
            title={t('dashboard.mostScrapped')}
            colour={chartColours.red}
            entries={leaders.map(({ productId, ...leader }) =>
              Object.assign(leader, { id: productId, to, filters: { ...days, productId } }),
            )}
          />
        )}
      </div>
    </Panel>
  );
}
