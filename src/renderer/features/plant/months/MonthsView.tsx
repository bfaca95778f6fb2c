import { Flex } from 'antd';
import { monthActions, months, monthStatuses, type MonthRow } from '@shared/plant/months';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { History } from '@renderer/kit/History';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { Signature } from '@renderer/kit/RecordLink';
import { MonthChecklist, useMonthActions } from './month-actions';

function MonthDrawer({ month }: { month: string }) {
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
                whoId: actorName ? undefined : null,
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

export function MonthsView() {
  const t = useT();
  const { show } = usePage();
  const changes = useMonthActions();

  function dueCell({ status, dueAt }: MonthRow) {
    if (dueAt || status === 'closed') return dueAt;
    return <span className="muted">{t('month.onlyByHand')}</span>;
  }

  return (
    <ListPage
      source={months.list}
      exportRoute={months.export}
      rowActions={(row) => [
        { label: t('action.query'), run: () => show(<MonthDrawer month={row.month} />) },
        ...changes(row),
      ]}
      cells={{
        month: ({ month }) => (
          <PageLink to="statement" filters={{ month }}>
            {month}
          </PageLink>
        ),
        dueAt: dueCell,
        closedBy: ({ closedAt, closedBy }) =>
          closedAt && (closedBy ? <Signature name={closedBy} /> : t('month.byItself')),
      }}
      note={t('month.note')}
    />
  );
}
