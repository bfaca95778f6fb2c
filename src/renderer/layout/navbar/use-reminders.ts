import { App } from 'antd';
import { useEffect } from 'react';
import { administratorRole, holds } from '@shared/core/permissions';
import { productionOrders } from '@shared/production/orders';
import { planning } from '@shared/production/planning';
import { reminderCategories, reminderInterval, reminderTotals, shortOrders } from '@shared/production/reminders';
import { useRead } from '../../api/queries';
import { useAccount, useCan } from '../../state/account';
import { translate } from '../../state/i18n';
import { setPreferences, usePreferences } from '../../state/preferences';

/** Polls the queues that the user may see, and announces a rise in their total. A count is undefined until known. */
export function useReminders() {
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
  const queues = [
    ...permitted.map(({ name, path, field }) => ({ name, path, count: data?.[field] })),
    ...(short.data?.total ? [{ ...shortOrders, count: short.data.total }] : []),
  ];
  // A total that lacked one answer would seem to rise when that came.
  const isKnown = data && !(plans && short.isPending);
  const total = isKnown && permitted.length > 0 ? queues.reduce((sum, { count = 0 }) => sum + count, 0) : undefined;

  useEffect(() => {
    const { oldTotal } = usePreferences.getState();
    if (total === undefined || total === oldTotal) return;
    if (total > oldTotal)
      notification.info({
        key: 'reminders',
        title: translate('reminder.risen'),
        description: translate('reminder.waiting', { total }),
        placement: 'bottomRight',
      });
    setPreferences({ oldTotal: total });
  }, [total, notification]);

  return { queues, total, error };
}
