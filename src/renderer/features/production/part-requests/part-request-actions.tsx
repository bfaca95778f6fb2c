import { App } from 'antd';
import { partRequestFlow, type PartRequestAction, type PartRequestStatus } from '@shared/production/flow';
import { partRequestActions } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { call } from '@renderer/api/call';
import { submit } from '@renderer/api/queries';
import { command, type Action } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { EditPartRequestDialog, SendBackDialog } from './part-request-dialogs';

interface WorkOrderToActOn {
  id: number;
  code: string;
  /** Waiting, unless given. */
  status?: PartRequestStatus;
  /** As shown, so that nobody accepts figures that they have not seen. */
  version?: number;
}

/** What a work order's status allows, the next step first and primary. */
export function usePartRequestActions() {
  const t = useT();
  const { show } = usePage();
  const { message } = App.useApp();

  return (
    { id, code, status = 'waiting', version }: WorkOrderToActOn,
    only?: readonly PartRequestAction[],
  ): Action[] => {
    const named = (name: PartRequestAction) => ({
      label: t(`production.verb.${name}`),
      permission: partRequestActions[name].permission,
    });
    const actions: Record<PartRequestAction, Action> = {
      accept: {
        ...named('accept'),
        primary: true,
        async run() {
          const order = await submit(partRequestActions.accept, { id, version });
          message.success(t('productionWorkOrder.accepted', { code, order: order.code }));
        },
      },
      resubmit: command(t('production.verb.resubmit'), partRequestActions.resubmit, { id }, { primary: true }),
      edit: {
        ...named('edit'),
        run: async () => show(<EditPartRequestDialog workOrder={await call(partRequests.get, { id })} />),
      },
      sendBack: { ...named('sendBack'), run: () => show(<SendBackDialog id={id} code={code} />) },
      withdraw: command(
        t('production.verb.withdraw'),
        partRequestActions.withdraw,
        { id },
        { danger: true, confirm: t('productionWorkOrder.askWithdraw', { code }) },
      ),
    };
    return (only ?? (Object.keys(actions) as PartRequestAction[]))
      .filter((name) => partRequestFlow[status][name])
      .map((name) => actions[name]);
  };
}
