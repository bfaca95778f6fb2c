import { partRequestActions } from '@shared/production/part-request-actions';
import { partRequests, type PartRequestRow } from '@shared/production/part-requests';
import { command } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';
import { usePartRequestActions } from './part-request-actions';
import { partRequestCells } from './part-request-cells';

export default function WaitingPage() {
  const t = useT();
  const actionsOf = usePartRequestActions();

  function acceptAll(ticked: PartRequestRow[]) {
    const count = ticked.length;
    return command(
      t('productionWorkOrder.acceptTicked') + (count > 0 ? ` (${count})` : ''),
      partRequestActions.acceptAll,
      { workOrders: ticked.map(({ id, version }) => ({ id, version })) },
      { primary: true, success: t('productionWorkOrder.acceptedAll', { count }) },
    );
  }

  return (
    <ListPage
      source={partRequests.waiting}
      exportRoute={partRequests.exportWaiting}
      cells={partRequestCells}
      rowActions={(request) => actionsOf(request, ['accept', 'sendBack'])}
      bulkActions={(ticked) => [acceptAll(ticked)]}
      emptyHint={t('productionWorkOrder.noneWaiting')}
    />
  );
}
