import { WarningOutlined } from '@ant-design/icons';
import { alarms } from '@shared/alarms/alarms';
import { dashboard } from '@shared/boards/dashboard';
import { overview } from '@shared/boards/overview';
import { minute } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { dueSoonDays } from '@shared/production/flow';
import { productionOrders, type ProductionOrderRow } from '@shared/production/orders';
import { purchaseList } from '@shared/purchasing/proposal';
import { slots } from '@shared/stock/slots';
import { useRead } from '@renderer/api/queries';
import { formatCount, formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { PageLink, pagePermission } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { predictedDay } from '@renderer/features/production/orders/demand';
import { Entry, ListTotal, Stat } from '../dashboard/figures';
import { onTimeline } from './targets';
import { WholeRows } from './WholeRows';

const mostPressing = 20;

type Prediction = Pick<ProductionOrderRow, 'dueDate' | 'predictedFinish' | 'predictedLate' | 'restsOn'>;

/** A question mark stands for the caveats, which the line has no room for. */
function PredictedDay({ dueDate, predictedFinish: date, predictedLate, restsOn }: Prediction) {
  const t = useT();
  const title = date
    ? [t('productionOrder.outlook.predicted', { date }), restsOn].filter(Boolean).join(' · ')
    : undefined;
  return (
    <small className="overview-predicted" data-late={predictedLate} title={title}>
      {predictedLate && <WarningOutlined aria-label={t('productionOrder.field.predictedLate')} />}{' '}
      {date && `${predictedDay(date, dueDate)}${restsOn ? '?' : ''}`}
    </small>
  );
}

export function PressingOrders() {
  const t = useT();
  // The list has the open orders that are due first on top.
  const query = useRead(productionOrders.list, { open: true, pageSize: mostPressing }, { poll: minute });
  const all = (
    <PageLink to="productionOrders" filters={{ open: true }}>
      {t('overview.openOrders')}
    </PageLink>
  );
  return (
    <Panel title={t('overview.pressing')} extra={all} className="overview-pressing">
      <Loaded query={query}>
        {({ rows }) => {
          const pressing = rows.filter(({ late, dueSoon, predictedLate }) => late || dueSoon || predictedLate);
          if (pressing.length === 0)
            return <p className="chart chart-empty">{t('overview.nonePressing', { days: dueSoonDays })}</p>;
          return (
            <WholeRows className="overview-lines">
              {pressing.map(({ id, code, partName, customer, progress, dueDate, daysLate, ...prediction }) => (
                <Entry key={id}>
                  <span title={`${code} ${partName} ${customer}`}>
                    <RecordLink kind="order" id={id}>
                      {partName} <small>{code}</small>
                    </RecordLink>
                  </span>
                  <ColourTag colour={daysLate > 0 ? 'red' : 'default'}>
                    {daysLate > 0
                      ? t('productionOrder.daysLate', { days: daysLate })
                      : t('board.due', { date: dueDate.slice(5) })}
                  </ColourTag>
                  <PredictedDay dueDate={dueDate} {...prediction} />
                  <small>{`${progress}%`}</small>
                </Entry>
              ))}
            </WholeRows>
          );
        }}
      </Loaded>
    </Panel>
  );
}

const stateColours = {
  fault: 'red',
  down: 'magenta',
  stopped: 'orange',
  overrunning: 'red',
  running: 'green',
  setup: 'cyan',
  planned: 'blue',
  paused: 'orange',
  unknown: 'default',
  idle: 'default',
  off: 'default',
} as const;
const states = Object.keys(stateColours);

export function Machines() {
  const t = useT();
  const query = useRead(overview.machines, {}, { poll: minute });
  const { data } = query;
  if (data?.length === 0) return null;
  const running = data?.filter(({ state }) => state === 'running').length ?? 0;
  const planned = data?.filter(({ state }) => state === 'planned' || state === 'overrunning').length ?? 0;
  const counted = !data?.some(({ since }) => since) ? 'onlyPlanned' : planned > 0 ? 'runningAndPlanned' : 'running';
  const summary = data && (
    <PageLink {...onTimeline}>{t(`overview.${counted}`, { running, planned, total: data.length })}</PageLink>
  );
  return (
    <Panel title={t('overview.machines')} extra={summary} className="overview-machines">
      <Loaded query={query}>
        {(machines) => (
          <WholeRows className="overview-lines">
            {machines
              .toSorted((a, b) => states.indexOf(a.state) - states.indexOf(b.state))
              .map(({ id, name, state, since, downReason, stopReason, isOnJob, job: nearest }) => {
                const job = isOnJob ? nearest : null;
                const work = downReason ?? [stopReason, job?.partName, job?.operation].filter(Boolean).join(' · ');
                const label = state === 'idle' && !since ? 'unplanned' : state;
                return (
                  <Entry key={id}>
                    <span title={`${name} ${work} ${job?.operatorName ?? ''}`}>
                      <RecordLink kind="machine" id={id}>
                        {name}
                      </RecordLink>{' '}
                      <small className="muted">
                        <RecordLink kind="order" id={job?.orderId}>
                          {work}
                        </RecordLink>
                      </small>
                    </span>
                    {job && (
                      <small>
                        <PageLink
                          to="plans"
                          filters={{ machineId: id }}
                        >{`${formatNumber(job.made)}/${formatNumber(job.quantity)}`}</PageLink>
                      </small>
                    )}
                    <ColourTag colour={stateColours[state]}>{t(`overview.state.${label}`)}</ColourTag>
                  </Entry>
                );
              })}
          </WholeRows>
        )}
      </Loaded>
    </Panel>
  );
}

const problems = [
  { label: 'dashboard.belowMinimum', source: purchaseList.list, to: 'purchase', filters: { show: 'belowMinimum' } },
  { label: 'dashboard.lowCount', source: slots.list, to: 'inventory', filters: { needsRefill: true } },
  { label: 'dashboard.queue.alarms', source: alarms.list, to: 'alarms', filters: { status: 'pending' } },
  { label: 'dashboard.queue.overdue', source: tools.holdings, to: 'holdings', filters: { overdue: true } },
] as const;

export function CribSummary() {
  const t = useT();
  const can = useCan();
  const { data } = useRead(dashboard, {}, { enabled: can(dashboard), quiet: true });
  const slotTotal = useRead(slots.list, { pageSize: 1 }, { enabled: !can(dashboard) && can(slots.list), quiet: true });
  const hasCabinets = data?.hasCabinets ?? !!slotTotal.data?.total;
  const shown = problems.filter(({ to }) => can(pagePermission(to)) && (hasCabinets || to !== 'inventory'));
  if (shown.length === 0 && !can(dashboard)) return null;
  const onward = can(dashboard) ? 'dashboard' : 'slots';
  const link = can(pagePermission(onward)) && <PageLink to={onward}>{t(`menu.${onward}`)}</PageLink>;
  return (
    <Panel title={t('menu.crib')} extra={link} className="overview-crib">
      <ul className="pairs">
        {data?.hasCabinets && <Stat label={t('dashboard.onHand')} value={formatCount(data.onHand)} to="inventory" />}
        {data && <Stat label={t('dashboard.inStorerooms')} value={formatCount(data.inStorerooms)} to="stores" />}
        {shown.map(({ label, ...total }) => (
          <ListTotal key={label} label={t(label)} alarming {...total} />
        ))}
      </ul>
    </Panel>
  );
}
