import { App } from 'antd';
import { productTitle } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { approvalKinds, approvals, type Entry } from '@shared/crib/approvals';
import { stockLookups } from '@shared/stock/lookups';
import { returnReasons } from '@shared/stock/tool-flow';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatMoney } from '@renderer/kit/format';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import './approvals.css';

const keysOf = (entries: readonly Entry[]) => entries.map(({ key }) => key);

/** What a dialog is about to decide. */
function EntryLead({ entries }: { entries: readonly Entry[] }) {
  const t = useT();
  const about = ({ kind, status, reason, personName, placeName, value, note, decisionNote }: Entry) => [
    t(reason ? returnReasons.label(reason) : approvalKinds.label(kind)),
    status === 'rejected' && t('approval.event.auditFail'),
    personName,
    placeName !== personName && placeName,
    kind !== 'return' && `${formatMoney(value)} ${t('kit.yuan')}`,
    decisionNote || note,
  ];
  const sum = (figure: 'quantity' | 'value') => entries.reduce((total, entry) => total + Number(entry[figure]), 0);
  const totals = { entries: entries.length, quantity: sum('quantity'), value: formatMoney(sum('value')) };
  return (
    <>
      {entries.length > 1 && <div className="entry-total">{t('approval.totals', totals)}</div>}
      <ul className="entry-list" tabIndex={entries.length > 3 ? 0 : undefined}>
        {entries.map((entry) => (
          <li key={entry.key}>
            <strong>{`${productTitle(entry)} ${entry.code ?? `× ${entry.quantity}`}`}</strong>
            <div className="muted">{about(entry).filter(Boolean).join(' · ')}</div>
          </li>
        ))}
      </ul>
    </>
  );
}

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
