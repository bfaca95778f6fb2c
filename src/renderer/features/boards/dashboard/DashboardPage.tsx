import type { ComponentProps } from 'react';
import type * as z from 'zod';
import { alarms } from '@shared/alarms/alarms';
import { dashboard, type cribFigures } from '@shared/boards/dashboard';
import { statistics } from '@shared/boards/statistics';
import type { AnyListRoute } from '@shared/core/api/list';
import type { KeysUnder } from '@shared/core/i18n/messages';
import { dateFormat } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import { regrinding } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import { tools } from '@shared/crib/tools';
import { purchaseOrders } from '@shared/purchasing/orders';
import { fills } from '@shared/stock/fills';
import { purchaseList } from '@shared/purchasing/proposal';
import { slots } from '@shared/stock/slots';
import { useRead } from '@renderer/api/queries';
import { formatCount, formatMoney, formatNumber } from '@renderer/kit/format';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { DataTable } from '@renderer/kit/list/DataTable';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useTotal } from '@renderer/kit/list/use-list';
import { Loaded } from '@renderer/kit/Loaded';
import { addressOf, pagePermission, type LinkTarget } from '@renderer/kit/PageLink';
import { Figure, Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useSlotActions } from '@renderer/features/crib/slots/slot-actions';
import { FirstSteps } from '../first-steps/FirstSteps';
import { Stat } from './figures';
import { AlarmsPanel, EquipmentPanel, inLedger, ScrapPanel, TakesPanel } from './panels';
import { usePeriod } from './Period';
import { Shortages } from './Shortages';
import './dashboard.css';

interface Queue extends LinkTarget {
  name: KeysUnder<'dashboard.queue'>;
  source: AnyListRoute;
}

const queues: Queue[] = [
  { name: 'alarms', to: 'alarms', source: alarms.list, filters: { status: 'pending' } },
  { name: 'approvals', to: 'approvals', source: approvals.list, filters: { open: true } },
  { name: 'workOrders', to: 'cabinetOrders', source: cabinetOrders.list, filters: { open: true } },
  { name: 'overdue', to: 'holdings', source: tools.holdings, filters: { overdue: true } },
  { name: 'returns', to: 'returns', source: returns.list },
  { name: 'regrinding', to: 'regrinding', source: regrinding.list, filters: { stage: 'waiting' } },
  { name: 'plans', to: 'fills', source: fills.list, filters: { status: 'open' } },
  { name: 'purchase', to: 'purchase', source: purchaseList.list },
];

function QueueTotal({ name, source, to, filters }: Queue) {
  const t = useT();
  const total = useTotal(source, filters);
  return (
    <Stat label={t(`dashboard.queue.${name}`)} value={formatCount(total)} alert={!!total} to={to} filters={filters} />
  );
}

const toApprove: Queue = {
  name: 'ordersToApprove',
  to: 'purchaseOrders',
  source: purchaseOrders.list,
  filters: { status: 'awaitingApproval' },
};

/** It shows only while there are any, since many factories place no orders here. */
const OrdersToApprove = () => !!useTotal(toApprove.source, toApprove.filters) && <QueueTotal {...toApprove} />;

const ofCabinets = new Set<Queue['name']>(['workOrders', 'plans']);

function Queues({ hasCabinets }: { hasCabinets: boolean }) {
  const t = useT();
  const can = useCan();
  const open = queues.filter(({ name, source }) => can(source) && (hasCabinets || !ofCabinets.has(name)));
  return (
    <Panel
      title={t('dashboard.waiting')}
      extra={<span className="muted">{t('dashboard.entries')}</span>}
      className="dashboard-queues"
    >
      {open.length === 0 && <p className="muted">{t('dashboard.noQueues')}</p>}
      <ul className="queues">
        {open.map((queue) => (
          <QueueTotal key={queue.name} {...queue} />
        ))}
        {can(purchaseOrders.approve) && can(purchaseOrders.list) && <OrdersToApprove />}
      </ul>
    </Panel>
  );
}

function Statistics({ crib }: { crib: ComponentProps<typeof Shortages> & { hasCabinets: boolean } }) {
  const { days, picker } = usePeriod();
  const query = useRead(statistics, days, { keepPrevious: true });

  return (
    <div className="dashboard" aria-busy={query.isPlaceholderData}>
      {picker}
      <Queues hasCabinets={crib.hasCabinets} />
      <Loaded query={query}>
        {(figures) => (
          <>
            <TakesPanel figures={figures} days={days} />
            <AlarmsPanel figures={figures} days={days} />
            <ScrapPanel figures={figures} days={days} />
            {crib.hasCabinets ? <EquipmentPanel figures={figures} days={days} /> : <Shortages {...crib} />}
          </>
        )}
      </Loaded>
    </div>
  );
}

function LowSlots() {
  const t = useT();
  const { shown } = useColumns(slots.list);
  const slotActions = useSlotActions();
  const low = useRead(slots.list, { needsRefill: true, orderByColumn: 'available', pageSize: 10 });
  return (
    <Panel title={t('dashboard.lowest')}>
      <Loaded query={low}>
        {({ rows }) => (
          <DataTable
            columns={shown}
            rows={rows}
            rowActions={(slot) => slotActions([slot]).slice(1, 2)}
            empty={t('dashboard.noneLow')}
          />
        )}
      </Loaded>
    </Panel>
  );
}

export default function DashboardPage() {
  const t = useT();
  const can = useCan();
  const day = useToday().format(dateFormat);
  const today = { beginTime: day, endTime: day };
  const opening = ({ to, filters }: LinkTarget) => (can(pagePermission(to)) ? addressOf(to, filters) : undefined);
  const figure = (
    name: Exclude<keyof z.output<typeof cribFigures>, 'shortages' | 'hasCabinets'>,
    value: number,
    target: LinkTarget,
    alert = false,
  ) => <Figure label={t(`dashboard.${name}`)} value={formatNumber(value)} to={opening(target)} alert={alert} />;
  return (
    <Loaded query={useRead(dashboard, {})}>
      {({ steps, stockValue, onHand, inUse, takenToday, returnedToday, lowCount, ...crib }) => (
        <>
          <div className="figures dashboard-figures">
            <Figure
              label={t('dashboard.stockValue')}
              value={formatMoney(stockValue)}
              to={opening({ to: 'productStock' })}
            />
            {crib.hasCabinets
              ? figure('onHand', onHand, { to: 'inventory' })
              : figure('inStorerooms', crib.inStorerooms, { to: 'stores' })}
            {figure('inUse', inUse, { to: 'holdings' })}
            {figure('takenToday', takenToday, inLedger('take', today))}
            {figure('returnedToday', returnedToday, inLedger('return', today))}
            {crib.hasCabinets &&
              figure('lowCount', lowCount, { to: 'inventory', filters: { needsRefill: true } }, lowCount > 0)}
            {(!crib.hasCabinets || crib.belowMinimum > 0) &&
              figure(
                'belowMinimum',
                crib.belowMinimum,
                { to: 'purchase', filters: { show: 'belowMinimum' } },
                crib.belowMinimum > 0,
              )}
          </div>
          <FirstSteps />
          {steps.receipt && <Statistics crib={crib} />}
          {steps.binding && can(slots.list) && <LowSlots />}
          {crib.belowMinimum > 0 && (crib.hasCabinets || !steps.receipt) && (
            <div className="dashboard dashboard-below">
              <Shortages {...crib} />
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
