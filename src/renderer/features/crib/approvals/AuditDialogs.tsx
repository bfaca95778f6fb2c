import { approvals, type Entry } from '@shared/crib/approvals';
import { stockLookups } from '@shared/stock/lookups';
import { returnReasons } from '@shared/stock/tool-flow';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { EntryLead, keysOf } from './EntryLead';

interface Props {
  entries: readonly Entry[];
}

const onlyOf = (entries: readonly Entry[]) => (entries.length === 1 ? entries[0] : undefined);

export function PassDialog({ entries }: Props) {
  const t = useT();
  const can = useCan();
  const only = onlyOf(entries);
  const collectable = can('cutter:returns:collect') && entries.some(({ place }) => place === 'slot');
  return (
    <DialogForm
      compact
      route={approvals.pass}
      title={t('approval.bulk.pass')}
      okText={t('approval.pass')}
      lead={<EntryLead entries={entries} />}
      initial={{ keys: keysOf(entries), quantity: only?.quantity, reason: only?.reason }}
      fields={(field, { reason }) => [
        only && only.quantity > 1 && field.number('quantity', { min: 1, required: true, hint: t('approval.partHint') }),
        only &&
          field.choice('reason', returnReasons, {
            wide: true,
            hint: t(reason === 'wrongTake' ? 'approval.refundHint' : 'approval.reasonHint'),
          }),
        collectable &&
          field.picker('storeroomId', stockLookups.storerooms, {
            label: t('approval.collectInto'),
            placeholder: t('approval.leaveInSlot'),
          }),
        field.note('note'),
      ]}
      success={({ tools, place }) =>
        t(place ? 'approval.passedInto' : 'approval.passed', { total: tools.length, place })
      }
    />
  );
}

export function FailDialog({ entries }: Props) {
  const t = useT();
  const only = onlyOf(entries);
  return (
    <DialogForm
      compact
      route={approvals.fail}
      title={t('approval.bulk.fail')}
      okText={t('approval.fail')}
      lead={<EntryLead entries={entries} />}
      initial={{ keys: keysOf(entries), quantity: only?.quantity }}
      fields={(field) => [
        only && only.quantity > 1 && field.number('quantity', { min: 1, required: true, hint: t('approval.partHint') }),
        field.note('note', { label: t('approval.whatIsWrong'), hint: t('approval.failHint') }),
      ]}
      success={({ tools }) => t('approval.failed', { total: tools.length })}
    />
  );
}

export function LoseReturnDialog({ entry }: { entry: Entry }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={approvals.lose}
      title={t('action.lose')}
      okText={t('action.lose')}
      lead={<EntryLead entries={[entry]} />}
      initial={{ key: entry.key, quantity: entry.quantity, note: entry.decisionNote }}
      fields={(field) => [
        entry.quantity > 1 && field.number('quantity', { min: 1, required: true }),
        field.note('note', { label: t('loss.whatHappened'), hint: t('loss.frozenHint') }),
      ]}
      success={({ quantity }) => t('loss.declared', { count: quantity })}
    />
  );
}
