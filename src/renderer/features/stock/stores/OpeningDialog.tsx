import { stockLookups } from '@shared/stock/lookups';
import { openingStatuses, stores } from '@shared/stock/stores';
import { toolConditions, toolStatuses } from '@shared/stock/tool-flow';
import { lookups } from '@shared/system/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PostingHint } from '../ledger/posting';
import { ToolLabels } from '../ledger/ToolLabels';
import { DeliveryLines, filledLines, firstLines } from './DeliveryLines';

export function OpeningDialog() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const { user } = useAccount();
  return (
    <DialogForm
      route={stores.opening}
      title={t('action.opening')}
      lead={t('stores.openingLead')}
      initial={{ status: 'unused', condition: 'new', orgId: user.deptId, lines: firstLines }}
      toInput={({ slotId, storeroomId, holderId, orgId, lines, ...values }) => ({
        ...values,
        ...{ unused: { slotId, storeroomId }, inUse: { holderId }, grinding: { orgId } }[values.status ?? 'unused'],
        lines: filledLines(lines),
      })}
      fields={(field, { status }) => [
        field.choice('status', toolStatuses, { only: openingStatuses, wide: true }),
        status === 'unused' &&
          field.picker('storeroomId', stockLookups.storerooms, { placeholder: t('stores.either') }),
        status === 'unused' && field.picker('slotId', stockLookups.slots.unused, { placeholder: t('stores.either') }),
        status === 'inUse' && field.picker('holderId', lookups.users, { required: true }),
        status === 'grinding' && field.picker('orgId', lookups.orgs, { required: true }),
        field.choice('condition', toolConditions),
        can('cutter:movement:backdate') &&
          field.dateTime('occurredAt', { label: t('stores.asOf'), hint: <PostingHint /> }),
        field.custom('lines', <DeliveryLines />, { label: '', wide: true }),
        field.text('note', { wide: true }),
      ]}
      success={({ tools, place }) => t('stores.opened', { count: tools.length, place })}
      onDone={({ labels }) => labels.length > 0 && show(<ToolLabels tools={labels} />)}
    />
  );
}
