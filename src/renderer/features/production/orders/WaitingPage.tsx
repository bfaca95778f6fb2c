import { workOrderActions } from '@shared/production/part-request-actions';
import { productionWorkOrders, type WorkOrderRow } from '@shared/production/part-requests';
import { command } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';
import { useWorkOrderActions } from './part-request-actions';
import { workOrderCells } from './part-request-cells';

export default function WaitingPage() {
  const t = useT();
  const actionsOf = useWorkOrderActions();

  function acceptAll(ticked: WorkOrderRow[]) {
    const count = ticked.length;
    return command(
      t('productionWorkOrder.acceptTicked') + (count > 0 ? ` (${count})` : ''),
      workOrderActions.acceptAll,
      { workOrders: ticked.map(({ id, version }) => ({ id, version })) },
      { primary: true, success: t('productionWorkOrder.acceptedAll', { count }) },
    );
  }

  return (
    <ListPage
      source={productionWorkOrders.waiting}
      exportRoute={productionWorkOrders.exportWaiting}
      cells={workOrderCells}
      rowActions={(workOrder) => actionsOf(workOrder, ['accept', 'sendBack'])}
      bulkActions={(ticked) => [acceptAll(ticked)]}
      emptyHint={t('productionWorkOrder.noneWaiting')}
    />
  );
}
