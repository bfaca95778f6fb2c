import { pileOf, type PileRow } from '@shared/stock/piles';
import { regrinding } from '@shared/crib/regrinding';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { PileQuantities } from '@renderer/features/stock/ledger/PileQuantities';

export function GiveUpDialog({ rows }: { rows: PileRow[] }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={regrinding.giveUp}
      title={t('movement.action.giveUp')}
      okText={t('action.giveUp')}
      lead={t('regrind.giveUpHint')}
      initial={{ piles: rows.map((row) => pileOf(row)) }}
      fields={(field) => [
        field.custom('piles', <PileQuantities rows={rows} />, { label: '' }),
        field.note('note', { label: t('regrind.why') }),
      ]}
      success={({ tools }) => t('regrind.givenUp', { count: tools.length })}
    />
  );
}
