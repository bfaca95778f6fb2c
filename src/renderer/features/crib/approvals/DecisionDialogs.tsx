import { App } from 'antd';
import type { Received } from '@shared/core/api/route';
import { approvals, type Entry } from '@shared/crib/approvals';
import { stockLookups } from '@shared/stock/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { EntryLead, keysOf } from './EntryLead';

interface Props {
  entries: readonly Entry[];
}

export function ApproveDialog({ entries }: Props) {
  const t = useT();
  const { notification } = App.useApp();
  const mayOverflow = entries.some(({ kind, place }) => kind === 'surplus' && place === 'slot');

  // Someone has to act on these, so they stay until they are closed.
  function report({ unposted, overflow }: Received<typeof approvals.approve>) {
    const remarks = overflow.map((rest) => t('approval.overflow', rest));
    if (unposted > 0) remarks.push(t('approval.unposted', { quantity: unposted }));
    for (const title of remarks) notification.info({ title, duration: false });
  }

  return (
    <DialogForm
      compact
      route={approvals.approve}
      title={t('approval.approveTitle')}
      okText={t('approval.approve')}
      lead={<EntryLead entries={entries} />}
      initial={{ keys: keysOf(entries) }}
      fields={(field) => [
        mayOverflow &&
          field.picker('storeroomId', stockLookups.storerooms, {
            hint: t('approval.overflowHint'),
          }),
        field.note('note', { hint: t('approval.approveHint') }),
      ]}
      success={() => t('approval.approved')}
      onDone={report}
    />
  );
}

export function RejectDialog({ entries }: Props) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={approvals.reject}
      title={t('approval.reject')}
      okText={t('approval.reject')}
      lead={<EntryLead entries={entries} />}
      initial={{ keys: keysOf(entries) }}
      fields={(field) => [field.note('note', { hint: t('approval.rejectHint') })]}
      success={() => t('approval.rejected')}
    />
  );
}
