import { App } from 'antd';
import { productTitle } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { approvalKinds, approvals, type Entry } from '@shared/crib/approvals';
import { stockLookups } from '@shared/stock/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatMoney } from '@renderer/kit/format';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { ReturnChoiceInput } from '../counter/ReturnChoiceInput';
import { choiceText } from '../counter/return-choices';

export const entryName = (entry: Entry) => `${productTitle(entry)} ${entry.code ?? `× ${entry.quantity}`}`;

export const entryFacts = (
  { kind, status, reason, wear, personName, placeName, value, note, decisionNote }: Entry,
  t: Translate,
) =>
  [
    reason ? choiceText({ reason, wear }, t) : t(approvalKinds.label(kind)),
    status === 'rejected' && t('approval.event.auditFail'),
    personName,
    placeName !== personName && placeName,
    kind !== 'return' && `${formatMoney(value)} ${t('kit.yuan')}`,
    decisionNote || note,
  ]
    .filter(Boolean)
    .join(' · ');

/** What someone has to act on after an approval. */
export const approvalRemarks = ({ unposted, overflow }: Received<typeof approvals.approve>, t: Translate) => [
  ...overflow.map((rest) => t('approval.overflow', rest)),
  ...(unposted > 0 ? [t('approval.unposted', { quantity: unposted })] : []),
];

/** Names a loss or a difference with its figure, so that nobody decides pieces that they have not seen. */
export const asShown = ({ key, kind, quantity }: Entry) => ({ keys: [key], shown: { kind, quantity } });

export const mayOverflow = ({ kind, place }: Entry) => kind === 'surplus' && place === 'slot';

interface Props {
  entry: Entry;
}

/** What a dialog is about to decide. */
function EntryLead({ entry }: Props) {
  const t = useT();
  return (
    <>
      <strong>{entryName(entry)}</strong>
      <div className="muted">{entryFacts(entry, t)}</div>
    </>
  );
}

export function PassDialog({ entry }: Props) {
  const t = useT();
  const can = useCan();
  const collectable = can('cutter:returns:collect') && entry.place === 'slot';
  return (
    <DialogForm
      compact
      route={approvals.pass}
      title={t('approval.bulk.pass')}
      okText={t('approval.pass')}
      lead={<EntryLead entry={entry} />}
      initial={{ keys: [entry.key], quantity: entry.quantity, reason: entry.reason, wear: entry.wear }}
      fields={(field, { reason }) => [
        entry.quantity > 1 && field.number('quantity', { min: 1, required: true, hint: t('approval.partHint') }),
        field.custom('reason', <ReturnChoiceInput />, {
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

export function FailDialog({ entry }: Props) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={approvals.fail}
      title={t('approval.bulk.fail')}
      okText={t('approval.fail')}
      lead={<EntryLead entry={entry} />}
      initial={{ keys: [entry.key], quantity: entry.quantity }}
      fields={(field) => [
        entry.quantity > 1 && field.number('quantity', { min: 1, required: true, hint: t('approval.partHint') }),
        field.note('note', { label: t('approval.whatIsWrong'), hint: t('approval.failHint') }),
      ]}
      success={({ tools }) => t('approval.failed', { total: tools.length })}
    />
  );
}

export function LoseReturnDialog({ entry }: Props) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={approvals.lose}
      title={t('action.lose')}
      okText={t('action.lose')}
      lead={<EntryLead entry={entry} />}
      initial={{ key: entry.key, quantity: entry.quantity, note: entry.decisionNote }}
      fields={(field) => [
        entry.quantity > 1 && field.number('quantity', { min: 1, required: true }),
        field.note('note', { label: t('loss.whatHappened'), hint: t('loss.frozenHint') }),
      ]}
      success={({ quantity }) => t('loss.declared', { count: quantity })}
    />
  );
}

export function ApproveDialog({ entry }: Props) {
  const t = useT();
  const { notification } = App.useApp();

  // Someone has to act on these, so they stay until they are closed.
  function report(approved: Received<typeof approvals.approve>) {
    for (const title of approvalRemarks(approved, t)) notification.info({ title, duration: false });
  }

  return (
    <DialogForm
      compact
      route={approvals.approve}
      title={t('approval.approveTitle')}
      okText={t('approval.approve')}
      lead={<EntryLead entry={entry} />}
      initial={asShown(entry)}
      fields={(field) => [
        mayOverflow(entry) &&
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

export function RejectDialog({ entry }: Props) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={approvals.reject}
      title={t('approval.reject')}
      okText={t('approval.reject')}
      lead={<EntryLead entry={entry} />}
      initial={asShown(entry)}
      fields={(field) => [field.note('note', { hint: t('approval.rejectHint') })]}
      success={() => t('approval.rejected')}
    />
  );
}
