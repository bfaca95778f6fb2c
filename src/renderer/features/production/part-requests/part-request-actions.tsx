import { App } from 'antd';
import { useId, type ComponentProps } from 'react';
import type { Sent } from '@shared/core/api/route';
import { partRequestFlow, priorities, type PartRequestAction, type PartRequestStatus } from '@shared/production/flow';
import { productionLookups } from '@shared/production/lookups';
import { partRequestActions } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { lookups } from '@shared/system/lookups';
import { call } from '@renderer/api/call';
import { submit, useRead } from '@renderer/api/queries';
import { command, type Action } from '@renderer/kit/actions/action';
import { DialogForm, type FieldsOf } from '@renderer/kit/form/DialogForm';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { usePage } from '@renderer/kit/page-context';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

type Form = Sent<typeof partRequestActions.add>;

function CustomerInput(control: Omit<ComponentProps<typeof SuggestInput>, 'suggestions'>) {
  const keyword = control.value?.trim().slice(0, 100) ?? '';
  const options = { quiet: true, keepPrevious: true, debounceKey: useId() };
  const { data: customers = [] } = useRead(partRequests.customers, { keyword }, options);
  return <SuggestInput {...control} suggestions={customers.map((name) => ({ value: name, label: name }))} />;
}

const fields: FieldsOf<Form> = (field) => [
  field.picker('partId', productionLookups.parts),
  field.number('quantity', { min: 1 }),
  field.date('dueDate'),
  field.choice('priority', priorities),
  field.custom('customer', <CustomerInput />),
  field.text('customerReference'),
  field.picker('orgId', lookups.orgs),
  field.note('note'),
];

export function AddPartRequestDialog({ like }: { like?: Partial<Form> }) {
  const t = useT();
  const { user } = useAccount();
  return (
    <DialogForm
      route={partRequestActions.add}
      title={t('productionWorkOrder.add')}
      initial={{ priority: 'normal', orgId: user.deptId, ...like }}
      fields={fields}
      success={({ code }) => t('productionWorkOrder.added', { code })}
    />
  );
}

interface EditProps {
  request: Sent<typeof partRequestActions.edit> & { code: string; sendBackReason: string };
}

function EditPartRequestDialog({ request }: EditProps) {
  const t = useT();
  const { code, sendBackReason: reason } = request;
  return (
    <DialogForm
      route={partRequestActions.edit}
      title={`${t('production.verb.edit')} · ${code}`}
      lead={reason && t('productionWorkOrder.sentBackBecause', { reason })}
      initial={request}
      fields={fields}
      success={() => t(reason ? 'productionWorkOrder.savedToResubmit' : 'kit.edited')}
    />
  );
}

function SendBackDialog({ id, code }: { id: number; code: string }) {
  const t = useT();
  const label = t('production.verb.sendBack');
  return (
    <DialogForm
      compact
      route={partRequestActions.sendBack}
      title={`${label} · ${code}`}
      okText={label}
      lead={t('productionWorkOrder.sendBackLead')}
      initial={{ id }}
      fields={(field) => [field.text('reason')]}
    />
  );
}

interface RequestToActOn {
  id: number;
  code: string;
  /** Waiting, unless given. */
  status?: PartRequestStatus;
  /** As shown, so that nobody accepts figures that they have not seen. */
  version?: number;
}

/** What a part request's status allows, the next step first and primary. */
export function usePartRequestActions() {
  const t = useT();
  const { show } = usePage();
  const { message } = App.useApp();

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
          message.success(t('productionWorkOrder.accepted', { code, order: order.code }));
        },
      },
      resubmit: command(t('production.verb.resubmit'), partRequestActions.resubmit, { id }, { primary: true }),
      edit: {
        ...named('edit'),
        run: async () => show(<EditPartRequestDialog request={await call(partRequests.get, { id })} />),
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
