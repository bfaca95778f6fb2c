import { dashboard } from '@shared/crib/dashboard';
import { slots } from '@shared/crib/slots';
import { dateFormat } from '@shared/time';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { DataTable } from '@renderer/kit/list/DataTable';
import { useColumns } from '@renderer/kit/list/use-columns';
import { Loaded } from '@renderer/kit/Loaded';
import { Figure, Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useSlotActions } from '../cabinets/slot-actions';
import { cribLinks } from '../links';
import { FirstSteps } from './FirstSteps';

function LowSlots() {
  const t = useT();
  const { shown } = useColumns(slots.list);
  const slotActions = useSlotActions();
  const low = useRead(slots.list, { needsRefill: true, orderByColumn: 'onHand', pageSize: 10 });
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
  const today = useToday().format(dateFormat);
  const todays = (action: string) => `${cribLinks.ledger.path}?action=${action}&beginTime=${today}&endTime=${today}`;
  return (
    <Loaded query={useRead(dashboard, {})}>
      {({ steps, onHand, inUse, takenToday, returnedToday, lowCount }) => (
        <>
          <div className="figures">
            <Figure label={t('dashboard.onHand')} value={formatNumber(onHand)} to={cribLinks.inventory.path} />
            <Figure label={t('dashboard.inUse')} value={formatNumber(inUse)} to={cribLinks.holdings.path} />
            <Figure label={t('dashboard.takenToday')} value={formatNumber(takenToday)} to={todays('take')} />
            <Figure label={t('dashboard.returnedToday')} value={formatNumber(returnedToday)} to={todays('return')} />
            <Figure
              label={t('dashboard.lowCount')}
              value={formatNumber(lowCount)}
              to={`${cribLinks.inventory.path}?needsRefill=true`}
              alert={lowCount > 0}
            />
          </div>
          <FirstSteps steps={steps} />
          {steps.binding && can(slots.list) && <LowSlots />}
        </>
      )}
    </Loaded>
  );
}
