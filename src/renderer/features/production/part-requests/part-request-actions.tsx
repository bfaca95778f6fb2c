import { App } from 'antd';
import type { Sent } from '@shared/core/api/route';
import { partRequestFlow, type PartRequestAction, type PartRequestStatus } from '@shared/production/flow';
import { partRequestActions } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { call } from '@renderer/api/call';
import { submit } from '@renderer/api/queries';
import { command, type Action } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { requestFields } from '../orders/new-order';
import { useScheduling } from '../schedule/schedule-actions';

interface EditProps {
  request: Sent<typeof partRequestActions.edit> & { code: string; sendBackReason: string };
}

function EditPartRequestDialog({ request }: EditProps) {
  const t = useT();
  const { code, sendBackReason: reason } = request;
  return (
    <DialogForm
      shortLabels
      route={partRequestActions.edit}
      title={`${t('production.verb.edit')} · ${code}`}
      lead={reason && t('productionWorkOrder.sentBackBecause', { reason })}
      initial={request}
      fields={requestFields}
      success={() => t(reason ? 'productionWorkOrder.savedToResubmit' : 'kit.edited')}
    />
  );
}

function SendBackDialog({ id, code, version }: RequestToActOn) {
  const t = useT();
  const label = t('production.verb.sendBack');
  return (
    <DialogForm
      compact
      route={partRequestActions.sendBack}
      title={`${label} · ${code}`}
      okText={label}
      lead={t('productionWorkOrder.sendBackLead')}
      initial={{ id, version }}
      fields={(field) => [field.text('reason')]}
    />
  );
}

interface RequestToActOn {
  id: number;
  code: string;
  /** Waiting, unless given. */
  status?: PartRequestStatus;
  /** As shown, so that nobody decides on figures that they have not seen. */
  version?: number;
}

/** What a part request's status allows, the next step first and primary. */
export function usePartRequestActions() {
  const t = useT();
  const { show } = usePage();
  const { message } = App.useApp();
  const { offerFor } = useScheduling();

  return ({ id, code, status = 'waiting', version }: RequestToActOn, only?: readonly PartRequestAction[]): Action[] => {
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
          message.success(offerFor(order.id, t('productionWorkOrder.accepted', { code, order: order.code })));
        },
      },
      resubmit: command(t('production.verb.resubmit'), partRequestActions.resubmit, { id }, { primary: true }),
      edit: {
        ...named('edit'),
        run: async () => show(<EditPartRequestDialog request={await call(partRequests.get, { id })} />),
      },
      sendBack: { ...named('sendBack'), run: () => show(<SendBackDialog id={id} code={code} version={version} />) },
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
