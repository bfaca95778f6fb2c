import { App } from 'antd';
import { workOrderFlow, type WorkOrderAction, type WorkOrderStatus } from '@shared/production/flow';
import { workOrderActions } from '@shared/production/part-request-actions';
import { productionWorkOrders } from '@shared/production/part-requests';
import { call } from '@renderer/api/call';
import { submit } from '@renderer/api/queries';
import { command, type Action } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { EditWorkOrderDialog, SendBackDialog } from './part-request-dialogs';

interface WorkOrderToActOn {
  id: number;
  code: string;
  /** Waiting, unless given. */
  status?: WorkOrderStatus;
  /** As shown, so that nobody accepts figures that they have not seen. */
  version?: number;
}

/** What a work order's status allows, the next step first and primary. */
export function useWorkOrderActions() {
  const t = useT();
  const { show } = usePage();
  const { message } = App.useApp();

  return ({ id, code, status = 'waiting', version }: WorkOrderToActOn, only?: readonly WorkOrderAction[]): Action[] => {
    const named = (name: WorkOrderAction) => ({
      label: t(`production.verb.${name}`),
      permission: workOrderActions[name].permission,
    });
    const actions: Record<WorkOrderAction, Action> = {
      accept: {
        ...named('accept'),
        primary: true,
        async run() {
          const order = await submit(workOrderActions.accept, { id, version });
          message.success(t('productionWorkOrder.accepted', { code, order: order.code }));
        },
      },
      resubmit: command(t('production.verb.resubmit'), workOrderActions.resubmit, { id }, { primary: true }),
      edit: {
        ...named('edit'),
        run: async () => show(<EditWorkOrderDialog workOrder={await call(productionWorkOrders.get, { id })} />),
      },
      sendBack: { ...named('sendBack'), run: () => show(<SendBackDialog id={id} code={code} />) },
      withdraw: command(
        t('production.verb.withdraw'),
        workOrderActions.withdraw,
        { id },
        { danger: true, confirm: t('productionWorkOrder.askWithdraw', { code }) },
      ),
    };
    return (only ?? (Object.keys(actions) as WorkOrderAction[]))
      .filter((name) => workOrderFlow[status][name])
      .map((name) => actions[name]);
  };
}
