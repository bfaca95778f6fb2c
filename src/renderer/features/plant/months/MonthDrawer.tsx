import { Flex } from 'antd';
import { monthActions, months, monthStatuses } from '@shared/plant/months';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { History } from '@renderer/kit/History';
import { Loaded } from '@renderer/kit/Loaded';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useMonthActions } from './month-actions';
import { MonthChecklist } from './MonthChecklist';

export function MonthDrawer({ month }: { month: string }) {
  const t = useT();
  const can = useCan();
  const changes = useMonthActions();
  const query = useRead(months.get, { month }, { quiet: true });
  return (
    <Drawer
      title={`${t('month.title')} ${month}`}
      extra={query.data && <ActionButtons actions={changes(query.data)} />}
    >
      <Loaded query={query}>
        {({ status, dueAt, history }) => (
          <>
            <Flex gap={8} align="center">
              <StatusTag choices={monthStatuses} value={status} />
              {dueAt && <span className="muted">{t('month.closesOn', { date: dueAt.slice(0, 10) })}</span>}
            </Flex>
            {status !== 'closed' && can(months.checklist) && <MonthChecklist month={month} />}
            <History
              entries={history.map(({ id, at, action, actorName, reason }) => ({
                id,
                at,
                who: actorName || t('month.byItself'),
                what: t(monthActions.label(action)),
                note: reason,
              }))}
            />
          </>
        )}
      </Loaded>
    </Drawer>
  );
}
