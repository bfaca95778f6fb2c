import type { ReactNode } from 'react';
import { approvals, type Entry } from '@shared/crib/approvals';
import type { Action, MaybeAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { FailDialog, LoseReturnDialog, PassDialog } from './AuditDialogs';
import { ApproveDialog, RejectDialog } from './DecisionDialogs';
import { EntryDrawer } from './EntryDrawer';

/** What can be done with one entry, and with the ticked ones. Each button takes those that it can decide. */
export function useEntryActions() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();

  function decisions(entries: readonly Entry[], inBulk: boolean): Action[] {
    const decidable = entries.filter(({ open, own }) => open && !own);
    const returns = decidable.filter(({ kind }) => kind === 'return');
    const requests = decidable.filter(({ kind }) => kind !== 'return');
    const action = (name: 'pass' | 'fail' | 'approve' | 'reject', taken: Entry[], dialog: ReactNode): Action => ({
      label: inBulk
        ? t(`approval.bulk.${name}`) + (taken.length > 0 ? ` (${taken.length})` : '')
        : t(`approval.${name}`),
      permission: approvals[name].permission,
      disabled: taken.length === 0,
      run: () => show(dialog),
    });
    return [
      action('pass', returns, <PassDialog entries={returns} />),
      action('fail', returns, <FailDialog entries={returns} />),
      action('approve', requests, <ApproveDialog entries={requests} />),
      action('reject', requests, <RejectDialog entries={requests} />),
    ];
  }

  const ofRow = (entry: Entry): MaybeAction[] => [
    ...decisions([entry], false).filter(({ disabled }) => !disabled),
    entry.open &&
      entry.status === 'rejected' &&
      can('cutter:tool:onBehalf') && {
        label: t('action.lose'),
        permission: approvals.lose.permission,
        run: () => show(<LoseReturnDialog entry={entry} />),
      },
    { label: t('action.query'), run: () => show(<EntryDrawer entry={entry} />) },
  ];

  return { ofRow, ofTicked: (entries: Entry[]) => decisions(entries, true) };
}
