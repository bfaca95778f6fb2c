import { pileOf, type PileRow } from '@shared/stock/piles';
import { regrinding } from '@shared/crib/regrinding';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PostingHint } from '@renderer/features/stock/ledger/posting';
import { DispatchNoteDialog } from './DispatchNoteDialog';
import { PileQuantities } from '@renderer/features/stock/ledger/PileQuantities';

export function SendOutDialog({ rows }: { rows: PileRow[] }) {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const grinders = useRead(regrinding.grinders, {}, { quiet: true }).data ?? [];
  return (
    <DialogForm
      compact
      route={regrinding.sendOut}
      title={t('action.sendOut')}
      okText={t('action.sendOut')}
      initial={{ piles: rows.map((row) => pileOf(row)) }}
      fields={(field) => [
        field.custom('grinder', <SuggestInput suggestions={grinders.map((name) => ({ value: name, label: name }))} />),
        can('cutter:movement:backdate') &&
          field.dateTime('occurredAt', { hint: <PostingHint>{t('regrind.lateHint')}</PostingHint> }),
        field.custom('piles', <PileQuantities rows={rows} />, { label: '' }),
      ]}
      success={({ tools, place }) => t('regrind.sent', { count: tools.length, place })}
      onDone={({ dispatchId }) => show(<DispatchNoteDialog id={dispatchId} />)}
    />
  );
}
