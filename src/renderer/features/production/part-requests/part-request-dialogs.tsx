import { useId, type ComponentProps } from 'react';
import type { Sent } from '@shared/core/api/route';
import { priorities } from '@shared/production/flow';
import { productionLookups } from '@shared/production/lookups';
import { partRequestActions } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { lookups } from '@shared/system/lookups';
import { useRead } from '@renderer/api/queries';
import { DialogForm, type FieldsOf } from '@renderer/kit/form/DialogForm';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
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
  workOrder: Sent<typeof partRequestActions.edit> & { code: string; sendBackReason: string };
}

export function EditPartRequestDialog({ workOrder }: EditProps) {
  const t = useT();
  const { code, sendBackReason: reason } = workOrder;
  return (
    <DialogForm
      route={partRequestActions.edit}
      title={`${t('production.verb.edit')} · ${code}`}
      lead={reason && t('productionWorkOrder.sentBackBecause', { reason })}
      initial={workOrder}
      fields={fields}
      success={() => t(reason ? 'productionWorkOrder.savedToResubmit' : 'kit.edited')}
    />
  );
}

export function SendBackDialog({ id, code }: { id: number; code: string }) {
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
