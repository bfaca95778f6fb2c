import { PlusOutlined } from '@ant-design/icons';
import { workOrderActions, workOrderImport } from '@shared/production/work-order-actions';
import { productionWorkOrders } from '@shared/production/work-orders';
import { useImportAction } from '@renderer/kit/import/use-import-action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { useWorkOrderActions } from './work-order-actions';
import { workOrderCells } from './work-order-cells';
import { AddWorkOrderDialog } from './work-order-dialogs';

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
