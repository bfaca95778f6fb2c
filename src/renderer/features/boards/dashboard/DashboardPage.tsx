import type * as z from 'zod';
import { dashboard, type cribFigures } from '@shared/boards/dashboard';
import { slots } from '@shared/stock/slots';
import { dateFormat } from '@shared/core/time';
import { useRead } from '@renderer/api/queries';
import { formatMoney, formatNumber } from '@renderer/kit/format';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { DataTable } from '@renderer/kit/list/DataTable';
import { useColumns } from '@renderer/kit/list/use-columns';
import { Loaded } from '@renderer/kit/Loaded';
import { addressOf, pagePermission, type LinkTarget } from '@renderer/kit/PageLink';
import { Figure, Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useSlotActions } from '@renderer/features/crib/slots/slot-actions';
import { FirstSteps } from './FirstSteps';
import { Statistics } from './Statistics';
import { inLedger } from './ToolPanels';
import './dashboard.css';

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
  const figure = (name: keyof z.output<typeof cribFigures>, value: number, target: LinkTarget, alert = false) => (
    <Figure label={t(`dashboard.${name}`)} value={formatNumber(value)} to={opening(target)} alert={alert} />
  );
  return (
    <Loaded query={useRead(dashboard, {})}>
      {({ steps, stockValue, onHand, inUse, takenToday, returnedToday, lowCount }) => (
        <>
          <div className="figures dashboard-figures">
            <Figure
              label={t('dashboard.stockValue')}
              value={formatMoney(stockValue)}
              to={opening({ to: 'productStock' })}
            />
            {figure('onHand', onHand, { to: 'inventory' })}
            {figure('inUse', inUse, { to: 'holdings' })}
            {figure('takenToday', takenToday, inLedger('take', today))}
            {figure('returnedToday', returnedToday, inLedger('return', today))}
            {figure('lowCount', lowCount, { to: 'inventory', filters: { needsRefill: true } }, lowCount > 0)}
          </div>
          <FirstSteps steps={steps} />
          {steps.receipt && <Statistics />}
          {steps.binding && can(slots.list) && <LowSlots />}
        </>
      )}
    </Loaded>
  );
}
