import { alarmKinds, alarmStatuses } from '@shared/alarms/alarm-flow';
import { slotStates, type SlotState } from '@shared/stock/slots';
import { percent } from '@shared/core/percent';
import { chartColours } from '@renderer/kit/chart/chart-data';
import { formatNumber } from '@renderer/kit/format';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';
import { Ranking } from './Ranking';
import { Stat } from './Stat';
import { sum, type PanelProps } from './ToolPanels';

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
