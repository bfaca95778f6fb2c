import { approvalKinds } from '@shared/crib/approval-flow';
import type { Entry } from '@shared/crib/approvals';
import { returnReasons } from '@shared/stock/tool-flow';
import { formatMoney } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import './approvals.css';

export const keysOf = (entries: readonly Entry[]) => entries.map(({ key }) => key);

/** What a dialog is about to decide. */
export function EntryLead({ entries }: { entries: readonly Entry[] }) {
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
            <strong>{`${entry.productName} ${entry.specification} ${entry.code ?? `× ${entry.quantity}`}`}</strong>
            <div className="muted">{about(entry).filter(Boolean).join(' · ')}</div>
          </li>
        ))}
      </ul>
    </>
  );
}
