// Raising a part request, which may become a production order in the same step.
import { Checkbox } from 'antd';
import { useId, useState, type ComponentProps } from 'react';
import type { Sent } from '@shared/core/api/route';
import { priorities } from '@shared/production/flow';
import { productionLookups } from '@shared/production/lookups';
import { partRequestActions, partRequestImport } from '@shared/production/part-request-actions';
import { partRequests } from '@shared/production/part-requests';
import { lookups } from '@shared/system/lookups';
import { useRead } from '@renderer/api/queries';
import { DialogForm, type FieldsOf } from '@renderer/kit/form/DialogForm';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { ImportDialog } from '@renderer/kit/list/ImportDialog';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useScheduling } from '../schedule/schedule-actions';

type Form = Sent<typeof partRequestActions.add>;

function CustomerInput(control: Omit<ComponentProps<typeof SuggestInput>, 'suggestions'>) {
  const keyword = control.value?.trim().slice(0, 100) ?? '';
  const options = { quiet: true, keepPrevious: true, debounceKey: useId() };
  const { data: customers = [] } = useRead(partRequests.customers, { keyword }, options);
  return <SuggestInput {...control} suggestions={customers.map((name) => ({ value: name, label: name }))} />;
}

export const requestFields: FieldsOf<Omit<Form, 'accept'>> = (field) => [
  field.picker('partId', productionLookups.parts),
  field.number('quantity', { min: 1 }),
  field.date('dueDate'),
  field.choice('priority', priorities),
  field.custom('customer', <CustomerInput />),
  field.text('customerReference'),
  field.picker('orgId', lookups.orgs),
  field.note('note'),
];

/** Whoever may also accept it does so in the same step, unless they turn that off. */
export function AddPartRequestDialog({ like, title }: { like?: Partial<Form>; title?: string }) {
  const t = useT();
  const { user } = useAccount();
  const accept = useCan()(partRequestActions.accept);
  const { offerFor } = useScheduling();
  return (
    <DialogForm
      shortLabels
      route={partRequestActions.add}
      title={title ?? t('productionWorkOrder.add')}
      initial={{ priority: 'normal', orgId: user.deptId, accept, ...like }}
      fields={(field, values) => [
        ...requestFields(field, values),
        accept && field.flag('accept', { wide: true, hint: t('productionWorkOrder.acceptHint') }),
      ]}
      success={({ code, order }) =>
        order
          ? offerFor(order.id, t('productionWorkOrder.ordered', { code: order.code }))
          : t('productionWorkOrder.added', { code })
      }
    />
  );
}

/** Accepted orders can no longer be updated from the sheet, so only the orders page offers that from the start. */
export function ImportPartRequests({ accepting = false }: { accepting?: boolean }) {
  const t = useT();
  const mayAccept = useCan()(partRequestActions.accept);
  const [accept, setAccept] = useState(accepting);
  return (
    <ImportDialog routes={partRequestImport} input={{ accept }}>
      {(disabled) =>
        mayAccept && (
          <Checkbox checked={accept} disabled={disabled} onChange={({ target }) => setAccept(target.checked)}>
            {t('productionWorkOrder.acceptImported')}
          </Checkbox>
        )
      }
    </ImportDialog>
  );
}
