import { partRequestActions, partRequestImport } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { addAction } from '@renderer/kit/actions/action';
import { useImportAction } from '@renderer/kit/list/ImportDialog';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { AddPartRequestDialog, ImportPartRequests } from '../orders/new-order';
import { usePartRequestActions } from './part-request-actions';
import { partRequestCells } from './part-request-cells';

export default function PartRequestsPage() {
  const t = useT();
  const { show } = usePage();
  const actionsOf = usePartRequestActions();
  const importing = useImportAction();
  const { permission } = partRequestActions.add;
  return (
    <ListPage
      source={partRequests.list}
      exportRoute={partRequests.export}
      actions={[
        {
          ...addAction(t, partRequestActions.add, () => show(<AddPartRequestDialog />)),
          label: t('productionWorkOrder.add'),
        },
        importing(partRequestImport, { dialog: <ImportPartRequests /> }),
      ]}
      cells={partRequestCells}
      rowActions={(request) => {
        const { partId, quantity, customer, orgId, note } = request;
        const actions = actionsOf(request, ['edit', 'resubmit', 'withdraw']);
        const again = () => show(<AddPartRequestDialog like={{ partId, quantity, customer, orgId, note }} />);
        return actions.length > 0 ? actions : [{ label: t('productionWorkOrder.again'), permission, run: again }];
      }}
      emptyHint={t('productionWorkOrder.empty')}
    />
  );
}
