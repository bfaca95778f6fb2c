import { outsourcing, outsourcingExports } from '@shared/production/outsourcing';
import { forSuited } from '@renderer/kit/actions/bulk';
import { ListPage } from '@renderer/kit/list/ListPage';
import { QueueLabel, Views } from '@renderer/kit/Views';
import { useT } from '@renderer/state/i18n';
import { dispatchCells, returnCells, useHiddenMoney } from './cells';
import { useDispatchActions } from './dispatch-actions';

export default function OutsourcedPage() {
  const t = useT();
  const { send, ofDispatch, ofReturn } = useDispatchActions();
  const omit = useHiddenMoney();
  const ready = (
    <ListPage
      source={outsourcing.ready}
      exportRoute={outsourcingExports.ready}
      omit={omit}
      rowActions={(row) => [send([row])]}
      bulkActions={(rows) => [
        forSuited(
          rows,
          () => true,
          (ticked) => ({ ...send(ticked), label: t('outsource.sendTogether') }),
        ),
      ]}
      emptyHint={t('outsource.empty.ready')}
    />
  );
  const dispatches = (name: 'out' | 'all') => (
    <ListPage<typeof outsourcing.out | typeof outsourcing.all>
      source={outsourcing[name]}
      exportRoute={outsourcingExports[name]}
      omit={omit}
      cells={dispatchCells}
      rowActions={ofDispatch}
      emptyHint={t(`outsource.empty.${name}`)}
    />
  );
  const returns = (
    <ListPage
      source={outsourcing.returns}
      exportRoute={outsourcingExports.returns}
      omit={omit}
      cells={returnCells}
      rowActions={ofReturn}
      emptyHint={t('outsource.empty.returns')}
    />
  );
  return (
    <Views
      views={[
        { name: 'ready', label: <QueueLabel source={outsourcing.ready} />, content: ready },
        { name: 'out', label: <QueueLabel source={outsourcing.out} />, content: dispatches('out') },
        { name: 'all', label: t('outsource.view.all'), content: dispatches('all') },
        { name: 'returns', label: t('outsource.view.returns'), content: returns },
      ]}
    />
  );
}
