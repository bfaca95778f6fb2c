import { useNavigate } from 'react-router-dom';
import { alarmKinds, alarmStatuses } from '@shared/alarms/alarm-flow';
import type { statistics } from '@shared/boards/statistics';
import type { Received } from '@shared/core/api/route';
import { percent } from '@shared/core/percent';
import { slotStates, type SlotState } from '@shared/stock/slots';
import { Chart } from '@renderer/kit/chart/Chart';
import { chartColours } from '@renderer/kit/chart/chart-data';
import { formatNumber } from '@renderer/kit/format';
import { addressOf, pagePermission, type LinkTarget } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { formatYuan } from '@renderer/features/stock/reports/cells';
import { Ranking, Stat, type Days } from './figures';

interface PanelProps {
  figures: Received<typeof statistics>;
  days: Days;
}

const sum = (amounts: readonly number[]) => amounts.reduce((total, amount) => total + amount, 0);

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
              Object.assign(leader, { id: productId, productId }, inLedger('take', { ...days, productId })),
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
              Object.assign(leader, { id: productId, productId, to, filters: { ...days, productId } }),
            )}
          />
        )}
      </div>
    </Panel>
  );
}

export function AlarmsPanel({ figures, days }: PanelProps) {
  const t = useT();
  const { byKind, byStatus } = figures.alarms;
  const to = 'alarms';
  const total = sum(Object.values(byStatus));
  const kinds = alarmKinds.values.filter((kind) => byKind[kind] > 0).sort((a, b) => byKind[b] - byKind[a]);
  const raised = (
    <ul className="stats">
      <Stat label={t('dashboard.raised')} value={formatNumber(total)} to={to} filters={days} />
    </ul>
  );
  return (
    <Panel title={t('dashboard.alarms')} extra={raised} className="dashboard-alarms">
      {total === 0 ? (
        <p className="chart chart-empty">{t('dashboard.noAlarms')}</p>
      ) : (
        <>
          <ul className="tiles">
            {alarmStatuses.values.map((status) => (
              <Stat
                key={status}
                label={t(`dashboard.alarmStatus.${status}`)}
                value={formatNumber(byStatus[status])}
                alert={status === 'pending' && byStatus.pending > 0}
                to={to}
                filters={{ ...days, status }}
              />
            ))}
          </ul>
          <Ranking
            title={t('dashboard.byKind', { share: percent(total - byStatus.pending, total, 0) })}
            colour={chartColours.orange}
            entries={kinds.map((kind) => {
              const name = t(alarmKinds.label(kind));
              return { id: kind, name, quantity: byKind[kind], to, filters: { ...days, kind } };
            })}
          />
        </>
      )}
    </Panel>
  );
}

const stateColours: Record<SlotState, string> = {
  normal: '#389e0d',
  low: '#fa8c16',
  empty: chartColours.red,
  full: '#722ed1',
  blocked: '#871400',
  unused: '#c9ced6',
  disabled: '#595959',
};

const cabinetFilters = {
  online: { enabled: true, online: true },
  offline: { enabled: true, online: false },
  faulty: { enabled: true, faulty: true },
  disabled: { enabled: false },
};

export function EquipmentPanel({ figures, days }: PanelProps) {
  const t = useT();
  const { cabinets, troubled, slots } = figures.equipment;
  const states = (Object.keys(stateColours) as SlotState[]).filter((state) => slots[state] > 0);
  const share = percent(cabinets.online, cabinets.online + cabinets.offline, 0);
  return (
    <Panel
      title={t('dashboard.equipment')}
      extra={<span className="muted">{t('dashboard.onlineShare', { share })}</span>}
    >
      <ul className="tiles four">
        {(['online', 'offline', 'faulty', 'disabled'] as const).map((state) => (
          <Stat
            key={state}
            label={t(`dashboard.cabinets.${state}`)}
            value={formatNumber(cabinets[state])}
            alert={(state === 'offline' || state === 'faulty') && cabinets[state] > 0}
            to="cabinets"
            filters={cabinetFilters[state]}
          />
        ))}
      </ul>
      <ul className="troubled">
        {troubled.map(({ id, name, faulty, lastContactAt }) => (
          <Stat
            key={id}
            label={name}
            value={faulty ? t('cabinet.fault') : t('cabinet.lastHeard', { time: lastContactAt?.slice(5, 16) ?? '' })}
            alert
            to="cabinets"
            filters={{ name }}
          />
        ))}
      </ul>
      <h3>{t('dashboard.slotStates')}</h3>
      <div className="state-bar" aria-hidden>
        {states.map((state) => (
          <i key={state} style={{ flex: slots[state], background: stateColours[state] }} />
        ))}
      </div>
      <ul className="pairs">
        {states.map((state) => (
          <Stat
            key={state}
            label={t(slotStates.label(state))}
            value={formatNumber(slots[state])}
            mark={stateColours[state]}
            to="inventory"
            filters={{ state }}
          />
        ))}
      </ul>
      <h3>{t('dashboard.inPeriod')}</h3>
      <ul className="pairs">
        {(['cabinetOffline', 'cabinetFault'] as const).map((kind) => (
          <Stat
            key={kind}
            label={t(`dashboard.incidents.${kind}`)}
            value={formatNumber(figures.alarms.byKind[kind])}
            to="alarms"
            filters={{ ...days, kind }}
          />
        ))}
      </ul>
    </Panel>
  );
}
