import { approvals, type Entry } from '@shared/crib/approvals';
import { stockLookups } from '@shared/stock/lookups';
import { useBulk } from '@renderer/kit/actions/bulk';
import { formatMoney } from '@renderer/kit/format';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { approvalRemarks, asShown, entryFacts, entryName, mayOverflow } from './entry-dialogs';

/** One's own entries wait for someone else. */
const isDecidable = ({ open, own }: Entry) => open && !own;
export const awaitsAudit = (entry: Entry) => isDecidable(entry) && entry.kind === 'return';
export const awaitsApproval = (entry: Entry) => isDecidable(entry) && entry.kind !== 'return';

export function useTickedEntries() {
  const t = useT();
  const can = useCan();
  const bulk = useBulk();

  return (ticked: readonly Entry[]) => {
    function each(suits: (entry: Entry) => boolean) {
      const entries = ticked.filter(suits);
      const sum = (figure: 'quantity' | 'value') => entries.reduce((total, entry) => total + Number(entry[figure]), 0);
      return {
        suits,
        lead: t('approval.totals', {
          entries: entries.length,
          quantity: sum('quantity'),
          value: formatMoney(sum('value')),
        }),
        name: entryName,
        about: (entry: Entry) => entryFacts(entry, t),
        input: ({ key }: Entry) => ({ keys: [key] }),
      };
    }
    const collects = can('cutter:returns:collect') && ticked.some((one) => awaitsAudit(one) && one.place === 'slot');
    // Shortages make room for surpluses.
    const surplusesLast = ticked.toSorted((a, b) => Number(a.kind === 'surplus') - Number(b.kind === 'surplus'));

    return [
      bulk(ticked, {
        ...each(awaitsAudit),
        label: t('approval.bulk.pass'),
        route: approvals.pass,
        fields: (field) => [
          collects &&
            field.picker('storeroomId', stockLookups.storerooms, {
              label: t('approval.collectInto'),
              placeholder: t('approval.leaveInSlot'),
            }),
          field.note('note'),
        ],
      }),
      bulk(ticked, {
        ...each(awaitsAudit),
        label: t('approval.bulk.fail'),
        route: approvals.fail,
        fields: (field) => [field.note('note', { label: t('approval.whatIsWrong'), hint: t('approval.failHint') })],
      }),
      bulk(surplusesLast, {
        ...each(awaitsApproval),
        label: t('approval.bulk.approve'),
        route: approvals.approve,
        input: asShown,
        fields: (field) => [
          ticked.some(mayOverflow) &&
            field.picker('storeroomId', stockLookups.storerooms, { hint: t('approval.overflowHint') }),
          field.note('note', { hint: t('approval.approveHint') }),
        ],
        remarks: (approved) => approvalRemarks(approved, t),
      }),
      bulk(ticked, {
        ...each(awaitsApproval),
        label: t('approval.bulk.reject'),
        route: approvals.reject,
        input: asShown,
        fields: (field) => [field.note('note', { hint: t('approval.rejectHint') })],
      }),
    ];
  };
}
