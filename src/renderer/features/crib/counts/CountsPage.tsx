import { counts } from '@shared/crib/counts';
import { addAction } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { StartCountDialog, useCountActions } from './count-actions';
import { CountDrawer } from './CountDrawer';

export default function CountsPage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const actionsOf = useCountActions();
  const open = ({ id }: { id: number }) => show(<CountDrawer id={id} />);
  return (
    <ListPage
      source={counts.list}
      exportRoute={counts.export}
      actions={[
        { ...addAction(t, counts.start, () => show(<StartCountDialog onDone={open} />)), label: t('count.start') },
      ]}
      rowActions={(count) => [
        {
          label: t(count.status === 'counting' && can(counts.enter.permission) ? 'count.enter' : 'action.query'),
          run: () => open(count),
        },
        actionsOf(count).print,
        actionsOf(count).cancel,
      ]}
      cells={{
        placeName: ({ cabinetId, storeroomId, placeName }) => (
          <PageLink to={cabinetId ? 'inventory' : 'stores'} filters={{ cabinetId, placeId: storeroomId }}>
            {placeName}
          </PageLink>
        ),
        countedLines: ({ countedLines, lines }) => `${countedLines} / ${lines}`,
        waiting: ({ waiting, code }) =>
          waiting && (
            <PageLink to="approvals" filters={{ countCode: code, status: 'unapproved' }}>
              {waiting}
            </PageLink>
          ),
      }}
      emptyHint={t('count.empty')}
    />
  );
}
