import type { AnyListRoute } from '@shared/core/api/list';
import { alarms } from '@shared/alarms/alarms';
import { approvals } from '@shared/crib/approvals';
import { fills } from '@shared/stock/fills';
import { purchaseList } from '@shared/stock/purchase';
import { regrinding } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import { tools } from '@shared/crib/tools';
import { cabinetOrders } from '@shared/crib/cabinet-orders';
import type { KeysUnder } from '@shared/core/i18n/messages';
import { formatCount } from '@renderer/kit/format';
import { useTotal } from '@renderer/kit/list/use-list';
import type { LinkTarget } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { Stat } from './Stat';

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

function Waiting({ name, source, to, filters }: Queue) {
  const t = useT();
  const total = useTotal(source, filters);
  return (
    <Stat label={t(`dashboard.queue.${name}`)} value={formatCount(total)} alert={!!total} to={to} filters={filters} />
  );
}

export function Queues() {
  const t = useT();
  const can = useCan();
  const open = queues.filter(({ source }) => can(source));
  return (
    <Panel
      title={t('dashboard.waiting')}
      extra={<span className="muted">{t('dashboard.entries')}</span>}
      className="dashboard-queues"
    >
      {open.length === 0 && <p className="muted">{t('dashboard.noQueues')}</p>}
      <ul className="queues">
        {open.map((queue) => (
          <Waiting key={queue.name} {...queue} />
        ))}
      </ul>
    </Panel>
  );
}
