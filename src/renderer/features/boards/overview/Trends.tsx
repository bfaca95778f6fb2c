import type { CSSProperties } from 'react';
import { useNavigate } from 'react-router-dom';
import { overview } from '@shared/boards/overview';
import { openProductionOrderStatuses, productionOrderStatuses } from '@shared/production/flow';
import { useRead } from '@renderer/api/queries';
import { Chart } from '@renderer/kit/chart/Chart';
import { chartColours, formatRate } from '@renderer/kit/chart/chart-data';
import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { addressOf, type LinkTarget } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { Entry, Stat, type Days } from '../dashboard/figures';
import { usePeriod } from '../dashboard/Period';
import { inSummary, oneDay, onTimeline } from './targets';
import { WholeRows } from './WholeRows';

interface SharesProps {
  colour: string;
  /** Shown instead when every count is zero. */
  empty: string;
  entries: readonly { id: string | number; name: string; count: number; share: number; target?: LinkTarget }[];
}

/** The parts of a whole, each with its count, its percentage and a link to its list. */
function Shares({ colour, empty, entries }: SharesProps) {
  if (entries.every(({ count }) => count === 0)) return <p className="chart chart-empty">{empty}</p>;
  return (
    <WholeRows className="ranking" style={{ '--bar': colour } as CSSProperties}>
      {entries.map(({ id, name, count, share, target }) => (
        <Entry key={id} style={{ backgroundSize: `${share}% 3px` }} {...target}>
          <span title={name}>{name}</span>
          <b>{formatNumber(count)}</b>
          <small>{`${share.toFixed(2)}%`}</small>
        </Entry>
      ))}
    </WholeRows>
  );
}

function Output({ days }: { days: Days }) {
  const t = useT();
  const navigate = useNavigate();
  const query = useRead(overview.output, days, { keepPrevious: true });
  const { data } = query;
  const totals = data && (
    <ul className="stats">
      <Stat label={t('overview.output')} value={formatNumber(data.output)} {...inSummary(days)} />
      {data.planned !== null && (
        <Stat label={t('overview.planned')} value={formatNumber(data.planned)} {...onTimeline} />
      )}
      <Stat label={t('overview.yield')} value={formatRate(data.yieldPercent)} {...inSummary(days)} />
    </ul>
  );
  function openDay(index: number) {
    const { to, filters } = inSummary(oneDay(data?.days[index]?.day ?? days.endTime));
    void navigate(addressOf(to, filters));
  }
  return (
    <Panel title={t('overview.outputAndYield')} extra={totals} className="overview-output">
      <Loaded query={query}>
        {({ days: daily, planned }) => (
          <Chart
            kind="columns"
            label={t('overview.outputAndYield')}
            empty={t('overview.noOutput')}
            categories={daily.map(({ day }) => day)}
            series={[
              { name: t('overview.output'), colour: chartColours.blue, values: daily.map(({ output }) => output) },
              { name: t('overview.planned'), colour: chartColours.grey, values: daily.map((day) => day.planned ?? 0) },
            ].slice(0, planned === null ? 1 : 2)}
            rate={{
              name: t('overview.yield'),
              colour: chartColours.teal,
              values: daily.map((day) => day.yieldPercent),
            }}
            onPick={openDay}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Defects({ days }: { days: Days }) {
  const t = useT();
  return (
    <Panel title={t('overview.defects')} extra={<small className="muted">{t('overview.defectsNote')}</small>}>
      <Loaded query={useRead(overview.defects, days, { keepPrevious: true })}>
        {(defects) => (
          <Shares
            colour={chartColours.orange}
            empty={t('overview.noDefects')}
            entries={defects.map(({ defect, defectId, name, count, between, share }) => {
              const list = between === count ? { view: 'checks', kind: 'operation' } : { view: 'history' };
              const filters = { ...days, defectId, voided: false, ...list };
              return {
                id: defect,
                name: between > 0 && between < count ? t('check.defectsBetween', { name, count: between }) : name,
                count,
                share,
                target: defectId ? { to: 'quality', filters } : undefined,
              };
            })}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Statuses({ days }: { days: Days }) {
  const t = useT();
  return (
    <Panel title={t('overview.statuses')} extra={<small className="muted">{t('overview.statusesNote')}</small>}>
      <Loaded query={useRead(overview.statuses, days, { keepPrevious: true })}>
        {(statuses) => (
          <Shares
            colour={chartColours.blue}
            empty={t('overview.noOrders')}
            entries={statuses.map(({ status, count, share }) => {
              const filters = openProductionOrderStatuses.some((open) => open === status)
                ? { status }
                : { status, ...days };
              const name = t(productionOrderStatuses.label(`${status}`));
              return { id: status, name, count, share, target: { to: 'productionOrders', filters } };
            })}
          />
        )}
      </Loaded>
    </Panel>
  );
}

/** The figures of a period that the user chooses. */
export function Trends() {
  const can = useCan();
  const { days, picker } = usePeriod();
  if (![overview.output, overview.defects, overview.statuses].some(can)) return null;
  return (
    <div className="dashboard overview-trends">
      {picker}
      {can(overview.output) && <Output days={days} />}
      <div className="overview-pair">
        {can(overview.defects) && <Defects days={days} />}
        {can(overview.statuses) && <Statuses days={days} />}
      </div>
    </div>
  );
}
