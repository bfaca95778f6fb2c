import type { ReactNode } from 'react';
import { overview } from '@shared/boards/overview';
import { minute } from '@shared/core/time';
import { dueSoonDays } from '@shared/production/flow';
import { productionOrders } from '@shared/production/orders';
import { reminderCategories, reminderTotals } from '@shared/production/reminders';
import { useRead } from '@renderer/api/queries';
import { formatRate } from '@renderer/kit/chart/chart-data';
import { formatCount } from '@renderer/kit/format';
import { pagePermission, type LinkTarget } from '@renderer/kit/PageLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { ListTotal, Stat } from '../dashboard/figures';
import { inSummary, oneDay, onTimeline } from './targets';

const Group = ({ title, size, children }: { title: string; size: number; children: ReactNode }) => (
  <section className="panel" style={{ flex: `${size} 1 ${size * 84}px` }}>
    <h2>{title}</h2>
    <ul>{children}</ul>
  </section>
);

const queueLists: Record<(typeof reminderCategories)[number]['name'], LinkTarget> = {
  toAccept: { to: 'toAccept' },
  toPlan: { to: 'productionOrders', filters: { status: 1 } },
  toInspect: { to: 'quality' },
  toStockIn: { to: 'stockIn' },
};

function Waiting() {
  const t = useT();
  const can = useCan();
  const queues = reminderCategories.filter(({ permission }) => can(permission));
  const { data } = useRead(reminderTotals, {}, { enabled: queues.length > 0, quiet: true });
  if (queues.length === 0) return null;
  return (
    <Group title={t('overview.waiting')} size={queues.length}>
      {queues.map(({ name, field }) => (
        <Stat key={name} label={t(`board.column.${name}`)} value={formatCount(data?.[field])} {...queueLists[name]} />
      ))}
    </Group>
  );
}

function Today() {
  const t = useT();
  const can = useCan();
  const { data } = useRead(overview.today, {}, { poll: minute, quiet: true });
  const summary: LinkTarget = data ? inSummary(oneDay(data.day)) : { to: 'output' };
  const behind = !!data && data.output < (data.plannedByNow ?? 0);
  return (
    <Group title={t(behind ? 'overview.todayBehind' : 'overview.today')} size={4}>
      <Stat label={t('overview.output')} value={formatCount(data?.output)} alert={behind} {...summary} />
      {can(pagePermission(onTimeline.to)) && (
        <>
          <Stat label={t('overview.plannedByNow')} value={formatCount(data?.plannedByNow)} {...onTimeline} />
          <Stat label={t('overview.plannedToday')} value={formatCount(data?.planned)} {...onTimeline} />
        </>
      )}
      <Stat label={t('overview.yield')} value={formatRate(data?.yieldPercent)} {...summary} />
    </Group>
  );
}

/** What a supervisor asks first: what waits, how today goes, and what is late. */
export function Headlines() {
  const t = useT();
  const can = useCan();
  const orders = { source: productionOrders.list, to: 'productionOrders' } as const;
  return (
    <div className="overview-headlines">
      <Waiting />
      {can(overview.today) && <Today />}
      {can(productionOrders.list) && (
        <Group title={t('overview.orders')} size={4}>
          <ListTotal label={t('overview.late')} alarming filters={{ late: true }} {...orders} />
          <ListTotal
            label={t('productionOrder.field.predictedLate')}
            alarming
            filters={{ predictedLate: true }}
            {...orders}
          />
          <ListTotal label={t('overview.short')} alarming filters={{ short: true }} {...orders} />
          <ListTotal label={t('overview.dueSoon', { days: dueSoonDays })} filters={{ dueSoon: true }} {...orders} />
        </Group>
      )}
    </div>
  );
}
