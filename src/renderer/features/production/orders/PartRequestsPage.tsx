import { PlusOutlined } from '@ant-design/icons';
import { workOrderActions, workOrderImport } from '@shared/production/part-request-actions';
import { productionWorkOrders } from '@shared/production/part-requests';
import { useImportAction } from '@renderer/kit/import/use-import-action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { useWorkOrderActions } from './part-request-actions';
import { workOrderCells } from './part-request-cells';
import { AddWorkOrderDialog } from './part-request-dialogs';

export default function WorkOrdersPage() {
  const t = useT();
  const { show } = usePage();
  const actionsOf = useWorkOrderActions();
  const importing = useImportAction();
  const { permission } = workOrderActions.add;
  return (
    <ListPage
      source={productionWorkOrders.list}
      exportRoute={productionWorkOrders.export}
      actions={[
        {
          label: t('productionWorkOrder.add'),
          icon: <PlusOutlined />,
          primary: true,
          permission,
          run: () => show(<AddWorkOrderDialog />),
        },
        importing(workOrderImport),
      ]}
      cells={workOrderCells}
      rowActions={(workOrder) => {
        const { partId, quantity, customer, orgId, note } = workOrder;
        const actions = actionsOf(workOrder, ['edit', 'resubmit', 'withdraw']);
        const again = () => show(<AddWorkOrderDialog like={{ partId, quantity, customer, orgId, note }} />);
        return actions.length > 0 ? actions : [{ label: t('productionWorkOrder.again'), permission, run: again }];
      }}
      emptyHint={t('productionWorkOrder.empty')}
    />
  );
}
