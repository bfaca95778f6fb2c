import { alarms } from '@shared/alarms/alarms';
import { dashboard } from '@shared/boards/dashboard';
import { slots } from '@shared/stock/slots';
import { tools } from '@shared/crib/tools';
import { useRead } from '@renderer/api/queries';
import { formatCount } from '@renderer/kit/format';
import { PageLink, pagePermission } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { Stat } from '../dashboard/Stat';
import { ListTotal } from './ListTotal';

const problems = [
  { label: 'dashboard.lowCount', source: slots.list, to: 'inventory', filters: { needsRefill: true } },
  { label: 'dashboard.queue.alarms', source: alarms.list, to: 'alarms', filters: { status: 'pending' } },
  { label: 'dashboard.queue.overdue', source: tools.holdings, to: 'holdings', filters: { overdue: true } },
] as const;

export function CribSummary() {
  const t = useT();
  const can = useCan();
  const { data } = useRead(dashboard, {}, { enabled: can(dashboard), quiet: true });
  const shown = problems.filter(({ to }) => can(pagePermission(to)));
  if (shown.length === 0 && !can(dashboard)) return null;
  const onward = can(dashboard) ? 'dashboard' : 'slots';
  const link = can(pagePermission(onward)) && <PageLink to={onward}>{t(`menu.${onward}`)}</PageLink>;
  return (
    <Panel title={t('menu.crib')} extra={link} className="overview-crib">
      <ul className="pairs">
        {can(dashboard) && <Stat label={t('dashboard.onHand')} value={formatCount(data?.onHand)} to="inventory" />}
        {shown.map(({ label, ...total }) => (
          <ListTotal key={label} label={t(label)} alarming {...total} />
        ))}
      </ul>
    </Panel>
  );
}
