import { MessageOutlined } from '@ant-design/icons';
import { App, Badge, Dropdown } from 'antd';
import { useEffect } from 'react';
import { useNavigate } from 'react-router-dom';
import { administratorRole, holds } from '@shared/core/permissions';
import { machineStateLog } from '@shared/plant/state-log';
import { checkReminders, checks } from '@shared/production/checks';
import { productionOrders } from '@shared/production/orders';
import { planning } from '@shared/production/planning';
import {
  faultsToPlan,
  reminderCategories,
  reminderInterval,
  reminderTotals,
  shortOrders,
} from '@shared/production/reminders';
import { useRead } from '../../api/queries';
import { formatCount } from '../../kit/format';
import { useAccount, useCan } from '../../state/account';
import { translate, useT } from '../../state/i18n';
import { setPreferences, usePreferences } from '../../state/preferences';
import { IconButton } from './IconButton';

/** Polls the queues that the user may see, and announces a rise in their total. A count is undefined until known. */
function useReminders() {
  const { roles, permissions } = useAccount();
  const can = useCan();
  const { notification } = App.useApp();
  const permitted = reminderCategories.filter(
    ({ permission }) => roles.includes(administratorRole) || holds(permissions, permission),
  );
  const { data, error } = useRead(
    reminderTotals,
    {},
    { enabled: permitted.length > 0, poll: reminderInterval, quiet: true },
  );
  const plans = can(planning.add) && can(productionOrders.list);
  const short = useRead(
    productionOrders.list,
    { short: true, pageSize: 1 },
    { enabled: plans, poll: reminderInterval, quiet: true },
  );
  const inspects = can(checks.queues);
  const held = useRead(checks.queues, {}, { enabled: inspects, poll: reminderInterval, quiet: true });
  const refits = plans && can(machineStateLog.faults);
  const faults = useRead(machineStateLog.faults, {}, { enabled: refits, poll: reminderInterval, quiet: true });
  const queues = [
    ...(faults.data?.length ? [{ ...faultsToPlan, count: faults.data.length }] : []),
    ...permitted.map(({ name, path, field }) => ({ name, path, count: data?.[field] })),
    ...checkReminders
      .map(({ name, path }) => ({ name, path, count: held.data?.[name] ?? 0 }))
      .filter(({ count }) => count > 0),
    ...(short.data?.total ? [{ ...shortOrders, count: short.data.total }] : []),
  ];
  // A total that lacked one answer would seem to rise when that came.
  const isKnown = data && !(plans && short.isPending) && !(inspects && held.isPending) && !(refits && faults.isPending);
  const total = isKnown && permitted.length > 0 ? queues.reduce((sum, { count = 0 }) => sum + count, 0) : undefined;

  useEffect(() => {
    const { oldTotal } = usePreferences.getState();
    if (total === undefined || total === oldTotal) return;
    if (total > oldTotal)
      notification.info({
        key: 'reminders',
        title: translate('reminder.risen'),
        description: translate('reminder.waiting', { total }),
      });
    setPreferences({ oldTotal: total });
  }, [total, notification]);

  return { queues, total, error };
}

export function MessageBadge() {
  const t = useT();
  const navigate = useNavigate();
  const { queues, total, error } = useReminders();
  if (queues.length === 0) return null;

  const items = queues.map(({ name, path, count }) => ({
    key: name,
    label: (
      <span className="reminder" data-waiting={!!count}>
        {t(`reminder.category.${name}`)} <b>{formatCount(count)}</b>
      </span>
    ),
    onClick: () => void navigate(path),
  }));
  const failure = { key: 'failure', type: 'group' as const, label: t('reminder.failed') };
  return (
    <Dropdown trigger={['click']} placement="bottom" menu={{ items: error ? [...items, failure] : items }}>
      <IconButton
        label={total ? t('reminder.label', { total }) : t('reminder.title')}
        icon={
          <Badge count={total} size="small" offset={[3, -1]}>
            <MessageOutlined />
          </Badge>
        }
      />
    </Dropdown>
  );
}
