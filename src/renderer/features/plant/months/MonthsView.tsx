import { months, type MonthRow } from '@shared/plant/months';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { useMonthActions } from './month-actions';
import { MonthDrawer } from './MonthDrawer';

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
        closedBy: ({ closedAt, closedBy }) => closedAt && (closedBy || t('month.byItself')),
      }}
      note={t('month.note')}
    />
  );
}
