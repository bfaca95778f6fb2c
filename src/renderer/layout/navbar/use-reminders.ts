import { App } from 'antd';
import { useEffect } from 'react';
import { administratorRole, holds } from '@shared/permissions';
import { reminderCategories, reminderInterval, reminderTotals } from '@shared/production/reminders';
import { useRead } from '../../api/queries';
import { useAccount } from '../../state/account';
import { translate } from '../../state/i18n';
import { setPreferences, usePreferences } from '../../state/preferences';

/** Polls the queues that the user may see, and announces a rise in their total. A count is undefined until known. */
export function useReminders() {
  const { roles, permissions } = useAccount();
  const { notification } = App.useApp();
  const permitted = reminderCategories.filter(
    ({ permission }) => roles.includes(administratorRole) || holds(permissions, permission),
  );
  const { data, error } = useRead(
    reminderTotals,
    {},
    { enabled: permitted.length > 0, poll: reminderInterval, quiet: true },
  );
  const queues = permitted.map((category) => ({ ...category, count: data?.[category.field] }));
  const total = data && permitted.length > 0 ? queues.reduce((sum, { count = 0 }) => sum + count, 0) : undefined;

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
